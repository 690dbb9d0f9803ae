//! What the controller knows of an exercise that follows an author's line: a file's problem, or a drill.

use super::controller::Controller;
use crate::drill::Drill;
use crate::game::exercise::Standing;
use crate::rules::Playable;

impl<G: Playable> Controller<G> {
    /// The drill, if the game is one of its lines.
    pub fn drill(&self) -> Option<&Drill<G>> {
        self.drill.as_ref()
    }

    /// Whether the game is a line of a drill that has been played to its end.
    pub fn is_line_done(&self) -> bool {
        self.drill().is_some_and(|drill| drill.next_move(self.session().history()).is_none())
    }

    /// How the player is doing with the puzzles or the drill, if that is kept.
    pub fn standing(&self) -> Option<Standing> {
        match self.drill() {
            Some(drill) => Some(drill.standing()),
            None => self.puzzles()?.standing(),
        }
    }

    /// Whether a problem's solution is being played out on the board, or just has been.
    pub fn shows_solution(&self) -> bool {
        self.state.solution_end.is_some()
    }

    /// Whether a problem's solution has been played out to its end.
    pub fn has_shown_solution(&self) -> bool {
        self.state.solution_end == Some(self.session().facts().now.node)
    }

    /// The move that an author's line has where play stands, if the computer is to follow one.
    pub(super) fn scripted_move(&self) -> Option<G::Move> {
        let game = self.session().history();
        if let Some(end) = self.state.solution_end {
            let solution = self.session().record().history_to(end);
            return solution.moves().get(game.moves().len()).copied();
        }
        match self.drill() {
            Some(drill) => drill.next_move(game),
            None => self.puzzles()?.authors_move(game),
        }
    }
}
