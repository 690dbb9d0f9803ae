//! The engine's hidden methods for the net's trainer.

use std::sync::Arc;

use super::inputs::{base_points, input_bits};
use super::network::Net;
use crate::core::Checkers;
use crate::search::engine::Engine;

/// What the net's trainer in `examples/train` needs, which is not part of the API.
#[doc(hidden)]
impl Engine<Checkers> {
    /// Makes the engine use the net in `bytes`. Returns `None` if they are not a file of weights.
    pub fn with_net(self, bytes: &[u8]) -> Option<Self> {
        let net = Net::read(bytes)?;
        Some(Engine { net: Some(Arc::new(net)), context: None, ..self })
    }

    /// The net's inputs for `position`, as one bit for each, and the points that its output is
    /// added to.
    pub fn net_features(position: &Checkers) -> (u128, i32) {
        (input_bits(position), base_points(position))
    }
}
