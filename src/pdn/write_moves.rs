//! Writing a record's moves, with their marks, comments and variations.

use plyboard::Side;

use crate::game::annotation::{Comment, Marks};
use crate::game::record::{NodeId, Record};
use crate::game::turns::next_number;
use crate::rules::Playable;

/// The longest line, in bytes.
const WIDTH: usize = 79;

/// The pieces of a movetext, between which a line may break.
struct Writer<'a, G: Playable> {
    record: &'a Record<G>,
    pieces: Vec<String>,
    /// The side that made the last move written, unless something else has been written since.
    last_mover: Option<Side>,
}

/// The numbered moves and the closing `*`, in lines of under 80 characters.
pub fn movetext<G: Playable>(record: &Record<G>) -> String {
    let mut writer = Writer { record, pieces: Vec::new(), last_mover: None };
    let opening = record.annotation(NodeId::START);
    writer.pieces.extend(opening.marks.iter().map(|mark| format!("${}", mark.0)));
    writer.comment(&opening.comment);
    writer.line_after(NodeId::START, 1);
    let (mut text, mut column) = (String::new(), 0);
    for piece in writer.pieces.iter().map(String::as_str).chain(["*"]) {
        if column > 0 {
            let fits = column + 1 + piece.len() <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        column += piece.len();
        text += piece;
    }
    text + "\n"
}

impl<G: Playable> Writer<'_, G> {
    /// Writes the line that goes on from `node`, where move `number` is to be played.
    fn line_after(&mut self, mut node: NodeId, mut number: usize) {
        while let [next, variations @ ..] = self.record.children(node) {
            let following = self.one_move(*next, number);
            for &variation in variations {
                let first = self.pieces.len();
                self.last_mover = None;
                let after = self.one_move(variation, number);
                self.line_after(variation, after);
                self.enclose(first, '(', ')');
            }
            (node, number) = (*next, following);
        }
    }

    /// Writes the move to `node`, which is part of move `number`, and returns the next one's number.
    fn one_move(&mut self, node: NodeId, number: usize) -> usize {
        let Some((before, mv)) = self.record.origin(node) else { return number };
        let (position, annotation) = (self.record.position(before), self.record.annotation(node));
        self.comment(&annotation.preface);
        let prefix = match (self.last_mover.replace(position.turn()), position.turn()) {
            (None | Some(Side::Second), Side::First) => format!("{number}. "),
            (None, Side::Second) => format!("{number}... "),
            _ => String::new(),
        };
        // PDN writes algebraic squares in lower case.
        let text = position.write_move(mv).to_lowercase();
        self.pieces.push(format!("{prefix}{text}{}", Marks(&annotation.marks)));
        self.comment(&annotation.comment);
        next_number(number, position, self.record.position(node))
    }

    /// Writes a comment in braces, unless it is empty.
    fn comment(&mut self, comment: &Comment) {
        if let Some(text) = comment.text() {
            let first = self.pieces.len();
            self.pieces.extend(text.split(' ').map(String::from));
            self.enclose(first, '{', '}');
        }
    }

    /// Puts the pieces from `first` on between `open` and `close`.
    fn enclose(&mut self, first: usize, open: char, close: char) {
        self.pieces[first].insert(0, open);
        self.pieces.last_mut().into_iter().for_each(|last| last.push(close));
        self.last_mover = None;
    }
}
