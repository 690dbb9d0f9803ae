//! Where puzzles come from, one after another, and where their results go.

use std::thread::{self, JoinHandle};

use anyhow::{Context, anyhow, bail};

use super::deck::Deck;
use super::mistakes::{Mistakes, OwnGames};
use super::problem::{Kind, Problem};
use super::progress::{Attempt, Ledger, Progress};
use super::shots;
use crate::analysis::endings::Endings;
use crate::game::rating::Rating;
use crate::rules::Playable;

/// How the player is doing in a series of puzzles.
pub struct Standing {
    /// In a few words, for a title.
    pub brief: String,
    pub sentences: Vec<String>,
}

/// A supply of puzzles.
pub trait Series<G: Playable> {
    /// The next one, or why there is none.
    fn next(&mut self) -> anyhow::Result<Problem<G>>;

    /// Takes in how `problem` went, and fails if that cannot be stored.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()>;

    /// How the player is doing, if that is kept.
    fn standing(&self) -> Option<Standing>;
}

/// Which puzzles are asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Mixed,
    Only(Kind),
    /// The puzzle of this day, and then mixed ones.
    Daily(String),
}

/// The puzzle of `day`, which depends on nothing else but `origin`.
pub fn daily<G: Playable>(origin: G, day: &str, endings: &Endings) -> anyhow::Result<Problem<G>> {
    let middling = Progress { rating: Rating(1200), ..Progress::default() };
    Deck::new(origin, crc32fast::hash(day.as_bytes()).into(), endings)?.draw(None, 1, &middling)
}

/// A puzzle that has been drawn, and the deck after it.
type Drawn<G> = (anyhow::Result<Problem<G>>, Deck<G>);

/// The puzzles that follow the player's form.
pub struct Training<G: Playable> {
    deck: Deck<G>,
    mistakes: Mistakes<G>,
    wanted: Wanted,
    ledger: Ledger,
    /// The number of the present puzzle, or 0 before the first.
    number: usize,
    /// What the present puzzle has done to the rating, once it is over.
    change: Option<i32>,
    /// The day, while the present puzzle is that day's.
    day: Option<String>,
    /// The deck's next puzzle in the making.
    ahead: Option<JoinHandle<Drawn<G>>>,
    endings: Endings,
}

impl<G: Playable> Training<G> {
    /// The `wanted` puzzles of `deck` and of the player's `games`, from where the `ledger` has come to.
    pub fn new(
        deck: Deck<G>,
        games: OwnGames,
        wanted: Wanted,
        ledger: Ledger,
        endings: &Endings,
    ) -> anyhow::Result<Self> {
        if wanted == Wanted::Only(Kind::Shots) && !shots::has_room(&deck.origin.fresh()) {
            bail!("{} has no shots; they are for 6x6 and 8x8", deck.origin.kind());
        }
        // Reviews cost time, so in the background they go only so far back.
        let most = match wanted {
            Wanted::Only(Kind::Mistakes) => usize::MAX,
            Wanted::Only(_) => 0,
            _ => 50,
        };
        let (mistakes, endings) =
            (Mistakes::new(deck.origin, games, most, &ledger.progress, endings), endings.clone());
        Ok(Training {
            deck,
            mistakes,
            wanted,
            ledger,
            number: 0,
            change: None,
            day: None,
            ahead: None,
            endings,
        })
    }

    /// Goes past `problem` for good, with no other effect, as a list of puzzles does.
    pub fn pass(&mut self, problem: &Problem<G>) {
        let position = problem.start().to_string();
        self.ledger.progress.mistakes.retain(|mistake| mistake.position != position);
        self.ledger.progress.solved.insert(position);
    }

    /// The deck's puzzle for place `number`. Where that is slow, it starts on the one after.
    fn drawn(&mut self, number: usize) -> anyhow::Result<Problem<G>> {
        let kind = if let Wanted::Only(kind) = self.wanted { Some(kind) } else { None };
        let problem = match self.ahead.take().and_then(|search| search.join().ok()) {
            Some((problem, deck)) => {
                self.deck = deck;
                problem?
            }
            None => self.deck.draw(kind, number, &self.ledger.progress)?,
        };
        if self.deck.is_slow() {
            let (mut deck, mut progress) = (self.deck.clone(), self.ledger.progress.clone());
            progress.show(&problem);
            self.ahead = thread::Builder::new()
                .spawn(move || (deck.draw(kind, number + 1, &progress), deck))
                .ok();
        }
        Ok(problem)
    }
}

impl<G: Playable> Series<G> for Training<G> {
    /// In a mixed series, every fourth puzzle is one of the player's mistakes, if any is at hand.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        // A puzzle that is only left is not counted as attempted, but the next has a new number.
        let number = self.number.max(self.ledger.progress.attempted as usize) + 1;
        let game = self.deck.origin.game_rules();
        let (mut problem, day) = match self.wanted.clone() {
            Wanted::Daily(day) => (daily(self.deck.origin, &day, &self.endings)?, Some(day)),
            Wanted::Only(Kind::Mistakes) => {
                let none =
                    || anyhow!("there is no mistake to put right in your finished games of {game}");
                (self.mistakes.next(&mut self.ledger, true).with_context(none)?, None)
            }
            wanted => {
                let is_due = wanted == Wanted::Mixed && number.is_multiple_of(4);
                let own = is_due.then(|| self.mistakes.next(&mut self.ledger, false)).flatten();
                (own.map_or_else(|| self.drawn(number), Ok)?, None)
            }
        };
        let title = match &day {
            Some(day) if *day == self.ledger.progress.daily => {
                "Today's puzzle again, which counts only once".into()
            }
            Some(day) => format!("Daily puzzle, {day}"),
            None => format!("Puzzle {number}"),
        };
        (problem.number, problem.task) = (number, format!("{title}: {}", problem.task));
        self.number = number;
        self.ledger.progress.show(&problem);
        self.wanted = if day.is_some() { Wanted::Mixed } else { self.wanted.clone() };
        (self.change, self.day) = (None, day);
        Ok(problem)
    }

    /// A day's puzzle counts only the first time.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()> {
        let (before, day) = (self.ledger.progress.rating, &self.day);
        let stored = self.ledger.change(&|progress| {
            if day
                .as_ref()
                .is_none_or(|day| std::mem::replace(&mut progress.daily, day.clone()) != *day)
            {
                progress.record(problem, attempt);
            }
        });
        self.change = Some(self.ledger.progress.rating.0 - before.0).filter(|&change| change != 0);
        stored
    }

    /// The rating, the streak and the number solved.
    fn standing(&self) -> Option<Standing> {
        let Progress { rating, streak, ref solved, .. } = self.ledger.progress;
        let change = self.change.map_or(String::new(), |change| format!(" ({change:+})"));
        let is_done = self.day.as_ref() == Some(&self.ledger.progress.daily);
        let tomorrow = is_done.then(|| "The next daily puzzle comes at midnight UTC.".into());
        Some(Standing {
            brief: format!("rating {rating}, streak {streak}"),
            sentences: [
                format!("Puzzle rating: {rating}{change}."),
                format!("Streak: {streak}. Solved: {}.", solved.len()),
            ]
            .into_iter()
            .chain(tomorrow)
            .collect(),
        })
    }
}

impl<G: Playable> Drop for Training<G> {
    /// Stops looking ahead.
    fn drop(&mut self) {
        self.deck.limit.stop();
    }
}
