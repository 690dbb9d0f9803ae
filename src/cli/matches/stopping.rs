//! Stopping a match or a tournament early, as Ctrl-C does.

use std::io::Write;

use plyboard::{Forfeit, History, Limit, Player};

use crate::cli::output::Output;
use crate::rules::Playable;
use crate::text::counted;

/// The error of a contest that Ctrl-C stopped. The contest has said so, so only the exit status is left to set.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// How many of a contest's games were played.
#[derive(Clone, Copy)]
pub struct GameCount {
    pub played: usize,
    pub planned: usize,
}

impl GameCount {
    /// Whether every game that was planned was played.
    pub fn is_complete(self) -> bool {
        self.played == self.planned
    }

    /// Prints how far the contest got, if it was stopped early.
    pub fn print_if_stopped(self, out: &mut Output) -> anyhow::Result<()> {
        if !self.is_complete() {
            writeln!(out, "Stopped after {} of {}.", self.played, counted(self.planned, "game"))?;
        }
        Ok(())
    }

    /// The result of the contest's command, which is [`Interrupted`] if it was stopped early.
    pub fn result(self) -> anyhow::Result<()> {
        if self.is_complete() { Ok(()) } else { Err(Interrupted.into()) }
    }
}

/// A player that gives up its game as soon as a limit is stopped.
pub struct Stoppable<G> {
    pub player: Box<dyn Player<G>>,
    pub limit: Limit,
}

impl<G: Playable> Player<G> for Stoppable<G> {
    /// Asks the player for a move under the limit that can be stopped, instead of the match's own.
    fn choose(&mut self, game: &History<G>, _: &Limit) -> Result<G::Move, Forfeit> {
        if self.limit.is_over() {
            return Err(Forfeit::new("it was stopped"));
        }
        self.player.choose(game, &self.limit)
    }

    /// Tells the player that a game with this `seed` is about to begin.
    fn new_game(&mut self, seed: u64) {
        self.player.new_game(seed);
    }
}
