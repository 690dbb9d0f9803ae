//! Readers for the values of flags.

use std::time::Duration;

use clap::builder::{RangedI64ValueParser, RangedU64ValueParser, TypedValueParser};
use clap::value_parser;
use plyboard::TreeSearch;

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
