//! The plain move generator against the fast one.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::board::squares;
use super::position::{Checkers, Piece};
use super::rules::{BoardSize, Captures, CheckersRules};
use crate::core::game::{Game, Side};

pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig { cases: 5000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Boards of every size, from sparse to crowded, whether or not a game could reach them.
pub fn any_position() -> impl Strategy<Value = Checkers> {
    let size = select(&[BoardSize::Four, BoardSize::Six, BoardSize::Eight]);
    let captures = select(&[Captures::Optional, Captures::Forced]);
    // A cell of 0 or 1 is a man of either side, 2 or 3 is a king, and anything higher is empty.
    let cells = (6..32usize).prop_flat_map(|kinds| prop::collection::vec(0..kinds, 32));
    let parts = (size, captures, select(&Side::BOTH), cells);
    parts.prop_filter_map("an empty board", |(size, captures, turn, cells)| {
        let pieces = squares(size.playable()).zip(cells).filter(|&(_, cell)| cell < 4);
        let pieces = pieces.map(|(square, cell)| {
            let side = Side::BOTH[cell % 2];
            let is_king = cell >= 2 || size.crowns(side, square);
            (square, if is_king { Piece::King(side) } else { Piece::Man(side) })
        });
        Checkers::from_pieces(CheckersRules::new(size).with_captures(captures), turn, pieces).ok()
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fast_moves_are_the_plain_ones(position in any_position()) {
        let plain = position.moves_square_by_square();
        let mut fast = Vec::new();
        position.add_moves(&mut fast);
        prop_assert_eq!(fast.len(), plain.len());
        prop_assert_eq!(position.can_move(), !plain.is_empty());
        prop_assert!(position.count_simple_moves().is_none_or(|count| count as usize == plain.len()));
        prop_assert_eq!(HashSet::<_>::from_iter(fast), HashSet::from_iter(plain));
    }
}

#[test]
fn a_move_limit_leaves_rules_usual_and_dropping_it_leaves_the_captures() {
    for size in [BoardSize::Four, BoardSize::Six, BoardSize::Eight] {
        let usual = CheckersRules::new(size);
        for captures in [Captures::Forced, Captures::Optional] {
            let rules = usual.with_captures(captures).with_move_limit(9).unwrap();
            assert_eq!(rules.are_usual(), captures == usual.captures());
            assert_eq!(rules.unlimited().captures(), captures);
        }
    }
}
