//! A game's result as PDN spells it.

use plyboard::{Outcome, Side};

use super::lexer::is_dash;

/// Each result, or none, with its spellings. The first is the one written.
const SPELLINGS: [(Option<Outcome>, &[&str]); 4] = [
    (Some(Outcome::Win(Side::First)), &["1-0", "2-0"]),
    (Some(Outcome::Win(Side::Second)), &["0-1", "0-2"]),
    (Some(Outcome::Draw), &["1/2-1/2", "½-½", "1-1"]),
    (None, &["*", "0-0"]),
];

/// The result that `text` spells, if it spells one; an unfinished game has `Some(None)`.
pub fn read_result(text: &str) -> Option<Option<Outcome>> {
    let letters = || text.chars().filter(|c| *c != ' ').map(|c| if is_dash(c) { '-' } else { c });
    let known = SPELLINGS.iter().find(|(_, ways)| ways.iter().any(|way| way.chars().eq(letters())));
    known.map(|&(result, _)| result)
}

/// How a result is written.
pub fn result_text(result: Option<Outcome>) -> &'static str {
    SPELLINGS.iter().find(|(known, _)| *known == result).map_or("*", |(_, ways)| ways[0])
}
