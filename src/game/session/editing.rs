//! Writing in a game's record: lines of moves, comments, marks and tags.

use super::Session;
use crate::game::annotation::{Comment, Mark, TextPlace};
use crate::game::facts::LineEnd;
use crate::game::origin::Origin;
use crate::game::record::NodeId;
use crate::game::refusal::{Refusal, require};
use crate::game::result_text::{DOUBLE_FORFEIT, outcome};
use crate::game::settings::Seating;
use crate::game::tags::TagEdit;
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// Adds the legal `moves` after `node`, as far as they are new, and returns the last one's node.
    pub fn add_line(&mut self, node: NodeId, moves: &[G::Move]) -> NodeId {
        self.record.extend(node, moves)
    }

    /// Takes the move to `node`, which was added only to be looked at, out of the record again.
    pub fn forget(&mut self, node: NodeId) {
        self.record.remove(node);
    }

    /// Replaces the text at one `place` of the move to `node`.
    pub fn write_text(&mut self, node: NodeId, place: TextPlace, text: Comment) {
        self.record.annotate(node).set_text(place, text);
    }

    /// Gives the move to `node` a `mark`. The start is not a move, so it takes only an evaluation.
    pub fn add_mark(&mut self, node: NodeId, mark: Mark) -> Result<(), Refusal> {
        if node == NodeId::START && !mark.is_evaluation() {
            return Err(Refusal::no_move());
        }
        self.record.annotate(node).add_mark(mark);
        Ok(())
    }

    /// Removes every mark of the move to `node`.
    pub fn clear_marks(&mut self, node: NodeId) {
        self.record.annotate(node).marks.clear();
    }

    /// Makes the variation that starts at `head` the main one of its alternatives.
    pub fn promote(&mut self, head: NodeId) {
        self.record.promote(head);
    }

    /// The node before `node`, unless the move between them may not be deleted.
    pub fn check_deletion(&self, node: NodeId) -> Result<NodeId, Refusal> {
        let (before, _) = self.record.parent_and_move(node).ok_or_else(Refusal::no_move)?;
        let was_played = self.leads_to_now(node) || self.leads_to_finish(node);
        if was_played && self.facts.origin.forbids_rewriting() {
            return Err("This move is part of your game, where undo takes it back.".into());
        }
        Ok(before)
    }

    /// Removes the move to `node` and all that follows it, and returns the node before.
    pub fn delete(&mut self, node: NodeId) -> Result<NodeId, Refusal> {
        let before = self.check_deletion(node)?;
        if self.leads_to_finish(node) {
            self.facts.finish = self.result().map(|result| (LineEnd::at(before), result));
        }
        if self.leads_to_now(node) {
            self.go_to(before);
        }
        self.record.remove(node);
        Ok(before)
    }

    /// Whether `node` is on the way to where play stands.
    fn leads_to_now(&self, node: NodeId) -> bool {
        self.record.leads_to(node, self.facts.now.node)
    }

    /// Whether `node` is on the way to where the game first ended.
    fn leads_to_finish(&self, node: NodeId) -> bool {
        self.facts.finishing_line().is_some_and(|end| self.record.leads_to(node, end.node))
    }

    /// Makes a change to the game's tags, unless the game itself decides that tag.
    pub fn edit_tag(&mut self, edit: &TagEdit) -> Result<(), Refusal> {
        let is_timed = self.settings().clock.is_some();
        match edit {
            TagEdit::Set(name, _) | TagEdit::Remove(name)
                if is_timed && name.eq_ignore_ascii_case("TimeControl") =>
            {
                return Err("The TimeControl tag follows from the game's clocks.".into());
            }
            TagEdit::Set(name, value) => self.record.set_tag(name, value.clone()),
            TagEdit::Remove(name) => self.record.remove_tag(name),
            TagEdit::Result(stated) => self.state_result(stated)?,
        }
        Ok(())
    }

    /// Gives the game the `stated` result, unless it was played against the computer.
    fn state_result(&mut self, stated: &str) -> Result<(), Refusal> {
        if self.facts.origin.forbids_rewriting() {
            require(
                self.settings().seating == Seating::TwoPlayer,
                "The result of a game with the computer stays as it was played.",
            )?;
            self.facts.origin = Origin::ResultStated;
            self.facts.is_standard = true;
        }
        let end = LineEnd::at(self.record.line_end(NodeId::START));
        self.record.remove_tag("Result");
        let result = if stated == DOUBLE_FORFEIT {
            // No outcome stands for this result, so the tag itself is kept.
            self.record.set_tag("Result", stated.into());
            None
        } else {
            let on_the_board = self.record.history_to(end.node).outcome();
            outcome(stated).or(on_the_board)
        };
        self.facts.finish = result.map(|result| (end, result));
        self.facts.now.conclusion = None;
        self.plies_kept_on_undo = self.history.moves().len();
        Ok(())
    }

    /// Goes back to how the game was `before` an edit. Help stays taken, time stays spent, and a
    /// saved game stays saved.
    pub fn revert(&mut self, before: Self) {
        let later = std::mem::replace(self, before);
        self.record.reserve_ids(later.record);
        self.facts.kept = later.facts.kept;
        self.facts.is_helped = later.facts.is_helped;
        self.facts.time_left = later.facts.time_left;
    }
}
