//! The generator for house rules, against what must hold of any move.

use proptest::prelude::*;
use proptest::sample::select;

use crate::core::checkers::board::{Bitboard, between};
use crate::core::checkers::position::{Checkers, Piece};
use crate::core::checkers::rules::Captures;
use crate::core::checkers::tests::{any_position, seeded};
use crate::core::checkers::variant::Variant;
use crate::core::game::{Game, Side};
use crate::core::notation::Notation;

/// Any board, under any combination of rules that has a house rule about moves.
fn any_house_position() -> impl Strategy<Value = Checkers> {
    let captures = select(&[Captures::Optional, Captures::Forced, Captures::Longest]);
    let parts = (any_position(), select(&Variant::ALL), captures, any::<[bool; 3]>());
    parts.prop_filter_map(
        "no house rule",
        |(board, variant, captures, [flying, backward, giveaway])| {
            let rules = board.rules().with_variant(variant).with_captures(captures);
            let rules = rules.with_flying_kings(flying).with_backward_captures(backward);
            let pieces = board.pieces_of(Side::First).chain(board.pieces_of(Side::Second));
            let position =
                Checkers::from_pieces(rules.with_giveaway(giveaway), board.turn(), pieces);
            position.ok().filter(|_| rules.has_house_moves())
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn under_english_rules_it_finds_the_english_moves(position in any_position()) {
        let mut found = Vec::new();
        position.add_house_moves(&mut found);
        let english = position.legal_moves();
        prop_assert!(found.iter().all(|mv| english.contains(mv)));
        for mv in english {
            prop_assert!(found.iter().any(|&other| position.is_same_move(mv, other)));
        }
    }

    #[test]
    fn the_quick_answers_agree_with_the_list_of_moves(position in any_house_position()) {
        let moves = position.legal_moves();
        prop_assert_eq!(position.outcome().is_some(), moves.is_empty());
        prop_assert_eq!(position.can_jump(), moves.iter().any(|mv| mv.jumps() > 0));
        prop_assert!(position.quick_move_count().is_none_or(|count| count as usize == moves.len()));
    }

    #[test]
    fn each_jump_passes_one_new_enemy_and_nothing_else(position in any_house_position()) {
        for mv in position.legal_capture_paths() {
            let path: Vec<_> = mv.path().collect();
            let others = (position.own | position.enemy) & !mv.from().bit();
            let mut taken: Bitboard = 0;
            for leg in path.windows(2) {
                let passed = between(leg[0], leg[1]) & others;
                prop_assert_eq!(passed.count_ones(), 1);
                prop_assert_eq!(passed & position.enemy & !taken, passed);
                prop_assert_eq!(leg[1].bit() & others, 0);
                taken |= passed;
            }
            let next = position.play(mv);
            prop_assert_eq!(next.own, position.enemy & !taken);
            let is_man = next.piece_at(mv.to()) == Some(Piece::Man(position.turn()));
            prop_assert!(!is_man || !position.rules().size().crowns(position.turn(), mv.to()));
        }
    }

    #[test]
    fn every_path_and_position_reads_back(position in any_house_position()) {
        prop_assert_eq!(Checkers::from_fen(position.rules(), &position.to_string()), Ok(position));
        let legal = position.legal_moves();
        for path in position.legal_capture_paths().into_iter().chain(legal.clone()) {
            let read = position.parse_move(&position.write_move(path)).unwrap();
            prop_assert!(legal.contains(&read));
            prop_assert_eq!(position.play(read), position.play(path));
        }
    }

    #[test]
    fn any_other_path_is_refused_with_a_reason(
        position in any_house_position(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 2..5),
    ) {
        let board: Vec<_> = crate::core::squares(position.rules().size().playable()).collect();
        let names: Vec<String> = picks.iter().map(|pick| pick.get(&board).to_string()).collect();
        for sign in ["-", "x"] {
            if let Err(refusal) = position.parse_move(&names.join(sign)) {
                prop_assert!(!refusal.to_string().ends_with(' '), "{refusal}");
            }
        }
    }
}
