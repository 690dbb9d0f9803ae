//! The kinds of draughts that have a name.

use std::fmt;
use std::str::FromStr;

use crate::core::notation::{SetupError, excerpt};

/// A named kind of draughts. All but English have flying kings and backward captures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// English draughts, or American checkers.
    #[default]
    English,
    /// American pool checkers.
    Pool,
    /// Russian draughts, in which a man is crowned even in the middle of a capture.
    Russian,
    /// Brazilian draughts, in which a capture must take the most pieces.
    Brazilian,
}

impl Variant {
    /// Every variant, English first.
    pub const ALL: [Variant; 4] =
        [Variant::English, Variant::Pool, Variant::Russian, Variant::Brazilian];

    /// Whether White moves first. Such a variant also writes its squares as in `c3`, and not as numbers.
    #[inline]
    pub const fn white_starts(self) -> bool {
        matches!(self, Variant::Russian | Variant::Brazilian)
    }

    /// The variant's name in one lower-case word, such as `russian`.
    pub const fn key(self) -> &'static str {
        match self {
            Variant::English => "english",
            Variant::Pool => "pool",
            Variant::Russian => "russian",
            Variant::Brazilian => "brazilian",
        }
    }
}

impl fmt::Display for Variant {
    /// Writes the variant's full name, such as `Russian draughts`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Variant::English => "English draughts",
            Variant::Pool => "pool checkers",
            Variant::Russian => "Russian draughts",
            Variant::Brazilian => "Brazilian draughts",
        })
    }
}

impl FromStr for Variant {
    type Err = SetupError;

    /// Reads a variant from its [`key`](Variant::key), in any letter case.
    fn from_str(text: &str) -> Result<Variant, SetupError> {
        let found =
            Variant::ALL.into_iter().find(|variant| variant.key().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            SetupError(format!("{} is not english, pool, russian or brazilian", excerpt(text)))
        })
    }
}
