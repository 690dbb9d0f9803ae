//! A Monte Carlo search that can be stepped through, forward and back, with a selected node.
//!
//! A playout is made whole when it begins. Its phases are then shown one by one, from a record of it
//! and a copy of the search as it was before.

use plyboard::{Limit, MonteCarlo, MonteCarloNode};

use crate::classroom::playouts::{Phase, Walkthrough, node_after, ranked};
use crate::rules::Playable;

/// The most playouts that are made again in order to step back into an earlier one.
const MOST_REPLAYED: u32 = 3000;

/// A search, and the user's place in it.
pub struct Stepper<G: Playable> {
    /// The position at the root.
    pub start: G,
    /// The search, with all of the newest playout in it.
    pub search: MonteCarlo<G>,
    /// The record of the newest playout, while that is stepped through.
    walkthrough: Option<Walkthrough<G>>,
    /// Which of the walkthrough's phases is on show.
    phase_index: usize,
    /// The moves from the root to the selected node.
    pub selected: Vec<G::Move>,
}

impl<G: Playable> Stepper<G> {
    /// Stands at the root of `search`, which is of the position `start`.
    pub fn new(start: G, search: MonteCarlo<G>) -> Self {
        Stepper { start, search, walkthrough: None, phase_index: 0, selected: Vec::new() }
    }

    /// The playout that is being stepped through, if any, and its phase on show.
    fn phase(&self) -> Option<(&Walkthrough<G>, Phase)> {
        let walkthrough = self.walkthrough.as_ref()?;
        Some((walkthrough, walkthrough.phases()[self.phase_index]))
    }

    /// The moves within the tree that the playout on show has made so far, if one is on show.
    pub fn playout_path(&self) -> Option<Vec<G::Move>> {
        let (walkthrough, phase) = self.phase()?;
        Some(walkthrough.reached(phase))
    }

    /// The playout on show and its phase, if the node that it has reached is the selected one.
    pub fn selected_phase(&self) -> Option<(&Walkthrough<G>, Phase)> {
        let (walkthrough, phase) = self.phase()?;
        if walkthrough.reached(phase) == self.selected { Some((walkthrough, phase)) } else { None }
    }

    /// The random moves that follow the selected node, while a playout is simulated from there.
    pub fn random_moves_on_show(&self) -> &[G::Move] {
        match self.selected_phase() {
            Some((walkthrough, Phase::Simulate)) => &walkthrough.playout.simulated,
            _ => &[],
        }
    }

    /// The search whose visits and means are on show. A playout counts only once it is backed up.
    pub fn search_on_show(&self) -> &MonteCarlo<G> {
        match self.phase() {
            None | Some((_, Phase::BackUp)) => &self.search,
            Some((walkthrough, _)) => &walkthrough.before,
        }
    }

    /// The node that `moves` lead to, if a playout that counts has been through it.
    pub fn visited_node(&self, moves: &[G::Move]) -> Option<&MonteCarloNode<G::Move>> {
        node_after(self.search_on_show(), moves).filter(|node| node.visits() > 0)
    }

    /// The moves that lead to the children on show of the node after `moves`. They are in the order
    /// of the legal moves, so that nodes keep their places as others are added.
    pub fn moves_to_children(&self, moves: &[G::Move]) -> Vec<G::Move> {
        // A playout's new node shows only once the selecting is over.
        let search = match self.phase() {
            Some((walkthrough, Phase::Select(_))) => &walkthrough.before,
            _ => &self.search,
        };
        let Some(node) = node_after(search, moves) else { return Vec::new() };
        let mut position = self.start;
        for &mv in moves {
            position = position.play(mv);
        }
        let mut tried = position.legal_moves();
        tried.retain(|&mv| node.children().iter().any(|child| child.last_move() == Some(mv)));
        tried
    }

    /// Shows the next phase of the playout on show, or else the first phase of a new playout.
    pub fn step_on(&mut self) {
        if self.phase_index + 1 < self.phase_count() {
            self.phase_index += 1;
        } else {
            self.begin_playout();
        }
        self.select_end_of_playout_path();
    }

    /// Shows the previous phase of the playout on show, or else the last phase of the playout before.
    pub fn step_back(&mut self) {
        if self.walkthrough.is_some() && self.phase_index > 0 {
            self.phase_index -= 1;
        } else {
            self.return_to_last_finished_playout();
        }
        self.select_end_of_playout_path();
    }

    /// How many phases the playout on show has, or 0 if none is on show.
    fn phase_count(&self) -> usize {
        self.walkthrough.as_ref().map_or(0, |walkthrough| walkthrough.phases().len())
    }

    /// Makes a playout, and shows its first phase.
    fn begin_playout(&mut self) {
        let before = self.search.clone();
        let playout = self.search.playout();
        self.walkthrough = Some(Walkthrough { start: self.start, before, playout });
        self.phase_index = 0;
    }

    /// Shows the last phase of the last playout that was finished, unless that is too slow to reach.
    fn return_to_last_finished_playout(&mut self) {
        let finished = self.search_on_show().root().visits();
        if finished > MOST_REPLAYED {
            return;
        }
        // A playout cannot be undone. But the same seed gives the same playouts, so they are made again.
        self.restart();
        if finished > 0 {
            self.search.run(finished - 1, &Limit::default());
            self.begin_playout();
            self.phase_index = self.phase_count() - 1;
        }
    }

    /// Selects the node that the playout on show has reached, or the root if none is on show.
    fn select_end_of_playout_path(&mut self) {
        self.selected = self.playout_path().unwrap_or_default();
    }

    /// Adds this many whole `playouts` to those that count, and selects the root.
    pub fn run(&mut self, playouts: u32) {
        let total = self.search_on_show().root().visits() + playouts;
        self.search.run(total, &Limit::default());
        self.walkthrough = None;
        self.selected.clear();
    }

    /// Goes back to the search as it was before its first playout.
    pub fn restart(&mut self) {
        *self = Stepper::new(self.start, self.search.restarted());
    }

    /// Selects the parent of the selected node, unless that is the root.
    pub fn select_parent(&mut self) {
        self.selected.pop();
    }

    /// Selects the most visited child of the selected node, if it has children.
    pub fn select_most_visited_child(&mut self) {
        let Some(node) = self.visited_node(&self.selected) else { return };
        if let Some(&(mv, _)) = ranked(node).first() {
            self.selected.push(mv);
        }
    }

    /// Selects the sibling that is `offset` places to the right of the selected node, if there is one.
    pub fn select_sibling(&mut self, offset: isize) {
        let Some((own_move, parent)) = self.selected.split_last() else { return };
        let siblings = self.moves_to_children(parent);
        if let Some(own_index) = siblings.iter().position(|mv| mv == own_move)
            && let Some(index) = own_index.checked_add_signed(offset)
            && let Some(&sibling) = siblings.get(index)
        {
            self.selected.pop();
            self.selected.push(sibling);
        }
    }
}
