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

    /// The one legal move that `text` means.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let moves = self.matching_moves(text)?;
        if let [only] = moves[..] {
            return Ok(only);
        }
        let paths: Vec<_> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        Err(MoveError::Ambiguous(format!("{} could be {}", excerpt(text), paths.join(" or "))))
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

/// The start of someone's text in quotes, with control characters escaped, for a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 32;
    let mut letters = text.trim().chars();
    let start: String = letters.by_ref().take(SHOWN).collect();
    let more = if letters.next().is_some() { "..." } else { "" };
    format!("\"{}{more}\"", start.escape_debug())
}

/// The value of a run of ASCII digits, if that is all `text` is and it fits.
pub fn number(text: &str) -> Option<u32> {
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().ok()).flatten()
}

/// Reads the side to move, which is one of the two `letters` in either case.
pub fn read_turn(text: &str, letters: [&str; 2]) -> Result<Side, SetupError> {
    let side =
        Side::BOTH.into_iter().find(|&side| text.eq_ignore_ascii_case(letters[side as usize]));
    let [first, second] = letters;
    side.ok_or_else(|| {
        SetupError(format!("the side to move must be {first} or {second}, not {}", excerpt(text)))
    })
}
