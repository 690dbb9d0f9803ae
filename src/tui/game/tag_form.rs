//! The form in which a game's tags are edited.

use crossterm::event::KeyCode::{BackTab, Down, Enter, Esc, Tab, Up};
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

use crate::game::tags::NOTHING;
use crate::tui::canvas::{Canvas, centred, first_shown};
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::keys::Keys;
use crate::tui::style::{ACCENT, BAD, MUTED, PLAIN, STRONG};

/// The tags that always have a row.
const USUAL: [&str; 7] = ["Black", "White", "Result", "Event", "Site", "Date", "Round"];
/// The columns for a row's name.
const NAME_WIDTH: u16 = 12;

/// A row for each tag, and a last one for adding another.
pub struct TagForm {
    rows: Vec<(String, String)>,
    row: usize,
    pub field: Field,
    pub error: Option<String>,
}

/// Where a key leads from the row that is being edited.
#[derive(Clone, Copy)]
pub enum Leave {
    Above,
    Below,
    To(usize),
    Form,
}

/// The keys that leave a row.
fn keys() -> Keys<Leave> {
    let keys = Keys::new().key(Enter, Leave::Below, "").or(Tab).bar("next");
    let keys = keys.keys(&[(Down, Leave::Below), (Up, Leave::Above)], "").or(BackTab).bar("row");
    keys.key(Esc, Leave::Form, "").bar("done")
}

/// Whether `value` is what PDN writes for a tag that is not known.
fn is_unknown(value: &str) -> bool {
    matches!(value, "*" | "?")
}

impl TagForm {
    /// The form for these `tags`, at its first row.
    pub fn new(tags: Vec<(String, String)>) -> TagForm {
        TagForm::at(0, tags)
    }

    /// The form for these `tags`, at the given `row` or else the last.
    fn at(row: usize, tags: Vec<(String, String)>) -> TagForm {
        let mut rows = Vec::from(USUAL.map(|name| (name.to_owned(), String::new())));
        // Of a tag that is repeated, it is the first that counts.
        for (name, value) in tags {
            match rows.iter_mut().find(|(other, _)| other.eq_ignore_ascii_case(&name)) {
                Some((_, old)) if old.is_empty() => *old = value,
                Some(_) => {}
                None => rows.push((name, value)),
            }
        }
        let row = row.min(rows.len());
        // What stands for an unknown value is only in the way of typing one.
        let field = match rows.get(row) {
            Some((_, value)) if !is_unknown(value) => Field::holding(value),
            _ => Field::default(),
        };
        TagForm { rows, row, field, error: None }
    }

    /// The form for the `tags` as they now are, once the present row has been left as `leave` says.
    /// Leaving the form, or going on from an empty last row, closes it.
    pub fn after(&self, leave: Leave, tags: Vec<(String, String)>) -> Option<TagForm> {
        let is_on_empty_last_row = self.row == self.rows.len() && self.field.text().is_empty();
        let row = match leave {
            Leave::Form => return None,
            Leave::Below if is_on_empty_last_row => return None,
            Leave::Below => self.row + 1,
            Leave::Above => self.row.saturating_sub(1),
            Leave::To(row) => row,
        };
        Some(TagForm::at(row, tags))
    }

    /// Edits the row, and says if `input` leaves it.
    pub fn handle(&mut self, input: Input) -> Option<Leave> {
        let leave =
            if let Input::Item(row) = input { Some(Leave::To(row)) } else { keys().action(input) };
        self.error = if leave.is_none() { self.field.edit(input).err() } else { None };
        leave
    }

    /// What `tag` has to be given to make the row's change, if there is one.
    pub fn change(&self) -> Option<String> {
        let typed = self.field.text().trim();
        let Some((name, old)) = self.rows.get(self.row) else {
            // The last row takes a name as well as a value.
            return if typed.is_empty() { None } else { Some(typed.into()) };
        };
        if typed == old.trim() || (typed.is_empty() && is_unknown(old)) {
            None
        } else if typed.is_empty() {
            Some(format!("{name} {NOTHING}"))
        } else {
            Some(format!("{name} {typed}"))
        }
    }

    /// Draws the rows around the present one, and what it is for or what is wrong with it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = centred(canvas.area(), Size::new(64, self.rows.len().min(40) as u16 + 6));
        let inside = canvas.panel(area, "Tags");
        let list = Rect { height: inside.height.saturating_sub(3), ..inside };
        let rows =
            self.rows.iter().map(|(name, value)| (&**name, &**value)).chain([("Another", "")]);
        let first = first_shown(self.row, self.rows.len() + 1, list.height);
        for (place, (index, (name, value))) in list.rows().zip(rows.enumerate().skip(first)) {
            let style = if index == self.row {
                ACCENT
            } else if index == self.rows.len() {
                MUTED
            } else {
                STRONG
            };
            canvas.line(Rect { width: NAME_WIDTH - 1, ..place }, Span::styled(name, style));
            let rest = Rect { x: place.x + NAME_WIDTH, width: place.width - NAME_WIDTH, ..place };
            match index == self.row {
                true => self.field.draw(rest, canvas),
                false => canvas.line(rest, Span::styled(format!("  {value}"), PLAIN)),
            }
            canvas.target(place, Input::Item(index));
        }
        let about = match self.rows.get(self.row).map(|row| &*row.0) {
            Some("Black") => "Who moved first.",
            Some("Result") => "1-0 if the first mover won, 0-1, or 1/2-1/2.",
            Some("Date") => "Such as 2026.12.25, or 1841.??.??",
            Some(_) => "A row is kept as you leave it. An empty one is removed.",
            None => "A name and a value, such as: Annotator Me",
        };
        let (text, style) = self.error.as_deref().map_or((about, MUTED), |error| (error, BAD));
        canvas.paragraph(Rect { y: list.bottom() + 1, height: 2, ..inside }, text, style);
        canvas.edge_keys(area, &keys().own_hints());
    }
}
