//! Reading the player's lines safely.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use plyboard::Limit;

use crate::cli::output::Output;
use crate::game::words::Word;
use crate::hangup;

/// The longest line that is read, in bytes.
const LONGEST_LINE: usize = 1024;

/// Standard input, and where to answer it.
pub struct Console<'a> {
    pub out: &'a mut Output,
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
        let limit = Limit::default();
        let watched = limit.clone();
        hangup::watch(move || watched.stop());
        Console { out, limit, prompts: io::stdin().is_terminal() && io::stdout().is_terminal() }
    }

    /// Asks a question, and says whether the answer is yes.
    pub fn confirm(&mut self, question: &str) -> io::Result<bool> {
        writeln!(self.out, "{question} (yes or no)")?;
        Ok(self
            .read("Answer")?
            .is_some_and(|answer| ["y", "yes"].contains(&&*answer.to_lowercase())))
    }

    /// The next line with something on it, trimmed, or `None` at the end of the input. A line
    /// that is too long or is not UTF-8 gets a message and is skipped.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            if self.prompts {
                write!(self.out, "{prompt}> ")?;
            }
            self.out.flush()?;
            let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
            if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return write!(self.out, "{}", if self.prompts { "\n" } else { "" }).map(|()| None);
            }
            if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                self.out
                    .warn(&format!("That line is too long: the limit is {LONGEST_LINE} bytes."));
                continue;
            }
            match str::from_utf8(&bytes).map(|line| line.trim_start_matches('\u{feff}').trim()) {
                Ok("") => {}
                Ok(line) => return Ok(Some(line.into())),
                Err(_) => self.out.warn("That line is not valid UTF-8 text."),
            }
        }
    }
}
