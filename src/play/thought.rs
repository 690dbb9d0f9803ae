//! What was behind one of the computer's moves.

use plyboard::{Basis, Computer, History, Limit};

use super::games::Playable;
use super::value::{exact_outlook, outlook};
use crate::text::counted;

/// A move that the computer chose, and why.
#[derive(Clone, Debug)]
pub struct Thought<G: Playable> {
    pub position: G,
    pub mv: G::Move,
    pub basis: Basis<G>,
}

impl<G: Playable> Thought<G> {
    /// What `computer` makes of `game`, unless that is over.
    pub fn of(computer: &mut Computer<G>, game: &History<G>, limit: &Limit) -> Option<Self> {
        let (mv, basis) = computer.think(game, limit)?;
        Some(Thought { position: *game.position(), mv, basis })
    }

    /// What the computer thinks of the game, and how hard it looked.
    pub fn summary(&self) -> [String; 2] {
        let searched = |score, depth: u8, nodes: u64| {
            [
                outlook(&self.position, score),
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
