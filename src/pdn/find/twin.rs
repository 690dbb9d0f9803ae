//! Finding a game that is in a collection already.

use super::words::folded;
use crate::game::date::Date;
use crate::game::record::{NodeId, Record};
use crate::pdn::collection::Collection;
use crate::rules::Playable;
use crate::rules::any::each_game;

/// The number of the first game of `collection` that seems to be the one in `record`. It has the same
/// main line, and no player or date that tells the two apart.
///
/// A file has no index, so every game is read: O(n) time, in the space of one game.
pub fn find_twin<G: Playable>(collection: &Collection, record: &Record<G>) -> Option<usize> {
    let sought = Outline::of(record);
    collection.games().find_map(|game| {
        let outline = each_game!(game.session?, session => Outline::of(session.record()));
        if outline.may_be(&sought) { Some(game.number) } else { None }
    })
}

/// What tells one game from another.
struct Outline {
    /// The start and the moves of the main line.
    line: String,
    /// The words of each player's name, apart from any initials.
    players: [Vec<String>; 2],
    /// The date, as far as it is known.
    date: String,
}

impl Outline {
    /// The outline of the game in `record`.
    fn of<G: Playable>(record: &Record<G>) -> Outline {
        let start = record.start();
        let main_line = record.history_to(record.line_end(NodeId::START));
        let date = Date::as_far_as_known(record.tag("Date").unwrap_or_default());
        Outline {
            line: format!("{start} {}", start.write_moves(main_line.moves())),
            players: start.pdn_colours().map(|tag| words_of(record.tag(tag).unwrap_or_default())),
            date: date.to_string().trim_end_matches(['?', '.']).into(),
        }
    }

    /// Whether `other` may be the same game. Names agree if one has the other's longest word, as with `Ann Smith` and `Smith, A.`
    fn may_be(&self, other: &Outline) -> bool {
        let names_agree = |(one, another): (&Vec<String>, &Vec<String>)| {
            has_longest_word(one, another) || has_longest_word(another, one)
        };
        let dates_agree = self.date.starts_with(&other.date) || other.date.starts_with(&self.date);
        self.line == other.line
            && dates_agree
            && self.players.iter().zip(&other.players).all(names_agree)
    }
}

/// Whether `words` include the longest of the `others`, or there are no others.
fn has_longest_word(words: &[String], others: &[String]) -> bool {
    others.iter().max_by_key(|word| word.len()).is_none_or(|longest| words.contains(longest))
}

/// The words of a player's `name` that are more than an initial.
fn words_of(name: &str) -> Vec<String> {
    let name = folded(name);
    let words = name.split(|sign: char| !sign.is_alphanumeric());
    words.filter(|word| word.chars().count() > 1).map(String::from).collect()
}
