//! One game in progress: who plays, the moves so far, undo and the result.

use plyboard::{DrawRule, History, MoveError, Outcome, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::games::Playable;
use super::puzzle::{self, Puzzle};
use crate::text::sentence;
use plyboard::Level;

/// Who plays which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// A person plays this side against the computer.
    Versus(Side),
    TwoPlayer,
    Watch,
}

/// How a game is played, apart from its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub seating: Seating,
    pub seed: u64,
}

impl Default for Settings {
    /// The first side against `medium`.
    fn default() -> Self {
        Settings { level: Level::default(), seating: Seating::Versus(Side::First), seed: 0 }
    }
}

impl Settings {
    /// The same settings with the seed of the next game.
    pub fn reseeded(self) -> Self {
        Settings { seed: Xoshiro256PlusPlus::seed_from_u64(self.seed).random(), ..self }
    }

    /// The computer that these settings describe.
    pub fn computer<G: Playable>(self) -> plyboard::Computer<G> {
        let mut computer = plyboard::Computer::new(self.level);
        plyboard::Player::new_game(&mut computer, self.seed);
        computer
    }
}

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session<G: Playable> {
    pub history: History<G>,
    /// Moves taken back, the next to redo last.
    pub undone: Vec<G::Move>,
    pub resigned: Option<Side>,
    pub settings: Settings,
    pub puzzle: Option<Puzzle<G>>,
    /// The name that the game had in the file it came from.
    pub event: Option<String>,
}

impl<G: Playable> Session<G> {
    /// A game about to begin at `start`.
    pub fn new(start: G, settings: Settings) -> Self {
        Session {
            history: History::new(start),
            undone: Vec::new(),
            resigned: None,
            settings,
            puzzle: None,
            event: None,
        }
    }

    /// A puzzle drawn from the games that begin at `origin`, against perfect defence.
    pub fn of_puzzle(origin: G, stage: usize, seed: u64) -> Result<Self, String> {
        let puzzle = Puzzle::draw(origin, stage, seed)?;
        let settings = Settings {
            level: Level::EXPERT,
            seating: Seating::Versus(puzzle.position.turn()),
            seed,
        };
        Ok(Session { puzzle: Some(puzzle), ..Session::new(puzzle.position, settings) })
    }

    /// The next game like this one. After a solved puzzle, that is a longer puzzle.
    pub fn rematch(&self) -> Result<Self, String> {
        let settings = self.settings.reseeded();
        match self.puzzle {
            Some(puzzle) => Session::of_puzzle(
                puzzle.origin,
                puzzle.stage + usize::from(self.is_solved()),
                settings.seed,
            ),
            None => Ok(Session::new(self.history.positions()[0], settings)),
        }
    }

    /// This game cut back to `plies` moves, to be played on from there.
    pub fn branched(&self, plies: usize) -> Self {
        let mut branch = Session { undone: Vec::new(), resigned: None, ..self.clone() };
        while branch.history.moves().len() > plies {
            branch.history.pop();
        }
        branch
    }

    /// The current position.
    pub fn position(&self) -> &G {
        self.history.position()
    }

    /// Whether a person plays `side`.
    pub fn is_human(&self, side: Side) -> bool {
        self.settings.seating == Seating::TwoPlayer
            || self.settings.seating == Seating::Versus(side)
    }

    /// Whether the game goes on and waits for a person.
    pub fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.is_human(self.position().turn())
    }

    /// Whether the game goes on and waits for the computer.
    pub fn awaits_computer(&self) -> bool {
        self.outcome().is_none() && !self.is_human(self.position().turn())
    }

    /// The outcome, by the rules or by resignation.
    pub fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|loser| Outcome::Win(loser.other())).or_else(|| self.history.outcome())
    }

    /// Whether this is a puzzle that the player has won.
    pub fn is_solved(&self) -> bool {
        self.puzzle
            .is_some_and(|puzzle| self.outcome() == Some(Outcome::Win(puzzle.position.turn())))
    }

    /// Who won and why, such as `Green wins (Red cannot move)`.
    pub fn result(&self) -> Option<String> {
        let (outcome, position) = (self.outcome()?, self.position());
        let why = match (self.resigned, position.outcome(), self.history.draw_rule()) {
            (Some(loser), ..) => format!("{} resigns", position.side_name(loser)),
            (_, Some(_), _) => position.ending(),
            (.., Some(DrawRule::Repetition)) => "the same position three times".into(),
            _ => "40 moves each with no capture and no move by a man".into(),
        };
        Some(match outcome {
            Outcome::Win(winner) => format!("{} wins ({why})", position.side_name(winner)),
            Outcome::Draw => format!("draw ({why})"),
        })
    }

    /// The legal moves as text; none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        let moves =
            if self.outcome().is_none() { self.position().legal_moves() } else { Vec::new() };
        moves.into_iter().map(|mv| self.position().write_move(mv)).collect()
    }

    /// Reads a typed move. A refusal says what is wrong and what would work.
    pub fn read_move(&self, text: &str) -> Result<G::Move, String> {
        if self.outcome().is_some() {
            return Err("The game is over.".into());
        }
        self.position().parse_move(text).map_err(|error| self.refusal(&error))
    }

    /// The cause of a refused move, followed by what would work.
    pub fn refusal(&self, error: &MoveError) -> String {
        const LISTED: usize = 12;
        let legal = self.legal_moves();
        let more = if legal.len() > LISTED { " ..." } else { "" };
        let cause = sentence(&error.to_string());
        match error {
            MoveError::Ambiguous(_) => format!("{cause} Which one? Give the whole path."),
            _ => {
                format!("{cause} Legal moves: {}{more}", legal[..legal.len().min(LISTED)].join(" "))
            }
        }
    }

    /// Plays a move, which replaces any line that was undone. A puzzle refuses a wrong one.
    pub fn play(&mut self, mv: G::Move) -> Result<(), String> {
        if self.puzzle.is_some() && self.awaits_human() {
            puzzle::refute(self.position(), mv).map_or(Ok(()), Err)?;
        }
        self.history.push(mv).map_err(|error| self.refusal(&error))?;
        self.undone.clear();
        Ok(())
    }

    /// The position before the last move, and that move.
    pub fn last_move(&self) -> Option<(G, G::Move)> {
        let mv = *self.history.moves().last()?;
        Some((self.history.positions()[self.history.moves().len() - 1], mv))
    }

    /// Whether undo and redo stop at a position with `side` to move.
    fn rests_at(&self, side: Side) -> bool {
        self.is_human(side) || self.settings.seating == Seating::Watch
    }

    /// Takes back a resignation, or else the moves since a person was last to move.
    ///
    /// A scan back from the end finds that point in as many steps as there are moves to undo.
    pub fn undo(&mut self) -> Result<(), String> {
        if self.resigned.take().is_some() {
            return Ok(());
        }
        let earlier = &self.history.positions()[..self.history.moves().len()];
        let target = earlier.iter().rposition(|position| self.rests_at(position.turn()));
        for _ in target.ok_or("There is no move to undo.")?..earlier.len() {
            self.undone.extend(self.history.pop());
        }
        Ok(())
    }

    /// Plays undone moves again until a person is to move.
    pub fn redo(&mut self) -> Result<(), String> {
        if self.undone.is_empty() || self.resigned.is_some() {
            return Err("There is no move to redo.".into());
        }
        while let Some(mv) = self.undone.pop() {
            self.history.push(mv).map_err(|error| error.to_string())?;
            if self.rests_at(self.position().turn()) {
                break;
            }
        }
        Ok(())
    }

    /// The side that would resign now: the one person, or of two the one to move.
    pub fn resigner(&self) -> Result<Side, String> {
        match self.settings.seating {
            _ if self.outcome().is_some() => Err("The game is over.".into()),
            Seating::Watch => Err("You are only watching.".into()),
            Seating::Versus(side) => Ok(side),
            Seating::TwoPlayer => Ok(self.position().turn()),
        }
    }

    /// Gives up the game.
    pub fn resign(&mut self) -> Result<(), String> {
        self.resigned = Some(self.resigner()?);
        Ok(())
    }

    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        let how = match (self.puzzle, self.settings.seating) {
            (Some(puzzle), _) => format!("puzzle {}", puzzle.stage + 1),
            (_, Seating::TwoPlayer) => "two players".into(),
            (_, Seating::Watch) => format!("watching {}", self.settings.level),
            (_, Seating::Versus(_)) => self.settings.level.to_string(),
        };
        format!("{}, {how}", self.position().title())
    }
}
