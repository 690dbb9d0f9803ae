//! What every view of the full-screen game has in common.

use std::sync::mpsc::Sender;
use std::time::Instant;

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::input::{Event, Input};
use super::keys::HelpPage;
use super::task::Awaited;
use crate::app::App;
use crate::game::results::Results;
use crate::preferences::theme::Theme;

/// What outlives any one screen.
pub struct Shared {
    pub app: App,
    /// Wakes the main loop; tasks need it.
    pub waker: Sender<Event>,
    /// The size of the last frame.
    pub size: Size,
    pub theme: &'static Theme,
}

impl Shared {
    /// Starts working out the player's results.
    pub fn results(&self) -> Awaited<Results> {
        Awaited::spawn(&self.waker, self.app.results())
    }
}

/// What a screen asks for after an input.
pub enum Flow {
    Stay,
    /// Show this screen on top.
    Open(Box<dyn Screen>),
    /// Go back to the screen below; the program ends with the last.
    Close,
    /// Go back, and give this input to the screen below if that has a prompt.
    PassOn(Input),
    /// Show this screen in place of the top one.
    Replace(Box<dyn Screen>),
    /// Show this screen in place of them all.
    Start(Box<dyn Screen>),
    Quit,
}

/// One view. Only the screen on top gets inputs and time, so a game waits under a dialog.
pub trait Screen {
    /// Updates the state for an input.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow;

    /// Takes in pasted text.
    fn paste(&mut self, _text: &str, _shared: &mut Shared) -> Flow {
        Flow::Stay
    }

    /// Draws the state.
    fn draw(&self, canvas: &mut Canvas);

    /// What `?` shows, unless the screen takes that key itself.
    fn help(&self) -> Option<HelpPage>;

    /// Whether free text is being typed, so that `?` is a character and Alt is no Esc.
    fn is_writing(&self) -> bool {
        false
    }

    /// Whether letters are text here, and never act at once.
    fn has_prompt(&self) -> bool {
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
