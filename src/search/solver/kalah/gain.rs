//! What the mover can pot before the opponent has a say. Proofs rest on these counts, so they may
//! fall short of the truth but never exceed it.
//!
//! A row is one word with a byte for each hole, the first hole lowest, so every hole can be tested
//! at once. A *set* of holes is such a word with only the top bit of each of their bytes set.

use crate::core::kalah::rows::{self, ALL_HOLES, Layout, Row, Rows};

/// The set that has only the first hole.
const FIRST_HOLE: Row = 0x80;
/// How far each hole of a row of eight is from the pot: 8 steps for the first, and 1 for the last.
const DISTANCES_TO_POT: Row = 0x0102_0304_0506_0708;

/// `LANDING[n]` is the set that has the hole in which `n` beans from the first hole end. It is
/// empty if there are no beans, or they go beyond the eighth hole.
const LANDING: [Row; 256] = {
    let mut landing = [0; 256];
    let mut beans = 1;
    while beans < 8 {
        landing[beans] = FIRST_HOLE << (8 * beans);
        beans += 1;
    }
    landing
};

/// Turns a `row` of eight holes into a shorter one, made of its last `holes` holes.
#[inline(always)]
fn shortened(row: Row, holes: u8) -> Row {
    row >> (64 - 8 * holes)
}

/// The most beans that the mover can capture by one move that does not go round the board.
#[inline(always)]
pub fn best_capture(rows: Rows, layout: Layout) -> i32 {
    // Reversed, the enemy's row has each hole's beans in the byte of the mover's hole that faces
    // it.
    let facing = shortened(rows.enemy.swap_bytes(), layout.holes);
    let facing_enough = if layout.empty_capture {
        shortened(ALL_HOLES, layout.holes)
    } else {
        rows::occupied(facing)
    };
    let mut landings = 0;
    // The eighth hole's beans always leave the row.
    for index in 0..7 {
        let beans = rows::beans(rows.own, index);
        landings |= LANDING[usize::from(beans)] << (8 * index);
    }
    let empty = !rows::occupied(rows.own);

    let mut best = 0;
    for index in rows::indices(landings & empty & facing_enough) {
        // The bean that lands is potted along with those that face it.
        best = best.max(1 + i32::from(rows::beans(facing, index)));
    }
    best
}

/// The beans that the mover is sure to pot in this turn. It takes the extra moves, nearest the pot
/// first so that none spoils another, and then its best capture or a sowing past the pot.
#[inline(always)]
pub fn sure_gain(mut rows: Rows, layout: Layout) -> i32 {
    let mut extra_moves = 0;
    while let Some(index) = last_extra_move(rows.own, layout.holes) {
        rows = rows.sow(index, layout).rows;
        extra_moves += 1;
    }
    let by_sowing = if can_reach_pot(rows.own, layout.holes) { 1 } else { 0 };
    extra_moves + best_capture(rows, layout).max(by_sowing)
}

/// Of the holes in `row` that have just enough beans to reach the pot, the index of the nearest to
/// it.
#[inline(always)]
fn last_extra_move(row: Row, holes: u8) -> Option<u8> {
    // A byte of this is zero where a hole's beans equal its distance.
    let differences = row ^ shortened(DISTANCES_TO_POT, holes);
    let exact = shortened(ALL_HOLES, holes) & !rows::occupied(differences);
    let highest_bit = exact.checked_ilog2()?;
    Some(highest_bit as u8 / 8)
}

/// Whether any hole of `row` has enough beans to reach the pot.
#[inline(always)]
fn can_reach_pot(row: Row, holes: u8) -> bool {
    // Set the top bit of every byte, and subtract the distances. A hole with too few beans borrows
    // that bit.
    let after_borrowing = (row | ALL_HOLES) - shortened(DISTANCES_TO_POT, holes);
    // A hole of 128 beans or more has a top bit of its own, and plenty of beans.
    let reaching = (after_borrowing | row) & shortened(ALL_HOLES, holes);
    reaching != 0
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
        let mut best = 0;
        for index in rows::filled(rows.own) {
            let sown = rows.sow(index, layout);
            let mut potted = i32::from(sown.potted);
            if sown.again && !sown.rows.is_over() {
                potted += best_turn(sown.rows, layout);
            }
            best = best.max(potted);
        }
        best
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

            let direct = rows::filled(rows.own).filter(|&hole| hole + own[usize::from(hole)] < layout.holes);
            let captured = direct.map(|hole| rows.sow(hole, layout).captured).max().unwrap_or(0);
            prop_assert_eq!(best_capture(rows, layout), captured.into());
            let sure = sure_gain(rows, layout);
            let best = best_turn(rows, layout);
            prop_assert!(sure <= best, "{sure} of {best}");
            prop_assert_eq!(sure > 0, best > 0, "{} of {}", sure, best);
        }
    }
}
