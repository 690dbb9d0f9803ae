//! The `plyboard` program. docs/architecture.md is the map of its parts.

mod analysis;
mod app;
mod bot;
mod classroom;
mod cli;
mod control;
mod drill;
mod friend;
mod game;
mod pdn;
mod preferences;
mod print;
mod puzzle;
mod rules;
mod storage;
mod system;
mod text;
mod tui;
mod tutorial;

/// Runs the command line.
fn main() -> std::process::ExitCode {
    cli::run()
}
