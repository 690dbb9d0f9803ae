//! The plain checkers evaluation against the fast one.

use proptest::prelude::*;

use super::checkers::plain_terms;
use super::checkers_fast::{ENDING, fast_terms};
use crate::core::checkers::tests::{any_position, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fast_terms_are_the_plain_ones(position in any_position(), weights in any::<[i8; 9]>()) {
        let weights = weights.map(i32::from);
        let mut plain = plain_terms(&position, &weights);
        if position.total_pieces() as i32 > ENDING {
            plain[2] = 0;
        }
        prop_assert_eq!(&fast_terms(&position, weights)[..5], &plain);
    }
}
