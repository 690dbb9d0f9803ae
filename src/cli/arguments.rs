//! The commands and flags of the program, and reading them from the command line.
//!
//! The comments on commands and flags are the text of `--help`.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};

use super::game_flags::GameFlags;
use super::matches::{MatchArgs, TournamentArgs};
use super::play_flags::PlayFlags;
use super::{
    analyze, bot, drill, friends, games, grade, learn, openings, puzzle, review, sheets, solve,
    tables, tree,
};
use crate::preferences::theme::Theme;

const USAGE: &str = "plyboard [OPTIONS]\n       plyboard <COMMAND> [OPTIONS]";

const EXAMPLES: &str = "\
Examples:
  plyboard                              4x4 checkers against the computer
  plyboard learn                        Lessons for a beginner
  plyboard --size 8 --level hard        Full checkers
  plyboard --game kalah --coach         Kalah, with every move's value shown
  plyboard analyze --depth 3 --tree     Print a search tree";

/// Checkers and Kalah against a computer whose search tree you can open
#[derive(Parser)]
#[command(name = "plyboard", version, disable_help_subcommand = true)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Use only ASCII characters. For no colour, set NO_COLOR=1
    #[arg(long, global = true)]
    pub ascii: bool,
    #[arg(long, global = true, value_name = "NAME", value_parser = Theme::named, help = theme_help())]
    pub theme: Option<&'static Theme>,
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub play: PlayFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Learn to play, in a few short lessons
    Learn(learn::LearnArgs),
    /// Invite a friend on another machine to a game, live or by message
    Host(friends::HostArgs),
    /// Play the game of a friend's invitation or message
    Join(friends::JoinArgs),
    /// Solve puzzles: endings, combinations and your own mistakes
    Puzzle(puzzle::PuzzleArgs),
    /// Learn the lines of a game file by heart, a little each day
    Drill(drill::DrillArgs),
    /// Show your results and ratings
    Stats {
        /// Print JSON, for programs to read
        #[arg(long)]
        json: bool,
    },
    /// Search a position for its best move
    Analyze(analyze::AnalyzeArgs),
    /// Watch alpha-beta search a tree of numbers, or be quizzed on it
    Tree(tree::TreeArgs),
    /// Make an alpha-beta exercise for each student, with answer keys
    Sheets(sheets::SheetsArgs),
    /// Mark a student's alpha-beta program
    Grade(grade::GradeArgs),
    /// Give the exact result of a position and of each move
    Solve(solve::SolveArgs),
    /// Let two levels or bots play each other, swapping sides
    Match(MatchArgs),
    /// Let many levels or bots all play each other, and rank them
    Tournament(TournamentArgs),
    /// Be a bot: answer each line of JSON with a move
    Bot(bot::BotArgs),
    /// List your saved games, or those of a game file (PDN)
    Games(games::GamesArgs),
    /// Count which moves were played from a position in recorded games
    Openings(openings::OpeningsArgs),
    /// Find the mistakes in a recorded game
    Review(review::ReviewArgs),
    /// Print a position as an SVG picture, in black and white
    Diagram {
        /// Put the side that moves second at the bottom
        #[arg(long)]
        flip: bool,
        #[command(flatten)]
        game: GameFlags,
    },
    /// List or build the endgame tables of 6x6 and 8x8 checkers
    Tables(tables::TablesArgs),
    /// Count the move sequences of a given length
    Perft {
        /// The length in plies (single moves), 0 to 64
        #[arg(value_parser = value_parser!(u8).range(0..=64))]
        depth: u8,
        #[command(flatten)]
        game: GameFlags,
    },
    /// Print a script that lets a shell complete these commands with Tab
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

/// The help of `--theme`, which lists the themes.
fn theme_help() -> String {
    format!("The colours of the full screen: {}", Theme::names())
}

/// Reads the command line. Only the flags that apply to every command may stand before a command.
pub fn parse() -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    let matches = program.try_get_matches_from_mut(std::env::args_os())?;
    if let Some(command) = matches.subcommand_name()
        && let Some(flag) = first_flag_of_play(&matches)
    {
        let message =
            format!("--{flag} cannot be used before `{command}`; a command's flags go after it");
        return Err(program.error(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
}

/// The name of the first flag in `matches` that belongs to the bare `plyboard`, which plays a game.
fn first_flag_of_play(matches: &ArgMatches) -> Option<String> {
    for flag in Cli::command().get_arguments() {
        let source = matches.value_source(flag.get_id().as_str());
        if source == Some(ValueSource::CommandLine) && !flag.is_global_set() {
            return flag.get_long().map(String::from);
        }
    }
    None
}
