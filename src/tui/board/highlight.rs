//! The ways in which a square or a pit can stand out. Each has a colour and a sign.

use ratatui::style::Color;

use crate::preferences::theme::Paint;
use crate::tui::style::painted;

/// Why a square or a pit stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    /// The cursor is on this pit.
    Cursor,
    /// The piece here has been picked up.
    Picked,
    /// The picked piece can go here.
    Target,
    /// The last bean lands here.
    Landing,
    /// It is part of a recommended move.
    Suggested,
    /// It is part of a mistake.
    Blunder,
    /// The piece here can make a compulsory capture.
    Obliged,
    /// It is part of the last move.
    Last,
}

impl Highlight {
    /// The background colour of a square or a pit with this highlight.
    pub fn colour(self) -> Color {
        painted(match self {
            Highlight::Cursor => Paint::CursorHole,
            Highlight::Picked => Paint::Picked,
            Highlight::Target | Highlight::Landing => Paint::Target,
            Highlight::Suggested => Paint::Suggested,
            Highlight::Blunder => Paint::Blunder,
            Highlight::Obliged => Paint::Obliged,
            Highlight::Last => Paint::Last,
        })
    }

    /// The sign of this highlight, when it stands alone or on the left of a piece or a count.
    pub fn sign(self) -> &'static str {
        match self {
            Highlight::Cursor => "[",
            Highlight::Picked => "›",
            Highlight::Target => "●",
            Highlight::Landing => "★",
            Highlight::Suggested => "◆",
            Highlight::Blunder => "?",
            Highlight::Obliged => "!",
            Highlight::Last => "·",
        }
    }

    /// The sign of this highlight, when it stands on the right of a piece or a count.
    pub fn closing_sign(self) -> &'static str {
        match self {
            Highlight::Cursor => "]",
            Highlight::Picked => "‹",
            _ => self.sign(),
        }
    }
}
