//! The one place that applies a command to a game, saves it and says what happened.

mod puzzles;
mod studying;

use std::sync::{Arc, Mutex, PoisonError};

use plyboard::{Computer, Forfeit, Limit, Player, Side};

use super::any::Offered;
use super::draw;
use super::opponent::Opponent;
use super::record::{Conclusion, NodeId};
use super::refusal::Refusal;
use super::session::{Played, Session};
use super::settings::{Rematch, Seating};
use super::store::{Actor, Existing, Store};
use super::study::{Source, Study};
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
pub use puzzles::first_puzzle;
use studying::Bookmark;
pub use studying::StudyCommand;

/// Something that a front end asks for.
pub enum Command<G: Offered> {
    /// A person's move.
    Play(G::Move),
    /// A person's move, as text.
    Type(String),
    /// The computer's move, from [`Controller::thinker`].
    Reply(Thought<G>),
    /// A bot's answer, from the same.
    BotReply(Result<G::Move, Forfeit>),
    Undo,
    Redo,
    Resign,
    /// Offer a draw, or accept the one on offer.
    Draw,
    DeclineDraw,
    Rematch(Rematch),
    /// The player has seen a hint or the coach.
    TakeHelp,
    /// Write the game to the file of this name.
    Export(String, Existing),
    Study(StudyCommand<G>),
}

/// Something that a command did.
pub enum Event<G: Offered> {
    Moved(Played<G>),
    /// These moves were taken back, the last first; with none, it was the resignation or the draw.
    TookBack(Vec<Played<G>>),
    Replayed(Vec<Played<G>>),
    /// Play stands somewhere else, or has ended, without a new move.
    Changed,
    /// This side offers a draw, and the other person has to answer.
    DrawOffered(Side),
    DrawDeclined,
    NewGame,
    /// The study was opened, or shows another position.
    Stepped,
    /// The game was written to the file of this name.
    Exported(String),
    /// The game could not be saved, for this reason.
    Unsaved(String),
}

/// What a command did, in order, or why it did nothing.
pub type Answer<G> = Result<Vec<Event<G>>, Refusal>;

/// A session, the computer that plays in it, and any study of it.
pub struct Controller<G: Offered> {
    session: Session<G>,
    /// Shared with the thread that thinks, so that it keeps what it learns from move to move.
    computer: Arc<Mutex<Computer<G>>>,
    /// What was behind the computer's latest move.
    thought: Option<Thought<G>>,
    /// The side whose offer of a draw stands, until the next command.
    offer: Option<Side>,
    study: Option<Study<G>>,
    bookmark: Option<Bookmark<G>>,
    has_unsaved_work: bool,
    pub endings: Endings,
}

impl<G: Offered> Controller<G> {
    /// Takes charge of `session`. A game from a file, with its `source`, starts as a study.
    pub fn new(session: Session<G>, source: Option<Source>, endings: &Endings) -> Self {
        let mut computer = endings.computer(session.settings().level, session.position());
        if let Opponent::Weighted(_) = session.opponent {
            computer = computer.with_evaluator(session.weights());
        }
        computer.new_game(session.settings().seed);
        let study = source.map(|source| Study::new(&session.record, Some(source)));
        Controller {
            session,
            computer: Arc::new(Mutex::new(computer)),
            thought: None,
            offer: None,
            study,
            bookmark: None,
            has_unsaved_work: false,
            endings: endings.clone(),
        }
    }

    /// The game.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// What was behind the computer's latest move, while that move stands.
    pub fn thought(&self) -> Option<&Thought<G>> {
        self.thought.as_ref()
    }

    /// The side whose offer of a draw waits for an answer.
    pub fn offer(&self) -> Option<Side> {
        self.offer
    }

    /// The position that the player is looking at.
    pub fn shown(&self) -> NodeId {
        self.study.as_ref().map_or(self.session.record.cursor(), Study::node)
    }

    /// The work of choosing the computer's move, for any thread, if it is the computer's turn.
    /// It gives the command that answers, unless a bot was stopped first.
    pub fn thinker(&self) -> Option<impl FnOnce(&Limit) -> Option<Command<G>> + Send + use<G>> {
        (self.session.awaits_computer() && self.study.is_none()).then(|| {
            let (computer, game) = (Arc::clone(&self.computer), self.session.history().clone());
            let bot = if let Opponent::Bot(Some(bot)) = &self.session.opponent {
                Some(bot.asker())
            } else {
                None
            };
            move |limit: &Limit| match bot {
                Some(ask) => ask(&game, limit).map(Command::BotReply),
                None => Thought::of(
                    &mut computer.lock().unwrap_or_else(PoisonError::into_inner),
                    &game,
                    limit,
                )
                .map(Command::Reply),
            }
        })
    }

    /// Carries out `command`, and saves the game if that changed it.
    pub fn apply(&mut self, command: Command<G>, store: &mut dyn Store) -> Answer<G> {
        let offer = self.offer.take();
        if let Some(puzzle) = &mut self.session.puzzle {
            puzzle.is_helped |= matches!(command, Command::TakeHelp);
        }
        let by = if let Command::Reply(_) | Command::BotReply(_) = command {
            Actor::Computer
        } else {
            Actor::Person
        };
        let event = match command {
            Command::Draw
                if offer.is_none() && self.session.settings().seating == Seating::TwoPlayer =>
            {
                let side = self.change(|session| session.acting_side())?;
                self.offer = Some(side);
                return Ok(vec![Event::DrawOffered(side)]);
            }
            Command::TakeHelp if self.session.is_helped || !self.session.awaits_human() => {
                return Ok(Vec::new());
            }
            Command::TakeHelp => {
                self.session.is_helped = true;
                let warning = store.save(&G::wrap(self.session.clone()), Actor::Computer);
                return Ok(Vec::from_iter(warning.map(Event::Unsaved)));
            }
            Command::DeclineDraw => return Ok(vec![Event::DrawDeclined]),
            Command::Study(command) => return self.apply_to_study(command, store),
            Command::Export(name, existing) => {
                let name = store.export(&G::wrap(self.session.clone()), &name, existing)?;
                self.has_unsaved_work = false;
                return Ok(vec![Event::Exported(name)]);
            }
            Command::Rematch(how) => {
                let warning = self.count_puzzle(store);
                *self = Controller::new(self.session.rematch(how)?, None, &self.endings);
                store.next_game();
                return Ok([Event::NewGame].into_iter().chain(warning).collect());
            }
            Command::Type(text) => self.play(self.session.read_move(self.shown(), &text)?)?,
            Command::BotReply(Err(why)) => {
                let (side, record) = (self.session.position().turn(), &mut self.session.record);
                record.conclude(record.cursor(), Some(Conclusion::Resigned(side)));
                self.session.forfeit = Some(why);
                Event::Changed
            }
            Command::Play(mv) | Command::BotReply(Ok(mv)) => self.play(mv)?,
            Command::Reply(thought) => {
                let event = self.play(thought.mv)?;
                self.thought = Some(thought);
                event
            }
            Command::Undo => self.change(Session::undo).map(Event::TookBack)?,
            Command::Redo => self.change(Session::redo).map(Event::Replayed)?,
            Command::Draw => self.agree_draw().map(|()| Event::Changed)?,
            Command::Resign => self.change(Session::resign).map(|()| Event::Changed)?,
        };
        let warning = store.save(&G::wrap(self.session.clone()), by);
        let is_decided = self.session.is_solved() || self.session.outcome().is_some();
        let uncounted = is_decided.then(|| self.count_puzzle(store)).flatten();
        Ok([event].into_iter().chain(warning.map(Event::Unsaved)).chain(uncounted).collect())
    }

    /// Plays `mv` in the position shown.
    fn play(&mut self, mv: G::Move) -> Result<Event<G>, Refusal> {
        self.play_on(self.shown());
        let is_answer = self.session.awaits_human();
        if let Some(puzzle) = self.session.puzzle.as_mut().filter(|_| is_answer)
            && let Some(why) = puzzle.refute(self.session.record.history(), mv, &self.endings)
        {
            puzzle.wrong_moves += 1;
            return Err(Refusal::WrongAnswer(why));
        }
        let before = *self.session.position();
        self.session.play(mv).map(|()| Event::Moved((before, mv)))
    }

    /// Ends the game in a draw, unless the computer is playing and declines.
    fn agree_draw(&mut self) -> Result<(), Refusal> {
        let (thought, endings) = (self.thought.clone(), self.endings.clone());
        self.change(|session| {
            let side = session.acting_side()?;
            if session.puzzle.is_some() {
                return Err(Refusal::DrawInPuzzle);
            } else if session.opponent.is_bot() {
                return Err(Refusal::DrawWithBot);
            } else if !session.settings().is_human(side.other()) {
                draw::consider(session, thought.as_ref(), side.other(), &endings)?;
            }
            session.record.conclude(session.record.cursor(), Some(Conclusion::DrawAgreed));
            Ok(())
        })
    }

    /// Makes a `change` to the game where it stands, which outdates the computer's last thought.
    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Session<G>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.play_on(self.session.record.cursor());
        change(&mut self.session).inspect(|_| self.thought = None)
    }
}
