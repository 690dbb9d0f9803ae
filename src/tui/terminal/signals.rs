//! The Unix signals that end or suspend the program.

use std::sync::mpsc::Sender;
use std::{io, thread};

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::tui::input::Event;

/// Sends the signals that end or suspend the program to `events`, from a thread of its own.
pub fn forward(events: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let event = if signal == SIGTSTP { Event::Suspend } else { Event::Signal(signal) };
            if events.send(event).is_err() {
                break;
            }
        }
    });
    Ok(())
}

/// Whether a shell runs this program as its foreground job, and so could continue it after a stop.
pub fn has_job_control() -> bool {
    let own_group = getpgrp();
    let is_in_foreground = tcgetpgrp(io::stdin()) == Ok(own_group);
    // A terminal's only program leads its session, and has no shell above it.
    let leads_session = getsid(None) == Ok(own_group);
    is_in_foreground && !leads_session
}

/// Stops every process of this program's job, and returns when the shell continues them.
pub fn stop_job() -> io::Result<()> {
    // One signal stops them all at once, so none can miss the one that continues it.
    kill_current_process_group(Signal::STOP)?;
    Ok(())
}
