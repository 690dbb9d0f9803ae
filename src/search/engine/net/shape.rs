//! The size of the net, what it is told and the scale of its weights, shared with its trainer.
//!
//! A file of weights is 16-bit little-endian words: the [`VERSION`], and then the [`Weights`] in the
//! order of their fields.

use bytemuck::{Pod, Zeroable};

/// Changes with the layout of the file.
pub const VERSION: i16 = 2;
/// What a weight of 1 is stored as.
pub const ONE: i16 = 8192;
/// The points that an output of 1 stands for: a lead that makes a win e times as likely as a loss.
pub const POINTS: f32 = 60.0;
/// The mover's men and kings, then the opponent's, on each of 32 squares as the mover sees them.
pub const INPUTS: usize = 128;
/// The units of the first layer. Each is the product of two sums, and so can mean "this and that".
pub const FIRST: usize = 128;
pub const SUMS: usize = 2 * FIRST;
/// The units of the second layer, and of the third.
pub const LATER: usize = 16;
/// The stages of the game, by the pieces left. Each has a first layer of its own.
pub const STAGES: usize = 4;
/// The later layers come twice for each stage: without kings on the board, and with them.
pub const HEADS: usize = 2 * STAGES;
/// The number of different [`hints`].
pub const HINTS: usize = 64 + 4 + 45;

/// Every weight of the net.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    /// For each stage, a row for each input and then the biases.
    pub first: [[[f32; SUMS]; INPUTS + 1]; STAGES],
    pub heads: [Head; HEADS],
}

/// The layers after the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// A row for each unit of the second layer.
    pub second: [[f32; FIRST]; LATER],
    /// What each hint adds to the second layer, which needs no other biases.
    pub hints: [[f32; LATER]; HINTS],
    /// What each unit of the second layer adds to the third, and then the biases.
    pub third: [[f32; LATER]; LATER + 1],
    /// The weights of the second layer and of the third in the output.
    pub outputs: [[f32; LATER]; 2],
}

impl Weights {
    /// The weights in a file, if it has this version and size.
    pub fn read(bytes: &[u8]) -> Option<Box<Weights>> {
        let (words, mut weights) =
            (bytes.strip_prefix(&VERSION.to_le_bytes())?, bytemuck::zeroed_box());
        let numbers: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights));
        for (number, &word) in numbers.iter_mut().zip(words.as_chunks().0) {
            *number = f32::from(i16::from_le_bytes(word)) / f32::from(ONE);
        }
        (words.len() == 2 * numbers.len()).then_some(weights)
    }
}

/// The stage and the head for these `counts` of the mover's men and kings, then the opponent's.
#[inline(always)]
pub fn parts(counts: [usize; 4]) -> (usize, usize) {
    let pieces: usize = counts.iter().sum();
    let stage = usize::from(pieces > 8) + usize::from(pieces > 12) + usize::from(pieces > 16);
    (stage, 2 * stage + usize::from(counts[1] + counts[3] > 0))
}

/// Three facts that are hard to learn square by square: the squares to which each side can step
/// safely, who has the opposition and whether the mover is attacked, and the lead in pieces and kings.
///
/// The `sets` are those of the `counts`, with eight bits to a row and the mover going up.
#[inline(always)]
pub fn hints(sets: [u64; 4], empty: u64, counts: [usize; 4]) -> [usize; 3] {
    let (own, enemy) = (sets[0] | sets[1], sets[2] | sets[3]);
    let (own_steps, danger) = safe_steps([own, sets[1]], [enemy, sets[3]], empty);
    let (enemy_steps, _) = safe_steps([sets[3], enemy], [sets[1], own], empty);
    let opposition = ((own | enemy) & 0x00ff_00ff_00ff_00ff).count_ones() as usize % 2;
    let lead = (counts[0] + counts[1] + 4).saturating_sub(counts[2] + counts[3]).min(8);
    let king_lead = (counts[1] + 2).saturating_sub(counts[3]).min(4);
    [
        8 * own_steps.min(7) + enemy_steps.min(7),
        64 + 2 * usize::from(own & danger != 0) + opposition,
        68 + 5 * lead + king_lead,
    ]
}

/// How many squares the pieces that go `up` and `down` can step to without being taken, and the squares
/// that can be jumped now. The opponent's pieces are those that jump from `above` and from `below`.
#[inline(always)]
fn safe_steps([up, down]: [u64; 2], [above, below]: [u64; 2], empty: u64) -> (usize, u64) {
    let (mut steps, mut danger) = (0, 0);
    for by in [7, 9] {
        steps |= (up << by) & !(above >> by) | (down >> by) & !(below << by);
        danger |= (above >> by) & (empty << by) | (below << by) & (empty >> by);
    }
    ((steps & empty & !danger).count_ones() as usize, danger)
}
