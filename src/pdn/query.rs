//! What to look for in a collection: words in a game's tags, and a position that it reaches.

use std::str::FromStr;

use plyboard::{BoardSize, Checkers, CheckersRules, Kalah, SetupError};

use super::tag_lexer::unescaped;
use super::tags::Tags;
use crate::game::record::{NodeId, Record};
use crate::game::session::AnySession;
use crate::rules::Playable;
use crate::rules::any::Any;

/// Words that must all occur, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    /// The words of `text`.
    pub fn of(text: &str) -> Words {
        Words(text.split_whitespace().map(str::to_lowercase).collect())
    }

    /// The values of `tags` in the form that [`are_in`](Self::are_in) searches.
    pub(super) fn searchable(tags: &Tags) -> String {
        // A set-up holds most numbers, and no list shows it.
        let described = tags.0.iter().filter(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
        described.map(|tag| unescaped(tag.raw).to_lowercase() + "\n").collect()
    }

    /// Whether every word is in `text`, which is in lower case.
    ///
    /// Tags are short, so a substring search for each of w words will do: O(w n) time, O(1) space.
    pub fn are_in(&self, text: &str) -> bool {
        self.0.iter().all(|word| text.contains(word))
    }
}

/// A position of one of the games, as text. Which board it is on depends on the game that is searched.
#[derive(Clone, Debug)]
pub struct Position(String);

impl FromStr for Position {
    type Err = SetupError;

    /// Accepts the FEN of any game on offer.
    fn from_str(fen: &str) -> Result<Position, SetupError> {
        let on = |size| Checkers::from_fen_crowning(CheckersRules::new(size), fen).map(drop);
        if fen.trim_start().starts_with(['S', 'N', 's', 'n']) {
            fen.parse::<Kalah>()?;
        } else {
            on(BoardSize::Four).or(on(BoardSize::Six)).or(on(BoardSize::Eight))?;
        }
        Ok(Position(fen.into()))
    }
}

impl Position {
    /// The text of `position`.
    pub fn of<G: Playable>(position: &G) -> Position {
        Position(position.to_string())
    }

    /// Whether two FENs are the same checkers position, however each is spelt.
    pub fn are_alike(fens: [&str; 2]) -> bool {
        [BoardSize::Eight, BoardSize::Six, BoardSize::Four].into_iter().find_map(|size| {
            let [one, other] = fens.map(|it| Checkers::from_fen(CheckersRules::new(size), it).ok());
            Some(one? == other?)
        }) == Some(true)
    }

    /// Whether the main line of a game reaches this position, with the same side to move.
    pub fn is_in(&self, any: &AnySession) -> bool {
        match any {
            Any::Checkers(session) => {
                Checkers::from_fen_crowning(session.position().rules(), &self.0)
                    .is_ok_and(|(sought, _)| reaches(session.record(), sought))
            }
            Any::Kalah(session) => session
                .position()
                .read(&self.0)
                .is_ok_and(|sought| reaches(session.record(), sought)),
        }
    }
}

/// Whether the main line has `sought`, whatever the move counts. A scan: O(n) time, O(1) space.
fn reaches<G: Playable>(record: &Record<G>, sought: G) -> bool {
    record.line(NodeId::START).any(|node| record.position(node).restarted() == sought.restarted())
}
