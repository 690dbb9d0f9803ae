//! The three pipes of a bot: its input, its output and its error output.
//!
//! Reading or writing a pipe can block for ever. So each pipe has a thread of its own, and the game
//! talks to those threads.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::wait::{MOMENT, wait_until};
use crate::text::clipped;

/// The most bytes of a line that are read at once. A longer line arrives in pieces.
pub const LONGEST_LINE: usize = 4096;
/// How many lines of error output are kept.
const ERROR_LINES: usize = 40;
/// The most characters of a line of error output that are kept.
const LONGEST_ERROR_LINE: usize = 300;

/// Starts a thread that writes to a bot's input whatever it is sent. Dropping the sender closes that input.
pub fn start_writer(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::spawn(move || {
        for text in receiver {
            if stdin.write_all(text.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

/// Starts a thread that passes on each line of a bot's output. Once the receiver is dropped, the
/// thread throws the lines away, so that the bot is never held up.
pub fn start_reader(stdout: ChildStdout) -> Receiver<Vec<u8>> {
    // The channel has no buffer, so a bot that writes without end cannot fill the memory.
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut pipe = BufReader::new(stdout);
        while let Some(line) = read_line(&mut pipe) {
            let _ = sender.send(line);
        }
    });
    receiver
}

/// The next line of `pipe` with its line end, cut off at [`LONGEST_LINE`] bytes. It is `None` once
/// the pipe has closed.
fn read_line(pipe: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let length = pipe.take(LONGEST_LINE as u64).read_until(b'\n', &mut line).ok()?;
    if length == 0 { None } else { Some(line) }
}

/// The last lines of a bot's error output.
pub struct ErrorLog {
    lines: Arc<Mutex<VecDeque<String>>>,
    /// The thread that adds to `lines`. It ends when the pipe closes.
    reader: JoinHandle<()>,
}

impl ErrorLog {
    /// Starts a thread that keeps the last lines of a bot's error output.
    pub fn start(stderr: ChildStderr) -> ErrorLog {
        let lines = Arc::default();
        let shared_lines = Arc::clone(&lines);
        let reader = thread::spawn(move || keep_last_lines(stderr, &shared_lines));
        ErrorLog { lines, reader }
    }

    /// The lines of this log, fit to show. It first waits a moment for any that are on their way.
    pub fn lines(&self) -> Vec<String> {
        wait_until(MOMENT, || self.reader.is_finished());
        let lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.iter().cloned().collect()
    }
}

/// Reads `stderr` to its end, and keeps in `kept` the latest lines that are not blank.
fn keep_last_lines(stderr: ChildStderr, kept: &Mutex<VecDeque<String>>) {
    let mut pipe = BufReader::new(stderr);
    while let Some(line) = read_line(&mut pipe) {
        let text = String::from_utf8_lossy(line.trim_ascii_end());
        if text.is_empty() {
            continue;
        }
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_back(clipped(&text, LONGEST_ERROR_LINE));
        if kept.len() > ERROR_LINES {
            kept.pop_front();
        }
    }
}
