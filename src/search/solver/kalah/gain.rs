//! What the mover can pot before the opponent has a say. Proofs rest on these counts, so they may
//! fall short of the truth but never exceed it.
//!
//! Every hole is tested at once: a set of holes is a word with the top bit of their bytes set.

use crate::core::kalah::rows::{self, ALL_HOLES, Layout, Row, Rows};

/// `LANDING[n]` is the hole in which `n` beans from the first hole end, if that is in the row.
const LANDING: [Row; 256] = {
    let mut landing = [0; 256];
    let mut beans = 1;
    while beans < 8 {
        landing[beans] = 0x80 << (8 * beans);
        beans += 1;
    }
    landing
};

/// `row` of eight holes, cut down to the last `holes` of them.
#[inline(always)]
fn last(row: Row, holes: u8) -> Row {
    row >> (64 - 8 * holes)
}

/// The most beans that the mover can capture without going round the board.
#[inline(always)]
pub fn best_capture(rows: Rows, Layout { holes, empty_capture }: Layout) -> i32 {
    // Turned round, the enemy's row lines up with the mover's.
    let facing = last(rows.enemy.swap_bytes(), holes);
    let prey = if empty_capture { last(ALL_HOLES, holes) } else { rows::occupied(facing) };
    let reached = (0..7).fold(0, |reached, index| {
        reached | LANDING[usize::from(rows::beans(rows.own, index))] << (8 * index)
    });
    rows::indices(reached & prey & !rows::occupied(rows.own))
        .map(|index| 1 + i32::from(rows::beans(facing, index)))
        .fold(0, i32::max)
}

/// Beans that the mover is sure to pot in this turn: it takes the extra moves, nearest the pot
/// first so that none spoils another, and then its best capture or a sowing past the pot.
#[inline(always)]
pub fn sure_gain(mut rows: Rows, layout: Layout) -> i32 {
    let (holes, distances) =
        (last(ALL_HOLES, layout.holes), last(0x0102_0304_0506_0708, layout.holes));
    let mut extra_moves = 0;
    while let Some(bit) = (holes & !rows::occupied(rows.own ^ distances)).checked_ilog2() {
        rows = rows.sow(bit as u8 / 8, layout).rows;
        extra_moves += 1;
    }
    // Subtracting borrows the top bit from each hole that has fewer beans than its distance.
    let passes_pot = holes & (((rows.own | ALL_HOLES) - distances) | rows.own) != 0;
    extra_moves + best_capture(rows, layout).max(passes_pot.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn row(beans: &[u8]) -> Row {
        beans.iter().rev().fold(0, |row, &count| row << 8 | Row::from(count))
    }

    /// The most that any way of playing the turn pots.
    fn best_turn(rows: Rows, layout: Layout) -> i32 {
        let pots = |index| {
            let sown = rows.sow(index, layout);
            let goes_on = sown.again && !sown.rows.is_over();
            i32::from(sown.potted) + if goes_on { best_turn(sown.rows, layout) } else { 0 }
        };
        rows::filled(rows.own).map(pots).max().unwrap_or(0)
    }

    #[test]
    fn extra_moves_come_before_the_capture() {
        let rows = Rows { own: row(&[1, 0, 0, 0, 2, 1]), enemy: row(&[1, 0, 0, 0, 7, 0]) };
        assert_eq!(sure_gain(rows, Layout { holes: 6, empty_capture: false }), 3 + 8);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn gains_agree_with_sowing(
            mut pairs in prop::collection::vec((0..5u8, 0..4u8), 1..=8),
            heap in prop_oneof![Just(0), 0..10u8, 120..136u8],
            place: prop::sample::Index,
            empty_capture: bool,
        ) {
            place.get_mut(&mut pairs).0 += heap;
            let (own, enemy): (Vec<u8>, Vec<u8>) = pairs.into_iter().unzip();
            let rows = Rows { own: row(&own), enemy: row(&enemy) };
            let layout = Layout { holes: own.len() as u8, empty_capture };
            prop_assume!(!rows.is_over());

            let direct = rows::filled(rows.own).filter(|&at| at + own[usize::from(at)] < layout.holes);
            let captured = direct.map(|at| rows.sow(at, layout).captured).max().unwrap_or(0);
            prop_assert_eq!(best_capture(rows, layout), captured.into());
            let (sure, best) = (sure_gain(rows, layout), best_turn(rows, layout));
            prop_assert!(sure <= best && (sure > 0) == (best > 0), "{sure} of {best}");
        }
    }
}
