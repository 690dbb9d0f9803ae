//! Ratings on the Elo scale: the computer's, which are measured, and a player's, which is inferred.

use std::fmt;

use plyboard::Level;
use serde::{Deserialize, Serialize};

use crate::rules::offer::LadderRatings;
use crate::rules::options::GameKind;

/// The rung to offer on a board whose rungs have not been measured.
const UNMEASURED_RUNG: Level = Level::Strength(3);
/// The gap, in points, between the ratings that an [`Estimate`] weighs.
const STEP: usize = 20;
/// How many ratings an [`Estimate`] weighs, from 0 upward.
const STEPS: usize = 170;
/// The standard deviation of the guess at a newcomer's rating, on a board that has not been measured.
const UNMEASURED_SPREAD: f64 = 150.0;

/// Which version of a board's ladder a game was played on, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LadderVersion(pub usize);

impl LadderVersion {
    /// The version that every board starts with.
    pub const FIRST: LadderVersion = LadderVersion(1);

    /// The version of the ladder that the computer plays in `game`.
    pub fn current(game: GameKind) -> LadderVersion {
        LadderVersion(game.board().ladders.len().max(1))
    }

    /// The ratings of this version of the ladder of `game`. There are none if it has not been measured,
    /// or is from a later release.
    fn ratings(self, game: GameKind) -> Option<&'static LadderRatings> {
        game.board().ladders.get(self.0.checked_sub(1)?)
    }
}

/// A strength. Whoever is 200 points ahead scores 76%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rating(pub i32);

impl Rating {
    /// The rating of the computer at `level` in `game`, if it has been measured.
    pub fn of(game: GameKind, level: Level) -> Option<Rating> {
        Rating::on_ladder(game, LadderVersion::current(game), level)
    }

    /// The rating that the computer at `level` had on this `version` of the ladder of `game`.
    ///
    /// There are only fifteen levels, so it scans them: O(l) time and O(1) space for l levels.
    pub fn on_ladder(game: GameKind, version: LadderVersion, level: Level) -> Option<Rating> {
        let measured = version.ratings(game)?;
        let levels = rungs().chain(Level::NAMED);
        let points = measured.rungs.into_iter().chain(measured.levels);
        let (_, found) = levels.zip(points).find(|&(other, _)| other == level)?;
        Some(Rating(found))
    }

    /// The share of the points that this rating should score against `other`.
    pub fn expected(self, other: Rating) -> f64 {
        let gap = f64::from(other.0) - f64::from(self.0);
        1.0 / (1.0 + 10_f64.powf(gap / 400.0))
    }

    /// The rung of `game` whose rating is nearest to this one.
    ///
    /// There are only ten rungs, so it scans them: O(r) look-ups and O(1) space for r rungs.
    pub fn rung(self, game: GameKind) -> Level {
        let measured = rungs().filter_map(|rung| Some((rung, Rating::of(game, rung)?)));
        let nearest = measured.min_by_key(|(_, rating)| rating.0.abs_diff(self.0));
        nearest.map_or(UNMEASURED_RUNG, |(rung, _)| rung)
    }
}

impl Default for Rating {
    /// The rating of a player who has not been measured, as at their first puzzle.
    fn default() -> Self {
        Rating(800)
    }
}

impl fmt::Display for Rating {
    /// Writes the rating as a plain number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The levels that are the rungs of the ladder, from the weakest up.
pub fn rungs() -> impl Iterator<Item = Level> {
    (1..=Level::STRENGTHS).map(Level::Strength)
}

/// The rung of `game` for a player of whom nothing is known.
pub fn newcomers_rung(game: GameKind) -> Level {
    Estimate::new(game).rating().rung(game)
}

/// How likely a player is to have each rating, given their games so far.
///
/// It keeps a weight for every twentieth rating, and updates them all by Bayes's rule. A formula with
/// a shrinking step, such as Glicko, could not climb the 1,600 points of the 8x8 ladder in a few games.
pub struct Estimate {
    /// Only the proportions between the weights matter.
    weights: [f64; STEPS],
}

/// The rating that the weight at `index` belongs to.
fn rating_at(index: usize) -> Rating {
    Rating((index * STEP) as i32)
}

impl Estimate {
    /// The estimate for a newcomer to `game`, on the ladder that is played now.
    pub fn new(game: GameKind) -> Estimate {
        Estimate::on_ladder(game, LadderVersion::current(game))
    }

    /// The estimate for a newcomer to this `version` of the ladder of `game`: a bell curve around a low
    /// rung.
    pub fn on_ladder(game: GameKind, version: LadderVersion) -> Estimate {
        let measured = version.ratings(game);
        let centre = f64::from(measured.map_or(Rating::default().0, |ladder| ladder.newcomer));
        let spread = measured.map_or(UNMEASURED_SPREAD, |ladder| ladder.spread);
        let weights = std::array::from_fn(|index| {
            let distance = (f64::from(rating_at(index).0) - centre) / spread;
            (-distance.powi(2) / 2.0).exp()
        });
        Estimate { weights }
    }

    /// Updates the estimate with a game in which the player had a `score` of 1, 0.5 or 0 against `opponent`.
    pub fn add(&mut self, opponent: Rating, score: f64) {
        let old = self.weights;
        let total: f64 = old.iter().sum();
        for (index, weight) in self.weights.iter_mut().enumerate() {
            // Players improve, so each game blurs what the earlier ones have shown.
            let below = old[index.saturating_sub(1)];
            let above = old[(index + 1).min(STEPS - 1)];
            let blurred = below + 2.0 * old[index] + above;
            // How likely a player of this rating was to get that score.
            let win_chance = rating_at(index).expected(opponent);
            let likelihood = win_chance.powf(score) * (1.0 - win_chance).powf(1.0 - score);
            // Dividing by the total keeps the weights from shrinking to zero over many games.
            *weight = blurred / total * likelihood;
        }
    }

    /// The best single guess at the player's rating: the mean of the ratings, weighted by how likely
    /// each one is.
    pub fn rating(&self) -> Rating {
        let mut weighted_sum = 0.0;
        for (index, weight) in self.weights.iter().enumerate() {
            weighted_sum += f64::from(rating_at(index).0) * weight;
        }
        let total: f64 = self.weights.iter().sum();
        Rating((weighted_sum / total).round() as i32)
    }
}
