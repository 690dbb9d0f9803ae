//! A tree drawn top-down as in textbooks: pieces of text, each with its place and its meaning.

use std::collections::HashSet;

use plyboard::Node;

use super::labels::{Labelled, by_turn, relation, symbol, written};
use super::layout::Block;
use super::walk::{Row, Stage, best_so_far};
use crate::text;

/// What a piece of the picture stands for, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Cut,
    Waiting,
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
    pub fn valued<G: Labelled>(node: &Node<G>, value: &str, tone: Tone) -> Look {
        let text = symbol(node)
            .filter(|_| !node.is_leaf())
            .map_or(value.into(), |symbol| format!("{symbol} {value}"));
        Look { text: text.trim_end().into(), tone }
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
                let so_far =
                    best_so_far(node, done).map(G::score_text).map(|score| match pruning {
                        true => format!("{}{score}", by_turn(node, "≥", "≤")),
                        false => format!("({score})"),
                    });
                Look::valued(node, &so_far.unwrap_or_default(), Tone::Open)
            }
            (Stage::Done, None) => Look { text: "✗".into(), tone: Tone::Cut },
            (Stage::Done, Some((score, bound))) => {
                let relation = if node.is_leaf() { "" } else { relation(bound) };
                Look::valued(node, &format!("{relation}{}", G::score_text(score)), Tone::Done)
            }
        }
    }
}

/// How roomy a picture is.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// Whether a leaf's move is written above it.
    pub names_leaves: bool,
    /// Spare columns between neighbours.
    pub slack: i32,
    /// Whether each edge is a row longer.
    pub is_tall: bool,
    pub ascii: bool,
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

/// The places of some `rows` of a tree. They do not depend on how the nodes look, so nothing moves
/// while a search is stepped through.
pub struct Picture<'a, G: Labelled> {
    rows: &'a [Row<'a, G>],
    spacing: Spacing,
    columns: Vec<usize>,
    /// The row of each ply.
    levels: Vec<usize>,
    pub width: usize,
}

impl Spacing {
    /// As small as can be.
    pub fn tight(ascii: bool) -> Spacing {
        Spacing { names_leaves: false, slack: 0, is_tall: false, ascii }
    }

    /// The rows from the parent of `row` down to it: a fork, any move, and the node.
    fn drop<G: Labelled>(self, row: &Row<G>) -> usize {
        2 + usize::from(self.is_tall)
            + usize::from(self.caption(&row.node, row.is_deepest).is_some())
    }

    /// The move to write above `node`. A typed node has its name beside it instead.
    fn caption<G: Labelled>(self, node: &Node<G>, is_deepest: bool) -> Option<String> {
        written(node).filter(|_| !G::IS_BARE && (self.names_leaves || !is_deepest))
    }

    /// `text` as `node` shows it.
    fn label<G: Labelled>(self, node: &Node<G>, text: &str) -> String {
        let is_named = G::IS_BARE && node.outcome().is_none();
        let text = if is_named { format!("{} {text}", node.position()) } else { text.into() };
        if self.ascii { text::ascii(&text) } else { text }
    }
}

impl<'a, G: Labelled> Picture<'a, G> {
    /// Lays out `rows`, which start with the root. [`Block::over`] gives the method and its cost.
    pub fn new(rows: &'a [Row<'a, G>], spacing: Spacing) -> Self {
        // Backwards, every node finds its children on top of the stack.
        let mut stack: Vec<(usize, Block)> = Vec::new();
        for row in rows.iter().rev() {
            let count = stack.iter().rev().take_while(|(ply, _)| *ply > row.path.len()).count();
            let children =
                stack.drain(stack.len() - count..).rev().map(|(_, block)| block).collect();
            let stages = (1..=row.node.children().len().min(count).min(8))
                .map(Stage::Open)
                .chain([Stage::Done]);
            let labels = stages
                .map(|stage| spacing.label(&row.node, &Look::of(&row.node, stage, true).text));
            let texts = labels.chain(spacing.caption(&row.node, row.is_deepest));
            let width = texts.map(|text| text.chars().count()).max().unwrap_or(1);
            stack.push((row.path.len(), Block::over(width.max(2), children, spacing.slack)));
        }
        let (columns, width) = stack.pop().map(|(_, root)| root.placed()).unwrap_or_default();
        let mut levels = vec![0];
        for row in rows {
            if row.path.len() == levels.len() {
                levels.push(levels[levels.len() - 1] + spacing.drop(row));
            }
        }
        Picture { rows, spacing, columns, levels, width }
    }

    /// The roomiest picture of `rows` that fits this size, or else the tightest.
    pub fn fitted(rows: &'a [Row<'a, G>], width: usize, height: usize, ascii: bool) -> Self {
        let spacings = [true, false].into_iter().flat_map(|names_leaves| {
            let slacks = (0..=4).rev().flat_map(|slack| [(slack, true), (slack, false)]);
            slacks.map(move |(slack, is_tall)| Spacing { names_leaves, slack, is_tall, ascii })
        });
        let mut pictures = spacings.map(|spacing| Picture::new(rows, spacing));
        let tightest = Picture::new(rows, Spacing::tight(ascii));
        let height = height.max(tightest.height());
        match tightest.width <= width {
            true => pictures
                .find(|picture| picture.width <= width && picture.height() <= height)
                .unwrap_or(tightest),
            false => tightest,
        }
    }

    /// The column and the row of the node with this `index`.
    pub fn place(&self, index: usize) -> (usize, usize) {
        (self.columns[index], self.levels[self.rows[index].path.len()])
    }

    /// The rows taken, with one for the mark under a folded node.
    pub fn height(&self) -> usize {
        let bottom = |index| self.place(index).1 + 1 + usize::from(self.is_folded(index));
        (0..self.rows.len()).map(bottom).max().unwrap_or(0)
    }

    /// Whether the node with this `index` has children that are not among the rows.
    fn is_folded(&self, index: usize) -> bool {
        let row = &self.rows[index];
        row.node.children().len() > 0
            && self.rows.get(index + 1).is_none_or(|next| next.path.len() <= row.path.len())
    }

    /// Everything to draw, given the look of each row. One without a look is left out.
    pub fn strokes(&self, looks: &[Option<Look>]) -> Vec<Stroke> {
        let (mut strokes, mut folds) = (Vec::new(), Vec::new());
        for (index, (row, look)) in self.rows.iter().zip(looks).enumerate() {
            let Some(Look { text, tone }) = look else { continue };
            let (x, y) = self.place(index);
            let mut centred = |y, text: String, tone, part| {
                strokes.push(Stroke {
                    x: x.saturating_sub(text.chars().count() / 2),
                    y,
                    text,
                    tone,
                    part,
                });
            };
            centred(y, self.spacing.label(&row.node, text), *tone, Part::Node(index));
            let caption = self.spacing.caption(&row.node, row.is_deepest);
            for up in (1..self.spacing.drop(row) - 1).filter(|_| index > 0) {
                match caption.clone().filter(|_| up == 1) {
                    Some(caption) => centred(y - up, caption, *tone, Part::Move(index)),
                    None => centred(
                        y - up,
                        if *tone == Tone::Cut { "╎" } else { "│" }.into(),
                        *tone,
                        Part::Edge,
                    ),
                }
            }
            if self.is_folded(index) && *tone != Tone::Waiting {
                folds.push((x, y + 1));
            }
            let below = (index + 1..self.rows.len())
                .take_while(|&at| self.rows[at].path.len() > row.path.len());
            let children = below.filter(|&at| self.rows[at].path.len() == row.path.len() + 1);
            let ends: Vec<_> = children
                .filter_map(|at| Some((self.columns[at], looks[at].as_ref()?.tone)))
                .collect();
            strokes.extend(fork(x, &ends).map(|(x, sign, tone)| Stroke {
                x,
                y: y + 1,
                text: sign.into(),
                tone,
                part: Part::Edge,
            }));
        }
        // On a neighbour's fork, the mark would look like a joint.
        let taken: HashSet<_> = strokes.iter().map(|stroke| (stroke.x, stroke.y)).collect();
        let marks = folds.into_iter().filter(|at| !taken.contains(at));
        let (tone, part) = (Tone::Waiting, Part::Edge);
        strokes.extend(marks.map(|(x, y)| Stroke { x, y, text: "+".into(), tone, part }));
        strokes
    }

    /// The picture as lines of plain text.
    pub fn lines(&self, looks: &[Option<Look>]) -> Vec<String> {
        let mut grid = vec![Vec::new(); self.height()];
        for Stroke { x, y, text, .. } in self.strokes(looks) {
            let end = x + text.chars().count();
            let width = end.max(grid[y].len());
            grid[y].resize(width, ' ');
            grid[y].splice(x..end, text.chars());
        }
        grid.into_iter().map(String::from_iter).collect()
    }
}

/// The cells of the line that joins a node in column `from` to its children, whose columns and
/// tones are `ends`. A cell has the strongest tone of the edges that run through it.
fn fork(from: usize, ends: &[(usize, Tone)]) -> impl Iterator<Item = (usize, &'static str, Tone)> {
    let (first, last) =
        ends.first().zip(ends.last()).map_or((1, 0), |(first, last)| (first.0, last.0));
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
        (x, sign, tone)
    })
}
