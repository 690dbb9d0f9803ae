//! The tokens of a text with one of look-ahead, and the notes among them set aside.

use std::collections::VecDeque;

use super::lexer::{Lexeme, Lexer, Note, Token, TooDeep};

/// The tokens that shape a game, one at a time.
pub struct Tokens<'a> {
    pub text: &'a str,
    lexer: Lexer<'a>,
    peeked: Option<Lexeme<'a>>,
    /// The notes that have been passed and not yet taken, each with its line.
    notes: VecDeque<(Note<'a>, usize)>,
    /// Where the last of them starts, while it is prose that may go on.
    prose_start: Option<usize>,
}

impl<'a> Tokens<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Tokens {
            text,
            lexer: Lexer::new(text),
            peeked: None,
            notes: VecDeque::new(),
            prose_start: None,
        }
    }

    /// The next token that is not a note. It stays next until it is passed.
    pub fn peek(&mut self) -> Result<Option<Lexeme<'a>>, TooDeep> {
        while self.peeked.is_none() {
            let Some(next) = self.lexer.next()? else { break };
            self.peeked = match next.token {
                // In a title, `(?)` is not about a move.
                Token::Note(Note::Mark(_)) if self.prose_on(next.line).is_some() => {
                    Some(Lexeme { token: Token::Word(&self.text[next.start..next.end]), ..next })
                }
                Token::Note(note) => {
                    self.notes.push_back((note, next.line));
                    self.prose_start = None;
                    None
                }
                _ => Some(next),
            };
        }
        Ok(self.peeked)
    }

    /// Where the prose that may go on starts, if it is on `line`.
    fn prose_on(&self, line: usize) -> Option<usize> {
        if self.notes.back()?.1 == line { self.prose_start } else { None }
    }

    /// Moves on from the peeked token.
    pub fn pass(&mut self) {
        (self.peeked, self.prose_start) = (None, None);
    }

    /// Moves on from the peeked token, and keeps its text as a comment, one to a line.
    pub fn pass_as_prose(&mut self) {
        let Some(Lexeme { line, start, end, .. }) = self.peeked.take() else { return };
        let begun = self.prose_on(line);
        self.notes.truncate(self.notes.len() - usize::from(begun.is_some()));
        let start = *self.prose_start.insert(begun.unwrap_or(start));
        let end = end + usize::from(self.text[end..].starts_with(['.', ',']));
        self.notes.push_back((Note::Comment(&self.text[start..end]), line));
    }

    /// Hands over the notes that have been passed, up to and including those on `line`.
    ///
    /// They are in order, so a binary search finds the last: O(n) time and space to move n notes.
    pub fn take_notes(&mut self, line: usize) -> Vec<Note<'a>> {
        let count = self.notes.partition_point(|&(_, at)| at <= line);
        self.notes.drain(..count).map(|(note, _)| note).collect()
    }

    /// The tokens after the peeked one, to look further ahead.
    pub fn beyond(&self) -> Lexer<'a> {
        self.lexer.clone()
    }
}
