//! A game's result as PDN, the file format of games, spells it.

use plyboard::{Outcome, Side};

use crate::text::is_dash;

/// The result of a game that both players lose. It has no [`Outcome`].
pub const DOUBLE_FORFEIT: &str = "0-0";

/// The result of a game that is not over, or whose result is not known.
const UNFINISHED: &str = "*";

/// Each outcome with the spellings that are read. The first is the usual one, and the last gives two
/// points for a win.
const SPELLINGS: [(Option<Outcome>, &[&str]); 5] = [
    (Some(Outcome::Win(Side::First)), &["1-0", "2-0"]),
    (Some(Outcome::Win(Side::Second)), &["0-1", "0-2"]),
    (Some(Outcome::Draw), &["1/2-1/2", "½-½", "1-1"]),
    (None, &[UNFINISHED]),
    (None, &[DOUBLE_FORFEIT]),
];

/// The usual spelling of the result in `text`, if that is one: `2-0` gives `1-0`. Spaces are ignored,
/// and any kind of dash will do.
pub fn read_result(text: &str) -> Option<&'static str> {
    let plain = text.replace(' ', "").replace(is_dash, "-");
    for (_, spellings) in SPELLINGS {
        if spellings.contains(&plain.as_str()) {
            return Some(spellings[0]);
        }
    }
    None
}

/// The outcome that `result` stands for, if it has one. It must be in its usual spelling.
pub fn outcome(result: &str) -> Option<Outcome> {
    for (outcome, spellings) in SPELLINGS {
        if spellings[0] == result {
            return outcome;
        }
    }
    None
}

/// The usual spelling of `result`, such as `1-0`. A game with no result has `*`.
pub fn result_text(result: Option<Outcome>) -> &'static str {
    for (outcome, spellings) in SPELLINGS {
        if outcome == result {
            return spellings[0];
        }
    }
    UNFINISHED
}

/// The spelling of `result` that gives two points for a win, such as `2-0` for `1-0`. A result that has
/// no such spelling stays as it is.
pub fn with_two_points(result: &str) -> &str {
    for (_, spellings) in SPELLINGS {
        if spellings[0] == result {
            return spellings[spellings.len() - 1];
        }
    }
    result
}
