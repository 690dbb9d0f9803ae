//! Ending the program when its terminal goes away.
//!
//! No signal may say so: SIGHUP can be ignored, and only a controlling terminal sends it.

/// Watches the terminal from another thread. Once it has closed, calls `wind_up` and gives the
/// program a moment to end by itself.
#[cfg(unix)]
pub fn watch(wind_up: impl FnOnce() + Send + 'static) {
    use std::io::{self, IsTerminal};
    use std::os::fd::AsFd;
    use std::time::Duration;
    use std::{process, thread};

    use rustix::event::{PollFd, PollFlags, poll};

    // Asked now, since a terminal that has closed no longer counts as one.
    let is_terminal = [io::stdin().is_terminal(), io::stdout().is_terminal()];
    thread::spawn(move || {
        let (input, output) = (io::stdin(), io::stdout());
        let streams = [input.as_fd(), output.as_fd()].into_iter().zip(is_terminal);
        let terminals = streams.filter_map(|(fd, is_terminal)| is_terminal.then_some(fd));
        // A hang-up is reported even when nothing is asked for.
        let mut watched: Vec<_> =
            terminals.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::empty())).collect();
        if !watched.is_empty()
            && rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched.iter().any(|fd| fd.revents().intersects(PollFlags::HUP | PollFlags::ERR))
        {
            wind_up();
            thread::sleep(Duration::from_millis(400));
            process::exit(0);
        }
    });
}

/// Elsewhere the system ends a program whose console closes.
#[cfg(not(unix))]
pub fn watch(_wind_up: impl FnOnce() + Send + 'static) {}
