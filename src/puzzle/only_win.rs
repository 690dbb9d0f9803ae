//! Positions in which there is a choice of moves, and exactly one of them is proved to win.

use plyboard::{Exact, Limit, Solver, Verdict};

use crate::rules::Playable;

/// The most nodes that a proof may take. A position that needs more is too hard for a person.
pub const PROOF_NODES: u64 = 200_000;

/// A position with just one winning move.
#[derive(Clone, Copy, Debug)]
pub struct OnlyWin<G: Playable> {
    pub position: G,
    /// The winning move.
    pub best: G::Move,
    pub value: Exact,
}

impl<G: Playable> OnlyWin<G> {
    /// Finds the one winning move of `position`. Gives `None` if there is no choice of moves, if none
    /// or several win, or if a move cannot be solved within [`PROOF_NODES`].
    ///
    /// Only solving every move shows that the others fail: O(m) proofs for m moves, in the solver's
    /// own space.
    pub fn at(position: G, solver: &mut Solver<G>) -> Option<Self> {
        let moves = position.legal_moves();
        if moves.len() < 2 {
            return None;
        }
        let limit = Limit::default().with_nodes(PROOF_NODES);
        let value = solver.value(&position, &limit).ok()?;
        if value.verdict() != Verdict::Win {
            return None;
        }
        let mut wins = Vec::new();
        for mv in moves {
            let move_value = solver.move_value(&position, mv, &limit).ok()?;
            if move_value.verdict() == Verdict::Win {
                wins.push(mv);
            }
        }
        if wins.len() == 1 { Some(OnlyWin { position, best: wins[0], value }) } else { None }
    }
}
