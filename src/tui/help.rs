//! A page to read over any view, such as its help.

use std::cell::Cell;

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, F, Up};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, wrapped};
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, MUTED, PLAIN, STRONG};
use crate::rules::figure;
use crate::text;

/// The largest that the page's box is drawn.
const LARGEST_BOX: Size = Size::new(80, 36);
/// The columns and rows of the box that are not for text: its outline, and a margin at the sides.
const BORDER: Size = Size::new(4, 2);
/// The columns for the names in a table, unless some name is longer.
const USUAL_NAME_WIDTH: usize = 10;

/// The name of a key or a word, and what it does.
type Entry = (String, &'static str);

/// A page of help, scrolled to some line.
pub struct Help {
    page: HelpPage,
    /// The index of the top line on show.
    scroll: usize,
    /// Whether the page is shown in ASCII, which can take more lines. Drawing a frame sets it.
    is_ascii: Cell<bool>,
}

/// What a key does on a page of help.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Scroll,
    Close,
}

impl Help {
    /// Shows the top of `page`.
    pub fn new(page: HelpPage) -> Help {
        Help { page, scroll: 0, is_ascii: Cell::new(false) }
    }

    /// All the lines of the page, laid out for a box that is `box_width` wide.
    fn lines(&self, box_width: u16) -> Vec<Line<'static>> {
        let width = box_width.saturating_sub(BORDER.width);
        let mut lines = Vec::new();
        for paragraph in &self.page.about {
            lines.extend(self.wrapped(paragraph, width, PLAIN));
        }
        let figures = figure::lines(&self.page.figures, width.into());
        lines.extend(figures.into_iter().map(Line::from));
        for (heading, entries) in &self.page.groups {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(Line::styled(*heading, STRONG));
            lines.extend(table(entries, width.into()));
        }
        if !self.page.legend.is_empty() {
            lines.push(Line::default());
            lines.extend(self.wrapped(self.page.legend, width, MUTED));
        }
        lines
    }

    /// A `paragraph` of the page, in lines of at most `width` cells. Any change to ASCII comes first,
    /// since `<=` is wider than `≤`.
    fn wrapped(&self, paragraph: &str, width: u16, style: Style) -> Vec<Line<'static>> {
        if self.is_ascii.get() {
            wrapped(&text::ascii(paragraph), width, style)
        } else {
            wrapped(paragraph, width, style)
        }
    }
}

impl Screen for Help {
    /// Scrolls or closes the page. A letter or a digit closes it too, and is passed on to the view
    /// below, since it may be the start of a word or a move.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let room = largest_box(shared.size);
        let furthest = furthest_scroll(self.lines(room.width).len(), room);
        if keys(furthest).action(input) == Some(Action::Close) {
            return Flow::Close;
        }
        if matches!(input, Input::Key(Char(c)) if c.is_alphanumeric()) {
            return Flow::PassOn(input);
        }
        if let Some(key) = input.command() {
            self.scroll = scrolled(key, self.scroll.min(furthest), furthest);
        }
        Flow::Stay
    }

    /// Draws the page in a box no taller than it needs, with its keys on the bottom edge.
    fn draw(&self, canvas: &mut Canvas) {
        self.is_ascii.set(canvas.features.ascii);
        let room = largest_box(canvas.area().as_size());
        let lines = self.lines(room.width);
        let furthest = furthest_scroll(lines.len(), room);
        let rows_on_show = (lines.len() - furthest) as u16;
        let area = centred(room, Size::new(room.width, rows_on_show + BORDER.height));
        let inside = canvas.panel(area, &self.page.title);
        canvas.lines(inside, lines.into_iter().skip(self.scroll.min(furthest)));
        canvas.edge_keys(area, &keys(furthest).own_hints());
    }

    /// A page of help has no help of its own, so that the help key closes it.
    fn help(&self) -> Option<HelpPage> {
        None
    }
}

/// The largest area that the page's box may take in a window of this size.
fn largest_box(window: Size) -> Rect {
    centred(Rect::from(window), LARGEST_BOX)
}

/// How many lines a page of `line_count` lines can be scrolled by, when its box has this `area`.
fn furthest_scroll(line_count: usize, area: Rect) -> usize {
    let rows_for_text = area.height.saturating_sub(BORDER.height);
    line_count.saturating_sub(rows_for_text.into())
}

/// The keys of a page of help that can be scrolled by `furthest` lines.
#[rustfmt::skip]
fn keys(furthest: usize) -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "").bar_if(furthest > 0, "scroll")
        .key(Esc, Action::Close, "").or(Enter).or(Char('?')).or(Char(' ')).or(F(1)).bar("close")
}

/// The lines of a table of `entries`: in two columns if those fit in `width`, and otherwise in one.
fn table(entries: &[Entry], width: usize) -> Vec<Line<'static>> {
    let lines = two_columns(entries, width);
    let fits = lines.iter().all(|line| line.width() <= width);
    if fits { lines } else { one_column(entries, width) }
}

/// Lines with the first half of `entries` on the left, and the rest on the right. They may be wider
/// than `width`.
fn two_columns(entries: &[Entry], width: usize) -> Vec<Line<'static>> {
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let mut lines = one_column(left, width);
    let left_width = lines.iter().map(Line::width).max().unwrap_or(0);
    let right_start = left_width.max(width / 2) + 1;
    for (line, right_part) in lines.iter_mut().zip(one_column(right, width)) {
        line.push_span(" ".repeat(right_start - line.width()));
        line.extend(right_part);
    }
    lines
}

/// A line for each of `entries`. What they do is lined up after their names, but starts further
/// left where it would otherwise not fit in `width`.
fn one_column(entries: &[Entry], width: usize) -> Vec<Line<'static>> {
    let longest_name = entries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let lined_up = longest_name.max(USUAL_NAME_WIDTH);
    let mut lines = Vec::new();
    for (name, help) in entries {
        let room_for_name = width.saturating_sub(help.chars().count() + 1);
        let name_width = lined_up.min(room_for_name);
        let name = Span::styled(format!("{name:<name_width$} "), ACCENT);
        lines.push(name + Span::raw(*help));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::style::Features;
    use crate::tui::tests::{MONO, Rig};

    #[test]
    fn no_text_is_lost_where_ascii_makes_it_longer() {
        let page =
            HelpPage { about: vec!["≤ ".repeat(400)], legend: "The end.", ..HelpPage::default() };
        let mut rig = Rig::showing(Box::new(Help::new(page)), Features { ascii: true, ..MONO });
        assert_eq!(rig.text().matches("<=").count(), 400);

        assert!(!rig.screen(40, 12).contains("The end."));
        assert!(rig.press(&"↓".repeat(50)).screen(40, 12).contains("The end."));
    }

    #[test]
    fn columns_line_up_and_never_touch() {
        let items = [("save FILE", "write it"), ("tag [NAME VALUE]", "tags"), ("fen", "as text")];
        let items = items.map(|(name, help)| (name.to_owned(), help));
        let text = |width| Vec::from_iter(table(&items, width).iter().map(Line::to_string));
        assert_eq!(
            text(44),
            ["save FILE        write it fen        as text", "tag [NAME VALUE] tags"]
        );
        assert_eq!(text(43)[2], "fen              as text");
        assert_eq!(text(20)[0], "save FILE   write it");
    }
}
