//! Solving 4x4 checkers by retrograde analysis.
//!
//! The graph of positions is solved once with no move limit. Under a limit, a win that fits in
//! the plies left is still that win, and anything longer is a draw.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::exact::{Exact, Verdict};
use crate::core::{Checkers, CheckersRules, Game, Side};

/// How far ahead traps are weighed, in plies: the whole of a usual game.
const TRAP_HORIZON: u16 = 40;

/// A position's place in the graph.
type Id = usize;

/// All that tells one 4x4 position from another, apart from the count of plies.
type Key = (u32, u32, u32, Side, CheckersRules);

/// The key of a 4x4 position, whose squares all lie in the low half of a bitboard.
fn key(position: &Checkers) -> Key {
    let Checkers { own, enemy, kings, .. } = *position;
    (own as u32, enemy as u32, kings as u32, position.turn(), position.rules().unlimited())
}

/// Every position reachable from those asked about, with its value.
#[derive(Default)]
pub struct Graph {
    ids: HashMap<Key, Id>,
    successors: Vec<Vec<Id>>,
    /// Plies to the end: odd if the mover wins, even if it loses, `None` if neither can force it.
    distances: Vec<Option<u16>>,
    /// Remembered escape chances, by position, plies left and whether the trapper is to move.
    escapes: HashMap<(Id, u16, bool), f32>,
}

impl Graph {
    /// Finds and solves every new position that is reachable from `start`.
    ///
    /// A breadth-first search with a hash map visits each once: O(n + e) time and space for n new
    /// positions and e moves.
    fn extend(&mut self, start: &Checkers) {
        let known = self.successors.len();
        let mut positions = vec![*start];
        self.ids.insert(key(start), known);
        let mut moves = Vec::new();
        while let Some(&position) = positions.get(self.successors.len() - known) {
            position.add_jumps_and_steps(&mut moves);
            let successors = moves.drain(..).map(|mv| {
                let next = position.play(mv);
                *self.ids.entry(key(&next)).or_insert_with(|| {
                    positions.push(next);
                    known + positions.len() - 1
                })
            });
            self.successors.push(successors.collect());
        }
        self.distances.extend(distances(&self.successors[known..], &self.distances));
    }

    /// The id of `position`, solving from there if it is new.
    fn id(&mut self, position: &Checkers) -> Id {
        if !self.ids.contains_key(&key(position)) {
            self.extend(&position.restarted_under(position.rules().unlimited()));
        }
        self.ids[&key(position)]
    }

    /// Looks `position` up. Solving takes milliseconds, so there is no limit to consult.
    pub fn value(&mut self, position: &Checkers) -> Exact {
        let id = self.id(position);
        self.value_of(id, position.plies_left().unwrap_or(u16::MAX))
    }

    /// The chance that a random mover avoids a loss from `position` over the rest of the game.
    pub fn escape_chance(&mut self, position: &Checkers) -> f32 {
        let id = self.id(position);
        self.escape(id, position.plies_left().unwrap_or(u16::MAX).min(TRAP_HORIZON), false)
    }

    /// The value of a position with `left` plies before the draw.
    fn value_of(&self, id: Id, left: u16) -> Exact {
        match self.distances[id].filter(|&plies| plies <= left) {
            None => Exact::after(Verdict::Draw, 0),
            Some(plies) if plies % 2 == 1 => Exact::after(Verdict::Win, plies),
            Some(plies) => Exact::after(Verdict::Loss, plies),
        }
    }

    /// The chance that a random mover avoids losing to a trapper who only makes best moves.
    ///
    /// Expectimax, since one side chooses and the other rolls dice. Remembering each state makes
    /// it O(e h) time and space for e moves in the graph and a horizon of h plies.
    fn escape(&mut self, id: Id, left: u16, trapper_to_move: bool) -> f32 {
        let value = self.value_of(id, left);
        if value.verdict() == if trapper_to_move { Verdict::Win } else { Verdict::Loss } {
            return 0.0;
        }
        if left == 0 || self.successors[id].is_empty() {
            return 1.0;
        }
        if let Some(&known) = self.escapes.get(&(id, left, trapper_to_move)) {
            return known;
        }
        let choices = self.successors[id].len();
        let mut chance: f32 = if trapper_to_move { 1.0 } else { 0.0 };
        for choice in 0..choices {
            let next = self.successors[id][choice];
            if !trapper_to_move {
                chance += self.escape(next, left - 1, true) / choices as f32;
            } else if self.value_of(next, left - 1).one_ply_earlier(true) == value {
                chance = chance.min(self.escape(next, left - 1, false));
            }
        }
        self.escapes.insert((id, left, trapper_to_move), chance);
        chance
    }
}

/// The plies to the end of the new positions that have these `successors`, working back from
/// those with no move and from the `known` ones, whose ids come first.
///
/// A position is won once any move reaches a lost one, and lost once every move reaches a won
/// one. Taking the nearest first gives the winner's shortest way and the loser's longest, and copes
/// with cycles, which a forward search would not. O(e log e) time and O(n + e) space for n
/// positions and e moves.
fn distances(successors: &[Vec<Id>], known: &[Option<u16>]) -> Vec<Option<u16>> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    // The moves that reach a decided position: its plies, and the position that they leave.
    let mut arrivals = BinaryHeap::new();
    for (new, nexts) in successors.iter().enumerate() {
        for &next in nexts {
            match next.checked_sub(known.len()) {
                Some(next) if successors[next].is_empty() => arrivals.push(Reverse((0, new))),
                Some(next) => predecessors[next].push(new),
                None => arrivals.extend(known[next].map(|plies| Reverse((plies, new)))),
            }
        }
    }
    let mut open_moves: Vec<_> = successors.iter().map(Vec::len).collect();
    let mut distances: Vec<_> = open_moves.iter().map(|&moves| (moves == 0).then_some(0)).collect();
    while let Some(Reverse((plies, new))) = arrivals.pop() {
        open_moves[new] -= 1;
        if distances[new].is_none() && (plies % 2 == 0 || open_moves[new] == 0) {
            distances[new] = Some(plies + 1);
            arrivals.extend(predecessors[new].iter().map(|&earlier| Reverse((plies + 1, earlier))));
        }
    }
    distances
}
