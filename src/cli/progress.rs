//! A progress line on standard error, shown only on a terminal and only for slow work.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use plyboard::Limit;

use crate::text::grouped;

/// A line that is rewritten in place, and wiped when dropped.
pub struct Progress {
    /// When it may next be drawn; `None` if standard error is not a terminal.
    due: Option<Instant>,
    width: usize,
}

impl Progress {
    /// How long work must take to get a line, and the time between redraws.
    const INTERVAL: Duration = Duration::from_millis(200);

    /// Starts the clock.
    pub fn start() -> Self {
        Progress {
            due: io::stderr().is_terminal().then(|| Instant::now() + Self::INTERVAL),
            width: 0,
        }
    }

    /// Shows `text`, if it is time to.
    pub fn show(&mut self, text: &str) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.due = Some(Instant::now() + Self::INTERVAL);
            self.width = self.width.max(text.len());
            let _ = write!(io::stderr(), "\r{text:<0$}", self.width);
        }
    }

    /// Shows a bar that is `done` of `total` full.
    pub fn bar(&mut self, done: usize, total: usize) {
        const LENGTH: usize = 24;
        let filled = "#".repeat(LENGTH * done / total.max(1));
        self.show(&format!("[{filled:-<LENGTH$}] {done}/{total}"));
    }
}

impl Drop for Progress {
    /// Wipes the line.
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}

/// Runs `search` on another thread, while this one shows how far it has got under `limit`.
/// `poll` is called many times a second, and gives the end of that line.
pub fn during<T: Send>(
    doing: &str,
    limit: &Limit,
    search: impl FnOnce() -> T + Send,
    poll: impl Fn() -> String,
) -> T {
    let (mut progress, started) = (Progress::start(), Instant::now());
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _hangs_up_at_the_end = running;
            search()
        });
        while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            let (nodes, seconds) = (grouped(limit.nodes_searched()), started.elapsed().as_secs());
            progress.show(&format!("{doing}: {nodes} positions in {seconds} s{}", poll()));
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
