//! The size of the net and the layout of its weights. The trainer in `examples/train` compiles this
//! file too.
//!
//! A file of weights is 16-bit little-endian words: the [`VERSION`], and then the [`Weights`] in
//! the order of their fields.

use bytemuck::{Pod, Zeroable};

use super::pieces::HINTS;

/// The version of the file's layout.
pub const VERSION: i16 = 2;
/// What a weight of 1 is stored as in the file.
pub const FILE_ONE: i16 = 8192;
/// The points that an output of 1 stands for: a lead that makes a win e (2.718) times as likely as
/// a loss.
pub const POINTS_PER_OUTPUT: f32 = 60.0;

/// The number of inputs: the mover's men and kings, then the opponent's, on each of 32 squares.
pub const INPUTS: usize = 128;
/// The units of the first layer. Each is the product of two sums, and so can mean "this and that".
pub const FIRST_UNITS: usize = 128;
/// The sums of the first layer. Unit `u` is the product of the sums `u` and `FIRST_UNITS + u`.
pub const SUMS: usize = 2 * FIRST_UNITS;
/// The units of the second layer, and also of the third.
pub const HEAD_UNITS: usize = 16;
/// The stages of the game, by the pieces left. Each has a first layer of its own.
pub const STAGES: usize = 4;
/// The number of heads. Each stage has one for when there are no kings on the board, and one for
/// when there are.
pub const HEADS: usize = 2 * STAGES;

/// Every weight of the net.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub first_layers: [FirstLayer; STAGES],
    pub heads: [Head; HEADS],
}

/// The weights of one stage's first layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FirstLayer {
    /// What each input adds to the sums while it is on.
    pub rows: [[f32; SUMS]; INPUTS],
    /// The sums while no input is on.
    pub biases: [f32; SUMS],
}

/// The weights of a *head*: the second and third layers, and the output.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// For each unit of the second layer, its weight for each unit of the first.
    pub second: [[f32; FIRST_UNITS]; HEAD_UNITS],
    /// What each hint, or fact about the position, adds to the second layer, which needs no other
    /// biases.
    pub hints: [[f32; HEAD_UNITS]; HINTS],
    /// What each unit of the second layer adds to the third.
    pub third: [[f32; HEAD_UNITS]; HEAD_UNITS],
    pub third_biases: [f32; HEAD_UNITS],
    /// What each unit of the second layer adds to the output.
    pub second_to_output: [f32; HEAD_UNITS],
    /// What each unit of the third layer adds to the output.
    pub third_to_output: [f32; HEAD_UNITS],
}

impl Weights {
    /// Reads the `bytes` of a file of weights. Returns `None` if its version or its size is wrong.
    pub fn read(bytes: &[u8]) -> Option<Box<Weights>> {
        let after_version = bytes.strip_prefix(&VERSION.to_le_bytes())?;
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        let numbers = weights.numbers_mut();
        if after_version.len() != size_of::<i16>() * numbers.len() {
            return None;
        }
        let (words, _) = after_version.as_chunks();
        for (number, &word) in numbers.iter_mut().zip(words) {
            *number = f32::from(i16::from_le_bytes(word)) / f32::from(FILE_ONE);
        }
        Some(weights)
    }

    /// All the weights as one list that can be changed, in the order of their file.
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}
