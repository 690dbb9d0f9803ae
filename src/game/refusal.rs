//! The answer to something that a player asked for and cannot have.

use plyboard::MoveError;

use crate::rules::Playable;
use crate::text::sentence;

/// Why nothing was done, as sentences that say what is wrong and what would work.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<&str> for Refusal {
    /// Makes a refusal of whole sentences.
    fn from(text: &str) -> Self {
        Refusal(text.into())
    }
}

impl From<anyhow::Error> for Refusal {
    /// Makes a refusal of one sentence, which gives the error and its causes.
    fn from(error: anyhow::Error) -> Self {
        Refusal(sentence(&format!("{error:#}")))
    }
}

impl Refusal {
    /// The refusal of something that needs a game that is still going on.
    pub fn game_over() -> Self {
        "The game is over.".into()
    }

    /// The refusal of something that is about the last move, in a position that no move led to.
    pub fn no_move() -> Self {
        "There is no move here: step on to one first.".into()
    }

    /// The refusal of a move: its cause, and then the moves that `position` allows.
    pub fn bad_move<G: Playable>(error: &MoveError, position: &G) -> Self {
        const MOST_LISTED: usize = 12;
        let cause = sentence(&error.to_string());
        if let MoveError::Ambiguous(_) = error {
            return Refusal(format!("{cause} Which one? Give the whole path."));
        }
        let mut legal = position.written_moves();
        if legal.len() > MOST_LISTED {
            legal.truncate(MOST_LISTED);
            legal.push("...".into());
        }
        Refusal(format!("{cause} Legal moves: {}", legal.join(" ")))
    }
}

/// Refuses with the sentences of `reason`, unless the `condition` holds.
pub fn require(condition: bool, reason: &str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(reason.into()) }
}
