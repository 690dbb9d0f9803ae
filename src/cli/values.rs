//! Readers for the values of flags that several commands share.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{
    PossibleValue, PossibleValuesParser, RangedI64ValueParser, RangedU64ValueParser,
    TypedValueParser,
};
use clap::{Arg, Command, value_parser};
use plyboard::{Level, Ties, TreeSearch, Variant};

/// The levels that `--level` accepts.
const LEVEL_NAMES: [&str; 6] = ["random", "easy", "medium", "hard", "expert", "mcts"];

/// The reader of a search depth, in plies.
pub fn plies() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(1..=i64::from(TreeSearch::MAX_DEPTH))
}

/// The reader of a time in milliseconds, up to a day.
pub fn millis() -> impl TypedValueParser<Value = Duration> {
    const DAY: u64 = 86_400_000;
    value_parser!(u64).range(1..=DAY).map(Duration::from_millis)
}

/// The reader of a whole number that is at least 1.
pub fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

/// The reader of a number of threads.
pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=256)
}

/// The reader of a level that has a name. A depth or a strength has a flag of its own.
#[derive(Clone)]
pub struct NamedLevel;

impl TypedValueParser for NamedLevel {
    type Value = Level;

    /// Reads `text` as the name of a level, or as `mcts` with a number of playouts.
    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Level, clap::Error> {
        let is_monte_carlo = text.to_string_lossy().to_lowercase().starts_with("mcts");
        if !is_monte_carlo {
            // This refuses any other text, with an error that lists the names.
            PossibleValuesParser::new(LEVEL_NAMES).parse_ref(command, flag, text)?;
        }
        let read_level = str::parse::<Level>;
        read_level.parse_ref(command, flag, text)
    }

    /// The names of the levels, which a shell offers as completions.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(LEVEL_NAMES.into_iter().map(PossibleValue::new)))
    }
}

/// Sets how many threads do this run's parallel work. The default is one for each core.
pub fn use_threads(threads: Option<usize>) -> Result<(), rayon::ThreadPoolBuildError> {
    let count = threads.unwrap_or_else(every_core);
    rayon::ThreadPoolBuilder::new().num_threads(count).build_global()
}

/// The number of threads that this machine can run at once.
pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The reader of `--rules`, which accepts the name of any variant of draughts.
pub fn variant() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.map(Variant::key)).try_map(|key| key.parse())
}

/// The reader of `--ties`.
pub fn ties() -> impl TypedValueParser<Value = Ties> {
    let read = |word: String| if word == "cut" { Ties::Cut } else { Ties::Search };
    PossibleValuesParser::new(["cut", "search"]).map(read)
}
