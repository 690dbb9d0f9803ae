//! Choosing an ending or a shot to suit the player.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, bail};
use plyboard::{Limit, Solvability, Solver, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::find::OnlyWin;
use super::hardness::{self, until_routine};
use super::problem::{Kind, Problem};
use super::progress::Progress;
use super::sample::sampled;
use super::shots;
use crate::analysis::endings::{self, Endings};
use crate::rules::Playable;
use crate::text::counted;

/// How near to the player's rating a puzzle has to be, for the search to stop at it.
const NEAR: u32 = 60;

/// The puzzles that the computer finds in one game.
#[derive(Clone)]
pub struct Deck<G: Playable> {
    /// Where the games that puzzles are drawn from begin.
    pub origin: G,
    /// Every puzzle among the game's set-ups, if it lists them.
    listed: Arc<[OnlyWin<G>]>,
    dice: Xoshiro256PlusPlus,
    endings: Endings,
    /// Ends the search for a shot.
    pub limit: Limit,
}

impl<G: Playable> From<OnlyWin<G>> for Problem<G> {
    /// The puzzle with its first move alone. One with more pieces than the tables is a shot into them.
    fn from(OnlyWin { position, best, value }: OnlyWin<G>) -> Self {
        let is_shot = endings::board(&position)
            .is_some_and(|(size, pieces)| pieces > endings::quick_pieces(size));
        let kind = if is_shot { Kind::Shots } else { Kind::Endings };
        Problem { proof: Some(value), ..Problem::new(kind, String::new(), position, &[best]) }
    }
}

/// `found` as a puzzle that ends where the rest is routine.
fn ending<G: Playable>(found: OnlyWin<G>, solver: &mut Solver<G>) -> Problem<G> {
    let OnlyWin { position, best, value } = found;
    let moves = [
        vec![best],
        until_routine(&position.play(best), position.turn(), Verdict::Win, solver)
            .unwrap_or_default(),
    ]
    .concat();
    let problem = Problem::new(Kind::Endings, String::new(), position, &moves);
    let plies = value.plies().filter(|_| problem.solution.outcome().is_some());
    let length =
        plies.map_or(String::new(), |plies| format!(" in {}", counted(G::moves_in(plies), "move")));
    let task = format!("{} to play and win{length}. Only one move wins.", position.mover());
    Problem { task, proof: Some(value), rating: hardness::rating(&problem), ..problem }
}

/// The first of `candidates` that suits `progress` and `is_sound`, or else the best such of the first
/// `most`: unsolved, off the recent lines, and near the player's rating, in that order.
///
/// Candidates are costly to make and to check, so it stops early, and checks the rest only in the
/// order of the standard sort: O(n log n) time beside that work, and O(n) space.
fn fittest<G: Playable>(
    candidates: impl Iterator<Item = Problem<G>>,
    most: usize,
    progress: &Progress,
    is_sound: fn(&Problem<G>) -> bool,
) -> Option<Problem<G>> {
    let misfit = |problem: &Problem<G>| {
        let gap = problem.rating.map_or(0, |rating| rating.0.abs_diff(progress.rating.0));
        (
            progress.solved.contains(&problem.start().to_string()),
            progress.is_recent(problem),
            gap.saturating_sub(NEAR),
        )
    };
    let (mut candidates, mut others) = (candidates.peekable(), Vec::new());
    while candidates.peek().is_some() {
        for problem in candidates.by_ref().take(most) {
            match misfit(&problem) {
                (false, false, 0) if is_sound(&problem) => return Some(problem),
                (false, false, 0) => {}
                _ => others.push(problem),
            }
        }
        others.sort_by_cached_key(misfit);
        if let Some(problem) = others.drain(..).find(is_sound) {
            return Some(problem);
        }
    }
    None
}

/// Fails if no puzzle can be proved in the game that begins at `origin`.
pub fn check<G: Playable>(origin: &G) -> anyhow::Result<()> {
    let has_tables = endings::board(origin).is_some();
    if has_tables || Solver::default().solvability(origin) != Solvability::TooLarge {
        return Ok(());
    }
    let cause = origin.unsolvable_rule().map(|rule| format!(" with {rule}")).unwrap_or_default();
    bail!("{} is too large to solve{cause}, so it has no puzzles under these rules", origin.kind())
}

impl<G: Playable> Deck<G> {
    /// The puzzles that follow from `origin`. From the usual start, set-ups count too.
    pub fn new(origin: G, seed: u64, endings: &Endings) -> anyhow::Result<Self> {
        check(&origin)?;
        let mut solver = Solver::default();
        let set_ups = if origin == origin.fresh() { origin.set_ups(2..=5) } else { Vec::new() };
        let listed =
            set_ups.into_iter().filter_map(|position| OnlyWin::at(position, &mut solver)).collect();
        Ok(Deck {
            origin,
            listed,
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            endings: endings.clone(),
            limit: Limit::default(),
        })
    }

    /// Whether a puzzle takes a noticeable time to find.
    pub fn is_slow(&self) -> bool {
        endings::board(&self.origin).is_some()
    }

    /// The `number`th puzzle, of any `kind` that is asked for. Otherwise, where there are shots, every
    /// fourth is an ending.
    pub fn draw(
        &mut self,
        kind: Option<Kind>,
        number: usize,
        progress: &Progress,
    ) -> anyhow::Result<Problem<G>> {
        let problem = match kind {
            Some(Kind::Shots) => {
                self.shot(progress).context("found no shot in games from this position")?
            }
            _ => (kind.is_none() && number % 4 != 2)
                .then(|| self.shot(progress))
                .flatten()
                .or_else(|| self.ending(progress))
                .context("found no position under these rules in which only one move wins")?,
        };
        Ok(Problem { number, ..problem })
    }

    /// The shot that best suits `progress`, if the game has any.
    fn shot(&mut self, progress: &Progress) -> Option<Problem<G>> {
        shots::has_room(&self.origin).then_some(())?;
        fittest(
            shots::candidates(self.origin, &mut self.dice, &self.limit),
            12,
            progress,
            shots::is_confirmed,
        )
    }

    /// The ending that best suits `progress`. On a large board, one piece against one comes last.
    ///
    /// Stable sorts put those and the solved ones behind, and keep the rest in their random order:
    /// O(n log n) time and O(n) space for n candidates.
    fn ending(&mut self, progress: &Progress) -> Option<Problem<G>> {
        let Deck { origin, listed, dice, endings, .. } = self;
        let (mut finder, mut solver) = (endings.quick_solver(origin), endings.quick_solver(origin));
        let mut found = listed.to_vec();
        found.shuffle(dice);
        found.sort_by_key(|it| progress.solved.contains(&it.position.to_string()));
        if listed.is_empty() {
            // An odd difficulty would ask for shots.
            let difficulty = (progress.rating.0.clamp(600, 1800) as usize - 600) / 400 * 2;
            let is_bare = |it: &OnlyWin<G>| {
                endings::board(&it.position).is_some_and(|(_, pieces)| pieces == 2)
            };
            found.extend(sampled(*origin, difficulty, dice, &mut finder).take(60));
            found.sort_by_key(is_bare);
            found.truncate(found.iter().filter(|it| !is_bare(it)).count().max(1));
        }
        let most = if listed.is_empty() { 24 } else { 1000 };
        fittest(found.into_iter().map(|it| ending(it, &mut solver)), most, progress, |_| true)
    }

    /// `count` different proved puzzles of mixed difficulty, or as many as can be found.
    pub fn several(mut self, count: usize) -> Vec<OnlyWin<G>> {
        let (mut found, mut solver, mut seen) =
            (self.listed.to_vec(), self.endings.quick_solver(&self.origin), HashSet::new());
        found.shuffle(&mut self.dice);
        let (mut difficulties, mut fruitless) = ((0..6).cycle(), 0);
        while let Some(difficulty) = difficulties.next()
            && self.listed.is_empty()
            && found.len() < count
            && fruitless < 6
        {
            let new = sampled(self.origin, difficulty, &mut self.dice, &mut solver)
                .filter(|found| seen.insert(found.position.key()));
            let before = found.len();
            found.extend(new.take(count.div_ceil(6)));
            fruitless = if found.len() == before { fruitless + 1 } else { 0 };
        }
        found.truncate(count);
        found
    }
}

#[cfg(test)]
mod tests {
    use plyboard::Checkers;

    use super::*;
    use crate::game::rating::Rating;

    #[test]
    fn a_series_keeps_near_the_rating_ends_early_and_never_shares_a_position() {
        let mut deck = Deck::new(Checkers::default(), 2, &Endings::default()).unwrap();
        let (mut progress, mut seen, mut cut) =
            (Progress { rating: Rating(1300), ..Progress::default() }, HashSet::new(), 0);
        for number in 1..=15 {
            let problem = deck.draw(None, number, &progress).unwrap();
            assert!(problem.rating.unwrap().0.abs_diff(1300) <= NEAR, "{problem:?}");
            assert!(
                problem
                    .line()
                    .into_iter()
                    .collect::<HashSet<_>>()
                    .into_iter()
                    .all(|it| seen.insert(it))
            );
            cut += usize::from(problem.solution.outcome().is_none());
            progress.show(&problem);
        }
        assert!(cut >= 5);
    }
}
