//! Grouping tokens into games, before any move is checked against the rules.

use std::collections::VecDeque;

use plyboard::{BoardSize, Checkers, CheckersRules, Notation};

use super::headings::headings;
use super::lexer::TooDeep;
use super::move_lexer::looks_like_move;
use super::movetext::Movetext;
use super::tags::{Fault, Tag, Tags};
use super::token::{Lexeme, Token};
use super::token_stream::TokenStream;

/// The name that stands for a tag that could not be read.
const BROKEN: &str = "";

/// One game as text.
#[derive(Clone, Debug, Default)]
pub struct RawGame<'a> {
    /// The line of its first tag, or of its first move if it has no tags.
    pub line: usize,
    /// The offset of the run of tags that its own are in, or of its first move if it has no tags.
    pub start: usize,
    pub tags: Tags<'a>,
    pub movetext: Movetext<'a>,
    /// The line of a title above it that could also be read as moves.
    pub doubtful_title: Option<usize>,
}

impl<'a> RawGame<'a> {
    /// A game with the tags of `heading` and no moves yet. The run of tags that the heading is in
    /// starts with the token `first`.
    fn with_heading(heading: &[Tag<'a>], first: Lexeme) -> Self {
        let broken = heading.iter().find(|tag| tag.name == BROKEN);
        let cause = "a tag is not in the form [Name \"value\"]";
        let fault = broken.map(|tag| Fault { line: tag.line, cause: cause.into() });
        RawGame {
            line: heading.first().map_or(first.line, |tag| tag.line),
            start: first.start,
            tags: Tags(heading.iter().filter(|tag| tag.name != BROKEN).copied().collect()),
            movetext: Movetext::empty(fault),
            doubtful_title: None,
        }
    }
}

/// The games of a text, one at a time. Titles and other prose become comments of the nearest game.
pub struct Games<'a> {
    tokens: TokenStream<'a>,
    /// The games whose tags have been read. Only the last of them can have moves.
    waiting: VecDeque<RawGame<'a>>,
    /// The next game's [`RawGame::doubtful_title`].
    doubtful_title: Option<usize>,
}

impl<'a> Iterator for Games<'a> {
    type Item = RawGame<'a>;

    /// Reads the next game, with the notes that belong to it.
    fn next(&mut self) -> Option<RawGame<'a>> {
        if self.waiting.is_empty() {
            self.pass_titles();
            self.read_tags();
        }
        let mut game = self.waiting.pop_front()?;
        game.doubtful_title = self.doubtful_title.take();
        if let Some(next) = self.waiting.front() {
            game.movetext.add_notes(self.tokens.take_notes_through(next.line - 1));
            return Some(game);
        }

        game.movetext.read(&mut self.tokens, game.tags.is_ours());
        self.pass_titles();
        // Notes below the line of the result belong to the next game, if there is one.
        let is_last_game = self.tokens.peek().is_none();
        if is_last_game {
            game.movetext.add_notes(self.tokens.take_notes());
        } else if let Some((_result, line)) = game.movetext.end {
            game.movetext.add_notes(self.tokens.take_notes_through(line));
        }
        Some(game)
    }
}

impl<'a> Games<'a> {
    /// The games of `text`, from the first.
    pub fn new(text: &'a str) -> Self {
        Games { tokens: TokenStream::new(text), waiting: VecDeque::new(), doubtful_title: None }
    }

    /// Counts the games, unless the text is refused as a whole.
    pub fn checked_count(mut self) -> Result<usize, TooDeep> {
        let count = self.by_ref().count();
        match self.tokens.refusal() {
            Some(refusal) => Err(refusal),
            None => Ok(count),
        }
    }

    /// Passes the prose between two games. It ends at a tag, or at a move that starts its line or
    /// follows a move number.
    fn pass_titles(&mut self) {
        // The line that is being read as prose, if one is.
        let mut prose_line = None;
        let mut is_numbered = false;
        while let Some(Lexeme { token, line, .. }) = self.tokens.peek() {
            let was_in_prose = prose_line == Some(line);
            match token {
                Token::Tag(..) | Token::BrokenTag | Token::Unclosed(_) | Token::SetUp(_) => break,
                _ if !was_in_prose && can_start_game(token, is_numbered) => {
                    if !self.move_starts_title(line) {
                        break;
                    }
                    prose_line = Some(line);
                    self.doubtful_title = Some(line);
                }
                Token::Word(_) => prose_line = Some(line),
                Token::Number(_) | Token::MoveNumber if self.number_starts_title(line) => {
                    prose_line = Some(line);
                }
                Token::MoveNumber => prose_line = None,
                _ => {}
            }
            is_numbered = token == Token::MoveNumber;
            if was_in_prose || prose_line == Some(line) {
                self.tokens.pass_as_prose();
            } else {
                self.tokens.pass();
            }
        }
    }

    /// Whether the peeked number on `line` starts a title, such as `1947 Open` or `12.5.1947 Dundee`.
    fn number_starts_title(&self, line: usize) -> bool {
        // A date has three numbers. Without this cap, a long run would be read again from each number.
        for next in self.tokens.ahead().take(3) {
            match next.token {
                Token::Number(_) | Token::MoveNumber => {}
                Token::Word(_) => return next.line == line,
                _ => return false,
            }
        }
        false
    }

    /// Whether the peeked move on `line` starts a title, such as `11-15 Openings`. It does if prose
    /// follows on that line and then a tag, with no result and no numbered or later move between.
    fn move_starts_title(&self, line: usize) -> bool {
        let mut has_prose = false;
        let mut has_move_number = false;
        for next in self.tokens.ahead() {
            let is_on_same_line = next.line == line;
            match next.token {
                Token::Tag(..) | Token::BrokenTag => return has_prose,
                Token::Word(word) if is_on_same_line && !looks_like_move(word) => has_prose = true,
                Token::MoveNumber => has_move_number = true,
                Token::Word(_) | Token::Number(_) | Token::Note(_) => {}
                Token::Move(_) if is_on_same_line && !has_move_number => {}
                Token::Move(_) | Token::End(_) | Token::Unclosed(_) | Token::SetUp(_) => break,
            }
        }
        false
    }

    /// Reads a run of tags and the prose among them, and queues the one or more games that they head.
    fn read_tags(&mut self) {
        let Some(first) = self.tokens.peek() else { return };
        let mut tags = Vec::new();
        let mut prose_line = None;
        while let Some(Lexeme { token, line, .. }) = self.tokens.peek() {
            let is_in_prose = prose_line == Some(line);
            match token {
                Token::Tag(name, raw) => {
                    tags.push(Tag { name, raw, line });
                    self.tokens.pass();
                    continue;
                }
                Token::BrokenTag => tags.push(Tag { name: BROKEN, raw: "", line }),
                Token::Word(word) if is_in_prose || !looks_like_move(word) => {
                    prose_line = Some(line);
                }
                Token::Number(_) | Token::MoveNumber if is_in_prose => {}
                _ => break,
            }
            self.tokens.pass_as_prose();
        }
        for heading in headings(&tags) {
            self.waiting.push_back(RawGame::with_heading(heading, first));
        }
    }
}

/// Whether `token` can be the first move of a game that has no tags. A bare number can only if it
/// `is_numbered` and spells one of Black's opening moves, as in `1. 1115`.
fn can_start_game(token: Token, is_numbered: bool) -> bool {
    match token {
        Token::Move(_) => true,
        Token::Number(digits) if is_numbered => {
            let start = Checkers::new(CheckersRules::new(BoardSize::Eight));
            start.parse_move(digits).is_ok()
        }
        _ => false,
    }
}
