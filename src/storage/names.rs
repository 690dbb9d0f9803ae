//! The names of the files in the folder of saved games.
//!
//! A name is the time at which the file was made and a random number. The player's copy of a game
//! from elsewhere has two more parts, by which it is found when that game is opened again:
//!
//! ```text
//! 2026-12-25T093000Z-5f3a9c01-77e0b2d4-of-c41d08aa.pdn
//! time               random   edition  label
//! ```

use std::time::SystemTime;

use crate::game::record::{NodeId, Record};
use crate::pdn::write::record_pdn;
use crate::rules::Playable;
use crate::text::timestamp;

/// A file name that no other saved game has. The `ending` stands just before its `.pdn`.
pub fn new_name(ending: &str) -> String {
    // Windows allows no colon in a name.
    let time = timestamp(SystemTime::now()).replace(':', "");
    let random: u32 = rand::random();
    format!("{time}-{random:08x}{ending}.pdn")
}

/// The part of a copy's name that says which game it is a copy of, for the game in `record`.
pub fn label<G: Playable>(record: &Record<G>) -> String {
    format!("-of-{}", game_checksum(record))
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
    checksum(&format!("{start} {moves} {}", tags.join("\n")))
}

/// The CRC-32 of `text`, as eight hexadecimal digits.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}
