//! Comparing a played move with the best one by the engine, where nothing is proved.

use plyboard::{Engine, History, Limit, Score, Side};

use super::endings;
use super::value::Value;
use crate::rules::Playable;

/// The nodes in each search of the first look at a move, and of the looks that confirm a suspicion.
const EFFORTS: [u64; 3] = [100_000, 500_000, 2_500_000];

/// What a move of `played` points gives up against one of `best`. Once a game is far gone, losing
/// a little more is no longer the mistake.
fn cost<G: Playable>(played: i32, best: i32) -> i32 {
    let capped = |points: i32| points.clamp(-3 * G::MISTAKE, 3 * G::MISTAKE);
    capped(best) - capped(played)
}

/// Whether a move of `played` points is a mistake beside one of `best`: it gives up a great deal,
/// or half as much and leaves the player clearly behind in a game that could still be held.
pub fn is_mistake<G: Playable>(played: i32, best: i32) -> bool {
    let is_decisive = 4 * played <= -3 * G::MISTAKE && best > -2 * G::MISTAKE;
    cost::<G>(played, best) >= if is_decisive { G::MISTAKE / 2 } else { G::MISTAKE }
}

/// The engine, working backward through one game.
pub struct Judge<'a, G: Playable> {
    engine: Engine<G>,
    limit: &'a Limit,
    /// For each side, the points that its best move had at its next turn.
    later: [Option<i32>; 2],
}

impl<'a, G: Playable> Judge<'a, G> {
    /// A judge that has seen nothing of the game.
    pub fn new(limit: &'a Limit) -> Self {
        Judge { engine: endings::engine(), limit, later: [None; 2] }
    }

    /// Notes what the `best` move of `side` was worth, for judging the move before.
    pub fn remember(&mut self, side: Side, best: Value) {
        self.later[side as usize] = Some(match best {
            Value::Estimate { points, .. } => points,
            Value::Exact(_) => (best.height::<G>() * (4 * G::MISTAKE) as f32) as i32,
        });
    }

    /// The values of `mv` and of the best move in the game's position.
    ///
    /// A small search finds losses that are not there and misses slow ones. So a move that looks
    /// worse, or after which the game went downhill, is searched again more deeply, and only the
    /// deepest look can name a mistake. O(e) time for the effort e of the last look, in the space of
    /// one search.
    pub fn compare(&mut self, game: &History<G>, mv: G::Move) -> Option<[(G::Move, Value); 2]> {
        let mover = game.position().turn();
        let points = |score: Score| mover.sign() * score.points();
        let mut found = None;
        for effort in EFFORTS {
            let limit = self.limit.clone().with_nodes(effort);
            let report = self.engine.search(game, &limit, |_| {});
            let better = report.best_move()?;
            let [played, best] = match better == mv {
                true => [report.score(); 2],
                false => self.at_one_depth(game, [mv, better], &limit)?,
            };
            let is_better = points(best) > points(played);
            found = Some([(mv, played), if is_better { (better, best) } else { (mv, played) }]);
            let later = self.later[mover as usize].filter(|&later| later <= -G::MISTAKE / 2);
            let worst = later.map_or(points(played), |later| later.min(points(played)));
            let is_forced = game.position().legal_moves().len() == 1;
            if is_forced || cost::<G>(worst, points(best)) < G::MISTAKE / 3 {
                break;
            }
        }
        Some(found?.map(|(mv, score)| (mv, Value::estimate(score, mover))))
    }

    /// The scores of two moves at the greatest depth that both searches reach, since searches of
    /// different depths cannot be compared.
    fn at_one_depth(
        &mut self,
        game: &History<G>,
        moves: [G::Move; 2],
        limit: &Limit,
    ) -> Option<[Score; 2]> {
        let [one, two] = moves.map(|mv| {
            let (mut next, mut rounds) = (game.clone(), Vec::new());
            next.push(mv).ok()?;
            let last = self.engine.search(&next, limit, |round| rounds.push(round.score())).score();
            // A finished game or a forced win holds at any depth.
            Some(if rounds.is_empty() || last.forced_win().is_some() {
                (None, last)
            } else {
                (Some(rounds), last)
            })
        });
        let both = [one?, two?];
        let depth = both.iter().filter_map(|(rounds, _)| Some(rounds.as_ref()?.len())).min();
        Some(both.map(|(rounds, last)| rounds.zip(depth).map_or(last, |(all, at)| all[at - 1])))
    }
}
