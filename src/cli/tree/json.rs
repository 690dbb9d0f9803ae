//! Writing a search tree as JSON.

use plyboard::{Bound, Node, Score, Window};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::classroom::labels::{Labelled, is_max, written_move};

/// A node that writes itself as JSON, so that a large tree is never copied in memory.
pub struct JsonNode<'a, G: Labelled>(pub Node<'a, G>);

impl<G: Labelled> Serialize for JsonNode<'_, G> {
    /// Writes the fields of this node, with its children last.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = &self.0;
        let score = node.value().map(|(score, _)| score.points());
        let window = node.window_after(0);
        let alpha = window.and_then(Window::alpha).map(Score::points);
        let beta = window.and_then(Window::beta).map(Score::points);
        let children: Vec<_> = node.children().map(JsonNode).collect();

        let mut fields = serializer.serialize_struct("Node", 7)?;
        fields.serialize_field("move", &written_move(node))?;
        fields.serialize_field("score", &score)?;
        fields.serialize_field("bound", bound_name(node))?;
        fields.serialize_field("player", &player_name(node))?;
        fields.serialize_field("alpha", &alpha)?;
        fields.serialize_field("beta", &beta)?;
        fields.serialize_field("children", &children)?;
        fields.end()
    }
}

/// The `bound` field of `node`, which says how its score relates to its true value.
fn bound_name<G: Labelled>(node: &Node<G>) -> &'static str {
    match node.value() {
        Some((_, Bound::Exact)) => "exact",
        Some((_, Bound::Lower)) => "lower",
        Some((_, Bound::Upper)) => "upper",
        None => "pruned",
    }
}

/// The `player` field of `node`, which says who is to move there. It is null once the game is over.
fn player_name<G: Labelled>(node: &Node<G>) -> Option<&'static str> {
    if node.outcome().is_some() {
        None
    } else if is_max(node) {
        Some("max")
    } else {
        Some("min")
    }
}
