//! Reading the player's lines safely.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use plyboard::Limit;

use crate::cli::output::Output;
use crate::game::words::{LONGEST_LINE, Word};
use crate::hangup;

/// Standard input, and where to answer it.
pub struct Console<'a> {
    pub out: &'a mut Output,
    input: Box<dyn BufRead + 'a>,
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
        let console = Console { prompts, ..Console::reading(io::stdin().lock(), out) };
        let watched = console.limit.clone();
        hangup::watch(move || watched.stop());
        console
    }

    /// Reads from `input`, which is not a terminal.
    pub fn reading(input: impl BufRead + 'a, out: &'a mut Output) -> Self {
        Console { out, input: Box::new(input), limit: Limit::default(), prompts: false }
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

    /// The next line, trimmed, or `None` at the end of the input. One that is too long or is not
    /// UTF-8 gets a message, and counts as empty.
    pub fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        if self.prompts {
            write!(self.out, "{prompt}> ")?;
        }
        self.out.flush()?;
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
