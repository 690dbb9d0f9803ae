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
        let text = write_node(&self.root(), Side::First, &name);
        // A game that is over is a bare number, but a tree always starts with a bracket.
        if text.ends_with(')') { text } else { format!("({text})") }
    }
}

/// Writes `node` as its score if it has no searched children, and otherwise as those children in
/// brackets.
///
/// A reader takes the sides to alternate, so the brackets are marked `max` or `min` only if the
/// node's mover is not the `expected_mover`.
fn write_node<G: Game>(
    node: &Node<G>,
    expected_mover: Side,
    name: &impl Fn(&G, G::Move) -> String,
) -> String {
    let mover = node.position().turn();
    let children = write_children(node, name);
    if children.is_empty() {
        node.score().unwrap_or_default().points().to_string()
    } else if mover == expected_mover {
        format!("({children})")
    } else if mover == Side::First {
        format!("max({children})")
    } else {
        format!("min({children})")
    }
}

/// Writes the searched children of `node` side by side, each after the `name` of its move.
fn write_children<G: Game>(node: &Node<G>, name: &impl Fn(&G, G::Move) -> String) -> String {
    let next_mover = node.position().turn().other();
    let mut text = String::new();
    for child in node.children().filter(|child| child.score().is_some()) {
        let mv = child.last_move().expect("only the root has no move");
        let label = write_label(&name(node.position(), mv));
        let child_text = label + &write_node(&child, next_mover, name);
        let brackets_touch = text.ends_with(')') && child_text.starts_with('(');
        if !text.is_empty() && !brackets_touch {
            text.push(' ');
        }
        text.push_str(&child_text);
    }
    text
}

/// Writes the label of a move called `name`, such as `left:`. The name is quoted if it has a space
/// or a character that means something in a tree.
fn write_label(name: &str) -> String {
    let is_special =
        |character: char| character.is_whitespace() || "()[],:\"“”".contains(character);
    if name.is_empty() {
        String::new()
    } else if name.contains(is_special) {
        let quotable = name.replace(['"', '“', '”'], "'").replace(['\r', '\n'], " ");
        format!("\"{quotable}\":")
    } else {
        format!("{name}:")
    }
}
