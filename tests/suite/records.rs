//! Nothing of a game is lost by opening, playing on, reviewing or saving it.

use std::fs;

use crate::common::{Home, assert_has, data, fixture};

/// What `save` writes, on one line, after `input` in the opened sample.
fn saved_after(home: &Home, input: &str) -> String {
    let ran = home.run(
        &["--open", data("annotated.pdn").to_str().unwrap()],
        format!("{input}save out.pdn\n"),
    );
    assert_eq!(ran.err, "");
    home.text("out.pdn").replace('\n', " ")
}

#[test]
fn an_opened_game_is_saved_whole_and_new_moves_are_variations() {
    for (input, new) in [("", ""), ("first\n10-14\n", "(1. 10-14 "), ("undo\n9-13\n", "(3. 9-13 ")]
    {
        let home = Home::new();
        let text = saved_after(&home, input);
        for part in
            ["[Date \"1994.08.15\"] [Black \"First\"] [White \"Second\"]", "{An exchange.}", new]
        {
            assert_has(&text, part);
        }
        let game = &home.json(&["games", "out.pdn"])[0];
        assert_eq!((&game["plies"], &game["result"]), (&6.into(), &"1/2-1/2".into()), "{text}");
    }
}

#[test]
fn notes_typed_into_a_saved_game_outlive_moves_and_undo() {
    let home = Home::new();
    let text =
        fixture("format-1/checkers-8x8.pdn").replace("16x7 *", "16x7 {Ouch.} *\nAsk about this.");
    let path = home.store("game.pdn", format!("[Site \"Train\"]\n{text}"));
    assert_has(&home.run(&["--resume"], "1-5\nundo\nundo\n").out, "Black plays 1-5");
    let text = fs::read_to_string(&path).unwrap();
    assert_has(&text, "[Site \"Train\"]");
    assert_has(&text, "16x7 {Ouch. Ask about this.}");
    assert_has(&home.run(&["--resume"], "redo\nredo\nreview\n").out, "After ply 4 of 4");
}

#[test]
fn leaving_a_review_where_the_game_stands_changes_nothing() {
    for (name, then, shown) in [
        ("checkers-4x4.pdn", "redo\n", "(move 2 of 12)"),
        ("checkers-6x6.pdn", "", "Result: Green wins (Red resigns)\nType new"),
    ] {
        let home = Home::with_saved(&format!("format-1/{name}"));
        let ran = home.run(&["--resume", "--number", "1"], format!("review\nplay\n{then}"));
        assert_eq!(ran.err, "");
        assert_has(ran.out.split("After ply").last().unwrap(), shown);
        let files = fs::read_dir(home.saves()).unwrap().map(|file| file.unwrap().path());
        assert_eq!(files.filter(|file| file.extension() == Some("pdn".as_ref())).count(), 1);
    }
}

#[test]
fn a_variation_is_resumed_where_it_was_left_and_the_result_stands() {
    let home = Home::with_saved("format-1/checkers-6x6.pdn");
    home.run(&["--resume", "--number", "1"], "review\nfirst\nf2-e3\n");
    assert_has(&home.run(&["--resume"], "a5-b4\nresign\n").out, "Result: Red wins (Green resigns)");
    assert_has(
        &home.run(&["--resume", "--number", "1"], "").out,
        "Result: Red wins (Green resigns)",
    );
    let games = home.json(&["games"]);
    assert_eq!((games.as_array().unwrap().len(), &games[0]["result"]), (1, &"1-0".into()));
}
