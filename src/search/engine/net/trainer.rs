//! The engine's hidden methods for the net's trainer.

use std::sync::Arc;

use super::inputs::features;
use super::network::Net;
use crate::core::Checkers;
use crate::search::engine::Engine;

/// What the net's trainer in `examples/train` needs, which is not part of the API.
#[doc(hidden)]
impl Engine<Checkers> {
    /// This engine with the net in `bytes`, if they are one.
    pub fn with_net(self, bytes: &[u8]) -> Option<Self> {
        Some(Engine { net: Some(Arc::new(Net::read(bytes)?)), context: None, ..self })
    }

    /// The net's inputs for `position`, a bit each, and the points that its output adds to.
    pub fn net_features(position: &Checkers) -> (u128, i32) {
        features(position)
    }
}
