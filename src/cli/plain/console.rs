//! Reading the player's lines safely.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use plyboard::Limit;

use crate::cli::output::Output;
use crate::control::word::{LONGEST_LINE, Word};
use crate::system::hangup;

/// Standard input, and where to answer it.
pub struct Console<'a> {
    pub out: &'a mut Output,
    input: BufReader<Box<dyn Read + 'a>>,
    /// Hears from a thread that waits for standard input whether there is more of it.
    lookout: Option<Receiver<bool>>,
    /// Stopped when the terminal closes.
    pub limit: Limit,
    /// A prompt is shown only to a person, so that a program sees whole lines.
    prompts: bool,
}

/// Whether `line` asks to leave.
pub fn is_quit(line: &str) -> bool {
    Word::read(line) == Some((Word::Quit, ""))
}

impl<'a> Console<'a> {
    /// Reads from standard input and answers on `out`.
    pub fn new(out: &'a mut Output) -> Self {
        let prompts = io::stdin().is_terminal() && io::stdout().is_terminal();
        let console = Console { prompts, ..Console::reading(io::stdin(), out) };
        let watched = console.limit.clone();
        hangup::watch(move || watched.stop());
        console
    }

    /// Reads from `input`, which is not a terminal.
    pub fn reading(input: impl Read + 'a, out: &'a mut Output) -> Self {
        Console {
            out,
            input: BufReader::new(Box::new(input)),
            lookout: None,
            limit: Limit::default(),
            prompts: false,
        }
    }

    /// The next line with something on it, or `None` at the end of the input.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            match self.read_line(prompt)? {
                Some(line) if line.is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Shows a person the `prompt`.
    pub fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if self.prompts {
            write!(self.out, "{prompt}> ")?;
        }
        self.out.flush()
    }

    /// Whether standard input has something to read, or ends, within `time`.
    pub fn wakes_within(&mut self, time: Duration) -> bool {
        if !self.input.buffer().is_empty() {
            return true;
        }
        let lookout = self.lookout.get_or_insert_with(|| {
            let (sender, lookout) = mpsc::channel();
            thread::spawn(move || {
                sender.send(io::stdin().lock().fill_buf().is_ok_and(|it| !it.is_empty()))
            });
            lookout
        });
        let Ok(has_more) = lookout.recv_timeout(time) else { return false };
        self.lookout = None;
        if !has_more {
            // A terminal says so only once.
            self.input = BufReader::new(Box::new(io::empty()));
        }
        true
    }

    /// The next line, trimmed, or `None` at the end of the input. One that is too long or is not
    /// UTF-8 gets a message, and counts as empty.
    pub fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        self.take_line()
    }

    /// Like [`read_line`](Self::read_line), once the prompt has been shown.
    pub fn take_line(&mut self) -> io::Result<Option<String>> {
        if self.lookout.is_some() {
            self.wakes_within(Duration::MAX);
        }
        let mut bytes = Vec::new();
        if self.input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return write!(self.out, "{}", if self.prompts { "\n" } else { "" }).map(|()| None);
        } else if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            self.out.warn(&format!("That line is too long: the limit is {LONGEST_LINE} bytes."));
            bytes.clear();
        }
        let line =
            str::from_utf8(&bytes).map_err(|_| self.out.warn("That line is not valid UTF-8 text."));
        Ok(Some(line.unwrap_or_default().trim_start_matches('\u{feff}').trim().into()))
    }
}
