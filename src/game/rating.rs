//! Ratings on the Elo scale: the computer's, which are measured, and a player's, which is inferred.

use std::fmt;

use plyboard::Level;
use serde::{Deserialize, Serialize};

use crate::rules::options::GameKind;

/// For each game, the ten rungs and then the five named levels, from `examples/rate_ladder.py`.
#[rustfmt::skip]
const MEASURED: [[i32; 15]; 4] = [
    [800, 840, 852, 870, 893, 914, 935, 953, 966, 972, 351, 442, 826, 940, 972],
    [800, 888, 973, 1069, 1146, 1222, 1315, 1409, 1510, 1597, -41, 762, 1089, 1342, 1611],
    [800, 958, 1135, 1351, 1547, 1718, 1898, 2087, 2256, 2424, -144, 875, 1381, 1623, 2644],
    [800, 927, 1077, 1244, 1374, 1517, 1671, 1823, 1960, 2070, 279, 843, 1157, 1637, 2141],
];

/// The rung that a new player is taken to be at.
pub const NEWCOMER: Level = Level::Strength(3);
/// The points between the ratings that an [`Estimate`] weighs, and how many of them there are.
const STEP: usize = 20;
const STEPS: usize = 170;

/// A strength. Whoever is 200 points ahead scores 76%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rating(pub i32);

impl Rating {
    /// That of `level` in `game`, if it has been measured.
    pub fn of(game: GameKind, level: Level) -> Option<Rating> {
        let row = GameKind::ALL.iter().position(|&other| other == game)?;
        let column = rungs().chain(Level::NAMED).position(|other| other == level)?;
        Some(Rating(MEASURED[row][column]))
    }

    /// The share of the points that this rating should score against `other`.
    pub fn expected(self, other: Rating) -> f64 {
        1.0 / (1.0 + 10_f64.powf((f64::from(other.0) - f64::from(self.0)) / 400.0))
    }

    /// The rung of `game` against which this rating scores nearest to half. It scans the ten.
    pub fn rung(self, game: GameKind) -> Level {
        let gap = |&rung: &Level| Rating::of(game, rung).map(|it| it.0.abs_diff(self.0));
        rungs().min_by_key(gap).unwrap_or(NEWCOMER)
    }
}

impl Default for Rating {
    /// Where every scale starts: the first rung, or a player's first puzzle.
    fn default() -> Self {
        Rating(800)
    }
}

impl fmt::Display for Rating {
    /// Writes the points.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The ladder, from the bottom.
pub fn rungs() -> impl Iterator<Item = Level> {
    (1..=Level::STRENGTHS).map(Level::Strength)
}

/// How likely a player is to have each rating, given their games so far.
///
/// Bayes's rule on a grid, since a formula with a shrinking step, such as Glicko, cannot climb the
/// 1,600 points of the 8x8 ladder in a few games. Each game takes O(g) time for g grid points.
pub struct Estimate([f64; STEPS]);

impl Estimate {
    /// A newcomer to `game`, who could be anywhere on its ladder.
    pub fn new(game: GameKind) -> Estimate {
        let [low, middle, high] = [Level::Strength(1), NEWCOMER, Level::Strength(Level::STRENGTHS)]
            .map(|rung| Rating::of(game, rung).map_or(0.0, |it| f64::from(it.0)));
        let spread = ((high - low) / 2.5).max(150.0);
        Estimate(std::array::from_fn(|at| {
            (-(((at * STEP) as f64 - middle) / spread).powi(2) / 2.0).exp()
        }))
    }

    /// Takes in a `score` of 1, 0.5 or 0 against `opponent`.
    pub fn add(&mut self, opponent: Rating, score: f64) {
        let (old, total) = (self.0, self.0.iter().sum::<f64>());
        self.0 = std::array::from_fn(|at| {
            // Players improve, so each game blurs what the earlier ones have shown.
            let blurred = old[at.saturating_sub(1)] + 2.0 * old[at] + old[(at + 1).min(STEPS - 1)];
            let chance = Rating((at * STEP) as i32).expected(opponent);
            blurred / total * chance.powf(score) * (1.0 - chance).powf(1.0 - score)
        });
    }

    /// The mean of the ratings, each by how likely it is.
    pub fn rating(&self) -> Rating {
        let sum: f64 =
            self.0.iter().enumerate().map(|(at, weight)| (at * STEP) as f64 * weight).sum();
        Rating((sum / self.0.iter().sum::<f64>()).round() as i32)
    }
}
