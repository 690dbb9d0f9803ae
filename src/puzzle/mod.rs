//! Puzzles: positions in which the player has to find the right move.

pub mod book;
pub mod deck;
mod find;
mod hardness;
pub mod mistakes;
pub mod problem;
pub mod progress;
mod sample;
pub mod series;
mod shots;

use plyboard::{History, Level, Limit, Outcome};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::game::command::{Answer, Event, Refusal};
use crate::game::contest::{Contest, Standing};
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::words::{Scope, Word};
use crate::rules::Playable;
use crate::text::sentence;
use find::best_line;
use hardness::until_routine;
use problem::{Kind, Problem};
use progress::Attempt;
use series::Series;

/// A series of puzzles, and how the player is getting on with the present one.
pub struct Puzzles<G: Playable> {
    series: Box<dyn Series<G>>,
    problem: Problem<G>,
    /// The right moves that solve it; 0 if it has to be played out.
    needed: usize,
    has_stumbled: bool,
    /// Whether it has been taken into the player's progress.
    is_counted: bool,
    /// Why that progress could not be stored, until that has been told.
    warning: Option<String>,
    endings: Endings,
}

impl<G: Playable> Puzzles<G> {
    /// The first puzzle of `series`.
    pub fn new(mut series: impl Series<G> + 'static, endings: &Endings) -> anyhow::Result<Self> {
        let (problem, series, endings) = (series.next()?, Box::new(series), endings.clone());
        let needed = problem.moves_made(&problem.solution);
        Ok(Puzzles {
            series,
            problem,
            needed,
            has_stumbled: false,
            is_counted: false,
            warning: None,
            endings,
        })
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
        if !std::mem::replace(&mut self.is_counted, true) {
            let stored = self.series.record(&self.problem, attempt);
            self.warning = stored.err().map(|why| sentence(&format!("{why:#}. Play goes on")));
        }
    }

    /// The solution of the present puzzle, in words: its own, or else the best play that can be found.
    fn solution(&self) -> String {
        let (start, given) = (self.problem.start(), &self.problem.solution);
        let moves = match given.moves() {
            [_, ..] if self.problem.kind != Some(Kind::Mistakes) => given.moves().into(),
            _ => {
                let game = History::new(*start);
                let mut analyst = Analyst::new(&self.endings, &game, &Limit::default());
                analyst.advise(&game).first().map_or(Vec::new(), |&best| analyst.line(&game, best))
            }
        };
        let is_cut = self.problem.kind == Some(Kind::Endings) && given.outcome().is_none();
        format!(
            "The solution is {}.{}",
            start.write_line(&moves),
            if is_cut { " The rest is routine." } else { "" }
        )
    }

    /// What is wrong with `mv` at the end of `game`, if anything is.
    fn fault(&self, game: &History<G>, mv: G::Move) -> Option<String> {
        const SHOWN_PLIES: usize = 4;
        let analyst = || Analyst::new(&self.endings, game, &Limit::default());
        let given = &self.problem.solution;
        let is_given = given.moves().starts_with(&[game.moves(), &[mv]].concat());
        match self.problem.kind {
            Some(Kind::Endings) => analyst().failure(game, mv).map(|result| {
                let (after, solver) =
                    (game.position().play(mv), &mut self.endings.solver(game.position()));
                let line: Vec<_> = best_line(&after, solver).take(SHOWN_PLIES).collect();
                let proof = if line.is_empty() { "" } else { ", after " };
                format!("is wrong: it {result}{proof}{}", after.write_moves(&line))
            }),
            Some(_) if is_given || self.is_solved(game) => None,
            Some(Kind::Shots) if game.moves().is_empty() => Some("wins no material".into()),
            _ => book::refute(&mut analyst(), game, mv),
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

    /// That of the series.
    fn standing(&self) -> Option<Standing> {
        self.series.standing()
    }

    /// Refuses a move that falls short, and says why. After a right move in an ending, it looks
    /// afresh for where the rest becomes routine, as the line may not be the expected one.
    fn vet(&mut self, game: &History<G>, mv: G::Move) -> Result<(), Refusal> {
        let position = game.position();
        if let Some(why) = self.fault(game, mv) {
            self.has_stumbled = true;
            return Err(Refusal(sentence(&format!("{} {why}. Try again", position.name_move(mv)))));
        }
        if self.problem.kind == Some(Kind::Endings) && !self.is_solved(game) {
            let (solver, mut line) = (&mut self.endings.quick_solver(position), game.clone());
            let rest = until_routine(&position.play(mv), position.turn(), solver);
            [mv].into_iter()
                .chain(rest)
                .try_for_each(|mv| line.push(mv))
                .map_err(anyhow::Error::from)?;
            self.needed = self.problem.moves_made(&line);
        }
        Ok(())
    }

    /// A solution stops once the rest is easy, so as many right moves as it has will do.
    fn is_solved(&self, game: &History<G>) -> bool {
        let is_done = (1..=self.problem.moves_made(game)).contains(&self.needed);
        match game.outcome() {
            Some(outcome) if self.problem.kind.is_none() || !is_done => {
                outcome == Outcome::Win(self.problem.start().turn())
            }
            _ => is_done,
        }
    }

    /// Shows the solution, which gives the puzzle up, and refuses what a puzzle has no room for.
    fn answer(&mut self, word: Word, _: &Session<G>) -> Option<Answer<G>> {
        Some(match word {
            Word::Draw => Err("There are no draws in a puzzle, unless they are played out.".into()),
            Word::Ballot | Word::Ballots => Err("A ballot is for a game: type new for one.".into()),
            Word::Level | Word::Strength => {
                Err("A puzzle is always defended as well as can be.".into())
            }
            Word::Solution => {
                self.count(Attempt::GivenUp);
                Ok([Event::Said(self.solution())]
                    .into_iter()
                    .chain(self.warning.take().map(Event::Warned))
                    .collect())
            }
            _ => return None,
        })
    }

    /// Counts a puzzle that has been solved or lost.
    fn observe(&mut self, session: &Session<G>) -> Option<String> {
        match self.is_solved(session.history()) {
            true if self.has_stumbled => self.count(Attempt::Stumbled),
            true if session.facts().is_helped => self.count(Attempt::Helped),
            true => self.count(Attempt::Clean),
            false if session.outcome().is_some() => self.count(Attempt::GivenUp),
            false => {}
        }
        self.warning.take()
    }

    /// The next puzzle. One that is left unsolved is given up.
    fn next(&mut self, _: &Session<G>, settings: Settings) -> Result<Session<G>, Refusal> {
        self.count(Attempt::GivenUp);
        self.problem = self.series.next()?;
        self.needed = self.problem.moves_made(&self.problem.solution);
        (self.has_stumbled, self.is_counted) = (false, false);
        Ok(self.session(settings.seed))
    }
}
