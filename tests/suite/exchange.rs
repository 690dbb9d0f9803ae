//! Exchanging files with other people and other programs: nothing is lost or misread.

use plyboard::{BoardSize, Notation};

use crate::common::{Home, PROGRAM, assert_has, checkers, data};

/// A home in which `a.pdn` is a copy of the sample collection `name`.
fn home_with(name: &str) -> Home {
    Home::with_file("a.pdn", std::fs::read(data("collections").join(name)).unwrap())
}

#[test]
fn a_comment_is_rewritten_or_removed_around_the_commands_of_other_programs() {
    for (typed, written) in [
        ("comment Better.", "11-15 {[%clk 0:04:58] [%emt 0:00:02] Better.}"),
        ("comment -", "11-15 {[%clk 0:04:58] [%emt 0:00:02]}"),
    ] {
        let home = home_with("commands-in-comment.pdn");
        let ran = home.run(&["--open", "a.pdn"], format!("first\nnext\n{typed}\nupdate\n"));
        assert_has(&ran.out, "Comment: Usual.\n");
        assert_has(&home.text("a.pdn"), written);
    }
}

/// The numbers of the games that `plyboard games a.pdn` lists with these `flags`, in its order.
fn listed_numbers(home: &Home, flags: &[&str]) -> Vec<u64> {
    let games = home.json(&[&["games", "a.pdn"], flags].concat());
    games.as_array().unwrap().iter().map(|game| game["number"].as_u64().unwrap()).collect()
}

#[test]
fn a_search_ignores_accents() {
    let home = home_with("accents.pdn");
    for name in ["perez", "PÉREZ ines", "Pe\u{301}rez"] {
        assert_eq!(listed_numbers(&home, &["--find", name]), [1], "{name}");
    }
}

#[test]
fn a_capture_written_by_its_ends_is_refused_for_a_true_reason() {
    for (fen, text, refusal) in [
        ("W:W30:B1", "30x7", "30x7: the piece on 30 has nothing to jump"),
        (
            "W:W30:B18,26",
            "30x7",
            "30x7: no series of jumps leads from 30 to 7; that piece can play 30x23x14",
        ),
        (
            "W:W30:B10,18,26",
            "30x16x7",
            "30x16x7: no series of jumps leads from 30 to 16 and then 7; that piece can play \
             30x23x14x7",
        ),
        ("W:W30:B10,18,26", "30x14", "30x14: a jump must be finished, as 30x23x14x7"),
        ("W:W30:B10,18,26", "30-14", "30x14: a jump must be finished, as 30x23x14x7"),
        ("W:WK30:B10,11,18,26", "30x7", "30x7: a jump must be finished, as 30x23x14x7x16"),
        ("W:W30:B1", "30-7", "30-7: pieces move diagonally"),
        ("W:W30:B1", "1x17", "1x17: 1 is not your piece (White is to move)"),
    ] {
        let error = checkers(BoardSize::Eight, fen).parse_move(text).unwrap_err();
        assert_eq!(error.to_string(), refusal);
    }
}

#[test]
fn a_game_is_dated_with_the_players_own_day() {
    let date_in = |zone: &str| {
        let home = Home::new();
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.envs(home.variables()).env("TZ", zone).current_dir(home.path());
        command.arg("--two-player").write_stdin("b1-c2\nsave a.pdn\n").assert().success();
        let saved = home.text("a.pdn");
        saved.lines().find(|line| line.starts_with("[Date ")).unwrap().to_owned()
    };
    // These two zones are 26 hours apart, so they never have the same date.
    assert!(date_in("WEST+12") < date_in("EAST-14"));
}

#[test]
fn a_typed_date_is_converted_or_refused() {
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    let ran = home.run(&["--open", "a.pdn"], "tag Date 30/12/2026\ntag Date 05/06/2026\nupdate\n");
    assert_has(&ran.err, "write 2026.06.05 or 2026.05.06");
    assert_has(&home.text("a.pdn"), "[Date \"2026.12.30\"]");
}

#[test]
fn a_time_control_is_written_in_whole_seconds_and_comes_back_exact() {
    let home = Home::new();
    home.run(&["--two-player", "--clock", "10.125+0.1"], "b1-c2\nsave a.pdn\n");
    let tags = "[TimeControl \"608+1\"]\n[PlyboardTimeControl \"607.5+0.1\"]\n";
    assert_has(&home.text("a.pdn"), tags);
    assert_has(&home.run(&["games", "a.pdn", "--pdn"], "").out, tags);

    // The first release wrote the fraction in the standard's tag.
    home.write("a.pdn", home.text("a.pdn").replace(tags, "[TimeControl \"607.5+0.1\"]\n"));
    assert_has(&home.run(&["games", "a.pdn", "--pdn"], "").out, tags);
}

#[test]
fn a_typed_time_control_has_to_follow_the_standard() {
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    let refusal = |value| home.run(&["--open", "a.pdn"], format!("tag TimeControl {value}\n")).err;
    for value in ["300", "300+3", "40/7200:20/2400:600+5", "*120", "?"] {
        assert_eq!(refusal(value), "");
    }
    for value in ["5 min", "7.5+0", "300:40/7200", "300+"] {
        assert_has(&refusal(value), "in whole seconds");
    }
}

#[test]
fn the_list_shows_dates_and_sorts_by_them() {
    let home = home_with("dates.pdn");
    assert_has(&home.run(&["games", "a.pdn"], "").out, "    2  2024.02.13      1  *");
    assert_eq!(home.json(&["games", "a.pdn"])[0]["date"], "2025.11.04");
    assert_eq!(listed_numbers(&home, &[]), [1, 2, 3]);
    assert_eq!(listed_numbers(&home, &["--sort", "date"]), [2, 3, 1]);
    let pdn = home.run(&["games", "a.pdn", "--sort", "date", "--pdn"], "").out;
    assert!(pdn.starts_with("[Event \"Club night\"]\n[Date \"2024.02.13\"]"), "{pdn}");
}

#[test]
fn a_typed_comment_is_all_words_when_it_is_read_back() {
    let home = Home::with_file("a.pdn", "1. 11-15 {[%emt 0:00:02]} *");
    let typed = "Wins [%age of games] is high";
    home.run(&["--open", "a.pdn"], format!("last\ncomment {typed}\nupdate\n"));
    assert_has(&home.run(&["--open", "a.pdn"], "last\ncomment -\nupdate\n").out, typed);
    assert_has(&home.text("a.pdn"), "11-15 {[%emt 0:00:02]} *");
}

#[test]
fn printed_pdn_says_which_game_had_its_punctuation_changed() {
    let home = Home::with_file("a.pdn", "1. 11-15 {(a)} *\n\n1. 11-15 (1. 9-14 {(a)}) *");
    let ran = home.run(&["games", "a.pdn", "--pdn"], "");
    assert_has(&ran.err, "game 2: Some brackets or quotes in the comments were changed");
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn whatever_leaves_out_a_saved_game_names_it() {
    let home = Home::new();
    home.store("cut.pdn", "[PlyboardFormat \"1\"] 1. 11-15");
    for (args, input) in [
        (&["openings"][..], ""),
        (&["puzzle", "--kind", "mistakes"], ""),
        (&["puzzle", "--kind", "mistakes", "--count", "1"], ""),
        (&[], "puzzle mistakes\n"),
        (&[], "enter\nopenings\n"),
        (&[], "enter\nsearch\n"),
    ] {
        let ran = home.run(args, input);
        assert_eq!(ran.err.matches("cut.pdn is damaged").count(), 1, "{args:?} {input}");
    }
}

#[cfg(unix)]
#[test]
fn a_second_user_of_a_sticky_folder_gets_a_backup_of_their_own() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    home.write("a.pdn.bak", "the first user's");
    home.write("words", "comment Mine.\nupdate\n");
    set_permissions(home.path(), Permissions::from_mode(0o1777)).unwrap();
    set_permissions(home.path().join("a.pdn"), Permissions::from_mode(0o666)).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command.args(["--open", "a.pdn"]).envs(home.variables()).current_dir(home.path());
    command.stdin(std::fs::File::open(home.path().join("words")).unwrap());
    // Only an administrator can run a program as another user.
    let Ok(output) = command.uid(1234).output() else { return };
    assert_has(&String::from_utf8_lossy(&output.stdout), "The old version is in a.pdn.bak2.");
    assert_has(&home.text("a.pdn"), "Mine.");
    assert_eq!(home.text("a.pdn.bak"), "the first user's");
    assert_eq!(home.text("a.pdn.bak2"), "1. 11-15 *");
}
