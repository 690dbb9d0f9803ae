//! What the searches can be told about a game to make them faster, stronger or more varied.
//!
//! Every method of [`Tuning`] has a default that is right for any game, so a game says only what it
//! has to add.

use std::sync::Arc;

use crate::core::Game;

/// The number of different values of [`Tuning::slot`].
pub const SLOTS: usize = 1024;

/// One strength of the ladder: how far the engine looks, and how badly it may judge what it sees.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    /// The depth in tenths of a ply. At 23 the engine looks two plies ahead, and for three moves in
    /// ten a third.
    pub depth_tenths: u8,
    /// The most points by which a position is misjudged. At 0 the engine uses its best evaluation,
    /// and otherwise the readable one.
    pub most_error: i32,
}

/// A ladder of strengths, the weakest first.
pub type Ladder = [Rung; 10];

/// The ladder whose rungs have these depths, in tenths of a ply, and these greatest errors.
pub fn ladder(depth_tenths: [u8; 10], most_errors: [i32; 10]) -> Ladder {
    std::array::from_fn(|index| Rung {
        depth_tenths: depth_tenths[index],
        most_error: most_errors[index],
    })
}

/// One strength of the ladder of a game that is solved at once: how often it falls short of perfect
/// play.
#[derive(Clone, Copy, Debug)]
pub struct Slips {
    /// How many moves in 100 are slips.
    pub percent_of_moves: u32,
    /// How many slips in 100 also overlook a piece that could be taken for nothing.
    pub percent_blind: u32,
    /// A slip still sees a win or a loss that comes within this many plies.
    pub plies_seen: u16,
}

/// The searches' knowledge of the game `G`, beyond its rules and its evaluation.
pub trait Tuning<G: Game> {
    /// The most points that a seeded tree search adds to a leaf or takes from it, to vary its play.
    #[inline]
    fn most_noise(&self) -> i32 {
        0
    }

    /// The ladder of strengths for games like `position`. The default was spaced by matches of
    /// Kalah; see docs/measurements.md.
    fn ladder(&self, _position: &G) -> Ladder {
        ladder([20, 34, 56, 78, 98, 117, 135, 159, 183, 210], [1; 10])
    }

    /// How often each rung slips, the weakest first, if the rungs play games like `position` by the
    /// solver.
    fn slips(&self, _position: &G) -> Option<[Slips; 10]> {
        None
    }

    /// A number below [`SLOTS`] that stands for `mv` in the engine's tables.
    ///
    /// A move need not be hashable, so the default scans the m legal moves for its place: O(m) time
    /// and space.
    fn slot(&self, position: &G, mv: G::Move) -> usize {
        let place = position.legal_moves().iter().position(|&other| other == mv);
        place.unwrap_or(0) % SLOTS
    }

    /// The key of `position` in the engine's table: a hash of everything that its value depends on.
    #[inline]
    fn table_key(&self, position: &G) -> u64 {
        position.key()
    }

    /// Appends the captures that the engine plays out before it scores `position`, and says whether
    /// the mover has to make one of them.
    #[inline]
    fn add_captures(&self, _position: &G, _moves: &mut Vec<G::Move>) -> bool {
        false
    }

    /// How many pieces `mv` wins in `position`, in a game whose captures the engine plays out.
    fn pieces_won(&self, _position: &G, _mv: G::Move) -> i32 {
        0
    }

    /// Whether the side to move has a capture that the engine would play out.
    #[inline]
    fn can_capture(&self, _position: &G) -> bool {
        false
    }

    /// Whether the side to move has a piece that its opponent threatens to capture.
    #[inline]
    fn is_threatened(&self, _position: &G) -> bool {
        false
    }

    /// How far one ply can be expected to move the score of a position with no capture, if that is
    /// known.
    #[inline]
    fn quiet_swing(&self, _position: &G) -> Option<i32> {
        None
    }

    /// Whether this game's net was trained for the rules of `position`.
    fn suits_net(&self, _position: &G) -> bool {
        false
    }

    /// The file of the opening book for the rules of `position`, if they have one.
    fn book(&self, _position: &G) -> Option<&'static [u8]> {
        None
    }

    /// The trained net that comes with this game, if there is one.
    fn net(&self) -> Option<Arc<dyn TrainedNet<G>>> {
        None
    }
}

/// The tuning of a game that has nothing to add to the defaults.
pub struct Untuned;

impl<G: Game> Tuning<G> for Untuned {}

/// The weights of a net that scores the positions of `G`. All of the engine's threads share them.
pub trait TrainedNet<G>: Send + Sync {
    /// A scorer for one thread of a search that will visit about `nodes` nodes.
    fn scorer(self: Arc<Self>, nodes: u64) -> Box<dyn NetScorer<G>>;
}

/// A net in use by one thread, which may keep work from one position to the next.
pub trait NetScorer<G> {
    /// The worth of `position` to the side to move.
    fn score(&mut self, position: &G) -> i32;
}
