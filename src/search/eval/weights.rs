//! The built-in evaluation, with its weights as data.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::core::{Outcome, SetupError, excerpt};
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::score::Score;

/// The furthest that a weight may be from zero.
const MOST: i32 = 10_000;

/// The named weights of a game's own evaluation. The default is the usual ones.
///
/// ```
/// use plyboard::{Checkers, Weights};
///
/// let weights: Weights<Checkers> = "king=20, mobility=-10".parse()?;
/// assert_eq!(weights, Weights::default().with("king", 20)?.with("mobility", -10)?);
/// assert_eq!(weights.to_string(), "king=20,mobility=-10");
/// # Ok::<(), plyboard::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights<G> {
    values: Vec<i32>,
    game: PhantomData<G>,
}

impl<G: Evaluate> Default for Weights<G> {
    /// The weights that [`Evaluate::evaluate`] uses.
    fn default() -> Self {
        let values = G::WEIGHTS.iter().map(|weight| weight.usual).collect();
        Weights { values, game: PhantomData }
    }
}

impl<G: Evaluate> Weights<G> {
    /// These weights with the one called `name` changed, to at most 10,000 either way.
    pub fn with(mut self, name: &str, value: i32) -> Result<Self, SetupError> {
        let Some(index) = self.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let names: Vec<_> = self.iter().map(|(name, _)| name).collect();
            let (name, names) = (excerpt(name), names.join(", "));
            return Err(SetupError(format!("there is no weight {name}: the names are {names}")));
        };
        if !(-MOST..=MOST).contains(&value) {
            return Err(SetupError(format!("{name} must be from -{MOST} to {MOST}, not {value}")));
        }
        self.values[index] = value;
        Ok(self)
    }

    /// Each weight's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i32)> {
        G::WEIGHTS.iter().zip(&self.values).map(|(weight, &value)| (weight.name, value))
    }

    /// The named parts of the score of `position`, as [`Evaluate::terms`] gives the usual ones.
    pub fn terms(&self, position: &G) -> Vec<(&'static str, Score)> {
        if G::WEIGHTS.is_empty() {
            return vec![("evaluation", position.evaluate())];
        }
        let names = G::WEIGHTS.iter().map(|weight| weight.term);
        let scores = position.weighted_terms(&self.values).into_iter().map(Score::new);
        names.zip(scores).collect()
    }
}

impl<G: Evaluate> Evaluator<G> for Weights<G> {
    /// The sum of the terms.
    fn score(&self, position: &G) -> Score {
        Score::new(position.weighted_terms(&self.values).into_iter().sum())
    }

    /// The score of a finished game. A final margin is weighed too, so that it stays on the scale of the estimates.
    fn final_score(&self, position: &G, outcome: Outcome, ply: usize) -> Score {
        if G::ENDS_BY_MARGIN {
            estimate(self, position)
        } else {
            position.final_score(outcome, ply)
        }
    }
}

impl<G: Evaluate> FromStr for Weights<G> {
    type Err = SetupError;

    /// Reads changes to the usual weights, such as `king=20,mobility=-10`.
    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut changes = text.split(',').filter(|change| !change.trim().is_empty());
        changes.try_fold(Weights::default(), |weights, change| {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            let wrong = || format!("{} should be a name, = and a whole number", excerpt(change));
            weights.with(name.trim(), value.trim().parse().map_err(|_| SetupError(wrong()))?)
        })
    }
}

impl<G: Evaluate> fmt::Display for Weights<G> {
    /// Writes the weights that differ from the usual ones, as `from_str` reads them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::default();
        let changed = self.iter().filter(|&weight| usual.iter().all(|other| other != weight));
        let changes: Vec<_> = changed.map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&changes.join(","))
    }
}
