//! Guesses that steer the Kalah solver. They change how long a proof takes, never its result.

use super::gain::best_capture;
use crate::core::kalah::rows::{self, Layout, Rows};
use crate::search::limit::{Meter, Searched};

/// What one bean in the pot is worth in the points of this file.
const BEAN: i32 = 64;

/// How a hole's worth follows from its beans and its distance from the pot.
struct HoleWeights {
    /// For beans that stop short of the pot: a spare move, which keeps the row from running dry.
    spare_move: i32,
    /// For beans that end in the pot.
    extra_move: i32,
    /// For each bean of either kind, since it stays on its side.
    kept: i32,
    /// For each step that such a bean has left.
    kept_step: i32,
    /// For beans that run on past the pot.
    overflow: i32,
    /// For each of those that falls on the way to the pot.
    overflow_kept: i32,
    /// Against each that falls on the other side.
    given: i32,
    /// For each that comes all the way round.
    lapped: i32,
}

/// The weights of the mover's row and of the other. They were tuned to visit the fewest nodes,
/// which gives other values than predicting the result would: a quick proof beats a wide margin.
#[rustfmt::skip]
const WEIGHTS: [HoleWeights; 2] = [
    HoleWeights { spare_move: 64, extra_move: 75, kept: 24, kept_step: 4, overflow: 4, overflow_kept: 8, given: 8, lapped: 60 },
    HoleWeights { spare_move: 56, extra_move: 64, kept: 16, kept_step: 4, overflow: -10, overflow_kept: 11, given: 5, lapped: 60 },
];

/// For each bean that the side that has just moved threatens to capture.
const THREAT: i32 = 20;
/// For each bean in the pot when looking ahead; above `BEAN`, since potted beans shorten a proof.
pub const POTTED: i32 = 90;

/// Wider than any guess.
const OPEN: i32 = 1 << 20;

/// Fuller holes count as having this many beans.
const FULLEST: u8 = 15;

/// The worth of each row, hole and number of beans.
type Worths = [[[i16; FULLEST as usize + 1]; 8]; 2];

/// Tabulates the weights for rows of `holes`.
fn tabulate(holes: u8) -> Worths {
    let holes = i32::from(holes);
    let worth = |w: &HoleWeights, distance: i32, beans: i32| match beans - distance {
        _ if beans == 0 => 0,
        past @ ..=0 => {
            beans * (w.kept + w.kept_step * (distance - 1))
                + if past < 0 { w.spare_move } else { w.extra_move }
        }
        past => {
            w.overflow + w.overflow_kept * distance - w.given * past.min(holes)
                + w.lapped * (past - holes).max(0)
        }
    };
    let hole = |w, index: usize| {
        std::array::from_fn(|beans| worth(w, holes - index as i32, beans as i32) as i16)
    };
    WEIGHTS.each_ref().map(|w| std::array::from_fn(|index| hole(w, index)))
}

/// Quick judgements of positions under one layout, all for the side to move.
pub struct Guesser {
    layout: Layout,
    worths: Worths,
}

impl Guesser {
    /// Prepares the tables for `layout`.
    pub fn new(layout: Layout) -> Self {
        Guesser { layout, worths: tabulate(layout.holes) }
    }

    /// The worth of the mover's holes less that of the others.
    #[inline(always)]
    fn balance(&self, rows: Rows) -> i32 {
        let worth = |side: usize, row, index| {
            let beans = usize::from(rows::beans(row, index).min(FULLEST));
            i32::from(self.worths[side][usize::from(index % 8)][beans])
        };
        // Missing holes are empty and worth nothing, and a loop of fixed length is unrolled.
        (0..8).map(|index| worth(0, rows.own, index) - worth(1, rows.enemy, index)).sum()
    }

    /// How well the mover stands, without looking ahead.
    #[inline(always)]
    pub fn standing(&self, rows: Rows) -> i32 {
        self.balance(rows) - THREAT * best_capture(rows.turned(), self.layout)
    }

    /// The mover's likely lead from here on, by a search of `depth` plies.
    ///
    /// Plain alpha-beta, extra moves first, since the search is too small to repay a table:
    /// O(b^(d/2)) to O(b^d) time for b holes, and O(d) space.
    pub fn look_ahead(&self, rows: Rows, depth: i32, meter: &mut Meter) -> Searched<i32> {
        self.alpha_beta(rows, depth, (-OPEN, OPEN), meter)
    }

    /// The search of [`look_ahead`](Self::look_ahead), within a window.
    fn alpha_beta(
        &self,
        rows: Rows,
        depth: i32,
        (alpha, beta): (i32, i32),
        meter: &mut Meter,
    ) -> Searched<i32> {
        if rows.is_over() {
            let lead = i32::from(rows::total(rows.own)) - i32::from(rows::total(rows.enemy));
            return Ok(BEAN * lead);
        }
        if depth == 0 {
            return Ok(self.balance(rows) + BEAN * best_capture(rows, self.layout));
        }
        meter.tick()?;
        let mut best = -OPEN;
        for extra_moves in [true, false] {
            for index in (0..self.layout.holes).rev() {
                let beans = rows::beans(rows.own, index);
                if beans == 0 || (beans == self.layout.holes - index) != extra_moves {
                    continue;
                }
                let sown = rows.sow(index, self.layout);
                let (gain, floor) = (POTTED * i32::from(sown.potted), alpha.max(best));
                let (rows, depth) = (sown.rows, depth - 1);
                best = best.max(if sown.again {
                    gain + self.alpha_beta(rows, depth, (floor - gain, beta - gain), meter)?
                } else {
                    gain - self.alpha_beta(
                        rows.turned(),
                        depth,
                        (gain - beta, gain - floor),
                        meter,
                    )?
                });
                if best >= beta {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }
}
