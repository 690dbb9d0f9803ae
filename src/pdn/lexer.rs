//! Cutting PDN text into tokens.
//!
//! No character is looked at more than a few times, so the time is linear in the text.

use super::move_lexer::{draw_length, leading_digits, move_length, sign_length, split_set_up};
use super::tag_lexer;
use super::token::{Lexeme, Note, Token};
use crate::game::annotation::Mark;
use crate::game::record::MOST_NESTING;
use crate::game::result_text::read_result;

/// The error for a file whose variations are nested too deeply, with the line where that happens.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("line {0}: variations are nested over the limit of {MOST_NESTING} deep")]
pub struct TooDeep(usize);

/// Whether `c` only separates tokens. That includes the marks at the start and the end of a file, which
/// turn up in the middle when files have been joined together.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | ',')
}

/// Whether a word ends before `c`.
fn ends_word(c: char) -> bool {
    is_blank(c) || matches!(c, '{' | '(' | '[')
}

/// Whether digits with this `text` after them are a number by themselves, and not the start of a word.
fn ends_number(text: &str) -> bool {
    match text.chars().next() {
        Some(c) => ends_word(c) || "!?*$;".contains(c) || sign_length(text).is_some(),
        None => true,
    }
}

/// Whether `text` has more letters in a row than any move has.
fn has_prose(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2)
}

/// Whether `text` closes a round bracket from before it, and then leaves another open.
fn closes_and_reopens(text: &str) -> bool {
    let mut depth: i64 = 0;
    let mut lowest = 0;
    for c in text.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        lowest = lowest.min(depth);
    }
    lowest < 0 && depth > lowest
}

/// Which `%` and `;` inside round brackets start a comment that runs to the end of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineComments {
    /// Every one that is not in prose.
    Anywhere,
    /// Only a `%` that starts its line.
    AtLineStart,
}

/// Reads the tokens of a text, one at a time.
#[derive(Clone, Default)]
pub struct Lexer<'a> {
    /// The text that has not been read yet.
    rest: &'a str,
    /// The line that `rest` starts on.
    line: usize,
    /// The number of bytes before `rest`.
    offset: usize,
    /// Whether a move has just ended, so that a star marks it and does not end the game.
    is_after_move: bool,
    /// The offset up to which [`LineComments::Anywhere`] has been found to leave a bracket open.
    failed_until: usize,
    /// Why the rest of the text was left unread, if it was.
    pub refusal: Option<TooDeep>,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    /// Reads the next token, or gives `None` at the end of the text.
    fn next(&mut self) -> Option<Lexeme<'a>> {
        let star_marks_move = self.is_after_move && self.rest.starts_with('*');
        self.is_after_move = false;
        self.consume_while(|c| is_blank(c) || matches!(c, '.' | '…'));
        let line = self.line;
        let start = self.offset;
        let token = match self.rest.chars().next()? {
            '*' if star_marks_move => {
                self.consume_while(|c| c == '*');
                Token::Note(Note::Mark(Mark::ONLY_MOVE))
            }
            '%' | ';' => Token::Note(Note::Comment(&self.consume_line()[1..])),
            '!' | '?' => Token::Note(Note::of_sign(self.consume_while(|c| matches!(c, '!' | '?')))),
            '$' => Token::Note(Note::of_sign(self.consume(1 + leading_digits(&self.rest[1..])))),
            '{' => self.read_comment(),
            '(' => self.read_brackets(),
            '[' => self.read_tag(),
            _ => self.read_move_or_word(),
        };
        Some(Lexeme { token, line, start, end: self.offset })
    }
}

impl<'a> Lexer<'a> {
    /// A lexer at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Lexer { rest: text, line: 1, ..Lexer::default() }
    }

    /// Consumes `length` bytes, and returns them.
    fn consume(&mut self, length: usize) -> &'a str {
        let (consumed, rest) = self.rest.split_at(length);
        self.line += consumed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        self.offset += length;
        consumed
    }

    /// Consumes characters as long as they pass `test`, and returns them.
    fn consume_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !test(c)).unwrap_or(self.rest.len());
        self.consume(length)
    }

    /// Consumes the rest of the line without its line break, and returns that.
    fn consume_line(&mut self) -> &'a str {
        self.consume_while(|c| c != '\n')
    }

    /// Reads what starts with `[`, which is a tag or else a word.
    fn read_tag(&mut self) -> Token<'a> {
        let Some((name, closed)) = tag_lexer::split_tag(self.rest) else {
            return Token::Word(self.consume_while(|c| !is_blank(c)));
        };
        let Some((value, after)) = closed else {
            self.consume_line();
            return Token::BrokenTag;
        };
        self.consume(self.rest.len() - after.len());
        Token::Tag(name, value)
    }

    /// Reads a set-up, a result, a move, a number or a word.
    fn read_move_or_word(&mut self) -> Token<'a> {
        if let Some((fen, after)) = split_set_up(self.rest) {
            self.consume(self.rest.len() - after.len());
            return Token::SetUp(fen);
        }
        // A result such as `1-0` has the shape of a move.
        let length = if self.rest.starts_with('*') {
            Some(1)
        } else {
            draw_length(self.rest).or(move_length(self.rest))
        };
        let Some(length) = length else {
            return self.read_number_or_word();
        };
        let text = self.consume(length);
        if let Some(result) = read_result(text) {
            return Token::End(result);
        }
        self.is_after_move = true;
        Token::Move(text)
    }

    /// Reads a move number, a bare number or a word. A sign such as `+-` counts as a word.
    fn read_number_or_word(&mut self) -> Token<'a> {
        if let Some(length) = sign_length(self.rest) {
            return Token::Word(self.consume(length));
        }
        let digits = leading_digits(self.rest);
        let after_digits = &self.rest[digits..];
        if digits > 0 && after_digits.starts_with(['.', '…']) {
            self.consume(digits);
            Token::MoveNumber
        } else if digits > 0 && ends_number(after_digits) {
            Token::Number(self.consume(digits))
        } else {
            Token::Word(self.consume_while(|c| !ends_word(c)))
        }
    }

    /// Reads a comment in braces.
    fn read_comment(&mut self) -> Token<'a> {
        let text = self.rest;
        if !self.skip_comment() {
            return Token::Unclosed("comment");
        }
        let length = text.len() - self.rest.len();
        Token::Note(Note::Comment(&text[1..length - 1]))
    }

    /// Reads what stands in round brackets, with any brackets inside it, as one note.
    fn read_brackets(&mut self) -> Token<'a> {
        let text = self.rest;
        if !self.skip_brackets() {
            return Token::Unclosed("round bracket");
        }
        let length = text.len() - self.rest.len();
        Token::Note(Note::of_brackets(&text[1..length - 1]))
    }

    /// Whether the byte at `index` of the unread text is a line break before a tag. A new game may
    /// begin there.
    fn is_before_tag(&self, index: usize) -> bool {
        if self.rest.as_bytes()[index] != b'\n' {
            return false;
        }
        let next_line = self.rest[index + 1..].trim_start_matches([' ', '\t']);
        tag_lexer::split_opening(next_line).is_some()
    }

    /// Skips a comment in braces, and says whether it was closed. One that is left open ends at the
    /// next game's tags, so that it spoils only its own game.
    fn skip_comment(&mut self) -> bool {
        let mut next_game = None;
        for (index, byte) in self.rest.bytes().enumerate() {
            match byte {
                b'}' => {
                    self.consume(index + 1);
                    return true;
                }
                // This opens a comment of a later game, which the next `}` belongs to.
                b'{' if next_game.is_some() => break,
                b'\n' if next_game.is_none() && self.is_before_tag(index) => {
                    next_game = Some(index);
                }
                _ => {}
            }
        }
        self.consume(next_game.unwrap_or(self.rest.len()));
        false
    }

    /// Skips a variation or prose in round brackets, and says whether it was closed.
    ///
    /// A bracket in a `%` or `;` comment usually does not count, but in `(9-13; weak)` it has to. So
    /// the usual way is tried first, on a copy. It is not tried again on text where it has failed,
    /// which keeps the time linear.
    fn skip_brackets(&mut self) -> bool {
        if self.offset >= self.failed_until {
            let mut trial = self.clone();
            if trial.skip_to_closing_bracket(LineComments::Anywhere) {
                *self = trial;
                return true;
            }
            self.failed_until = trial.offset;
        }
        self.skip_to_closing_bracket(LineComments::AtLineStart)
    }

    /// Skips from a round bracket to the one that closes it, and says whether there is one before
    /// the next game.
    fn skip_to_closing_bracket(&mut self, line_comments: LineComments) -> bool {
        // There is an entry for each open bracket, which says whether that bracket holds prose.
        let mut open_brackets: Vec<bool> = Vec::new();
        loop {
            let passed = self.consume_while(|c| !"(){\n%;".contains(c));
            if let Some(holds_prose) = open_brackets.last_mut()
                && has_prose(passed)
            {
                *holds_prose = true;
            }
            let is_in_prose = open_brackets.last() == Some(&true);

            if self.rest.starts_with('{') && self.skip_comment() {
                continue;
            }
            if self.rest.is_empty() || self.is_before_tag(0) {
                return false;
            }
            match self.consume(1) {
                "(" => open_brackets.push(is_in_prose),
                ")" => {
                    open_brackets.pop();
                }
                "\n" if self.rest.starts_with('%') => {
                    self.consume_line();
                }
                "%" | ";" if line_comments == LineComments::Anywhere && !is_in_prose => {
                    let comment = self.consume_line();
                    // Otherwise the end of the next variation would pass for the end of this one.
                    if closes_and_reopens(comment) {
                        return false;
                    }
                }
                _ => {}
            }

            if open_brackets.len() > MOST_NESTING {
                self.refusal = Some(TooDeep(self.line));
                self.rest = "";
                return false;
            }
            if open_brackets.is_empty() {
                return true;
            }
        }
    }
}
