//! The `GameType` tag: the variant and the board, and how a file names its squares and sides.

use std::borrow::Cow;
use std::str::FromStr;

use anyhow::bail;
use plyboard::{BoardSize, Variant};

use super::move_lexer::leading_digits;
use crate::game::annotation::Mark;
use crate::rules::checkers::house::TYPE_NUMBERS;
use crate::text::{clipped, is_dash};

/// The type number of English draughts. By itself it means the usual 8x8 board.
pub const ENGLISH_DRAUGHTS: &str = "21";

/// A variant of draughts and its board, and how a file's view of it differs from ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameType {
    pub size: BoardSize,
    pub variant: Variant,
    /// Whether the file calls the first mover by the colour that we give the second.
    pub swaps_sides: bool,
    /// Whether the file numbers its squares. If not, it names them by a letter and a digit.
    is_numeric: bool,
    /// Whether the file counts the rows from the other end than we do.
    rows_reversed: bool,
    /// Whether the file counts along a row from the other end than we do.
    files_reversed: bool,
}

impl Default for GameType {
    /// The usual 8x8 board, with its squares and sides named as we name them.
    fn default() -> Self {
        GameType {
            size: BoardSize::Eight,
            variant: Variant::English,
            swaps_sides: false,
            is_numeric: true,
            rows_reversed: false,
            files_reversed: false,
        }
    }
}

/// The name of the game that has this type `number` in the PDN standard, among those that are not played.
fn game_name(number: &str) -> &'static str {
    match number {
        "0" => "chess",
        "20" => "international draughts",
        "22" => "Italian draughts",
        "24" => "Spanish draughts",
        "27" => "Canadian draughts",
        "28" => "Portuguese draughts",
        "29" => "Czech draughts",
        "30" => "Turkish draughts",
        "31" => "Thai draughts",
        "40" => "Frisian draughts",
        _ => "an unknown game",
    }
}

/// The board of this `width` and `height`, if plyboard plays on it.
fn board_size(width: &str, height: &str) -> Option<BoardSize> {
    match (width, height) {
        ("4", "4") => Some(BoardSize::Four),
        ("6", "6") => Some(BoardSize::Six),
        ("8", "8") => Some(BoardSize::Eight),
        _ => None,
    }
}

impl FromStr for GameType {
    type Err = anyhow::Error;

    /// Reads a game type such as `21,B,8,8,N1,0`. After the type number come the colour that starts,
    /// the width, the height, the notation with the corner of its first square, and whether the near
    /// left corner is unused. Fields may be left off the end.
    fn from_str(text: &str) -> anyhow::Result<GameType> {
        let text = text.replace(' ', "").to_uppercase();
        let shown = clipped(&text, 32);
        let fields: Vec<&str> = text.trim_end_matches(',').split(',').collect();
        let Some((variant, _)) = TYPE_NUMBERS.into_iter().find(|&(_, number)| number == fields[0])
        else {
            let game = game_name(fields[0]);
            bail!(
                "type {shown} is {game}; plyboard plays type 21, English draughts, and 23, 25 and 26: \
                 pool, Russian and Brazilian"
            );
        };
        let white_starts = variant.white_starts();
        let field_or = |index: usize, usual| fields.get(index).copied().unwrap_or(usual);
        let colour = field_or(1, if white_starts { "W" } else { "B" });
        let width = field_or(2, "8");
        let height = field_or(3, width);
        let usual_notation = if white_starts { "A0" } else { "N1" };
        let (notation, corner) =
            field_or(4, usual_notation).split_at_checked(1).unwrap_or_default();
        let inverted = field_or(5, "0");

        let Some(size) = board_size(width, height) else {
            bail!("type {shown} is {variant} on another board than 4x4, 6x6 or 8x8");
        };
        let is_well_formed = matches!(colour, "B" | "W")
            && matches!(notation, "N" | "A" | "S")
            && matches!(corner, "0" | "1" | "2" | "3")
            && matches!(inverted, "0" | "1")
            && fields.len() <= 6;
        if !is_well_formed {
            bail!("{shown} is not in the form 21,B,8,8,N1,0");
        }

        // The corners are 0 for near left, 1 for near right, 2 for far left and 3 for far right.
        let corner_is_left = matches!(corner, "0" | "2");
        let corner_is_far = matches!(corner, "2" | "3");
        // Our near left corner is unused only on 4x4. A board that differs in this is ours in a mirror.
        let is_mirrored = (inverted == "1") != (size == BoardSize::Four);
        let starts_left = corner_is_left != is_mirrored;
        let is_numeric = notation == "N";
        // Our letters start on the left, and our numbers on the near right. Where White starts, our
        // numbers start at the opposite corner.
        let ours_are_turned = is_numeric && white_starts;
        let ours_start_left = !is_numeric || ours_are_turned;
        Ok(GameType {
            size,
            variant,
            swaps_sides: (colour == "W") != white_starts,
            is_numeric,
            rows_reversed: corner_is_far != ours_are_turned,
            files_reversed: starts_left != ours_start_left,
        })
    }
}

/// Turns an `index` among `count` rows or files round, if they are reversed. An index that is off the
/// board gives `None`.
fn turned(index: u8, count: u8, is_reversed: bool) -> Option<u8> {
    if index >= count {
        None
    } else if is_reversed {
        Some(count - 1 - index)
    } else {
        Some(index)
    }
}

impl GameType {
    /// Whether the file names every square as we do.
    pub fn is_usual(self) -> bool {
        !self.rows_reversed && !self.files_reversed
    }

    /// Whether the file names any square or side differently from us.
    pub fn needs_renaming(self) -> bool {
        self.swaps_sides || !self.is_usual()
    }

    /// Our number for the square that the file numbers `name`. There are eight rows of four numbers.
    fn numbered_square(self, name: &str) -> Option<String> {
        let index = name.parse::<u8>().ok()?.checked_sub(1)?;
        let row = turned(index / 4, 8, self.rows_reversed)?;
        let place = turned(index % 4, 4, self.files_reversed)?;
        Some((4 * row + place + 1).to_string())
    }

    /// Our name for the square that the file calls `name`, such as `c3`.
    fn lettered_square(self, name: &str) -> Option<String> {
        let &[file @ b'a'..=b'h', row @ b'1'..=b'8'] = name.to_ascii_lowercase().as_bytes() else {
            return None;
        };
        let file = turned(file - b'a', self.size.width(), self.files_reversed)?;
        let row = turned(row - b'1', self.size.width(), self.rows_reversed)?;
        Some(format!("{}{}", char::from(b'a' + file), row + 1))
    }

    /// Our name for the square that `text` starts with, and the text after it, if it starts with one.
    fn leading_square(self, text: &str) -> Option<(String, &str)> {
        if self.is_numeric {
            let (name, rest) = text.split_at(leading_digits(text));
            Some((self.numbered_square(name)?, rest))
        } else {
            let (name, rest) = text.split_at_checked(2)?;
            Some((self.lettered_square(name)?, rest))
        }
    }

    /// Rewrites `text` with our name for each square in it.
    pub fn squares(self, text: &str) -> Cow<'_, str> {
        if self.is_usual() {
            return text.into();
        }
        let mut ours = String::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            if let Some((square, after)) = self.leading_square(rest) {
                ours += &square;
                rest = after;
            } else {
                // A number that is no square is copied whole, so that its end is not taken for one.
                let length = leading_digits(rest).max(first.len_utf8());
                ours += &rest[..length];
                rest = &rest[length..];
            }
        }
        ours.into()
    }

    /// The mark that means under our names for the sides what `mark` means under the file's.
    pub fn mark(self, mark: Mark) -> Mark {
        if self.swaps_sides { mark.with_sides_swapped() } else { mark }
    }

    /// Rewrites `fen` with our names for its squares and sides.
    pub fn fen(self, fen: &str) -> String {
        if !self.needs_renaming() {
            return fen.into();
        }
        let fields: Vec<String> = fen.split(':').map(|field| self.fen_field(field)).collect();
        fields.join(":")
    }

    /// Rewrites one `field` of a FEN with our names. A field is a side's letter, and then any squares.
    fn fen_field(self, field: &str) -> String {
        let (side, list) = field.trim().split_at_checked(1).unwrap_or((field, ""));
        let side = match side {
            "W" | "w" if self.swaps_sides => "B",
            "B" | "b" if self.swaps_sides => "W",
            other => other,
        };
        // The squares of a range may not be next to each other under our numbers.
        let items: Vec<String> = list.split(',').map(spelt_out).collect();
        format!("{side}{}", self.squares(&items.join(",")))
    }
}

/// Rewrites an `item` of a FEN that is a range, such as `K1-3`, as a list, such as `K1,K2,K3`. Any other
/// item stays as it is.
fn spelt_out(item: &str) -> String {
    let range = item.trim().trim_end_matches('.').trim_start_matches('K');
    if let Some((low, high)) = range.split_once(is_dash)
        && let Ok(low) = low.trim().parse::<u8>()
        && let Ok(high) = high.trim().parse::<u8>()
        && low <= high
    {
        let king = if item.contains('K') { "K" } else { "" };
        let squares: Vec<String> = (low..=high).map(|number| format!("{king}{number}")).collect();
        return squares.join(",");
    }
    item.into()
}
