//! The styles of text, and what the terminal can show.
//!
//! A colour here is only the number of a [`Paint`], until the last pass over a frame applies the theme.

use ratatui::style::{Color, Style};

use crate::preferences::theme::Paint;

/// The colour to draw with for `paint`.
pub const fn painted(paint: Paint) -> Color {
    Color::Indexed(paint as u8)
}

/// What the terminal may be sent.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub colour: bool,
    pub ascii: bool,
    /// Whether the font has blocks in eighths. The Linux console has only halves.
    pub eighths: bool,
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const MUTED: Style = Style::new().fg(painted(Paint::Muted));
pub const ACCENT: Style = STRONG.fg(painted(Paint::Accent));
pub const GOOD: Style = STRONG.fg(painted(Paint::Good));
pub const BAD: Style = STRONG.fg(painted(Paint::Bad));
pub const NOTICE: Style = STRONG.fg(painted(Paint::Notice));
/// Estimates are slanted, and exact values upright and bold.
pub const ESTIMATE: Style = Style::new().italic();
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
    /// The paint of the side's pieces, or in Kalah one that suits its name.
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

    /// The style of the side's name.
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
