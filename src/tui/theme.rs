//! Colours, from the 256-colour palette.
//!
//! Text keeps the terminal's own colours, or takes a mid-tone that reads on dark and light alike.
//! Boards paint their own background.

use plyboard::Notation;
use plyboard::Side;
use ratatui::style::{Color, Style};

/// What the terminal may be sent.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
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

/// The style of a side's name.
pub fn side_style<G: Notation>(position: &G, side: Side) -> Style {
    match position.side_name(side) {
        "Green" => GOOD,
        "Red" => BAD,
        "South" => ACCENT,
        "North" => NOTICE,
        _ => STRONG,
    }
}
