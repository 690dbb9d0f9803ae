//! Agreed draws, through the binary.

use crate::common::{Home, assert_has, run};

#[test]
fn the_other_person_answers_and_the_result_is_saved() {
    let home = Home::new();
    let ran = home.run(&["--two-player", "--save", "a.pdn"], "draw\nno\ndraw\nb1-c2\ndraw\nyes\n");
    assert_has(
        &ran.out,
        "Green offers a draw. Does Red accept? (yes or no)\nThe draw is declined.",
    );
    assert_has(ran.out.split("Red offers a draw").nth(1).unwrap(), "\nResult: draw (agreed)\n");
    let game = &home.json(&["games", "a.pdn"])[0];
    assert_eq!(game["result"], "1/2-1/2");
    assert_eq!(game["plies"], 1);
    assert_has(&home.run(&["--open", "a.pdn"], "play\nundo\n").out, "Result: draw (agreed)");
}

#[test]
fn the_computer_accepts_a_settled_game_in_which_it_is_not_ahead() {
    assert_has(&run("", "draw\n").err, "too much play left");
    assert_has(&run("puzzle", "draw\n").err, "no draws in a puzzle");
    let offer = |flags: &str| run(&format!("--moves B1-A2,C4-D3,A2-B1,D3-C4 {flags}"), "draw\n");
    for level in ["random", "hard", "expert"] {
        let even = offer(&format!("--position B:WKc4:BKb1 --level {level} --move-limit 3"));
        assert_has(&even.out, "Result: draw (agreed)");
    }
    assert_has(&offer("--position B:WKc4,Ka4:BKb1").err, "it thinks that it is ahead");
    assert_has(
        &run("--game kalah --position S:1,1,9:1,1,5", "draw\n").out,
        "Result: draw (agreed)",
    );
}

#[test]
fn the_third_occurrence_on_4x4_suggests_a_draw() {
    let round = "b1-a2\nc4-d3\na2-b1\nd3-c4\n";
    let suggests =
        |input: String| run("--two-player --position B:WKc4:BKb1", input).out.contains("Type draw");
    assert!(!suggests(round.into()));
    assert!(suggests(round.repeat(2)));
}
