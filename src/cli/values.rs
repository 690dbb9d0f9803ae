//! Readers for the values of flags.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{
    PossibleValue, PossibleValuesParser, RangedI64ValueParser, RangedU64ValueParser,
    TypedValueParser,
};
use clap::{Arg, Command, value_parser};
use plyboard::{Level, TreeSearch};

/// Reads a search depth.
pub fn plies() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(1..=i64::from(TreeSearch::MAX_DEPTH))
}

/// Reads a time in milliseconds.
pub fn millis() -> impl TypedValueParser<Value = Duration> {
    const DAY: u64 = 86_400_000;
    value_parser!(u64).range(1..=DAY).map(Duration::from_millis)
}

/// Reads a count from 1.
pub fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

/// Reads a level that has a name, and offers those to a shell's completion.
#[derive(Clone)]
pub struct NamedLevel;

impl NamedLevel {
    /// Reads the bare names.
    fn names() -> PossibleValuesParser {
        PossibleValuesParser::new(["random", "easy", "medium", "hard", "expert", "mcts"])
    }
}

impl TypedValueParser for NamedLevel {
    type Value = Level;

    /// Checks the name, and then reads it with any playouts after `mcts`.
    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Level, clap::Error> {
        if !text.to_string_lossy().to_lowercase().starts_with("mcts") {
            Self::names().parse_ref(command, flag, text)?;
        }
        str::parse::<Level>.parse_ref(command, flag, text)
    }

    /// The bare names.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Vec::from_iter(Self::names().possible_values()?).into_iter()))
    }
}

/// Reads a count of threads.
pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=256)
}

/// Gives the work that is shared out in this run this many threads, or else one for every core.
pub fn use_threads(threads: Option<usize>) -> Result<(), rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(every_core)).build_global()
}

/// As many threads as this machine runs at once.
pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
