//! The plain checkers evaluation, by an example and against the fast one.

use proptest::prelude::*;

use super::checkers::plain_terms;
use super::checkers_fast::{ENDING, fast_terms};
use crate::core::checkers::tests::{any_position, seeded};
use crate::core::{Checkers, Game, Notation};
use crate::search::evaluate::Evaluate;

#[test]
fn the_example_at_the_top_of_the_plain_file_is_right() {
    let start = Checkers::default();
    let position = start.play(start.parse_move("D1-C2").unwrap());
    let points: Vec<i32> = position.terms().iter().map(|(_, score)| score.points()).collect();
    assert_eq!(points, [0, 0, 2, 4, 3]);
    assert_eq!(position.evaluate().points(), 9);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fast_terms_are_the_plain_ones(position in any_position(), weights in any::<[i8; 9]>()) {
        let weights = weights.map(i32::from);
        let mut plain = plain_terms(&position, &weights);
        if position.total_pieces() as i32 > ENDING {
            // Before the ending, the fast evaluation leaves advancement out.
            plain[2] = 0;
        }
        prop_assert_eq!(&fast_terms(&position, weights)[..5], &plain);
    }
}
