//! Writing a tree in the brackets that `plyboard tree` reads.

use super::nodes::{Node, Tree};
use crate::core::{Game, Side};

impl<G: Game> Tree<G> {
    /// The tree as text for `plyboard tree`, such as `(left:(3 12) right:(2 4))`.
    ///
    /// `name` names a move in the position that it is played in, and may give nothing. Pruned moves
    /// are left out, so search without pruning to write them all.
    ///
    /// ```
    /// use plyboard::{History, Kalah, Limit, Notation, TreeSearch};
    ///
    /// let game = History::new(Kalah::new(2, 1)?);
    /// let tree = TreeSearch::new(1).with_ordering(false).deepen(&game, &Limit::default());
    /// assert_eq!(tree.to_text(Kalah::write_move), "(1:0 2:0)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, name: impl Fn(&G, G::Move) -> String) -> String {
        let text = written(&self.root(), Side::First, &name);
        if text.ends_with(')') { text } else { format!("({text})") }
    }
}

/// `node` and all below it. The sides are taken to alternate, so a node says `max` or `min` only
/// if its mover is not the `expected` one.
///
/// Depth first, as brackets nest: O(n d) time and O(n) space for n nodes and depth d.
fn written<G: Game>(
    node: &Node<G>,
    expected: Side,
    name: &impl Fn(&G, G::Move) -> String,
) -> String {
    let (mover, mut inside) = (node.position().turn(), String::new());
    for child in node.children().filter(|child| child.value().is_some()) {
        let label = child.last_move().map_or(String::new(), |mv| name(node.position(), mv));
        let text = labelled(&label) + &written(&child, mover.other(), name);
        let touches = inside.is_empty() || (inside.ends_with(')') && text.starts_with('('));
        inside.extend([if touches { "" } else { " " }, &text]);
    }
    match mover {
        _ if inside.is_empty() => node.value().map_or(0, |(score, _)| score.points()).to_string(),
        _ if mover == expected => format!("({inside})"),
        Side::First => format!("max({inside})"),
        Side::Second => format!("min({inside})"),
    }
}

/// What stands before a node with this `name`, which is quoted if it could be read as anything else.
fn labelled(name: &str) -> String {
    if name.is_empty() {
        String::new()
    } else if name.contains(|c: char| c.is_whitespace() || "()[],:\"“”".contains(c)) {
        format!("\"{}\":", name.replace(['"', '“', '”'], "'").replace(['\r', '\n'], " "))
    } else {
        format!("{name}:")
    }
}
