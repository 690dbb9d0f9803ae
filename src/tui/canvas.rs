//! Drawing on a frame: text, panels and key bars, clipped to the window and in the theme's colours.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::input::{Input, Targets};
use super::keys::KeyHint;
use super::style::{ACCENT, Features, MUTED, PLAIN, SELECTED, STRONG};
use crate::preferences::theme::Theme;
use crate::text;

/// One frame being drawn.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub features: Features,
    pub theme: &'static Theme,
    /// Whether what is being drawn lies under a dialog, and so takes no input.
    pub is_covered: bool,
    /// Where the terminal's cursor is to show.
    pub caret: Option<Position>,
    targets: Targets,
}

/// The cells that a hint takes, with the gap after it.
fn hint_width((name, action, _): &KeyHint) -> u16 {
    (name.chars().count() + action.chars().count() + 3) as u16
}

/// `text` broken into lines of at most `width` cells.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(usize::from(width.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Like [`wrapped`], but text that needs two lines breaks after its label's colon.
pub fn labelled(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = if text.len() > width.into() { text.replacen(": ", ":\n", 1) } else { text.into() };
    wrapped(&text, width, style)
}

/// The first of `count` items to show in `height` rows so that `selected` is in the middle.
pub fn first_shown(selected: usize, count: usize, height: u16) -> usize {
    selected.saturating_sub(usize::from(height) / 2).min(count.saturating_sub(height.into()))
}

/// An area of at most `size` in the middle of `area`.
pub fn centred(area: Rect, size: Size) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
}

impl<'a> Canvas<'a> {
    /// Starts a frame, in the usual theme.
    pub fn new(buffer: &'a mut Buffer, features: Features) -> Self {
        Canvas {
            buffer,
            features,
            theme: Theme::ALL[0],
            is_covered: false,
            caret: None,
            targets: Vec::new(),
        }
    }

    /// The whole window.
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// The part of the window to lay a view out in: all but a margin, and not absurdly large.
    pub fn page(&self) -> Rect {
        let area = self.area();
        centred(area.inner(Margin::new(u16::from(area.width >= 60), 0)), Size::new(200, 70))
    }

    /// `text` in the characters that the terminal can show.
    pub fn allowed(&self, text: &str) -> String {
        if self.features.ascii { text::ascii(text) } else { text.into() }
    }

    /// `text` in those characters, broken into lines of at most `width` cells.
    pub fn wrapped(&self, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
        wrapped(&self.allowed(text), width, style)
    }

    /// Writes `text` from a cell onward, on top of the background that is there.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        self.line(
            Rect::new(x, y, self.area().right().saturating_sub(x), 1),
            Span::styled(text, style),
        );
    }

    /// Writes one line in the top row of `area`.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let mut line = line.into();
        for span in &mut line.spans {
            span.content = self.allowed(&span.content).into();
        }
        line.render(area.intersection(self.area()), self.buffer);
    }

    /// Writes as many lines as fit in `area`.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Writes as many of `count` items as fit in `area`, around the `selected` one and each clickable.
    /// `line` gives an item's text from its index, and the style that shows whether it is selected.
    pub fn list<'l>(
        &mut self,
        area: Rect,
        (selected, count): (usize, usize),
        line: impl Fn(usize, Style) -> Line<'l>,
    ) {
        for (row, index) in area.rows().zip(first_shown(selected, count, area.height)..count) {
            self.line(row, line(index, if index == selected { SELECTED } else { PLAIN }));
            self.target(row, Input::Item(index));
        }
    }

    /// Writes `lines` in `area`, which grows upward by as many as `overflow` rows if they need it.
    pub fn lines_growing_up(&mut self, area: Rect, overflow: u16, lines: Vec<Line>) {
        let extra =
            lines.len().saturating_sub(area.height.into()).min(overflow.min(area.y).into()) as u16;
        let area = Rect { y: area.y - extra, height: area.height + extra, ..area };
        self.clear(area);
        self.lines(area, lines);
    }

    /// Writes text in `area`, wrapped to its width.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) {
        self.lines(area, self.wrapped(text, area.width, style));
    }

    /// Covers `area` with one character.
    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        for row in area.rows() {
            self.line(row, Span::styled(symbol.repeat(area.width.into()), style));
        }
    }

    /// Blanks `area`.
    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.area()), self.buffer);
    }

    /// Draws a rounded outline along the edge of `area`.
    pub fn outline(&mut self, area: Rect, style: Style) {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(style)
            .render(area.intersection(self.area()), self.buffer);
    }

    /// Draws an empty box with a title, and returns the room inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.clear(area);
        self.outline(area, MUTED);
        let title = Span::styled(format!(" {title} "), STRONG.fg(Color::Reset));
        self.line(area.inner(Margin::new(1, 0)), title);
        area.inner(Margin::new(2, 1))
    }

    /// Writes the title row: the program's name, then `subject`, and `status` at the far end.
    pub fn title(&mut self, area: Rect, subject: &str, status: &str) {
        let room = usize::from(area.width).saturating_sub(Span::raw(status).width() + 1);
        let name = if room >= Span::raw(subject).width() + 10 { "plyboard  " } else { "" };
        self.line(
            Rect { width: room as u16, ..area },
            vec![Span::styled(name, ACCENT), Span::styled(subject, STRONG)],
        );
        if (1..Span::raw(subject).width()).contains(&room) {
            self.line(
                Rect { x: area.x + room as u16 - 1, width: 1, ..area },
                Span::styled("…", STRONG),
            );
        }
        self.line(area, Line::from(status).right_aligned());
    }

    /// Writes the hints that fit on one row, each clickable. The last two are always among them.
    pub fn keys(&mut self, area: Rect, hints: &[KeyHint]) {
        let mut shown = if self.is_covered { Vec::new() } else { hints.to_vec() };
        while shown.len() > 2 && shown.iter().map(hint_width).sum::<u16>() > area.width + 2 {
            shown.remove(shown.len() - 3);
        }
        let mut x = area.x;
        for hint @ (name, action, key) in &shown {
            let place = Rect::new(x, area.y, hint_width(hint) - 2, 1).intersection(area);
            self.line(
                place,
                vec![Span::styled(name, ACCENT), Span::styled(format!(" {action}"), PLAIN)],
            );
            self.target(place, Input::Key(*key));
            x += hint_width(hint);
        }
    }

    /// Writes key hints into the bottom edge of the panel in `area`.
    pub fn edge_keys(&mut self, area: Rect, hints: &[KeyHint]) {
        let width = hints.iter().map(hint_width).sum::<u16>().min(area.width.saturating_sub(2));
        let edge = Rect::new(area.x + 1, area.bottom().saturating_sub(1), width, 1);
        self.clear(edge);
        self.keys(edge.inner(Margin::new(1, 0)), hints);
    }

    /// Makes a click in `area` mean `input`.
    pub fn target(&mut self, area: Rect, input: Input) {
        if !self.is_covered {
            self.targets.push((area, input));
        }
    }

    /// Applies the theme, takes out what the terminal cannot show, and returns what can be clicked.
    pub fn finish(self) -> Targets {
        let themed = |colour| match colour {
            Color::Indexed(paint) if self.features.colour => {
                self.theme.colour(paint).map_or(Color::Reset, Color::Indexed)
            }
            _ => Color::Reset,
        };
        for cell in &mut self.buffer.content {
            (cell.fg, cell.bg) = (themed(cell.fg), themed(cell.bg));
            if self.features.ascii && !cell.symbol().is_ascii() {
                cell.set_symbol(&text::ascii(cell.symbol())[..1]);
            }
        }
        self.targets
    }
}
