//! The series of `plyboard puzzle`: endings and shots that suit the player, and their own mistakes.

use std::thread::{self, JoinHandle};

use anyhow::{Context, bail};

use super::deck::Deck;
use super::mistakes::{Mistakes, OwnGames};
use super::problem::{Kind, Problem};
use super::progress::{Attempt, Ledger, Progress};
use super::series::{Series, Wanted};
use super::shots;
use crate::analysis::endings::Endings;
use crate::game::exercise::Standing;
use crate::game::rating::Rating;
use crate::rules::Playable;

/// The rating of the player for whom the daily puzzle is chosen.
const DAILY_RATING: Rating = Rating(1200);
/// Reviewing a game takes time, so a mixed series looks for mistakes in only this many.
const MOST_GAMES_REVIEWED: usize = 50;
/// In a mixed series, a puzzle whose number is a multiple of this is one of the player's mistakes.
const MISTAKE_INTERVAL: usize = 4;

/// A puzzle that another thread has drawn, and the deck as that has left it.
type Drawn<G> = (anyhow::Result<Problem<G>>, Deck<G>);

/// A series of puzzles that get harder or easier with the player's rating.
pub struct Training<G: Playable> {
    deck: Deck<G>,
    mistakes: Mistakes<G>,
    wanted: Wanted,
    ledger: Ledger,
    /// The number of the present puzzle, or 0 before the first.
    number: usize,
    /// How many points the present puzzle has moved the rating by.
    rating_change: i32,
    /// The day, while the present puzzle is that day's.
    day: Option<String>,
    /// The thread that is drawing the next puzzle while the player solves this one.
    next_draw: Option<JoinHandle<Drawn<G>>>,
    endings: Endings,
}

impl<G: Playable> Training<G> {
    /// A series of the `wanted` puzzles, from `deck` and from the player's own `games`. It goes on
    /// from the progress in `ledger`.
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
        let most_games = match wanted {
            Wanted::Only(Kind::Mistakes) => usize::MAX,
            Wanted::Only(_) => 0,
            Wanted::Mixed | Wanted::Daily(_) => MOST_GAMES_REVIEWED,
        };
        let mistakes = Mistakes::new(deck.origin, games, most_games, &ledger.progress, endings);
        Ok(Training {
            deck,
            mistakes,
            wanted,
            ledger,
            number: 0,
            rating_change: 0,
            day: None,
            next_draw: None,
            endings: endings.clone(),
        })
    }

    /// Keeps `problem` from coming again in this series, and stores nothing. A printed list uses this.
    pub fn pass(&mut self, problem: &Problem<G>) {
        let position = problem.start().to_string();
        self.ledger.progress.mistakes.retain(|mistake| mistake.position != position);
        self.ledger.progress.solved.insert(position);
    }

    /// Chooses puzzle `number` of the series, from wherever the wanted puzzles come from.
    fn choose(&mut self, number: usize) -> anyhow::Result<Problem<G>> {
        match &self.wanted {
            Wanted::Daily(day) => daily(self.deck.origin, day, &self.endings),
            Wanted::Only(Kind::Mistakes) => {
                let rules = self.deck.origin.game_rules();
                self.mistakes.wait_for_next(&mut self.ledger).with_context(|| {
                    format!("there is no mistake to put right in your finished games of {rules}")
                })
            }
            Wanted::Only(kind) => self.draw(Some(*kind), number),
            Wanted::Mixed => {
                if number.is_multiple_of(MISTAKE_INTERVAL)
                    && let Some(mistake) = self.mistakes.next_if_ready(&mut self.ledger)
                {
                    return Ok(mistake);
                }
                self.draw(None, number)
            }
        }
    }

    /// Draws puzzle `number` from the deck, of any `kind` that is asked for. If the deck is slow, it
    /// also starts a thread that draws the puzzle after that.
    fn draw(&mut self, kind: Option<Kind>, number: usize) -> anyhow::Result<Problem<G>> {
        let drawn_ahead = self.next_draw.take().and_then(|thread| thread.join().ok());
        let problem = match drawn_ahead {
            Some((problem, deck)) => {
                self.deck = deck;
                problem?
            }
            None => self.deck.draw(kind, number, &self.ledger.progress)?,
        };
        if self.deck.is_slow() {
            let mut deck = self.deck.clone();
            let mut progress = self.ledger.progress.clone();
            progress.note_shown(&problem);
            let draw_next = move || (deck.draw(kind, number + 1, &progress), deck);
            // If no thread can be started, the next puzzle is drawn when it is wanted.
            self.next_draw = thread::Builder::new().spawn(draw_next).ok();
        }
        Ok(problem)
    }

    /// Whether the present puzzle is a daily one that the player has already attempted.
    fn is_daily_done(&self) -> bool {
        self.day.as_ref() == Some(&self.ledger.progress.daily)
    }

    /// The words that start the task of `problem`, which is the present puzzle.
    fn title(&self, problem: &Problem<G>) -> String {
        if self.is_daily_done() {
            return "Today's puzzle again, which counts only once".into();
        }
        let name = match &self.day {
            Some(day) => format!("Daily puzzle, {day}"),
            None => format!("Puzzle {}", self.number),
        };
        if problem.rating.is_some() && self.ledger.progress.has_attempted(problem) {
            format!("{name} (seen before, so not rated)")
        } else {
            name
        }
    }
}

/// The puzzle of `day` in the game that begins at `origin`. It is the same for every player.
fn daily<G: Playable>(origin: G, day: &str, endings: &Endings) -> anyhow::Result<Problem<G>> {
    let seed = crc32fast::hash(day.as_bytes());
    let average_player = Progress { rating: DAILY_RATING, ..Progress::default() };
    Deck::new(origin, seed.into(), endings)?.draw(None, 1, &average_player)
}

impl<G: Playable> Series<G> for Training<G> {
    /// The next puzzle of the training, with its number and its title.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        // A puzzle that is only left is not counted as attempted, but the next has a new number.
        let number = self.number.max(self.ledger.progress.attempted as usize) + 1;
        let mut problem = self.choose(number)?;
        self.number = number;
        self.rating_change = 0;
        self.day = None;
        if let Wanted::Daily(day) = &self.wanted {
            self.day = Some(day.clone());
            self.wanted = Wanted::Mixed;
        }
        problem.number = number;
        problem.task = format!("{}: {}", self.title(&problem), problem.task);
        self.ledger.progress.note_shown(&problem);
        Ok(problem)
    }

    /// Counts an `attempt` in the player's progress. A daily puzzle counts only the first time.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()> {
        let rating_before = self.ledger.progress.rating;
        let stored = self.ledger.change(&|progress| {
            if let Some(day) = &self.day {
                if progress.daily == *day {
                    return;
                }
                progress.daily = day.clone();
            }
            progress.record(problem, attempt);
        });
        self.rating_change = self.ledger.progress.rating.0 - rating_before.0;
        stored
    }

    /// The player's puzzle rating, their streak, and how many puzzles they have solved.
    fn standing(&self) -> Option<Standing> {
        let Progress { rating, streak, solved, .. } = &self.ledger.progress;
        let mut sentences = Vec::new();
        if self.rating_change == 0 {
            sentences.push(format!("Puzzle rating: {rating}."));
        } else {
            sentences.push(format!("Puzzle rating: {rating} ({:+}).", self.rating_change));
        }
        sentences.push(format!("Streak: {streak}. Solved: {}.", solved.len()));
        if self.is_daily_done() {
            sentences.push("The next daily puzzle comes at midnight UTC.".into());
        }
        Some(Standing { brief: format!("rating {rating}, streak {streak}"), sentences })
    }
}

impl<G: Playable> Drop for Training<G> {
    /// Stops the thread that is drawing the next puzzle.
    fn drop(&mut self) {
        self.deck.limit.stop();
    }
}
