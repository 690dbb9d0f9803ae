//! A progress line on standard error, shown only on a terminal and only for slow work.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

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
