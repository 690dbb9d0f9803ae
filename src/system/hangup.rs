//! Ending the program when its terminal goes away.
//!
//! A handler for SIGHUP is not enough, as only a program's controlling terminal sends it. Nor does
//! crossterm notice: it takes the end of the input for a pause, and asks again for ever.

/// Watches the terminal from another thread. Once it has closed, calls `wind_up`, gives the program
/// a moment to end by itself, and then ends it.
#[cfg(unix)]
pub fn watch(wind_up: impl FnOnce() + Send + 'static) {
    use std::io::IsTerminal;
    use std::time::Duration;
    use std::{process, thread};

    const TIME_TO_WIND_UP: Duration = Duration::from_millis(400);

    // This is asked before the thread starts, since a terminal that has closed no longer counts as one.
    let mut terminals = vec![rustix::stdio::stdin(), rustix::stdio::stdout()];
    terminals.retain(IsTerminal::is_terminal);
    if terminals.is_empty() {
        return;
    }
    thread::spawn(move || {
        if wait_for_hangup(&terminals) {
            wind_up();
            thread::sleep(TIME_TO_WIND_UP);
            process::exit(0);
        }
    });
}

/// Sleeps until one of `terminals` hangs up. Returns `false` if the system cannot watch them.
#[cfg(unix)]
fn wait_for_hangup(terminals: &[std::os::fd::BorrowedFd]) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    // A hang-up is reported even when no event is asked for.
    let mut watched: Vec<PollFd> =
        terminals.iter().map(|terminal| PollFd::new(terminal, PollFlags::empty())).collect();
    if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_err() {
        return false;
    }
    watched.iter().any(|terminal| terminal.revents().intersects(PollFlags::HUP | PollFlags::ERR))
}

/// Leaves the terminal unwatched: outside Unix, the system itself ends a program whose console closes.
#[cfg(not(unix))]
pub fn watch(_wind_up: impl FnOnce() + Send + 'static) {}
