//! One line that the prompt suggests.

use crate::control::word::Word;

/// What Enter does with the first suggestion, until the arrows have chosen one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnEnter {
    /// Enter gives the suggested line.
    Runs,
    /// Enter only completes the text, since half a word may be another word: `red` is not `redo`.
    Completes,
    /// Enter ignores the suggestion, and gives the text as it stands.
    Ignores,
}

/// A line that the player could give.
pub struct Suggestion {
    /// The whole line, such as `level hard`.
    pub(super) line: String,
    /// The part of the line that is shown, such as `hard`.
    pub name: String,
    /// What the line does.
    pub help: String,
    pub(super) on_enter: OnEnter,
}

impl Suggestion {
    /// An item of a menu, which gives `word` and is explained by `help`.
    pub fn of(word: Word, help: impl Into<String>) -> Suggestion {
        Suggestion {
            line: word.text().into(),
            name: word.text().into(),
            help: help.into(),
            on_enter: OnEnter::Runs,
        }
    }
}
