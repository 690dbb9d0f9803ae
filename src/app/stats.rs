//! The player's record and ratings, as both front ends show them.

use std::path::Path;

use plyboard::{Level, Limit};

use super::chart::chart;
use crate::game::rating::Rating;
use crate::game::results::{Results, Tally};
use crate::puzzle::progress::Progress;
use crate::rules::options::{GameKind, Rules};
use crate::storage::{folder, progress};
use crate::text::{counted, sentence};

/// All that is known of the player under one set of rules.
pub struct GameStats {
    pub rules: Rules,
    /// A newcomer's rating, and then the player's after each game that counts.
    ratings: Vec<Rating>,
    /// The rung that `auto` would choose.
    rung: Level,
    pub unaided: Tally,
    helped: Tally,
    /// The player's progress with the puzzles of this game. Only house rules have their own.
    pub puzzles: Progress,
}

/// Reads the stats under each set of rules from the folder `home`. It also returns any warnings.
pub fn gather(home: Option<&Path>, limit: &Limit) -> (Vec<GameStats>, Vec<String>) {
    let results = home.map(|home| folder::results(home, limit)).unwrap_or_default();
    let mut all = Vec::new();
    let mut warnings = Vec::new();
    for why in &results.unreadable {
        warnings.push(format!("Left out of your record: {why}"));
    }
    for rules in rules_to_list(&results, home) {
        let (rung, _reason) = results.pairing(rules);
        all.push(GameStats {
            rules,
            ratings: results.ratings(rules),
            rung,
            unaided: results.unaided(rules),
            helped: results.helped(rules),
            puzzles: puzzle_progress(home, rules, &mut warnings),
        });
    }
    warnings.dedup();
    (all, warnings)
}

/// The usual rules of every game, and then in the order of their names any other rules that are among
/// `results`, or whose puzzles have been tried in `home`.
///
/// The others are few, so the standard sort will do: O(r log r) time and O(r) space for r sets of rules.
fn rules_to_list(results: &Results, home: Option<&Path>) -> Vec<Rules> {
    let mut unusual: Vec<Rules> = results.rules().collect();
    // A file that cannot be read is reported when the progress itself is read.
    unusual.extend(home.and_then(|home| progress::games(home).ok()).unwrap_or_default());
    unusual.retain(|rules| !rules.are_usual());
    unusual.sort_by_cached_key(Rules::to_string);
    unusual.dedup();
    GameKind::ALL.into_iter().map(Rules::usual).chain(unusual).collect()
}

/// The progress with the puzzles of `game` that is stored in `home`. If it cannot be read, this gives a
/// newcomer's and adds a warning.
fn puzzle_progress(home: Option<&Path>, game: Rules, warnings: &mut Vec<String>) -> Progress {
    let Some(home) = home else {
        return Progress::default();
    };
    match progress::read(home, game) {
        Ok(progress) => progress,
        Err(why) => {
            warnings.push(sentence(&format!("{why:#}")));
            Progress::default()
        }
    }
}

impl GameStats {
    /// The heading above the [`row`](Self::row)s.
    pub const HEADING: &str = "Game   Rating   Won  Drawn  Lost   Puzzles  Solved";

    /// The width of the part of a row that comes before its puzzles or its rules.
    pub const GAMES_WIDTH: u16 = 32;

    /// The player's rating now, which is a newcomer's until a game counts.
    pub fn rating(&self) -> Rating {
        self.ratings[self.ratings.len() - 1]
    }

    /// The player's rating after each game that counts, the oldest first.
    pub fn earned_ratings(&self) -> &[Rating] {
        &self.ratings[1..]
    }

    /// Whether the player has finished a game under these rules, or tried a puzzle of this game.
    pub fn has_been_played(&self) -> bool {
        let has_finished_game = !self.unaided.is_empty() || !self.helped.is_empty();
        has_finished_game || self.puzzles.attempted > 0 || self.problems_tried() > 0
    }

    /// These stats as one line of the table. Unusual rules are named in place of the puzzles.
    pub fn row(&self) -> String {
        let name = self.rules.kind().short_name();
        let rating = self.earned_ratings().last().map_or("-".into(), Rating::to_string);
        let Tally { won, drawn, lost } = self.unaided;
        let games = format!("{name:<7}{rating:>6}{won:>6}{drawn:>7}{lost:>6}");
        if self.rules.has_house_rules() {
            return format!("{games}   {}", self.rules);
        }
        if !self.rules.are_usual() {
            return format!("{games}   with {}", self.rules.changes().join(", "));
        }
        let puzzle_rating =
            if self.puzzles.attempted > 0 { self.puzzles.rating.to_string() } else { "-".into() };
        format!("{games}{puzzle_rating:>10}{:>8}", self.puzzles.solved.len())
    }

    /// The stats that the table has no room for, as sentences.
    pub fn details(&self) -> String {
        let mut text = format!("{}: ", self.rules);
        if let Some(best) = self.earned_ratings().iter().max() {
            let games = counted(self.earned_ratings().len(), "rated game");
            let rung = self.rung;
            text += &format!("{games}, best rating {best}. Auto plays {rung}.");
        } else {
            text += "no rating yet. Finish a game against the computer without help.";
        }
        if !self.helped.is_empty() {
            text += &format!(" With help: {}.", self.helped);
        }
        let Progress { rating, attempted, streak, best_streak, .. } = self.puzzles;
        if attempted > 0 {
            text += &format!(" Puzzle rating {rating}; streak {streak}, best {best_streak}.");
        }
        if self.problems_tried() > 0 {
            let solved = self.puzzles.problems.len();
            let failed = self.puzzles.failed_problems.len();
            text += &format!(" Problems from files: {solved} solved, {failed} failed.");
        }
        text
    }

    /// How many problems from files the player has solved or failed.
    fn problems_tried(&self) -> usize {
        self.puzzles.problems.len() + self.puzzles.failed_problems.len()
    }

    /// The player's rating from game to game, as the lines of a [`chart`].
    pub fn graph(&self, width: usize, height: usize) -> Vec<(String, String)> {
        let points: Vec<i32> = self.earned_ratings().iter().map(|rating| rating.0).collect();
        chart(&points, width, height)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_cannot_be_read_is_named_and_the_others_count() {
        let home = tempfile::tempdir().unwrap();
        let loss = include_str!("../../tests/data/format-1-more/identity.pdn");
        fs::write(home.path().join("cut.pdn"), &loss[..loss.len() - 3]).unwrap();
        fs::write(home.path().join("whole.pdn"), loss).unwrap();
        let mut unreadable = vec!["cut.pdn"];
        #[cfg(unix)]
        std::os::unix::fs::symlink("nowhere", home.path().join("link.pdn")).unwrap();
        if cfg!(unix) {
            unreadable.push("link.pdn");
        }
        let (all, warnings) = gather(Some(home.path()), &Limit::default());
        assert_eq!(all[0].unaided.lost, 1);
        assert_eq!(warnings.len(), unreadable.len(), "{warnings:?}");
        for (warning, name) in warnings.iter().zip(unreadable) {
            assert!(warning.contains(name), "{warning}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_that_cannot_be_read_is_named() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        let (_, warnings) = gather(Some(not_a_folder.path()), &Limit::default());
        let expected =
            format!("Left out of your record: cannot read {}", not_a_folder.path().display());
        assert!(warnings[0].starts_with(&expected), "{warnings:?}");
    }
}
