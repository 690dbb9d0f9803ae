//! The endings and shots that the computer finds, and choosing one of them to suit the player.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, bail};
use plyboard::{Limit, Solvability, Solver, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::only_win::OnlyWin;
use super::problem::{Kind, Problem};
use super::progress::Progress;
use super::routine::until_routine;
use super::sample::sampled;
use super::{hardness, shots};
use crate::analysis::endings::{self, Endings};
use crate::game::rating::Rating;
use crate::rules::Playable;
use crate::text::counted;

/// A puzzle suits the player if its rating is within this many points of theirs.
const NEAR: u32 = 60;
/// How many candidates are compared before the best of them will do: of shots, of endings from
/// random games, and of endings from a list.
const SHOT_BATCH: usize = 12;
const SAMPLED_BATCH: usize = 24;
const LISTED_BATCH: usize = 1000;
/// How many endings are taken from random games, to choose one from.
const SAMPLE_SIZE: usize = 60;
/// How many difficulties a printed list of puzzles is spread over.
const DIFFICULTIES: usize = 6;

/// The puzzles that the computer finds in one game, to be drawn one at a time.
#[derive(Clone)]
pub struct Deck<G: Playable> {
    /// The position from which games are played to find puzzles.
    pub origin: G,
    /// Every puzzle of a game that is small enough to list them all. Other games have none here.
    listed: Arc<[OnlyWin<G>]>,
    rng: Xoshiro256PlusPlus,
    endings: Endings,
    /// Stopping this ends the search for a shot.
    pub limit: Limit,
}

/// Fails if no puzzle can be proved in the game that begins at `origin`.
pub fn check<G: Playable>(origin: &G) -> anyhow::Result<()> {
    let has_tables = endings::board(origin).is_some();
    if has_tables || Solver::default().solvability(origin) != Solvability::TooLarge {
        return Ok(());
    }
    let cause = origin.unsolvable_rule().map(|rule| format!(" with {rule}")).unwrap_or_default();
    bail!(
        "{} is too large to solve{cause}, so it has no puzzles under these rules",
        origin.game_name()
    )
}

impl<G: Playable> Deck<G> {
    /// A deck of the puzzles in games from `origin`, shuffled by `seed`. From the usual start of a
    /// small game, it holds every set-up of up to five pieces that is a puzzle.
    pub fn new(origin: G, seed: u64, endings: &Endings) -> anyhow::Result<Self> {
        check(&origin)?;
        let mut listed = Vec::new();
        if origin == origin.fresh() {
            let mut solver = Solver::default();
            for position in origin.set_ups(2..=5) {
                listed.extend(OnlyWin::at(position, &mut solver));
            }
        }
        Ok(Deck {
            origin,
            listed: listed.into(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            endings: endings.clone(),
            limit: Limit::default(),
        })
    }

    /// Whether this deck takes a noticeable time to find a puzzle.
    pub fn is_slow(&self) -> bool {
        endings::board(&self.origin).is_some()
    }

    /// Draws puzzle `number` of a series, to suit the player's `progress`. If no `kind` is asked for
    /// and the game has shots, three puzzles in four are shots.
    pub fn draw(
        &mut self,
        kind: Option<Kind>,
        number: usize,
        progress: &Progress,
    ) -> anyhow::Result<Problem<G>> {
        if kind == Some(Kind::Shots) {
            let shot = self.shot(progress).context("found no shot in games from this position")?;
            return Ok(Problem { number, ..shot });
        }
        let is_turn_of_shot = kind.is_none() && number % 4 != 2;
        if is_turn_of_shot && let Some(shot) = self.shot(progress) {
            return Ok(Problem { number, ..shot });
        }
        let ending = self
            .ending(progress)
            .context("found no position under these rules in which only one move wins")?;
        Ok(Problem { number, ..ending })
    }

    /// The shot that best suits the player's `progress`, if the game has any.
    fn shot(&mut self, progress: &Progress) -> Option<Problem<G>> {
        if !shots::has_room(&self.origin) {
            return None;
        }
        let candidates = shots::candidates(self.origin, &mut self.rng, &self.limit);
        best_suited(candidates, SHOT_BATCH, progress, shots::is_confirmed)
    }

    /// The ending that best suits the player's `progress`, if one can be found.
    fn ending(&mut self, progress: &Progress) -> Option<Problem<G>> {
        let (found, batch) = if self.listed.is_empty() {
            (self.sampled_endings(progress.rating), SAMPLED_BATCH)
        } else {
            (self.listed_endings(progress), LISTED_BATCH)
        };
        let mut solver = self.endings.quick_solver(&self.origin);
        let candidates = found.into_iter().map(|win| ending_problem(win, &mut solver));
        best_suited(candidates, batch, progress, |_| true)
    }

    /// The listed endings in a random order, with those that the player has solved at the end.
    ///
    /// The standard sort is stable, so it keeps the random order within each group: O(n log n) time
    /// and O(n) space for n endings.
    fn listed_endings(&mut self, progress: &Progress) -> Vec<OnlyWin<G>> {
        let mut wins = self.listed.to_vec();
        wins.shuffle(&mut self.rng);
        wins.sort_by_key(|win| progress.solved.contains(&win.position.to_string()));
        wins
    }

    /// Some endings from random games, for a player of this `rating`. One piece against one is dull,
    /// so such an ending is given only if there is no other.
    fn sampled_endings(&mut self, rating: Rating) -> Vec<OnlyWin<G>> {
        // The difficulty goes up in twos, since an odd one would ask for shots.
        let steps = (rating.0.clamp(600, 1800) - 600) / 400;
        let difficulty = 2 * steps as usize;
        let mut solver = self.endings.quick_solver(&self.origin);
        let wins = sampled(self.origin, difficulty, &mut self.rng, &mut solver);
        let mut wins: Vec<OnlyWin<G>> = wins.take(SAMPLE_SIZE).collect();
        if wins.iter().all(is_one_against_one) {
            wins.truncate(1);
        } else {
            wins.retain(|win| !is_one_against_one(win));
        }
        wins
    }

    /// `count` different proved puzzles of mixed difficulty, or as many as can be found.
    pub fn several(mut self, count: usize) -> Vec<OnlyWin<G>> {
        let mut wins = self.listed.to_vec();
        wins.shuffle(&mut self.rng);
        if wins.is_empty() {
            wins = self.sample_every_difficulty(count);
        }
        wins.truncate(count);
        wins
    }

    /// Takes puzzles from random games at each difficulty in turn, until there are at least `count`
    /// different ones or a whole round of difficulties has found nothing new.
    fn sample_every_difficulty(&mut self, count: usize) -> Vec<OnlyWin<G>> {
        let mut solver = self.endings.quick_solver(&self.origin);
        let mut wins = Vec::new();
        let mut seen = HashSet::new();
        let mut difficulty = 0;
        let mut fruitless_tries = 0;
        while wins.len() < count && fruitless_tries < DIFFICULTIES {
            let count_before = wins.len();
            let sample = sampled(self.origin, difficulty, &mut self.rng, &mut solver);
            let new = sample.filter(|win| seen.insert(win.position.key()));
            wins.extend(new.take(count.div_ceil(DIFFICULTIES)));
            fruitless_tries = if wins.len() == count_before { fruitless_tries + 1 } else { 0 };
            difficulty = (difficulty + 1) % DIFFICULTIES;
        }
        wins
    }
}

/// Whether `win` is on a board with endgame tables, and has only two pieces.
fn is_one_against_one<G: Playable>(win: &OnlyWin<G>) -> bool {
    endings::board(&win.position).is_some_and(|(_, pieces)| pieces == 2)
}

impl<G: Playable> From<OnlyWin<G>> for Problem<G> {
    /// The puzzle of `win` for a printed list: it has no task, and its solution is one move. With
    /// more pieces than the endgame tables have, it is a shot that leads into them.
    fn from(win: OnlyWin<G>) -> Self {
        let is_shot = endings::board(&win.position)
            .is_some_and(|(kind, pieces)| pieces > kind.quick_pieces());
        let kind = if is_shot { Kind::Shots } else { Kind::Endings };
        let mut problem = Problem::new(kind, String::new(), win.position, &[win.best]);
        problem.proof = Some(win.value);
        problem
    }
}

/// The puzzle of `win` for a player to solve. Its solution ends where the rest is routine.
fn ending_problem<G: Playable>(win: OnlyWin<G>, solver: &mut Solver<G>) -> Problem<G> {
    let OnlyWin { position, best, value } = win;
    let rest = until_routine(&position.play(best), position.turn(), Verdict::Win, solver);
    let mut moves = vec![best];
    moves.extend(rest.unwrap_or_default());
    let mut problem = Problem::new(Kind::Endings, String::new(), position, &moves);

    // The length is told only if the player has to play the win to its end.
    let mut length = String::new();
    if let Some(plies) = value.plies()
        && problem.solution.outcome().is_some()
    {
        length = format!(" in {}", counted(G::moves_in(plies), "move"));
    }
    problem.task = format!("{} to play and win{length}. Only one move wins.", position.mover());
    problem.proof = Some(value);
    problem.rating = hardness::rating(&problem);
    problem
}

/// How badly a puzzle suits the player. Two are compared field by field, so the first field matters
/// most. The default is a perfect fit.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    is_solved: bool,
    is_recent: bool,
    /// By how many points more than [`NEAR`] its rating differs from the player's.
    rating_gap: u32,
}

impl Misfit {
    /// How badly `problem` suits a player with this `progress`.
    fn of<G: Playable>(problem: &Problem<G>, progress: &Progress) -> Misfit {
        let gap = problem.rating.map_or(0, |rating| rating.0.abs_diff(progress.rating.0));
        Misfit {
            is_solved: progress.solved.contains(&problem.start().to_string()),
            is_recent: progress.is_recent(problem),
            rating_gap: gap.saturating_sub(NEAR),
        }
    }
}

/// Picks the puzzle among `candidates` that best suits `progress`, of those that pass `is_sound`. It
/// takes the first perfect fit, or else the best fit of a `batch` of candidates.
///
/// Candidates are costly to make and to check. So it stops early, and sorts a batch to check the
/// best first: O(n log n) time beside that work, and O(n) space, for a batch of n.
fn best_suited<G: Playable>(
    candidates: impl Iterator<Item = Problem<G>>,
    batch: usize,
    progress: &Progress,
    is_sound: fn(&Problem<G>) -> bool,
) -> Option<Problem<G>> {
    let mut candidates = candidates.peekable();
    while candidates.peek().is_some() {
        let mut imperfect = Vec::new();
        for problem in candidates.by_ref().take(batch) {
            if Misfit::of(&problem, progress) != Misfit::default() {
                imperfect.push(problem);
            } else if is_sound(&problem) {
                return Some(problem);
            }
        }
        imperfect.sort_by_cached_key(|problem| Misfit::of(problem, progress));
        if let Some(problem) = imperfect.into_iter().find(is_sound) {
            return Some(problem);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use plyboard::Checkers;

    use super::*;

    #[test]
    fn a_series_keeps_near_the_rating_ends_early_and_never_shares_a_position() {
        let mut deck = Deck::new(Checkers::default(), 2, &Endings::default()).unwrap();
        let mut progress = Progress { rating: Rating(1300), ..Progress::default() };
        let mut seen = HashSet::new();
        let mut ended_early = 0;
        for number in 1..=15 {
            let problem = deck.draw(None, number, &progress).unwrap();
            assert!(problem.rating.unwrap().0.abs_diff(1300) <= NEAR, "{problem:?}");
            let fingerprints: HashSet<String> = problem.fingerprints().into_iter().collect();
            assert!(seen.is_disjoint(&fingerprints));
            seen.extend(fingerprints);
            if problem.solution.outcome().is_none() {
                ended_early += 1;
            }
            progress.note_shown(&problem);
        }
        assert!(ended_early >= 5);
    }
}
