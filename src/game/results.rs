//! The player's record against the computer, worked out from the saved games.

use std::collections::HashMap;

use plyboard::{Level, Outcome};

use super::session::Session;
use crate::rules::Playable;
use crate::rules::options::Rules;

/// Games won, drawn and lost.
type Counts = [u32; 3];

/// The results against each level under each set of rules: unaided, and then with help.
#[derive(Clone, Debug, Default)]
pub struct Results(HashMap<(Rules, Level), [Counts; 2]>);

impl Results {
    /// Counts a game, if it is a finished one of the player's against the computer. One that began
    /// from a set-up position counts as helped.
    pub fn add<G: Playable>(&mut self, session: &Session<G>) {
        let (start, settings) = (session.record().start(), session.settings());
        let (true, Some(you), Some(outcome)) =
            (session.is_rated(), settings.you(), session.result())
        else {
            return;
        };
        let column = match outcome {
            Outcome::Win(winner) if winner == you => 0,
            Outcome::Draw => 1,
            Outcome::Win(_) => 2,
        };
        let is_helped =
            session.facts().is_helped || (*start != start.fresh() && !session.facts().is_ballot);
        self.0.entry((start.game_rules(), settings.level)).or_default()[usize::from(is_helped)]
            [column] += 1;
    }

    /// The record against `level`, and then the helped one if there is any, a sentence each.
    pub fn against(&self, rules: Rules, level: Level) -> Vec<String> {
        let [unaided, helped] = self.0.get(&(rules, level)).copied().unwrap_or_default();
        let told = |[won, drawn, lost]: Counts| format!("{won} won, {drawn} drawn, {lost} lost");
        let apart = (helped != [0; 3]).then(|| format!("With help: {}.", told(helped)));
        [format!("Against {level}: {}.", told(unaided))].into_iter().chain(apart).collect()
    }
}
