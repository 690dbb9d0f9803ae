//! The player's record and ratings, as both front ends show them.

use std::path::Path;

use plyboard::Limit;

use super::chart::chart;
use crate::game::rating::Rating;
use crate::game::results::{Counts, told};
use crate::puzzle::progress::Progress;
use crate::rules::options::{GameKind, Rules};
use crate::storage::{folder, progress};
use crate::text::{counted, sentence};

/// All that is known of the player under one set of rules.
pub struct GameStats {
    pub rules: Rules,
    /// A newcomer's rating, and then the player's after each game that counts.
    pub ratings: Vec<Rating>,
    pub unaided: Counts,
    pub helped: Counts,
    /// With the puzzles of that game, whatever its rules.
    pub puzzles: Progress,
}

/// The stats of each game from `home`, then those of any other rules that have been played, in the
/// order of their names; and any warnings. Those are few, so the standard sort will do: O(r log r)
/// time and O(r) space, beside reading the games.
pub fn gather(home: Option<&Path>, limit: &Limit) -> (Vec<GameStats>, Vec<String>) {
    let (results, mut warnings) =
        (home.map(|at| folder::results(at, limit)).unwrap_or_default(), Vec::new());
    let mut unusual: Vec<_> = results.rules().filter(|&it| it != Rules::usual(it.kind())).collect();
    unusual.sort_by_cached_key(Rules::to_string);
    let of_rules = |rules: Rules| {
        let stored = home.map(|at| progress::read(at, rules.kind(), &mut warnings)).transpose();
        let puzzles = stored.map_err(|why| warnings.push(sentence(&format!("{why:#}"))));
        let [unaided, helped] = results.counts(rules, None);
        GameStats {
            rules,
            ratings: results.ratings(rules),
            unaided,
            helped,
            puzzles: puzzles.ok().flatten().unwrap_or_default(),
        }
    };
    let all = GameKind::ALL.map(Rules::usual).into_iter().chain(unusual).map(of_rules).collect();
    warnings.dedup();
    (all, warnings)
}

impl GameStats {
    /// The heading above the [`row`](Self::row)s.
    pub const HEADING: &str = "Game   Rating   Won  Drawn  Lost   Puzzles  Solved";

    /// The cells of a row before its puzzles or its rules.
    pub const GAMES_WIDTH: u16 = 32;

    /// The rating now.
    pub fn rating(&self) -> Rating {
        self.ratings[self.ratings.len() - 1]
    }

    /// One line of the table, which ends with any unusual rules.
    pub fn row(&self) -> String {
        let shown =
            |rating: Rating, is_earned| if is_earned { rating.to_string() } else { "-".into() };
        let (rating, puzzle_rating) = (
            shown(self.rating(), self.ratings.len() > 1),
            shown(self.puzzles.rating, self.puzzles.attempted > 0),
        );
        let (name, [won, drawn, lost], solved) =
            (self.rules.kind().short_name(), self.unaided, self.puzzles.solved.len());
        let rest = match self.rules.to_string().split_once(", ") {
            Some((_, options)) => format!("   with {options}"),
            None => format!("{puzzle_rating:>10}{solved:>8}"),
        };
        format!("{name:<7}{rating:>6}{won:>6}{drawn:>7}{lost:>6}{rest}")
    }

    /// What the table has no room for, as sentences.
    pub fn details(&self) -> String {
        let (games, rung) = (self.ratings.len() - 1, self.rating().rung(self.rules.kind()));
        let rated = match self.ratings[1..].iter().max() {
            Some(best) => {
                format!("{}, best rating {best}. Auto plays {rung}.", counted(games, "rated game"))
            }
            None => "no rating yet. Finish a game against the computer without help.".into(),
        };
        let helped = (self.helped != [0; 3]).then(|| format!(" With help: {}.", told(self.helped)));
        let Progress { rating, attempted, streak, best_streak, .. } = self.puzzles;
        let streak = (attempted > 0)
            .then(|| format!(" Puzzle rating {rating}; streak {streak}, best {best_streak}."));
        format!(
            "{}: {rated}{}{}",
            self.rules,
            helped.unwrap_or_default(),
            streak.unwrap_or_default()
        )
    }

    /// The rating from game to game, as a [`chart`].
    pub fn graph(&self, width: usize, height: usize) -> Vec<(String, String)> {
        chart(&self.ratings[1..].iter().map(|rating| rating.0).collect::<Vec<_>>(), width, height)
    }
}
