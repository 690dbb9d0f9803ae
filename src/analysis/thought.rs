//! What was behind one of the computer's moves.

use plyboard::{
    Basis, Computer, Exact, History, Limit, Node, Score, Side, Solvability, Solver, Verdict,
};

use super::value::Value;
use crate::rules::Playable;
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

    /// The search's score, depth and nodes, if there was a search.
    fn search(&self) -> Option<(Score, u8, u64)> {
        match &self.basis {
            Basis::Tree(tree) => {
                Some((tree.score(), tree.settings().depth(), tree.nodes_searched()))
            }
            Basis::Engine(found) => Some((found.score(), found.depth(), found.nodes())),
            _ => None,
        }
    }

    /// The side that is ahead in the computer's view, if either is.
    pub fn leader(&self) -> Option<Side> {
        let (mover, estimate) =
            (self.position.turn(), self.search().map_or(0, |(score, ..)| score.points()));
        match self.exact.map(Exact::verdict) {
            Some(Verdict::Win) => Some(mover),
            Some(Verdict::Loss) => Some(mover.other()),
            Some(Verdict::Draw) => None,
            None => Side::BOTH.into_iter().find(|side| 4 * side.sign() * estimate >= G::MISTAKE),
        }
    }

    /// What the computer believes and how far it looked, in a player's words. `you` is the side
    /// of the one person at the board.
    pub fn belief(&self, you: Option<Side>) -> String {
        let leader = self.leader();
        let name = leader.map_or("", |side| self.position.side_name(side));
        let (is, wins) = if leader == you {
            ("you are".into(), "you win".into())
        } else {
            (format!("{name} is"), format!("{name} wins"))
        };
        let in_moves = |plies| format!("in {}", counted(G::moves_in(plies), "move"));
        let Some(exact) = self.exact else {
            let Some((score, depth, _)) = self.search() else {
                return "It moves at random.".into();
            };
            let view = match (score.forced_win(), score.points().abs() / G::MISTAKE) {
                (Some((_, plies)), _) => format!("{wins} {}", in_moves(plies)),
                _ if leader.is_none() => "the game is even".into(),
                (_, 0) => format!("{is} a little ahead"),
                (_, 1 | 2) => format!("{is} ahead"),
                _ => format!("{is} far ahead"),
            };
            return format!(
                "Looking {} ahead, it thinks {view}.",
                counted(G::moves_in(depth.into()), "move")
            );
        };
        let result = match (leader, exact.margin(), exact.plies()) {
            (None, ..) => "it is a draw".into(),
            (_, Some(margin), _) => format!("{wins} by {}", counted(margin.abs(), G::TOKEN)),
            (.., Some(plies)) => format!("{wins} {}", in_moves(plies)),
            _ => wins,
        };
        format!("It knows that with best play {result}.")
    }

    /// The search's own figures, for whoever has asked for the coach.
    pub fn figures(&self) -> Option<[String; 2]> {
        let (score, depth, nodes) = self.search()?;
        let worth = Value::estimate(score, self.position.turn()).label::<G>();
        Some([format!("{worth} at {}", counted(depth, "ply")), counted(nodes, "node")])
    }
}
