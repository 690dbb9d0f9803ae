//! The `GameType` tag: the board, and how a file names its squares and sides.

use std::borrow::Cow;
use std::str::FromStr;

use anyhow::{Context, bail};
use plyboard::BoardSize;

use crate::game::annotation::Mark;
use crate::text::clipped;
use crate::text::is_dash;

/// A board of English draughts, and how a file's view of it differs from ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameType {
    pub size: BoardSize,
    /// Whether the first mover is called White.
    pub white_starts: bool,
    /// Whether the next two are about numbers, and not algebraic squares.
    is_numeric: bool,
    rows_reversed: bool,
    files_reversed: bool,
}

impl Default for GameType {
    /// The usual 8x8 board.
    fn default() -> Self {
        "21".parse().expect("21 is English draughts")
    }
}

/// The game with this type number.
fn game_name(number: &str) -> &'static str {
    match number {
        "0" => "chess",
        "20" => "international draughts",
        "22" => "Italian draughts",
        "23" => "American pool checkers",
        "24" => "Spanish draughts",
        "25" => "Russian draughts",
        "26" => "Brazilian draughts",
        "27" => "Canadian draughts",
        "28" => "Portuguese draughts",
        "29" => "Czech draughts",
        "30" => "Turkish draughts",
        "31" => "Thai draughts",
        "40" => "Frisian draughts",
        _ => "an unknown game",
    }
}

impl FromStr for GameType {
    type Err = anyhow::Error;

    /// Reads `21`, and then perhaps the starting colour, the width, the height, the notation with
    /// the corner of its first square, and whether the near left corner is unused.
    fn from_str(text: &str) -> anyhow::Result<GameType> {
        let text = text.replace(' ', "").to_uppercase();
        let (fields, shown): (Vec<_>, _) =
            (text.trim_end_matches(',').split(',').collect(), clipped(&text, 32));
        if fields[0] != "21" {
            let game = game_name(fields[0]);
            bail!("type {shown} is {game}; plyboard plays type 21, English draughts");
        }
        let field = |index: usize, usual| fields.get(index).copied().unwrap_or(usual);
        let width = field(2, "8");
        let is_square =
            |size: &BoardSize| size.width().to_string() == width && field(3, width) == width;
        let size = [BoardSize::Four, BoardSize::Six, BoardSize::Eight].into_iter().find(is_square);
        let size = size.with_context(|| {
            format!("type {shown} is English draughts on another board than 4x4, 6x6 or 8x8")
        })?;
        let (
            colour @ ("B" | "W"),
            &[notation @ (b'N' | b'A' | b'S'), corner @ b'0'..=b'3'],
            inverted @ ("0" | "1"),
            ..=6,
        ) = (field(1, "B"), field(4, "N1").as_bytes(), field(5, "0"), fields.len())
        else {
            bail!("{shown} is not in the form 21,B,8,8,N1,0");
        };
        // A board with the other squares in use is ours in a mirror.
        let is_mirrored = (inverted == "1") != (size == BoardSize::Four);
        let starts_left = matches!(corner, b'0' | b'2') != is_mirrored;
        let (white_starts, is_numeric) = (colour == "W", notation == b'N');
        // Our numbers start on the right, and our letters on the left.
        let (rows_reversed, files_reversed) = (corner >= b'2', starts_left == is_numeric);
        Ok(GameType { size, white_starts, is_numeric, rows_reversed, files_reversed })
    }
}

impl GameType {
    /// Whether the file names every square as we do.
    pub fn is_usual(self) -> bool {
        !self.rows_reversed && !self.files_reversed
    }

    /// Our name for the square that the file calls `name`, if that is one in its notation.
    fn square(self, name: &str) -> Option<String> {
        let turned = |index: u8, count: u8, is_reversed: bool| {
            (index < count).then(|| if is_reversed { count - 1 - index } else { index })
        };
        let width = self.size.width();
        if self.is_numeric {
            let index = name.parse::<u8>().ok()?.checked_sub(1)?;
            let row = turned(index / 4, 8, self.rows_reversed)?;
            let place = turned(index % 4, 4, self.files_reversed)?;
            return Some((4 * row + place + 1).to_string());
        }
        let &[file @ b'a'..=b'h', row @ b'1'..=b'8'] = name.to_ascii_lowercase().as_bytes() else {
            return None;
        };
        let file = turned(file - b'a', width, self.files_reversed)?;
        let row = turned(row - b'1', width, self.rows_reversed)?;
        Some(format!("{}{}", char::from(b'a' + file), row + 1))
    }

    /// `text` with each of its squares as we name it.
    pub fn squares(self, text: &str) -> Cow<'_, str> {
        if self.is_usual() {
            return text.into();
        }
        let (mut ours, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let name = rest.get(..if self.is_numeric { digits } else { 2 });
            let known = name.and_then(|name| Some((self.square(name)?, name.len())));
            let length = digits.max(first.len_utf8());
            let (square, length) = known.unwrap_or_else(|| (rest[..length].into(), length));
            ours += &square;
            rest = &rest[length..];
        }
        ours.into()
    }

    /// `mark` as it speaks of the sides under our names.
    pub fn mark(self, mark: Mark) -> Mark {
        if self.white_starts { mark.with_sides_swapped() } else { mark }
    }

    /// `fen` with our names for its squares and sides.
    pub fn fen(self, fen: &str) -> String {
        let field = |field: &str| {
            let (side, list) = field.trim().split_at_checked(1).unwrap_or((field, ""));
            let side = match side {
                "W" | "w" if self.white_starts => "B",
                "B" | "b" if self.white_starts => "W",
                other => other,
            };
            let items: Vec<_> = list.split(',').flat_map(|item| self.unrolled(item)).collect();
            format!("{side}{}", self.squares(&items.join(",")))
        };
        let is_ours = self.is_usual() && !self.white_starts;
        if is_ours { fen.into() } else { Vec::from_iter(fen.split(':').map(field)).join(":") }
    }

    /// The squares of a range such as `K1-3`, which would not stay a range; or else `item` itself.
    fn unrolled(self, item: &str) -> Vec<String> {
        let range = item.trim().trim_end_matches('.').trim_start_matches('K');
        let (ends, king) = (range.split_once(is_dash), if item.contains('K') { "K" } else { "" });
        match ends.map(|(low, high)| [low, high].map(|end| end.trim().parse::<u8>())) {
            Some([Ok(low), Ok(high)]) if low <= high => {
                (low..=high).map(|number| format!("{king}{number}")).collect()
            }
            _ => vec![item.into()],
        }
    }
}
