//! Entering a game from a score sheet, and the player's name and score in their own games.

use crate::common::{Home, assert_has, fixture};

/// Enters `input` on 8x8 and saves it. Returns the file's moves, and what was printed.
fn enter(input: &str) -> (String, String) {
    let home = Home::new();
    let ran = home.run(&["--size", "8"], format!("enter\n{input}\nsave a.pdn\n"));
    let moves = home.text("a.pdn").split("\n\n").nth(1).unwrap().trim().replace('\n', " ");
    (moves, ran.out + &ran.err)
}

const SHEET: &str = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20";

#[test]
fn a_slip_is_replaced_and_the_later_moves_and_notes_stay() {
    let notes = "goto 3.\ncomment Why?\ngoto 3...\n9-14\ngoto 3...\nmark !\ntag Result 1-0";
    let (moves, printed) = enter(&format!("{SHEET}\n{notes}\ngoto 3.\nreplace 3-8"));
    assert_eq!(
        moves,
        "1. 11-15 23-19 2. 8-11 22-17 3. 3-8 {Why?} 3... 17-13! 4. 15-18 (4. 9-14) 4... 24-20 1-0"
    );
    assert_has(&printed, "3-8 replaces 4-8. Kept 3 later moves.\n");
}

#[test]
fn moves_that_become_illegal_are_named_and_undo_brings_them_back() {
    let slip = format!("{SHEET}\ngoto 2...\nreplace 26-23");
    let (moves, printed) = enter(&slip);
    assert_eq!(moves, "1. 11-15 23-19 2. 8-11 26-23 3. 4-8 *");
    assert_has(&printed, "Dropped as no longer legal: 17-13 15-18 24-20.");
    assert_eq!(enter(&format!("{slip}\nundo")).0, enter(SHEET).0);
}

#[test]
fn a_line_with_notes_that_become_illegal_stays_as_a_variation() {
    let (moves, _) = enter(&format!("{SHEET}\ncomment Precious.\ngoto 2...\nreplace 26-23"));
    assert_has(&moves, "26-23 (2... 22-17 3. 4-8 17-13 4. 15-18 24-20 {Precious.}) 3. 4-8 *");
}

#[test]
fn a_variation_is_not_merged_into_another_line() {
    let lines = format!("{SHEET}\ngoto 1...\n9-14 27-23\ngoto 2.");
    let (moves, printed) = enter(&format!("{lines}\nreplace 8-11"));
    assert_eq!(moves, enter(&lines).0);
    assert_has(&printed, "That move starts another line here.");
}

#[test]
fn entering_a_game_is_no_help_in_one_that_has_not_begun() {
    let helped = |input| Home::new().run(&[], input).out.contains("counts as helped");
    assert!(!helped("enter\nd1-c2\n"));
    assert!(helped("b1-c2\nenter\nd1-c2\n"));
}

#[test]
fn a_move_that_is_not_there_or_was_really_played_is_refused() {
    let (_, printed) = enter("11-15\ngoto 1...\nreplace 11-15");
    for refusal in ["White has no move 1 in this line", "That is the move already."] {
        assert_has(&printed, refusal);
    }
    let ran = Home::new().run(&[], "d1-c2\nreview\ngoto 1.\nreplace b1-a2\n");
    assert_has(&ran.err, "This move is part of your game");
}

#[test]
fn add_warns_of_the_same_game_and_not_of_another_with_its_moves() {
    let home = Home::with_file("a.pdn", "1. 9-13 *\n[Black \"Smith, A.\"] 1. 11-15 1-0");
    let question = |name| {
        home.run(&["--size", "8"], format!("enter\n11-15\ntag Black {name}\nsave a.pdn\nno\n")).out
    };
    assert_has(&question("Ann Smith"), "in the file already, as game 2 of 2");
    assert_has(&question("Bo A. Jones"), "The file holds 2 games");
}

#[test]
fn an_entered_game_counts_in_the_openings_and_not_in_the_rating() {
    let home = Home::new();
    home.store("entered.pdn", fixture("format-1-more/entered.pdn"));
    home.store("notes.pdn", fixture("format-1-more/entered.pdn").replace("Entered", "Unknown"));
    assert_eq!(home.json(&["openings", "--size", "8"])[0]["games"], 1);
    assert_eq!(home.json(&["stats"])[2]["wins"], 0);
}

#[test]
fn the_players_name_is_in_each_new_game_on_their_own_side() {
    let home = Home::new();
    home.store("player.json", fixture("player-1.json"));
    home.run(&[], "save a.pdn\nswap\nsave b.pdn\nname Bo\nsave c.pdn\n");
    assert_has(&home.text("a.pdn"), "[Black \"Zoë O'Neil\"]\n[White \"plyboard");
    assert_has(&home.text("b.pdn"), "medium\"]\n[White \"Zoë O'Neil\"]");
    assert_has(&home.text("c.pdn"), "[White \"Bo\"]");
}

#[test]
fn a_pair_of_ballot_games_has_a_score_that_is_kept_with_the_second() {
    let home = Home::new();
    let ballot = ["--size", "8", "--level", "random", "--ballot", "--moves", "11-15 23-19 8-11"];
    let first = home
        .run(&[&ballot[..], &["--side", "white"]].concat(), "22-17\nresign\nrematch\nsave a.pdn\n");
    assert_has(&first.out, "Pair so far: you 0, opponent 1.");
    assert_has(&home.text("a.pdn"), "[PlyboardPair \"lost\"]");
    home.store("a.pdn", home.text("a.pdn").replace("lost", "won"));
    let legal = home.run(&["--resume"], "moves\n").out;
    let mv = legal.split("Legal moves: ").nth(1).unwrap().split_whitespace().next().unwrap();
    assert_has(
        &home.run(&["--resume"], format!("{mv}\nresign\n")).out,
        "The pair is drawn: you 1, opponent 1.",
    );
}
