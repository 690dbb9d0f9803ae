//! The names of the files in the folder of saved games.
//!
//! A name is the time at which the file was made and a random number. The player's copy of a game
//! from elsewhere has two more parts, by which it is found when that game is opened again:
//!
//! ```text
//! 2026-12-25T093000Z-5f3a9c01-77e0b2d4-on-c41d08aa.pdn
//! time               random   edition  label
//! ```
//!
//! A game against a friend ends with its identity and the player's side, by which their messages find it.

use std::time::SystemTime;

use plyboard::Side;

use crate::game::identity::GameId;
use crate::game::record::{NodeId, Record};
use crate::game::result_text::read_result;
use crate::game::session::Session;
use crate::game::tags::stated_result;
use crate::pdn::write::record_pdn;
use crate::rules::Playable;
use crate::text::timestamp;

/// The standard tags that say where and when a game was played. With the event, the players and the
/// result, they tell it from another game with the same moves.
pub const OCCASION_TAGS: [&str; 3] = ["Site", "Date", "Round"];

/// A file name that no other saved game has. The `ending` stands just before its `.pdn`.
pub fn new_name(ending: &str) -> String {
    // Windows allows no colon in a name.
    let time = timestamp(SystemTime::now()).replace(':', "");
    let random: u32 = rand::random();
    format!("{time}-{random:08x}{ending}.pdn")
}

/// What the name of a game against a friend ends with, if it has this `id` and the player has this `side`.
pub fn friend_ending(id: GameId, side: Side) -> String {
    let side = if side == Side::First { "first" } else { "second" };
    format!("-friend-{:08x}-{side}", id.short())
}

/// The [`friend_ending`] of the game of `session`.
pub fn friend_ending_of<G: Playable>(session: &Session<G>) -> String {
    friend_ending(session.facts().id.unwrap_or(GameId::of_short(0)), session.acting_side())
}

/// What the name of a copy of the game of `session` ends with.
pub fn copy_ending<G: Playable>(session: &Session<G>) -> String {
    edition(session.record()) + &label(session)
}

/// The part of a copy's name that says which game it is a copy of, for the game of `session`.
pub fn label<G: Playable>(session: &Session<G>) -> String {
    let record = session.record();
    let has_moves = !record.children(NodeId::START).is_empty();
    let mut parts = vec![game_checksum(record), result_of(session).into()];
    for name in OCCASION_TAGS {
        // A bare position is the same whenever it is set up, so its date and identity do not count.
        if name != "Date" || has_moves {
            parts.push(record.tag(name).unwrap_or_default().into());
        }
    }
    if has_moves && let Some(id) = session.facts().id {
        parts.push(id.to_string());
    }
    format!("-on-{}", checksum(&parts.join("\n")))
}

/// The label that the first release gave a copy of the game in `record`. Games that differ only in
/// their occasion or their result share it.
pub fn first_release_label<G: Playable>(record: &Record<G>) -> String {
    format!("-of-{}", game_checksum(record))
}

/// The result of the game of `session`, as PDN spells it.
pub fn result_of<G: Playable>(session: &Session<G>) -> &'static str {
    read_result(stated_result(session.record(), session.result())).unwrap_or("*")
}

/// The part of a copy's name that says which version of its game it began as. It changes with any
/// tag, note or variation of `record`.
pub fn edition<G: Playable>(record: &Record<G>) -> String {
    format!("-{}", checksum(&record_pdn(record, None, Vec::new())))
}

/// A checksum of the start, the main line, the event and the players of `record`. Notes on the game
/// do not change it.
pub fn game_checksum<G: Playable>(record: &Record<G>) -> String {
    let start = record.start();
    let main_line = record.history_to(record.line_end(NodeId::START));
    let moves = start.write_moves(main_line.moves());
    let tags = ["Event", "Black", "White"].map(|name| record.tag(name).unwrap_or_default());
    let mut text = format!("{start} {moves} {}", tags.join("\n"));
    // The same text can be a game under other rules. The names of stored notes have none added.
    if start.game_rules().has_house_rules() {
        text += &start.game_name();
    }
    checksum(&text)
}

/// The CRC-32 of `text`, as eight hexadecimal digits.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use plyboard::{BoardSize, Checkers, CheckersRules, Variant};

    use super::*;

    #[test]
    fn the_same_moves_under_house_rules_are_another_game() {
        let english = CheckersRules::new(BoardSize::Eight);
        let checksum_under = |rules| game_checksum(&Record::new(Checkers::new(rules)));
        assert_ne!(checksum_under(english.with_variant(Variant::Pool)), checksum_under(english));
        assert_ne!(checksum_under(english.with_giveaway(true)), checksum_under(english));
    }
}
