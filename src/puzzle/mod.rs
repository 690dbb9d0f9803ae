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

use plyboard::{History, Level, Limit, Outcome, Verdict};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::game::command::{Answer, Event, Refusal};
use crate::game::contest::{Contest, Standing};
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::words::{Scope, Word};
use crate::rules::Playable;
use crate::text::sentence;
use hardness::until_routine;
use problem::{Kind, Problem};
use progress::Attempt;
use series::Series;

/// The sound moves after which a draw counts as held, unless the rest is routine sooner.
const MOVES_TO_HOLD: usize = 10;

/// A series of puzzles, and how the player is getting on with the present one.
pub struct Puzzles<G: Playable> {
    series: Box<dyn Series<G>>,
    problem: Problem<G>,
    /// The right moves that solve it; 0 if it has to be played out.
    needed: usize,
    has_stumbled: bool,
    has_had_help: bool,
    /// Whether it has been taken into the player's progress.
    is_counted: bool,
    /// Why that progress could not be stored, until that has been told.
    warning: Option<String>,
    endings: Endings,
}

/// The right moves that solve `problem`, until play shows otherwise.
fn first_needed<G: Playable>(problem: &Problem<G>) -> usize {
    match problem.moves_made(&problem.solution) {
        0 if problem.goal == Some(Verdict::Draw) => MOVES_TO_HOLD,
        given => given,
    }
}

impl<G: Playable> Drop for Puzzles<G> {
    /// Leaving does not wipe out a wrong move or a hint.
    fn drop(&mut self) {
        if self.has_stumbled || self.has_had_help {
            self.count(if self.has_stumbled { Attempt::GivenUp } else { Attempt::Helped });
        }
    }
}

impl<G: Playable> Puzzles<G> {
    /// The first puzzle of `series`.
    pub fn new(mut series: impl Series<G> + 'static, endings: &Endings) -> anyhow::Result<Self> {
        let (problem, series, endings) = (series.next()?, Box::new(series), endings.clone());
        let needed = first_needed(&problem);
        Ok(Puzzles {
            series,
            problem,
            needed,
            has_stumbled: false,
            has_had_help: false,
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
            seating: Seating::Versus(self.problem.side),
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

    /// The solution of the present puzzle, in words: its own, or else the best play that can be
    /// found. If `game` has left that line, the best play from where it stands follows.
    fn solution(&self, game: &History<G>) -> String {
        let (start, given) = (self.problem.start(), &self.problem.solution);
        let best = |game: &History<G>| {
            let mut analyst = Analyst::new(&self.endings, game, &Limit::default());
            analyst.advise(game).first().map_or(Vec::new(), |&best| analyst.line(game, best))
        };
        let moves = match given.moves() {
            [_, ..] if self.problem.kind != Some(Kind::Mistakes) => given.moves().into(),
            _ => best(&History::new(*start)),
        };
        let onward = match moves.starts_with(game.moves())
            || game.outcome().is_some()
            || self.is_solved(game)
        {
            true => String::new(),
            false => format!(" From here: {}.", game.position().write_line(&best(game))),
        };
        let is_cut = self.problem.kind == Some(Kind::Endings) && given.outcome().is_none();
        format!(
            "The solution is {}.{}{onward}",
            start.write_line(&moves),
            if is_cut { " The rest is routine." } else { "" }
        )
    }

    /// What is wrong with `mv` at the end of `game`, with the play that shows it; or else whether it is
    /// proved to keep the goal. A file may have more than one solution, or a mistake, so its own moves
    /// get no favour.
    fn judge(&self, game: &History<G>, mv: G::Move) -> Result<bool, String> {
        let Problem { kind, goal, solution, .. } = &self.problem;
        let is_given = solution.moves().starts_with(&[game.moves(), &[mv]].concat());
        if kind.is_some() && goal.is_none() && (is_given || self.is_solved(game)) {
            return Ok(false);
        }
        let mut analyst = Analyst::new(&self.endings, game, &Limit::default());
        let why = match (goal.and_then(|goal| analyst.meets(game, mv, goal)), kind) {
            (Some(Ok(())), _) => return Ok(true),
            (Some(Err(result)), Some(_)) => format!("is wrong: it {result}"),
            (Some(Err(result)), None) => format!("is wrong, by proof: it {result}"),
            (None, Some(Kind::Shots)) if game.moves().is_empty() => "wins no material".into(),
            (None, _) => match analyst.refute(game, mv) {
                Some(why) => why,
                None => return Ok(false),
            },
        };
        let replies = game.position().write_moves(&analyst.replies(game, mv));
        Err(if replies.is_empty() { why } else { format!("{why}, after {replies}") })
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

    /// What the puzzle asks the player to do.
    fn briefing(&self, _: &Session<G>) -> Option<String> {
        Some(self.problem.task.clone())
    }

    /// How the player is doing in the series.
    fn standing(&self) -> Option<Standing> {
        self.series.standing()
    }

    /// Refuses a move that falls short, and says why. After a proved one it looks afresh for where
    /// the rest becomes routine, unless a file's solution says how far to go.
    fn vet(&mut self, game: &History<G>, mv: G::Move) -> Result<(), Refusal> {
        let (position, verdict) = (game.position(), self.judge(game, mv));
        self.has_stumbled |= verdict.is_err();
        let is_proved = verdict.map_err(|why| {
            Refusal(sentence(&format!("{} {why}. Try again", position.name_move(mv))))
        })?;
        let Problem { kind, side, goal, solution, .. } = &self.problem;
        let is_open =
            is_proved && !self.is_solved(game) && (kind.is_some() || solution.moves().is_empty());
        let rest = |goal| {
            until_routine(&position.play(mv), *side, goal, &mut self.endings.solver(position))
        };
        if is_open && let Some(rest) = goal.and_then(rest) {
            let mut line = game.clone();
            [mv].into_iter()
                .chain(rest)
                .try_for_each(|mv| line.push(mv))
                .map_err(anyhow::Error::from)?;
            let most = if *goal == Some(Verdict::Draw) { MOVES_TO_HOLD } else { usize::MAX };
            self.needed = self.problem.moves_made(&line).min(most);
        }
        Ok(())
    }

    /// A solution stops once the rest is easy, so as many right moves as it has will do.
    fn is_solved(&self, game: &History<G>) -> bool {
        let is_done = (1..=self.problem.moves_made(game)).contains(&self.needed);
        is_done
            || match game.outcome() {
                Some(Outcome::Draw) => self.problem.goal == Some(Verdict::Draw),
                outcome => outcome == Some(Outcome::Win(self.problem.side)),
            }
    }

    /// Shows the solution, which gives the puzzle up, and refuses what a puzzle has no room for.
    fn answer(&mut self, word: Word, session: &Session<G>) -> Option<Answer<G>> {
        Some(match word {
            Word::Draw => Err("There are no draws in a puzzle, unless they are played out.".into()),
            Word::Ballot | Word::Ballots => Err("A ballot is for a game: type new for one.".into()),
            Word::Level | Word::Strength => {
                Err("A puzzle is always defended as well as can be: type new for a game.".into())
            }
            Word::Solution => {
                self.count(Attempt::GivenUp);
                Ok([Event::Said(self.solution(session.history()))]
                    .into_iter()
                    .chain(self.warning.take().map(Event::Warned))
                    .collect())
            }
            _ => return None,
        })
    }

    /// Counts a puzzle that has been solved or lost.
    fn observe(&mut self, session: &Session<G>) -> Option<String> {
        self.has_had_help |= session.facts().is_helped;
        match self.is_solved(session.history()) {
            true if self.has_stumbled => self.count(Attempt::Stumbled),
            true if self.has_had_help => self.count(Attempt::Helped),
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
        self.needed = first_needed(&self.problem);
        (self.has_stumbled, self.has_had_help, self.is_counted) = (false, false, false);
        Ok(self.session(settings.seed))
    }
}
