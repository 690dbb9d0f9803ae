//! A first evening: the lessons, and the first game.

use std::fs;

use serde_json::Value;

use crate::common::{Home, assert_has, fixture, words};

/// The first right move of each lesson that `lessons` has for `board`, a line each.
fn answers(lessons: &str, board: &str) -> String {
    let lessons: Vec<Value> = serde_json::from_str(lessons).unwrap();
    let mut lines = String::new();
    for lesson in lessons.iter().filter(|lesson| lesson["house"].is_null()) {
        if let Some(answer) = lesson["boards"][board]["answers"][0].as_str() {
            lines += &format!("{answer}\n");
        }
    }
    lines
}

#[test]
fn each_course_is_played_through_line_by_line_and_leads_to_a_game() {
    let checkers = include_str!("../../src/rules/checkers/lessons.json");
    let kalah = include_str!("../../src/rules/kalah/lessons.json");
    for (line, input) in [
        ("learn", answers(checkers, "4x4")),
        ("learn --size 6", answers(checkers, "6x6")),
        ("learn --size 8", answers(checkers, "8x8")),
        ("learn --game kalah", answers(kalah, "Kalah")),
    ] {
        let count = input.lines().count();
        let ran = Home::new().run(&words(line), input + "new\n");
        assert_eq!(ran.err, "");
        let mut expected = Vec::new();
        for number in 1..=count {
            expected.push(format!("Lesson {number} of {count}"));
            expected.push("Done".into());
        }
        let mut announced = Vec::new();
        for line in ran.out.lines() {
            if line.starts_with("Lesson ") || line.starts_with("Done!") {
                announced.push(line.split([':', '!']).next().unwrap());
            }
        }
        assert_eq!(announced, expected, "{line}");
        let (lessons, game) = ran.out.split_once("That was the last lesson").unwrap();
        assert_has(lessons, "The tree behind ");
        assert_has(game, "You have no rating yet, so you play strength ");
    }
}

#[test]
fn a_wrong_move_is_played_and_punished_and_then_tried_again() {
    let home = Home::new();
    let ran = home.run(&["learn"], "learn 3\na2-b3\nfen\nhint\nsolution\nresign\nskip\nlearn 99\n");
    let (failure, retry) = ran.out.split_once("Not yet.").unwrap();
    assert_has(failure, "Green plays A2-B3\nRed plays A4xC2\n");
    for part in ["B:Wa4:Ba2,d3\n", "piece on D3", "The solution is D3-C4.", "Lesson 4 of 8"] {
        assert_has(retry, part);
    }
    assert!(!ran.out.contains("Done!"));
    assert_has(&ran.err, "This is a lesson, and resign is for a game.");
    assert_has(&ran.err, "numbered 1 to 8");
}

#[test]
fn lessons_go_on_from_stored_progress_and_are_not_games() {
    let home = Home::new();
    let path = home.store("lessons.json", fixture("lessons-1.json"));
    assert_has(&home.run(&["learn"], "d3-c4\n").out, "Lesson 3 of 8");
    assert!(home.run(&["learn"], "").out.starts_with("Lesson 4 of 8"));
    assert!(home.run(&words("learn --game kalah"), "").out.starts_with("Lesson 2 of "));
    assert!(home.run(&words("learn --size 8"), "").out.starts_with("Lesson 1 of "));
    assert_eq!(home.json(&["games"]), Value::Array(Vec::new()));

    fs::write(&path, "{\"version\": 1, \"do").unwrap();
    let ran = home.run(&["learn"], "b1-c2\n");
    assert_has(&ran.out, "Done!");
    assert_has(&ran.err, "lessons.json: it is damaged");
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"version\": 1, \"do");
}

#[test]
fn the_game_after_the_lessons_keeps_the_opponent_that_was_chosen() {
    for (flags, manner) in [("--level hard", "checkers, hard"), ("--two-player", "two players")] {
        let ran = Home::new().run(&words(flags), "learn\nnew\n");
        assert_has(ran.out.split_once("Lesson 1 of 8").unwrap().1, manner);
    }
}

#[test]
fn giveaway_is_taught_after_the_moves_that_differ() {
    let ran = Home::new().run(&words("learn --flying-kings --giveaway"), "a4xd1\n");
    assert_has(&ran.out, "Lesson 1 of 2: The flying king");
    assert_has(&ran.out, "Lesson 2 of 2: Sparing a piece");
}

#[test]
fn numbers_can_be_hidden_in_a_lesson() {
    let ran = Home::new().run(&words("learn --size 8"), "numbers\n");
    let (with, without) = ran.out.split_once("now hidden").unwrap();
    assert_has(with, " 32");
    assert_has(without, "You are Black");
    assert!(!without.contains(" 32"), "{without}");
}

#[cfg(unix)]
#[test]
fn a_first_run_says_how_to_win_and_starts_on_the_ladder_unless_it_is_told_otherwise() {
    let home = Home::new();
    let mut pty = home.terminal("");
    pty.expect("strength ").expect("piece to win. Type learn to see how.").expect("hint*");
    pty.send("t").expect("(unrated)").send("\x7flearn\r").expect("Lesson 1 of 8");
    home.terminal("--level hard").expect("hard");
    home.terminal("--moves d1-c2 --side second").expect("medium");
    assert_has(&home.run(&[], "").out, "4x4 checkers, medium.");
}
