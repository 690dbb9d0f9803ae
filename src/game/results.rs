//! The player's record against the computer, and their rating, worked out from the saved games.

use std::collections::HashMap;
use std::fmt;

use plyboard::{Level, Verdict};

use super::identity::GameId;
use super::pair::own_verdict;
use super::rating::{Estimate, LadderVersion, Rating, rungs};
use super::session::{AnySession, Session};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};

/// An opponent is among the strongest if it is within this many points of the ninth rung. On 4x4 that
/// takes in `hard`, which makes no mistake from the usual start.
const NEAR_THE_TOP: i32 = 30;
/// How many of the latest games against the strongest opponents decide whether a board is mastered.
const MASTERY_GAMES: usize = 5;
/// The points that the player must score in those games.
const MASTERY_POINTS: f64 = 2.0;
/// From this many draws in a row, each one moves the player up a rung.
const DRAWS_TO_MOVE_UP: usize = 3;

/// How many games the player has won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Tally {
    /// Counts `games` by their results.
    fn of<'a>(games: impl Iterator<Item = &'a Finished>) -> Tally {
        let mut tally = Tally::default();
        for game in games {
            match game.verdict {
                Verdict::Win => tally.won += 1,
                Verdict::Draw => tally.drawn += 1,
                Verdict::Loss => tally.lost += 1,
            }
        }
        tally
    }

    /// Whether no game has been counted.
    pub fn is_empty(self) -> bool {
        self == Tally::default()
    }
}

impl fmt::Display for Tally {
    /// Writes the tally in words, such as `2 won, 1 drawn, 0 lost`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.won, self.drawn, self.lost)
    }
}

/// One finished game of the player's against the computer.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Finished {
    id: GameId,
    level: Level,
    ladder: LadderVersion,
    /// The result for the player.
    verdict: Verdict,
    is_helped: bool,
}

impl Finished {
    /// The game of `session`, if it is a finished one of the player's against the computer. Starting
    /// from a set-up that is not a ballot counts as help.
    fn of<G: Playable>(session: &Session<G>) -> Option<Finished> {
        if !session.is_rated() || !session.facts().is_own() {
            return None;
        }
        let facts = session.facts();
        let settings = session.settings();
        let verdict = own_verdict(session)?;
        let start = session.record().start();
        let chose_the_start = *start != start.fresh() && !facts.is_ballot;
        let is_helped = facts.is_helped || chose_the_start;
        Some(Finished {
            id: facts.id?,
            level: settings.level,
            ladder: facts.ladder,
            verdict,
            is_helped,
        })
    }

    /// Whether this version of a game counts in place of an `other`. Two runs may each play one game
    /// to its end. A second try must earn nothing, so the worse of the unaided results counts.
    fn overrides(&self, other: &Finished) -> bool {
        if self.is_helped == other.is_helped {
            self.verdict < other.verdict
        } else {
            other.is_helped
        }
    }

    /// The opponent's rating in `kind`, if this game counts toward the player's rating. It counts when
    /// the player had no help and the opponent has been measured.
    fn rated_opponent(&self, kind: GameKind) -> Option<Rating> {
        if self.is_helped { None } else { Rating::on_ladder(kind, self.ladder, self.level) }
    }

    /// Whether this game counts toward the rating in `kind`, and was against one of the strongest
    /// opponents.
    fn is_against_the_top(&self, kind: GameKind) -> bool {
        let ninth_rung = Level::Strength(Level::STRENGTHS - 1);
        let Some(top) = Rating::on_ladder(kind, self.ladder, ninth_rung) else { return false };
        self.rated_opponent(kind).is_some_and(|opponent| opponent.0 + NEAR_THE_TOP >= top.0)
    }

    /// The player's points from this game: 1 for a win, a half for a draw and 0 for a loss.
    fn score(&self) -> f64 {
        match self.verdict {
            Verdict::Win => 1.0,
            Verdict::Draw => 0.5,
            Verdict::Loss => 0.0,
        }
    }
}

/// Whether a `later` version of a game counts in place of an `earlier` one. It does if the earlier is
/// unfinished, or if its own result [overrides](Finished::overrides) the earlier one's.
pub fn counts_in_place_of(later: &AnySession, earlier: &AnySession) -> bool {
    let later_end = each_game!(later, session => Finished::of(session));
    let earlier_end = each_game!(earlier, session => Finished::of(session));
    match (later_end, earlier_end) {
        (Some(later_end), Some(earlier_end)) => later_end.overrides(&earlier_end),
        (Some(_), None) => true,
        (None, _) => each_game!(earlier, session => session.result().is_none()),
    }
}

/// The estimate of the player before any of `games`. It is that of the oldest ladder on which they have
/// a game that counts, so a new ladder changes no rating that they have been given.
fn first_estimate(kind: GameKind, games: &[Finished]) -> Estimate {
    let counted = games.iter().filter(|game| game.rated_opponent(kind).is_some());
    match counted.map(|game| game.ladder).min() {
        Some(oldest) => Estimate::on_ladder(kind, oldest),
        None => Estimate::new(kind),
    }
}

/// The rating of the rung that runs of draws among `games` have moved the player up to, if they have
/// not lost since.
///
/// A draw with an equal leaves a rating where it is. Without this, a player who never goes wrong would
/// stay for ever on a rung that they cannot beat.
fn earned_by_draws(kind: GameKind, games: &[Finished]) -> Option<Rating> {
    let mut earned = None;
    let mut draws_in_a_row = 0;
    for game in games {
        let Some(opponent) = game.rated_opponent(kind) else { continue };
        draws_in_a_row = if game.verdict == Verdict::Draw { draws_in_a_row + 1 } else { 0 };
        if game.verdict == Verdict::Loss {
            earned = None;
        } else if draws_in_a_row >= DRAWS_TO_MOVE_UP {
            let mut ladder = rungs().filter_map(|rung| Rating::of(kind, rung));
            let next_up = ladder.find(|&rung| rung > opponent).unwrap_or(opponent);
            earned = earned.max(Some(next_up));
        }
    }
    earned
}

/// The player's rating in `kind` after each of `games` that counts.
fn earned_ratings(kind: GameKind, games: &[Finished]) -> Vec<Rating> {
    let mut estimate = first_estimate(kind, games);
    let mut ratings = Vec::new();
    for game in games {
        if let Some(opponent) = game.rated_opponent(kind) {
            estimate.add(opponent, game.score());
            ratings.push(estimate.rating());
        }
    }
    ratings
}

/// What a finished game means for the player, in sentences.
pub struct Aftermath {
    /// How the rating moved, if the game counts and has only just finished.
    pub rating: Option<String>,
    /// The player's record against the level of this game.
    pub record: Vec<String>,
    /// The suggestion of a larger board.
    pub advice: Option<String>,
}

/// The player's finished games against the computer.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The games under each set of rules, the oldest first.
    by_rules: HashMap<Rules, Vec<Finished>>,
    /// The error of each file or folder that could not be read, and whose games are missing here.
    pub unreadable: Vec<String>,
}

impl Results {
    /// Adds the game of `session` as the latest, if it is a finished one of the player's against the
    /// computer.
    pub fn add<G: Playable>(&mut self, session: &Session<G>) {
        let Some(finished) = Finished::of(session) else { return };
        self.by_rules.entry(session.position().game_rules()).or_default().push(finished);
    }

    /// Each set of rules that has a finished game, in no order.
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        self.by_rules.keys().copied()
    }

    /// The finished games under `rules`, the oldest first.
    fn games(&self, rules: Rules) -> &[Finished] {
        self.by_rules.get(&rules).map_or(&[], Vec::as_slice)
    }

    /// The tally of the games under `rules` in which the player had no help.
    pub fn unaided(&self, rules: Rules) -> Tally {
        Tally::of(self.games(rules).iter().filter(|game| !game.is_helped))
    }

    /// The tally of the games under `rules` in which the player had help.
    pub fn helped(&self, rules: Rules) -> Tally {
        Tally::of(self.games(rules).iter().filter(|game| game.is_helped))
    }

    /// The player's record against `level` as a sentence, with a second one for any games with help.
    /// A rung of an older ladder was another opponent, so its games are left out.
    pub fn against(&self, rules: Rules, level: Level) -> Vec<String> {
        let is_rung = matches!(level, Level::Strength(_));
        let ladder = LadderVersion::current(rules.kind());
        let is_same_opponent =
            |game: &&Finished| game.level == level && (!is_rung || game.ladder == ladder);
        let games = self.games(rules).iter().filter(is_same_opponent);
        let unaided = Tally::of(games.clone().filter(|game| !game.is_helped));
        let helped = Tally::of(games.filter(|game| game.is_helped));
        let mut sentences = vec![format!("Against {level}: {unaided}.")];
        if !helped.is_empty() {
            sentences.push(format!("With help: {helped}."));
        }
        sentences
    }

    /// The rating of a newcomer to `rules`, and then the player's after each game that counts.
    pub fn ratings(&self, rules: Rules) -> Vec<Rating> {
        let mut ratings = vec![first_estimate(rules.kind(), self.games(rules)).rating()];
        ratings.extend(earned_ratings(rules.kind(), self.games(rules)));
        ratings
    }

    /// The player's rating under `rules` now, unless no game counts yet.
    pub fn rating(&self, rules: Rules) -> Option<Rating> {
        earned_ratings(rules.kind(), self.games(rules)).pop()
    }

    /// The rung that suits the player under `rules`, and a sentence that says why.
    pub fn pairing(&self, rules: Rules) -> (Level, String) {
        let kind = rules.kind();
        let rating = self.rating(rules);
        let rung = rating.unwrap_or_else(|| Estimate::new(kind).rating()).rung(kind);
        if let Some(earned) = earned_by_draws(kind, self.games(rules))
            && Rating::of(kind, earned.rung(kind)) > Rating::of(kind, rung)
        {
            let higher = earned.rung(kind);
            return (higher, format!("Your draws have moved you up, so you play {higher}."));
        }
        let reason = match rating {
            Some(rating) => format!("Your rating is {rating}"),
            None if rules.are_usual() => "You have no rating yet".into(),
            None => "You have no rating yet under these rules".into(),
        };
        (rung, format!("{reason}, so you play {rung}."))
    }

    /// What the game of `session`, which is already among these results, means for the player.
    pub fn after<G: Playable>(&self, session: &Session<G>) -> Aftermath {
        let rules = session.position().game_rules();
        let mut record = self.against(rules, session.settings().level);
        if !self.unreadable.is_empty() {
            record.push("Some saved games cannot be read: type stats.".into());
        }
        let rating = match Finished::of(session) {
            Some(game) if session.has_just_finished() => self.rating_change(rules, game),
            _ => None,
        };
        let advice = if rating.is_some() { self.advice(rules) } else { None };
        Aftermath { rating, record, advice }
    }

    /// A sentence on how `game` moved the player's rating, if it is among these results and counts.
    fn rating_change(&self, rules: Rules, game: Finished) -> Option<String> {
        game.rated_opponent(rules.kind())?;
        let mut others = self.games(rules).to_vec();
        let index = others.iter().rposition(|&other| other == game)?;
        others.remove(index);
        let now = self.rating(rules)?;
        Some(match earned_ratings(rules.kind(), &others).last() {
            Some(before) => format!("Your rating: {now} ({:+}).", now.0 - before.0),
            None => format!("Your first rating: {now}."),
        })
    }

    /// A sentence that suggests the next board, once the player has scored 40% in their last five
    /// games against the strongest opponents.
    fn advice(&self, rules: Rules) -> Option<String> {
        let kind = rules.kind();
        let next = kind.board().next?;
        let newest_first = self.games(rules).iter().rev();
        let latest = newest_first.filter(|game| game.is_against_the_top(kind)).take(MASTERY_GAMES);
        let scores: Vec<f64> = latest.map(Finished::score).collect();
        if scores.len() < MASTERY_GAMES || scores.iter().sum::<f64>() < MASTERY_POINTS {
            return None;
        }
        Some(format!(
            "You hold your own at the top of {}. Try {} next.",
            kind.short_name(),
            next.short_name()
        ))
    }
}
