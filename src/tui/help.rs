//! A page to read over any view, such as its help.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, F, Up};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, wrapped};
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, MUTED, PLAIN, STRONG};

/// A page of help, scrolled to some line.
pub struct Help {
    page: HelpPage,
    scroll: usize,
}

/// What a key does here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Scroll,
    Close,
}

/// The help's box in a window of `size`.
fn frame(size: Size) -> Rect {
    centred(Rect::new(0, 0, size.width, size.height), Size::new(80, 36))
}

/// The keys, for a page that scrolls at most to line `furthest`.
fn keys(furthest: usize) -> Keys<Action> {
    let keys = Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "")
        .bar_if(furthest > 0, "scroll");
    let closing = keys.key(Esc, Action::Close, "").bar("close");
    [Enter, Char('?'), Char(' '), F(1)].into_iter().fold(closing, Keys::or)
}

/// A line for each of `items`, with what they do lined up after their names as far as `width` allows.
fn column(items: &[(String, &str)], width: usize) -> Vec<Line<'static>> {
    let widest = items.iter().map(|(name, _)| name.chars().count()).fold(10, usize::max);
    let line = |(name, help): &(String, &str)| {
        let room = widest.min(width.saturating_sub(help.chars().count() + 1));
        Span::styled(format!("{name:<room$} "), ACCENT) + Span::raw(help.to_string())
    };
    items.iter().map(line).collect()
}

/// `items` in two columns if those fit in `width`, and otherwise in one.
fn table(items: &[(String, &str)], width: usize) -> Vec<Line<'static>> {
    let (left, right) = items.split_at(items.len().div_ceil(2));
    let (mut lines, right) = (column(left, width), column(right, width));
    let middle = lines.iter().map(|line| line.width() + 1).fold(width / 2 + 1, usize::max);
    for (line, more) in lines.iter_mut().zip(right) {
        line.push_span(" ".repeat(middle - line.width()));
        line.extend(more);
    }
    if lines.iter().all(|line| line.width() <= width) { lines } else { column(items, width) }
}

impl Help {
    /// Shows the top of `page`.
    pub fn new(page: HelpPage) -> Help {
        Help { page, scroll: 0 }
    }

    /// The text in a box of this size, and the furthest that it scrolls.
    fn lines(&self, frame: Rect) -> (Vec<Line<'static>>, usize) {
        let (HelpPage { about, groups, legend, .. }, width) =
            (&self.page, frame.width.saturating_sub(4));
        let mut lines: Vec<_> = about.iter().flat_map(|text| wrapped(text, width, PLAIN)).collect();
        for (heading, items) in groups {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(Line::styled(*heading, STRONG));
            lines.extend(table(items, width.into()));
        }
        if !legend.is_empty() {
            lines.push(Line::default());
            lines.extend(wrapped(legend, width, MUTED));
        }
        let furthest = lines.len().saturating_sub(frame.height.saturating_sub(2).into());
        (lines, furthest)
    }
}

impl Screen for Help {
    /// Scrolls or closes. A letter or a digit closes it too, and may be the start of a word or a move.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let (_, furthest) = self.lines(frame(shared.size));
        if keys(furthest).action(input) == Some(Action::Close) {
            return Flow::Close;
        } else if matches!(input, Input::Key(Char(c)) if c.is_alphanumeric()) {
            return Flow::PassOn(input);
        }
        self.scroll = input
            .command()
            .map_or(self.scroll, |key| scrolled(key, self.scroll.min(furthest), furthest));
        Flow::Stay
    }

    /// Draws the box, with its keys on the bottom edge.
    fn draw(&self, canvas: &mut Canvas) {
        let most = frame(canvas.area().as_size());
        let (lines, furthest) = self.lines(most);
        let area = centred(most, Size::new(most.width, lines.len().min(100) as u16 + 2));
        let inside = canvas.panel(area, &self.page.title);
        canvas.lines(inside, lines.into_iter().skip(self.scroll.min(furthest)));
        canvas.edge_keys(area, &keys(furthest).own_hints());
    }

    /// The help key closes it.
    fn help(&self) -> Option<HelpPage> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
