//! Grouping tokens into games, before any move is checked.

use std::collections::{HashMap, VecDeque};

use plyboard::{BoardSize, Checkers, CheckersRules, Notation};

use super::lexer::{Lexeme, Token, TooDeep};
use super::movetext::{Movetext, Tokens, looks_like_move};
use super::tags::{Fault, Tag, Tags};

/// One game as text.
#[derive(Clone, Debug, Default)]
pub struct RawGame<'a> {
    pub line: usize,
    /// Where in the text the run of tags or the moves that it begins with start.
    pub start: usize,
    pub tags: Tags<'a>,
    pub movetext: Movetext<'a>,
    /// The line of a title above it that could also be read as moves.
    pub doubtful_title: Option<usize>,
}

/// The games of a text, one at a time. Titles and other prose become comments of the nearest game.
pub struct Games<'a> {
    tokens: Tokens<'a>,
    /// Games whose tags have been read. Only the last of them can have moves.
    headed: VecDeque<RawGame<'a>>,
    /// The next game's [`RawGame::doubtful_title`].
    doubtful_title: Option<usize>,
}

impl<'a> Iterator for Games<'a> {
    type Item = RawGame<'a>;

    /// The next game, with the notes that follow it on its last line.
    fn next(&mut self) -> Option<RawGame<'a>> {
        if self.headed.is_empty() {
            self.skip_titles();
            self.read_tags();
        }
        let mut game = self.headed.pop_front()?;
        game.doubtful_title = self.doubtful_title.take();
        let last_line = match self.headed.front() {
            Some(next) => next.line - 1,
            None => {
                game.movetext.read(&mut self.tokens, game.tags.is_ours());
                self.skip_titles();
                let is_last = self.tokens.peek().is_none();
                if is_last { usize::MAX } else { game.movetext.end.map_or(0, |(_, line)| line) }
            }
        };
        game.movetext.add_notes(self.tokens.take_notes(last_line));
        Some(game)
    }
}

impl<'a> Games<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Games { tokens: Tokens::new(text), headed: VecDeque::new(), doubtful_title: None }
    }

    /// How many games there are, unless the text is refused.
    pub fn counted(mut self) -> Result<usize, TooDeep> {
        let count = self.by_ref().count();
        self.tokens.beyond.refusal.map_or(Ok(count), Err)
    }

    /// Passes prose up to a tag, or to a move that follows a move number or starts its line.
    fn skip_titles(&mut self) {
        let (mut prose_line, mut numbered) = (0, false);
        while let Some(Lexeme { token, line, .. }) = self.tokens.peek() {
            let is_in_prose = line == prose_line;
            match token {
                Token::Tag(..) | Token::BrokenTag | Token::Unclosed(_) | Token::SetUp(_) => break,
                Token::Move(_) | Token::Number(_) if !is_in_prose && is_move(token, numbered) => {
                    if !self.is_rest_of_title(line) {
                        break;
                    }
                    (prose_line, self.doubtful_title) = (line, Some(line));
                }
                Token::Word(_) => prose_line = line,
                Token::Number(_) | Token::MoveNumber if self.is_before_word(line) => {
                    prose_line = line
                }
                Token::MoveNumber => prose_line = 0,
                _ => {}
            }
            numbered = token == Token::MoveNumber;
            self.tokens.pass(is_in_prose || line == prose_line);
        }
    }

    /// Whether the peeked number begins prose on `line`, as in `1947 Open` or `12.5.1947 Dundee`.
    fn is_before_word(&self, line: usize) -> bool {
        let mut ahead = self.tokens.beyond.clone();
        // A date has three numbers. With no cap, a long run would be read again from each.
        let mut next = std::iter::from_fn(|| ahead.next()).take(3);
        next.find(|it| !matches!(it.token, Token::Number(_) | Token::MoveNumber))
            .is_some_and(|it| it.line == line && matches!(it.token, Token::Word(_)))
    }

    /// Whether what follows the peeked move on `line` makes it a title such as `11-15 Openings`:
    /// prose on that line and then a tag, with no result and no numbered or later move between.
    fn is_rest_of_title(&self, line: usize) -> bool {
        let mut ahead = self.tokens.beyond.clone();
        let (mut has_prose, mut numbered) = (false, false);
        while let Some(Lexeme { token, line: at, .. }) = ahead.next() {
            match token {
                Token::Tag(..) | Token::BrokenTag => return has_prose,
                Token::Word(word) => has_prose |= at == line && !looks_like_move(word),
                Token::MoveNumber => numbered = true,
                Token::Number(_) | Token::Note(_) => {}
                Token::Move(_) if at == line && !numbered => {}
                Token::Move(_) | Token::End(_) | Token::Unclosed(_) | Token::SetUp(_) => break,
            }
        }
        false
    }

    /// Reads a run of tags and the prose among them, and queues the one or more games that they head.
    fn read_tags(&mut self) {
        let Some(first) = self.tokens.peek() else { return };
        let mut tags = Vec::new();
        let mut prose_line = 0;
        while let Some(Lexeme { token, line, .. }) = self.tokens.peek() {
            match token {
                Token::Tag(name, raw) => tags.push(Tag { name, raw, line }),
                Token::BrokenTag => tags.push(Tag { name: BROKEN, raw: "", line }),
                Token::Word(word) if line == prose_line || !looks_like_move(word) => {
                    prose_line = line
                }
                Token::Number(_) | Token::MoveNumber if line == prose_line => {}
                _ => break,
            }
            self.tokens.pass(!matches!(token, Token::Tag(..)));
        }
        self.headed.extend(headings(&tags).into_iter().map(|tags| {
            let broken = tags.iter().find(|tag| tag.name == BROKEN);
            let cause = "a tag is not in the form [Name \"value\"]";
            let fault = broken.map(|tag| Fault { line: tag.line, cause: cause.into() });
            RawGame {
                line: tags.first().map_or(first.line, |tag| tag.line),
                start: first.start,
                tags: Tags(tags.iter().filter(|tag| tag.name != BROKEN).copied().collect()),
                movetext: Movetext { fault, ..Movetext::default() },
                doubtful_title: None,
            }
        }));
    }
}

/// Whether `token` can begin a game with no tags. A bare number has to follow a move number, and
/// spell one of Black's opening moves without its sign.
fn is_move(token: Token, numbered: bool) -> bool {
    let Token::Number(digits) = token else { return true };
    numbered && Checkers::new(CheckersRules::new(BoardSize::Eight)).parse_move(digits).is_ok()
}

/// The name that stands for a tag that could not be read.
const BROKEN: &str = "";

/// Splits a run of tags into games, since a set-up may have neither moves nor a result.
///
/// A tag may just be repeated, so a repeat starts a new game only if it is in a new paragraph, or
/// if there is a set-up on both sides of it. The same set-up again, with no tag changed, starts
/// none. A map of the game's tags keeps this O(t) time and space for t tags.
fn headings<'t, 'a>(tags: &'t [Tag<'a>]) -> Vec<&'t [Tag<'a>]> {
    let usual_gap =
        tags.windows(2).map(|pair| pair[1].line - pair[0].line).min().unwrap_or(1).max(1);
    let is_set_up = |tag: &Tag| tag.name == "FEN";
    // Between two set-ups, whether a tag of `run` has changed. Otherwise `None`.
    let changes = |seen: &HashMap<&str, &str>, run: &[Tag]| {
        let differs = |tag: &Tag| seen.get(tag.name).is_some_and(|old| !tag.agrees_with(old));
        (seen.contains_key("FEN") && run.iter().any(is_set_up)).then(|| run.iter().any(differs))
    };
    let (mut starts, mut seen, mut index) = (vec![0], HashMap::new(), 0);
    for paragraph in tags.chunk_by(|a, b| b.line - a.line <= usual_gap) {
        let repeats = paragraph.iter().any(|tag| seen.contains_key(tag.name));
        if changes(&seen, paragraph).unwrap_or(repeats) {
            starts.push(index);
            seen = HashMap::new();
        }
        for run in paragraph.split_inclusive(is_set_up) {
            let mut is_another = changes(&seen, run) == Some(true);
            for tag in run {
                if is_another && seen.contains_key(tag.name) {
                    starts.push(index);
                    (seen, is_another) = (HashMap::new(), false);
                }
                seen.insert(tag.name, tag.raw);
                index += 1;
            }
        }
    }
    starts.push(tags.len());
    starts.windows(2).map(|ends| &tags[ends[0]..ends[1]]).collect()
}
