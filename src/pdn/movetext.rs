//! The moves of one game or variation as text, before any is checked.

use std::collections::VecDeque;

use super::lexer::{Lexeme, Lexer, Note, Token, sign_length};
use super::tags::Fault;
use crate::text::clipped;

/// A move, or a bare number, as it stands in a file.
#[derive(Clone, Debug, Default)]
pub struct MoveText<'a> {
    pub text: &'a str,
    pub line: usize,
    /// Where it starts in the text.
    pub start: usize,
    /// Whether a move number with its dot comes just before it.
    pub is_numbered: bool,
    /// What is written after it.
    pub notes: Vec<Note<'a>>,
}

/// A run of moves, and what is written about them.
#[derive(Clone, Debug, Default)]
pub struct Movetext<'a> {
    /// What is written before the first move.
    pub notes: Vec<Note<'a>>,
    /// The last position that is set up among the moves, and its line. The moves start there.
    pub set_up: Option<(&'a str, usize)>,
    /// Whether moves came before that set-up. They are among the notes.
    pub has_earlier_moves: bool,
    /// The moves up to the first fault.
    pub moves: Vec<MoveText<'a>>,
    /// The closing result and its line, if there is one.
    pub end: Option<(&'static str, usize)>,
    pub fault: Option<Fault>,
    /// The whole text up to the end of these moves.
    pub text: &'a str,
    /// Where prose or a fault ended the reading, if one did.
    pub unread: Option<usize>,
}

/// Whether a word starts as a move does, with a digit, a sign or an algebraic square.
pub fn looks_like_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9' | b'-' | b'x', ..] | [_, b'0'..=b'9' | b'-', ..])
}

impl<'a> Movetext<'a> {
    /// Adds notes after everything so far.
    pub fn add_notes(&mut self, notes: Vec<Note<'a>>) {
        self.moves.last_mut().map_or(&mut self.notes, |last| &mut last.notes).extend(notes);
    }

    /// Reads moves up to a result or the next game's tags.
    ///
    /// Prose may follow the last move. Between moves it may be a damaged move, and skipping it
    /// would misread the rest, so it is a fault. If `numbers_are_moves`, so is prose before a number.
    pub fn read(&mut self, tokens: &mut Tokens<'a>, numbers_are_moves: bool) {
        let (mut prose, mut is_numbered) = (None, false);
        let unreadable = |(word, line)| Fault {
            line,
            cause: format!("\"{}\" is not a move", clipped(word, 32)),
        };
        while self.end.is_none() {
            let next = tokens.peek();
            self.text = &tokens.text[..next.map_or(tokens.text.len(), |next| next.start)];
            let notes = tokens.take_notes(usize::MAX);
            if self.unread.is_none() {
                self.add_notes(notes);
            }
            let Some(Lexeme { token, line, start, .. }) = next else { break };
            let mut fault = None;
            match token {
                Token::Tag(..) | Token::BrokenTag => break,
                Token::SetUp(fen) if self.fault.is_none() => {
                    let earlier = self.moves.first().map(|first| first.start);
                    let from = earlier.or(self.unread);
                    self.notes.extend(from.map(|from| Note::Comment(&self.text[from..])));
                    self.has_earlier_moves |= earlier.is_some();
                    (self.set_up, self.moves, self.unread, prose) =
                        (Some((fen, line)), Vec::new(), None, None);
                }
                Token::End(result) => self.end = Some((result, line)),
                Token::Unclosed(what) => {
                    fault = Some(Fault { line, cause: format!("a {what} is never closed") })
                }
                Token::Word(sign)
                    if self.unread.is_none() && sign_length(sign) == Some(sign.len()) =>
                {
                    self.add_notes(vec![Note::of_sign(sign)])
                }
                Token::Word(word)
                    if prose.is_none()
                        && (is_numbered || looks_like_move(word))
                        && word.contains(|c: char| c.is_ascii_digit()) =>
                {
                    fault = Some(unreadable((word, line)));
                }
                Token::Word(word) => prose = prose.or(Some((word, line))),
                Token::MoveNumber | Token::Note(_) | Token::SetUp(_) => {}
                Token::Number(_) if prose.is_some() && !numbers_are_moves => {}
                Token::Move(text) | Token::Number(text) => match prose {
                    Some(word) => fault = Some(unreadable(word)),
                    None if self.fault.is_some() => self.unread = self.unread.or(Some(start)),
                    None => {
                        self.moves.push(MoveText { text, line, start, is_numbered, notes: vec![] })
                    }
                },
            }
            self.unread = self.unread.or((fault.is_some() || prose.is_some()).then_some(start));
            self.fault = self.fault.take().or(fault);
            is_numbered = token == Token::MoveNumber;
            tokens.pass(false);
        }
    }

    /// The moves inside round brackets, if they hold moves and no prose. A result may close them.
    pub fn of_brackets(text: &'a str) -> Option<Self> {
        let (mut tokens, mut line) = (Tokens::new(text), Movetext::default());
        line.read(&mut tokens, true);
        let is_whole = line.unread.is_none() && line.set_up.is_none() && tokens.peek().is_none();
        line.add_notes(match line.end {
            None | Some(("*", _)) => tokens.take_notes(usize::MAX),
            Some(_) => vec![Note::Comment(&text[line.text.len()..])],
        });
        is_whole.then_some(line)
    }
}

/// The tokens that shape a game, with one of look-ahead and the notes among them set aside.
#[derive(Default)]
pub struct Tokens<'a> {
    text: &'a str,
    /// The tokens after the peeked one.
    pub beyond: Lexer<'a>,
    peeked: Option<Lexeme<'a>>,
    /// The notes that have been passed and not yet taken, each with its line.
    notes: VecDeque<(Note<'a>, usize)>,
    /// Where the last of them starts, while it is prose that may go on.
    prose_start: Option<usize>,
}

impl<'a> Tokens<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Tokens { text, beyond: Lexer::new(text), ..Tokens::default() }
    }

    /// The next token that is not a note. It stays next until it is passed.
    pub fn peek(&mut self) -> Option<Lexeme<'a>> {
        while self.peeked.is_none() {
            let next = self.beyond.next()?;
            match next.token {
                // In a title, `(?)` is not about a move.
                Token::Note(Note::Mark(_)) if self.prose_on(next.line).is_some() => {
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

    /// Where the prose that may go on starts, if it is on `line`.
    fn prose_on(&self, line: usize) -> Option<usize> {
        if self.notes.back()?.1 == line { self.prose_start } else { None }
    }

    /// Moves on from the peeked token. If it `is_prose`, its text is kept as a comment, one to a line.
    pub fn pass(&mut self, is_prose: bool) {
        let (Some(Lexeme { line, start, end, .. }), true) = (self.peeked.take(), is_prose) else {
            self.prose_start = None;
            return;
        };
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
}
