//! The player's record against the computer, and their rating, worked out from the saved games.

use std::collections::HashMap;

use plyboard::{BoardSize, Level, Outcome, Verdict};

use super::rating::{Estimate, Rating};
use super::session::Session;
use crate::rules::Playable;
use crate::rules::options::{GameKind, Rules};

/// Games won, drawn and lost.
pub type Counts = [usize; 3];

/// One finished game of the player's against the computer.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Finished {
    level: Level,
    verdict: Verdict,
    is_helped: bool,
    /// What tells it from other games like it.
    seed: u64,
}

impl Finished {
    /// The game of `session`, if it is one. A set-up that is no ballot counts as help.
    fn of<G: Playable>(session: &Session<G>) -> Option<Finished> {
        let (start, facts) = (session.record().start(), session.facts());
        let verdict = match session.result()? {
            _ if !session.is_rated() => return None,
            Outcome::Draw => Verdict::Draw,
            Outcome::Win(winner) if facts.settings.is_human(winner) => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
        };
        let is_helped = facts.is_helped || (*start != start.fresh() && !facts.is_ballot);
        Some(Finished {
            level: facts.settings.level,
            verdict,
            is_helped,
            seed: facts.settings.seed,
        })
    }

    /// The opponent's rating and the player's score, if this counts toward a rating in `game`.
    fn rated(&self, game: GameKind) -> Option<(Rating, f64)> {
        let opponent = Rating::of(game, self.level)?;
        (!self.is_helped).then_some((opponent, f64::from(self.verdict as u8) / 2.0))
    }
}

/// The rating before the first of `games` and after each one that counts.
fn ratings<'a>(game: GameKind, games: impl Iterator<Item = &'a Finished>) -> Vec<Rating> {
    let mut estimate = Estimate::new(game);
    let mut all = vec![estimate.rating()];
    for (opponent, score) in games.filter_map(|it| it.rated(game)) {
        estimate.add(opponent, score);
        all.push(estimate.rating());
    }
    all
}

/// `counts` in words.
pub fn told([won, drawn, lost]: Counts) -> String {
    format!("{won} won, {drawn} drawn, {lost} lost")
}

/// What a finished game means for the player.
pub struct Aftermath {
    /// How the rating moved, if the game counts.
    pub rating: Option<String>,
    /// The record against its level.
    pub record: Vec<String>,
    /// The suggestion of a larger board.
    pub advice: Option<String>,
}

/// The finished games under each set of rules, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Results(HashMap<Rules, Vec<Finished>>);

impl Results {
    /// Counts a game after all the others, if it is a finished one of the player's against the computer.
    pub fn add<G: Playable>(&mut self, session: &Session<G>) {
        if let Some(finished) = Finished::of(session) {
            self.0.entry(session.position().game_rules()).or_default().push(finished);
        }
    }

    /// Each set of rules that has a finished game, in no order.
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        self.0.keys().copied()
    }

    /// The games under `rules`.
    fn games(&self, rules: Rules) -> &[Finished] {
        self.0.get(&rules).map_or(&[], Vec::as_slice)
    }

    /// The unaided results and then the helped ones, against any one `level` or else all.
    pub fn counts(&self, rules: Rules, level: Option<Level>) -> [Counts; 2] {
        let mut counts = [Counts::default(); 2];
        for game in
            self.games(rules).iter().filter(|it| level.is_none_or(|level| it.level == level))
        {
            counts[usize::from(game.is_helped)][2 - game.verdict as usize] += 1;
        }
        counts
    }

    /// The record against `level`, and then the helped one if there is any, a sentence each.
    pub fn against(&self, rules: Rules, level: Level) -> Vec<String> {
        let [unaided, helped] = self.counts(rules, Some(level));
        let apart = (helped != [0; 3]).then(|| format!("With help: {}.", told(helped)));
        [format!("Against {level}: {}.", told(unaided))].into_iter().chain(apart).collect()
    }

    /// The rating of a newcomer, and then the player's after each game that counts.
    pub fn ratings(&self, rules: Rules) -> Vec<Rating> {
        ratings(rules.kind(), self.games(rules).iter())
    }

    /// The player's rating now, unless no game counts.
    pub fn rating(&self, rules: Rules) -> Option<Rating> {
        self.ratings(rules)[1..].last().copied()
    }

    /// The rung that suits the player, and a sentence that says why.
    pub fn pairing(&self, rules: Rules) -> (Level, String) {
        let (game, rating) = (rules.kind(), self.rating(rules));
        let rung = rating.unwrap_or(Estimate::new(game).rating()).rung(game);
        let under = if rules == Rules::usual(game) { "" } else { " under these rules" };
        let why = rating
            .map_or(format!("You have no rating yet{under}"), |it| format!("Your rating is {it}"));
        (rung, format!("{why}, so you play {rung}."))
    }

    /// What the game of `session`, which is among these, has changed.
    pub fn after<G: Playable>(&self, session: &Session<G>) -> Aftermath {
        let (rules, game) = (session.position().game_rules(), session.position().kind());
        let (games, record) = (self.games(rules), self.against(rules, session.settings().level));
        let this = Finished::of(session).filter(|it| it.rated(game).is_some());
        let Some(at) = games.iter().rposition(|&other| Some(other) == this) else {
            return Aftermath { rating: None, record, advice: None };
        };
        let without = ratings(game, games[..at].iter().chain(&games[at + 1..]));
        let moved = |now: Rating| match without[1..].last() {
            Some(before) => format!("Your rating: {now} ({:+}).", now.0 - before.0),
            None => format!("Your first rating: {now}."),
        };
        Aftermath { rating: self.rating(rules).map(moved), record, advice: self.advice(rules) }
    }

    /// The next board to try, once the player has scored 40% in their last five games against the
    /// strongest opponents.
    fn advice(&self, rules: Rules) -> Option<String> {
        /// On 4x4 this takes in `hard`, which makes no mistake from the usual start.
        const NEAR_THE_TOP: i32 = 30;
        let game = rules.kind();
        let next = GameKind::Checkers(match game {
            GameKind::Checkers(BoardSize::Four) => BoardSize::Six,
            GameKind::Checkers(BoardSize::Six) => BoardSize::Eight,
            _ => return None,
        });
        let top = Rating::of(game, Level::Strength(Level::STRENGTHS - 1))?;
        let rated = self.games(rules).iter().rev().filter_map(|it| it.rated(game));
        let hardest = rated.filter(|(opponent, _)| opponent.0 + NEAR_THE_TOP >= top.0);
        let scores: Vec<_> = hardest.map(|(_, score)| score).take(5).collect();
        let holds = scores.len() == 5 && scores.iter().sum::<f64>() >= 2.0;
        let [game_name, next_name] = [game, next].map(GameKind::short_name);
        holds.then(|| format!("You hold your own at the top of {game_name}. Try {next_name} next."))
    }
}
