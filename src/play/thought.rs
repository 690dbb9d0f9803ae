//! What was behind one of the computer's moves.

use plyboard::{Basis, Computer, Exact, History, Limit, Node, Score, Solvability, Solver, Verdict};

use super::games::Playable;
use super::value::{exact_outlook, outlook};
use crate::text::counted;

/// The exact value of `position`, if a search's `score` is that value and not an estimate: its
/// best `line` runs to the end of the game, and the solver at once agrees.
pub fn certainty<G: Playable>(
    position: &G,
    score: Score,
    line: impl IntoIterator<Item = G::Move>,
) -> Option<Exact> {
    /// Ample for a game that a search has seen the end of.
    const EFFORT: u64 = 50_000;
    line.into_iter().fold(*position, |position, mv| position.play(mv)).outcome()?;
    let mut solver = Some(Solver::default())
        .filter(|solver| solver.solvability(position) != Solvability::TooLarge)?;
    let exact = solver.value(position, &Limit::default().with_nodes(EFFORT)).ok()?;
    let points = position.turn().sign() * score.points();
    (exact.margin() == Some(points) || (points == 0 && exact.verdict() == Verdict::Draw))
        .then_some(exact)
}

/// A move that the computer chose, and why.
#[derive(Clone, Debug)]
pub struct Thought<G: Playable> {
    pub position: G,
    pub mv: G::Move,
    pub basis: Basis<G>,
    /// The value for the computer, if it is certain of it.
    pub exact: Option<Exact>,
}

impl<G: Playable> Thought<G> {
    /// What `computer` makes of `game`, unless that is over.
    pub fn of(computer: &mut Computer<G>, game: &History<G>, limit: &Limit) -> Option<Self> {
        let (mv, basis) = computer.think(game, limit)?;
        let position = game.position();
        let exact = match &basis {
            Basis::Solved(exact) => Some(*exact),
            Basis::Engine(found) => {
                certainty(position, found.score(), found.lines()[0].moves().iter().copied())
            }
            Basis::Tree(tree) => {
                let line = std::iter::successors(Some(tree.root()), Node::best_child);
                certainty(position, tree.score(), line.filter_map(|node| node.last_move()))
            }
            _ => None,
        };
        Some(Thought { position: *position, mv, basis, exact })
    }

    /// What the computer thinks of the game, and how hard it looked.
    pub fn summary(&self) -> [String; 2] {
        let searched = |score, depth: u8, nodes: u64| {
            [
                self.exact.map_or_else(
                    || outlook(&self.position, score),
                    |exact| exact_outlook(&self.position, exact),
                ),
                format!("{}, {}", counted(depth, "ply"), counted(nodes, "node")),
            ]
        };
        match &self.basis {
            Basis::Tree(tree) => {
                searched(tree.score(), tree.settings().depth(), tree.nodes_searched())
            }
            Basis::Engine(found) => searched(found.score(), found.depth(), found.nodes()),
            Basis::Solved(exact) => {
                [exact_outlook(&self.position, *exact), "solved exactly".into()]
            }
            _ => ["picked at random".into(), "no search".into()],
        }
    }
}
