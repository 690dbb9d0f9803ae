//! Monte Carlo tree search as it is taught: the stages of a playout, and its choices, in words.

use plyboard::{MonteCarlo, MonteCarloNode, Outcome, Playout};

use crate::rules::Playable;
use crate::text::counted;

/// A moment of one playout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The choice that is made this many plies down.
    Select(usize),
    Expand,
    Simulate,
    BackUp,
}

/// The node that `moves` lead to, if `search` has it.
pub fn node_after<'a, G: Playable>(
    search: &'a MonteCarlo<G>,
    moves: &[G::Move],
) -> Option<&'a MonteCarloNode<G::Move>> {
    moves.iter().try_fold(search.root(), |node, &mv| {
        node.children().iter().find(|it| it.last_move() == Some(mv))
    })
}

/// The children of `node`, the most visited first. The standard sort: O(b log b) time and O(b) space.
pub fn ranked<M: Copy>(node: &MonteCarloNode<M>) -> Vec<(M, &MonteCarloNode<M>)> {
    let mut children: Vec<_> =
        node.children().iter().filter_map(|it| Some((it.last_move()?, it))).collect();
    children
        .sort_by(|(_, a), (_, b)| a.visits().cmp(&b.visits()).then(a.mean().total_cmp(&b.mean())));
    children.reverse();
    children
}

/// The sum behind each choice at `node`, the highest first, as in `B1-A2 0.58+0.41=0.99`. The
/// standard sort: O(b log b) time and O(b) space.
pub fn bounds<G: Playable>(position: &G, node: &MonteCarloNode<G::Move>) -> Vec<String> {
    let mut sums: Vec<_> =
        ranked(node).into_iter().map(|(mv, it)| (mv, it.mean(), node.bonus(it))).collect();
    sums.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    let told = |(mv, mean, bonus): (_, f64, f64)| {
        format!("{}\u{a0}{mean:.2}+{bonus:.2}={:.2}", position.label_move(mv), mean + bonus)
    };
    sums.into_iter().map(told).collect()
}

/// One playout from `start`, and its search as it was before.
pub struct Lesson<G: Playable> {
    pub start: G,
    pub before: MonteCarlo<G>,
    pub playout: Playout<G::Move>,
}

impl<G: Playable> Lesson<G> {
    /// Its moments in order. There is one for selection even if that makes no choice.
    pub fn phases(&self) -> Vec<Phase> {
        let choices = (0..self.playout.selected.len().max(1)).map(Phase::Select);
        choices.chain([Phase::Expand, Phase::Simulate, Phase::BackUp]).collect()
    }

    /// The moves within the tree that have been made by `phase`.
    pub fn reached(&self, phase: Phase) -> Vec<G::Move> {
        let Playout { selected, expanded, .. } = &self.playout;
        match phase {
            Phase::Select(ply) => selected.iter().take(ply + 1).copied().collect(),
            _ => selected.iter().chain(expanded).copied().collect(),
        }
    }

    /// The position after these `moves`.
    fn after(&self, moves: &[G::Move]) -> G {
        moves.iter().fold(self.start, |position, &mv| position.play(mv))
    }

    /// The name of `phase`, and what happens in it.
    pub fn told(&self, phase: Phase) -> (&'static str, String) {
        let Playout { selected, expanded, simulated, outcome, .. } = &self.playout;
        let (last, end) = (
            self.after(selected),
            match *outcome {
                Outcome::Win(side) => format!("{} wins", self.start.side_name(side)),
                Outcome::Draw => "it is a draw".into(),
            },
        );
        match (phase, *expanded) {
            (Phase::Select(_), _) if selected.is_empty() => (
                "1. Select",
                "The root has a move that is not tried yet, so there is no choice to make.".into(),
            ),
            (Phase::Select(ply), _) => {
                let (position, node) = (
                    self.after(&selected[..ply]),
                    node_after(&self.before, &selected[..ply]).unwrap_or(self.before.root()),
                );
                let (who, mv, visits) =
                    (position.mover(), position.name_move(selected[ply]), node.visits());
                let sums = bounds(&position, node).join(", ");
                (
                    "1. Select",
                    format!("{who} takes {mv}, by UCB = mean + √(2 ln {visits} / visits): {sums}."),
                )
            }
            (Phase::Expand, Some(mv)) => (
                "2. Expand",
                format!(
                    "{} has not tried {} here, so it gets a node.",
                    last.mover(),
                    last.name_move(mv)
                ),
            ),
            (Phase::Expand, None) => {
                ("2. Expand", "The game is over here, so there is nothing to add.".into())
            }
            (Phase::Simulate, _) if simulated.is_empty() => {
                ("3. Simulate", format!("No move is left to play: {end}."))
            }
            (Phase::Simulate, _) => {
                let (length, more) =
                    (counted(simulated.len(), "ply"), if simulated.len() > 8 { " …" } else { "" });
                let moves = self
                    .after(&self.reached(phase))
                    .write_moves(&simulated[..simulated.len().min(8)]);
                (
                    "3. Simulate",
                    format!("Both sides play at random for {length}, and {end}: {moves}{more}"),
                )
            }
            (Phase::BackUp, _) => (
                "4. Back up",
                match *outcome {
                    Outcome::Win(side) => {
                        let [winner, loser] =
                            [side, side.other()].map(|it| self.start.side_name(it));
                        format!(
                            "Each node on the way gets a visit. It scores 1 if {winner} chose it, and 0 if {loser} did."
                        )
                    }
                    Outcome::Draw => {
                        "Each node on the way gets a visit, and scores 0.5 for the draw.".into()
                    }
                },
            ),
        }
    }
}
