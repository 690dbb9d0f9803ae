//! The themes: every colour of the full screen, from the terminal's 256.

use crate::text::{clipped, listed};

/// Defines [`Paint`] and [`Theme`] from one list.
macro_rules! paints {
    ($($paint:ident $field:ident,)*) => {
        /// What a colour is for. The screens draw in these, and a theme gives each its colour.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Paint { $($paint),* }

        /// A colour for each [`Paint`].
        #[derive(Debug, PartialEq, Eq)]
        pub struct Theme {
            pub name: &'static str,
            pub about: &'static str,
            $($field: u8,)*
        }

        impl Theme {
            /// The colour of the paint with this `number`, unless it is the terminal's own.
            pub fn colour(&self, number: u8) -> Option<u8> {
                [$(self.$field),*].get(usize::from(number)).copied().filter(|&it| it != OWN)
            }
        }
    };
}

paints! {
    // Text. It has to read on dark and light terminals alike.
    Muted muted, Accent accent, Good good, Bad bad, Notice notice,
    // A checkers board, the signs on it, and its squares' numbers on a light or a dark ground.
    DarkSquare dark_square, LightSquare light_square, Ink ink, Number number, PaleNumber pale_number,
    // Pieces and their crowns. One side is far lighter than the dark squares and the other far
    // darker, so that they differ to a player who cannot tell red from green.
    Green green, GreenCrown green_crown, Red red, RedCrown red_crown,
    Black black, BlackCrown black_crown, White white, WhiteCrown white_crown,
    // A Kalah board. Its plank is the colour of a dark square.
    Rim rim, Hollow hollow, Bean1 bean1, Bean2 bean2, Bean3 bean3, Bean4 bean4, Bean5 bean5,
    // Squares and holes that stand out.
    CursorSquare cursor_square, CursorHole cursor_hole, Picked picked, Target target,
    Suggested suggested, Blunder blunder, Obliged obliged, Last last,
}

/// Stands for the terminal's own colour.
const OWN: u8 = 0;

#[rustfmt::skip]
const WOOD: Theme = Theme {
    name: "wood", about: "warm browns",
    muted: 244, accent: 32, good: 34, bad: 167, notice: 172,
    dark_square: 137, light_square: 223, ink: 16, number: 238, pale_number: 250,
    green: 120, green_crown: 22, red: 124, red_crown: 220,
    black: 234, black_crown: 220, white: 231, white_crown: 130,
    rim: 94, hollow: 236, bean1: 229, bean2: 114, bean3: 216, bean4: 153, bean5: 222,
    cursor_square: 178, cursor_hole: 221, picked: 33, target: 110,
    suggested: 140, blunder: 174, obliged: 208, last: 143,
};

#[rustfmt::skip]
const TOURNAMENT: Theme = Theme {
    name: "tournament", about: "green and buff",
    dark_square: 65, light_square: 187, number: 234, pale_number: 253,
    green: 157, red: 88, black: 52, white_crown: 124, rim: 22, hollow: 234,
    ..WOOD
};

#[rustfmt::skip]
const SLATE: Theme = Theme {
    name: "slate", about: "cool blues",
    dark_square: 67, light_square: 152, number: 235, pale_number: 252,
    green: 157, red: 88, black: 233, white_crown: 25, rim: 24, hollow: 17,
    picked: 27, target: 39,
    ..WOOD
};

#[rustfmt::skip]
const CONTRAST: Theme = Theme {
    name: "contrast", about: "high contrast",
    muted: OWN, accent: OWN, good: OWN, bad: OWN, notice: OWN,
    dark_square: 244, light_square: 153, ink: 16, number: 16, pale_number: 231,
    green: 193, green_crown: 16, red: 52, red_crown: 226,
    black: 16, black_crown: 226, white: 231, white_crown: 16,
    rim: 16, hollow: 16, bean1: 231, bean2: 231, bean3: 231, bean4: 231, bean5: 231,
    cursor_square: 172, cursor_hole: 226, picked: 27, target: 33,
    suggested: 165, blunder: 203, obliged: 202, last: 100,
};

impl Theme {
    /// Every theme, the usual one first.
    pub const ALL: [&Theme; 4] = [&WOOD, &TOURNAMENT, &SLATE, &CONTRAST];

    /// Their names, as a choice in a sentence.
    pub fn names() -> String {
        listed(&Theme::ALL.map(|theme| theme.name.into()), "or")
    }

    /// The theme of this `name`, in any letter case.
    pub fn named(name: &str) -> anyhow::Result<&'static Theme> {
        Theme::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            anyhow::anyhow!(
                "\"{}\" is not one of the themes: {}",
                clipped(name, 32),
                Theme::names()
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of WCAG 2 between two of the 256 colours.
    fn contrast(colours: [u8; 2]) -> f64 {
        let [one, two] = colours.map(|colour| {
            let cube = |step| [0, 95, 135, 175, 215, 255][usize::from((colour - 16) / step % 6)];
            let rgb =
                if colour >= 232 { [8 + 10 * (colour - 232); 3] } else { [36, 6, 1].map(cube) };
            let [r, g, b] = rgb.map(|it| ((f64::from(it) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        });
        one.max(two) / one.min(two)
    }

    #[test]
    fn pieces_stand_out_by_lightness_and_text_reads_on_black_and_white() {
        for theme in Theme::ALL {
            let least = if *theme == CONTRAST { 3.3 } else { 2.0 };
            for piece in [theme.green, theme.red, theme.black, theme.white] {
                assert!(contrast([piece, theme.dark_square]) >= least, "{} {piece}", theme.name);
            }
            assert!(contrast([theme.green, theme.red]) >= 4.5, "{}", theme.name);
            for text in [theme.muted, theme.accent, theme.good, theme.bad, theme.notice] {
                assert!(text == OWN || [16, 231].iter().all(|&on| contrast([text, on]) >= 2.8));
            }
        }
    }
}
