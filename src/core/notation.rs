//! Moves and sides as text, and the errors of reading text.

use crate::core::game::{Game, Side};

/// How a game's moves and sides are written and read.
pub trait Notation: Game {
    /// The side's name, such as `Green` or `South`.
    fn side_name(&self, side: Side) -> &'static str;

    /// The move as it is written, such as `B1-C2`, `9x18x27` or `3`.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Every legal move that `text` could mean: at least one, or the reason why there is none.
    fn matching_moves(&self, text: &str) -> Result<Vec<Self::Move>, MoveError>;

    /// The one legal move that `text` means. It is an error if `text` fits no move, or several.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let moves = self.matching_moves(text)?;
        if let [only] = moves[..] {
            return Ok(only);
        }
        let written: Vec<String> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        let choices = written.join(" or ");
        Err(MoveError::Ambiguous(format!("{} could be {choices}", excerpt(text))))
    }
}

/// Why a move was refused. Each kind holds a message for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in this game's notation.
    #[error("{0}")]
    Malformed(String),
    /// The rules forbid the move.
    #[error("{0}")]
    Illegal(String),
    /// The text fits more than one legal move.
    #[error("{0}")]
    Ambiguous(String),
}

/// Why a position, a rule option or a setting was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

/// Quotes `text` for an error message, cut short if it is long and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    const MOST_SHOWN: usize = 32;
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(MOST_SHOWN).collect();
    let ellipsis = if characters.next().is_some() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", start.escape_debug())
}

/// Reads `text` as a whole number. It must be digits alone, with no sign, and fit in 32 bits.
pub fn read_number(text: &str) -> Option<u32> {
    let is_all_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    if is_all_digits { text.parse().ok() } else { None }
}

/// Reads the side to move from its letter, in upper or lower case. `letters` has the first side's
/// letter and then the second's.
pub fn read_turn(text: &str, letters: [&str; 2]) -> Result<Side, SetupError> {
    let [first, second] = letters;
    if text.eq_ignore_ascii_case(first) {
        Ok(Side::First)
    } else if text.eq_ignore_ascii_case(second) {
        Ok(Side::Second)
    } else {
        let given = excerpt(text);
        Err(SetupError(format!("the side to move must be {first} or {second}, not {given}")))
    }
}
