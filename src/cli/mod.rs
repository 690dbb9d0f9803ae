//! The command line: the commands that print, and line-by-line play.
//!
//! This file runs the command that was asked for. `arguments.rs` lists the commands.

mod analyze;
mod arguments;
mod bot;
mod class;
mod drill;
mod exercises;
mod expert_flags;
mod files;
mod friends;
mod game_flags;
mod games;
mod grade;
mod learn;
mod matches;
mod openings;
pub mod output;
pub mod plain;
mod play_flags;
mod players;
mod progress;
mod puzzle;
mod review;
mod sheets;
mod solve;
mod start;
mod stats;
mod tables;
mod tree;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use plyboard::Side;

use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::rules::any::each_game;
use crate::rules::diagram;
use crate::storage::{cache, folder};
use crate::text::printable;
use arguments::{Cli, Command};
use game_flags::GameFlags;
use output::Output;

/// The exit status after a wrong command line.
const WRONG_USAGE: u8 = 2;
/// The exit status after Ctrl-C, as shells give it.
const INTERRUPTED: u8 = 130;

/// Reads the command line, runs its command, and gives the exit status.
pub fn run() -> ExitCode {
    let cli = match arguments::parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return report_wrong_arguments(&error),
        // The parser gives the text of `--help` and `--version` as an error too.
        Err(help) => help.exit(),
    };
    let mut out = Output::new(cli.ascii);
    out.theme = cli.theme;
    let result = run_command(cli, &mut out);
    out.show_notices();
    if let Err(error) = result {
        return report_failure(&error, &mut out);
    }
    match out.flush() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report_failure(&error.into(), &mut out),
    }
}

/// Says why the command line cannot be read, and gives the exit status for that.
fn report_wrong_arguments(error: &clap::Error) -> ExitCode {
    // The message quotes the argument, which may hold control characters.
    let lines: Vec<String> = error.to_string().lines().map(printable).collect();
    Output::new(false).warn(&lines.join("\n"));
    ExitCode::from(WRONG_USAGE)
}

/// Says why a command failed, and gives the exit status for that.
fn report_failure(error: &anyhow::Error, out: &mut Output) -> ExitCode {
    if error.is::<matches::Interrupted>() {
        return ExitCode::from(INTERRUPTED);
    }
    // A reader such as `head` closes the pipe once it has enough, and that is no fault.
    if let Some(cause) = error.downcast_ref::<io::Error>()
        && cause.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    out.warn(&format!("error: {error:#}"));
    if error.is::<Usage>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}

/// Runs the command that `cli` names, or plays a game if it names none.
fn run_command(cli: Cli, out: &mut Output) -> anyhow::Result<()> {
    // With a handler in place, a limit on file size fails a write instead of killing the program.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;

    let endings = &Endings::cached(cache::Folder::default());
    let Some(command) = cli.command else {
        return start::play(&cli.game, &cli.play, endings, out);
    };
    match command {
        Command::Learn(args) => learn::run(&args, endings, out),
        Command::Host(args) => friends::host(&args, endings, out),
        Command::Join(args) => friends::join(&args, endings, out),
        Command::Puzzle(args) => puzzle::run(&args, endings, out),
        Command::Drill(args) => drill::run(&args, endings, out),
        Command::Stats { json } => stats::print(Some(&folder::location()?), json, out),
        Command::Analyze(args) => analyze::run(&args, endings, out),
        Command::Tree(args) => tree::run(&args, out),
        Command::Sheets(args) => sheets::run(&args, out),
        Command::Grade(args) => grade::run(&args, out),
        Command::Solve(args) => solve::run(&args, endings, out),
        Command::Match(args) => matches::run_match(&args, endings, out),
        Command::Tournament(args) => matches::run_tournament(&args, endings, out),
        Command::Bot(args) => bot::run(&args, endings, out),
        Command::Games(args) => games::run(&args, out),
        Command::Openings(args) => openings::run(&args, endings, out),
        Command::Review(args) => review::run(&args, endings, out),
        Command::Diagram { flip, game } => print_diagram(&game, flip, out),
        Command::Tables(args) => tables::run(&args, out),
        Command::Perft { depth, game } => print_perft(&game, depth, out),
        Command::Completions { shell } => print_completions(shell, out),
    }
}

/// Runs `plyboard diagram`: prints the position that `flags` describe as an SVG picture.
fn print_diagram(flags: &GameFlags, flip: bool, out: &mut Output) -> anyhow::Result<()> {
    let near_side = if flip { Side::Second } else { Side::First };
    let picture = each_game!(flags.game()?, game => diagram::svg(game.position(), near_side));
    write!(out, "{picture}")?;
    Ok(())
}

/// Runs `plyboard perft`: counts the sequences of `depth` plies from the position that `flags` describe.
fn print_perft(flags: &GameFlags, depth: u8, out: &mut Output) -> anyhow::Result<()> {
    let count = each_game!(flags.game()?, game => plyboard::perft(game.position(), depth));
    writeln!(out, "{count}")?;
    Ok(())
}

/// Runs `plyboard completions`: prints the script with which `shell` completes commands and flags.
fn print_completions(shell: Shell, out: &mut Output) -> anyhow::Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plyboard", &mut script);
    out.write_all(&script)?;
    Ok(())
}
