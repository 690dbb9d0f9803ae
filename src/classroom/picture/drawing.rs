//! Placing the figures of a tree in the room that there is, and drawing them.

use std::collections::HashSet;

use textwrap::core::display_width;

use super::figure::Figure;
use super::layout::Subtree;
use super::look::{Look, Tone};
use super::stroke::{Fork, Part, Stroke};

/// The most spare columns that are put between neighbours.
const MOST_SLACK: i32 = 4;
/// The fewest columns that a node is given.
const NARROWEST_NODE: usize = 2;

/// How roomy a picture is. The default is as small as can be.
#[derive(Clone, Copy, Default)]
struct Spacing {
    /// Whether the deepest nodes have their moves written above them, as the others do.
    captions_deepest: bool,
    /// The spare columns between neighbours.
    slack: i32,
    /// Whether each edge is a row longer.
    is_tall: bool,
}

impl Spacing {
    /// Every spacing, in order of preference: captions matter most, then width, and then height.
    fn roomiest_first() -> Vec<Spacing> {
        let mut spacings = Vec::new();
        for captions_deepest in [true, false] {
            for slack in (0..=MOST_SLACK).rev() {
                for is_tall in [true, false] {
                    spacings.push(Spacing { captions_deepest, slack, is_tall });
                }
            }
        }
        spacings
    }

    /// The move to write above `figure`, if it has one and this spacing has room for it.
    fn caption(self, figure: &Figure) -> Option<&str> {
        if figure.is_deepest && !self.captions_deepest { None } else { figure.caption.as_deref() }
    }
}

/// The figures of a tree, each with its place. They are listed from the root, with each node
/// before its children.
pub struct Picture<'a> {
    figures: &'a [Figure],
    spacing: Spacing,
    ascii: bool,
    /// The column of each figure.
    columns: Vec<usize>,
    pub width: usize,
}

impl<'a> Picture<'a> {
    /// The picture of `figures` with this `spacing`.
    fn spaced(figures: &'a [Figure], spacing: Spacing, ascii: bool) -> Self {
        // Going backward, every node finds its children on top of the stack, each with its ply.
        let mut stack: Vec<(usize, Subtree)> = Vec::new();
        for figure in figures.iter().rev() {
            let mut children = Vec::new();
            while let Some((_, child)) = stack.pop_if(|(ply, _)| *ply > figure.ply) {
                children.push(child);
            }
            let caption_width = spacing.caption(figure).map_or(0, display_width);
            let width = figure.width.max(caption_width).max(NARROWEST_NODE);
            stack.push((figure.ply, Subtree::over(width, children, spacing.slack)));
        }
        let (_, whole) = &stack[0];
        Picture {
            figures,
            spacing,
            ascii,
            columns: whole.columns_from_left(),
            width: whole.width(),
        }
    }

    /// The smallest picture of `figures`.
    pub fn tight(figures: &'a [Figure], ascii: bool) -> Self {
        Picture::spaced(figures, Spacing::default(), ascii)
    }

    /// The roomiest picture of `figures` that fits this `width` and `height`, or else the smallest.
    ///
    /// There are only twenty spacings, so each is tried in turn. Like one layout, that takes
    /// O(n d) time and O(n) space for n figures and depth d.
    pub fn fitted(figures: &'a [Figure], width: usize, height: usize, ascii: bool) -> Self {
        let tightest = Picture::tight(figures, ascii);
        if tightest.width > width {
            return tightest;
        }
        // A picture that has to be too tall can still be made wider.
        let height = height.max(tightest.height());
        for spacing in Spacing::roomiest_first() {
            let picture = Picture::spaced(figures, spacing, ascii);
            if picture.width <= width && picture.height() <= height {
                return picture;
            }
        }
        tightest
    }

    /// The column and the row of the node of figure number `index`.
    pub fn place(&self, index: usize) -> (usize, usize) {
        let figure = &self.figures[index];
        // Each ply takes a row for its fork and a row for its nodes, and may take one between them.
        let rows_per_ply = if self.spacing.is_tall { 3 } else { 2 };
        // Where moves are written, each ply has a row for those too, except perhaps the deepest.
        let caption_rows = if figure.caption.is_none() {
            0
        } else if self.spacing.caption(figure).is_none() {
            figure.ply - 1
        } else {
            figure.ply
        };
        (self.columns[index], figure.ply * rows_per_ply + caption_rows)
    }

    /// How many rows this picture takes, with one for the mark under a folded node.
    pub fn height(&self) -> usize {
        let mut height = 0;
        for (index, figure) in self.figures.iter().enumerate() {
            let (_, y) = self.place(index);
            let own_rows = if figure.is_folded { 2 } else { 1 };
            height = height.max(y + own_rows);
        }
        height
    }

    /// Everything to draw, given the `looks` of the figures. A figure that has no look is left out.
    pub fn strokes(&self, looks: &[Option<Look>]) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        let mut fold_marks = Vec::new();
        for (index, (figure, look)) in self.figures.iter().zip(looks).enumerate() {
            let Some(look) = look else { continue };
            let (x, y) = self.place(index);
            strokes.extend(self.node_strokes(index, look));
            strokes.extend(self.fork(index, looks).strokes(y + 1));

            // A node that is not reached yet keeps its fold unmarked, unless it has a name.
            let is_known = look.tone != Tone::Waiting || !figure.prefix.is_empty();
            if figure.is_folded && is_known {
                fold_marks.push(Stroke::centred(x, y + 1, "+", Tone::Waiting, Part::Edge));
            }
        }
        // On a neighbour's fork, a mark would look like a joint.
        let taken: HashSet<_> = strokes.iter().map(|stroke| (stroke.x, stroke.y)).collect();
        fold_marks.retain(|mark| !taken.contains(&(mark.x, mark.y)));
        strokes.extend(fold_marks);
        strokes
    }

    /// The strokes of figure number `index` with this `look`: the node, and any edge and move above it.
    fn node_strokes(&self, index: usize, look: &Look) -> Vec<Stroke> {
        let figure = &self.figures[index];
        let caption = self.spacing.caption(figure);
        let (x, y) = self.place(index);

        let text = figure.text(look, self.ascii);
        let mut strokes = vec![Stroke::centred(x, y, &text, look.tone, Part::Node(index))];
        if self.spacing.is_tall && figure.ply > 0 {
            let edge = if look.tone == Tone::Cut { "╎" } else { "│" };
            let edge_y = if caption.is_some() { y - 2 } else { y - 1 };
            strokes.push(Stroke::centred(x, edge_y, edge, look.tone, Part::Edge));
        }
        if let Some(caption) = caption {
            strokes.push(Stroke::centred(x, y - 1, caption, look.tone, Part::Move(index)));
        }
        strokes
    }

    /// The fork from figure number `parent` to those of its children that have one of the `looks`.
    fn fork(&self, parent: usize, looks: &[Option<Look>]) -> Fork {
        let parent_ply = self.figures[parent].ply;
        let mut children = Vec::new();
        for (index, figure) in self.figures.iter().enumerate().skip(parent + 1) {
            // All that is below a node comes straight after it.
            if figure.ply <= parent_ply {
                break;
            }
            if figure.ply == parent_ply + 1
                && let Some(look) = &looks[index]
            {
                children.push((self.columns[index], look.tone));
            }
        }
        Fork { parent: self.columns[parent], children }
    }

    /// This picture as lines of plain text, given the `looks` of the figures.
    ///
    /// A line can only grow to the right, so the standard sort puts the s strokes in that order:
    /// O(s log s) time and O(s) space.
    pub fn lines(&self, looks: &[Option<Look>]) -> Vec<String> {
        let mut strokes = self.strokes(looks);
        strokes.sort_by_key(|stroke| stroke.x);
        let mut lines = vec![String::new(); self.height()];
        for stroke in strokes {
            let line = &mut lines[stroke.y];
            let gap = stroke.x.saturating_sub(display_width(line));
            line.push_str(&" ".repeat(gap));
            line.push_str(&stroke.text);
        }
        lines
    }
}
