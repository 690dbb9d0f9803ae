//! The pieces that PDN text is made of.

use crate::game::annotation::Mark;
use crate::text::is_dash;

/// Something written about the moves, which does not change what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note<'a> {
    Comment(&'a str),
    Mark(Mark),
    /// What stands inside round brackets: a variation, or prose.
    Brackets(&'a str),
}

impl<'a> Note<'a> {
    /// The mark that a `sign` such as `+-` stands for. An unknown sign is kept as a comment.
    pub fn of_sign(sign: &'a str) -> Self {
        match Mark::read(&sign.replace(is_dash, "-")) {
            Some(mark) => Note::Mark(mark),
            None => Note::Comment(sign),
        }
    }

    /// The note for the `text` inside round brackets, which may be only a mark, as in `(!)`.
    pub fn of_brackets(text: &'a str) -> Self {
        match Note::of_sign(text.trim()) {
            Note::Mark(mark) => Note::Mark(mark),
            _ => Note::Brackets(text),
        }
    }
}

/// One piece of PDN text, such as a tag, a move or a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A tag's name, and its value with any escapes still in it.
    Tag(&'a str, &'a str),
    /// The position of a `/FEN "..."/` among the moves.
    SetUp(&'a str),
    /// `12.` or `12...`
    MoveNumber,
    /// Squares with separators between them.
    Move(&'a str),
    /// Bare digits: a Kalah move, or a move number without its dot.
    Number(&'a str),
    /// A result, which ends the moves. It is spelt as we write it.
    End(&'static str),
    /// Anything else, up to the next space.
    Word(&'a str),
    /// Something written about the moves.
    Note(Note<'a>),
    /// A tag that is not closed.
    BrokenTag,
    /// Some other thing that is not closed, by its name: a comment or a round bracket.
    Unclosed(&'static str),
}

/// A token, and where it stands in the text.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub token: Token<'a>,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset just after its last byte.
    pub end: usize,
}
