//! Finding positions in which there is a choice of moves and exactly one of them wins.

use plyboard::{Exact, Limit, Solver, Verdict};

use crate::rules::Playable;

/// The nodes that a proof may take. A position that needs more is no puzzle for a person.
pub const EFFORT: u64 = 200_000;

/// A position with one winning move.
#[derive(Clone, Copy, Debug)]
pub struct OnlyWin<G: Playable> {
    pub position: G,
    pub best: G::Move,
    pub value: Exact,
}

impl<G: Playable> OnlyWin<G> {
    /// `position` as a puzzle, if it is one.
    pub fn at(position: G, solver: &mut Solver<G>) -> Option<Self> {
        let (limit, moves) = (Limit::default().with_nodes(EFFORT), position.legal_moves());
        let value = (moves.len() > 1).then(|| solver.value(&position, &limit).ok())??;
        (value.verdict() == Verdict::Win).then_some(())?;
        let mut wins = Vec::new();
        for mv in moves {
            if solver.move_value(&position, mv, &limit).ok()?.verdict() == Verdict::Win {
                wins.push(mv);
            }
        }
        let [best] = wins[..] else { return None };
        Some(OnlyWin { position, best, value })
    }
}

/// The moves of perfect play from `start`.
pub fn best_line<G: Playable>(start: &G, solver: &mut Solver<G>) -> impl Iterator<Item = G::Move> {
    /// Drawn positions can go round for ever.
    const LONGEST: usize = 200;
    let mut position = *start;
    let next = move || {
        let mv = solver.best_move(&position, &Limit::default().with_nodes(EFFORT)).ok()??;
        position = position.play(mv);
        Some(mv)
    };
    std::iter::from_fn(next).take(LONGEST)
}
