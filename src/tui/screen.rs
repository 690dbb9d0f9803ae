//! What every view of the full-screen game has in common.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use ratatui::layout::Size;

use super::board::Board;
use super::canvas::Canvas;
use super::input::{Event, Input};
use super::keys::HelpPage;
use super::task::Awaited;
use crate::analysis::endings::Endings;
use crate::game::any::{AnySession, Offered};
use crate::game::results::Results;
use crate::launch::{OpenFile, Opened};
use crate::pdn::write::Recordable;
use crate::storage::folder::{self, Resumable};
use crate::storage::saver::Saver;

/// A game that can be played on the screen.
pub trait Shown: Board + Offered + Recordable {}

impl<G: Board + Offered + Recordable> Shown for G {}

/// What outlives any one screen.
pub struct Shared {
    pub saver: Saver,
    pub endings: Endings,
    /// Wakes the main loop; tasks need it.
    pub waker: Sender<Event>,
    pub coach: bool,
    /// The file that was opened, if one was.
    pub file: Option<Arc<OpenFile>>,
    /// The size of the last frame.
    pub size: Size,
    /// What to show over any screen, until the next input.
    pub warnings: Vec<String>,
    /// Whether it should mention an unfinished saved game.
    pub remind: bool,
}

impl Shared {
    /// Starts working out the player's record, if games are being saved.
    pub fn results(&self) -> Option<Awaited<Results>> {
        let location = self.saver.folder.clone()?;
        Some(Awaited::spawn(&self.waker, move |limit| folder::results(&location, limit)))
    }
}

/// What a screen asks for after an input.
pub enum Flow {
    Stay,
    /// Show this screen on top.
    Open(Box<dyn Screen>),
    /// Go back to the screen below; the program ends with the last.
    Close,
    /// Close every screen, and play this as a new game.
    Start(Box<AnySession>),
    /// Close every screen, and go on with this saved game.
    Resume(Box<Resumable>),
    /// Study this game from a file, on top of the present screen.
    Study(Box<Opened>),
    /// Close this dialog, and do that although it loses unsaved work.
    Confirmed(Box<Flow>),
    Quit,
}

/// One view. Only the screen on top gets inputs and time, so a game waits under a dialog.
pub trait Screen {
    /// Updates the state for an input.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow;

    /// Takes in pasted text.
    fn paste(&mut self, _text: &str, _shared: &mut Shared) {}

    /// Draws the state.
    fn draw(&self, canvas: &mut Canvas);

    /// What `?` shows, unless the screen takes that key itself.
    fn help(&self) -> Option<HelpPage>;

    /// Whether free text is being typed, so that `?` is a character and only F1 asks for help.
    fn is_writing(&self) -> bool {
        false
    }

    /// Whether closing the screen would lose something, so that the player has to be asked.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Takes in the answers of tasks, starts new ones, and moves animations on to `now`.
    fn advance(&mut self, _now: Instant, _shared: &mut Shared) {}

    /// When [`advance`](Self::advance) is next needed even if nothing happens.
    fn next_wake(&self) -> Option<Instant> {
        None
    }

    /// Whether the screen below shows around this one.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether the screen waits for a task or a timer, so that a test knows when to look.
    #[cfg(test)]
    fn is_busy(&self) -> bool {
        false
    }
}
