//! The command line: the commands that print, and line-by-line play. The comments on commands and
//! flags are the text of `--help`.

mod analyze;
mod bot;
mod game_flags;
mod games;
mod grade;
mod matches;
mod openings;
pub mod output;
pub mod plain;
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

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use plyboard::Side;

use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::preferences::theme::Theme;
use crate::rules::any::each_game;
use crate::rules::diagram;
use crate::storage::{cache, folder};
use crate::text::printable;
use game_flags::GameFlags;
use matches::tournament;
use output::Output;
use start::PlayFlags;

const EXAMPLES: &str = "\
Examples:
  plyboard                              4x4 checkers against the computer
  plyboard --size 8 --level hard        Full checkers
  plyboard --game kalah --coach         Kalah, with every move's value shown
  plyboard analyze --depth 3 --tree     Print a search tree";

/// Checkers and Kalah against a computer whose search tree you can open
#[derive(Parser)]
#[command(name = "plyboard", version, override_usage = "plyboard [OPTIONS]\n       plyboard <COMMAND> [OPTIONS]", disable_help_subcommand = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Use only ASCII characters (NO_COLOR is honoured too)
    #[arg(long, global = true)]
    ascii: bool,
    #[arg(long, global = true, value_name = "NAME", value_parser = Theme::named, help = format!("The colours of the full screen: {}", Theme::names()))]
    theme: Option<&'static Theme>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    play: PlayFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Solve puzzles: endings, shots and your own mistakes
    Puzzle(puzzle::PuzzleArgs),
    /// Show your record and ratings
    Stats {
        /// Print for programs
        #[arg(long)]
        json: bool,
    },
    /// Search a position
    Analyze(analyze::AnalyzeArgs),
    /// Search a typed or a random tree, or be quizzed on it
    Tree(tree::TreeArgs),
    /// Make a homework page for each student, and the keys
    Sheets(sheets::SheetsArgs),
    /// Mark a student's alpha-beta
    Grade(grade::GradeArgs),
    /// Give the exact result of a position and of each move
    Solve(solve::SolveArgs),
    /// Let two levels or bots play each other, swapping sides
    Match(matches::MatchArgs),
    /// Let many levels or bots all play each other, and rank them
    Tournament(tournament::TournamentArgs),
    /// Be a bot: answer each line of JSON with a move
    Bot(bot::BotArgs),
    /// List the games in a PDN file, or your saved games
    Games(games::GamesArgs),
    /// Count the moves that were played from a position
    Openings(openings::OpeningsArgs),
    /// Name the mistakes in a recorded game
    Review(review::ReviewArgs),
    /// Print a position as an SVG picture, in black and white
    Diagram {
        /// Put the second side at the bottom
        #[arg(long)]
        flip: bool,
        #[command(flatten)]
        game: GameFlags,
    },
    /// List or build the endgame tables of 6x6 and 8x8
    Tables(tables::TablesArgs),
    /// Count the move sequences of a given length
    Perft {
        /// The length in plies, 0 to 64
        #[arg(value_parser = value_parser!(u8).range(0..=64))]
        depth: u8,
        #[command(flatten)]
        game: GameFlags,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Reads the command line. Before a command, only the flags that apply everywhere may stand.
fn parse() -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    let matches = program.try_get_matches_from_mut(std::env::args_os())?;
    let is_given = |flag: &&clap::Arg| {
        matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let flags = Cli::command();
    let early = flags.get_arguments().filter(|flag| !flag.is_global_set()).find(is_given);
    match early.and_then(clap::Arg::get_long).zip(matches.subcommand_name()) {
        Some((flag, command)) => {
            let message = format!(
                "--{flag} cannot be used before `{command}`; a command's flags go after it"
            );
            Err(program.error(ErrorKind::ArgumentConflict, message))
        }
        None => Cli::from_arg_matches(&matches),
    }
}

/// Parses the arguments, runs the command, and turns its end into an exit status.
pub fn run() -> ExitCode {
    let cli = match parse() {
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
    out.theme = cli.theme;
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let done = dispatch(cli, &mut out);
    out.show_notices();
    match done.and_then(|()| Ok(out.flush()?)) {
        Err(error) if error.is::<matches::Interrupted>() => ExitCode::from(130),
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            out.warn(&format!("error: {error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Runs the chosen command.
fn dispatch(cli: Cli, out: &mut Output) -> anyhow::Result<()> {
    // With a handler in place, a limit on file size fails a write instead of killing the program.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    let endings = &Endings::cached(cache::Folder::default());
    match cli.command {
        None => start::play(&cli.game, &cli.play, endings, out),
        Some(Command::Puzzle(args)) => puzzle::run(&args, endings, out),
        Some(Command::Stats { json }) => stats::print(Some(&folder::location()?), json, out),
        Some(Command::Analyze(args)) => analyze::run(&args, endings, out),
        Some(Command::Tree(args)) => tree::run(&args, out),
        Some(Command::Sheets(args)) => sheets::run(&args, out),
        Some(Command::Grade(args)) => grade::run(&args, out),
        Some(Command::Tournament(args)) => tournament::run(&args, endings, out),
        Some(Command::Solve(args)) => solve::run(&args, endings, out),
        Some(Command::Match(args)) => matches::run(&args, endings, out),
        Some(Command::Bot(args)) => bot::run(&args, endings, out),
        Some(Command::Games(args)) => games::run(&args, out),
        Some(Command::Openings(args)) => openings::run(&args, out),
        Some(Command::Review(args)) => review::run(&args, endings, out),
        Some(Command::Diagram { flip, game }) => {
            let near = if flip { Side::Second } else { Side::First };
            Ok(write!(
                out,
                "{}",
                each_game!(game.game()?, game => diagram::svg(game.position(), near))
            )?)
        }
        Some(Command::Tables(args)) => tables::run(&args, out),
        Some(Command::Perft { depth, game }) => {
            let count = each_game!(game.game()?, game => plyboard::perft(game.position(), depth));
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
