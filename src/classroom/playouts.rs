//! Monte Carlo tree search as it is taught: the four phases of a playout, explained in words.

use plyboard::{MonteCarlo, MonteCarloNode, Outcome, Playout};

use crate::rules::Playable;
use crate::text::counted;

/// The most moves of a random game that are written out.
const MOST_MOVES_SHOWN: usize = 8;

/// A moment of one playout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Choosing a move in the tree, this many plies below the root.
    Select(usize),
    /// Adding a node for a move that has not been tried.
    Expand,
    /// Playing at random to the end of the game.
    Simulate,
    /// Counting the result in each node on the way.
    BackUp,
}

/// The node of `search` that `moves` lead to from the root, if it has one.
///
/// Children are kept in the order that they were tried, so each node's b are scanned: O(d b) time
/// and O(1) space for d moves.
pub fn node_after<'a, G: Playable>(
    search: &'a MonteCarlo<G>,
    moves: &[G::Move],
) -> Option<&'a MonteCarloNode<G::Move>> {
    let mut node = search.root();
    for &mv in moves {
        node = node.children().iter().find(|child| child.last_move() == Some(mv))?;
    }
    Some(node)
}

/// The children of `node` with their moves, the most visited first, and then by their means.
///
/// The sort is stable, so reversing it puts the last tried of equals first, as the search prefers
/// that one. It takes O(b log b) time and O(b) space for b children.
pub fn ranked<M: Copy>(node: &MonteCarloNode<M>) -> Vec<(M, &MonteCarloNode<M>)> {
    let mut children = Vec::new();
    for child in node.children() {
        if let Some(mv) = child.last_move() {
            children.push((mv, child));
        }
    }
    children.sort_by(|(_, one), (_, other)| {
        let by_visits = one.visits().cmp(&other.visits());
        let by_mean = one.mean().total_cmp(&other.mean());
        by_visits.then(by_mean)
    });
    children.reverse();
    children
}

/// The upper confidence bound of each move at `node`, written as the sum of its mean and its bonus:
/// `B1-A2 0.58+0.41=0.99`. The highest comes first. The `position` is the node's.
///
/// The sort is stable, so of equal sums the most visited comes first. It takes O(b log b) time and
/// O(b) space for b moves.
pub fn bounds<G: Playable>(position: &G, node: &MonteCarloNode<G::Move>) -> Vec<String> {
    let bound = |child: &MonteCarloNode<G::Move>| child.mean() + node.bonus(child);
    let mut children = ranked(node);
    children.sort_by(|(_, one), (_, other)| bound(other).total_cmp(&bound(one)));

    let mut sums = Vec::new();
    for (mv, child) in children {
        let sum = format!("{:.2}+{:.2}={:.2}", child.mean(), node.bonus(child), bound(child));
        // The no-break space keeps a move and its sum on one line.
        sums.push(format!("{}\u{a0}{sum}", position.label_move(mv)));
    }
    sums
}

/// One playout, with all that is needed to explain it.
pub struct Walkthrough<G: Playable> {
    /// The position at the root of the search.
    pub start: G,
    /// The search as it was before the playout.
    pub before: MonteCarlo<G>,
    pub playout: Playout<G::Move>,
}

impl<G: Playable> Walkthrough<G> {
    /// The phases of the playout, in order. Selection has one for each choice, and one if it made none.
    pub fn phases(&self) -> Vec<Phase> {
        let selections = self.playout.selected.len().max(1);
        let mut phases: Vec<Phase> = (0..selections).map(Phase::Select).collect();
        phases.extend([Phase::Expand, Phase::Simulate, Phase::BackUp]);
        phases
    }

    /// The moves that the playout has made inside the tree by the end of `phase`.
    pub fn reached(&self, phase: Phase) -> Vec<G::Move> {
        let mut moves = self.playout.selected.clone();
        if let Phase::Select(ply) = phase {
            moves.truncate(ply + 1);
        } else if let Some(expanded) = self.playout.expanded {
            moves.push(expanded);
        }
        moves
    }

    /// The heading of `phase`, and sentences on what the playout does in it.
    pub fn told(&self, phase: Phase) -> (&'static str, String) {
        match phase {
            Phase::Select(ply) => ("1. Select", self.explain_selection(ply)),
            Phase::Expand => ("2. Expand", self.explain_expansion()),
            Phase::Simulate => ("3. Simulate", self.explain_simulation()),
            Phase::BackUp => ("4. Back up", self.explain_backing_up()),
        }
    }

    /// Explains the choice that the playout made `ply` plies below the root.
    fn explain_selection(&self, ply: usize) -> String {
        let Some(&chosen) = self.playout.selected.get(ply) else {
            return "The root has a move that is not tried yet, so there is no choice to make."
                .into();
        };
        let earlier = &self.playout.selected[..ply];
        let position = self.position_after(earlier);
        let node = node_after(&self.before, earlier).unwrap_or(self.before.root());
        format!(
            "{} takes {}, the move with the highest UCB = mean + √(2 ln {} / visits): {}.",
            position.mover(),
            position.name_move(chosen),
            node.visits(),
            bounds(&position, node).join(", ")
        )
    }

    /// Explains which node the playout added to the tree.
    fn explain_expansion(&self) -> String {
        let Some(mv) = self.playout.expanded else {
            return "The game is over here, so there is nothing to add.".into();
        };
        let position = self.position_after(&self.playout.selected);
        format!(
            "{} has not tried {} here, so it gets a node.",
            position.mover(),
            position.name_move(mv)
        )
    }

    /// Explains the random game that ended the playout, and gives its first few moves.
    fn explain_simulation(&self) -> String {
        let result = match self.playout.outcome {
            Outcome::Win(side) => format!("{} wins", self.start.side_name(side)),
            Outcome::Draw => "it is a draw".into(),
        };
        let moves = &self.playout.simulated;
        if moves.is_empty() {
            return format!("No move is left to play: {result}.");
        }
        let shown = &moves[..moves.len().min(MOST_MOVES_SHOWN)];
        let mut line = self.position_after(&self.reached(Phase::Simulate)).write_moves(shown);
        if shown.len() < moves.len() {
            line += " …";
        }
        let length = counted(moves.len(), "ply");
        format!("Both sides play at random for {length}, and {result}: {line}")
    }

    /// Explains how the result of the playout is counted in the tree.
    fn explain_backing_up(&self) -> String {
        let Outcome::Win(side) = self.playout.outcome else {
            return "Each node on the way gets a visit, and scores 0.5 for the draw.".into();
        };
        let winner = self.start.side_name(side);
        let loser = self.start.side_name(side.other());
        format!(
            "Each node on the way gets a visit. It scores 1 if {winner} chose it, and 0 if {loser} did."
        )
    }

    /// The position after `moves` are played from the root.
    fn position_after(&self, moves: &[G::Move]) -> G {
        let mut position = self.start;
        for &mv in moves {
            position = position.play(mv);
        }
        position
    }
}
