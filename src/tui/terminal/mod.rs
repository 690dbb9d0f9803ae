//! Taking over the terminal, and giving it back however the program ends.

mod modes;
mod reader;
#[cfg(unix)]
mod signals;

use std::sync::mpsc::Sender;
use std::{io, panic, process};

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::input::Event;
use crate::system::hangup;
use modes::{Surface, blank, restore, take_over};

/// The status with which any Rust program ends after a panic.
const PANIC_STATUS: i32 = 101;

/// The terminal in full-screen mode. Dropping it, or a panic on any thread, restores the terminal.
pub struct Guard {
    surface: Surface,
}

impl Guard {
    /// Takes over the terminal, and starts sending its input and signals to `events`.
    pub fn enter(events: &Sender<Event>) -> io::Result<Guard> {
        restore_on_panic();
        #[cfg(unix)]
        signals::forward(events.clone())?;
        let surface = take_over().inspect_err(|_| restore())?;
        let guard = Guard { surface };
        report_hangup(events.clone());
        reader::forward(events.clone());
        Ok(guard)
    }

    /// Draws one frame. `paint` fills the buffer, and returns where to show the cursor, if anywhere.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        self.surface.draw(|frame| {
            if let Some(caret) = paint(frame.buffer_mut()) {
                frame.set_cursor_position(caret);
            }
        })?;
        Ok(())
    }

    /// Wipes the screen, so that the next frame is drawn in full.
    pub fn wipe(&mut self) -> io::Result<()> {
        self.surface = blank()?;
        Ok(())
    }

    /// Restores the terminal, and ends the program as `signal` would have if it had not been caught.
    pub fn obey(&mut self, signal: i32) -> io::Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal)
    }

    /// Gives the terminal back and suspends the program, as Ctrl-Z does, if a shell can continue it.
    /// Once continued, it takes the terminal over again, and the next frame is drawn in full.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if signals::has_job_control() {
            restore();
            signals::stop_job()?;
            self.surface = take_over()?;
        }
        Ok(())
    }
}

impl Drop for Guard {
    /// Gives the terminal back.
    fn drop(&mut self) {
        restore();
    }
}

/// Makes a panic on any thread restore the terminal, print its message there and end the program.
fn restore_on_panic() {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        print_message(info);
        process::exit(PANIC_STATUS);
    }));
}

/// Arranges for [`Event::Closed`] to be sent to `events` if the terminal goes away.
fn report_hangup(events: Sender<Event>) {
    hangup::watch(move || {
        let _ = events.send(Event::Closed);
    });
}
