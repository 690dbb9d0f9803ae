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
pub struct SoughtPosition {
    fen: String,
    /// The move that has to be played there, if it is not just any.
    pub then: Option<String>,
}

impl FromStr for SoughtPosition {
    type Err = SetupError;

    /// Accepts the FEN of any game on offer.
    fn from_str(fen: &str) -> Result<SoughtPosition, SetupError> {
        let on = |size| Checkers::from_fen_crowning(CheckersRules::new(size), fen).map(drop);
        if fen.trim_start().starts_with(['S', 'N', 's', 'n']) {
            fen.parse::<Kalah>()?;
        } else {
            on(BoardSize::Four).or(on(BoardSize::Six)).or(on(BoardSize::Eight))?;
        }
        Ok(SoughtPosition { fen: fen.into(), then: None })
    }
}

impl SoughtPosition {
    /// The text of `position`.
    pub fn of<G: Playable>(position: &G) -> SoughtPosition {
        SoughtPosition { fen: position.to_string(), then: None }
    }

    /// The text of `position`, with the move that `text` names there unless it is empty.
    pub fn before<G: Playable>(position: &G, text: &str) -> anyhow::Result<SoughtPosition> {
        let mv = (!text.is_empty()).then(|| position.parse_move(text)).transpose()?;
        Ok(SoughtPosition {
            then: mv.map(|mv| position.write_move(mv)),
            ..SoughtPosition::of(position)
        })
    }

    /// Whether two FENs are the same checkers position, however each is spelt.
    pub fn are_alike(fens: [&str; 2]) -> bool {
        [BoardSize::Eight, BoardSize::Six, BoardSize::Four].into_iter().find_map(|size| {
            let [one, other] = fens.map(|it| Checkers::from_fen(CheckersRules::new(size), it).ok());
            Some(one? == other?)
        }) == Some(true)
    }

    /// Where the main line of a game first reaches this position, with the same side to move.
    pub fn first_visit(&self, any: &AnySession) -> Option<NodeId> {
        match any {
            Any::Checkers(session) => {
                let (sought, _) =
                    Checkers::from_fen_crowning(session.position().rules(), &self.fen).ok()?;
                self.find(session.record(), sought)
            }
            Any::Kalah(session) => {
                self.find(session.record(), session.position().read(&self.fen).ok()?)
            }
        }
    }

    /// The first node of the main line that has `sought`, whatever the move counts, unless the wrong
    /// move follows it. A scan: O(n) time, O(1) space.
    fn find<G: Playable>(&self, record: &Record<G>, sought: G) -> Option<NodeId> {
        let node = record
            .line(NodeId::START)
            .find(|&node| record.position(node).restarted() == sought.restarted())?;
        let next =
            || record.played(*record.children(node).first()?).map(|(_, mv)| sought.write_move(mv));
        (self.then.is_none() || self.then == next()).then_some(node)
    }
}
