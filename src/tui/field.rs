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
use crate::text::{grouped, printable};

/// A text field.
#[derive(Clone, Default)]
pub struct Field(tui_input::Input);

impl Field {
    /// A field that starts with `text`, however long that is.
    pub fn holding(text: &str) -> Field {
        Field(text.into())
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// The text before the caret, and the rest.
    pub fn halves(&self) -> (&str, &str) {
        let caret = self.text().char_indices().nth(self.0.cursor());
        self.text().split_at(caret.map_or(self.text().len(), |(at, _)| at))
    }

    /// Puts the whole of `text` in at the caret, on one line, or says why it cannot.
    pub fn paste(&mut self, text: &str) -> Result<(), String> {
        if self.text().len() + text.len() > LONGEST_LINE {
            return Err(format!(
                "That is too long: a line holds {} bytes.",
                grouped(LONGEST_LINE as u64)
            ));
        }
        let (before, after) = self.halves();
        let start = before.to_owned() + &printable(&text.replace(['\r', '\n'], " "));
        self.0 =
            tui_input::Input::new(format!("{start}{after}")).with_cursor(start.chars().count());
        Ok(())
    }

    /// Types, deletes or moves the caret, if `input` is a key that does so.
    pub fn edit(&mut self, input: Input) -> Result<(), String> {
        let request = match input {
            Input::Alt(KeyCode::Left | KeyCode::Char('b')) => Some(InputRequest::GoToPrevWord),
            Input::Alt(KeyCode::Right | KeyCode::Char('f')) => Some(InputRequest::GoToNextWord),
            Input::Alt(KeyCode::Delete | KeyCode::Char('d')) => Some(InputRequest::DeleteNextWord),
            Input::Alt(KeyCode::Backspace) => Some(InputRequest::DeletePrevWord),
            Input::Key(code) => to_input_request(&Event::Key(code.into())),
            Input::Control(code) => {
                to_input_request(&Event::Key(KeyEvent::new(code, KeyModifiers::CONTROL)))
            }
            _ => None,
        };
        match request {
            Some(InputRequest::InsertChar(letter)) => return self.paste(&letter.to_string()),
            Some(request) => _ = self.0.handle(request),
            None => {}
        }
        Ok(())
    }

    /// Draws a prompt sign and as much of the text around the caret as fits in `area`. The
    /// terminal's own cursor goes to the caret, since input methods compose there.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let (before, after) = self.halves();
        let (before, mut width) = (canvas.allowed(before), 0);
        let fitting = before.grapheme_indices(true).rev().take_while(|(_, letter)| {
            width += Span::raw(*letter).width();
            width + 3 <= area.width.into()
        });
        let shown =
            Span::styled(&before[fitting.last().map_or(before.len(), |(at, _)| at)..], STRONG);
        canvas.caret = Some(Position::new(area.x + 2 + shown.width() as u16, area.y));
        let rest =
            if after.is_empty() { Span::styled("_", MUTED) } else { Span::styled(after, STRONG) };
        canvas.line(area, vec![Span::styled("> ", ACCENT), shown, rest]);
    }
}
