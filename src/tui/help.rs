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
            let rows = items.len().div_ceil(if width >= 74 { 2 } else { 1 });
            let cell = |(name, help): &(String, &str)| {
                let name = Span::styled(format!("{name:<10} "), ACCENT);
                let rest = (usize::from(width) / 2 + 1).saturating_sub(name.width());
                [name, Span::raw(format!("{help:<rest$}"))]
            };
            lines.extend(
                (0..rows).map(|row| items.iter().skip(row).step_by(rows).flat_map(cell).collect()),
            );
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
