//! Solving a series of puzzles: judging each move, and counting how each puzzle went.

use plyboard::{History, Level, Limit, Outcome, Verdict};

use super::hardness::until_routine;
use super::problem::{Kind, Problem};
use super::progress::Attempt;
use super::series::{Series, Standing};
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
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
    has_stumbled: bool,
    has_had_help: bool,
    /// Whether the puzzle has been taken into the player's progress.
    is_counted: bool,
    /// Why the progress could not be stored, until the player has been told.
    warning: Option<String>,
    endings: Endings,
}

/// What the analyst makes of a move in a puzzle.
enum Finding {
    /// It is proved to reach the puzzle's goal.
    Proved,
    /// Nothing was found against it.
    Accepted,
    /// It falls short, as this rest of a sentence says.
    Wrong(String),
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
            is_counted: false,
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
        self.is_counted = false;
        Ok(())
    }

    /// The present puzzle as a game against the best defence.
    pub fn session(&self, seed: u64) -> Session<G> {
        let settings = Settings {
            level: Level::EXPERT,
            seating: Seating::Versus(self.problem.side),
            seed,
            ..Settings::default()
        };
        Session::new(&History::new(*self.problem.start()), settings).with_origin(Origin::Puzzle)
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
        self.series.standing()
    }

    /// Whether the present puzzle has been solved, lost or given up.
    pub fn is_over(&self) -> bool {
        self.is_counted
    }

    /// Whether `game` has done what the puzzle asks. A solution stops once the rest is routine, so
    /// the game itself need not be over.
    pub fn is_solved(&self, game: &History<G>) -> bool {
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
        match self.judge(game, mv) {
            Finding::Wrong(fault) => {
                self.has_stumbled = true;
                let name = game.position().name_move(mv);
                return Err(sentence(&format!("{name} {fault}. Try again")));
            }
            Finding::Proved => self.measure_rest(game, mv),
            Finding::Accepted => {}
        }
        Ok(())
    }

    /// Judges `mv` at the end of `game`. A file may have more than one solution, or a wrong one, so
    /// its own moves get no favour.
    fn judge(&self, game: &History<G>, mv: G::Move) -> Finding {
        let Problem { kind, goal, solution, .. } = &self.problem;
        let is_from_file = kind.is_none();
        let line = [game.moves(), &[mv]].concat();
        let follows_solution = solution.moves().starts_with(&line);
        if !is_from_file && goal.is_none() && (follows_solution || self.is_solved(game)) {
            return Finding::Accepted;
        }
        let mut analyst = Analyst::new(&self.endings, game, &Limit::default());
        let fault = match goal.and_then(|goal| analyst.meets(game, mv, goal)) {
            Some(Ok(())) => return Finding::Proved,
            Some(Err(result)) if is_from_file => format!("is wrong, by proof: it {result}"),
            Some(Err(result)) => format!("is wrong: it {result}"),
            None if *kind == Some(Kind::Shots) && game.moves().is_empty() => {
                "wins no material".into()
            }
            None => match analyst.refute(game, mv) {
                Some(fault) => fault,
                None => return Finding::Accepted,
            },
        };
        let replies = game.position().write_moves(&analyst.replies(game, mv));
        if replies.is_empty() {
            Finding::Wrong(fault)
        } else {
            Finding::Wrong(format!("{fault}, after {replies}"))
        }
    }

    /// After the proved move `mv`, works out again how many moves it takes until the rest is routine.
    /// A file's solution says how far to go, so there it changes nothing.
    fn measure_rest(&mut self, game: &History<G>, mv: G::Move) {
        let Problem { kind, side, goal, solution, .. } = &self.problem;
        let has_length_from_file = kind.is_none() && !solution.moves().is_empty();
        if has_length_from_file || self.is_solved(game) {
            return;
        }
        let Some(goal) = *goal else { return };
        let mut solver = self.endings.solver(game.position());
        let after = game.position().play(mv);
        let Some(rest) = until_routine(&after, *side, goal, &mut solver) else { return };
        let mut line = game.clone();
        for mv in [mv].into_iter().chain(rest) {
            line.push(mv).expect("the move was checked, and the solver gives legal moves");
        }
        self.moves_needed = self.problem.moves_made(&line);
        if goal == Verdict::Draw {
            self.moves_needed = self.moves_needed.min(MOVES_TO_HOLD);
        }
    }

    /// The solution of the present puzzle, in words. If `game` has left that line, the best play
    /// from where it stands follows.
    pub fn solution(&self, game: &History<G>) -> String {
        let Problem { kind, solution, .. } = &self.problem;
        let start = self.problem.start();
        // A mistake's own solution is one move, which says too little.
        let moves = if solution.moves().is_empty() || *kind == Some(Kind::Mistakes) {
            self.best_line(&History::new(*start))
        } else {
            solution.moves().to_vec()
        };
        let mut text = format!("The solution is {}.", start.write_line(&moves));
        if *kind == Some(Kind::Endings) && solution.outcome().is_none() {
            text += " The rest is routine.";
        }
        let has_left_line = !moves.starts_with(game.moves());
        if has_left_line && game.outcome().is_none() && !self.is_solved(game) {
            let onward = game.position().write_line(&self.best_line(game));
            text += &format!(" From here: {onward}.");
        }
        text
    }

    /// The best play that the analyst can find at the end of `game`.
    fn best_line(&self, game: &History<G>) -> Vec<G::Move> {
        let mut analyst = Analyst::new(&self.endings, game, &Limit::default());
        match analyst.advise(game).first() {
            Some(&best) => analyst.line(game, best),
            None => Vec::new(),
        }
    }

    /// Takes note of how `session` stands after a change, and counts a puzzle that is solved or lost.
    pub fn observe(&mut self, session: &Session<G>) {
        if session.facts().is_helped {
            self.has_had_help = true;
        }
        if self.is_solved(session.history()) {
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
        if self.is_counted {
            return;
        }
        self.is_counted = true;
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
