//! All that a command can change, and so all that a refusal puts back.

use std::sync::Arc;

use plyboard::Side;

use super::question::Question;
use crate::analysis::thought::Thought;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::study::Place;
use crate::rules::Playable;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum View {
    /// The game where it stands, and the place in the study that `return` would go back to.
    Playing { came_from: Option<Place> },
    /// This place in the study.
    Studying(Place),
}

/// How things stood before an edit of the study, so that `undo` can take the edit back.
#[derive(Clone)]
pub(super) struct Snapshot<G: Playable> {
    pub session: Session<G>,
    pub place: Place,
}

/// A game, and how the player is looking at it.
#[derive(Clone)]
pub(super) struct State<G: Playable> {
    pub session: Session<G>,
    pub view: View,
    /// The side at the bottom of the board.
    pub near: Side,
    pub question: Option<Question<G>>,
    /// The side that has offered the other person a draw. The offer lasts until the next move.
    pub draw_offer: Option<Side>,
    /// What was behind the computer's latest move, while that move stands.
    pub thought: Option<Thought<G>>,
    /// The node at which a hint was last asked for.
    pub hinted_at: Option<NodeId>,
    /// Whether that hint was not the first one there.
    pub is_second_hint: bool,
    /// The node at which the tree was last opened.
    pub tree_shown_at: Option<NodeId>,
    /// The last node of a problem's solution, while that is being played out or stands on the board.
    pub solution_end: Option<NodeId>,
    /// Why the bot gave up, if it did in this run.
    pub forfeit: String,
    /// Whether something has been written that is not on disk.
    pub has_unsaved_notes: bool,
    /// Whether the full screen has the explorer of openings open.
    pub is_exploring: bool,
    /// The moves on the way to the position shown that are in the record only to be looked at.
    pub visited: Vec<NodeId>,
    /// A snapshot for each of the study's latest edits, the newest last. They are shared, since the
    /// whole state is copied before every command.
    pub edits: Vec<Arc<Snapshot<G>>>,
}

impl<G: Playable> State<G> {
    /// The state of `session` as it is opened, with the `near` side at the bottom of the board.
    pub fn new(session: Session<G>, near: Side) -> Self {
        State {
            session,
            view: View::Playing { came_from: None },
            near,
            question: None,
            draw_offer: None,
            thought: None,
            hinted_at: None,
            is_second_hint: false,
            tree_shown_at: None,
            solution_end: None,
            forfeit: String::new(),
            has_unsaved_notes: false,
            is_exploring: false,
            visited: Vec::new(),
            edits: Vec::new(),
        }
    }

    /// The game as it is to be written anywhere: without the moves that were only looked at.
    pub fn written(&self) -> Session<G> {
        let mut session = self.session.clone();
        for &node in &self.visited {
            session.forget(node);
        }
        session
    }

    /// Takes the moves that were only looked at out of the record, except those that lead to `node`.
    pub fn leave_visited(&mut self, node: NodeId) {
        let path = self.session.record().path(node);
        for left in self.visited.extract_if(.., |visited| !path.contains(visited)) {
            self.session.forget(left);
        }
    }
}
