//! Reading a typed tree, such as `((3 12 8)(2 4 6))`, `[[3, 12], [2, 4]]` or `min(left:(3 12) right:2)`.
//!
//! The reader works by recursive descent, with a method for each rule of this grammar. A `?` marks
//! a part that may be left out. Spaces and commas only separate.
//!
//! ```text
//! node     = name? (number | mover? children)
//! name     = a word or some quoted text, and then ":"
//! mover    = "max" | "min"
//! children = one or more nodes, in round or square brackets
//! ```

use std::fmt;
use std::str::FromStr;

use plyboard::{Side, TreeSearch};

use super::number_tree::NumberTree;
use crate::text::{clipped, is_dash, printable};

/// The furthest that a leaf's score may be from zero.
const HIGHEST_SCORE: i32 = 30_000;
/// The most nodes that a tree may have.
const MOST_NODES: usize = 200_000;
/// The most characters of a name that are kept.
const LONGEST_NAME: usize = 40;
/// The most characters that an error quotes on each side of its place.
const QUOTED_CHARS: usize = 36;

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
    #[error("a leaf is a whole number from -{HIGHEST_SCORE} to {HIGHEST_SCORE}")]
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

/// A fault in a typed tree, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeError {
    fault: TreeFault,
    /// The index of the character at fault.
    index: usize,
    /// Some of the text before that character.
    before: String,
    /// Some of the text from that character on.
    after: String,
}

impl fmt::Display for TreeError {
    /// Writes the fault, then the text around it, and then a `^` under its place.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = " ".repeat(self.before.chars().count());
        writeln!(f, "at character {}: {}", self.index + 1, self.fault)?;
        writeln!(f, "  {}{}", self.before, self.after)?;
        write!(f, "  {indent}^")
    }
}

impl FromStr for NumberTree {
    type Err = TreeError;

    /// Reads `text`, which has to be one tree and nothing more.
    fn from_str(text: &str) -> Result<NumberTree, TreeError> {
        let mut reader = Reader { chars: text.chars().collect(), index: 0, node_count: 0 };
        let tree = reader.read_node(0)?;
        reader.skip_separators();
        if reader.peek().is_some() {
            return Err(reader.error(TreeFault::Trailing, reader.index));
        }
        Ok(tree)
    }
}

/// The text of a tree, and how far it has been read.
struct Reader {
    chars: Vec<char>,
    /// The index of the next character to read.
    index: usize,
    /// How many nodes have been read.
    node_count: usize,
}

impl Reader {
    /// Reads the next node, which is inside `depth` pairs of brackets.
    fn read_node(&mut self, depth: u8) -> Result<NumberTree, TreeError> {
        let name = self.read_name()?;
        self.skip_separators();
        let start = self.index;
        let word = self.peek_word();
        self.index += word.chars().count();
        self.skip_separators();

        self.node_count += 1;
        if self.node_count > MOST_NODES {
            return Err(self.error(TreeFault::TooLarge, start));
        }
        if matches!(self.peek(), Some('(' | '[')) {
            let mover = mover_named(&word);
            if word.is_empty() || mover.is_some() {
                let children = self.read_children(depth + 1)?;
                return Ok(NumberTree { name, mover, score: 0, children });
            }
            // A number may be a leaf that stands before a branch. Any other word was meant as a name.
            if leaf(&word).is_err() {
                return Err(self.error(TreeFault::NoColon, start));
            }
        }
        if depth == 0 {
            return Err(self.error(TreeFault::NoStart, start));
        }
        let score = leaf(&word).map_err(|fault| self.error(fault, start))?;
        Ok(NumberTree { name, ..NumberTree::leaf(score) })
    }

    /// Reads the next pair of brackets, which are nested `depth` deep, and returns the nodes in them.
    fn read_children(&mut self, depth: u8) -> Result<Vec<NumberTree>, TreeError> {
        let opening = self.index;
        // The limit also keeps the recursion from overflowing the stack.
        if depth > TreeSearch::MAX_DEPTH {
            return Err(self.error(TreeFault::TooDeep, opening));
        }
        let closing_bracket = if self.peek() == Some('(') { ')' } else { ']' };
        self.index += 1;

        let mut children = Vec::new();
        loop {
            self.skip_separators();
            match self.peek() {
                None => return Err(self.error(TreeFault::Unclosed, opening)),
                Some(c) if c == closing_bracket => break,
                Some(')' | ']') => return Err(self.error(TreeFault::Mismatched, self.index)),
                Some(_) => children.push(self.read_node(depth)?),
            }
        }
        self.index += 1;
        if children.is_empty() {
            return Err(self.error(TreeFault::Empty, opening));
        }
        Ok(children)
    }

    /// Reads a name and its colon, if they come next. Otherwise it returns an empty name.
    fn read_name(&mut self) -> Result<String, TreeError> {
        self.skip_separators();
        let is_quoted = self.peek().is_some_and(is_quote);
        let name = if is_quoted { self.peek_quoted() } else { self.peek_word() };
        let quote_marks = if is_quoted { 2 } else { 0 };
        let end = self.index + name.chars().count() + quote_marks;
        if self.chars.get(end) == Some(&':') {
            self.index = end + 1;
            Ok(clipped(&name.replace(is_quote, "'"), LONGEST_NAME))
        } else if is_quoted {
            Err(self.error(TreeFault::Unquoted, self.index))
        } else {
            Ok(String::new())
        }
    }

    /// Moves past any spaces and commas.
    fn skip_separators(&mut self) {
        while self.peek().is_some_and(is_separator) {
            self.index += 1;
        }
    }

    /// The next character, without moving past it.
    fn peek(&self) -> Option<char> {
        self.chars.get(self.index).copied()
    }

    /// The text up to the next separator, bracket or colon, without moving past it.
    fn peek_word(&self) -> String {
        let rest = self.chars[self.index..].iter();
        rest.take_while(|&&c| !is_separator(c) && !"()[]:".contains(c)).collect()
    }

    /// The text between the quote mark that comes next and the one after, without moving past it.
    fn peek_quoted(&self) -> String {
        let inside = self.chars[self.index + 1..].iter();
        inside.take_while(|&&c| !is_quote(c)).collect()
    }

    /// The error for a `fault` at the character with this `index`.
    fn error(&self, fault: TreeFault, index: usize) -> TreeError {
        let start = index.saturating_sub(QUOTED_CHARS);
        let end = self.chars.len().min(index + QUOTED_CHARS);
        let before = on_one_line(&self.chars[start..index]);
        let after = on_one_line(&self.chars[index..end]);
        TreeError { fault, index, before, after }
    }
}

/// Reads the score of a leaf. Any kind of dash counts as a minus sign, as one may be pasted from a book.
pub fn leaf(text: &str) -> Result<i32, TreeFault> {
    match text.trim().replace(is_dash, "-").parse() {
        Ok(score) if (-HIGHEST_SCORE..=HIGHEST_SCORE).contains(&score) => Ok(score),
        _ => Err(TreeFault::NotANumber),
    }
}

/// The side that `word` names, if it is `max` or `min` in any case.
fn mover_named(word: &str) -> Option<Side> {
    match word.to_ascii_lowercase().as_str() {
        "max" => Some(Side::First),
        "min" => Some(Side::Second),
        _ => None,
    }
}

/// Whether `c` is a space or a comma, which only separate the nodes of a tree.
fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// Whether `c` is a double quote mark, straight or curly.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// The `chars` as one line of text that is safe to print.
fn on_one_line(chars: &[char]) -> String {
    let text: String = chars.iter().collect();
    printable(&text.replace(['\n', '\r'], " "))
}
