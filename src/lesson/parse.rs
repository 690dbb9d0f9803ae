//! Reading a typed tree, such as `((3 12 8)(2 4 6))`, `[[3, 12], [2, 4]]` or `min(left:(3 12) right:2)`.

use std::str::FromStr;

use plyboard::{Side, TreeSearch};

use super::typed::Shape;
use crate::text::{clipped, is_dash, printable};

/// The furthest that a leaf may be from zero, as any score.
const MOST: i32 = 30_000;
/// The most nodes of a tree, and the most characters of a name that are kept.
pub const MOST_NODES: usize = 200_000;
const LONGEST_NAME: usize = 40;

/// What is wrong with a typed tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeFault {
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
    #[error("the tree has more than {MOST_NODES} nodes")]
    TooLarge,
    #[error("a quoted name ends with a quote and a colon")]
    Unquoted,
    #[error("a name ends with a colon, as in left:(3 12)")]
    NoColon,
}

/// A fault, with the text around it and a pointer to its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {}: {fault}\n  {before}{after}\n  {:width$}^", index + 1, "", width = before.chars().count())]
pub struct TreeError {
    fault: TreeFault,
    index: usize,
    before: String,
    after: String,
}

/// The text being read, and the place reached.
struct Reader {
    letters: Vec<char>,
    at: usize,
    nodes: usize,
}

impl Reader {
    /// The error of a `fault` at `index`.
    fn error(&self, fault: TreeFault, index: usize) -> TreeError {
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

    /// The run of characters that is next, up to a gap, a bracket or a colon.
    fn word(&self) -> String {
        self.letters[self.at..]
            .iter()
            .take_while(|&&c| !is_gap(c) && !"()[]:".contains(c))
            .collect()
    }

    /// Reads the name and the colon that are next, if they are.
    fn name(&mut self) -> Result<String, TreeError> {
        let is_quote = |c: &char| "\"“”".contains(*c);
        let is_quoted = self.peek().as_ref().is_some_and(is_quote);
        let name: String = match is_quoted {
            true => self.letters[self.at + 1..].iter().take_while(|c| !is_quote(c)).collect(),
            false => self.word(),
        };
        let end = self.at + name.chars().count() + 2 * usize::from(is_quoted);
        match self.letters.get(end) {
            Some(':') => self.at = end + 1,
            _ if is_quoted => return Err(self.error(TreeFault::Unquoted, self.at)),
            _ => return Ok(String::new()),
        }
        Ok(clipped(&name.replace(|c| is_quote(&c), "'"), LONGEST_NAME))
    }

    /// Reads the node that is next, inside `depth` brackets, by recursive descent: O(n) time and
    /// space, with the depth capped so that the stack is safe.
    fn node(&mut self, depth: u8) -> Result<Shape, TreeError> {
        let (name, _, word) = (self.name()?, self.peek(), self.word());
        let (start, end) = (self.at, self.at + word.chars().count());
        let mover = [("max", Side::First), ("min", Side::Second)]
            .into_iter()
            .find(|(text, _)| word.eq_ignore_ascii_case(text));
        (self.at, self.nodes) = (end, self.nodes + 1);
        match (self.peek(), word.is_empty() || mover.is_some()) {
            _ if self.nodes > MOST_NODES => Err(self.error(TreeFault::TooLarge, start)),
            (Some('(' | '['), true) => Ok(Shape {
                name,
                mover: mover.map(|(_, side)| side),
                ..Shape::branch(self.children(depth + 1)?)
            }),
            (Some('(' | '['), false) if leaf(&word).is_err() => {
                Err(self.error(TreeFault::NoColon, start))
            }
            _ if depth == 0 => Err(self.error(TreeFault::NoStart, start)),
            _ => Ok(Shape {
                name,
                ..Shape::leaf(leaf(&word).map_err(|fault| self.error(fault, start))?)
            }),
        }
    }

    /// Reads the nodes in the brackets that are next, which are the `depth`th pair.
    fn children(&mut self, depth: u8) -> Result<Vec<Shape>, TreeError> {
        let (opening, mut children) = (self.at, Vec::new());
        if depth > TreeSearch::MAX_DEPTH {
            return Err(self.error(TreeFault::TooDeep, opening));
        }
        let closer = if self.letters[opening] == '(' { ')' } else { ']' };
        self.at += 1;
        loop {
            children.push(match self.peek() {
                None => return Err(self.error(TreeFault::Unclosed, opening)),
                Some(c) if c == closer => break,
                Some(')' | ']') => return Err(self.error(TreeFault::Mismatched, self.at)),
                Some(_) => self.node(depth)?,
            });
        }
        self.at += 1;
        if children.is_empty() { Err(self.error(TreeFault::Empty, opening)) } else { Ok(children) }
    }
}

/// Reads the score of a leaf. A minus sign pasted from a book counts as one.
pub fn leaf(text: &str) -> Result<i32, TreeFault> {
    let score = text.trim().replace(is_dash, "-").parse().ok();
    score.filter(|n| (-MOST..=MOST).contains(n)).ok_or(TreeFault::NotANumber)
}

/// Whether `c` only separates.
fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

impl FromStr for Shape {
    type Err = TreeError;

    /// Reads one tree and nothing more.
    fn from_str(text: &str) -> Result<Shape, TreeError> {
        let mut reader = Reader { letters: text.chars().collect(), at: 0, nodes: 0 };
        let shape = reader.node(0)?;
        reader.peek().map_or(Ok(shape), |_| Err(reader.error(TreeFault::Trailing, reader.at)))
    }
}
