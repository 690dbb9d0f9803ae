//! The styles of text, and what the terminal can show.
//!
//! A colour here is not yet a real one. It holds the number of a [`Paint`], which says what the
//! colour is for. When a frame is finished, the canvas puts in the theme's colour for each paint.

use ratatui::style::{Color, Style};

use crate::preferences::theme::Paint;

/// The colour that stands for `paint` while a frame is drawn, until the theme is applied.
pub const fn painted(paint: Paint) -> Color {
    Color::Indexed(paint as u8)
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub colour: bool,
    /// Whether only ASCII characters may be used.
    pub ascii: bool,
    /// Whether the font has blocks that fill eighths of a cell. The Linux console has only halves.
    pub eighths: bool,
}

/// Ordinary text, in the terminal's own colour.
pub const PLAIN: Style = Style::new();
/// Headings, and text that matters most.
pub const STRONG: Style = Style::new().bold();
/// Borders, and text that matters least.
pub const MUTED: Style = Style::new().fg(painted(Paint::Muted));
/// The names of keys and words, and other text that should catch the eye.
pub const ACCENT: Style = STRONG.fg(painted(Paint::Accent));
/// A right answer or a best move.
pub const GOOD: Style = STRONG.fg(painted(Paint::Good));
/// An error, a wrong answer or a mistake.
pub const BAD: Style = STRONG.fg(painted(Paint::Bad));
/// A question or a warning.
pub const NOTICE: Style = STRONG.fg(painted(Paint::Notice));
/// An estimated value. It is slanted, where an exact value is upright and bold.
pub const ESTIMATE: Style = Style::new().italic();
/// The selected item of a list.
pub const SELECTED: Style = Style::new().reversed();

/// The colour of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Green,
    Red,
    Black,
    White,
    Blue,
    Orange,
}

impl Hue {
    /// The paint of a side's pieces. Kalah's sides have none, so they borrow a blue and an orange.
    pub fn paint(self) -> Paint {
        match self {
            Hue::Green => Paint::Green,
            Hue::Red => Paint::Red,
            Hue::Black => Paint::Black,
            Hue::White => Paint::White,
            Hue::Blue => Paint::Picked,
            Hue::Orange => Paint::Obliged,
        }
    }

    /// The style in which the name of a side with this colour is written.
    pub fn style(self) -> Style {
        match self {
            Hue::Green => GOOD,
            Hue::Red => BAD,
            Hue::Blue => ACCENT,
            Hue::Orange => NOTICE,
            Hue::Black | Hue::White => STRONG,
        }
    }
}
