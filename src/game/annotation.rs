//! What people write about a move: comments and marks.

use std::fmt;

use crate::text::printable;

/// A judgement of a move, by its number among PDN's annotation glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u8);

impl Mark {
    /// The signs of the marks from 1 up.
    const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
    /// A poor move.
    pub const MISTAKE: Mark = Mark(2);
    /// The only good move, which old books mark with a star.
    pub const ONLY_MOVE: Mark = Mark(7);

    /// Reads a sign such as `?!`, or a number such as `$14`.
    pub fn read(text: &str) -> Option<Mark> {
        let by_sign = Mark::SIGNS.iter().zip(1..).find(|(sign, _)| **sign == text);
        by_sign.map(|(_, number)| number).or_else(|| text.strip_prefix('$')?.parse().ok()).map(Mark)
    }

    /// Whether it calls a move poor or very poor.
    pub fn is_reproach(self) -> bool {
        matches!(self.sign(), Some("?" | "??"))
    }

    /// Its sign, if it has one.
    pub fn sign(self) -> Option<&'static str> {
        Mark::SIGNS.get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

/// Text that is safe to show and to put in braces: one line, with no braces of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// The comment that says `text`.
    pub fn of(text: &str) -> Comment {
        let mut comment = Comment::default();
        comment.add(text);
        comment
    }

    /// Adds `text` at the end.
    pub fn add(&mut self, text: &str) {
        for word in text.split_whitespace() {
            self.0 += if self.0.is_empty() { "" } else { " " };
            self.0 += &printable(word).replace('{', "(").replace('}', ")");
        }
    }

    /// The text, unless there is none.
    pub fn text(&self) -> Option<&str> {
        (!self.0.is_empty()).then_some(&self.0)
    }
}

/// Everything written about one move, or about the start of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// What stands before the move, as at the head of a variation.
    pub preface: Comment,
    pub marks: Vec<Mark>,
    pub comment: Comment,
}

impl Annotation {
    /// The comment that `comment` rewrites: the preface, if that is all there is.
    pub fn main_comment(&mut self) -> &mut Comment {
        if self.comment.0.is_empty() && !self.preface.0.is_empty() {
            &mut self.preface
        } else {
            &mut self.comment
        }
    }

    /// The preface and the comment, as far as there are any.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.preface.text().into_iter().chain(self.comment.text())
    }
}

/// Marks as they follow a move: the first as its sign if it has one, and the rest by number.
pub struct Marks<'a>(pub &'a [Mark]);

impl fmt::Display for Marks<'_> {
    /// Writes `!` or ` $14`, for example.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, mark)| match mark.sign() {
            Some(sign) if index == 0 => f.write_str(sign),
            _ => write!(f, " ${}", mark.0),
        })
    }
}
