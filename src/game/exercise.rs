//! What puzzles and drills have in common: an author's line to follow, and the player's standing.

use jiff::civil::Date;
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
    /// The day on which it is next to be asked, if that is still to come.
    pub due: Option<Date>,
    pub text: String,
    /// What to show in place of the text where room is short, if that differs.
    pub short_text: Option<String>,
    pub position: G,
}

impl<G> Entry<G> {
    /// The entry with this `number`, `text` and `position`, and with no status.
    pub fn new(number: usize, text: String, position: G) -> Self {
        Entry { number, status: String::new(), due: None, text, short_text: None, position }
    }

    /// The entry as one line of a list, without its number.
    pub fn label(&self) -> String {
        let label = self.after_status(&self.text);
        match self.due {
            Some(day) => format!("{label} (due on {day})"),
            None => label,
        }
    }

    /// The entry as one line of a narrow list, without its number.
    pub fn short_label(&self) -> String {
        self.after_status(self.short_text.as_ref().unwrap_or(&self.text))
    }

    /// The entry's status in a column of its own, if it has one, and then `text`.
    fn after_status(&self, text: &str) -> String {
        if self.status.is_empty() { text.into() } else { format!("{:<6}  {text}", self.status) }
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
