//! One game in progress: its record, who plays it, and what they may do.

use anyhow::Context;
use plyboard::{DrawRule, Forfeit, History, Level, MoveError, Outcome, Side, Weights};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::ballots::ballots;
use super::games::Playable;
use super::opponent::Opponent;
use super::puzzle::Puzzle;
use super::record::{Conclusion, NodeId, Record};
use super::refusal::Refusal;
use super::settings::{Rematch, Seating, Settings};
use crate::text::timestamp;

/// The tags that name the first and the second mover, in every game.
pub const PLAYER_TAGS: [&str; 2] = ["Black", "White"];

/// A move, after the position that it is played in.
pub type Played<G> = (G, <G as plyboard::Game>::Move);

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Session<G: Playable> {
    pub record: Record<G>,
    settings: Settings,
    pub opponent: Opponent<G>,
    /// Why the bot forfeited, if it did in this run.
    pub forfeit: Option<Forfeit>,
    pub puzzle: Option<Puzzle<G>>,
    /// Whether the game was opened from a file, so that its moves and players are not ours to change.
    is_copy: bool,
    /// Whether the player has had a hint, the coach, an undo or a head start.
    pub is_helped: bool,
    /// Whether the first three moves were drawn by lot.
    pub is_ballot: bool,
}

impl<G: Playable> Session<G> {
    /// A game about to begin at `start`, tagged with today's date and its players.
    pub fn new(start: G, settings: Settings) -> Self {
        let mut record = Record::new(start);
        record.add_tag("Event", start.title());
        record.add_tag("Date", timestamp(std::time::SystemTime::now())[..10].replace('-', "."));
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
            record.add_tag(tag, settings.player_name(side));
        }
        Session::of_record(record, settings)
    }

    /// The game of `record`, to go on from its cursor.
    pub fn of_record(record: Record<G>, settings: Settings) -> Self {
        Session {
            record,
            settings,
            puzzle: None,
            is_copy: false,
            is_helped: false,
            is_ballot: false,
            opponent: Opponent::Level,
            forfeit: None,
        }
    }

    /// A `puzzle`, against the best defence.
    pub fn of_puzzle(puzzle: Puzzle<G>, seed: u64) -> Self {
        let (start, seating) = (puzzle.position, Seating::Versus(puzzle.position.turn()));
        Session {
            puzzle: Some(puzzle),
            ..Session::new(start, Settings { level: Level::EXPERT, seating, seed })
        }
    }

    /// Plays one of the three-move openings, drawn by the seed, in a game that has not begun.
    pub fn draw_ballot(&mut self) -> anyhow::Result<()> {
        let all = ballots(self.position())
            .context("ballots are for 8x8 checkers from its usual start")?;
        let drawn = all.choose(&mut Xoshiro256PlusPlus::seed_from_u64(self.settings.seed));
        self.open_with(drawn.map_or(&[], History::moves))
    }

    /// Plays the moves of a ballot.
    fn open_with(&mut self, moves: &[G::Move]) -> anyhow::Result<()> {
        self.is_ballot = true;
        Ok(moves.iter().try_for_each(|&mv| self.record.play(mv))?)
    }

    /// The next game like this one, or the next puzzle. A ballot is played again with the sides swapped.
    pub fn rematch(&self, how: Rematch) -> anyhow::Result<Self> {
        if let Some(puzzle) = &self.puzzle {
            return Ok(Session::of_puzzle(puzzle.next()?, self.settings.reseeded().seed));
        }
        let how = if self.is_ballot && how == Rematch::Same { Rematch::Swapped } else { how };
        let mut next =
            Session::new(*self.record.position(NodeId::START), self.settings.for_rematch(how)?);
        if how != Rematch::Harder {
            next.set_opponent(self.opponent.clone());
        }
        if self.is_ballot {
            let game = self.record.history_to(self.record.line_end(NodeId::START));
            next.open_with(&game.moves()[..game.moves().len().min(3)])?;
        }
        Ok(next)
    }

    /// Whether the game was opened from a file.
    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    /// Marks the game as opened from a file, so that nothing of it is lost by playing on.
    pub fn mark_as_copy(&mut self) {
        self.is_copy = true;
        self.record.keep_moves();
    }

    /// Who plays, and how well.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings, and with them the players' names where those were ours.
    pub fn set_settings(&mut self, settings: Settings) {
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS).filter(|_| !self.is_copy) {
            self.record.replace_tag(
                tag,
                &self.settings.player_name(side),
                settings.player_name(side),
            );
        }
        self.settings = settings;
    }

    /// Changes the opponent, and with it the name of a level that a bot replaces.
    pub fn set_opponent(&mut self, opponent: Opponent<G>) {
        for tag in PLAYER_TAGS.into_iter().filter(|_| opponent.is_bot() && !self.is_copy) {
            self.record.replace_tag(
                tag,
                &format!("plyboard {}", self.settings.level),
                "Bot".into(),
            );
        }
        self.opponent = opponent;
    }

    /// The weights that the computer scores positions by.
    pub fn weights(&self) -> Weights<G> {
        if let Opponent::Weighted(weights) = &self.opponent {
            weights.clone()
        } else {
            Weights::default()
        }
    }

    /// Fails if the game cannot go on without a bot that is not running.
    pub fn check_opponent(&self) -> anyhow::Result<()> {
        let is_missing = matches!(self.opponent, Opponent::Bot(None)) && self.outcome().is_none();
        anyhow::ensure!(
            !is_missing,
            "this game is against a bot, and no file holds its command: resume it with --bot COMMAND, or --level for the computer"
        );
        Ok(())
    }

    /// Whether the result belongs in the player's record against the levels.
    pub fn is_rated(&self) -> bool {
        self.settings.you().is_some()
            && self.puzzle.is_none()
            && !self.is_copy
            && matches!(self.opponent, Opponent::Level)
    }

    /// The game so far.
    pub fn history(&self) -> &History<G> {
        self.record.history()
    }

    /// The current position.
    pub fn position(&self) -> &G {
        self.history().position()
    }

    /// The last move.
    pub fn last_move(&self) -> Option<Played<G>> {
        let (before, mv) = self.record.origin(self.record.cursor())?;
        Some((*self.record.position(before), mv))
    }

    /// The moves that the last mover has made in a row, in order.
    pub fn last_turn(&self) -> Vec<Played<G>> {
        self.turns().next().unwrap_or_default()
    }

    /// Each side's runs of moves, the latest first.
    pub fn turns(&self) -> impl Iterator<Item = Vec<Played<G>>> {
        let game = self.history();
        let mut moves =
            game.positions().iter().copied().zip(game.moves().iter().copied()).rev().peekable();
        std::iter::from_fn(move || {
            let side = moves.peek()?.0.turn();
            let mut turn: Vec<_> =
                std::iter::from_fn(|| moves.next_if(|(before, _)| before.turn() == side)).collect();
            turn.reverse();
            Some(turn)
        })
    }

    /// Whether the game goes on and waits for a person.
    pub fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.settings.is_human(self.position().turn())
    }

    /// Whether the game goes on and waits for the computer.
    pub fn awaits_computer(&self) -> bool {
        self.outcome().is_none() && !self.settings.is_human(self.position().turn())
    }

    /// The outcome, by the rules or by the players' word.
    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome(self.record.cursor())
    }

    /// Whether this is a puzzle that the player has won.
    pub fn is_solved(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.is_solved_by(self.history()))
    }

    /// Who won and why, such as `Green wins (Red cannot move)`.
    pub fn result(&self) -> Option<String> {
        self.result_at(self.record.cursor())
    }

    /// The same for a game that stands at `node`.
    pub fn result_at(&self, node: NodeId) -> Option<String> {
        let why = self.reason_at(node);
        Some(match self.record.outcome(node)? {
            Outcome::Win(winner) => format!("{} wins ({why})", self.position().side_name(winner)),
            Outcome::Draw => format!("draw ({why})"),
        })
    }

    /// Why the game is over at `node`.
    pub fn reason_at(&self, node: NodeId) -> String {
        let position = self.record.position(node);
        match (self.record.conclusion(node), position.outcome()) {
            (Some(Conclusion::Resigned(loser)), _)
                if self.opponent.is_bot() && !self.settings.is_human(loser) =>
            {
                let why = self.forfeit.as_ref().map_or(String::new(), |why| format!(": {why}"));
                format!("{} forfeits{why}", position.side_name(loser))
            }
            (Some(Conclusion::Resigned(loser)), _) => {
                format!("{} resigns", position.side_name(loser))
            }
            (Some(Conclusion::DrawAgreed), _) => "agreed".into(),
            (_, Some(_)) => position.ending(),
            _ if self.record.history_to(node).draw_rule() == Some(DrawRule::Repetition) => {
                "the same position three times".into()
            }
            _ => "40 moves each with no capture and no move by a man".into(),
        }
    }

    /// The legal moves at `node`, as text; none if the game is over there.
    pub fn legal_moves(&self, node: NodeId) -> Vec<String> {
        let position = self.record.position(node);
        let moves =
            if self.record.outcome(node).is_none() { position.legal_moves() } else { Vec::new() };
        moves.into_iter().map(|mv| position.write_move(mv)).collect()
    }

    /// Reads a move typed at `node`.
    pub fn read_move(&self, node: NodeId, text: &str) -> Result<G::Move, Refusal> {
        if self.record.outcome(node).is_some() {
            return Err(Refusal::GameOver);
        }
        let read = self.record.position(node).parse_move(text);
        read.map_err(|error| Refusal::BadMove(error, self.legal_moves(node)))
    }

    /// The refusal of a move in the current position.
    pub fn refusal(&self, error: MoveError) -> Refusal {
        Refusal::BadMove(error, self.legal_moves(self.record.cursor()))
    }

    /// Plays a move, which replaces any line that was undone. A puzzle refuses a wrong one.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let is_answer = self.awaits_human();
        if let Some(puzzle) = self.puzzle.as_mut().filter(|_| is_answer)
            && let Some(why) = puzzle.refute(self.record.history(), mv)
        {
            puzzle.wrong_moves += 1;
            return Err(Refusal::WrongAnswer(why));
        }
        // Playing on from the middle of a line takes back its later moves.
        self.is_helped |= !self.record.children(self.record.cursor()).is_empty();
        self.record.play(mv).map_err(|error| self.refusal(error))
    }

    /// Whether undo and redo stop at `position`.
    fn rests_at(&self, position: &G) -> bool {
        self.settings.is_human(position.turn()) || self.settings.seating == Seating::Watch
    }

    /// Takes back the game's conclusion, or else the moves since a person was last to move, and
    /// returns those from the last to the first.
    ///
    /// A scan back from the end finds that point: O(u) time and space for u moves to undo.
    pub fn undo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let cursor = self.record.cursor();
        if self.record.conclusion(cursor).is_some() {
            self.record.conclude(cursor, None);
            self.is_helped = true;
            return Ok(Vec::new());
        }
        let earlier = &self.history().positions()[..self.history().moves().len()];
        let count = earlier.iter().rev().position(|position| self.rests_at(position));
        let moves = 0..=count.ok_or(Refusal::NothingToUndo)?;
        self.is_helped = true;
        Ok(moves.filter_map(|_| self.record.undo().map(|mv| (*self.position(), mv))).collect())
    }

    /// Plays undone moves again until a person is to move, and returns them.
    pub fn redo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let mut moves = Vec::new();
        while self.record.conclusion(self.record.cursor()).is_none() && self.record.redo().is_some()
        {
            moves.extend(self.last_move());
            if self.rests_at(self.position()) {
                break;
            }
        }
        if moves.is_empty() { Err(Refusal::NothingToRedo) } else { Ok(moves) }
    }

    /// The side that a command is for: the one person, or of two the one to move.
    pub fn acting_side(&self) -> Result<Side, Refusal> {
        match self.settings.seating {
            _ if self.outcome().is_some() => Err(Refusal::GameOver),
            Seating::Watch => Err(Refusal::Watching),
            Seating::Versus(side) => Ok(side),
            Seating::TwoPlayer => Ok(self.position().turn()),
        }
    }

    /// Gives up the game.
    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.record.conclude(self.record.cursor(), Some(Conclusion::Resigned(self.acting_side()?)));
        Ok(())
    }

    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        let how = match (&self.puzzle, self.settings.seating) {
            (Some(puzzle), _) => format!("puzzle {}", puzzle.number),
            (_, Seating::TwoPlayer) => "two players".into(),
            (_, Seating::Watch) => format!("watching {}", self.settings.level),
            _ if self.opponent.is_bot() => "a bot".into(),
            (_, Seating::Versus(_)) => self.settings.level.to_string(),
        };
        let weighted =
            if let Opponent::Weighted(_) = self.opponent { " with your weights" } else { "" };
        format!("{}, {how}{weighted}", self.position().title())
    }
}
