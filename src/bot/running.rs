//! The bot that a person plays against, which is kept from one game to the next.

use std::sync::{Arc, Mutex, PoisonError};

use plyboard::Player;

use super::player::Bot;
use crate::game::thinker::{Reply, Thinker};
use crate::rules::Playable;

/// A bot that other threads can ask for moves. Dropping this ends its program, once it has stopped thinking.
pub struct RunningBot {
    /// The bot, until it is ended.
    bot: Arc<Mutex<Option<Bot>>>,
}

impl RunningBot {
    /// Makes `bot` ready to be shared between threads.
    pub fn new(bot: Bot) -> Self {
        RunningBot { bot: Arc::new(Mutex::new(Some(bot))) }
    }

    /// A function that asks this bot for a move, on whichever thread calls it. The function gives
    /// no reply if its limit was stopped, or if the bot has been ended.
    pub fn thinker<G: Playable>(&self) -> Thinker<G> {
        let shared = Arc::clone(&self.bot);
        Arc::new(move |game, limit| {
            let mut bot = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let answer = bot.as_mut()?.choose(game, limit);
            if limit.is_over() { None } else { Some(Reply::Bot(answer)) }
        })
    }
}

impl Drop for RunningBot {
    /// Ends the bot's program now. A thread that still shares the bot cannot be left to do that,
    /// since plyboard may exit before that thread does.
    fn drop(&mut self) {
        let mut bot = self.bot.lock().unwrap_or_else(PoisonError::into_inner);
        *bot = None;
    }
}
