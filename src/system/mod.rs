//! What the operating system can do to a running program: suspend it, or close its terminal.

pub mod awake;
pub mod hangup;
