//! What was behind one of the computer's moves.

use plyboard::{Basis, Computer, Exact, History, Limit, Node, Score, Side, Verdict};

use super::analyst::certainty;
use super::value::{Value, leader};
use crate::rules::Playable;
use crate::text::counted;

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
        let exact = match &basis {
            Basis::Solved(exact) => Some(*exact),
            Basis::Engine(found) => {
                certainty(game, found.score(), found.lines()[0].moves().iter().copied())
            }
            Basis::Tree(tree) => {
                let line = std::iter::successors(Some(tree.root()), Node::best_child);
                certainty(game, tree.score(), line.filter_map(|node| node.last_move()))
            }
            _ => None,
        };
        Some(Thought { position: *game.position(), mv, basis, exact })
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
        let mover = self.position.turn();
        match self.exact.map(Exact::verdict) {
            Some(Verdict::Win) => Some(mover),
            Some(Verdict::Loss) => Some(mover.other()),
            Some(Verdict::Draw) => None,
            None => leader::<G>(self.search()?.0),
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
                return self.effort();
            };
            let view = match (score.forced_win(), score.points().abs() / G::MARGIN) {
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

    /// How much it searched, which gives nothing away.
    pub fn effort(&self) -> String {
        if let Basis::MonteCarlo(search) = &self.basis {
            return format!("It played out {}.", counted(search.root().visits(), "random game"));
        }
        match (self.search(), self.exact) {
            (Some((.., nodes)), _) => format!("It searched {}.", counted(nodes, "position")),
            (None, Some(_)) => "It searched every game to its end.".into(),
            (None, None) => "It moves at random.".into(),
        }
    }

    /// The search's own figures, for whoever has asked for the coach.
    pub fn figures(&self) -> Option<[String; 2]> {
        let (score, depth, nodes) = self.search()?;
        let worth = Value::estimate(score, self.position.turn()).label::<G>();
        Some([format!("{worth} at {}", counted(depth, "ply")), counted(nodes, "node")])
    }
}
