//! Where the nodes of a top-down drawing go.

/// The columns between neighbours.
const GAP: i32 = 1;

/// A subtree laid out around the column of its root.
pub struct Subtree {
    /// The column of each node, parents before their children.
    columns: Vec<i32>,
    /// For each ply, the first column taken and the one after the last.
    contour: Vec<(i32, i32)>,
}

impl Subtree {
    /// A node `width` wide, centred over its `children`, which are `slack` further apart than
    /// they must be.
    ///
    /// As in Reingold and Tilford's tidy trees, each child goes as far left as the contour of those
    /// before it allows, so a shallow one tucks in above a deep one. Over a whole tree of n nodes
    /// and depth d, that takes O(n d) time and O(n) space.
    pub fn over(width: usize, children: Vec<Subtree>, slack: i32) -> Subtree {
        let mut row = Subtree { columns: Vec::new(), contour: Vec::new() };
        let mut places = Vec::new();
        for child in children {
            // Cousins stand further apart than siblings, so that families can be told apart.
            let gap = |ply| GAP + slack + i32::from(ply > 0);
            let facing = row.contour.iter().zip(&child.contour).zip(0..);
            let last =
                facing.map(|((ours, its), ply)| ours.1 - its.0 + gap(ply)).max().unwrap_or(0);
            places.push(last);
            row.columns.extend(child.columns.iter().map(|column| column + last));
            for (ply, &(left, right)) in child.contour.iter().enumerate() {
                match row.contour.get_mut(ply) {
                    Some(taken) => taken.1 = right + last,
                    None => row.contour.push((left + last, right + last)),
                }
            }
        }
        let centre = places.last().map_or(0, |last| last / 2);
        // An edge that is nearly straight looks like a slip, so it is made straight.
        let middle = places.into_iter().find(|place| (place - centre).abs() <= 1).unwrap_or(centre);
        let left = -(width as i32 / 2);
        let below = row.contour.iter().map(|(left, right)| (left - middle, right - middle));
        Subtree {
            columns: std::iter::once(0).chain(row.columns.iter().map(|x| x - middle)).collect(),
            contour: std::iter::once((left, left + width as i32)).chain(below).collect(),
        }
    }

    /// The column of each node, counted from the left edge, and the whole width.
    pub fn placed(&self) -> (Vec<usize>, usize) {
        let left = self.contour.iter().map(|taken| taken.0).min().unwrap_or(0);
        let right = self.contour.iter().map(|taken| taken.1).max().unwrap_or(0);
        let columns = self.columns.iter().map(|column| (column - left) as usize);
        (columns.collect(), (right - left) as usize)
    }
}
