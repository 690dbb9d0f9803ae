//! The form in which a game's tags are edited. A tag is a name and a value, such as the game's date.

use crossterm::event::KeyCode::{BackTab, Down, Enter, Esc, Tab, Up};
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

use super::panels::BOX_ROWS;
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
/// The width of the form, if the window has room.
const FORM_WIDTH: u16 = 64;
/// The most rows that the form shows at once. It scrolls to any others.
const MOST_ROWS: usize = 41;
/// The lines for the note below the rows.
const NOTE_LINES: u16 = 2;

/// A row for each tag, and a last one for adding another.
pub struct TagForm {
    /// The name and the value of each tag. The row for adding another comes after these.
    rows: Vec<(String, String)>,
    /// The index of the row that is being edited.
    row: usize,
    /// The text of that row, as it is being typed.
    pub field: Field,
    pub error: Option<String>,
}

/// Where a key leads from the row that is being edited.
#[derive(Clone, Copy)]
pub enum Leave {
    Above,
    Below,
    /// To the row with this index.
    To(usize),
    /// Out of the form.
    Form,
}

/// The keys that leave a row of the form. The form has no page of help, so they have no text for one.
#[rustfmt::skip]
fn keys() -> Keys<Leave> {
    Keys::new()
        .key(Enter, Leave::Below, "").or(Tab).bar("next")
        .keys(&[(Down, Leave::Below), (Up, Leave::Above)], "").or(BackTab).bar("row")
        .key(Esc, Leave::Form, "").bar("done")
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

    /// The form for these `tags`, at the given `row`, or at the last if there are not so many.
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

    /// Gives `input` to the row that is being edited. If the input leaves that row, returns where it leads.
    pub fn handle(&mut self, input: Input) -> Option<Leave> {
        self.error = None;
        if let Input::Item(row) = input {
            return Some(Leave::To(row));
        }
        if let Some(leave) = keys().action(input) {
            return Some(leave);
        }
        self.error = self.field.edit(input).err();
        None
    }

    /// The argument of the `tag` command that makes the change typed in the present row, if there is one.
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

    /// Draws the form: the rows around the present one, and a note on what that is for or what is wrong.
    pub fn draw(&self, canvas: &mut Canvas) {
        let row_count = self.rows.len() + 1;
        // A blank line stands between the rows and the note.
        let below_rows = 1 + NOTE_LINES;
        let height = row_count.min(MOST_ROWS) as u16 + below_rows + BOX_ROWS;
        let area = centred(canvas.area(), Size::new(FORM_WIDTH, height));
        let inside = canvas.panel(area, "Tags");

        let list = Rect { height: inside.height.saturating_sub(below_rows), ..inside };
        let first = first_shown(self.row, row_count, list.height);
        for (index, place) in (first..row_count).zip(list.rows()) {
            self.draw_row(index, place, canvas);
        }
        let note = Rect { y: list.bottom() + 1, height: NOTE_LINES, ..inside };
        match &self.error {
            Some(error) => canvas.paragraph(note, error, BAD),
            None => canvas.paragraph(note, self.explanation(), MUTED),
        }
        canvas.edge_keys(area, &keys().own_hints());
    }

    /// Draws the row with this `index` in `area`, and makes it clickable.
    fn draw_row(&self, index: usize, area: Rect, canvas: &mut Canvas) {
        let name_area = Rect { width: NAME_WIDTH - 1, ..area };
        let value_area = Rect { x: area.x + NAME_WIDTH, width: area.width - NAME_WIDTH, ..area };
        let tag = self.rows.get(index);
        let name = tag.map_or("Another", |(name, _)| name);
        if index == self.row {
            canvas.line(name_area, Span::styled(name, ACCENT));
            self.field.draw(value_area, canvas);
        } else if let Some((_, value)) = tag {
            canvas.line(name_area, Span::styled(name, STRONG));
            canvas.line(value_area, Span::styled(format!("  {value}"), PLAIN));
        } else {
            canvas.line(name_area, Span::styled(name, MUTED));
        }
        canvas.target(area, Input::Item(index));
    }

    /// What to type in the row that is being edited.
    fn explanation(&self) -> &'static str {
        let Some((name, _)) = self.rows.get(self.row) else {
            return "To add a tag, type its name and its value, such as: Annotator Ann";
        };
        match name.as_str() {
            "Black" => "The player who moved first, or in Russian and Brazilian draughts second.",
            "Result" => "1-0 if the first mover won, 0-1 if they lost, or 1/2-1/2 for a draw.",
            "Date" => "Such as 2026.12.25, or 1841.??.?? if only the year is known.",
            _ => "A change is kept when you leave the row. An empty tag is removed.",
        }
    }
}
