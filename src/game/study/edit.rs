//! Changing the record that is being studied.

use anyhow::{Context, ensure};

use super::Study;
use crate::game::annotation::{Comment, Mark};
use crate::game::record::NodeId;
use crate::game::refusal::Refusal;
use crate::game::session::Session;
use crate::rules::Playable;

/// A change at the position shown.
pub enum Edit<G: Playable> {
    /// Add these legal moves, as far as they are new, and go to the first.
    Line(Vec<G::Move>),
    /// The same, in place of the move that led here.
    Instead(Vec<G::Move>),
    /// Let this variation change places with the line that it branches from.
    Promote,
    /// Remove the move that led here, and all that follows it.
    Delete,
    /// Replace the comment.
    Comment(String),
    /// Give the move the next of the usual marks, and after the last of them none.
    NextMark,
}

impl<G: Playable> Study<G> {
    /// Carries out `edit`, and says whether the record is different for it.
    pub fn edit(&mut self, session: &mut Session<G>, edit: Edit<G>) -> Result<bool, Refusal> {
        let (node, is_copy) = (self.node(), session.is_copy());
        let record = &mut session.record;
        let before = record.origin(node).map(|(before, _)| before);
        let before = before.context("there is no move here: step on to one first");
        let result = record.result();
        match edit {
            Edit::Line(moves) => return self.add_line(session, node, &moves),
            Edit::Instead(moves) => return self.add_line(session, before?, &moves),
            Edit::Comment(text) => {
                let mut comment = Comment::default();
                comment.add(&text);
                let old = std::mem::replace(&mut record.annotate(node).comment, comment);
                return Ok(old != record.annotation(node).comment);
            }
            Edit::NextMark => {
                before?;
                Mark::advance(&mut record.annotate(node).marks);
            }
            Edit::Promote => {
                record.promote(self.variation_head(record).context("this is the main line")?);
                self.show(record, node);
            }
            Edit::Delete => {
                let before = before?;
                Study::check_removable(session, node)?;
                session.record.remove(node);
                self.show(&session.record, before);
            }
        }
        // Rearranging the lines of somebody's game does not change who won it.
        result.filter(|_| is_copy).into_iter().for_each(|it| session.record.state_result(it));
        Ok(true)
    }

    /// Refuses to lose the moves of the player's own game.
    pub fn check_removable(session: &Session<G>, node: NodeId) -> anyhow::Result<()> {
        ensure!(node != NodeId::START, "there is no move here: step on to one first");
        let is_played = session.record.path(session.record.cursor()).contains(&node);
        ensure!(
            session.is_copy() || !is_played,
            "this move is part of your game, where undo takes it back"
        );
        Ok(())
    }

    /// Adds `moves` after `node`, shows the first, and says whether any was new.
    fn add_line(
        &mut self,
        session: &mut Session<G>,
        node: NodeId,
        moves: &[G::Move],
    ) -> Result<bool, Refusal> {
        let size = session.record.size();
        let added = session.record.analyse(node, moves);
        self.show(&session.record, *added.first().ok_or(Refusal::GameOver)?);
        Ok(session.record.size() > size)
    }
}
