//! Puzzles: positions in which the player has to find the move that wins.

pub mod book;
pub mod deck;
mod find;
mod sample;

use std::thread::{self, JoinHandle};

use plyboard::{History, Level, Limit, Outcome};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::{self, Endings};
use crate::game::command::{Answer, Event, Refusal};
use crate::game::contest::Contest;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::words::{Scope, Word};
use crate::rules::Playable;
use crate::text::{counted, sentence};
use book::Problem;
use deck::{Attempt, Deck, Progress};
use find::best_line;

/// Stores the player's progress with one game's puzzles.
pub type Keeper = Box<dyn Fn(&Progress) -> anyhow::Result<()>>;

/// Where the puzzles after this one come from.
enum Series<G: Playable> {
    Deck(Box<Deck<G>>, Keeper),
    Book(std::vec::IntoIter<Problem<G>>),
}

/// A series of puzzles, and how the player is getting on with the present one.
pub struct Puzzles<G: Playable> {
    series: Series<G>,
    problem: Problem<G>,
    wrong_moves: usize,
    /// Whether the present one has been taken into the player's progress.
    is_counted: bool,
    /// Why that progress could not be stored, until that has been told.
    warning: Option<String>,
    /// The next puzzle in the making, for each way that the player's progress is likely to go.
    ahead: Vec<(Progress, JoinHandle<Drawn<G>>)>,
    endings: Endings,
}

/// A deck, and the puzzle that has just been drawn from it.
type Drawn<G> = anyhow::Result<(Deck<G>, Problem<G>)>;

/// The next puzzle of `deck`, as the `number`th of a series.
fn drawn<G: Playable>(mut deck: Deck<G>, number: usize) -> Drawn<G> {
    let found = deck.draw()?;
    let moves =
        found.value.plies().map(|plies| format!(" in {}", counted(G::moves_in(plies), "move")));
    let (mover, length) = (found.position.mover(), moves.unwrap_or_default());
    let task = format!("Puzzle {number}: {mover} to play and win{length}. Only one move wins.");
    Ok((deck, Problem { number, task, solution: History::new(found.position) }))
}

impl<G: Playable> Puzzles<G> {
    /// The puzzles of `deck`, with the player's progress going to `keeper`.
    pub fn of_deck(deck: Deck<G>, keeper: Keeper, endings: &Endings) -> anyhow::Result<Self> {
        let (deck, problem) = drawn(deck, 1)?;
        let mut puzzles = Puzzles::new(problem, Series::Deck(Box::new(deck), keeper), endings);
        puzzles.look_ahead();
        Ok(puzzles)
    }

    /// The `problems` of a file, if there are any.
    pub fn of_book(problems: Vec<Problem<G>>, endings: &Endings) -> Option<Self> {
        let mut problems = problems.into_iter();
        Some(Puzzles::new(problems.next()?, Series::Book(problems), endings))
    }

    /// A series that has come to `problem`.
    fn new(problem: Problem<G>, series: Series<G>, endings: &Endings) -> Self {
        Puzzles {
            series,
            problem,
            wrong_moves: 0,
            is_counted: false,
            warning: None,
            ahead: Vec::new(),
            endings: endings.clone(),
        }
    }

    /// Starts looking for the next puzzle of a large board, where that takes a noticeable time.
    fn look_ahead(&mut self) {
        let (start, number) = (self.problem.start(), self.problem.number + 1);
        let (Series::Deck(deck, _), Some(_)) = (&self.series, endings::board(start)) else {
            return;
        };
        let search = |attempt| {
            let mut deck = (**deck).clone();
            deck.record(start, attempt);
            let progress = deck.progress.clone();
            Some((progress, thread::Builder::new().spawn(move || drawn(deck, number)).ok()?))
        };
        self.ahead = [Attempt::GivenUp, Attempt::Solved { wrong_moves: 0 }]
            .into_iter()
            .filter_map(search)
            .collect();
    }

    /// The present puzzle as a game against the best defence.
    pub fn session(&self, seed: u64) -> Session<G> {
        let start = self.problem.start();
        let settings = Settings {
            level: Level::EXPERT,
            seating: Seating::Versus(start.turn()),
            seed,
            ..Settings::default()
        };
        Session::new(&History::new(*start), settings).into_copy()
    }

    /// Takes the present puzzle into the player's progress, unless that has been done.
    fn count(&mut self, attempt: Attempt) {
        if let (Series::Deck(deck, keep), false) = (&mut self.series, self.is_counted) {
            deck.record(self.problem.start(), attempt);
            self.warning =
                keep(&deck.progress).err().map(|why| sentence(&format!("{why:#}. Play goes on")));
        }
        self.is_counted = true;
    }

    /// The moves that solve the present puzzle: the file's, or else the best that can be found.
    fn solution(&self) -> Vec<G::Move> {
        let (start, given) = (self.problem.start(), &self.problem.solution);
        match (&self.series, given.moves()) {
            (Series::Deck(..), _) => best_line(start, &mut self.endings.solver(start)).collect(),
            (_, []) => {
                let mut analyst = Analyst::new(&self.endings, given, &Limit::default());
                analyst.advise(given).first().map_or(Vec::new(), |&best| analyst.line(given, best))
            }
            (_, moves) => moves.into(),
        }
    }
}

impl<G: Playable> Contest<G> for Puzzles<G> {
    /// It has `skip` and `solution`.
    fn scope(&self) -> Scope {
        Scope::Puzzle
    }

    /// The puzzle's number.
    fn manner(&self, _: &Session<G>) -> String {
        format!("puzzle {}", self.problem.number)
    }

    /// The task.
    fn briefing(&self, _: &Session<G>) -> Option<String> {
        Some(self.problem.task.clone())
    }

    /// Refuses a move that lets the win go, with the line that shows it, and counts the try.
    fn vet(&mut self, game: &History<G>, mv: G::Move) -> Result<(), Refusal> {
        const SHOWN_PLIES: usize = 4;
        let (position, mut analyst) =
            (game.position(), Analyst::new(&self.endings, game, &Limit::default()));
        let why = match self.series {
            Series::Book(_) => book::refute(&mut analyst, game, mv),
            Series::Deck(..) => analyst.failure(game, mv).map(|result| {
                let (after, solver) = (position.play(mv), &mut self.endings.solver(position));
                let line: Vec<_> = best_line(&after, solver).take(SHOWN_PLIES).collect();
                let proof = if line.is_empty() { "" } else { ", after " };
                format!("is wrong: it {result}{proof}{}", after.write_moves(&line))
            }),
        };
        let Some(why) = why else { return Ok(()) };
        self.wrong_moves += 1;
        Err(Refusal(sentence(&format!("{} {why}. Try again", position.name_move(mv)))))
    }

    /// A file's solution often stops once the rest is easy, so as many right moves as it has will do.
    fn is_solved(&self, game: &History<G>) -> bool {
        let side = self.problem.start().turn();
        let made = |game: &History<G>| {
            game.positions().iter().rev().skip(1).filter(|it| it.turn() == side).count()
        };
        match game.outcome() {
            Some(outcome) => outcome == Outcome::Win(side),
            None => (1..=made(game)).contains(&made(&self.problem.solution)),
        }
    }

    /// Shows the solution, which gives the puzzle up, and refuses what a puzzle has no room for.
    fn answer(&mut self, word: Word, _: &Session<G>) -> Option<Answer<G>> {
        Some(match word {
            Word::Draw => Err("There are no draws in a puzzle: you have a win.".into()),
            Word::Ballot => Err("A ballot is for a game: type new for one.".into()),
            Word::Level | Word::Strength => {
                Err("A puzzle is always defended as well as can be.".into())
            }
            Word::Solution => {
                self.count(Attempt::GivenUp);
                let told = format!(
                    "The solution is {}.",
                    self.problem.start().write_line(&self.solution())
                );
                Ok([Event::Said(told)]
                    .into_iter()
                    .chain(self.warning.take().map(Event::Warned))
                    .collect())
            }
            _ => return None,
        })
    }

    /// Counts a puzzle that has been solved or lost.
    fn observe(&mut self, session: &Session<G>) -> Option<String> {
        match (self.is_solved(session.history()), session.facts().is_helped) {
            (true, false) => self.count(Attempt::Solved { wrong_moves: self.wrong_moves }),
            (true, true) => self.count(Attempt::Helped),
            (false, _) if session.outcome().is_some() => self.count(Attempt::GivenUp),
            (false, _) => {}
        }
        self.warning.take()
    }

    /// The next puzzle. One that is left unsolved is given up.
    fn next(&mut self, _: &Session<G>, settings: Settings) -> Result<Session<G>, Refusal> {
        self.count(Attempt::GivenUp);
        self.problem = match &mut self.series {
            Series::Deck(deck, _) => {
                let begun = self.ahead.drain(..).find(|(progress, _)| *progress == deck.progress);
                let ready = begun.and_then(|(_, search)| search.join().ok());
                let (rest, problem) =
                    ready.unwrap_or_else(|| drawn((**deck).clone(), self.problem.number + 1))?;
                **deck = rest;
                problem
            }
            Series::Book(rest) => rest.next().ok_or("That is the last problem of the file.")?,
        };
        (self.wrong_moves, self.is_counted) = (0, false);
        self.look_ahead();
        Ok(self.session(settings.seed))
    }
}
