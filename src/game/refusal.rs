//! Why a command was not carried out.

use plyboard::MoveError;

use crate::text::sentence;

/// A refusal, which displays as sentences that say what is wrong and what would work.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    /// A move that cannot be played, and those that can.
    #[error("{}", bad_move(.0, .1))]
    BadMove(MoveError, Vec<String>),
    /// A legal move that fails a puzzle, with the reason.
    #[error("{0}")]
    WrongAnswer(String),
    #[error("There is no move to undo.")]
    NothingToUndo,
    #[error("There is no move to redo.")]
    NothingToRedo,
    #[error("You are only watching.")]
    Watching,
    #[error("The computer declines the draw: there is too much play left.")]
    TooEarlyForDraw,
    #[error("The computer declines the draw: it thinks that it is ahead.")]
    PlayingForWin,
    #[error("There are no draws in a puzzle: you have a win.")]
    DrawInPuzzle,
    #[error("A bot only answers with moves, so it cannot agree a draw.")]
    DrawWithBot,
    /// A file is in the way of an export, and the player has to be asked.
    #[error("That file exists. Replace it?")]
    FileExists,
    /// Any other cause.
    #[error("{}", sentence(&format!("{:#}", .0)))]
    Failed(#[from] anyhow::Error),
}

/// The cause of a refused move, followed by what would work.
fn bad_move(error: &MoveError, legal: &[String]) -> String {
    const LISTED: usize = 12;
    let more = if legal.len() > LISTED { " ..." } else { "" };
    let cause = sentence(&error.to_string());
    match error {
        MoveError::Ambiguous(_) => format!("{cause} Which one? Give the whole path."),
        _ => format!("{cause} Legal moves: {}{more}", legal[..legal.len().min(LISTED)].join(" ")),
    }
}
