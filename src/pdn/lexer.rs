//! Cutting PDN text into tokens.
//!
//! No character is looked at more than a few times, so the time is linear in the text.

use super::tag_lexer;
use crate::game::annotation::Mark;
use crate::game::record::MOST_NESTING;
use crate::game::result_text::read_result;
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
    /// The mark that `sign` stands for, whatever its dashes, or else a comment that keeps it.
    pub fn of_sign(sign: &'a str) -> Self {
        Mark::read(&sign.replace(is_dash, "-")).map_or(Note::Comment(sign), Note::Mark)
    }
}

/// A piece of PDN text that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name and a raw value.
    Tag(&'a str, &'a str),
    /// A position set up among the moves.
    SetUp(&'a str),
    /// `12.` or `12...`
    MoveNumber,
    /// Squares with separators between them.
    Move(&'a str),
    /// Bare digits: a Kalah move, or a move number without its dot.
    Number(&'a str),
    /// A result as we write it, which ends the moves.
    End(&'static str),
    /// Anything else, up to the next space.
    Word(&'a str),
    /// Something written about the moves.
    Note(Note<'a>),
    /// A tag that is not closed.
    BrokenTag,
    /// The name of some other thing that is not closed.
    Unclosed(&'static str),
}

/// A token, and where it stands in the text.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub token: Token<'a>,
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

/// Why a whole file is refused, with the line.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("line {0}: variations are nested over the limit of {MOST_NESTING} deep")]
pub struct TooDeep(usize);

/// Whether `c` only separates tokens. Files that were joined together have BOMs inside.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | ',')
}

/// The length of the digits that `text` starts with.
fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// What follows the square that `text` starts with, if it starts with one.
fn after_square(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => Some(&text[2..]),
        _ => Some(digits(text))
            .filter(|length| (1..=2).contains(length))
            .map(|length| &text[length..]),
    }
}

/// The length of the move that `text` starts with, if it starts with one.
fn move_length(text: &str) -> Option<usize> {
    /// More than any move has. Without a cap, a long chain that fails would be read again from each link.
    const MOST_SQUARES: usize = 20;
    let first = after_square(text)?;
    let mut rest = first;
    for _ in 0..MOST_SQUARES {
        let signed = rest.trim_start_matches(' ').strip_prefix(is_sign);
        // Algebraic squares need no sign between them.
        let next =
            signed.map(str::trim_start).or((!text.as_bytes()[0].is_ascii_digit()).then_some(rest));
        match next.and_then(after_square) {
            Some(after) => rest = after,
            // A sign with nothing readable after it makes the whole a date, say, or a damaged move.
            None if signed.is_some_and(|after| digits(after) > 0) => return None,
            None => return (rest.len() < first.len()).then_some(text.len() - rest.len()),
        }
    }
    None
}

/// The length of the result with halves in it that `text` starts with, if it starts with one.
fn draw_length(text: &str) -> Option<usize> {
    let after_half = |text| ["1/2", "½"].into_iter().find_map(|half| str::strip_prefix(text, half));
    let second = after_half(text)?.trim_start_matches(' ').strip_prefix(is_dash)?;
    Some(text.len() - after_half(second.trim_start_matches(' '))?.len())
}

/// The length of the sign such as `+-` or `∞` that `text` starts with: a run of symbols, which
/// unlike dashes alone cannot be what is left of a move.
pub fn sign_length(text: &str) -> Option<usize> {
    let is_symbol = |c| "+=/~±<>#‼⁇⁈⁉".contains(c) || ('←'..='\u{2bff}').contains(&c);
    let rest = text.trim_start_matches(|c| is_symbol(c) || is_dash(c));
    let sign = &text[..text.len() - rest.len()];
    (sign.contains(is_symbol) && !rest.starts_with(char::is_alphanumeric)).then_some(sign.len())
}

/// The position of the `/FEN "..."/` that `text` starts with, and what follows it.
fn set_up(text: &str) -> Option<(&str, &str)> {
    let inside =
        text.strip_prefix('/')?.trim_start().strip_prefix("FEN")?.trim_start().strip_prefix('"')?;
    let (fen, rest) = inside.split_at(inside.find(['"', '\n'])?);
    Some((fen, rest.strip_prefix('"')?.trim_start().strip_prefix('/')?))
}

/// The tokens of a text, each with its line.
#[derive(Clone, Default)]
pub struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    /// The bytes before `rest`.
    offset: usize,
    /// Whether a move has just ended, so that a star marks it and does not end the game.
    is_after_move: bool,
    /// The offset up to which heeding line comments has been found to leave a bracket open.
    lax_until: usize,
    /// Why the rest of the text was left unread, if it was.
    pub refusal: Option<TooDeep>,
}

impl<'a> Lexer<'a> {
    /// Starts at line 1.
    pub fn new(text: &'a str) -> Self {
        Lexer { rest: text, line: 1, ..Lexer::default() }
    }

    /// Consumes `length` bytes and returns them.
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        (self.rest, self.offset) = (rest, self.offset + length);
        taken
    }

    /// Consumes the characters that pass `test`.
    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    /// The next token, or `None` at the end.
    pub fn next(&mut self) -> Option<Lexeme<'a>> {
        let is_starred = std::mem::take(&mut self.is_after_move) && self.rest.starts_with('*');
        self.take_while(|c| is_blank(c) || matches!(c, '.' | '…'));
        let (text, line, start) = (self.rest, self.line, self.offset);
        let inside = |lexer: &Self| &text[1..lexer.offset - start - 1];
        let mark = |text| Token::Note(Note::of_sign(text));
        let token = match self.rest.chars().next()? {
            '*' if is_starred => {
                self.take_while(|c| c == '*');
                Token::Note(Note::Mark(Mark::ONLY_MOVE))
            }
            '%' | ';' => Token::Note(Note::Comment(&self.take_while(|c| c != '\n')[1..])),
            '!' | '?' => mark(self.take_while(|c| "!?".contains(c))),
            '$' => mark(self.take(1 + digits(&text[1..]))),
            '{' if self.skip_comment() => Token::Note(Note::Comment(inside(self))),
            '{' => Token::Unclosed("comment"),
            '(' if self.skip_brackets() => match Note::of_sign(inside(self).trim()) {
                mark @ Note::Mark(_) => Token::Note(mark),
                _ => Token::Note(Note::Brackets(inside(self))),
            },
            '(' => Token::Unclosed("round bracket"),
            '[' => self.tag(),
            _ => self.movetext(),
        };
        Some(Lexeme { token, line, start, end: self.offset })
    }

    /// Reads what starts with `[`.
    fn tag(&mut self) -> Token<'a> {
        let Some((name, parts)) = tag_lexer::tag(self.rest) else {
            return Token::Word(self.take_while(|c| !is_blank(c)));
        };
        let Some((value, after)) = parts else {
            self.take_while(|c| c != '\n');
            return Token::BrokenTag;
        };
        self.take(self.rest.len() - after.len());
        Token::Tag(name, value)
    }

    /// Reads a set-up, a result, a move, a number or a word.
    fn movetext(&mut self) -> Token<'a> {
        if let Some((fen, rest)) = set_up(self.rest) {
            self.take(self.rest.len() - rest.len());
            return Token::SetUp(fen);
        }
        let star = self.rest.starts_with('*').then_some(1);
        if let Some(length) = star.or(draw_length(self.rest)).or(move_length(self.rest)) {
            let text = self.take(length);
            let result = read_result(text);
            self.is_after_move = result.is_none();
            return result.map_or(Token::Move(text), Token::End);
        }
        let (length, ends_word) = (digits(self.rest), |c| is_blank(c) || "{([".contains(c));
        let (after, sign) = (&self.rest[length..], sign_length(&self.rest[length..]));
        let ends_number = after.chars().next().is_none_or(|c| ends_word(c) || "!?*$;".contains(c));
        match (length, sign) {
            (0, Some(length)) => Token::Word(self.take(length)),
            (1.., _) if after.starts_with(['.', '…']) => {
                self.take(length);
                Token::MoveNumber
            }
            (1.., _) if ends_number || sign.is_some() => Token::Number(self.take(length)),
            _ => Token::Word(self.take_while(|c| !ends_word(c))),
        }
    }

    /// Whether the text at `index` is a line break before a tag, where a new game may begin.
    fn is_before_tag(&self, index: usize) -> bool {
        self.rest.as_bytes()[index] == b'\n'
            && tag_lexer::opening(self.rest[index + 1..].trim_start_matches([' ', '\t'])).is_some()
    }

    /// Skips a `{comment}` and says whether it was closed. One left open ends at the next game's
    /// tags, so that it spoils only its own game.
    fn skip_comment(&mut self) -> bool {
        let mut next_game = None;
        for (index, byte) in self.rest.bytes().enumerate() {
            match byte {
                b'}' => {
                    self.take(index + 1);
                    return true;
                }
                b'{' if next_game.is_some() => break,
                b'\n' if next_game.is_none() && self.is_before_tag(index) => {
                    next_game = Some(index)
                }
                _ => {}
            }
        }
        self.take(next_game.unwrap_or(self.rest.len()));
        false
    }

    /// Skips a variation or prose in round brackets, and says whether it was closed.
    ///
    /// A bracket in a `%` or `;` comment does not count, unless it has to, as in `(9-13; weak)`.
    /// No stretch is tried in vain twice, which keeps this O(n) time.
    fn skip_brackets(&mut self) -> bool {
        if self.offset >= self.lax_until {
            let mut strict = self.clone();
            if strict.skip_nested(true) {
                *self = strict;
                return true;
            }
            self.lax_until = strict.offset;
        }
        self.skip_nested(false)
    }

    /// Skips to the matching round bracket, and says whether there is one. A `%` that starts a line
    /// is a comment. If `is_strict`, so is any `%` or `;` that is not in prose.
    fn skip_nested(&mut self, is_strict: bool) -> bool {
        // For each open bracket, whether it holds prose: more letters in a row than a move has.
        let mut open: Vec<bool> = Vec::new();
        loop {
            let passed = self.take_while(|c| !"(){\n%;".contains(c));
            let is_prose = open.last_mut().is_some_and(|is_prose| {
                *is_prose |= passed.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
                *is_prose
            });
            match self.rest.as_bytes() {
                [b'{', ..] if self.skip_comment() => continue,
                [b'(', ..] => open.push(is_prose),
                [b')', ..] => _ = open.pop(),
                _ if self.rest.is_empty() || self.is_before_tag(0) => return false,
                _ => {}
            }
            let sign = self.take(1);
            if sign == "\n" && self.rest.starts_with('%') {
                self.take_while(|c| c != '\n');
            } else if is_strict && !is_prose && "%;".contains(sign) {
                // The next variation's bracket must not pass for the end of this one.
                if closes_and_reopens(self.take_while(|c| c != '\n')) {
                    return false;
                }
            }
            if open.len() > MOST_NESTING {
                (self.refusal, self.rest) = (Some(TooDeep(self.line)), "");
            } else if open.is_empty() {
                return true;
            }
        }
    }
}

/// Whether `text` closes a round bracket from before it, and then leaves another open.
fn closes_and_reopens(text: &str) -> bool {
    let (depth, lowest) = text.chars().fold((0, 0), |(depth, lowest): (i64, i64), c| {
        let depth = depth + i64::from(c == '(') - i64::from(c == ')');
        (depth, lowest.min(depth))
    });
    lowest < 0 && depth > lowest
}

/// Whether `c` may join two squares.
pub fn is_sign(c: char) -> bool {
    is_dash(c) || matches!(c, 'x' | 'X' | '×' | ':')
}
