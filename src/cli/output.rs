//! Where commands print.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use plyboard::{History, Side};
use serde::Serialize;

use crate::game::narration;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::preferences::theme::Theme;
use crate::rules::Playable;
use crate::text;

/// Standard output and standard error, kept to ASCII if that was asked for.
pub struct Output {
    stdout: Box<dyn Write>,
    stderr: Box<dyn Write>,
    pub ascii: bool,
    /// The theme that was asked for, should the full screen open.
    pub theme: Option<&'static Theme>,
    /// Messages from other threads, or from behind the full screen, that wait for standard error.
    notices: (Sender<String>, Receiver<String>),
}

impl Output {
    /// Buffers standard output.
    pub fn new(ascii: bool) -> Self {
        Output {
            stdout: Box::new(BufWriter::new(io::stdout())),
            stderr: Box::new(io::stderr()),
            ascii,
            theme: None,
            notices: channel(),
        }
    }

    /// Prints nothing.
    #[cfg(test)]
    pub fn silent() -> Self {
        Output { stdout: Box::new(io::sink()), stderr: Box::new(io::sink()), ..Output::new(false) }
    }

    /// `text` in the characters that are allowed.
    fn allowed(&self, text: String) -> String {
        if self.ascii { text::ascii(&text) } else { text }
    }

    /// Writes a line to standard error, after what has been printed so far. If that is closed
    /// too, there is nobody left to tell.
    pub fn warn(&mut self, message: &str) {
        let _ = self.stdout.flush();
        let _ = self.stderr.write_all(self.allowed(format!("{message}\n")).as_bytes());
    }

    /// Where to send a message for [`show_notices`](Self::show_notices).
    pub fn notices(&self) -> Sender<String> {
        self.notices.0.clone()
    }

    /// Writes the messages that are waiting to standard error.
    pub fn show_notices(&mut self) {
        while let Ok(notice) = self.notices.1.try_recv() {
            self.warn(&notice);
        }
    }

    /// Writes each of `warnings` to standard error, labelled as one.
    pub fn warnings<'a>(&mut self, warnings: impl IntoIterator<Item = &'a String>) {
        for warning in warnings {
            self.warn(&format!("warning: {warning}"));
        }
    }

    /// Prints the game's board and position, and its result if it has one.
    pub fn position<G: Playable>(&mut self, game: &History<G>) -> io::Result<()> {
        let (position, session) = (game.position(), Session::new(game, Settings::default()));
        writeln!(self, "{}\n\nPosition: {position}", position.diagram(Side::First))?;
        let ending = narration::ending(&session, session.facts().now.node, "");
        ending.map_or(Ok(()), |ending| writeln!(self, "Result: {}", ending.announcement))
    }

    /// Prints `value` as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> anyhow::Result<()> {
        let written = match self.ascii {
            true => value
                .serialize(&mut serde_json::Serializer::with_formatter(&mut self.stdout, Escaping)),
            false => serde_json::to_writer(&mut self.stdout, value),
        };
        written.map_err(io::Error::from)?;
        Ok(writeln!(self)?)
    }
}

/// Writes JSON in ASCII, with the same meaning.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    /// Gives each character beyond ASCII by its number.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.encode_utf16().try_for_each(|unit| match unit {
            ..0x80 => out.write_all(&[unit as u8]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}

impl Write for Output {
    /// Passes bytes through.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    /// Sends what is buffered.
    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    /// Prints formatted text in the characters that are allowed.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.stdout.write_all(self.allowed(text.to_string()).as_bytes())
    }
}
