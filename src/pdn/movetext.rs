//! The moves of one game or variation as text, before any is checked against the rules.

use super::move_lexer::{looks_like_move, sign_length};
use super::tags::Fault;
use super::token::{Lexeme, Note, Token};
use super::token_stream::TokenStream;
use crate::text::clipped;

/// A move, or a bare number, as it stands in a file.
#[derive(Clone, Debug, Default)]
pub struct WrittenMove<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The offset of its first byte.
    pub start: usize,
    /// Whether a move number with its dot comes just before it.
    pub is_numbered: bool,
    /// What is written after it.
    pub notes: Vec<Note<'a>>,
}

/// A run of moves, and what is written about them. "Movetext" is the standard's word for it.
#[derive(Clone, Debug, Default)]
pub struct Movetext<'a> {
    /// What is written before the first move.
    pub notes: Vec<Note<'a>>,
    /// The last position that is set up among the moves, and its line. The moves start there.
    pub set_up: Option<(&'a str, usize)>,
    /// Whether moves came before that set-up. They are among the notes.
    pub has_earlier_moves: bool,
    /// The moves up to the first fault.
    pub moves: Vec<WrittenMove<'a>>,
    /// The closing result and its line, if there is one.
    pub end: Option<(&'static str, usize)>,
    /// The first thing that is wrong with the text.
    pub fault: Option<Fault>,
    /// The whole text up to the end of these moves.
    pub text: &'a str,
    /// The offset at which prose or a fault stopped the reading, if one did.
    pub unread: Option<usize>,
    /// The first word of any prose after the moves so far, and its line.
    prose: Option<(&'a str, usize)>,
}

impl<'a> Movetext<'a> {
    /// The movetext of a game in which no move has been read yet. Its tags may have a `fault` already.
    pub fn empty(fault: Option<Fault>) -> Self {
        Movetext { fault, ..Movetext::default() }
    }

    /// Reads the `text` inside round brackets, if it is moves with no prose. A result may close them.
    pub fn of_brackets(text: &'a str) -> Option<Self> {
        let mut tokens = TokenStream::new(text);
        let mut variation = Movetext::default();
        variation.read(&mut tokens, true);
        if variation.unread.is_some() || variation.set_up.is_some() || tokens.peek().is_some() {
            return None;
        }
        let last_notes = match variation.end {
            None | Some(("*", _)) => tokens.take_notes(),
            // A variation has no result of its own, so that is kept as a comment.
            Some(_) => vec![Note::Comment(&text[variation.text.len()..])],
        };
        variation.add_notes(last_notes);
        Some(variation)
    }

    /// Adds `notes` to the last move so far, or to the start if there is no move yet.
    pub fn add_notes(&mut self, notes: Vec<Note<'a>>) {
        match self.moves.last_mut() {
            Some(last) => last.notes.extend(notes),
            None => self.notes.extend(notes),
        }
    }

    /// Reads moves from `tokens`, up to a result or the next game's tags.
    ///
    /// Prose may follow the last move. A bare number in that prose is a part of it, unless
    /// `numbers_are_moves`, as they are in Kalah.
    pub fn read(&mut self, tokens: &mut TokenStream<'a>, numbers_are_moves: bool) {
        let mut is_numbered = false;
        while self.end.is_none() {
            let next = tokens.peek();
            self.text = tokens.text_so_far();
            let notes = tokens.take_notes();
            // The unread text is kept whole, with the notes that are in it.
            if self.unread.is_none() {
                self.add_notes(notes);
            }
            let Some(Lexeme { token, line, start, .. }) = next else { break };
            match token {
                Token::Tag(..) | Token::BrokenTag => break,
                Token::SetUp(fen) => self.start_again_from(fen, line),
                Token::End(result) => self.end = Some((result, line)),
                Token::Unclosed(what) => {
                    self.fail(Fault { line, cause: format!("a {what} is never closed") }, start);
                }
                Token::Word(word) => self.read_word(word, line, start, is_numbered),
                Token::MoveNumber | Token::Note(_) => {}
                Token::Number(_) if self.prose.is_some() && !numbers_are_moves => {}
                Token::Move(text) | Token::Number(text) => {
                    let notes = Vec::new();
                    self.add_move(WrittenMove { text, line, start, is_numbered, notes });
                }
            }
            is_numbered = token == Token::MoveNumber;
            tokens.pass();
        }
    }

    /// Adds a move, unless the reading has stopped. Prose before a move is a fault: it may be a damaged
    /// move, and skipping that would misread the rest of the game.
    fn add_move(&mut self, written: WrittenMove<'a>) {
        if let Some((word, line)) = self.prose {
            self.fail(not_a_move(word, line), written.start);
        } else if self.fault.is_some() {
            self.stop_reading_at(written.start);
        } else {
            self.moves.push(written);
        }
    }

    /// Reads a `word` among the moves as a sign such as `+-`, as a damaged move or as prose. It stands
    /// on `line` at the offset `start`, and `is_numbered` if a move number comes just before it.
    fn read_word(&mut self, word: &'a str, line: usize, start: usize, is_numbered: bool) {
        let is_sign = sign_length(word) == Some(word.len());
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_damaged_move = has_digit && (is_numbered || looks_like_move(word));
        if is_sign && self.unread.is_none() {
            self.add_notes(vec![Note::of_sign(word)]);
        } else if is_damaged_move && self.prose.is_none() {
            self.fail(not_a_move(word, line), start);
        } else if self.prose.is_none() {
            self.prose = Some((word, line));
            self.stop_reading_at(start);
        }
    }

    /// Starts the moves again from the position `fen`, which is set up on `line`. Any moves and prose
    /// before it are kept as a comment. After a fault, a set-up changes nothing.
    fn start_again_from(&mut self, fen: &'a str, line: usize) {
        if self.fault.is_some() {
            return;
        }
        if let Some(first) = self.moves.first() {
            self.notes.push(Note::Comment(&self.text[first.start..]));
            self.has_earlier_moves = true;
        } else if let Some(unread) = self.unread {
            self.notes.push(Note::Comment(&self.text[unread..]));
        }
        self.set_up = Some((fen, line));
        self.moves.clear();
        self.unread = None;
        self.prose = None;
    }

    /// Stops the reading at the offset `start` because of `fault`. Only the first fault is kept.
    fn fail(&mut self, fault: Fault, start: usize) {
        self.fault.get_or_insert(fault);
        self.stop_reading_at(start);
    }

    /// Leaves the text from the offset `start` unread, unless the reading has stopped already.
    fn stop_reading_at(&mut self, start: usize) {
        self.unread.get_or_insert(start);
    }
}

/// The fault of a `word` on `line` that stands where a move should.
fn not_a_move(word: &str, line: usize) -> Fault {
    Fault { line, cause: format!("\"{}\" is not a move", clipped(word, 32)) }
}
