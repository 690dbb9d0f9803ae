//! The commands and their flags. The comments here are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{RangedI64ValueParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use plyboard::TreeSearch;

use super::game_flags::GameFlags;
use plyboard::Level;

const EXAMPLES: &str = "\
Examples:
  plyboard                              4x4 checkers against the computer
  plyboard --size 8 --level hard        Full checkers
  plyboard --game kalah --coach         Kalah, with every move's value shown
  plyboard analyze --depth 3 --tree     Print a search tree";

/// Checkers and Kalah against a computer whose search tree you can open
#[derive(Parser)]
#[command(name = "plyboard", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Use only ASCII characters (NO_COLOR is honoured too)
    #[arg(long, global = true)]
    pub ascii: bool,
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub play: PlayFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Win a won position against perfect defence
    Puzzle(PuzzleArgs),
    /// Search a position
    Analyze(AnalyzeArgs),
    /// Give the exact result of a position and of each move
    Solve(SolveArgs),
    /// Let two levels play each other, swapping sides
    Match(MatchArgs),
    /// List the games in a PDN file, or your saved games
    Games(GamesArgs),
    /// Name the mistakes in a recorded game
    Review(ReviewArgs),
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

/// Reads a search depth.
fn plies() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(1..=i64::from(TreeSearch::MAX_DEPTH))
}

/// Reads a time in milliseconds.
fn millis() -> impl TypedValueParser<Value = Duration> {
    const DAY: u64 = 86_400_000;
    value_parser!(u64).range(1..=DAY).map(Duration::from_millis)
}

/// Reads a count from 1.
fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

#[derive(Args)]
#[command(next_help_heading = "Play")]
pub struct PlayFlags {
    /// random, easy, medium (default), hard or expert
    #[arg(long, hide_possible_values = true, ignore_case = true, conflicts_with = "depth")]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(["random", "easy", "medium", "hard", "expert"]).try_map(|name| name.parse::<Level>()))]
    pub level: Option<Level>,
    /// Instead of a level, search this many plies, 1 to 64
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    pub depth: Option<u8>,
    /// Play as expert, with this long for each move
    #[arg(long, value_name = "MS", value_parser = millis())]
    pub time: Option<Duration>,
    /// Your side: first (default), second, or its name
    #[arg(long, conflicts_with_all = ["two_player", "watch"])]
    pub side: Option<String>,
    /// Two people at one keyboard
    #[arg(long, conflicts_with = "watch")]
    pub two_player: bool,
    /// The computer against itself
    #[arg(long)]
    pub watch: bool,
    /// The same seed and moves give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start with the value of every move shown
    #[arg(long)]
    pub coach: bool,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    pub plain: bool,
    /// Continue your newest unfinished game
    #[arg(long, help_heading = "Saved games", group = "source", conflicts_with = "GameFlags")]
    pub resume: bool,
    /// Step through a game of a PDN file, and play on
    #[arg(
        long,
        help_heading = "Saved games",
        value_name = "FILE",
        group = "source",
        conflicts_with = "GameFlags"
    )]
    pub open: Option<PathBuf>,
    /// Which game to open or resume, as `games` lists them
    #[arg(long, help_heading = "Saved games", value_name = "N", value_parser = positive(), requires = "source")]
    pub number: Option<usize>,
    /// Also record the game in this new file
    #[arg(long, help_heading = "Saved games", value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Do not keep the game among your saved games
    #[arg(long, help_heading = "Saved games")]
    pub no_save: bool,
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Search this many plies, 1 to 64 [default: as medium does]
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    pub depth: Option<u8>,
    /// Search deeper and deeper for this long
    #[arg(long, value_name = "MS", value_parser = millis())]
    pub time: Option<Duration>,
    /// Plain minimax: visit the whole game tree
    #[arg(long)]
    pub no_pruning: bool,
    /// Try moves in the order of their notation
    #[arg(long)]
    pub no_ordering: bool,
    /// Print the tree too
    #[arg(long)]
    pub tree: bool,
    /// Print only the tree, for Graphviz
    #[arg(long, conflicts_with = "json")]
    pub dot: bool,
    /// Print for programs
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Find one best move, and skip the values of the others
    #[arg(long)]
    pub best_only: bool,
    /// Stop after this long, and say what is proved
    #[arg(long, value_name = "MS", value_parser = millis())]
    pub time: Option<Duration>,
    /// Print for programs
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct MatchArgs {
    /// random, easy, medium, hard, expert, or a depth
    #[arg(value_name = "LEVEL")]
    pub first: Level,
    /// Its opponent
    #[arg(value_name = "LEVEL")]
    pub second: Level,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = positive(), default_value = "100")]
    pub games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The time that expert has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    pub time: Option<Duration>,
    /// Print for programs
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct GamesArgs {
    /// A PDN file [default: your saved games]
    pub file: Option<PathBuf>,
    /// Print for programs
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// A PDN file
    pub file: PathBuf,
    /// Which of its games [default: 1]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub number: Option<usize>,
    /// Print for programs
    #[arg(long)]
    pub json: bool,
}
