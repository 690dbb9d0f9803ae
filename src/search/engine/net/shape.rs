//! The size of the net and the scale of its weights, shared with its trainer.
//!
//! A file of weights is 16-bit little-endian words: the [`VERSION`], the first layer's row for each
//! input and its biases, and then for each phase the second layer's row for each of its units,
//! their biases, their weights in the output, and the output's bias.

/// Changes with the layout of the file.
pub const VERSION: i16 = 1;
/// The mover's men and kings, then the opponent's, on each of 32 squares as the mover sees them.
pub const INPUTS: usize = 128;
/// The units of the first layer, which every phase shares.
pub const FIRST: usize = 128;
/// The units of each phase's second layer.
pub const SECOND: usize = 16;
/// The stages of the game, by the pieces left, that have later layers of their own.
pub const PHASES: usize = 4;
/// What a weight of 1 is stored as, and the most that a unit gives.
pub const ONE: i16 = 512;
/// The points that an output of 1 stands for: a lead that makes a win e times as likely as a loss.
pub const POINTS: f32 = 60.0;

/// The words of one phase.
pub const PHASE_WORDS: usize = SECOND * (FIRST + 2) + 1;
/// The words that the phases share.
pub const SHARED_WORDS: usize = (INPUTS + 1) * FIRST;

/// The phase of a position with this many `pieces`.
#[inline]
pub fn phase(pieces: u32) -> usize {
    usize::from(pieces > 8) + usize::from(pieces > 12) + usize::from(pieces > 17)
}
