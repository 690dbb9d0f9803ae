//! Colours, from the 256-colour palette.
//!
//! Text keeps the terminal's own colours, or takes a mid-tone that reads on dark and light alike.
//! Boards paint their own background.

use ratatui::style::{Color, Style};

/// What the terminal may be sent.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
    /// Whether the font has blocks in eighths. The Linux console has only halves.
    pub eighths: bool,
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const MUTED: Style = Style::new().fg(Color::Indexed(244));
pub const ACCENT: Style = STRONG.fg(Color::Indexed(32));
pub const GOOD: Style = STRONG.fg(Color::Indexed(34));
pub const BAD: Style = STRONG.fg(Color::Indexed(167));
pub const NOTICE: Style = STRONG.fg(Color::Indexed(172));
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
