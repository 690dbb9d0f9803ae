//! Writing the moves of a record, with their marks, comments and variations.
//!
//! The text is first built as a list of chunks. A line may break between two chunks, but not within one.

use plyboard::Outcome;

use crate::game::annotation::{Comment, Mark, after_move};
use crate::game::record::{NodeId, Record};
use crate::game::result_text::{result_text, with_two_points};
use crate::game::scoresheet::{ListedMove, scoresheet};
use crate::rules::Playable;

/// The longest line of moves, in bytes.
const WIDTH: usize = 79;

/// The numbered moves of `record` with all that is written about them, and then the `result`. A command
/// that starts with `unbroken` is kept on one line.
pub fn movetext<G: Playable>(
    record: &Record<G>,
    result: Option<Outcome>,
    unbroken: &str,
) -> String {
    let opening = record.annotation(NodeId::START);
    let mut chunks: Vec<String> = opening.marks.iter().map(glyph).collect();
    add_comment(&mut chunks, &opening.comment);
    // The latest move of the main line, and then of each variation whose bracket is still open.
    let mut open_lines: Vec<NodeId> = Vec::new();
    for listed in scoresheet(record) {
        // Any deeper variations end here.
        while open_lines.len() > listed.depth + 1 {
            finish_latest(&mut chunks, record, &mut open_lines);
            close_bracket(&mut chunks);
        }
        // This move follows the latest one at its own depth, or else starts a variation beside it.
        if open_lines.len() > listed.depth {
            finish_latest(&mut chunks, record, &mut open_lines);
            if record.is_variation(listed.node) {
                close_bracket(&mut chunks);
            }
        }
        add_move(&mut chunks, record, listed);
        open_lines.push(listed.node);
    }
    while open_lines.len() > 1 {
        finish_latest(&mut chunks, record, &mut open_lines);
        close_bracket(&mut chunks);
    }
    finish_latest(&mut chunks, record, &mut open_lines);
    chunks.push(spelt_result(record, result_text(result)).into());
    wrapped(&with_commands_joined(chunks, unbroken))
}

/// A `result` in its usual spelling, as `record` spells it.
pub fn spelt_result<'a, G: Playable>(record: &Record<G>, result: &'a str) -> &'a str {
    if record.has_two_point_result { with_two_points(result) } else { result }
}

/// Takes the last move off `open_lines`, and adds the comment that comes after its variations.
fn finish_latest<G: Playable>(
    chunks: &mut Vec<String>,
    record: &Record<G>,
    open_lines: &mut Vec<NodeId>,
) {
    if let Some(node) = open_lines.pop() {
        add_comment(chunks, &record.annotation(node).afterword);
    }
}

/// Ends a variation, by putting its closing bracket on the last chunk.
fn close_bracket(chunks: &mut [String]) {
    if let Some(last) = chunks.last_mut() {
        last.push(')');
    }
}

/// Adds one move with its number, marks and comments. The first move of a variation opens a bracket.
fn add_move<G: Playable>(chunks: &mut Vec<String>, record: &Record<G>, listed: ListedMove) {
    let annotation = record.annotation(listed.node);
    if record.is_variation(listed.node) {
        // The preface goes inside the bracket, so it must not be joined to a comment outside.
        let mut inside = Vec::new();
        add_comment(&mut inside, &annotation.preface);
        inside.push(numbered_move(record, listed, ends_in_comment(chunks)));
        inside[0].insert(0, '(');
        chunks.append(&mut inside);
    } else {
        add_comment(chunks, &annotation.preface);
        chunks.push(numbered_move(record, listed, ends_in_comment(chunks)));
    }
    if let Some(reading) = annotation.clock {
        add_comment(chunks, &Comment::of(&reading.command()));
    }
    add_comment(chunks, &annotation.comment);
}

/// One move as text, after any number and before its marks. A move that follows a comment always has
/// its number.
fn numbered_move<G: Playable>(
    record: &Record<G>,
    listed: ListedMove,
    follows_comment: bool,
) -> String {
    let mut text = listed.prefix(follows_comment);
    if let Some((position, mv)) = record.played(listed.node) {
        // PDN writes algebraic squares in lower case.
        text += &position.write_move(mv).to_lowercase();
    }
    text + &after_move(&record.annotation(listed.node).marks, glyph)
}

/// A `mark` as PDN numbers it, such as `$14`.
fn glyph(mark: &Mark) -> String {
    format!("${}", mark.0)
}

/// Whether the last of the `chunks` closes a comment.
fn ends_in_comment(chunks: &[String]) -> bool {
    chunks.last().is_some_and(|last| last.ends_with('}'))
}

/// Adds `comment` in braces, with a chunk for each word.
fn add_comment(chunks: &mut Vec<String>, comment: &Comment) {
    let words = comment.with_commands().split_whitespace();
    let mut parts: Vec<String> = words.map(String::from).collect();
    let Some(last_part) = parts.last_mut() else { return };
    last_part.push('}');
    match chunks.last_mut() {
        // Two comments in a row would be read as one, so they are written as one.
        Some(last) if last.ends_with('}') => {
            last.pop();
        }
        _ => parts[0].insert(0, '{'),
    }
    chunks.append(&mut parts);
}

/// The `chunks`, with those of each command that starts with `unbroken` joined into one.
fn with_commands_joined(chunks: Vec<String>, unbroken: &str) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    let mut is_in_command = false;
    for chunk in chunks {
        match joined.last_mut() {
            Some(last) if is_in_command => *last += &format!(" {chunk}"),
            _ => joined.push(chunk.clone()),
        }
        if chunk.contains([']', '}']) {
            is_in_command = false;
        } else if chunk.contains(unbroken) {
            is_in_command = true;
        }
    }
    joined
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
