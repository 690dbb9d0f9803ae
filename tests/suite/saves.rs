//! Saved games, through the real binary.
#![cfg(unix)]

use std::fs;

use crate::common::pty::Pty;
use crate::common::{Home, assert_has};

fn plies(home: &Home) -> Vec<u64> {
    let mut plies: Vec<_> = home
        .json(&["games"])
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["plies"].as_u64().unwrap())
        .collect();
    plies.sort_unstable();
    plies
}

/// Plays one move as the first of two players, and leaves the game running.
fn one_move(home: &Home, flags: &str) -> Pty {
    let mut pty = home.terminal(&format!("--two-player {flags}"));
    pty.expect("Green to move").send("b1-c2\r").expect("Red to move");
    pty
}

#[test]
fn a_killed_game_resumes_with_its_rules_level_side_and_history() {
    let home = Home::new();
    let mut pty =
        home.terminal("--level expert --side red --captures forced --move-limit 9 --moves B1-A2");
    pty.expect("Your move").send("c4-d3\r").expect(" 2. ").signal("KILL").end();
    home.terminal("").expect("Unfinished game (4x4 checkers, expert)");

    let mut pty = home.terminal("--resume");
    pty.expect("expert")
        .expect("move 2 of 9")
        .expect("Red   you")
        .send("u\r")
        .expect("move 1 of 9")
        .signal("KILL")
        .end();
    home.terminal("--resume")
        .expect("move 1 of 9")
        .send("redo\r")
        .expect("C4-D3")
        .send("rules\r")
        .expect("Jumping is compulsory");
    assert_eq!(plies(&home), [3]);
}

#[test]
fn games_never_overwrite_each_other() {
    let home = Home::new();
    let mut first = one_move(&home, "");
    let mut twin = home.terminal("--resume");
    twin.expect("Red to move").send("a4-b3\r").expect("Red played");
    first.send("c4-d3\rc2-b3\r").expect("Green played C2-B3");
    first.send("n\r\r").expect("move 1 of").send("d1-c2\r").expect("Green played D1-C2");
    assert_eq!(plies(&home), [1, 2, 3]);
}

#[test]
fn nothing_is_saved_with_no_save_or_from_a_pipe() {
    let home = Home::new();
    one_move(&home, "--no-save");
    home.run(&[], "b1-c2\n");
    assert!(!home.saves().exists());
    assert_has(&home.run(&["--resume"], "").err, "there is no unfinished game");
}

#[test]
fn a_damaged_file_is_named_and_left_and_the_others_still_open() {
    let home = Home::new();
    one_move(&home, "");
    let whole = fs::read_to_string(home.json(&["games"])[0]["file"].as_str().unwrap()).unwrap();
    let damaged =
        [("cut.pdn", &whole[..whole.len() - 3]), ("empty.pdn", ""), ("head.pdn", &whole[..30])];
    for (name, text) in damaged {
        fs::write(home.saves().join(name), text).unwrap();
    }

    let resumed = home.run(&["--resume"], "a4-b3\n");
    assert_has(&resumed.out, "Red plays A4-B3");
    for (name, text) in damaged {
        assert_has(&home.run(&["games"], "").err, name);
        assert_eq!(fs::read_to_string(home.saves().join(name)).unwrap(), text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_warns_once_and_play_goes_on() {
    let home = Home::new();
    fs::create_dir_all(home.saves().parent().unwrap()).unwrap();
    fs::write(home.saves(), "a file where the folder should be").unwrap();
    let mut pty = home.terminal("--plain --two-player");
    pty.send("b1-c2\na4-b3\nc2xa4\nquit\n").end();
    let output = String::from_utf8_lossy(&pty.raw);
    assert_eq!(output.matches("Cannot save the game").count(), 1);
    assert_has(&output, "Green plays C2xA4");
}

#[test]
fn save_asks_before_replacing_and_spares_the_opened_file() {
    let home = Home::new();
    let path = home.path().join("old.pdn");
    let text = "1. 11-15 23-19 *\n";
    fs::write(&path, text).unwrap();
    let mut pty = home.terminal("--open old.pdn");
    pty.expect("move 1 of 1")
        .send("\x1b[D\r")
        .expect("Your move")
        .send("24-20\r")
        .expect("Black played");
    pty.send("save ./old.pdn\r").expect("is the file that was opened");

    let mut pty = one_move(&home, "");
    pty.send("save old.pdn\r").expect("Replace it?").send("no\r").expect("Not saved");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    pty.send("save old.pdn\ryes\r").expect("Saved to old.pdn");
    assert_has(&fs::read_to_string(&path).unwrap(), "1. b1-c2 *");
}

#[test]
fn two_runs_that_move_at_once_both_keep_their_move() {
    for _ in 0..10 {
        let home = Home::new();
        one_move(&home, "");
        let mut first = home.terminal("--resume --plain");
        let mut second = home.terminal("--resume --plain");
        first.expect("Red>");
        second.expect("Red>");
        first.send("a4-b3\n");
        second.send("c4-d3\n");
        first.expect("Red plays");
        second.expect("Red plays");
        assert_eq!(plies(&home), [2, 2]);
    }
}

#[test]
fn a_replaced_file_keeps_its_link_and_mode_and_litter_is_cleared() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    let link = home.path().join("link.pdn");
    let real = home.path().join("real.pdn");
    let litter = home.path().join(".plyboard-tmpAbC123");
    fs::write(&real, "old").unwrap();
    fs::write(&litter, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("real.pdn", &link).unwrap();
    home.run(&["--two-player"], "b1-c2\nsave link.pdn\nyes\n");
    assert!(link.is_symlink());
    assert!(!litter.exists());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    assert_has(&fs::read_to_string(real).unwrap(), "1. b1-c2");
}

#[test]
fn a_named_pipe_is_neither_read_nor_replaced() {
    let home = Home::new();
    one_move(&home, "");
    let pipe = home.saves().join("pipe.pdn");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let ran = home.run(&["--resume"], format!("save {}\n", pipe.display()));
    assert_has(&ran.err, "not an ordinary file");
    assert_eq!(plies(&home), [1]);
}

#[test]
fn a_game_in_which_only_the_computer_has_moved_is_not_saved() {
    let home = Home::new();
    one_move(&home, "");
    for flags in ["--side second", "--moves B1-C2"] {
        home.terminal(&format!("--plain {flags}")).expect(" plays ").expect("> ");
    }
    assert_eq!(plies(&home), [1]);
}
