//! A position to look for in the games of a collection.

use std::str::FromStr;

use plyboard::SetupError;

use crate::game::record::{NodeId, Record};
use crate::game::session::AnySession;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};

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
