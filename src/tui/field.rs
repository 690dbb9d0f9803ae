//! One line of text being typed, with a caret.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::Canvas;
use super::input::Input;
use super::style::{ACCENT, MUTED, STRONG};
use crate::control::word::LONGEST_LINE;
use crate::text::{printable, with_commas};

/// What stands before the text of a field.
const PROMPT_SIGN: &str = "> ";

/// A text field.
#[derive(Clone, Default)]
pub struct Field(tui_input::Input);

impl Field {
    /// A field that starts with `text`, however long that is.
    pub fn holding(text: &str) -> Field {
        Field(text.into())
    }

    /// The text that has been typed in the field.
    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// The field's text in two parts: before the caret, and after it.
    pub fn halves(&self) -> (&str, &str) {
        let text = self.text();
        // The caret is counted in characters, but a string is split at a byte.
        match text.char_indices().nth(self.0.cursor()) {
            Some((byte, _)) => text.split_at(byte),
            None => (text, ""),
        }
    }

    /// Puts the whole of `text` in at the caret, on one line, or says why it cannot.
    pub fn paste(&mut self, text: &str) -> Result<(), String> {
        if self.text().len() + text.len() > LONGEST_LINE {
            let most = with_commas(LONGEST_LINE as u64);
            return Err(format!("That is too long: a line holds {most} bytes."));
        }
        let inserted = printable(&text.replace(['\r', '\n'], " "));
        let (before, after) = self.halves();
        let caret = before.chars().count() + inserted.chars().count();
        self.0 = tui_input::Input::new(format!("{before}{inserted}{after}")).with_cursor(caret);
        Ok(())
    }

    /// Types, deletes or moves the caret, if `input` is a key that does so. Fails if the field is full.
    pub fn edit(&mut self, input: Input) -> Result<(), String> {
        let Some(request) = edit_request(input) else { return Ok(()) };
        if let InputRequest::InsertChar(letter) = request {
            return self.paste(&letter.to_string());
        }
        self.0.handle(request);
        Ok(())
    }

    /// Draws a prompt sign and as much of the text around the caret as fits in `area`. The
    /// terminal's own cursor goes to the caret, since input methods compose there.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let (before, after) = self.halves();
        let before = canvas.allowed(before);
        // One cell is kept for the caret.
        let room = usize::from(area.width).saturating_sub(PROMPT_SIGN.len() + 1);
        let shown = Span::styled(end_that_fits(&before, room), STRONG);
        let caret_x = area.x + (PROMPT_SIGN.len() + shown.width()) as u16;
        canvas.caret = Some(Position::new(caret_x, area.y));
        let rest =
            if after.is_empty() { Span::styled("_", MUTED) } else { Span::styled(after, STRONG) };
        canvas.strip(area, vec![Span::styled(PROMPT_SIGN, ACCENT), shown, rest]);
    }
}

/// The change to a text field that `input` asks for, if it asks for one.
fn edit_request(input: Input) -> Option<InputRequest> {
    match input {
        Input::Alt(KeyCode::Left | KeyCode::Char('b')) => Some(InputRequest::GoToPrevWord),
        Input::Alt(KeyCode::Right | KeyCode::Char('f')) => Some(InputRequest::GoToNextWord),
        Input::Alt(KeyCode::Delete | KeyCode::Char('d')) => Some(InputRequest::DeleteNextWord),
        Input::Alt(KeyCode::Backspace) => Some(InputRequest::DeletePrevWord),
        Input::Key(code) => to_input_request(&Event::Key(code.into())),
        Input::Control(code) => {
            to_input_request(&Event::Key(KeyEvent::new(code, KeyModifiers::CONTROL)))
        }
        _ => None,
    }
}

/// As much of the end of `text` as fits in `room` cells. A letter is never parted from its accents.
fn end_that_fits(text: &str, room: usize) -> &str {
    let mut start = text.len();
    let mut width = 0;
    for (byte, letter) in text.grapheme_indices(true).rev() {
        width += Span::raw(letter).width();
        if width > room {
            break;
        }
        start = byte;
    }
    &text[start..]
}
