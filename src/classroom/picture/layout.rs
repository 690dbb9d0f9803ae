//! Choosing a column for each node of a top-down drawing.
//!
//! The method is that of Reingold and Tilford's tidy trees. Each subtree is laid out alone, and is
//! then pushed as close to its earlier siblings as their outlines allow. So a shallow subtree can
//! tuck in above the wide part of a deep one.

/// The least number of empty columns between neighbours.
const GAP: i32 = 1;

/// The columns that one ply takes: from `left` up to, but not including, `right`.
#[derive(Clone, Copy)]
struct Span {
    left: i32,
    right: i32,
}

/// Some nodes that are laid out. In a finished subtree, column 0 is that of its root.
#[derive(Default)]
pub struct Subtree {
    /// The column of each node, with parents before their children.
    columns: Vec<i32>,
    /// The outline of the nodes: the span of each ply, from the top.
    contour: Vec<Span>,
}

impl Subtree {
    /// The subtree of a node that is `width` columns wide, centred over its `children`. Those stand
    /// `slack` columns further apart than they have to.
    pub fn over(width: usize, children: Vec<Subtree>, slack: i32) -> Subtree {
        let mut family = Subtree::default();
        let mut child_columns = Vec::new();
        for mut child in children {
            let column = family.nearest_column_for(&child, slack);
            child.shift(column);
            family.add_on_right(child);
            child_columns.push(column);
        }
        family.shift(-parent_column(&child_columns));

        let width = width as i32;
        let left = -(width / 2);
        family.columns.insert(0, 0);
        family.contour.insert(0, Span { left, right: left + width });
        family
    }

    /// The leftmost column at which `sibling` can stand to the right of these nodes, with a gap at every ply.
    fn nearest_column_for(&self, sibling: &Subtree, slack: i32) -> i32 {
        let mut column = 0;
        for (ply, (ours, theirs)) in self.contour.iter().zip(&sibling.contour).enumerate() {
            // Cousins stand further apart than siblings, so that families can be told apart.
            let gap = if ply == 0 { GAP } else { GAP + 1 };
            column = column.max(ours.right + gap + slack - theirs.left);
        }
        column
    }

    /// Moves all these nodes to the right by `distance` columns.
    fn shift(&mut self, distance: i32) {
        for column in &mut self.columns {
            *column += distance;
        }
        for span in &mut self.contour {
            span.left += distance;
            span.right += distance;
        }
    }

    /// Adds the nodes of `sibling`, which already stands to the right of these.
    fn add_on_right(&mut self, sibling: Subtree) {
        self.columns.extend(sibling.columns);
        for (ply, theirs) in sibling.contour.into_iter().enumerate() {
            match self.contour.get_mut(ply) {
                Some(ours) => ours.right = theirs.right,
                None => self.contour.push(theirs),
            }
        }
    }

    /// The leftmost column that this subtree takes.
    fn left_edge(&self) -> i32 {
        self.contour.iter().map(|span| span.left).min().unwrap_or(0)
    }

    /// How many columns wide this subtree is.
    pub fn width(&self) -> usize {
        let right_edge = self.contour.iter().map(|span| span.right).max().unwrap_or(0);
        (right_edge - self.left_edge()) as usize
    }

    /// The column of each node, counted from the left edge, with parents before their children.
    pub fn columns_from_left(&self) -> Vec<usize> {
        let left_edge = self.left_edge();
        self.columns.iter().map(|column| (column - left_edge) as usize).collect()
    }
}

/// The column for a parent whose children are in `child_columns`, the first of which is 0.
fn parent_column(child_columns: &[i32]) -> i32 {
    let Some(last) = child_columns.last() else { return 0 };
    let middle = last / 2;
    // An edge that is nearly straight looks like an error, so it is made straight.
    for &column in child_columns {
        if (column - middle).abs() <= 1 {
            return column;
        }
    }
    middle
}
