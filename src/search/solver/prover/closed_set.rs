//! Proving a draw where the attacker can wander for ever, which no search of fixed depth can do.
//!
//! The proof is a *closed set* of positions with the attacker to move. To every move from one of
//! them, the defender has an answer that either comes back into the set or is proved safe. A
//! position is remembered as proved only when all that it relies on is, so no fact depends on the
//! path that led to it.

use std::collections::VecDeque;

use super::memory::{Entry, Key, KeyMap, PROVED, SUCCESS, is_proof};
use super::search::ProofSearch;
use crate::core::{Checkers, Game, Side};
use crate::search::limit::Searched;

/// An answer with an estimate as low as this is not tried.
const HOPELESS: i16 = -460;

/// A member's index in the set.
type MemberId = usize;

/// The member that stands for the position to be proved.
const START: MemberId = 0;

/// One of the attacker's moves, which the defender has to answer.
#[derive(Clone, Copy)]
struct Attack {
    /// The member in which the move is made.
    from: MemberId,
    /// The position after the move.
    position: Checkers,
}

/// What the defender can do about an attack.
enum Answer {
    /// A search has proved it safe.
    Proved,
    /// It can move to this member of the set.
    Member(MemberId),
    /// It can move to this position, which looks safe but is not in the set yet.
    NewMember(Checkers),
    /// It has no move that is worth trying.
    Hopeless,
}

/// What the set knows about one of its positions.
#[derive(Default)]
struct Member {
    /// Whether an attack from here has no answer, so that the defender must not come here.
    is_dropped: bool,
    /// The attacks that the defender answers by coming here.
    attacks_answered: Vec<Attack>,
}

/// The set so far. It is closed once no attack is left unanswered.
struct ClosedSet {
    defender: Side,
    ids: KeyMap<MemberId>,
    members: Vec<Member>,
    /// The newest come first, so that a bad answer is found out before more comes to rest on it.
    unanswered: VecDeque<Attack>,
}

/// Tries to prove that the defender is safe in `start` by finding a closed set, and stores whatever
/// it proves in the search's memory. Each answer is chosen by searches of `depth` plies.
///
/// Each position is taken to be safe until one of its attacks has no answer, and then those that
/// relied on it choose again. This is the local fixed-point method of Liu and Smolka. It visits
/// only what the defence needs: O(e) searches and space for the e moves between the positions
/// tried.
pub fn prove_safe(search: &mut ProofSearch, start: &Checkers, depth: i8) -> Searched<()> {
    let mut set = ClosedSet::new(start, search.defender);
    let ended = set.answer_attacks(search, depth);

    // An attack that still waits for an answer spoils its member, but the rest may be closed
    // without that.
    while let Some(attack) = set.unanswered.pop_front() {
        set.drop_member(attack.from);
    }
    for (&key, &id) in &set.ids {
        if !set.members[id].is_dropped {
            // The attacker is to move in a member, and fails.
            search.memory.put(key, Entry::proof(-SUCCESS));
        }
    }
    if start.turn() == search.defender && !set.members[START].is_dropped {
        search.memory.put(Key::new(start, search.defender), Entry::proof(SUCCESS));
    }
    ended
}

impl ClosedSet {
    /// A set whose only member stands for `start`.
    fn new(start: &Checkers, defender: Side) -> ClosedSet {
        let mut set = ClosedSet {
            defender,
            ids: KeyMap::default(),
            members: Vec::new(),
            unanswered: VecDeque::new(),
        };
        if start.turn() == defender {
            // Members have the attacker to move, so make one up whose only move leads to `start`.
            set.members.push(Member::default());
            set.unanswered.push_front(Attack { from: START, position: *start });
        } else {
            set.add_member(start);
        }
        set
    }

    /// Answers attacks until none is left, or the start is dropped.
    fn answer_attacks(&mut self, search: &mut ProofSearch, depth: i8) -> Searched<()> {
        while !self.members[START].is_dropped
            && let Some(&attack) = self.unanswered.front()
        {
            if self.members[attack.from].is_dropped {
                self.unanswered.pop_front();
                continue;
            }
            // The attack leaves the queue only afterwards, so that it still waits if the search is
            // stopped.
            let answer = self.find_answer(search, &attack.position, depth)?;
            self.unanswered.pop_front();
            match answer {
                Answer::Proved => {}
                Answer::Member(id) => self.members[id].attacks_answered.push(attack),
                Answer::NewMember(position) => {
                    let id = self.add_member(&position);
                    self.members[id].attacks_answered.push(attack);
                }
                Answer::Hopeless => self.drop_member(attack.from),
            }
        }
        Ok(())
    }

    /// Finds the defender's answer in `position`. A proof is best, and a move back into the set
    /// comes next, since neither adds work. Otherwise it takes the move that looks best by a search
    /// of `depth` plies.
    ///
    /// Any move may be that one, so it tries them all: O(m) searches and space for m moves.
    fn find_answer(
        &self,
        search: &mut ProofSearch,
        position: &Checkers,
        depth: i8,
    ) -> Searched<Answer> {
        let value = search.value(position, depth, -PROVED, PROVED)?;
        if is_proof(value) {
            return Ok(if value > 0 { Answer::Proved } else { Answer::Hopeless });
        }
        let mut outside_the_set = Vec::new();
        for next in successors(position) {
            match self.ids.get(&Key::new(&next, self.defender)) {
                Some(&id) if !self.members[id].is_dropped => return Ok(Answer::Member(id)),
                Some(_) => {}
                None => outside_the_set.push(next),
            }
        }
        let mut answer = Answer::Hopeless;
        let mut best = HOPELESS;
        for next in outside_the_set {
            let value = -search.value(&next, depth - 1, -PROVED, -best)?;
            if value >= PROVED {
                return Ok(Answer::Proved);
            }
            if value > best {
                best = value;
                answer = Answer::NewMember(next);
            }
        }
        Ok(answer)
    }

    /// Adds `position` to the set, and puts the attacker's moves from it at the front of the queue.
    fn add_member(&mut self, position: &Checkers) -> MemberId {
        let id = self.members.len();
        self.ids.insert(Key::new(position, self.defender), id);
        self.members.push(Member::default());
        for next in successors(position).into_iter().rev() {
            self.unanswered.push_front(Attack { from: id, position: next });
        }
        id
    }

    /// Takes the member `id` out of the set. The attacks that it answered need new answers.
    fn drop_member(&mut self, id: MemberId) {
        let member = &mut self.members[id];
        member.is_dropped = true;
        for attack in std::mem::take(&mut member.attacks_answered) {
            self.unanswered.push_front(attack);
        }
    }
}

/// The positions that one move leads to from `position`.
fn successors(position: &Checkers) -> Vec<Checkers> {
    let mut moves = Vec::new();
    position.add_moves(&mut moves);
    moves.into_iter().map(|mv| position.play(mv)).collect()
}
