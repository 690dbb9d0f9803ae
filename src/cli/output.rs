//! Standard output and standard error, as the commands print to them.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use plyboard::{History, Side};
use serde::Serialize;
use serde_json::Serializer;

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
    /// Whether only ASCII may be printed.
    pub ascii: bool,
    /// The theme that `--theme` asked for, in case the full screen opens.
    pub theme: Option<&'static Theme>,
    /// Takes notices. A notice is a message for standard error that has to wait, because it comes
    /// from another thread or because the full screen is open.
    notice_sender: Sender<String>,
    waiting_notices: Receiver<String>,
}

impl Output {
    /// The program's own output, kept to ASCII if `ascii` is set. Standard output is buffered.
    pub fn new(ascii: bool) -> Self {
        let (notice_sender, waiting_notices) = mpsc::channel();
        Output {
            stdout: Box::new(BufWriter::new(io::stdout())),
            stderr: Box::new(io::stderr()),
            ascii,
            theme: None,
            notice_sender,
            waiting_notices,
        }
    }

    /// An output that prints nothing.
    #[cfg(test)]
    pub fn silent() -> Self {
        Output { stdout: Box::new(io::sink()), stderr: Box::new(io::sink()), ..Output::new(false) }
    }

    /// `text` as it is printed: unchanged, or in ASCII if that was asked for.
    fn as_printed(&self, text: String) -> String {
        if self.ascii { text::ascii(&text) } else { text }
    }

    /// Writes a line to standard error, after whatever has been printed so far.
    pub fn warn(&mut self, message: &str) {
        let line = self.as_printed(format!("{message}\n"));
        // If standard error cannot be written, there is nowhere left to report that.
        let _ = self.stdout.flush();
        let _ = self.stderr.write_all(line.as_bytes());
    }

    /// A sender of messages that are to wait until [`show_notices`](Self::show_notices) is called.
    pub fn notices(&self) -> Sender<String> {
        self.notice_sender.clone()
    }

    /// Writes the notices that are waiting to standard error.
    pub fn show_notices(&mut self) {
        while let Ok(notice) = self.waiting_notices.try_recv() {
            self.warn(&notice);
        }
    }

    /// Writes each of `warnings` to standard error, with `warning:` before it.
    pub fn warnings<'a>(&mut self, warnings: impl IntoIterator<Item = &'a String>) {
        for warning in warnings {
            self.warn(&format!("warning: {warning}"));
        }
    }

    /// Prints the position of `game` as a board and as text, and the result if the game is over.
    pub fn position<G: Playable>(&mut self, game: &History<G>) -> io::Result<()> {
        let position = game.position();
        writeln!(self, "{}\n\nPosition: {position}", position.diagram(Side::First))?;
        let session = Session::new(game, Settings::default());
        if let Some(ending) = narration::ending(&session, session.facts().now.node, "") {
            writeln!(self, "Result: {}", ending.announcement)?;
        }
        Ok(())
    }

    /// Prints `cells` as one row of CSV. A cell that a spreadsheet would run as a formula gets a `'` before it.
    pub fn csv_row(
        &mut self,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> anyhow::Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(cells.into_iter().map(|cell| {
            let text = self.as_printed(cell.as_ref().to_owned());
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            if is_formula { format!("'{text}") } else { text }
        }))?;
        Ok(self.write_all(&writer.into_inner()?)?)
    }

    /// Prints `value` as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> anyhow::Result<()> {
        let written = if self.ascii {
            value.serialize(&mut Serializer::with_formatter(&mut self.stdout, AsciiJson))
        } else {
            serde_json::to_writer(&mut self.stdout, value)
        };
        // As an `io::Error`, a closed pipe can be told from other failures.
        written.map_err(io::Error::from)?;
        writeln!(self)?;
        Ok(())
    }
}

/// A format of JSON that uses only ASCII, and has the same meaning.
struct AsciiJson;

impl serde_json::ser::Formatter for AsciiJson {
    /// Writes part of a JSON string, with an escape such as `\u00e9` for each character beyond ASCII.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // JSON's escapes are UTF-16 code units, and those below 0x80 are ASCII.
        for unit in text.encode_utf16() {
            if unit < 0x80 {
                out.write_all(&[unit as u8])?;
            } else {
                write!(out, "\\u{unit:04x}")?;
            }
        }
        Ok(())
    }
}

impl Write for Output {
    /// Writes `bytes` to standard output as they are.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    /// Writes out what standard output has buffered.
    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    /// Prints the text of a `write!` to standard output, in ASCII if that was asked for.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        let text = self.as_printed(text.to_string());
        self.stdout.write_all(text.as_bytes())
    }
}
