//! A game's moves, set as a book has them.
//!
//! The main line is in bold, and each of its comments is a paragraph. A variation is set in from the
//! margin, with its comments among its moves.

use html_escape::encode_text;
use plyboard::Side;

use crate::game::annotation::{Comment, Mark, after_move};
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::{ListedMove, scoresheet};
use crate::rules::{Playable, diagram};

/// The HTML of the moves of `record`, whose diagrams have the `near` side at the bottom. They are
/// numbered on from the page's earlier `diagrams`, and added to that count.
pub fn moves<G: Playable>(record: &Record<G>, near: Side, diagrams: &mut usize) -> String {
    let mut setter = Setter {
        record,
        near,
        html: String::new(),
        paragraph: Vec::new(),
        is_after_break: true,
        open_lines: Vec::new(),
        diagrams,
    };
    setter.set_start();
    for listed in scoresheet(record) {
        setter.go_to_line_of(listed);
        setter.set_move(listed);
    }
    while !setter.open_lines.is_empty() {
        setter.end_line();
    }
    setter.html
}

/// The moves of one record, as far as they have been set.
struct Setter<'a, G: Playable> {
    record: &'a Record<G>,
    near: Side,
    /// The paragraphs and diagrams that are finished.
    html: String,
    /// The moves and comments of the paragraph that is not.
    paragraph: Vec<String>,
    /// Whether something has come since the last move, so that the next needs its number.
    is_after_break: bool,
    /// The latest move of the main line, and then of each variation that has not ended.
    open_lines: Vec<NodeId>,
    /// How many diagrams the page has so far.
    diagrams: &'a mut usize,
}

impl<G: Playable> Setter<'_, G> {
    /// Sets a diagram of the start if that is a set-up, and any comment before the first move.
    fn set_start(&mut self) {
        let record = self.record;
        let annotation = record.annotation(NodeId::START);
        if *record.start() != record.start().fresh() || !annotation.marks.is_empty() {
            self.set_diagram(NodeId::START, &format!("The start{}", signs(&annotation.marks)));
        }
        self.set_comment(&annotation.comment);
    }

    /// Ends the variations that the `listed` move is not in, and starts its own if it is the first of one.
    fn go_to_line_of(&mut self, listed: ListedMove) {
        let starts_variation = self.record.is_variation(listed.node);
        let lines_that_go_on = if starts_variation { listed.depth } else { listed.depth + 1 };
        while self.open_lines.len() > lines_that_go_on {
            self.end_line();
        }
        if starts_variation {
            self.end_paragraph();
            self.html += "<div class=\"variation\">\n";
        } else {
            self.set_afterword();
            self.open_lines.pop();
        }
        self.open_lines.push(listed.node);
    }

    /// Ends the innermost line that is open.
    fn end_line(&mut self) {
        self.set_afterword();
        self.end_paragraph();
        if self.is_in_variation() {
            self.html += "</div>\n";
        }
        self.open_lines.pop();
    }

    /// Whether the innermost line that is open is a variation.
    fn is_in_variation(&self) -> bool {
        self.open_lines.len() > 1
    }

    /// Sets the `listed` move with its marks and comments. A mark on the main line calls for a
    /// diagram. In a variation, only the mark `diagram` does.
    fn set_move(&mut self, listed: ListedMove) {
        let record = self.record;
        let Some((position, mv)) = record.played(listed.node) else { return };
        let annotation = record.annotation(listed.node);
        self.set_comment(&annotation.preface);

        let text = position.write_move(mv) + &signs(&annotation.marks);
        let numbered = listed.prefix(self.is_after_break) + &text;
        self.paragraph.push(format!("<b>{}</b>", encode_text(&numbered)));
        self.is_after_break = false;

        let is_marked_on_main_line = !annotation.marks.is_empty() && !self.is_in_variation();
        if is_marked_on_main_line || annotation.marks.contains(&Mark::DIAGRAM) {
            self.set_diagram(listed.node, &format!("After {}{text}", listed.prefix(true)));
        }
        self.set_comment(&annotation.comment);
    }

    /// Sets the comment that follows the variations of the latest move.
    fn set_afterword(&mut self) {
        let record = self.record;
        if let Some(&node) = self.open_lines.last() {
            self.set_comment(&record.annotation(node).afterword);
        }
    }

    /// Sets the words of `comment`, if it has any.
    fn set_comment(&mut self, comment: &Comment) {
        let Some(words) = comment.text() else { return };
        if self.is_in_variation() {
            self.paragraph.push(prose(words));
            self.is_after_break = true;
        } else {
            self.end_paragraph();
            self.html += &format!("<p class=\"comment\">{}</p>\n", prose(words));
        }
    }

    /// Sets a diagram of the position at `node`. Its caption says `when` that is, and who is to move.
    fn set_diagram(&mut self, node: NodeId, when: &str) {
        self.end_paragraph();
        *self.diagrams += 1;
        let position = self.record.position(node);
        self.html += &format!(
            "<figure>\n{}<figcaption>Diagram {}. {}<br>{}</figcaption>\n</figure>\n",
            diagram::svg_in_page(position, self.near),
            self.diagrams,
            encode_text(when),
            encode_text(&diagram::caption(position))
        );
    }

    /// Finishes the paragraph of moves, if one has been begun.
    fn end_paragraph(&mut self) {
        if !self.paragraph.is_empty() {
            self.html += &format!("<p class=\"moves\">{}</p>\n", self.paragraph.join(" "));
            self.paragraph.clear();
        }
        self.is_after_break = true;
    }
}

/// The HTML of a comment's `words`. A move among them is not broken at its hyphen.
fn prose(words: &str) -> String {
    let set_word = |word: &str| {
        let is_like_move = word.contains('-') && word.contains(|sign: char| sign.is_ascii_digit());
        let word = encode_text(word);
        if is_like_move { format!("<span>{word}</span>") } else { word.into() }
    };
    words.split(' ').map(set_word).collect::<Vec<String>>().join(" ")
}

/// The signs of `marks` as they follow a move. The mark that only asks for a diagram has none.
fn signs(marks: &[Mark]) -> String {
    let mut shown = marks.to_vec();
    shown.retain(|&mark| mark != Mark::DIAGRAM);
    after_move(&shown, Mark::to_string)
}
