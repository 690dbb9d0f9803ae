//! The `plyboard` program. docs/architecture.md is the map of its parts.

mod cli;
mod hangup;
mod launch;
mod play;
mod record;
mod text;
mod tui;

/// Runs the command line.
fn main() -> std::process::ExitCode {
    cli::run()
}
