//! Reading and writing PDN files, through the binary.

use std::fs;
use std::path::Path;

use crate::common::{Home, assert_has, data, table};

/// Checks every file in `folder` against the table beside it, and returns how many there were.
fn check_collections(folder: &Path) -> usize {
    check_collections_with(folder, &[])
}

/// Does what [`check_collections`] does, with more `flags` for reading the files.
fn check_collections_with(folder: &Path, flags: &[&str]) -> usize {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "pdn")).collect();
    for path in &files {
        let whole_path = fs::canonicalize(path).unwrap();
        let games = Home::new().json(&[&["games", whole_path.to_str().unwrap()], flags].concat());
        let expected = table(&path.with_extension("tsv"));
        assert_eq!(games.as_array().unwrap().len(), expected.len(), "{path:?}");
        for (game, row) in games.as_array().unwrap().iter().zip(expected) {
            assert_eq!(game["number"].to_string(), row[0]);
            assert_eq!(game["error"].is_string(), row[1] == "error", "{path:?}: {game}");
            if row[1] != "error" {
                assert_eq!(game["plies"].to_string(), row[1], "{path:?}: {game}");
                assert_eq!(game["position"], row[2], "{path:?}: {game}");
            }
        }
    }
    files.len()
}

#[test]
fn the_projects_own_collections() {
    assert_eq!(check_collections(&data("")), 3);
}

#[test]
#[ignore = "needs PLYBOARD_PDN_DIR: a folder of .pdn files, each with its .tsv"]
fn real_collections() {
    let folder = std::env::var_os("PLYBOARD_PDN_DIR").expect("set PLYBOARD_PDN_DIR to a folder");
    assert!(check_collections(folder.as_ref()) > 0);
    let russian = Path::new(&folder).join("russian");
    if russian.is_dir() {
        assert!(check_collections_with(&russian, &["--rules", "russian"]) > 0);
    }
}

/// These files stand for what players have on disk. They must never be edited.
#[test]
fn games_saved_in_format_1_open_whole() {
    assert_eq!(check_collections(&data("format-1")), 4);
    for (name, input, parts) in [
        (
            "checkers-4x4.pdn",
            "rules\nredo\n",
            ["4x4 checkers, hard. You are Red.", "Jumping is compulsory", "(move 2 of 12)"],
        ),
        (
            "checkers-6x6.pdn",
            "undo\n",
            ["6x6 checkers, two players", "Result: Green wins (Red resigns)", "Red to move"],
        ),
        (
            "checkers-8x8.pdn",
            "undo\n",
            ["8x8 checkers, depth 5. You are Black.", "A capture is compulsory", "Black to move"],
        ),
        (
            "kalah.pdn",
            "rules\n",
            ["Kalah, expert 50 ms. You are South.", "even if there are none", "South to move"],
        ),
    ] {
        let home = Home::with_saved(&format!("format-1/{name}"));
        let ran = home.run(&["--resume", "--number", "1"], input);
        assert_eq!(ran.err, "");
        for part in parts {
            assert_has(&ran.out, part);
        }
    }
}

#[test]
fn a_bad_game_is_named_and_opens_up_to_its_error() {
    let home = Home::new();
    let path = data("quirks.pdn");
    let ran = home.run(&["--open", path.to_str().unwrap()], "9\n5\nback\nplay\n");
    assert_has(&ran.err, "there is no game 9");
    assert_has(&ran.err, "game 5, line 14: move 2 (15-11): men cannot move backward");
    assert_has(&ran.out, "After ply 2 of 2");
    assert_has(&ran.out, "White to move");
    let status = |flags: [&str; 3]| {
        home.run(&[&["--open", path.to_str().unwrap()], &flags[..]].concat(), "").status
    };
    assert_eq!(status(["--number", "1", "--side=green"]), 2);
    assert_eq!(status(["--number", "9", "--side=white"]), 1);
}

#[test]
fn save_keeps_every_game_of_a_run_and_never_replaces_a_file() {
    let home = Home::new();
    home.run(&["--two-player", "--save", "mine.pdn"], "b1-c2\nresign\nnew\nd1-c2\na4-b3\n");
    let games = home.json(&["games", "mine.pdn"]);
    assert_eq!(games[0]["result"], "1-0");
    assert_eq!(games[1]["plies"], 2);
    home.run(&["--two-player", "--moves", "B1-C2", "--save", "unplayed.pdn"], "");
    assert_eq!(home.json(&["games", "unplayed.pdn"])[0]["plies"], 1);
    let again = home.run(&["--save", "mine.pdn"], "b1-a2\n");
    assert_eq!(again.status, 1);
    assert_has(&again.err, "already exists");
    assert_eq!(home.json(&["games", "mine.pdn"]), games);
}

#[test]
fn saving_onto_the_runs_own_file_keeps_its_games_and_the_recording() {
    let home = Home::new();
    let ran =
        home.run(&["--two-player", "--save", "a.pdn"], "b1-c2\nnew\nd1-c2\nsave ./a.pdn\na4-b3\n");
    let games = home.json(&["games", "a.pdn"]);
    assert_eq!(ran.err, "");
    assert_eq!(games[0]["plies"], 1);
    assert_eq!(games[1]["plies"], 2);
}

#[test]
fn save_reads_a_tilde_and_replaces_a_file_leaving_only_its_copy() {
    let home = Home::new();
    let slash = std::path::MAIN_SEPARATOR;
    home.write("a.pdn", "old");
    home.run(&["--two-player"], format!("b1-c2\r\nsave ~{slash}a.pdn\r\nyes\r\n"));
    assert_has(&home.text("a.pdn"), "1. b1-c2");
    assert_eq!(home.text("a.pdn.bak"), "old");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
}

#[test]
fn files_over_the_limits_are_refused_whole() {
    let home = Home::new();
    fs::File::create(home.path().join("big.pdn")).unwrap().set_len((64 << 20) + 1).unwrap();
    let nested = |depth| format!("1. 11-15 * 1. 9-13 {}{} *", "(".repeat(depth), ")".repeat(depth));
    home.write("deep.pdn", nested(101));
    for (name, limit) in
        [("big.pdn", "64 MiB"), ("deep.pdn", "100 deep"), ("none.pdn", "cannot read none.pdn")]
    {
        let ran = home.run(&["games", name], "");
        assert_eq!(ran.status, 1);
        assert_eq!(ran.out, "");
        assert_has(&ran.err, limit);
    }
    home.write("deep.pdn", nested(100));
    assert_eq!(home.json(&["games", "deep.pdn"])[1]["plies"], 1);
}
