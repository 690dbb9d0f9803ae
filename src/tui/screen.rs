//! What every view of the full-screen game has in common.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::input::{Event, Input};
use super::keys::HelpPage;
use crate::app::App;
use crate::app::advice::Advice;
use crate::control::event::Placement;

/// What outlives any one screen.
pub struct Shared {
    pub app: App,
    /// Wakes the main loop when a task has an answer.
    pub waker: Sender<Event>,
    /// The size of the last frame.
    pub size: Size,
}

/// A view's request for another view. The request is plain data, such as a game to open or a page
/// to read. `views.rs` says which view each kind of data opens, so no view has to know another.
pub trait Request {
    /// Makes the view that is asked for.
    fn open(self: Box<Self>, shared: &mut Shared) -> Box<dyn Screen>;
}

/// What a screen asks for after an input.
pub enum Flow {
    Stay,
    /// Open another view, and put it in this place.
    Open(Box<dyn Request>, Placement),
    /// Go back to the screen below. The program ends with the last screen.
    Close,
    /// Go back, and give this input to the screen below if that has a prompt.
    PassOn(Input),
    Quit,
}

/// A person's clock that is running.
pub struct RunningClock {
    /// The name of the side whose clock it is.
    pub side: &'static str,
    pub left: Duration,
}

/// One view. Only the screen on top is drawn and gets inputs and time, so a game waits under a dialog.
pub trait Screen {
    /// Updates the view's state for an input.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow;

    /// Takes in pasted text.
    fn paste(&mut self, _text: &str, _shared: &mut Shared) -> Flow {
        Flow::Stay
    }

    /// Draws the view from its state.
    fn draw(&self, canvas: &mut Canvas);

    /// The page that `?` shows, unless the view takes that key itself.
    fn help(&self) -> Option<HelpPage>;

    /// Whether free text is being typed, so that `?` is a character and Alt is not Esc.
    fn is_writing(&self) -> bool {
        false
    }

    /// Whether letters are text in this view, and never act at once.
    fn has_prompt(&self) -> bool {
        false
    }

    /// Takes in the answers of tasks, starts new ones, and moves animations on to `now`.
    fn advance(&mut self, _now: Instant, _shared: &mut Shared) {}

    /// Does what cannot wait even while another view covers this one, such as hearing a friend.
    fn advance_covered(&mut self, _now: Instant, _shared: &mut Shared) {}

    /// When [`advance`](Self::advance) is next needed even if nothing happens.
    fn next_wake(&self) -> Option<Instant> {
        None
    }

    /// A running clock of this view's that the player cannot see, given whether the view `is_covered`.
    fn hidden_clock(&self, _is_covered: bool) -> Option<RunningClock> {
        None
    }

    /// Takes note of `advice` that was shown in a view on top of this one.
    fn overhear(&mut self, _advice: &Advice, _shared: &mut Shared) {}

    /// Saves whatever the view has not saved yet, just before it is closed.
    fn close(&mut self, _shared: &mut Shared) {}

    /// Whether the screen waits for a task or a timer, so that a test knows when to look.
    #[cfg(test)]
    fn is_busy(&self) -> bool {
        false
    }
}
