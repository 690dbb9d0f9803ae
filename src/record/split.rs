//! Grouping tokens into games, before any move is checked.

use std::collections::{HashSet, VecDeque};

use super::lexer::{Lexer, Refused, ResultText, Token};
use super::tags::{Fault, Tag, Tags};
use crate::text::clipped;

/// A move, or a bare number, as it stands in a file.
#[derive(Clone, Copy, Debug)]
pub struct MoveText<'a> {
    pub text: &'a str,
    pub line: usize,
}

/// One game as text.
#[derive(Clone, Debug, Default)]
pub struct RawGame<'a> {
    pub line: usize,
    pub tags: Tags<'a>,
    /// The moves up to the first fault.
    pub moves: Vec<MoveText<'a>>,
    pub end: Option<ResultText>,
    pub fault: Option<Fault>,
    /// The line of a title above it that could also be read as moves.
    pub doubtful_title: Option<usize>,
}

/// The games of a text, one at a time.
pub struct Games<'a> {
    lexer: Lexer<'a>,
    peeked: Option<(Token<'a>, usize)>,
    /// Games whose tags have been read. Only the last of them can have moves.
    headed: VecDeque<RawGame<'a>>,
}

impl<'a> Games<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Games { lexer: Lexer::new(text), peeked: None, headed: VecDeque::new() }
    }

    /// The next token, which stays next until `peeked` is cleared.
    fn peek(&mut self) -> Result<Option<(Token<'a>, usize)>, Refused> {
        if self.peeked.is_none() {
            self.peeked = self.lexer.next()?;
        }
        Ok(self.peeked)
    }

    /// The next game, or `None` at the end of the text.
    pub fn next(&mut self) -> Result<Option<RawGame<'a>>, Refused> {
        let mut doubtful_title = None;
        if self.headed.is_empty() {
            doubtful_title = self.skip_titles()?;
            self.read_tags()?;
        }
        let Some(mut game) = self.headed.pop_front() else {
            return Ok(None);
        };
        if self.headed.is_empty() {
            self.read_moves(&mut game)?;
        }
        Ok(Some(RawGame { doubtful_title, ..game }))
    }

    /// Skips prose up to a tag, or to a move that follows a move number or starts its line.
    /// Returns the line of such a move if it was skipped too, as the start of a title.
    fn skip_titles(&mut self) -> Result<Option<usize>, Refused> {
        let (mut prose_line, mut doubtful) = (0, None);
        while let Some((token, line)) = self.peek()? {
            match token {
                Token::Tag(..) | Token::BrokenTag | Token::Unclosed(_) => break,
                Token::Move(_) if line != prose_line => {
                    if !self.is_rest_of_title(line)? {
                        break;
                    }
                    (prose_line, doubtful) = (line, Some(line));
                }
                Token::Word(_) => prose_line = line,
                Token::MoveNumber => prose_line = 0,
                _ => {}
            }
            self.peeked = None;
        }
        Ok(doubtful)
    }

    /// Whether what follows the peeked move on `line` makes it a title such as `11-15 Openings`:
    /// prose on that line and then a tag, with no result and no numbered or later move between.
    fn is_rest_of_title(&self, line: usize) -> Result<bool, Refused> {
        let mut ahead = self.lexer.clone();
        let (mut has_prose, mut numbered) = (false, false);
        while let Some((token, at)) = ahead.next()? {
            match token {
                Token::Tag(..) | Token::BrokenTag => return Ok(has_prose),
                Token::Word(word) => has_prose |= at == line && !looks_like_move(word),
                Token::MoveNumber => numbered = true,
                Token::Number(_) => {}
                Token::Move(_) if at == line && !numbered => {}
                Token::Move(_) | Token::End(_) | Token::Unclosed(_) => break,
            }
        }
        Ok(false)
    }

    /// Reads a run of tags, skipping prose among them, and queues the one or more games that they head.
    fn read_tags(&mut self) -> Result<(), Refused> {
        let Some((_, line)) = self.peek()? else {
            return Ok(());
        };
        let mut tags = Vec::new();
        let mut prose_line = 0;
        while let Some((token, line)) = self.peek()? {
            match token {
                Token::Tag(name, raw) => tags.push(Tag { name, raw, line }),
                Token::BrokenTag => tags.push(Tag { name: BROKEN, raw: "", line }),
                Token::Word(word) if line == prose_line || !looks_like_move(word) => {
                    prose_line = line
                }
                Token::Number(_) | Token::MoveNumber if line == prose_line => {}
                _ => break,
            }
            self.peeked = None;
        }
        self.headed.extend(headings(&tags).into_iter().map(|tags| {
            let broken = tags.iter().find(|tag| tag.name == BROKEN);
            RawGame {
                line: tags.first().map_or(line, |tag| tag.line),
                fault: broken.map(|tag| Fault {
                    line: tag.line,
                    cause: "a tag is not in the form [Name \"value\"]".into(),
                }),
                tags: Tags(tags.to_vec()),
                ..RawGame::default()
            }
        }));
        Ok(())
    }

    /// Reads moves up to a result or the next game's tags.
    ///
    /// Prose may follow the last move. Between moves it may be a damaged move, and skipping
    /// it would misread the rest, so it is a fault.
    fn read_moves(&mut self, game: &mut RawGame<'a>) -> Result<(), Refused> {
        let mut prose: Option<MoveText> = None;
        let mut numbered = false;
        let ours = game.tags.is_ours();
        while let Some((token, line)) = self.peek()? {
            let mut fault = None;
            let unreadable = |word: MoveText| {
                Some(Fault {
                    line: word.line,
                    cause: format!("\"{}\" is not a move", clipped(word.text, 32)),
                })
            };
            match token {
                Token::Tag(..) | Token::BrokenTag => break,
                Token::End(score) => game.end = Some(score),
                Token::Unclosed(what) => {
                    fault = Some(Fault { line, cause: format!("a {what} is never closed") })
                }
                Token::Word(text)
                    if prose.is_none()
                        && (numbered || looks_like_move(text))
                        && text.contains(|c: char| c.is_ascii_digit()) =>
                {
                    fault = unreadable(MoveText { text, line });
                }
                Token::Word(text) => prose = prose.or(Some(MoveText { text, line })),
                Token::MoveNumber => {}
                Token::Number(_) if prose.is_some() && !ours => {}
                Token::Move(text) | Token::Number(text) => match prose {
                    Some(word) => fault = unreadable(word),
                    None if game.fault.is_none() => game.moves.push(MoveText { text, line }),
                    None => {}
                },
            }
            game.fault = game.fault.take().or(fault);
            numbered = token == Token::MoveNumber;
            self.peeked = None;
            if game.end.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// The name that stands for a tag that could not be read.
const BROKEN: &str = "";

/// Whether a word starts as a move does, with a digit, a sign or an algebraic square.
fn looks_like_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9' | b'-' | b'x', ..] | [_, b'0'..=b'9' | b'-', ..])
}

/// Splits a run of tags into games, since a set-up may have neither moves nor a result.
///
/// A tag may just be repeated, so a repeat starts a new game only if it is in a new paragraph, or
/// if there is a set-up on both sides of it. Sets of names keep this O(t) for t tags.
fn headings<'t, 'a>(tags: &'t [Tag<'a>]) -> Vec<&'t [Tag<'a>]> {
    let usual_gap =
        tags.windows(2).map(|pair| pair[1].line - pair[0].line).min().unwrap_or(1).max(1);
    let mut starts = vec![0];
    let mut names = HashSet::new();
    let mut index = 0;
    for paragraph in tags.chunk_by(|a, b| b.line - a.line <= usual_gap) {
        let mut begins = paragraph.iter().any(|tag| names.contains(tag.name));
        let last_set_up = paragraph.iter().rposition(|tag| tag.name == "FEN");
        for (place, tag) in paragraph.iter().enumerate() {
            let another = last_set_up.is_some_and(|last| last >= place);
            if begins || (another && names.contains("FEN") && names.contains(tag.name)) {
                starts.push(index);
                (names, begins) = (HashSet::new(), false);
            }
            names.insert(tag.name);
            index += 1;
        }
    }
    starts.push(tags.len());
    starts.windows(2).map(|ends| &tags[ends[0]..ends[1]]).collect()
}
