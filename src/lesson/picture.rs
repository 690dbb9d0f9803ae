//! A tree drawn top-down as in textbooks: pieces of text, each with its place and its meaning.

use std::collections::HashSet;

use plyboard::Node;
use textwrap::core::display_width;

use super::labels::{Labelled, by_turn, relation, symbol, written};
use super::layout::Subtree;
use super::walk::{Stage, TreeRow, best_so_far};
use crate::text;

/// What a piece of the picture stands for, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Cut,
    Waiting,
    /// A leaf that can be read, though the search has not reached it.
    Given,
    Done,
    Best,
    Open,
}

/// How one node is shown.
#[derive(Clone)]
pub struct Look {
    pub text: String,
    pub tone: Tone,
}

impl Look {
    /// `node` with `value` after its symbol. A leaf has only its value.
    fn valued<G: Labelled>(node: &Node<G>, value: &str, tone: Tone) -> Look {
        let symbol = if node.is_leaf() { "" } else { symbol(node).unwrap_or_default() };
        Look { text: format!("{symbol}{value}"), tone }
    }

    /// `node` in an exercise: a leaf has its score, and any other a `blank` in place of its value.
    pub fn blank<G: Labelled>(node: &Node<G>, blank: &str, tone: Tone) -> Look {
        match node.value() {
            Some((score, _)) if node.is_leaf() => Look::valued(node, &G::score_text(score), tone),
            _ => Look::valued(node, blank, tone),
        }
    }

    /// A `node` of a whole bare tree, at the `stage` of a search that has `known` as its own node
    /// there, or else the cut one above. Every leaf shows, and no value before its time.
    pub fn unsolved<G: Labelled>(node: &Node<G>, known: &Node<G>, stage: Stage) -> Look {
        match (stage, known.value()) {
            (Stage::Open(_), _) => Look::blank(node, "?", Tone::Open),
            (Stage::Waiting, _) => {
                Look::blank(node, "", if node.is_leaf() { Tone::Given } else { Tone::Waiting })
            }
            (Stage::Done, None) => {
                let score = if node.is_leaf() {
                    Look::blank(node, "", Tone::Cut).text
                } else {
                    String::new()
                };
                Look { text: format!("✗{score}"), tone: Tone::Cut }
            }
            (Stage::Done, Some(_)) => Look::of(known, stage, true),
        }
    }

    /// `node` at its `stage` of the search. Only alpha-beta has bounds, so without `pruning` an open
    /// node shows its best score in brackets.
    pub fn of<G: Labelled>(node: &Node<G>, stage: Stage, pruning: bool) -> Look {
        match (stage, node.value()) {
            (Stage::Waiting, _) => {
                let hollow = symbol(node).map_or("·", |_| by_turn(node, "△", "▽"));
                Look { text: hollow.into(), tone: Tone::Waiting }
            }
            (Stage::Open(done), _) => {
                let so_far = match best_so_far(node, done).map(G::score_text) {
                    Some(score) if pruning => format!("{}{score}", by_turn(node, "≥", "≤")),
                    Some(score) => format!("({score})"),
                    None => String::new(),
                };
                Look::valued(node, &so_far, Tone::Open)
            }
            (Stage::Done, None) => Look { text: "✗".into(), tone: Tone::Cut },
            (Stage::Done, Some((score, bound))) => {
                let relation = if node.is_leaf() { "" } else { relation(bound) };
                Look::valued(node, &format!("{relation}{}", G::score_text(score)), Tone::Done)
            }
        }
    }
}

/// A node's part in a picture, whatever its look. Figures are listed parents first.
#[derive(Default)]
pub struct Figure {
    pub ply: usize,
    /// What stands before its look.
    pub prefix: String,
    /// The move to write above it.
    pub caption: Option<String>,
    /// The columns of its widest look, with the prefix.
    pub width: usize,
    pub is_deepest: bool,
    pub is_folded: bool,
}

/// The figures of `rows`, with room for every look that a search could give them.
pub fn figures<G: Labelled>(rows: &[TreeRow<G>], ascii: bool) -> Vec<Figure> {
    let figure = |&TreeRow { ref path, node, is_deepest, is_folded, .. }: &TreeRow<G>| {
        let prefix = node.position().own_name().map_or(String::new(), |name| format!("{name} "));
        let stages = (1..=node.children().len().min(8)).map(Stage::Open).chain([Stage::Done]);
        let labels =
            stages.map(|stage| allowed(prefix.clone() + &Look::of(&node, stage, true).text, ascii));
        // A spare column keeps a branch apart from its neighbour, and holds the ✗ of a bare leaf.
        let width = labels.map(|text| display_width(&text)).fold(1, usize::max)
            + usize::from(G::IS_BARE || !node.is_leaf());
        let caption = if G::IS_BARE { None } else { written(&node) };
        Figure { ply: path.len(), prefix, caption, width, is_deepest, is_folded }
    };
    rows.iter().map(figure).collect()
}

/// `text`, kept to `ascii` if that is asked for.
fn allowed(text: String, ascii: bool) -> String {
    if ascii { text::ascii(&text) } else { text }
}

/// How roomy a picture is. The default is as small as can be.
#[derive(Clone, Copy, Default)]
struct Spacing {
    /// Whether a leaf's move is written above it.
    names_leaves: bool,
    /// Spare columns between neighbours.
    slack: i32,
    /// Whether each edge is a row longer.
    is_tall: bool,
}

/// Text at a column and a row.
pub struct Stroke {
    pub x: usize,
    pub y: usize,
    pub text: String,
    pub tone: Tone,
    pub part: Part,
}

/// What a stroke draws. A move and a node have the index of their row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Edge,
    Move(usize),
    Node(usize),
}

impl Stroke {
    /// `text` centred on a column and a row.
    fn at((x, y): (usize, usize), text: &str, tone: Tone, part: Part) -> Stroke {
        Stroke { x: x.saturating_sub(display_width(text) / 2), y, text: text.into(), tone, part }
    }
}

/// The places of some `rows` of a tree. They do not depend on how the nodes look, so nothing moves
/// while a search is stepped through.
pub struct Picture<'a> {
    rows: &'a [Figure],
    spacing: Spacing,
    ascii: bool,
    columns: Vec<usize>,
    pub width: usize,
}

impl<'a> Picture<'a> {
    /// Lays out `rows`, which start with the root. [`Subtree::over`] gives the method and its cost.
    fn spaced(rows: &'a [Figure], spacing: Spacing, ascii: bool) -> Self {
        let mut picture = Picture { rows, spacing, ascii, columns: Vec::new(), width: 0 };
        // Backwards, every node finds its children on top of the stack.
        let mut stack: Vec<(usize, Subtree)> = Vec::new();
        for row in rows.iter().rev() {
            let count = stack.iter().rev().take_while(|(ply, _)| *ply > row.ply).count();
            let children = stack.drain(stack.len() - count..).rev().map(|(_, it)| it).collect();
            let width = picture.caption(row).map_or(0, display_width).max(row.width).max(2);
            stack.push((row.ply, Subtree::over(width, children, spacing.slack)));
        }
        (picture.columns, picture.width) = stack[0].1.placed();
        picture
    }

    /// The smallest picture of `rows`.
    pub fn tight(rows: &'a [Figure], ascii: bool) -> Self {
        Picture::spaced(rows, Spacing::default(), ascii)
    }

    /// The roomiest picture of `rows` that fits this size, or else the tightest. There are only
    /// twenty spacings, so each is tried in turn: O(n d) time and O(n) space, as for one.
    pub fn fitted(rows: &'a [Figure], width: usize, height: usize, ascii: bool) -> Self {
        let tightest = Picture::tight(rows, ascii);
        if tightest.width > width {
            return tightest;
        }
        let spacings = [true, false].into_iter().flat_map(|names_leaves| {
            let slacks = (0..=4).rev().flat_map(|slack| [(slack, true), (slack, false)]);
            slacks.map(move |(slack, is_tall)| Spacing { names_leaves, slack, is_tall })
        });
        let mut pictures = spacings.map(|spacing| Picture::spaced(rows, spacing, ascii));
        let height = height.max(tightest.height());
        pictures.find(|it| it.width <= width && it.height() <= height).unwrap_or(tightest)
    }

    /// The move to write above the node of `row`, if there is room.
    fn caption(&self, row: &'a Figure) -> Option<&'a str> {
        row.caption.as_deref().filter(|_| self.spacing.names_leaves || !row.is_deepest)
    }

    /// The column and row of the node at `index`. Each ply takes a fork, any move, and the node.
    pub fn place(&self, index: usize) -> (usize, usize) {
        let (row, Spacing { is_tall, names_leaves, .. }) = (&self.rows[index], self.spacing);
        let plies = row.ply;
        let moves = row
            .caption
            .as_ref()
            .map_or(0, |_| plies - usize::from(row.is_deepest && !names_leaves));
        (self.columns[index], plies * (2 + usize::from(is_tall)) + moves)
    }

    /// The rows taken, with one for the mark under a folded node.
    pub fn height(&self) -> usize {
        let bottom = |index| self.place(index).1 + 1 + usize::from(self.rows[index].is_folded);
        (0..self.rows.len()).map(bottom).max().unwrap_or(0)
    }

    /// Everything to draw, given the look of each row. One without a look is left out.
    pub fn strokes(&self, looks: &[Option<Look>]) -> Vec<Stroke> {
        let (mut strokes, mut folds) = (Vec::new(), Vec::new());
        for (index, (row, look)) in self.rows.iter().zip(looks).enumerate() {
            let Some(Look { text, tone }) = look.clone() else { continue };
            let ((x, y), ply, caption) = (self.place(index), row.ply, self.caption(row));
            strokes.push(Stroke::at(
                (x, y),
                &allowed(row.prefix.clone() + &text, self.ascii),
                tone,
                Part::Node(index),
            ));
            if self.spacing.is_tall && ply > 0 {
                let edge = if tone == Tone::Cut { "╎" } else { "│" };
                let above = y - 1 - usize::from(caption.is_some());
                strokes.push(Stroke::at((x, above), edge, tone, Part::Edge));
            }
            strokes.extend(caption.map(|mv| Stroke::at((x, y - 1), mv, tone, Part::Move(index))));
            if row.is_folded && (tone != Tone::Waiting || !row.prefix.is_empty()) {
                folds.push((x, y + 1));
            }
            let later = self.rows.iter().map(|row| row.ply).enumerate().skip(index + 1);
            let children = later.take_while(|&(_, it)| it > ply).filter(|&(_, it)| it == ply + 1);
            let end = |(at, _): (usize, _)| Some((self.columns[at], looks[at].as_ref()?.tone));
            strokes.extend(fork((x, y + 1), &children.filter_map(end).collect::<Vec<_>>()));
        }
        // On a neighbour's fork, the mark would look like a joint.
        let taken: HashSet<_> = strokes.iter().map(|stroke| (stroke.x, stroke.y)).collect();
        let marks = folds.into_iter().filter(|at| !taken.contains(at));
        strokes.extend(marks.map(|at| Stroke::at(at, "+", Tone::Waiting, Part::Edge)));
        strokes
    }

    /// The picture as lines of plain text. The standard sort puts its s strokes from left to right:
    /// O(s log s) time and O(s) space.
    pub fn lines(&self, looks: &[Option<Look>]) -> Vec<String> {
        let (mut lines, mut strokes) = (vec![String::new(); self.height()], self.strokes(looks));
        strokes.sort_by_key(|stroke| stroke.x);
        for Stroke { x, y, text, .. } in strokes {
            let gap = " ".repeat(x.saturating_sub(display_width(&lines[y])));
            lines[y].extend([gap, text]);
        }
        lines
    }
}

/// The line in row `y` that joins a node in column `from` to its children, whose columns and
/// tones are `ends`. A cell has the strongest tone of the edges that run through it.
fn fork((from, y): (usize, usize), ends: &[(usize, Tone)]) -> impl Iterator<Item = Stroke> {
    let (first, last) = ends.first().zip(ends.last()).map_or((1, 0), |(a, z)| (a.0, z.0));
    (first..=last).map(move |x| {
        let through = ends.iter().filter(|(end, _)| (from.min(*end)..=from.max(*end)).contains(&x));
        let tone = through.map(|(_, tone)| *tone).max().unwrap_or(Tone::Done);
        let sign = match (x == from, ends.iter().any(|(end, _)| *end == x), x == first, x == last) {
            (_, _, true, true) => "│",
            (true, true, true, _) => "├",
            (true, true, _, true) => "┤",
            (true, true, ..) => "┼",
            (true, false, ..) => "┴",
            (_, _, true, _) => "┌",
            (_, _, _, true) => "┐",
            (_, true, ..) => "┬",
            _ if tone == Tone::Cut => "╌",
            _ => "─",
        };
        Stroke::at((x, y), sign, tone, Part::Edge)
    })
}
