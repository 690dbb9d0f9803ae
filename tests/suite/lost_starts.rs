//! The review of a game that was decided before its first move.

use crate::common::{Home, assert_has};

#[test]
fn a_side_that_starts_far_behind_has_no_turning_point() {
    // Black has four men against seven, which is too many pieces for a proof.
    for game in [
        "[FEN \"B:W21,22,23,26,27,30,31:B1,2,6,11\"] 1. 11-15 22-18 2. 15x22 26x17 0-1",
        "[FEN \"W:W21,22,23,26,27,30,31:B1,2,6,15\"] 1... 22-18 2. 15x22 26x17 3. 6-10 0-1",
    ] {
        let review = Home::with_file("a.pdn", game).run(&["review", "a.pdn"], "").out;
        assert!(!review.contains("turned"), "{review}");
        assert_has(&review, "from its first position, White seems to be winning.");
    }
}
