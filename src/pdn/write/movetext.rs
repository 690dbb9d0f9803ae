//! Writing the moves of a record, with their marks, comments and variations.
//!
//! The standard lets variations nest, but CheckerBoard ends a variation at the first `)`, and plays the
//! rest of it as the main line. So an inner variation is written after the outer one, and starts by
//! repeating the moves that lead to it. The reader puts it back in its place.
//!
//! ```text
//! nested:   1. 11-15 (1. 9-14 22-18 (1... 22-17) 2. 5-9)
//! written:  1. 11-15 (1. 9-14 22-18 2. 5-9) (1. 9-14 22-17)
//! ```

use std::collections::HashMap;

use super::checkerboard::{has_false_tag, without_closing_bracket, without_double_quotes};
use crate::game::annotation::{Comment, Mark, after_move};
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::{ListedMove, scoresheet};
use crate::pdn::game_type::ENGLISH_DRAUGHTS;
use crate::rules::Playable;

/// The longest line of moves, in bytes.
const WIDTH: usize = 79;

/// The numbered moves of `record` with all that is written about them, and the closing `*`.
pub fn movetext<G: Playable>(record: &Record<G>) -> String {
    let text = MoveWriter::new(record).write();
    if !is_checkerboards_game(record) || !has_false_tag(&text) {
        return text;
    }
    MoveWriter { avoids_double_quotes: true, ..MoveWriter::new(record) }.write()
}

/// Whether CheckerBoard plays the game of `record`. Only then is a comment's punctuation changed for it.
fn is_checkerboards_game<G: Playable>(record: &Record<G>) -> bool {
    record.start().board().game_type == Some(ENGLISH_DRAUGHTS)
}

/// Builds the text of a record's moves.
struct MoveWriter<'r, G: Playable> {
    record: &'r Record<G>,
    /// Every move, with each variation just after the move that it replaces.
    moves: Vec<ListedMove>,
    /// The index in `moves` of the move to each node.
    indices: HashMap<NodeId, usize>,
    /// The text so far. A line may break between two chunks, but not within one.
    chunks: Vec<String>,
    /// Whether a variation's bracket is open.
    is_in_variation: bool,
    /// Whether comments are written with single quotes only.
    avoids_double_quotes: bool,
}

impl<'r, G: Playable> MoveWriter<'r, G> {
    /// A writer for `record` that has written nothing yet.
    fn new(record: &'r Record<G>) -> Self {
        let moves = scoresheet(record);
        let indices =
            moves.iter().enumerate().map(|(index, listed)| (listed.node, index)).collect();
        MoveWriter {
            record,
            moves,
            indices,
            chunks: Vec::new(),
            is_in_variation: false,
            avoids_double_quotes: false,
        }
    }

    /// Writes the main line, with the variations of each move after it.
    fn write(mut self) -> String {
        let record = self.record;
        let opening = record.annotation(NodeId::START);
        self.chunks.extend(opening.marks.iter().map(glyph));
        self.add_comment(&opening.comment);
        for node in record.line(NodeId::START).skip(1) {
            self.add_comment(&record.annotation(node).preface);
            self.add_annotated_move(node);
            self.add_variations(node);
            self.add_comment(&record.annotation(node).afterword);
        }
        self.chunks.push("*".into());
        wrapped(&self.chunks)
    }

    /// Adds every variation of the main line's move to `main`, and every variation inside those.
    fn add_variations(&mut self, main: NodeId) {
        let record = self.record;
        let after_main = &self.moves[self.indices[&main] + 1..];
        let inner = after_main.iter().take_while(|listed| listed.depth > 0);
        let heads: Vec<NodeId> =
            inner.map(|listed| listed.node).filter(|&node| record.is_variation(node)).collect();
        for head in heads {
            let lead_in = self.lead_in(head, main);
            self.add_variation(&lead_in, head);
            let alternatives = record.alternatives(head);
            if !lead_in.is_empty() && alternatives.last() == Some(&head) {
                self.add_inner_afterword(&lead_in, alternatives[0]);
            }
        }
    }

    /// The nodes of the moves that leave the main line in place of `main`, and lead to the variation that
    /// starts at `head`. There are none if `head` itself leaves it there.
    fn lead_in(&self, head: NodeId, main: NodeId) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        let mut node = head;
        while !self.record.alternatives(main).contains(&node)
            && let Some((parent, _)) = self.record.origin(node)
        {
            nodes.push(parent);
            node = parent;
        }
        nodes.reverse();
        nodes
    }

    /// Adds the variation that starts at `head` in round brackets, after the bare moves of its `lead_in`.
    fn add_variation(&mut self, lead_in: &[NodeId], head: NodeId) {
        let record = self.record;
        self.open_bracket();
        self.add_comment(&record.annotation(head).preface);
        self.add_bare_moves(lead_in);
        for node in record.line(head) {
            let annotation = record.annotation(node);
            if node != head {
                self.add_comment(&annotation.preface);
            }
            self.add_annotated_move(node);
            let has_variations = node != head && record.alternatives(node).len() > 1;
            if !has_variations {
                self.add_comment(&annotation.afterword);
            }
        }
        self.close_bracket();
    }

    /// Adds any comment that follows the variations of the move to `node`, which is itself inside a
    /// variation. It gets brackets of its own, which repeat the `lead_in` and that move.
    fn add_inner_afterword(&mut self, lead_in: &[NodeId], node: NodeId) {
        let afterword = &self.record.annotation(node).afterword;
        if afterword.is_empty() {
            return;
        }
        self.open_bracket();
        self.add_bare_moves(&[lead_in, &[node]].concat());
        self.add_comment(afterword);
        self.close_bracket();
    }

    /// Adds the moves to `nodes` with their numbers, and with nothing that is written about them.
    fn add_bare_moves(&mut self, nodes: &[NodeId]) {
        for &node in nodes {
            let text = self.numbered_move(node);
            self.add_chunk(text);
        }
    }

    /// Adds the move to `node` with its number, its marks, its clock and its comment.
    fn add_annotated_move(&mut self, node: NodeId) {
        let annotation = self.record.annotation(node);
        let text = self.numbered_move(node) + &after_move(&annotation.marks, glyph);
        self.add_chunk(text);
        if let Some(reading) = annotation.clock {
            self.add_comment(&Comment::of(&reading.command()));
        }
        self.add_comment(&annotation.comment);
    }

    /// The move to `node` after any number. A move that follows a comment or a bracket always has its
    /// number.
    fn numbered_move(&self, node: NodeId) -> String {
        let mut listed = self.moves[self.indices[&node]];
        let follows_bracket = self.chunks.last().is_some_and(|last| last.ends_with(['(', ')']));
        let is_first_of_game = self.indices[&node] == 0;
        listed.starts_paragraph = follows_bracket || is_first_of_game;
        let mut text = listed.prefix(self.ends_in_comment());
        if let Some((position, mv)) = self.record.played(node) {
            // PDN writes algebraic squares in lower case.
            text += &position.write_move(mv).to_lowercase();
        }
        text
    }

    /// Adds `comment` in braces, with a chunk for each word. Other programs look for a command on one
    /// line, so each command is one chunk too.
    fn add_comment(&mut self, comment: &Comment) {
        let words = self.words_of(comment);
        let mut parts = comment.commands().to_vec();
        parts.extend(words.split_whitespace().map(String::from));
        let Some(last_part) = parts.last_mut() else { return };
        last_part.push('}');
        match self.chunks.last_mut() {
            // Two comments in a row would be read as one, so they are written as one.
            Some(last) if last.ends_with('}') => {
                last.pop();
                self.chunks.append(&mut parts);
            }
            _ => {
                let first = parts.remove(0);
                self.add_chunk(format!("{{{first}"));
                self.chunks.append(&mut parts);
            }
        }
    }

    /// The words of `comment`, without any punctuation that would mislead CheckerBoard at this place.
    fn words_of(&self, comment: &Comment) -> String {
        let mut words = comment.text().unwrap_or_default().to_owned();
        if self.is_in_variation && is_checkerboards_game(self.record) {
            words = without_closing_bracket(&words);
        }
        if self.avoids_double_quotes {
            words = without_double_quotes(&words);
        }
        words
    }

    /// Whether the text so far ends with a comment.
    fn ends_in_comment(&self) -> bool {
        self.chunks.last().is_some_and(|last| last.ends_with('}'))
    }

    /// Adds `text` as a chunk, or joins it to a bracket that has just been opened.
    fn add_chunk(&mut self, text: String) {
        match self.chunks.last_mut() {
            Some(last) if last == "(" => *last += &text,
            _ => self.chunks.push(text),
        }
    }

    /// Starts a variation.
    fn open_bracket(&mut self) {
        self.chunks.push("(".into());
        self.is_in_variation = true;
    }

    /// Ends a variation, by putting its closing bracket on the last chunk.
    fn close_bracket(&mut self) {
        if let Some(last) = self.chunks.last_mut() {
            last.push(')');
        }
        self.is_in_variation = false;
    }
}

/// A `mark` as PDN numbers it, such as `$14`.
fn glyph(mark: &Mark) -> String {
    format!("${}", mark.0)
}

/// The `chunks` with spaces between them, in lines of at most [`WIDTH`] bytes where they fit.
fn wrapped(chunks: &[String]) -> String {
    let mut text = String::new();
    let mut column = 0;
    for chunk in chunks {
        if column > 0 {
            if column + 1 + chunk.len() <= WIDTH {
                text.push(' ');
                column += 1;
            } else {
                text.push('\n');
                column = 0;
            }
        }
        text += chunk;
        column += chunk.len();
    }
    text + "\n"
}
