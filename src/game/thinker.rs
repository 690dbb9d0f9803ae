//! Whoever makes the moves that no person does: the computer, or a bot.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use plyboard::{Computer, Forfeit, History, Limit, Player, StopGuard};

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

/// The computer that plays in one game. It keeps what it learns from one move to the next.
pub struct ComputerPlayer<G: Playable>(Arc<Mutex<Computer<G>>>);

/// The computer's thinking on a person's time, which goes on until this is dropped or its time is up.
pub type Pondering = StopGuard;

impl<G: Playable> ComputerPlayer<G> {
    /// The computer that plays in `session`.
    pub fn of(session: &Session<G>, endings: &Endings) -> Self {
        let settings = session.settings();
        let mut computer = endings.computer(settings.level, session.position());
        if let Opponent::Weighted(weights) = &session.facts().opponent {
            computer = computer.with_evaluator(weights.clone());
        }
        computer.new_game(settings.seed);
        ComputerPlayer(Arc::new(Mutex::new(computer)))
    }

    /// The function that finds the computer's next move.
    pub fn thinker(&self) -> Thinker<G> {
        let computer = Arc::clone(&self.0);
        Arc::new(move |game, limit| {
            let mut computer = computer.lock().unwrap_or_else(PoisonError::into_inner);
            let thought = Thought::of(&mut computer, game, limit)?;
            Some(Reply::Computer(thought, Duration::ZERO))
        })
    }

    /// Starts the computer thinking about `game` on another thread, while a person is to move there.
    pub fn ponder(&self, game: History<G>) -> Pondering {
        let computer = Arc::clone(&self.0);
        let limit = Limit::default();
        let pondering = limit.stop_guard();
        let work =
            move || computer.lock().unwrap_or_else(PoisonError::into_inner).ponder(&game, &limit);
        // If no thread can be started, the computer just waits for its turn.
        let _ = thread::Builder::new().spawn(work);
        pondering
    }
}

/// A thinker that just plays `mv`, because an author's line has it.
pub fn scripted<G: Playable>(mv: G::Move) -> Thinker<G> {
    Arc::new(move |_game, _limit| Some(Reply::Scripted(mv)))
}
