//! Reading the keys, clicks and pastes that the terminal reports.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event as TerminalEvent};

use crate::tui::input::Event;
use crate::tui::{escape, paste};

/// Sends the terminal's input to `events` from a thread of its own, and then [`Event::Closed`].
pub fn forward(events: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(first) = event::read() {
            for event in mended(first) {
                let _ = events.send(Event::of(event));
            }
        }
        let _ = events.send(Event::Closed);
    });
}

/// The event `first` and any that belong with it, once what crossterm misreads has been put right.
fn mended(first: TerminalEvent) -> Vec<TerminalEvent> {
    if cfg!(windows) {
        paste::pasted(first, read_within)
    } else {
        escape::repaired(first, || read_within(paste::AT_ONCE))
    }
}

/// The terminal's next event, if one comes within the time `wait`.
fn read_within(wait: Duration) -> Option<TerminalEvent> {
    let has_come = event::poll(wait).ok()?;
    if has_come { event::read().ok() } else { None }
}
