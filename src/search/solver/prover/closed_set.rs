//! Proving a draw where the attacker can wander for ever, which no search of fixed depth can do.
//!
//! The proof is a set of positions with the attacker to move, in which the defender has an answer
//! to every move that either stays in the set or is proved safe. A position is remembered as
//! proved only when all that it relies on is, so no fact depends on the path that led to it.

use std::collections::VecDeque;

use super::memory::{Key, KeyMap, Memo, PROVED, REACHED};
use super::search::{OPEN, ProofSearch};
use crate::core::{Checkers, Game};
use crate::search::limit::Searched;

/// An answer with an estimate as low as this is not tried.
const HOPELESS: i16 = -460;

/// A position that the defender has to answer, and the member from which the attacker reaches it.
type Threat = (Checkers, usize);

/// A position of the set.
#[derive(Default)]
struct Member {
    /// One of the attacker's moves here has no answer, so the defender must not come here.
    is_dropped: bool,
    /// The threats that are answered by coming here.
    answers: Vec<Threat>,
}

/// The set so far.
#[derive(Default)]
struct ClosedSet {
    ids: KeyMap<usize>,
    members: Vec<Member>,
    unanswered: VecDeque<Threat>,
}

/// Looks for a closed set that holds `start`, choosing answers by searches of `depth` plies, and
/// remembers as proved whatever part of it is closed.
///
/// Each position is taken to be safe until one of its threats has no answer, and then those that
/// relied on it choose again: the local fixed-point method of Liu and Smolka. It visits only what
/// the defence needs: O(e) searches and space for the e moves between the positions tried.
pub fn close(search: &mut ProofSearch, start: &Checkers, depth: i8) -> Searched<()> {
    let mut set = ClosedSet::default();
    if start.turn() == search.defender {
        set.members.push(Member::default());
        set.unanswered.push_back((*start, 0));
    } else {
        set.join(search, start);
    }
    let ended = set.grow(search, depth);
    // Whatever still waits for an answer proves nothing, but the rest may be closed without it.
    while let Some((_, from)) = set.unanswered.pop_front() {
        set.drop_member(from);
    }
    for (&key, _) in set.ids.iter().filter(|&(_, &id)| !set.members[id].is_dropped) {
        search.memory.put(key, Memo::proof(-REACHED));
    }
    if start.turn() == search.defender && !set.members[0].is_dropped {
        search.memory.put(Key::new(start, search.defender), Memo::proof(REACHED));
    }
    ended
}

impl ClosedSet {
    /// Answers threats until none is left or the start is dropped.
    fn grow(&mut self, search: &mut ProofSearch, depth: i8) -> Searched<()> {
        while !self.members[0].is_dropped
            && let Some(&threat) = self.unanswered.front()
        {
            let waiting = self.unanswered.len();
            let is_answered =
                self.members[threat.1].is_dropped || self.answer(search, threat, depth)?;
            self.unanswered.pop_front();
            // New threats go first, so that a hopeless answer is found out before more rest on it.
            self.unanswered.rotate_right(self.unanswered.len() + 1 - waiting);
            if !is_answered {
                self.drop_member(threat.1);
            }
        }
        Ok(())
    }

    /// Takes a member out, and reopens the threats that it answered.
    fn drop_member(&mut self, id: usize) {
        self.members[id].is_dropped = true;
        for threat in std::mem::take(&mut self.members[id].answers) {
            self.unanswered.push_front(threat);
        }
    }

    /// Adds `position`, and queues each of the attacker's moves from it.
    fn join(&mut self, search: &ProofSearch, position: &Checkers) -> usize {
        let id = self.members.len();
        self.ids.insert(Key::new(position, search.defender), id);
        self.members.push(Member::default());
        self.unanswered.extend(successors(position).into_iter().map(|next| (next, id)));
        id
    }

    /// Finds an answer to `threat`, if there is a hopeful one: a proof, or else a move that stays
    /// in the set, or else the move that looks best. O(m) searches and space for m moves.
    fn answer(&mut self, search: &mut ProofSearch, threat: Threat, depth: i8) -> Searched<bool> {
        let choices = successors(&threat.0);
        let defender = search.defender;
        let id_of = |next: &Checkers| self.ids.get(&Key::new(next, defender)).copied();
        let member = choices.iter().filter_map(id_of).find(|&id| !self.members[id].is_dropped);
        let value = search.value(&threat.0, depth, OPEN)?;
        if value.abs() >= PROVED {
            return Ok(value > 0);
        }
        let mut best = (HOPELESS, None);
        for next in choices.iter().filter(|next| member.is_none() && id_of(next).is_none()) {
            let value = -search.value(next, depth - 1, (-PROVED, -best.0))?;
            if value >= PROVED {
                return Ok(true);
            } else if value > best.0 {
                best = (value, Some(next));
            }
        }
        let chosen = member.or_else(|| Some(self.join(search, best.1?)));
        Ok(chosen.map(|id| self.members[id].answers.push(threat)).is_some())
    }
}

/// The positions that one move leads to.
fn successors(position: &Checkers) -> Vec<Checkers> {
    let mut moves = Vec::new();
    position.add_moves(&mut moves);
    moves.into_iter().map(|mv| position.play(mv)).collect()
}
