//! Guesses that steer the Kalah solver. They change how long a proof takes, never its result.
//!
//! A guess is the lead that the side to move can expect from the beans in play, in points.

use super::gain::best_capture;
use crate::core::kalah::rows::{self, Layout, Row, Rows};
use crate::search::limit::{Meter, Searched};

/// The points for a bean that a side is sure to get.
const BEAN: i32 = 64;
/// The points for a bean that is potted while looking ahead. They are more, since potting shortens
/// a proof.
pub const POTTED_BEAN: i32 = 90;
/// The points that the mover loses for each bean that its opponent threatens to capture.
const THREATENED_BEAN: i32 = 20;
/// More points than any guess has.
const INFINITY: i32 = 1 << 20;

/// The most holes in a row.
const MOST_HOLES: u8 = 8;
/// A fuller hole counts as having this many beans.
const MOST_BEANS: u8 = 15;

/// The points that a hole is worth, according to where its beans would fall if it were sown.
struct HoleWeights {
    /// If they stop short of the pot. That is a spare move, which keeps the row from running dry.
    spare_move: i32,
    /// If the last one falls in the pot.
    extra_move: i32,
    /// For each bean in either of those cases, since it stays on its own side.
    kept: i32,
    /// For each such bean again, for each hole between it and the pot.
    kept_per_step: i32,
    /// If they run on past the pot.
    overflow: i32,
    /// In that case, for each bean that falls in its own row or pot first.
    overflow_kept: i32,
    /// Taken off for each bean that falls in the opponent's row.
    given: i32,
    /// For each bean that comes all the way round.
    lapped: i32,
}

// The weights were tuned to visit the fewest nodes. That gives other values than predicting the
// result would, since a quick proof beats a wide margin.
const OWN_WEIGHTS: HoleWeights = HoleWeights {
    spare_move: 64,
    extra_move: 75,
    kept: 24,
    kept_per_step: 4,
    overflow: 4,
    overflow_kept: 8,
    given: 8,
    lapped: 60,
};
const ENEMY_WEIGHTS: HoleWeights = HoleWeights {
    spare_move: 56,
    extra_move: 64,
    kept: 16,
    kept_per_step: 4,
    overflow: -10,
    overflow_kept: 11,
    given: 5,
    lapped: 60,
};

/// The points of each hole of a row, for each number of beans in it.
type RowPoints = [[i16; MOST_BEANS as usize + 1]; MOST_HOLES as usize];

impl HoleWeights {
    /// The points of a hole that has `beans` and is `distance` steps from the pot, in a row of
    /// `holes`.
    fn hole_points(&self, beans: i32, distance: i32, holes: i32) -> i32 {
        if beans == 0 {
            return 0;
        }
        if beans <= distance {
            let for_the_move = if beans == distance { self.extra_move } else { self.spare_move };
            let per_bean = self.kept + self.kept_per_step * (distance - 1);
            return for_the_move + per_bean * beans;
        }
        let past_the_pot = beans - distance;
        let given = past_the_pot.min(holes);
        let lapped = past_the_pot - given;
        self.overflow + self.overflow_kept * distance - self.given * given + self.lapped * lapped
    }

    /// Works out in advance the points of every hole in a row of `holes`, for every number of
    /// beans.
    fn row_points(&self, holes: u8) -> RowPoints {
        let holes = i32::from(holes);
        std::array::from_fn(|index| {
            let distance = holes - index as i32;
            std::array::from_fn(|beans| self.hole_points(beans as i32, distance, holes) as i16)
        })
    }
}

/// The points that `table` gives to the hole at `index` of `row`.
#[inline(always)]
fn points_of_hole(table: &RowPoints, row: Row, index: u8) -> i32 {
    let beans = rows::beans(row, index).min(MOST_BEANS);
    i32::from(table[usize::from(index)][usize::from(beans)])
}

/// Makes quick guesses about positions under one set of rules, all for the side to move.
pub struct Guesser {
    layout: Layout,
    own_points: RowPoints,
    enemy_points: RowPoints,
}

impl Guesser {
    /// A guesser for games with this `layout`.
    pub fn new(layout: Layout) -> Self {
        Guesser {
            layout,
            own_points: OWN_WEIGHTS.row_points(layout.holes),
            enemy_points: ENEMY_WEIGHTS.row_points(layout.holes),
        }
    }

    /// The mover's likely lead in `rows`, in points, without looking ahead.
    #[inline(always)]
    pub fn static_lead(&self, rows: Rows) -> i32 {
        let threatened = best_capture(rows.turned(), self.layout);
        self.lead_in_holes(rows) - THREATENED_BEAN * threatened
    }

    /// The mover's likely lead in `rows`, in points, by looking `depth` plies ahead.
    pub fn look_ahead(&self, rows: Rows, depth: i32, meter: &mut Meter) -> Searched<i32> {
        self.alpha_beta(rows, depth, -INFINITY, INFINITY, meter)
    }

    /// The points of the mover's holes, less those of the opponent's.
    #[inline(always)]
    fn lead_in_holes(&self, rows: Rows) -> i32 {
        let mut lead = 0;
        // Missing holes are empty and worth nothing, and the compiler unrolls a loop of fixed
        // length.
        for index in 0..MOST_HOLES {
            let own = points_of_hole(&self.own_points, rows.own, index);
            let enemy = points_of_hole(&self.enemy_points, rows.enemy, index);
            lead += own - enemy;
        }
        lead
    }

    /// The mover's likely lead in `rows` by a search of `depth` plies. It is exact between `alpha`
    /// and `beta`, and otherwise a bound.
    ///
    /// It is plain alpha-beta, since the search is too small to repay a table: O(b^(d/2)) to O(b^d)
    /// time for b holes and depth d, and O(d) space.
    fn alpha_beta(
        &self,
        rows: Rows,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Searched<i32> {
        if rows.is_over() {
            let lead = i32::from(rows::total(rows.own)) - i32::from(rows::total(rows.enemy));
            return Ok(BEAN * lead);
        }
        if depth == 0 {
            return Ok(self.lead_in_holes(rows) + BEAN * best_capture(rows, self.layout));
        }
        meter.tick()?;
        let mut best = -INFINITY;
        // Holes that earn another move are likeliest to be best, so they get the first of two
        // passes.
        for wants_extra_move in [true, false] {
            for index in (0..self.layout.holes).rev() {
                let beans = rows::beans(rows.own, index);
                let ends_in_pot = beans == self.layout.holes - index;
                if beans == 0 || ends_in_pot != wants_extra_move {
                    continue;
                }
                best = best.max(self.lead_after(rows, index, depth - 1, alpha, beta, meter)?);
                if best >= beta {
                    return Ok(best);
                }
                alpha = alpha.max(best);
            }
        }
        Ok(best)
    }

    /// The mover's likely lead if it sows the hole at `index`, looking `depth` plies past that
    /// move.
    #[inline(always)]
    fn lead_after(
        &self,
        rows: Rows,
        index: u8,
        depth: i32,
        alpha: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Searched<i32> {
        let sown = rows.sow(index, self.layout);
        let gain = POTTED_BEAN * i32::from(sown.potted);
        // The rest of the game has that much less to bring in.
        let alpha = alpha - gain;
        let beta = beta - gain;
        if sown.again {
            Ok(gain + self.alpha_beta(sown.rows, depth, alpha, beta, meter)?)
        } else {
            Ok(gain - self.alpha_beta(sown.rows.turned(), depth, -beta, -alpha, meter)?)
        }
    }
}
