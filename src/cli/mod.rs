//! The command line: arguments, the commands that print, and line-by-line play.

mod analyze;
mod args;
mod game_flags;
mod games;
mod matches;
mod output;
mod plain;
mod progress;
mod review;
mod solve;
mod start;
mod tree_text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::play::games::each_game;
use crate::text::printable;
use args::{Cli, Command};
use output::{Failure, Output};

/// Parses the arguments, runs the command, and turns its end into an exit status.
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // The message quotes the argument, which may hold control characters.
            let lines: Vec<_> = error.to_string().lines().map(printable).collect();
            Output::new(false).warn(&lines.join("\n"));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let mut out = Output::new(cli.ascii);
    let (status, message) = match dispatch(cli, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Io(error)) => (1, error.to_string()),
        Err(Failure::Other(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    out.warn(&format!("error: {message}"));
    ExitCode::from(status)
}

/// Runs the chosen command.
fn dispatch(cli: Cli, out: &mut Output) -> Result<(), Failure> {
    match cli.command {
        None => start::play(&cli.game, &cli.play, out),
        Some(Command::Puzzle(args)) => start::puzzle(&args, out),
        Some(Command::Analyze(args)) => {
            each_game!(args.game.session()?, s => analyze::run(&s, &args, out))
        }
        Some(Command::Solve(args)) => {
            each_game!(args.game.session()?, s => solve::run(&s, &args, out))
        }
        Some(Command::Match(args)) => {
            each_game!(args.game.session()?, s => matches::run(&s, &args, out))
        }
        Some(Command::Games(args)) => games::run(&args, out),
        Some(Command::Review(args)) => review::run(&args, out),
        Some(Command::Perft { depth, game }) => {
            let count = each_game!(game.session()?, s => plyboard::perft(s.position(), depth));
            Ok(writeln!(out, "{count}")?)
        }
        Some(Command::Completions { shell }) => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "plyboard", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
