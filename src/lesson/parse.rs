//! Reading a typed tree, such as `((3 12 8)(2 4 6))` or `[[3, 12, 8], [2, 4, 6]]`.

use std::str::FromStr;

use plyboard::TreeSearch;

use super::typed::Shape;
use crate::text::printable;

/// The furthest that a leaf may be from zero. Beyond it, scores stand for forced wins.
const MOST: i32 = 29_000;

/// What is wrong with a typed tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a tree starts with a bracket, as in ((3 12 8)(2 4 6))")]
    NoStart,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket does not match the one that it closes")]
    Mismatched,
    #[error("these brackets hold nothing")]
    Empty,
    #[error("a leaf is a whole number from -{MOST} to {MOST}")]
    NotANumber,
    #[error("the tree has already ended; is a pair of outer brackets missing?")]
    Trailing,
    #[error("the tree is nested more than {} deep", TreeSearch::MAX_DEPTH)]
    TooDeep,
}

/// A fault, with the text around it and a pointer to its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {}: {fault}\n  {before}{after}\n  {:width$}^", index + 1, "", width = before.chars().count())]
pub struct TreeError {
    fault: Fault,
    index: usize,
    before: String,
    after: String,
}

/// The text being read, and the place reached.
struct Reader {
    letters: Vec<char>,
    at: usize,
}

impl Reader {
    /// The error of a `fault` at `index`.
    fn error(&self, fault: Fault, index: usize) -> TreeError {
        const SHOWN: usize = 36;
        let text =
            |letters: &[char]| printable(&String::from_iter(letters).replace(['\n', '\r'], " "));
        let (before, after) = self.letters.split_at(index);
        let before = text(&before[index.saturating_sub(SHOWN)..]);
        TreeError { fault, index, before, after: text(&after[..after.len().min(SHOWN)]) }
    }

    /// Skips spaces and commas, and gives the next character.
    fn peek(&mut self) -> Option<char> {
        self.at += self.letters[self.at..].iter().take_while(|&&c| is_gap(c)).count();
        self.letters.get(self.at).copied()
    }

    /// Reads the branch whose bracket is next, `depth` brackets in, by recursive descent: O(n) time
    /// and space, with the depth capped so that the stack is safe.
    fn branch(&mut self, depth: u8) -> Result<Shape, TreeError> {
        let (opening, mut children) = (self.at, Vec::new());
        if depth > TreeSearch::MAX_DEPTH {
            return Err(self.error(Fault::TooDeep, opening));
        }
        let closer = if self.letters[opening] == '(' { ')' } else { ']' };
        self.at += 1;
        loop {
            children.push(match self.peek() {
                None => return Err(self.error(Fault::Unclosed, opening)),
                Some('(' | '[') => self.branch(depth + 1)?,
                Some(c) if c == closer => break,
                Some(')' | ']') => return Err(self.error(Fault::Mismatched, self.at)),
                Some(_) => self.leaf()?,
            });
        }
        self.at += 1;
        match children.is_empty() {
            true => Err(self.error(Fault::Empty, opening)),
            false => Ok(Shape::Branch(children)),
        }
    }

    /// Reads the number that is next. A minus sign pasted from a book counts as one.
    fn leaf(&mut self) -> Result<Shape, TreeError> {
        let rest = self.letters[self.at..].iter();
        let word: String = rest.take_while(|&&c| !is_gap(c) && !"()[]".contains(c)).collect();
        let score = word.replace('−', "-").parse().ok().filter(|n| (-MOST..=MOST).contains(n));
        let score = score.ok_or_else(|| self.error(Fault::NotANumber, self.at))?;
        self.at += word.chars().count();
        Ok(Shape::Leaf(score))
    }
}

/// Whether `c` only separates.
fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

impl FromStr for Shape {
    type Err = TreeError;

    /// Reads one tree and nothing more.
    fn from_str(text: &str) -> Result<Shape, TreeError> {
        let mut reader = Reader { letters: text.chars().collect(), at: 0 };
        if !matches!(reader.peek(), Some('(' | '[')) {
            return Err(reader.error(Fault::NoStart, reader.at));
        }
        let shape = reader.branch(1)?;
        reader.peek().map_or(Ok(shape), |_| Err(reader.error(Fault::Trailing, reader.at)))
    }
}
