//! Advice and the review of a game, through the binary.

use crate::common::{Home, assert_has, run};

#[test]
fn review_names_the_mistakes() {
    let home = Home::with_file("a.pdn", "[GameType \"21,B,4,4,A0,1\"] b1-a2 c4-b3 *");
    let small = home.json(&["review", "a.pdn"]);
    assert_eq!(small["mistakes"][0]["move"], "B1-A2");
    assert_eq!(small["mistakes"][1]["better"], "A4-B3");
    assert_has(small["mistakes"][1]["comment"].as_str().unwrap(), "threw away a win");

    home.write("b.pdn", "[FEN \"B:W22,30,31:B1,2,14\"] 1. 14-18 22x15 *");
    let large = home.run(&["review", "b.pdn"], "").out;
    assert_has(&large, "Move 1: Black's 14-18 (~");
    assert_has(&large, "estimates, in men");
}

#[test]
fn a_lost_game_gets_its_turning_point_on_any_number_of_threads() {
    let home = Home::new();
    let review = |moves: &str, flags: &[&str]| {
        home.write("a.pdn", moves);
        home.json(&[&["review", "a.pdn"], flags].concat())
    };
    // Black resigns in a level game, so no move is a mistake.
    let resigned = review("1. 9-13 22-18 0-1", &["--threads", "1"]);
    assert_eq!(resigned["doubt"]["move"], "9-13");
    assert_eq!(resigned["mistakes"][0], serde_json::Value::Null);
    assert_has(resigned["doubt"]["comment"].as_str().unwrap(), "may be where the game turned");
    assert_eq!(review("1. 9-13 22-18 0-1", &["--threads", "3"]), resigned);
    assert!(review("1. 11-15 1/2-1/2", &[])["doubt"].is_null());
    // A move that is proved to hold the draw is not doubted.
    assert!(review("[GameType \"21,B,4,4,A0,1\"] b1-c2 0-1", &[])["doubt"].is_null());
    // Nor is a move of a game that was lost before it.
    assert!(review("[FEN \"W:W30:BK22,K23\"] 30-25 22x29 1-0", &[])["doubt"].is_null());
    assert_has(
        &home.run(&["review", "a.pdn"], "").out,
        "not start level: from its first position, Black wins in",
    );
}

#[test]
fn a_review_is_written_into_the_game_once() {
    let game = "[GameType \"21,B,4,4,A0,1\"]\n1. b1-a2 {Mine.} c4-b3 2. d1-c2 b3xd1 *\n";
    let printed = Home::with_file("in.pdn", game).run(&["review", "in.pdn", "--pdn"], "").out;
    let flat = printed.replace('\n', " ");
    assert_has(&flat, "1. b1-a2? {Mine. Review: Green's B1-A2 (loses in 3) threw away a draw.");
    assert_has(&flat, "(1. b1-c2 ");
    assert_eq!(
        Home::with_file("in.pdn", &printed).run(&["review", "in.pdn", "--pdn"], "").out,
        printed
    );
}

#[test]
fn exact_advice_and_estimates_read_differently() {
    let small = run("--coach", "hint\n").out;
    assert_has(&small, "Coach (exact, in moves to the end):");
    assert_has(&small, "  B1-A2 loses in 3\n");
    assert_has(&small, "draws with best play.");
    let large = run("--coach --size 8", "").out;
    assert_has(&large, "Coach (estimates, in men):");
    assert_eq!(large.matches(" ~").count(), 7);
}
