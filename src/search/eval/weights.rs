//! The built-in evaluation, with its weights as data.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::core::{Outcome, SetupError, excerpt};
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::score::Score;

/// The furthest that a weight may be from zero.
const LARGEST: i32 = 10_000;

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
    /// A value for each of the game's weights, in their order.
    values: Vec<i32>,
    /// Ties the values to one game, and takes no room.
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
        let place = G::WEIGHTS.iter().position(|weight| weight.name.eq_ignore_ascii_case(name));
        let Some(index) = place else {
            return Err(Self::no_such_weight(name));
        };
        if !(-LARGEST..=LARGEST).contains(&value) {
            return Err(SetupError(format!(
                "{name} must be from -{LARGEST} to {LARGEST}, not {value}"
            )));
        }
        self.values[index] = value;
        Ok(self)
    }

    /// The error for a `name` that none of the game's weights has.
    fn no_such_weight(name: &str) -> SetupError {
        let name = excerpt(name);
        if G::WEIGHTS.is_empty() {
            return SetupError(format!("there is no weight {name}: this game has none"));
        }
        let known: Vec<&str> = G::WEIGHTS.iter().map(|weight| weight.name).collect();
        SetupError(format!("there is no weight {name}: the names are {}", known.join(", ")))
    }

    /// The error for a `change` that is not written as a name, an equals sign and a number.
    fn not_a_change(change: &str) -> SetupError {
        let mut message = format!("{} should be a name, = and a whole number", excerpt(change));
        if let Some(example) = G::WEIGHTS.first() {
            message += &format!(", as in {}={}", example.name, example.usual);
        }
        SetupError(message)
    }

    /// Each weight's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i32)> {
        G::WEIGHTS.iter().zip(&self.values).map(|(weight, &value)| (weight.name, value))
    }

    /// The name and the points of each term of the score of `position`, under these weights.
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
    /// The score of `position`: the sum of its terms under these weights.
    fn score(&self, position: &G) -> Score {
        Score::new(position.weighted_terms(&self.values).into_iter().sum())
    }

    /// The score of a finished game. A final margin is weighed too, so that it stays on the scale
    /// of the estimates.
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
        let mut weights = Weights::default();
        for change in text.split(',').filter(|change| !change.trim().is_empty()) {
            let (name, value) = change.split_once('=').ok_or_else(|| Self::not_a_change(change))?;
            let value = value.trim().parse().map_err(|_| Self::not_a_change(change))?;
            weights = weights.with(name.trim(), value)?;
        }
        Ok(weights)
    }
}

impl<G: Evaluate> fmt::Display for Weights<G> {
    /// Writes the weights that differ from the usual ones, as in `king=20,mobility=-10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changes = Vec::new();
        for (weight, &value) in G::WEIGHTS.iter().zip(&self.values) {
            if value != weight.usual {
                changes.push(format!("{}={value}", weight.name));
            }
        }
        f.write_str(&changes.join(","))
    }
}
