//! What puzzles and drills have in common: an author's line to follow, and the player's standing.

use plyboard::Side;

use super::facts::Facts;
use super::origin::Origin;
use super::record::{NodeId, Record};
use super::session::Session;
use super::settings::{Seating, Settings};
use crate::rules::Playable;

/// How the player is doing in a series of puzzles or of lines.
pub struct Standing {
    /// The standing in a few words, for a title.
    pub brief: String,
    /// The standing in full.
    pub sentences: Vec<String>,
}

/// One row of a list of positions to choose from, such as a file's problems.
pub struct Entry<G> {
    /// The number by which it is chosen.
    pub number: usize,
    /// How the player has got on with it, such as `solved`. It is empty if that is not kept.
    pub status: String,
    pub text: String,
    pub position: G,
}

impl<G> Entry<G> {
    /// The entry as one line of a list, without its number.
    pub fn label(&self) -> String {
        if self.status.is_empty() {
            self.text.clone()
        } else {
            format!("{:<6}  {}", self.status, self.text)
        }
    }
}

/// An exercise in which the player has `side`, from the start of an author's `record`. The author's
/// moves and notes are in the game from the start, but they come into sight only as they are played.
pub fn session<G: Playable>(record: Record<G>, side: Side, settings: Settings) -> Session<G> {
    let settings = Settings { seating: Seating::Versus(side), ..settings };
    let mut facts = Facts::new(settings, NodeId::START);
    facts.origin = Origin::Exercise;
    Session::of(record, facts)
}

/// All that is written about the move to `node` of the exercise in `session`.
pub fn comment<G: Playable>(session: &Session<G>, node: NodeId) -> Option<String> {
    let texts: Vec<&str> = session.record().annotation(node).texts().collect();
    let is_exercise = session.facts().origin == Origin::Exercise;
    if is_exercise && !texts.is_empty() { Some(texts.join(" ")) } else { None }
}

/// The comments on the player's last move of the exercise in `session` and on the replies to it, each
/// after its move.
pub fn recent_comments<G: Playable>(session: &Session<G>) -> Vec<String> {
    let record = session.record();
    let mut comments = Vec::new();
    for node in record.path(session.facts().now.node).into_iter().rev() {
        let Some((before, mv)) = record.played(node) else { break };
        if let Some(text) = comment(session, node) {
            comments.insert(0, format!("{}: {text}", before.name_move(mv)));
        }
        if session.settings().is_human(before.turn()) {
            break;
        }
    }
    comments
}
