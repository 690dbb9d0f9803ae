//! The `plyboard` program. docs/architecture.md is the map of its parts.

mod analysis;
mod awake;
mod bot;
mod cli;
mod desk;
mod game;
mod hangup;
mod lesson;
mod pdn;
mod puzzle;
mod rules;
mod storage;
mod text;
mod theme;
mod tui;

/// Runs the command line.
fn main() -> std::process::ExitCode {
    cli::run()
}
