//! Whoever makes the moves that no person does: the computer, or a bot.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plyboard::{Forfeit, History, Limit, Player};

use super::session::Session;
use super::settings::Opponent;
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
use crate::rules::Playable;

/// What the computer or a bot answers when it is asked for a move.
pub enum Reply<G: Playable> {
    /// The computer's move with the thought behind it, and the time to take off its clock.
    Computer(Thought<G>, Duration),
    /// The move that an author's line has, which took no thought.
    Scripted(G::Move),
    /// A bot's move, or why it gave up.
    Bot(Result<G::Move, Forfeit>),
}

/// A function that finds the next move of a game, on any thread. It gives nothing if it is stopped.
pub type Thinker<G> = Arc<dyn Fn(&History<G>, &Limit) -> Option<Reply<G>> + Send + Sync>;

/// The computer that plays in `session`. It keeps what it learns from one move to the next.
pub fn computer<G: Playable>(session: &Session<G>, endings: &Endings) -> Thinker<G> {
    let settings = session.settings();
    let mut computer = endings.computer(settings.level, session.position());
    if let Opponent::Weighted(weights) = &session.facts().opponent {
        computer = computer.with_evaluator(weights.clone());
    }
    computer.new_game(settings.seed);
    let computer = Mutex::new(computer);
    Arc::new(move |game, limit| {
        let mut computer = computer.lock().unwrap_or_else(PoisonError::into_inner);
        let thought = Thought::of(&mut computer, game, limit)?;
        Some(Reply::Computer(thought, Duration::ZERO))
    })
}

/// A thinker that just plays `mv`, because an author's line has it.
pub fn scripted<G: Playable>(mv: G::Move) -> Thinker<G> {
    Arc::new(move |_game, _limit| Some(Reply::Scripted(mv)))
}
