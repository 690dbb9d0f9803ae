//! A game's result as PDN spells it.

use plyboard::{Outcome, Side};

use crate::text::is_dash;

/// The result of a game that both players lose. It has no [`Outcome`].
pub const DOUBLE_FORFEIT: &str = "0-0";

/// Each result with its spellings. The first is the one written.
const SPELLINGS: [(Option<Outcome>, &[&str]); 5] = [
    (Some(Outcome::Win(Side::First)), &["1-0", "2-0"]),
    (Some(Outcome::Win(Side::Second)), &["0-1", "0-2"]),
    (Some(Outcome::Draw), &["1/2-1/2", "½-½", "1-1"]),
    (None, &["*"]),
    (None, &[DOUBLE_FORFEIT]),
];

/// The result that `text` spells, as we write it.
pub fn read_result(text: &str) -> Option<&'static str> {
    let letters = || text.chars().filter(|c| *c != ' ').map(|c| if is_dash(c) { '-' } else { c });
    let known = SPELLINGS.iter().find(|(_, ways)| ways.iter().any(|way| way.chars().eq(letters())));
    known.map(|(_, ways)| ways[0])
}

/// The outcome that a `result` as we write it stands for, if it has one.
pub fn outcome(result: &str) -> Option<Outcome> {
    SPELLINGS.iter().find(|(_, ways)| ways[0] == result)?.0
}

/// How a result is written.
pub fn result_text(result: Option<Outcome>) -> &'static str {
    SPELLINGS.iter().find(|(known, _)| *known == result).map_or("*", |(_, ways)| ways[0])
}
