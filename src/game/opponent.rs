//! Who answers the player's moves, when it is not just a level.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use plyboard::{Forfeit, History, Limit, Player, Weights};

use crate::bot::Bot;
use crate::rules::Playable;

/// The opponent of a game.
#[derive(Clone, Debug, Default)]
pub enum Opponent<G> {
    /// The level of the game's settings.
    #[default]
    Level,
    /// That level, with other weights.
    Weighted(Weights<G>),
    /// Another program. A saved game never says which, so one that is read has none running.
    Bot(Option<Arc<RunningBot>>),
}

/// A bot that plays every game of a run. Dropping this ends its program, once it has stopped thinking.
pub struct RunningBot(Arc<Mutex<Option<Bot>>>);

impl RunningBot {
    /// Takes charge of `bot`.
    pub fn new(bot: Bot) -> Self {
        RunningBot(Arc::new(Mutex::new(Some(bot))))
    }

    /// The work of asking it for a move, for any thread.
    pub fn asker<G: Playable>(
        &self,
    ) -> impl FnOnce(&History<G>, &Limit) -> Option<Result<G::Move, Forfeit>> + Send + use<G> {
        let bot = Arc::clone(&self.0);
        move |game, limit| {
            let answer =
                bot.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.choose(game, limit);
            Some(answer).filter(|_| !limit.is_over())
        }
    }
}

impl Drop for RunningBot {
    /// Ends the program now, as a thread that still holds it may not outlive ours to do so.
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl fmt::Debug for RunningBot {
    /// There is nothing to show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RunningBot")
    }
}

impl<G> Opponent<G> {
    /// Whether it is another program.
    pub fn is_bot(&self) -> bool {
        matches!(self, Opponent::Bot(_))
    }
}
