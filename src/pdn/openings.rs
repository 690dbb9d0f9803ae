//! An index of what was played from each position of a collection.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};

use plyboard::{Outcome, Side};

use super::replay::ReadGame;
use crate::analysis::analyst::Valued;
use crate::analysis::book::best_book_moves;
use crate::analysis::value::Value;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::counted;

/// The first time that one game was in one position.
struct Visit {
    /// The [`key`] of the position.
    position: u64,
    /// Half of the next position's key, which is enough to tell the move from the others.
    next: u32,
    /// How the game ended.
    result: Option<Outcome>,
}

/// The visits of every game of a collection, sorted by position.
pub struct Openings(Vec<Visit>);

/// A move, and the games in which it was played.
pub struct Continuation<G: Playable> {
    pub mv: G::Move,
    /// How many games there were, with a result or without.
    pub games: usize,
    /// How many the first side won, how many were drawn, and how many the second side won.
    pub results: [usize; 3],
    /// What the engine makes of the move, if it has been asked.
    pub value: Option<Value>,
    /// The move's value in the opening book, if that has been asked and rates it among the best.
    pub book_value: Option<Value>,
}

impl<G: Playable> Continuation<G> {
    /// Counts the games that have the move `mv`. Those are the `visits` to its position that go on to
    /// the position `next`.
    fn count(mv: G::Move, next: u32, visits: &[Visit]) -> Self {
        let mut games = 0;
        let mut results = [0; 3];
        for visit in visits.iter().filter(|visit| visit.next == next) {
            games += 1;
            match visit.result {
                Some(Outcome::Win(Side::First)) => results[0] += 1,
                Some(Outcome::Draw) => results[1] += 1,
                Some(Outcome::Win(Side::Second)) => results[2] += 1,
                None => {}
            }
        }
        Continuation { mv, games, results, value: None, book_value: None }
    }

    /// This move's counts in words, such as `3 games: Black won 1, 2 drawn, White won 0`. The sides have
    /// the names that `position` gives them.
    pub fn told(&self, position: &G) -> String {
        if self.games == 0 {
            let reason =
                if self.book_value.is_some() { "the book's choice" } else { "the engine's choice" };
            return format!("not played, but {reason}");
        }
        let games = counted(self.games, "game");
        let first = position.side_name(Side::First);
        let second = position.side_name(Side::Second);
        let [first_wins, draws, second_wins] = self.results;
        format!("{games}: {first} won {first_wins}, {draws} drawn, {second} won {second_wins}")
    }
}

/// Gives each of the `continuations` from `position` its value in the opening book and in the engine's
/// `advice`, which has the best move first. It adds the book's other best moves at the end, and then the
/// engine's best if no move so far is as good.
///
/// A position has few moves, so each scans the others: O(m^2) time and O(m) space for m moves.
pub fn add_values<G: Playable>(
    continuations: &mut Vec<Continuation<G>>,
    position: &G,
    advice: &[Valued<G>],
) {
    let unplayed = |mv| Continuation::count(mv, 0, &[]);
    for (mv, value) in best_book_moves(position) {
        match continuations.iter_mut().find(|continuation| continuation.mv == mv) {
            Some(played) => played.book_value = Some(value),
            None => continuations.push(Continuation { book_value: Some(value), ..unplayed(mv) }),
        }
    }
    for continuation in continuations.iter_mut() {
        let valued = advice.iter().find(|&&(mv, _)| mv == continuation.mv);
        continuation.value = valued.map(|&(_, value)| value);
    }
    if let Some(&(mv, best)) = advice.first()
        && continuations.iter().all(|played| played.value != Some(best))
    {
        continuations.push(Continuation { value: Some(best), ..unplayed(mv) });
    }
}

/// A hash of the game with its house rules, the pieces and the side to move. Counts of moves play no part in it.
fn key<G: Playable>(position: &G) -> u64 {
    let mut hasher = DefaultHasher::new();
    (position.family(), position.key()).hash(&mut hasher);
    hasher.finish()
}

/// The first visit to each position that the main line of `record` moves from.
///
/// A stable sort puts the later visits just behind the first, where they are easy to drop: O(p log p)
/// time and O(p) space for p plies.
fn first_visits<G: Playable>(record: &Record<G>, result: Option<Outcome>) -> Vec<Visit> {
    let keys: Vec<u64> =
        record.line(NodeId::START).map(|node| key(record.position(node))).collect();
    let mut visits = Vec::with_capacity(keys.len());
    for pair in keys.windows(2) {
        visits.push(Visit { position: pair[0], next: pair[1] as u32, result });
    }
    visits.sort_by_key(|visit| visit.position);
    visits.dedup_by_key(|visit| visit.position);
    visits
}

impl Openings {
    /// Indexes `games`, each as far as it can be read. The index is by position, so games that reach one
    /// by different orders of moves are counted together.
    ///
    /// One sorted list takes 16 bytes a ply, far less than a map would: O(n log n) time and O(n) space
    /// for n plies.
    pub fn of(games: impl Iterator<Item = ReadGame>) -> Openings {
        let mut visits = Vec::new();
        for any in games.filter_map(|game| game.session) {
            // Its moves would lead the explorer, and so the engine, to where a friend is still playing.
            if each_game!(&any, session => session.is_friends_game_on()) {
                continue;
            }
            visits.extend(
                each_game!(any, session => first_visits(session.record(), session.result())),
            );
        }
        visits.sort_unstable_by_key(|visit| visit.position);
        visits.shrink_to_fit();
        Openings(visits)
    }

    /// The moves that were played in `position`, the commonest first.
    ///
    /// A position has few moves, so each of the m scans its v visits, and they are then sorted:
    /// O(log n + m (v + m)) time and O(m) space, with n visits in the index.
    pub fn after<G: Playable>(&self, position: &G) -> Vec<Continuation<G>> {
        let visits = self.visits_to(key(position));
        let mut continuations = Vec::new();
        let mut counted_positions = Vec::new();
        for mv in position.legal_moves() {
            let next = key(&position.play(mv)) as u32;
            // A king that jumps round in a ring can go either way, to the same position.
            if counted_positions.contains(&next) {
                continue;
            }
            counted_positions.push(next);
            let continuation = Continuation::count(mv, next, visits);
            if continuation.games > 0 {
                continuations.push(continuation);
            }
        }
        continuations.sort_by_key(|continuation| Reverse(continuation.games));
        continuations
    }

    /// The visits to the position whose key is `sought`.
    ///
    /// The list is sorted, so two binary searches find them: O(log n) time and O(1) space.
    fn visits_to(&self, sought: u64) -> &[Visit] {
        let start = self.0.partition_point(|visit| visit.position < sought);
        let end = self.0.partition_point(|visit| visit.position <= sought);
        &self.0[start..end]
    }
}
