//! The player's record and ratings, as both front ends show them.

use std::path::Path;

use plyboard::Limit;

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
/// order of their names; and any warnings.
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
        let Progress { streak, best_streak, .. } = self.puzzles;
        let streak =
            (best_streak > 0).then(|| format!(" Puzzle streak {streak}, best {best_streak}."));
        format!(
            "{}: {rated}{}{}",
            self.rules,
            helped.unwrap_or_default(),
            streak.unwrap_or_default()
        )
    }

    /// The rating from game to game, as `height` lines of at most `width` cells. Each is a label and
    /// then a part of the curve. There are none without a rated game.
    pub fn graph(&self, width: usize, height: usize) -> Vec<(String, String)> {
        const LABEL_WIDTH: usize = 6;
        let (count, room) = (self.ratings.len(), width.saturating_sub(LABEL_WIDTH));
        if count < 2 || room < 2 || height < 2 {
            return Vec::new();
        }
        // A few games get several columns each, and many share them.
        let columns = if count <= room { count * (room / count).min(6) } else { room };
        let at = |column| {
            if count <= room {
                column * count / columns
            } else {
                column * (count - 1) / (columns - 1)
            }
        };
        let points: Vec<_> = (0..columns).map(|column| self.ratings[at(column)].0).collect();
        let (low, high) =
            points.iter().fold((i32::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
        let step = ((high - low) as usize).div_ceil(height - 1).max(1) as i32;
        let level = |column: usize| (points[column] - low + step / 2) / step;
        let line = |row: i32| {
            let cell = |column: usize| match (level(column.saturating_sub(1)), level(column)) {
                (from, to) if from == row && to == row => '─',
                (from, to) if to == row => {
                    if from < to {
                        '╭'
                    } else {
                        '╰'
                    }
                }
                (from, to) if from == row => {
                    if from < to {
                        '╯'
                    } else {
                        '╮'
                    }
                }
                (from, to) if from.min(to) < row && row < from.max(to) => '│',
                _ => ' ',
            };
            (
                format!("{:>4} │", low + row * step),
                (0..columns).map(cell).collect::<String>().trim_end().into(),
            )
        };
        (0..height as i32).rev().map(line).collect()
    }
}
