//! The words that a player can type in place of a move, in both front ends.

/// Something that a typed word asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Moves,
    Board,
    Hint,
    Coach,
    Undo,
    Redo,
    Review,
    Save,
    Draw,
    Resign,
    Again,
    Swap,
    Harder,
    Continue,
    Help,
    Quit,
}

/// Each word, its spellings, and what it does.
const WORDS: [(Word, &[&str], &str); 16] = [
    (Word::Moves, &["moves"], "list the legal moves"),
    (Word::Board, &["board"], "show the board again"),
    (Word::Hint, &["hint"], "suggest a move"),
    (Word::Coach, &["coach"], "show or hide the value of every move"),
    (Word::Undo, &["undo"], "take back your last move"),
    (Word::Redo, &["redo"], "play it again"),
    (Word::Review, &["review"], "list the mistakes so far, and step through the game"),
    (Word::Save, &["save"], "write the game to a PDN file, as in: save game.pdn"),
    (Word::Draw, &["draw"], "offer a draw"),
    (Word::Resign, &["resign"], "give up"),
    (Word::Again, &["new", "rematch"], "play again, or start the next puzzle"),
    (Word::Swap, &["swap"], "play again with the sides swapped"),
    (Word::Harder, &["harder"], "play again, a level up"),
    (Word::Continue, &["continue"], "go back to your unfinished game"),
    (Word::Help, &["help", "?"], "show this"),
    (Word::Quit, &["quit", "q", "exit"], "leave"),
];

impl Word {
    /// The word that `line` is, and for `save` what follows it.
    pub fn read(line: &str) -> Option<(Word, &str)> {
        let (first, rest) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let &(word, ..) = WORDS
            .iter()
            .find(|(_, ways, _)| ways.iter().any(|way| way.eq_ignore_ascii_case(first)))?;
        (rest.is_empty() || word == Word::Save).then_some((word, rest.trim()))
    }

    /// A line for each word.
    pub fn list() -> String {
        WORDS.map(|(_, ways, job)| format!("  {:<10} {job}", ways[0])).join("\n")
    }
}
