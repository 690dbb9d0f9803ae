//! Solving 4x4 checkers by *retrograde analysis*: listing every position, and working backward from
//! those in which the game is over.
//!
//! The graph of positions is solved once with no move limit. Under a limit, a win that fits in
//! the plies left is still that win, and anything longer is a draw.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use foldhash::HashMap;

use super::exact::{Exact, Verdict};
use crate::core::{Checkers, Game, Side};

/// How many plies ahead a trap may lie: the whole of a usual game.
const TRAP_HORIZON: u16 = 40;

/// A position's number in the graph. They are numbered in the order in which they are found.
type Id = usize;

/// All that tells one 4x4 position from another, apart from the count of plies.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    own: u32,
    enemy: u32,
    kings: u32,
    turn: Side,
}

impl Key {
    /// The key of a 4x4 position, whose squares all lie in the low half of a bitboard.
    fn new(position: &Checkers) -> Key {
        Key {
            own: position.own as u32,
            enemy: position.enemy as u32,
            kings: position.kings as u32,
            turn: position.turn(),
        }
    }
}

/// The two players of a game in which one side sets traps for the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// Makes only best moves, and of those the one that is hardest to answer.
    Trapper,
    /// Moves at random.
    Victim,
}

/// The graph of every 4x4 position that can follow from those asked about, with their values. They
/// must all be under the same rules, apart from any move limit.
pub struct SmallBoard {
    /// Whether the side that cannot move wins.
    is_giveaway: bool,
    ids: HashMap<Key, Id>,
    /// For each position, those that its moves lead to.
    successors: Vec<Vec<Id>>,
    /// For each position, the plies to the end, or `None` if neither side can force a win. Whether
    /// they are odd or even tells who wins.
    distances: Vec<Option<u16>>,
    /// The escape chances that have been worked out, by position, plies left and who is to move.
    escape_chances: HashMap<(Id, u16, Role), f32>,
}

impl SmallBoard {
    /// An empty graph, for a game that `is_giveaway` or is not.
    pub fn new(is_giveaway: bool) -> SmallBoard {
        SmallBoard {
            is_giveaway,
            ids: HashMap::default(),
            successors: Vec::new(),
            distances: Vec::new(),
            escape_chances: HashMap::default(),
        }
    }

    /// The value of `position` for the side to move. Solving takes milliseconds, so it needs no
    /// limit.
    pub fn value(&mut self, position: &Checkers) -> Exact {
        let id = self.solved_id(position);
        let plies_left = position.plies_left().unwrap_or(u16::MAX);
        self.value_within(id, plies_left)
    }

    /// The chance that the side to move avoids a loss from `position` by moving at random.
    pub fn escape_chance(&mut self, position: &Checkers) -> f32 {
        let id = self.solved_id(position);
        let plies_left = position.plies_left().unwrap_or(u16::MAX);
        self.expectimax(id, plies_left.min(TRAP_HORIZON), Role::Victim)
    }

    /// The id of `position`. If it is new, it is solved first, with all that can follow it.
    fn solved_id(&mut self, position: &Checkers) -> Id {
        let key = Key::new(position);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let first_new = self.successors.len();
        self.add_reachable(&position.restarted_under(position.rules().unlimited()));
        let new_distances =
            solve_backward(&self.successors[first_new..], &self.distances, self.is_giveaway);
        self.distances.extend(new_distances);
        first_new
    }

    /// Adds `start` to the graph, and then every new position that can be reached from it.
    ///
    /// A breadth-first search with a hash map visits each once: O(n + e) time and space for n new
    /// positions and e moves.
    fn add_reachable(&mut self, start: &Checkers) {
        self.ids.insert(Key::new(start), self.ids.len());
        let mut queue = VecDeque::from([*start]);
        let mut moves = Vec::new();
        // Positions leave the queue in the order of their ids, so each one's successors land at its
        // id.
        while let Some(position) = queue.pop_front() {
            position.add_jumps_and_steps(&mut moves);
            let mut successors = Vec::with_capacity(moves.len());
            for mv in moves.drain(..) {
                let next = position.play(mv);
                let unused_id = self.ids.len();
                let id = *self.ids.entry(Key::new(&next)).or_insert(unused_id);
                if id == unused_id {
                    queue.push_back(next);
                }
                successors.push(id);
            }
            self.successors.push(successors);
        }
    }

    /// The value of the position `id`, if the game is drawn after `plies_left` more plies.
    fn value_within(&self, id: Id, plies_left: u16) -> Exact {
        match self.distances[id] {
            Some(plies) if plies <= plies_left => {
                let verdict = if is_win_for_mover(plies, self.is_giveaway) {
                    Verdict::Win
                } else {
                    Verdict::Loss
                };
                Exact::in_plies(verdict, plies)
            }
            _ => Exact::in_plies(Verdict::Draw, 0),
        }
    }

    /// The chance that the victim, moving at random, has not lost after `plies_left` plies from the
    /// position `id`. `mover` says whose turn it is.
    ///
    /// Expectimax is minimax in which one side's moves are averaged, since they are random.
    /// Remembering each answer makes it O(e h) time and space, for e moves in the graph and h plies
    /// left.
    fn expectimax(&mut self, id: Id, plies_left: u16, mover: Role) -> f32 {
        let value = self.value_within(id, plies_left);
        let victim_is_lost = match mover {
            Role::Trapper => value.verdict() == Verdict::Win,
            Role::Victim => value.verdict() == Verdict::Loss,
        };
        if victim_is_lost {
            return 0.0;
        }
        if plies_left == 0 || self.successors[id].is_empty() {
            return 1.0;
        }
        if let Some(&chance) = self.escape_chances.get(&(id, plies_left, mover)) {
            return chance;
        }
        let chance = match mover {
            Role::Trapper => self.chance_after_best_trap(id, plies_left, value),
            Role::Victim => self.chance_after_random_move(id, plies_left),
        };
        self.escape_chances.insert((id, plies_left, mover), chance);
        chance
    }

    /// The least chance of escape that the trapper can leave, by a move that keeps the `value` of
    /// position `id`.
    fn chance_after_best_trap(&mut self, id: Id, plies_left: u16, value: Exact) -> f32 {
        let mut least: f32 = 1.0;
        for index in 0..self.successors[id].len() {
            let next = self.successors[id][index];
            let move_value = self.value_within(next, plies_left - 1).one_ply_earlier(true);
            if move_value == value {
                least = least.min(self.expectimax(next, plies_left - 1, Role::Victim));
            }
        }
        least
    }

    /// The victim's chance of escape, averaged over its moves in the position `id`.
    fn chance_after_random_move(&mut self, id: Id, plies_left: u16) -> f32 {
        let move_count = self.successors[id].len();
        let mut average = 0.0;
        for index in 0..move_count {
            let next = self.successors[id][index];
            average += self.expectimax(next, plies_left - 1, Role::Trapper) / move_count as f32;
        }
        average
    }
}

/// Whether a game that ends after `plies` more plies is won by the side to move. Whoever moves last
/// wins, unless the game `is_giveaway`.
fn is_win_for_mover(plies: u16, is_giveaway: bool) -> bool {
    let moves_last = plies % 2 == 1;
    moves_last != is_giveaway
}

/// A move that is known to lead to a won or lost position.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DecidedMove {
    /// The plies to the end of the game, this move included.
    plies: u16,
    /// The position in which it is played, by its index among the new ones.
    from: usize,
}

/// The plies to the end of each new position, or `None` for a draw. The new positions have these
/// `successors`, and their ids follow those of the old ones, which have `old_distances`.
///
/// A position is won once any move reaches a lost one, and lost once every move reaches a won one.
/// Taking the nearest results first, from a priority queue, gives the winner's shortest way and the
/// loser's longest. It also copes with cycles, which a forward search would not. O(e log e) time
/// and O(n + e) space for n positions and e moves.
fn solve_backward(
    successors: &[Vec<Id>],
    old_distances: &[Option<u16>],
    is_giveaway: bool,
) -> Vec<Option<u16>> {
    let first_new = old_distances.len();
    let mut distances = vec![None; successors.len()];
    let mut predecessors = vec![Vec::new(); successors.len()];
    // A `BinaryHeap` gives its greatest item first, so `Reverse` makes it give the fewest plies
    // first.
    let mut queue = BinaryHeap::new();

    // Start from the moves that end the game, or that reach an old position which is decided.
    for (from, next_ids) in successors.iter().enumerate() {
        if next_ids.is_empty() {
            distances[from] = Some(0);
        }
        for &next in next_ids {
            if next < first_new {
                if let Some(plies) = old_distances[next] {
                    queue.push(Reverse(DecidedMove { plies: plies + 1, from }));
                }
            } else if successors[next - first_new].is_empty() {
                queue.push(Reverse(DecidedMove { plies: 1, from }));
            } else {
                predecessors[next - first_new].push(from);
            }
        }
    }

    let mut undecided_moves: Vec<usize> = successors.iter().map(Vec::len).collect();
    while let Some(Reverse(DecidedMove { plies, from })) = queue.pop() {
        undecided_moves[from] -= 1;
        let decides_position = is_win_for_mover(plies, is_giveaway) || undecided_moves[from] == 0;
        if decides_position && distances[from].is_none() {
            distances[from] = Some(plies);
            for &earlier in &predecessors[from] {
                queue.push(Reverse(DecidedMove { plies: plies + 1, from: earlier }));
            }
        }
    }
    distances
}
