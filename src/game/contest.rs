//! What the controller asks of others: what a game is played for, and where it is kept.

use plyboard::History;

use super::command::{Answer, Refusal};
use super::session::Session;
use super::settings::{Opponent, Seating, Settings};
use super::words::{Scope, Word};
use crate::rules::Playable;

/// How the player is doing in a contest.
pub struct Standing {
    /// In a few words, for a title.
    pub brief: String,
    pub sentences: Vec<String>,
}

/// What a game is played for. The methods as they stand are those of an [`Ordinary`] game.
pub trait Contest<G: Playable> {
    /// The words that it has besides those of all play.
    fn scope(&self) -> Scope {
        Scope::Game
    }

    /// How the game is played, such as `medium`.
    fn manner(&self, session: &Session<G>) -> String {
        let (facts, settings) = (session.facts(), session.settings());
        let level = match (settings.is_auto, facts.is_paired) {
            (true, true) => format!("{} (auto)", settings.level),
            _ => settings.pairing().to_string(),
        };
        let how = match facts.settings.seating {
            Seating::TwoPlayer => "two players".into(),
            Seating::Watch => format!("watching {level}"),
            Seating::Versus(_) if facts.opponent == Opponent::Bot => "a bot".into(),
            Seating::Versus(_) => level,
        };
        let is_weighted = matches!(facts.opponent, Opponent::Weighted(_));
        let weighted = if is_weighted { " with your weights" } else { "" };
        let clock = settings.clock.map_or(String::new(), |clock| format!(", {clock}"));
        format!(
            "{how}{weighted}{}{clock}",
            if session.ballot().is_some() { ", ballot" } else { "" }
        )
    }

    /// What to know before the first move.
    fn briefing(&self, session: &Session<G>) -> Option<String> {
        Some(match session.ballot()?.moves() {
            [] if session.facts().is_helped => {
                format!("The ballot is {}.", session.record().start())
            }
            [] => "This ballot is a draw with best play, but both sides can go wrong.".into(),
            moves => format!("The ballot is {}.", session.position().write_moves(moves)),
        })
    }

    /// How the player is doing, if it keeps a score.
    fn standing(&self) -> Option<Standing> {
        None
    }

    /// Refuses a person's legal move at the end of `game`, if it is not good enough.
    fn vet(&mut self, _game: &History<G>, _mv: G::Move) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether `game` has done what was asked.
    fn is_solved(&self, _game: &History<G>) -> bool {
        false
    }

    /// Its own answer to `word`, if it has one.
    fn answer(&mut self, _word: Word, _session: &Session<G>) -> Option<Answer<G>> {
        None
    }

    /// Takes note of how the game stands after a change. Returns a warning if that failed.
    fn observe(&mut self, _session: &Session<G>) -> Option<String> {
        None
    }

    /// The game to follow this one, with those `settings` if they are the player's to choose.
    fn next(&mut self, session: &Session<G>, settings: Settings) -> Result<Session<G>, Refusal> {
        let mut next = session.again(settings);
        if settings.level == session.settings().level {
            next.seat(settings, session.facts().opponent.clone());
        }
        Ok(next)
    }
}

/// A game that is played for its own sake.
pub struct Ordinary;

impl<G: Playable> Contest<G> for Ordinary {}

/// What to do about a file that is in the way of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InTheWay {
    Ask,
    Replace,
    AddTo,
}

/// What came of an export.
pub enum Exported {
    /// It is done, as this sentence says.
    Done(String),
    /// Nothing is written, as there is a file with this many games.
    Blocked(usize),
}

/// Where one game is saved.
pub trait Store<G: Playable> {
    /// Saves the game as it is now, and says whether it is then on disk anywhere. The first time
    /// that a place fails, it adds to the `warnings`.
    fn save(&mut self, session: &Session<G>, warnings: &mut Vec<String>) -> bool;

    /// Leaves the game as it is saved, and gives the next one a place of its own.
    fn next_game(&mut self);

    /// Whether the game stands in a file that was opened, or that it has been exported to.
    fn has_origin(&self) -> bool;

    /// Writes the game back where it stands in that file, and says so.
    fn update(&mut self, session: &Session<G>) -> anyhow::Result<String>;

    /// Writes the game once to a file that the player names: from a study as it would stand in a
    /// collection, and otherwise with all that is needed to play on.
    fn export(
        &mut self,
        session: &Session<G>,
        is_studied: bool,
        name: &str,
        how: InTheWay,
    ) -> anyhow::Result<Exported>;
}
