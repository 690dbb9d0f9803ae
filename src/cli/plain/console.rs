//! Reading the lines that the player types, or that a program pipes in.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use plyboard::Limit;

use crate::cli::output::Output;
use crate::control::word::{LONGEST_LINE, Word};
use crate::system::hangup;

/// Why a wait for input has ended.
enum Wake {
    /// Standard input has something to read.
    Input,
    /// Standard input has ended.
    EndOfInput,
    /// Something else needs to be looked at.
    News,
}

/// Standard input, and where to answer it.
pub struct Console<'a> {
    pub out: &'a mut Output,
    input: BufReader<Box<dyn Read + 'a>>,
    /// Whether the last line ended in `\r`, so that a `\n` just after it is a part of that ending.
    is_after_return: bool,
    /// Whether a thread is waiting for standard input.
    has_waiter: bool,
    /// The two ends of the channel by which other threads end a wait.
    waker: Sender<Wake>,
    wakes: Receiver<Wake>,
    /// Stopped when the terminal closes.
    pub limit: Limit,
    /// Whether prompts are shown. Only a person gets them, so that a program sees whole lines.
    shows_prompts: bool,
}

/// Whether `line` asks to leave.
pub fn is_quit(line: &str) -> bool {
    Word::read(line) == Some((Word::Quit, ""))
}

impl<'a> Console<'a> {
    /// A console that reads from standard input and answers on `out`.
    pub fn new(out: &'a mut Output) -> Self {
        let shows_prompts = io::stdin().is_terminal() && io::stdout().is_terminal();
        let console = Console { shows_prompts, ..Console::reading(io::stdin(), out) };
        let limit = console.limit.clone();
        hangup::watch(move || limit.stop());
        console
    }

    /// A console that reads from `input`, which is not a terminal, and answers on `out`.
    pub fn reading(input: impl Read + 'a, out: &'a mut Output) -> Self {
        let (waker, wakes) = mpsc::channel();
        Console {
            out,
            input: BufReader::new(Box::new(input)),
            is_after_return: false,
            has_waiter: false,
            waker,
            wakes,
            limit: Limit::default(),
            shows_prompts: false,
        }
    }

    /// Prompts until a line has something on it, and returns that, or `None` at the end of the input.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            match self.read_line(prompt)? {
                Some(line) if line.is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Shows the `prompt` if a person is typing, and sends all that has been printed so far.
    pub fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if self.shows_prompts {
            write!(self.out, "{prompt}> ")?;
        }
        self.out.flush()
    }

    /// Waits up to `time` for standard input, or until the [`waker`](Self::waker) is called. Says whether
    /// the input had something to read or ended.
    ///
    /// A read cannot be given a time limit, so another thread does the waiting.
    pub fn wakes_within(&mut self, time: Duration) -> bool {
        self.finish_line_ending();
        if !self.input.buffer().is_empty() {
            return true;
        }
        if !self.has_waiter {
            wait_for_standard_input(self.waker.clone());
            self.has_waiter = true;
        }
        match self.wakes.recv_timeout(time) {
            Ok(Wake::Input) => {}
            // A terminal reports the end of its input only once, and the thread has had that report.
            Ok(Wake::EndOfInput) => self.input = BufReader::new(Box::new(io::empty())),
            Ok(Wake::News) | Err(_) => return false,
        }
        self.has_waiter = false;
        true
    }

    /// A function by which another thread ends a wait for input.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let waker = self.waker.clone();
        // Sending fails only once the console is gone, and then nobody is waiting.
        move || drop(waker.send(Wake::News))
    }

    /// Whether a person is typing, and not a program.
    pub fn has_person(&self) -> bool {
        self.shows_prompts
    }

    /// Ends the line of a prompt, so that what is printed next starts on its own.
    pub fn leave_prompt(&mut self) -> io::Result<()> {
        if self.shows_prompts { writeln!(self.out) } else { Ok(()) }
    }

    /// Shows the `prompt`, and returns the next line, or `None` at the end of the input.
    pub fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        self.take_line()
    }

    /// Reads the next line with no prompt, and returns it trimmed, or `None` at the end of the input.
    /// A line that is too long or is not UTF-8 gets a message, and counts as empty.
    pub fn take_line(&mut self) -> io::Result<Option<String>> {
        // A thread that is still waiting holds standard input, so it has to finish first.
        while self.has_waiter {
            self.wakes_within(Duration::MAX);
        }
        let Some(bytes) = self.read_to_line_ending()? else {
            if self.shows_prompts {
                writeln!(self.out)?;
            }
            return Ok(None);
        };
        if bytes.len() > LONGEST_LINE {
            self.out.warn(&format!("That line is too long: the limit is {LONGEST_LINE} bytes."));
            return Ok(Some(String::new()));
        }
        let Ok(line) = str::from_utf8(&bytes) else {
            self.out.warn("That line is not valid UTF-8 text.");
            return Ok(Some(String::new()));
        };
        // Some programs start their text with a byte order mark.
        Ok(Some(line.trim_start_matches('\u{feff}').trim().into()))
    }

    /// Reads the bytes up to the next `\n`, `\r` or `\r\n`, or gives `None` at the end of the input. Of
    /// a line that is too long, only enough is kept to show that it is.
    fn read_to_line_ending(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let finishes_last_ending = self.is_after_return && byte == b'\n';
            self.is_after_return = byte == b'\r';
            if finishes_last_ending {
                continue;
            }
            // Waiting here to see whether `\n` follows `\r` could take for ever.
            if matches!(byte, b'\r' | b'\n') {
                return Ok(Some(line));
            }
            if line.len() <= LONGEST_LINE {
                line.push(byte);
            }
        }
        Ok(if line.is_empty() { None } else { Some(line) })
    }

    /// Drops the `\n` of the last line's `\r\n` if it has arrived, so that it is not taken for new input.
    fn finish_line_ending(&mut self) {
        if self.is_after_return && self.input.buffer().starts_with(b"\n") {
            self.input.consume(1);
            self.is_after_return = false;
        }
    }
}

/// Starts a thread that waits until standard input has something to read, or ends. The thread reads
/// nothing, and then tells `waker` which it was.
fn wait_for_standard_input(waker: Sender<Wake>) {
    thread::spawn(move || {
        let has_more = io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty());
        waker.send(if has_more { Wake::Input } else { Wake::EndOfInput })
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every line that a console reads from `input`.
    fn lines_of(input: &str) -> Vec<String> {
        let mut out = Output::silent();
        let mut console = Console::reading(input.as_bytes(), &mut out);
        std::iter::from_fn(|| console.take_line().unwrap()).collect()
    }

    #[test]
    fn every_line_ending_ends_one_line() {
        let too_long = "x".repeat(LONGEST_LINE + 1);
        for ending in ["\n", "\r\n", "\r"] {
            let input = ["a", "", "b", &too_long, "c"].join(ending);
            assert_eq!(lines_of(&input), ["a", "", "b", "", "c"], "{ending:?}");
            assert_eq!(lines_of(&(input + ending)).len(), 5, "{ending:?}");
        }
    }
}
