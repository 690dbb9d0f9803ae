//! What was played from each position of a collection.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};

use plyboard::{Outcome, Side};

use super::replay::ReadGame;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::counted;

/// One game's first visit to one position.
struct FirstVisit {
    position: u64,
    /// The low half of the next position's key, which tells the move from the others.
    next: u32,
    result: Option<Outcome>,
}

/// Every game's visits, in the order of their positions.
pub struct Openings(Vec<FirstVisit>);

/// A move, and the games in which it was played.
pub struct Continuation<G: Playable> {
    pub mv: G::Move,
    pub games: usize,
    /// Those that the first side won, that were drawn, and that the second side won.
    pub results: [usize; 3],
}

impl<G: Playable> Continuation<G> {
    /// The counts in words, as the rest of a sentence about the move from `position`.
    pub fn told(&self, position: &G) -> String {
        let ([first, second], [won, drawn, lost]) =
            (Side::BOTH.map(|side| position.side_name(side)), self.results);
        format!(
            "{}: {first} won {won}, {drawn} drawn, {second} won {lost}",
            counted(self.games, "game")
        )
    }
}

/// A hash of the game, the board and the side to move, whatever the move counts.
fn key<G: Playable>(position: &G) -> u64 {
    let mut hasher = DefaultHasher::new();
    (position.kind(), position.key()).hash(&mut hasher);
    hasher.finish()
}

/// The first visit to each position that the main line of `record` moves from. A stable sort brings
/// the later visits behind it: O(p log p) time and O(p) space for p plies.
fn visits<G: Playable>(record: &Record<G>, result: Option<Outcome>) -> Vec<FirstVisit> {
    let keys: Vec<_> = record.line(NodeId::START).map(|node| key(record.position(node))).collect();
    let mut all: Vec<_> = keys
        .windows(2)
        .map(|it| FirstVisit { position: it[0], next: it[1] as u32, result })
        .collect();
    all.sort_by_key(|visit| visit.position);
    all.dedup_by_key(|visit| visit.position);
    all
}

impl Openings {
    /// Indexes `games`, each as far as it can be read.
    ///
    /// Going by position and not by moves is what brings transpositions together. One sorted list
    /// takes 16 bytes a ply, far less than a map would: O(n log n) time and O(n) space for n plies.
    pub fn of(games: impl Iterator<Item = ReadGame>) -> Openings {
        let sessions = games.filter_map(|game| game.session);
        let mut all: Vec<_> = sessions
            .flat_map(|any| each_game!(any, it => visits(it.record(), it.result())))
            .collect();
        all.sort_unstable_by_key(|visit| visit.position);
        all.shrink_to_fit();
        Openings(all)
    }

    /// The moves that were played in `position`, the commonest first.
    ///
    /// A binary search finds its v visits among n, and each of m moves scans those: O(log n + m v) time
    /// and O(m) space.
    pub fn after<G: Playable>(&self, position: &G) -> Vec<Continuation<G>> {
        let sought = key(position);
        let rest = &self.0[self.0.partition_point(|visit| visit.position < sought)..];
        let visits = &rest[..rest.partition_point(|visit| visit.position == sought)];
        let mut seen = Vec::new();
        let continuation = |mv| {
            // A king that jumps round in a ring can go either way.
            let next = Some(key(&position.play(mv)) as u32).filter(|next| !seen.contains(next))?;
            seen.push(next);
            let own = || visits.iter().filter(|visit| visit.next == next);
            let outcomes = [Outcome::Win(Side::First), Outcome::Draw, Outcome::Win(Side::Second)];
            let results =
                outcomes.map(|outcome| own().filter(|visit| visit.result == Some(outcome)).count());
            Some(Continuation { mv, games: own().count(), results }).filter(|it| it.games > 0)
        };
        let mut all: Vec<_> = position.legal_moves().into_iter().filter_map(continuation).collect();
        all.sort_by_key(|it| Reverse(it.games));
        all
    }
}
