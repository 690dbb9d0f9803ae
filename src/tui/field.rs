//! One line of text being typed, with a caret.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::text::Span;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::canvas::Canvas;
use super::input::Input;
use super::theme::{ACCENT, MUTED, SELECTED, STRONG};
use crate::text::printable;

/// More characters than any move, name or comment needs.
const LONGEST: usize = 2000;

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

    /// Empties the field, and returns what it held.
    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Puts `text` in at the caret, on one line.
    pub fn paste(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.text().chars().count());
        for letter in printable(&text.replace(['\r', '\n'], " ")).chars().take(room) {
            self.0.handle(InputRequest::InsertChar(letter));
        }
    }

    /// Types, deletes or moves the caret, and says whether `input` was a key that does so.
    pub fn edit(&mut self, input: Input) -> bool {
        let key = match input {
            Input::Key(code) => KeyEvent::from(code),
            Input::Control(letter) => KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL),
            _ => return false,
        };
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(letter)) => self.paste(&letter.to_string()),
            Some(request) => _ = self.0.handle(request),
            None => return false,
        }
        true
    }

    /// Draws a prompt sign and as much of the text around the caret as fits in `area`.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let hidden = self.0.visual_scroll(usize::from(area.width.saturating_sub(3)));
        let (mut before, mut after): (Vec<_>, Vec<_>) = (Vec::new(), Vec::new());
        let mut column = 0;
        for (index, letter) in self.text().chars().enumerate() {
            let span = Span::styled(
                letter.to_string(),
                if index == self.0.cursor() { SELECTED } else { STRONG },
            );
            let is_shown = column >= hidden;
            column += span.width();
            if index < self.0.cursor() { &mut before } else { &mut after }
                .extend(is_shown.then_some(span));
        }
        after.extend(after.is_empty().then(|| Span::styled("_", MUTED)));
        canvas.line(area, [vec![Span::styled("> ", ACCENT)], before, after].concat());
    }
}
