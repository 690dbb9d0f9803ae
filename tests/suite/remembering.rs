//! What the program remembers of its player, through the real binary.
#![cfg(unix)]

use std::fs;

use crate::common::{Home, assert_has, fixture};

#[test]
fn one_word_continues_the_unfinished_game() {
    let home = Home::new();
    home.terminal("--size 6 --two-player").expect("to move").send("b2-c3\r").expect("Red to move");
    home.terminal("")
        .expect("type continue")
        .send("continue\r")
        .expect("6x6")
        .send("e5-d4\r")
        .expect("Red played");
    home.terminal("--plain")
        .expect("type continue")
        .send("continue\nc3xe5\n")
        .expect("Green plays C3xE5");
    let games = home.json(&["games"]);
    assert_eq!(games.as_array().unwrap().len(), 1);
    assert_eq!(games[0]["plies"], 3);
}

#[test]
fn a_finished_game_is_continued_only_once_another_try_has_a_new_move() {
    let home = Home::new();
    let mut pty = home.terminal("--two-player");
    pty.expect("Green to move").send("b1-c2\ra4-b3\rresign\r").expect("RED WINS");
    pty.send("review\rfirst\rplay\r").expect("two players · another try");
    assert_has(&home.run(&["--resume"], "").err, "no unfinished game");
    pty.send("d1-c2\r").expect("Red to move");
    home.terminal("").expect("Unfinished game (4x4 checkers, two players, another try)");
}

#[test]
fn an_entered_game_is_listed_with_its_names_and_length_and_opens_at_its_end() {
    let home = Home::new();
    let lines = "enter\n11-15 23-19 8-11\ntag Black Smith\ntag White Jones\nquit\n";
    home.terminal("--size 8 --plain").send(lines).end();
    let mut pty = home.terminal("");
    pty.expect("Your move").send("games\r").expect("Smith v Jones");
    assert_has(&crate::common::words(&pty.text()).join(" "), "unfinished 2 Smith v Jones");
    pty.send("\r").expect("Your notes: Smith v Jones").expect("move 2 of 2");
}

#[test]
fn results_count_by_game_and_level_with_helped_games_apart() {
    let home = Home::new();
    for (flags, lines) in [
        ("", "b1-c2\n"),
        ("", "hint\nb1-c2\n"),
        ("--coach", "b1-c2\n"),
        ("", "b1-c2\nundo\n"),
        ("--level easy", "b1-c2\n"),
        ("--size 6", "b2-c3\n"),
    ] {
        home.terminal(&format!("--plain {flags}")).send(&format!("{lines}resign\nquit\n")).end();
    }
    let mut pty = home.terminal("--level medium");
    pty.expect("Your move").send("n\r").expect("Against medium: 0 won, 0 drawn, 1 lost.");
    pty.expect("With help: 0 won, 0 drawn, 3 lost.")
        .send("qb1-c2\rresign\r")
        .expect("RED WINS")
        .expect("0 drawn, 2 lost");
    pty.send("games\r")
        .expect("7 games")
        .send("\x1b[C\x1b[C")
        .expect("Level▾")
        .send("\r")
        .expect("checkers · easy");
}

#[test]
fn the_dialog_opens_on_the_last_choices() {
    let home = Home::new();
    home.store("choices.json", fixture("choices-1.json"));
    let mut pty = home.terminal("");
    pty.expect("4x4 checkers · medium")
        .send("n\r")
        .expect("[Kalah]")
        .expect("[easy]")
        .expect("[North (second)]");
    pty.expect("[even if empty]").send("\x1b[D\r").expect("8x8 checkers · easy");
    home.terminal("").expect("Your move").send("n\r").expect("[8x8 checkers]");
}

#[test]
fn a_failed_save_is_shown_over_an_opened_game() {
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    let mut pty = home.terminal("--open a.pdn --save nowhere/b.pdn");
    pty.expect("help  close").expect("Cannot save the game to nowhere/b.pdn");
}

#[test]
fn studying_a_set_up_leaves_the_game_beneath_in_its_own_file() {
    let home = Home::new();
    let mut pty = home.terminal("--two-player");
    pty.expect("Green to move")
        .send("b1-c2\r")
        .expect("Red to move")
        .send("n\r\x1b[B\x1b[B\x1b[C\x1b[C\rv");
    pty.expect("Your set-up")
        .send("\x1b")
        .expect("Set up 4x4")
        .send("qq")
        .send("a4-b3\r")
        .expect("Red played");
    assert_eq!(home.json(&["games"]).as_array().unwrap().len(), 1);
}

#[test]
fn damaged_progress_is_reported_and_never_overwritten() {
    let sound = fixture("puzzles-2.json");
    let cut_short = &sound[..sound.len() / 2];
    let wrong_type = sound.replace("930", "\"high\"");
    for text in [cut_short, &wrong_type, "", "[]"] {
        let home = Home::new();
        let path = home.store("puzzles.json", text);
        // A puzzle that is left after a hint is one that would be stored.
        let ran = home.run(&["puzzle"], "hint\nquit\n");
        assert_has(&ran.err, "puzzles.json: it is damaged");
        assert_has(&ran.out, "Puzzle 1");
        assert_has(&home.run(&["stats"], "").err, "puzzles.json: it is damaged");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        assert_eq!(fs::read_dir(home.saves()).unwrap().count(), 1);
    }
}

#[test]
fn choices_that_cannot_be_read_are_never_overwritten() {
    let sound = fixture("choices-2.json");
    let cut_short = &sound[..sound.len() / 2];
    let wrong_type = sound.replace("false", "7");
    for text in [cut_short, &wrong_type, "", "{\"version\": 3}"] {
        let home = Home::new();
        let path = home.store("choices.json", text);
        home.terminal("").expect("choices.json").send("theme slate\r").expect("for this run only");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
