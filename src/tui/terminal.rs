//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::{panic, process, thread};

use crossterm::cursor::Show;
use crossterm::event::{self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::input::Event;
use super::{escape, paste};
use crate::system::hangup;

/// Never dropped, since ratatui's clean-up panics on a terminal that has hung up; [`restore`]
/// does that work.
type Surface = ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>;

/// Asks for the mouse's buttons and wheel. Crossterm's own command asks for every movement too.
#[cfg(unix)]
const REPORT_CLICKS: crossterm::style::Print<&str> =
    crossterm::style::Print("\x1b[?1000h\x1b[?1006h");
#[cfg(not(unix))]
const REPORT_CLICKS: event::EnableMouseCapture = event::EnableMouseCapture;

/// The terminal in full-screen mode. Dropping it, or a panic on any thread, restores the terminal.
pub struct Guard {
    surface: Surface,
}

/// Switches to raw mode and a blank alternate screen.
fn take_over() -> io::Result<Surface> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, REPORT_CLICKS)?;
    // Old Windows consoles lack this, and can do without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    blank()
}

/// Clears the screen, and returns a surface that knows so.
fn blank() -> io::Result<Surface> {
    execute!(io::stdout(), Clear(ClearType::All))?;
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))
        .map(ManuallyDrop::new)
}

/// Undoes [`take_over`] as far as it can: the terminal may be gone.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

impl Guard {
    /// Takes over the terminal, and starts sending its input and signals to `events`.
    pub fn enter(events: &Sender<Event>) -> io::Result<Guard> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            process::exit(101);
        }));
        #[cfg(unix)]
        signals::forward(events.clone())?;
        let guard = Guard { surface: take_over().inspect_err(|_| restore())? };
        let (closed, events) = (events.clone(), events.clone());
        hangup::watch(move || drop(closed.send(Event::Closed)));
        thread::spawn(move || {
            let next = |wait| event::poll(wait).ok()?.then(event::read)?.ok();
            while let Ok(first) = event::read() {
                let mended = match cfg!(windows) {
                    true => paste::pasted(first, next),
                    false => escape::repaired(first, || next(paste::AT_ONCE)),
                };
                for event in mended {
                    let _ = events.send(Event::of(event));
                }
            }
            let _ = events.send(Event::Closed);
        });
        Ok(guard)
    }

    /// Draws one frame, with the cursor shown where `paint` says.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        self.surface
            .draw(|frame| {
                paint(frame.buffer_mut())
                    .into_iter()
                    .for_each(|caret| frame.set_cursor_position(caret))
            })
            .map(drop)
    }

    /// Wipes the screen, so that the next frame is drawn in full.
    pub fn wipe(&mut self) -> io::Result<()> {
        self.surface = blank()?;
        Ok(())
    }

    /// Restores the terminal and ends the program as `signal` would have.
    pub fn obey(&mut self, signal: i32) -> io::Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal)
    }

    /// Stops the whole job, if a shell can continue it. It then takes over again, and the next
    /// frame is drawn in full.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if signals::has_job_control() {
            restore();
            // One signal stops every process at once, so none can miss the one that continues it.
            rustix::process::kill_current_process_group(rustix::process::Signal::STOP)?;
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

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::{Event, Sender, io, thread};

    /// Whether a shell runs this program as its foreground job. A terminal's only program leads
    /// its session, and nothing could continue it.
    pub fn has_job_control() -> bool {
        let job = Ok(rustix::process::getpgrp());
        rustix::termios::tcgetpgrp(io::stdin()) == job && rustix::process::getsid(None) != job
    }

    /// Sends the signals that end or stop the program to `events`, from a thread of its own.
    pub fn forward(events: Sender<Event>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                events
                    .send(if signal == SIGTSTP { Event::Suspend } else { Event::Signal(signal) })
                    .map_err(drop)
            })
        });
        Ok(())
    }
}
