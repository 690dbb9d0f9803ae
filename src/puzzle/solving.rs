//! Solving a series of puzzles: following the player's moves, and counting how each puzzle went.

use plyboard::{History, Level, Outcome, Verdict};

use super::judging::{Finding, best_line, judge, solution_moves};
use super::problem::{Kind, Problem};
use super::progress::Attempt;
use super::routine::until_routine;
use super::series::Series;
use crate::analysis::endings::Endings;
use crate::game::exercise::{self, Entry, Standing};
use crate::game::origin::Origin;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::rules::Playable;
use crate::text::sentence;

/// How many sound moves hold a draw, unless the rest is routine sooner.
const MOVES_TO_HOLD: usize = 10;

/// A series of puzzles, and how the player is getting on with the present one.
pub struct Puzzles<G: Playable> {
    series: Box<dyn Series<G>>,
    problem: Problem<G>,
    /// How many right moves solve the puzzle, or 0 if it has to be played out.
    moves_needed: usize,
    /// Whether the player has tried a wrong move.
    has_stumbled: bool,
    has_had_help: bool,
    /// How the puzzle went, once that has been counted in the player's progress.
    counted_as: Option<Attempt>,
    /// Why the progress could not be stored, until the player has been told.
    warning: Option<String>,
    endings: Endings,
}

/// How many right moves solve `problem`, as far as that is known before any is played.
fn moves_needed<G: Playable>(problem: &Problem<G>) -> usize {
    let in_solution = problem.moves_made(&problem.solution);
    if in_solution == 0 && problem.goal == Some(Verdict::Draw) {
        MOVES_TO_HOLD
    } else {
        in_solution
    }
}

impl<G: Playable> Puzzles<G> {
    /// Starts on the first puzzle of `series`.
    pub fn new(mut series: impl Series<G> + 'static, endings: &Endings) -> anyhow::Result<Self> {
        let problem = series.next()?;
        Ok(Puzzles {
            series: Box::new(series),
            moves_needed: moves_needed(&problem),
            problem,
            has_stumbled: false,
            has_had_help: false,
            counted_as: None,
            warning: None,
            endings: endings.clone(),
        })
    }

    /// Leaves the present puzzle for the next one, or says why there is no other.
    pub fn advance(&mut self) -> anyhow::Result<()> {
        self.leave();
        self.problem = self.series.next()?;
        self.moves_needed = moves_needed(&self.problem);
        self.has_stumbled = false;
        self.has_had_help = false;
        self.counted_as = None;
        Ok(())
    }

    /// Every problem of the file, if the puzzles are from one.
    pub fn entries(&self) -> Vec<Entry<G>> {
        self.series.entries()
    }

    /// Lets the file's problem with this `number` be the next one, or says why it cannot.
    pub fn choose_next(&mut self, number: usize) -> anyhow::Result<()> {
        self.series.go_to(number)
    }

    /// Whether the present puzzle is a problem from a file.
    pub fn is_from_file(&self) -> bool {
        self.problem.is_from_file()
    }

    /// The move that the puzzle's author gives at the end of `game`, if that is one of their lines.
    pub fn authors_move(&self, game: &History<G>) -> Option<G::Move> {
        self.problem.authors_move(game.moves())
    }

    /// The present puzzle as a game against the best defence.
    pub fn session(&self, seed: u64) -> Session<G> {
        let settings = Settings {
            level: Level::EXPERT,
            seating: Seating::Versus(self.problem.side),
            seed,
            ..Settings::default()
        };
        if let Some(record) = &self.problem.authors_record {
            return exercise::session(record.clone(), self.problem.side, settings);
        }
        Session::new(&History::new(*self.problem.start()), settings).with_origin(Origin::Exercise)
    }

    /// The present puzzle's number.
    pub fn number(&self) -> usize {
        self.problem.number
    }

    /// What the present puzzle asks the player to do.
    pub fn task(&self) -> &str {
        &self.problem.task
    }

    /// How the player is doing in the series, if that is kept.
    pub fn standing(&self) -> Option<Standing> {
        let mut standing = self.series.standing()?;
        if self.counted_as == Some(Attempt::Helped) {
            standing
                .sentences
                .insert(0, "You had help, so this one does not count as solved.".into());
        }
        Some(standing)
    }

    /// Whether the present puzzle has been solved, lost or given up.
    pub fn is_over(&self) -> bool {
        self.counted_as.is_some()
    }

    /// Whether the player has solved the puzzle in `game`. A puzzle that was given up, as by showing
    /// its solution, cannot be solved any more.
    pub fn is_solved(&self, game: &History<G>) -> bool {
        self.counted_as != Some(Attempt::GivenUp) && self.is_complete(game)
    }

    /// Whether `game` has done what the puzzle asks. A solution stops once the rest is routine, so
    /// the game itself need not be over.
    pub fn is_complete(&self, game: &History<G>) -> bool {
        if self.moves_needed > 0 && self.problem.moves_made(game) >= self.moves_needed {
            return true;
        }
        match game.outcome() {
            Some(Outcome::Win(winner)) => winner == self.problem.side,
            Some(Outcome::Draw) => self.problem.goal == Some(Verdict::Draw),
            None => false,
        }
    }

    /// Checks the player's legal move `mv` at the end of `game`. A wrong move counts as a stumble,
    /// and the error says what is wrong with it.
    pub fn vet(&mut self, game: &History<G>, mv: G::Move) -> Result<(), String> {
        if self.needs_no_check(game, mv) {
            return Ok(());
        }
        match judge(&self.problem, game, mv, &self.endings) {
            Finding::Wrong(fault) => {
                self.has_stumbled = true;
                let name = game.position().name_move(mv);
                return Err(sentence(&format!("{name} {fault}. Try again")));
            }
            Finding::Proved => self.update_moves_needed(game, mv),
            Finding::Accepted => {}
        }
        Ok(())
    }

    /// Whether `mv` at the end of `game` is right without asking the analyst. That is so in a shot or
    /// a mistake, for the solution's own move and for any move once it is solved. A file's solution
    /// may be wrong, so its moves are always checked.
    fn needs_no_check(&self, game: &History<G>, mv: G::Move) -> bool {
        if self.problem.is_from_file() || self.problem.goal.is_some() {
            return false;
        }
        let mut line = game.moves().to_vec();
        line.push(mv);
        self.problem.solution.moves().starts_with(&line) || self.is_complete(game)
    }

    /// Works out again how many moves solve the puzzle, now that the proved move `mv` follows `game`.
    /// A right move may leave the solution's line, and the rest may then become routine sooner or later.
    fn update_moves_needed(&mut self, game: &History<G>, mv: G::Move) {
        let problem = &self.problem;
        if self.is_complete(game) {
            return;
        }
        if problem.is_authors_line(&[game.moves(), &[mv]].concat()) {
            self.moves_needed = moves_needed(problem);
            return;
        }
        let Some(goal) = problem.goal else { return };
        let mut solver = self.endings.solver(game.position());
        let after = game.position().play(mv);
        let Some(rest) = until_routine(&after, problem.side, goal, &mut solver) else { return };
        let mut line = game.clone();
        line.push(mv).expect("the move has been checked");
        for later in rest {
            line.push(later).expect("the solver gives legal moves");
        }
        self.moves_needed = problem.moves_made(&line);
        if goal == Verdict::Draw {
            self.moves_needed = self.moves_needed.min(MOVES_TO_HOLD);
        }
    }

    /// The moves of the present puzzle's solution, from its start.
    pub fn solution_moves(&self) -> Vec<G::Move> {
        solution_moves(&self.problem, &self.endings)
    }

    /// The `moves` of the present puzzle's solution, in words. If `game` has left that line, the best
    /// play from where it stands follows.
    pub fn solution(&self, moves: &[G::Move], game: &History<G>) -> String {
        let problem = &self.problem;
        let mut text = format!("The solution is {}.", problem.start().write_line(moves));
        if problem.kind == Some(Kind::Endings) && problem.solution.outcome().is_none() {
            text += " The rest is routine.";
        }
        let has_left_line = !moves.starts_with(game.moves());
        if has_left_line && game.outcome().is_none() && !self.is_complete(game) {
            let onward = game.position().write_line(&best_line(game, &self.endings));
            text += &format!(" From here: {onward}.");
        }
        text
    }

    /// Takes note of how `session` stands after a change, and counts a puzzle that is solved or lost.
    pub fn observe(&mut self, session: &Session<G>) {
        if session.facts().is_helped {
            self.has_had_help = true;
        }
        if self.is_complete(session.history()) {
            let attempt = if self.has_stumbled {
                Attempt::Stumbled
            } else if self.has_had_help {
                Attempt::Helped
            } else {
                Attempt::Clean
            };
            self.count(attempt);
        } else if session.outcome().is_some() {
            self.give_up();
        }
    }

    /// Gives the present puzzle up, unless it is over.
    pub fn give_up(&mut self) {
        self.count(Attempt::GivenUp);
    }

    /// Leaves the present puzzle. That costs nothing, but it does not wipe out a wrong move or a hint.
    fn leave(&mut self) {
        if self.has_stumbled {
            self.count(Attempt::GivenUp);
        } else if self.has_had_help {
            self.count(Attempt::Helped);
        }
    }

    /// Takes the present puzzle into the player's progress, unless that has been done.
    fn count(&mut self, attempt: Attempt) {
        if self.is_over() {
            return;
        }
        self.counted_as = Some(attempt);
        if let Err(error) = self.series.record(&self.problem, attempt) {
            self.warning = Some(sentence(&format!("{error:#}. Play goes on")));
        }
    }

    /// Why the player's progress could not be stored, if that has happened since the last call.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

impl<G: Playable> Drop for Puzzles<G> {
    /// Leaves the present puzzle, as the series ends.
    fn drop(&mut self) {
        self.leave();
    }
}
