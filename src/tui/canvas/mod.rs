//! Drawing one frame of the screen. Whatever is drawn is clipped to the window, and ends up in the
//! theme's colours and in characters that the terminal can show.
//!
//! This file draws text and plain shapes. `widgets` and `key_bar` build larger parts from those.

mod fitting;
mod key_bar;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::input::{Input, Targets};
use super::style::Features;
use crate::preferences::theme::{Paint, Theme};
use crate::text;
use fitting::shortened;
pub use fitting::{centred, first_shown, labelled, wrapped};

/// The most of a window that a view uses.
const LARGEST_PAGE: Size = Size::new(200, 70);
/// The narrowest window that has a blank column on either side of the page.
const NARROWEST_WITH_MARGIN: u16 = 60;

/// One frame being drawn.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub features: Features,
    pub theme: &'static Theme,
    /// Whether a board's square numbers are left out.
    pub hides_numbers: bool,
    /// Where the terminal's cursor is to show.
    pub caret: Option<Position>,
    /// The areas that can be clicked, and what a click on each means.
    targets: Targets,
}

impl<'a> Canvas<'a> {
    /// Starts a frame in `buffer`, with the default theme.
    pub fn new(buffer: &'a mut Buffer, features: Features) -> Self {
        Canvas {
            buffer,
            features,
            theme: Theme::ALL[0],
            hides_numbers: false,
            caret: None,
            targets: Vec::new(),
        }
    }

    /// Whether round shapes can be drawn, which need both colour and block characters.
    pub fn has_discs(&self) -> bool {
        self.features.colour && !self.features.ascii
    }

    /// The area of the whole window.
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// The part of the window to lay a view out in: all but a margin, up to [`LARGEST_PAGE`].
    pub fn page(&self) -> Rect {
        let window = self.area();
        let margin = if window.width >= NARROWEST_WITH_MARGIN { 1 } else { 0 };
        centred(window.inner(Margin::new(margin, 0)), LARGEST_PAGE)
    }

    /// `text` in the characters that the terminal can show.
    pub fn allowed(&self, text: &str) -> String {
        if self.features.ascii { text::ascii(text) } else { text.into() }
    }

    /// `text` in the characters that the terminal can show, in lines of at most `width` cells.
    pub fn wrapped(&self, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
        wrapped(&self.allowed(text), width, style)
    }

    /// Writes `text` from column `x` of row `y` onward, on top of the background that is there.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        let rest_of_row = Rect::new(x, y, self.area().right().saturating_sub(x), 1);
        self.strip(rest_of_row, Span::styled(text, style));
    }

    /// Writes one line of words in the top row of `area`. If it is too long, an ellipsis takes the place
    /// of its last words.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let ellipsis = if self.features.ascii { "..." } else { "…" };
        let line = self.allowed_line(line.into());
        self.render(area, shortened(line, area.width, ellipsis));
    }

    /// Writes `line` in the top row of `area`, and cuts it off at the edge. This is for pictures, and
    /// for text that scrolls.
    pub fn strip<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        self.render(area, self.allowed_line(line.into()));
    }

    /// `line` in the characters that the terminal can show.
    fn allowed_line<'l>(&self, mut line: Line<'l>) -> Line<'l> {
        for span in &mut line.spans {
            span.content = self.allowed(&span.content).into();
        }
        line
    }

    /// Writes as many of `lines` as fit in `area`.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Writes `text` in `area`, wrapped to the area's width.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) {
        self.lines(area, self.wrapped(text, area.width, style));
    }

    /// Covers `area` with the one character `symbol`.
    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        for row in area.rows() {
            self.strip(row, Span::styled(symbol.repeat(area.width.into()), style));
        }
    }

    /// Blanks `area`.
    pub fn clear(&mut self, area: Rect) {
        self.render(area, Clear);
    }

    /// Draws a rounded outline along the edge of `area`.
    pub fn outline(&mut self, area: Rect, style: Style) {
        let outline = Block::bordered().border_type(BorderType::Rounded).border_style(style);
        self.render(area, outline);
    }

    /// Draws a ratatui `widget` in as much of `area` as lies inside the window.
    fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    /// Makes a click in `area` mean `input`.
    pub fn target(&mut self, area: Rect, input: Input) {
        self.targets.push((area, input));
    }

    /// Ends the frame: applies the theme, takes out what the terminal cannot show, and returns the
    /// areas that can be clicked.
    pub fn finish(self) -> Targets {
        for cell in &mut self.buffer.content {
            if self.features.colour {
                cell.fg = themed(cell.fg, self.theme);
                cell.bg = themed(cell.bg, self.theme);
            } else {
                cell.fg = Color::Reset;
                cell.bg = Color::Reset;
            }
            // Text is in ASCII by now, but outlines are not. A cell has room for one character.
            if self.features.ascii && !cell.symbol().is_ascii() {
                let stand_in = text::ascii(cell.symbol());
                cell.set_symbol(&stand_in[..1]);
            }
        }
        self.targets
    }
}

/// The real colour, in `theme`, of a colour that was `drawn` as the number of a [`Paint`].
fn themed(drawn: Color, theme: &Theme) -> Color {
    if let Color::Indexed(number) = drawn
        && let Some(paint) = Paint::from_number(number)
        && let Some(colour) = theme.colour(paint)
    {
        Color::Indexed(colour)
    } else {
        Color::Reset
    }
}
