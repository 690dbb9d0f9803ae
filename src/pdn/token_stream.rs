//! Tokens with one of look-ahead, and with the notes among them set aside.
//!
//! Tags, moves and results give a game its shape, and a note may stand anywhere between them. Setting
//! the notes aside lets a reader deal with the shape first, and then collect the notes that it passed.

use std::collections::VecDeque;

use super::lexer::{Lexer, TooDeep};
use super::token::{Lexeme, Note, Token};

/// A reader's place among the tokens of a text.
#[derive(Default)]
pub struct TokenStream<'a> {
    text: &'a str,
    /// Reads the tokens after the peeked one.
    lexer: Lexer<'a>,
    peeked: Option<Lexeme<'a>>,
    /// The notes that have been passed and not yet taken, each with its line.
    notes: VecDeque<(Note<'a>, usize)>,
    /// The offset of the last note, while that is a run of prose to which more words may be added.
    prose_start: Option<usize>,
}

impl<'a> TokenStream<'a> {
    /// A stream at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        TokenStream { text, lexer: Lexer::new(text), ..TokenStream::default() }
    }

    /// The next token that is not a note. It stays the next until it is passed.
    pub fn peek(&mut self) -> Option<Lexeme<'a>> {
        while self.peeked.is_none() {
            let next = self.lexer.next()?;
            match next.token {
                // In a title, `(?)` is not about a move.
                Token::Note(Note::Mark(_)) if self.prose_start_on(next.line).is_some() => {
                    let token = Token::Word(&self.text[next.start..next.end]);
                    self.peeked = Some(Lexeme { token, ..next });
                }
                Token::Note(note) => {
                    self.notes.push_back((note, next.line));
                    self.prose_start = None;
                }
                _ => self.peeked = Some(next),
            }
        }
        self.peeked
    }

    /// The tokens after the peeked one, notes included. Reading them does not move this stream.
    pub fn ahead(&self) -> Lexer<'a> {
        self.lexer.clone()
    }

    /// All the text before the next token that is not a note.
    pub fn text_so_far(&mut self) -> &'a str {
        match self.peek() {
            Some(next) => &self.text[..next.start],
            None => self.text,
        }
    }

    /// Why the rest of the text was left unread, if it was.
    pub fn refusal(&self) -> Option<TooDeep> {
        self.lexer.refusal
    }

    /// Moves on from the peeked token.
    pub fn pass(&mut self) {
        self.peeked = None;
        self.prose_start = None;
    }

    /// Moves on from the peeked token, and keeps its text as a comment. Words that follow each other on
    /// a line make one comment.
    pub fn pass_as_prose(&mut self) {
        let Some(Lexeme { line, mut start, mut end, .. }) = self.peeked.take() else { return };
        if let Some(prose_start) = self.prose_start_on(line) {
            self.notes.pop_back();
            start = prose_start;
        }
        // The lexer skips full stops and commas, but in prose they are worth keeping.
        if self.text[end..].starts_with(['.', ',']) {
            end += 1;
        }
        self.notes.push_back((Note::Comment(&self.text[start..end]), line));
        self.prose_start = Some(start);
    }

    /// The offset of the run of prose that a word on `line` would be added to, if there is one.
    fn prose_start_on(&self, line: usize) -> Option<usize> {
        let &(_, last_line) = self.notes.back()?;
        if last_line == line { self.prose_start } else { None }
    }

    /// Hands over every note that has been passed.
    pub fn take_notes(&mut self) -> Vec<Note<'a>> {
        self.notes.drain(..).map(|(note, _line)| note).collect()
    }

    /// Hands over the notes that have been passed, up to and including those on `last_line`.
    ///
    /// They are in order, so a binary search finds the last: O(n) time and space to move n notes.
    pub fn take_notes_through(&mut self, last_line: usize) -> Vec<Note<'a>> {
        let count = self.notes.partition_point(|&(_, line)| line <= last_line);
        self.notes.drain(..count).map(|(note, _line)| note).collect()
    }
}
