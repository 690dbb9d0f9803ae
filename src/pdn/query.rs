//! What to look for in a collection: words in a game's tags, and a position that it reaches.

use std::str::FromStr;

use plyboard::SetupError;

use super::tag_lexer::unescaped;
use super::tags::Tags;
use crate::game::record::{NodeId, Record};
use crate::game::session::AnySession;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};

/// Words that must all occur in a game's tags, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    /// Splits `text` into the words to look for.
    pub fn of(text: &str) -> Words {
        Words(text.split_whitespace().map(str::to_lowercase).collect())
    }

    /// The values of `tags` in the form that [`are_in`](Self::are_in) searches.
    pub(super) fn searchable(tags: &Tags) -> String {
        // A FEN would match almost any number, and the list of games does not show it.
        let described = tags.0.iter().filter(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
        described.map(|tag| unescaped(tag.raw).to_lowercase() + "\n").collect()
    }

    /// Whether every word is in `text`, which is in lower case.
    ///
    /// Tags are short, so a substring search for each word will do: O(w n) time and O(1) space for w
    /// words and n bytes.
    pub fn are_in(&self, text: &str) -> bool {
        self.0.iter().all(|word| text.contains(word))
    }
}

/// A position of one of the games, as text. Which board it is on depends on the game that is searched.
#[derive(Clone, Debug)]
pub struct SoughtPosition {
    fen: String,
    /// The move that has to be played in the position, unless any move will do.
    pub then: Option<String>,
}

impl FromStr for SoughtPosition {
    type Err = SetupError;

    /// Accepts the FEN of any game on offer. If no game can read it, the error is that of the game that
    /// it resembles, or else of the largest board of the default game.
    fn from_str(fen: &str) -> Result<SoughtPosition, SetupError> {
        let resembles = |kind: &GameKind| each_game!(Rules::usual(*kind).start(), start => start.resembles_position(fen));
        let is_readable = GameKind::ALL.into_iter().any(|kind| check_fen(kind, fen).is_ok());
        if !is_readable {
            let meant = GameKind::ALL.into_iter().find(resembles).unwrap_or(GameKind::DEFAULT);
            let boards = meant.game().boards;
            check_fen(boards[boards.len() - 1].kind, fen)?;
        }
        Ok(SoughtPosition { fen: fen.into(), then: None })
    }
}

/// Fails unless `fen` is a position of the game and the board `kind`.
fn check_fen(kind: GameKind, fen: &str) -> Result<(), SetupError> {
    each_game!(Rules::usual(kind).start(), start => {
        start.read_leniently(fen)?;
    });
    Ok(())
}

impl SoughtPosition {
    /// Seeks `position`, whatever move is played in it.
    pub fn of<G: Playable>(position: &G) -> SoughtPosition {
        SoughtPosition { fen: position.to_string(), then: None }
    }

    /// Seeks `position` where the move `text` is played in it. With an empty `text` any move will do.
    pub fn before<G: Playable>(position: &G, text: &str) -> anyhow::Result<SoughtPosition> {
        let mut sought = SoughtPosition::of(position);
        if !text.is_empty() {
            let mv = position.parse_move(text)?;
            sought.then = Some(position.write_move(mv));
        }
        Ok(sought)
    }

    /// The node at which the main line of a game first reaches this position, with the same side to
    /// move. There is none if the wrong move is played there.
    pub fn first_visit(&self, session: &AnySession) -> Option<NodeId> {
        each_game!(session, session => self.find(session.record()))
    }

    /// Finds the first node of the main line of `record` that has this position, whatever its move
    /// counts, unless the wrong move follows it.
    ///
    /// Each game is asked only once, so its line is scanned: O(n) time and O(1) space for n moves.
    fn find<G: Playable>(&self, record: &Record<G>) -> Option<NodeId> {
        let (sought, _warning) = record.start().read_leniently(&self.fen).ok()?;
        let sought = sought.restarted();
        let node =
            record.line(NodeId::START).find(|&node| record.position(node).restarted() == sought)?;
        let Some(wanted) = &self.then else {
            return Some(node);
        };
        let next = *record.children(node).first()?;
        let (_, played) = record.played(next)?;
        if sought.write_move(played) == *wanted { Some(node) } else { None }
    }
}
