//! A search tree as JSON.

use plyboard::{Bound, Node, Score, Window};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::lesson::labels::{Labelled, by_turn, written};

/// A node that writes itself as JSON, so that a large tree is never copied in memory.
pub struct JsonNode<'a, G: Labelled>(pub Node<'a, G>);

impl<G: Labelled> Serialize for JsonNode<'_, G> {
    /// Writes the node's fields, with its children last.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (node, window) = (&self.0, self.0.window_after(0));
        let (score, bound) = node.value().unzip();
        let bound = bound.map_or("pruned", |bound| match bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        });
        let player = node.outcome().is_none().then(|| by_turn(node, "max", "min"));
        let mut fields = serializer.serialize_struct("Node", 7)?;
        fields.serialize_field("move", &written(node))?;
        fields.serialize_field("score", &score.map(Score::points))?;
        fields.serialize_field("bound", bound)?;
        fields.serialize_field("player", &player)?;
        fields.serialize_field("alpha", &window.and_then(Window::alpha).map(Score::points))?;
        fields.serialize_field("beta", &window.and_then(Window::beta).map(Score::points))?;
        fields.serialize_field("children", &node.children().map(JsonNode).collect::<Vec<_>>())?;
        fields.end()
    }
}
