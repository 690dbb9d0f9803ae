//! The themes: every colour of the full screen, from the terminal's 256.

use anyhow::bail;

use crate::text::{clipped, listed};

/// What a colour is for. The screens draw with paints, and a theme gives each paint its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    // Text. It has to be readable on dark and light terminals alike.
    Muted,
    Accent,
    Good,
    Bad,
    Notice,

    // A checkers board, the signs on it, and its squares' numbers.
    DarkSquare,
    LightSquare,
    Ink,
    Number,

    // Pieces and their crowns. One side is far lighter than the dark squares and the other far
    // darker, so that they differ to a player who cannot tell red from green.
    Green,
    GreenCrown,
    Red,
    RedCrown,
    Black,
    BlackCrown,
    White,
    WhiteCrown,

    // The pits, beans and scores of a Kalah board. Its plank is the colour of a dark square.
    Rim,
    Hollow,
    Bean1,
    Bean2,
    Bean3,
    Bean4,
    Bean5,
    SouthScore,
    NorthScore,

    // Squares and holes that are highlighted.
    CursorSquare,
    CursorHole,
    Picked,
    Target,
    Suggested,
    Blunder,
    Obliged,
    Last,
}

impl Paint {
    /// Every paint, in the order in which they are declared. A paint's number is its index here.
    #[rustfmt::skip]
    const ALL: [Paint; 34] = [
        Paint::Muted, Paint::Accent, Paint::Good, Paint::Bad, Paint::Notice,
        Paint::DarkSquare, Paint::LightSquare, Paint::Ink, Paint::Number,
        Paint::Green, Paint::GreenCrown, Paint::Red, Paint::RedCrown,
        Paint::Black, Paint::BlackCrown, Paint::White, Paint::WhiteCrown,
        Paint::Rim, Paint::Hollow,
        Paint::Bean1, Paint::Bean2, Paint::Bean3, Paint::Bean4, Paint::Bean5,
        Paint::SouthScore, Paint::NorthScore,
        Paint::CursorSquare, Paint::CursorHole, Paint::Picked, Paint::Target,
        Paint::Suggested, Paint::Blunder, Paint::Obliged, Paint::Last,
    ];

    /// The paint that `as u8` turns into `number`, if there is one.
    pub fn from_number(number: u8) -> Option<Paint> {
        Paint::ALL.get(usize::from(number)).copied()
    }
}

/// A named choice of colours.
#[derive(Debug)]
pub struct Theme {
    pub name: &'static str,
    /// A few words that describe it.
    pub about: &'static str,
    /// Gives each paint one of the terminal's 256 colours, or [`TERMINALS_OWN`].
    palette: fn(Paint) -> u8,
}

/// In a palette, this stands for the colour that the terminal gives to text by itself.
const TERMINALS_OWN: u8 = 0;
/// The most characters of an unknown name that an error quotes.
const MOST_QUOTED: usize = 32;

impl Theme {
    /// Every theme, the default one first.
    pub const ALL: [&Theme; 4] = [
        &Theme { name: "wood", about: "warm browns", palette: wood },
        &Theme { name: "tournament", about: "green and buff", palette: tournament },
        &Theme { name: "slate", about: "cool blues", palette: slate },
        &Theme { name: "contrast", about: "high contrast", palette: contrast },
    ];

    /// The names of all the themes, as a choice in a sentence: `a, b or c`.
    pub fn names() -> String {
        let names = Theme::ALL.map(|theme| theme.name.to_string());
        listed(&names, "or")
    }

    /// The theme of this `name`, in any letter case.
    ///
    /// There are only a few themes, so they are scanned: O(n) time for n themes, and O(1) space.
    pub fn named(name: &str) -> anyhow::Result<&'static Theme> {
        for theme in Theme::ALL {
            if theme.name.eq_ignore_ascii_case(name) {
                return Ok(theme);
            }
        }
        bail!("\"{}\" is not one of the themes: {}", clipped(name, MOST_QUOTED), Theme::names())
    }

    /// The colour of `paint` in this theme, or `None` if that is left to the terminal.
    pub fn colour(&self, paint: Paint) -> Option<u8> {
        let colour = (self.palette)(paint);
        if colour == TERMINALS_OWN { None } else { Some(colour) }
    }
}

impl PartialEq for Theme {
    /// Whether two themes are the same one, which their names tell.
    fn eq(&self, other: &Theme) -> bool {
        self.name == other.name
    }
}

impl Eq for Theme {}

/// The colour of `paint` in the wood theme.
fn wood(paint: Paint) -> u8 {
    match paint {
        Paint::Muted => 244,
        Paint::Accent => 32,
        Paint::Good => 34,
        Paint::Bad => 167,
        Paint::Notice => 172,
        Paint::DarkSquare => 137,
        Paint::LightSquare => 223,
        Paint::Ink => 16,
        Paint::Number => 238,
        Paint::Green => 120,
        Paint::GreenCrown => 22,
        Paint::Red => 124,
        Paint::RedCrown => 220,
        Paint::Black => 234,
        Paint::BlackCrown => 220,
        Paint::White => 231,
        Paint::WhiteCrown => 130,
        Paint::Rim => 94,
        Paint::Hollow => 236,
        Paint::Bean1 => 229,
        Paint::Bean2 => 114,
        Paint::Bean3 => 216,
        Paint::Bean4 => 153,
        Paint::Bean5 => 222,
        Paint::SouthScore => 75,
        Paint::NorthScore => 214,
        Paint::CursorSquare => 178,
        Paint::CursorHole => 221,
        Paint::Picked => 33,
        Paint::Target => 110,
        Paint::Suggested => 140,
        Paint::Blunder => 174,
        Paint::Obliged => 208,
        Paint::Last => 143,
    }
}

/// The colour of `paint` in the tournament theme, which is wood with a green board.
fn tournament(paint: Paint) -> u8 {
    match paint {
        Paint::DarkSquare => 65,
        Paint::LightSquare => 187,
        Paint::Number => 234,
        Paint::Green => 157,
        Paint::Red => 88,
        Paint::Black => 52,
        Paint::WhiteCrown => 124,
        Paint::Rim => 22,
        Paint::Hollow => 234,
        _ => wood(paint),
    }
}

/// The colour of `paint` in the slate theme, which is wood with a blue board.
fn slate(paint: Paint) -> u8 {
    match paint {
        Paint::DarkSquare => 67,
        Paint::LightSquare => 152,
        Paint::Number => 235,
        Paint::Green => 157,
        Paint::Red => 88,
        Paint::Black => 233,
        Paint::WhiteCrown => 25,
        Paint::Rim => 24,
        Paint::Hollow => 17,
        Paint::Picked => 27,
        Paint::Target => 39,
        _ => wood(paint),
    }
}

/// The colour of `paint` in the high-contrast theme.
fn contrast(paint: Paint) -> u8 {
    match paint {
        Paint::Muted => TERMINALS_OWN,
        Paint::Accent => TERMINALS_OWN,
        Paint::Good => TERMINALS_OWN,
        Paint::Bad => TERMINALS_OWN,
        Paint::Notice => TERMINALS_OWN,
        Paint::DarkSquare => 244,
        Paint::LightSquare => 153,
        Paint::Ink => 16,
        Paint::Number => 16,
        Paint::Green => 193,
        Paint::GreenCrown => 16,
        Paint::Red => 52,
        Paint::RedCrown => 226,
        Paint::Black => 16,
        Paint::BlackCrown => 226,
        Paint::White => 231,
        Paint::WhiteCrown => 16,
        Paint::Rim => 16,
        Paint::Hollow => 16,
        Paint::Bean1 => 231,
        Paint::Bean2 => 231,
        Paint::Bean3 => 231,
        Paint::Bean4 => 231,
        Paint::Bean5 => 231,
        Paint::SouthScore => 123,
        Paint::NorthScore => 226,
        Paint::CursorSquare => 172,
        Paint::CursorHole => 226,
        Paint::Picked => 27,
        Paint::Target => 33,
        Paint::Suggested => 165,
        Paint::Blunder => 203,
        Paint::Obliged => 202,
        Paint::Last => 100,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: u8 = 16;
    const WHITE: u8 = 231;

    /// The red, green and blue of one of the 256 colours. From 16 they form a 6x6x6 cube, and from
    /// 232 they are greys.
    fn rgb(colour: u8) -> [u8; 3] {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        if colour >= 232 {
            return [8 + 10 * (colour - 232); 3];
        }
        let index = usize::from(colour - 16);
        [LEVELS[index / 36], LEVELS[index / 6 % 6], LEVELS[index % 6]]
    }

    /// The relative luminance of WCAG 2.
    fn luminance(colour: u8) -> f64 {
        let linear = |level: u8| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
        let [red, green, blue] = rgb(colour).map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The contrast ratio of WCAG 2.
    fn contrast_ratio(one: u8, other: u8) -> f64 {
        let one = luminance(one) + 0.05;
        let other = luminance(other) + 0.05;
        one.max(other) / one.min(other)
    }

    #[test]
    fn a_paint_is_found_by_its_number() {
        for number in 0..=Paint::Last as u8 {
            assert_eq!(Paint::from_number(number).unwrap() as u8, number);
        }
    }

    #[test]
    fn pieces_stand_out_by_lightness() {
        for theme in Theme::ALL {
            let ratio = |one, other| {
                contrast_ratio(theme.colour(one).unwrap(), theme.colour(other).unwrap())
            };
            let least = if theme.name == "contrast" { 3.3 } else { 2.0 };
            for piece in [Paint::Green, Paint::Red, Paint::Black, Paint::White] {
                assert!(ratio(piece, Paint::DarkSquare) >= least, "{} {piece:?}", theme.name);
            }
            assert!(ratio(Paint::Green, Paint::Red) >= 4.5, "{}", theme.name);
        }
    }

    #[test]
    fn text_is_readable_on_black_and_on_white() {
        for theme in Theme::ALL {
            for paint in [Paint::Muted, Paint::Accent, Paint::Good, Paint::Bad, Paint::Notice] {
                let Some(colour) = theme.colour(paint) else { continue };
                assert!(contrast_ratio(colour, BLACK) >= 2.8, "{} {paint:?}", theme.name);
                assert!(contrast_ratio(colour, WHITE) >= 2.8, "{} {paint:?}", theme.name);
            }
        }
    }
}
