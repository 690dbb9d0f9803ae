//! What the player is doing, which decides the words that apply.

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Playing a game against the computer or a bot.
    AgainstComputer,
    /// Playing a game against another person at the same keyboard.
    TwoPlayers,
    /// Playing a game against a friend on another machine.
    Friend,
    /// Watching the computer play itself.
    Watching,
    /// Looking at a game that has just ended.
    Finished,
    /// Solving a puzzle, or looking at one that is over.
    Puzzle,
    /// Practising the lines of a file.
    Drill,
    /// Doing one of the lessons for a beginner.
    Lesson,
    /// Stepping through a game, and writing about it.
    Study,
    /// Answering a question about a file or about unsaved notes.
    Question,
}
