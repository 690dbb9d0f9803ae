//! A club player's jobs: entering and updating games, openings, problems and diagrams.

use std::fs;

use crate::common::{Home, assert_has, run};
use serde_json::json;

#[test]
fn an_entered_game_goes_on_past_a_repetition_and_comes_out_standard() {
    let round = "1-5 32-28 5-1 28-32\n".repeat(2);
    let out =
        run("--size 8 --two-player --position B:WK32:BK1", round.replace(' ', "\n") + "1-6\n").out;
    assert_has(out.split("Result: draw").nth(1).unwrap(), "Black plays 1-6");
    let home = Home::with_file("a.pdn", "1. 9-13 *\r\n");
    let input = "enter\n1. 11-15 23-19\n8-11\ntag Black Me\ntag Date 2026-12-25\ntag Result draw\nsave a.pdn\nadd\n22-17\nupdate\n";
    let ran = home.run(&["--size", "8"], input);
    let added = "[Black \"Me\"]\n[Date \"2026.12.25\"]\n[Result \"1/2-1/2\"]\n[GameType \"21\"]\n\n1. 11-15 23-19 2. 8-11 22-17 1/2-1/2\n";
    assert_eq!(home.text("a.pdn"), format!("1. 9-13 *\n\n{added}").replace('\n', "\r\n"));
    assert_eq!(ran.err, "");
    assert_has(&run("", "tag Result 1-0\n").err, "stays as it was played");
}

#[test]
fn an_update_leaves_every_other_byte_as_it_was() {
    let before = "My games\r\n[Event  \"Café à Genève\"]\r\n1.11-15   23-19 1-0 {so}\r\n\r\n";
    let old = "Old title\r\n[Event \"B\"]\r\n1. 9-13 0-1";
    let after = " [Event \"Dernière\"] 1. 9-14 *";
    let new = "Old title\r\n[Event \"B\"]\r\n[Result \"0-1\"]\r\n[GameType \"21\"]\r\n\r\n1. 9-13 {très} 0-1";
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        String::into_bytes,
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encoded in encodings {
        let [old, new] = [old, new].map(|game| encoded([before, game, after].concat()));
        let home = Home::with_file("a.pdn", &old);
        let open = |input| home.run(&["--open", "a.pdn", "--number", "2"], input);
        open("comment très\n");
        assert_eq!(home.read("a.pdn"), old);
        assert_eq!(open("comment très\nupdate\n").err, "");
        assert_eq!(home.read("a.pdn"), new);
        assert_eq!(home.read("a.pdn.bak"), old);
    }
    let home = Home::with_file("a.pdn", encodings[2](before.into()));
    assert_has(&home.run(&["--open", "a.pdn"], "comment Ход\nupdate\n").err, "lacks a character");
    assert_eq!(home.read("a.pdn"), encodings[2](before.into()));
}

#[test]
fn an_update_that_would_lose_or_invent_a_part_of_the_game_is_refused() {
    let cases: [(&[u8], _, _); 3] = [
        (b"1. 11-15 23-19 2. 1-32 {kept} 22-17 *", "comment x\nupdate\n", "up to its error"),
        (b"\xef\xbb\xbf1. 11-15 {\xff} *", "mark !\nupdate\n", "bytes that cannot be read"),
        (
            b"[GameType \"21,B,4,4,A0,1\"] b1-c2 1-0",
            "a4-b3\nreview\nupdate\n",
            "played on past the end",
        ),
    ];
    for (bytes, input, cause) in cases {
        let home = Home::with_file("a.pdn", bytes);
        assert_has(&home.run(&["--open", "a.pdn"], input).err, cause);
        assert_eq!(home.read("a.pdn"), bytes);
    }
}

#[test]
fn a_game_is_added_after_closing_prose_with_the_commonest_line_ending() {
    let old = "[Event \"A\"]\r\n\n1. 9-13 1-0\n\nThe end of the season\n";
    let home = Home::with_file("a.pdn", old);
    assert_eq!(home.run(&["--size", "8"], "enter\n11-15\nsave a.pdn\nadd\n").err, "");
    let added = "\n[Result \"*\"]\n[GameType \"21\"]\n\n1. 11-15 *\n";
    assert_eq!(home.read("a.pdn"), [old, added].concat().into_bytes());
}

#[test]
#[cfg(unix)]
fn old_notes_update_a_game_only_while_it_is_as_they_found_it() {
    for (now, told) in [("1. 11-15 *", "Updated game 1"), ("1. 11-15 {Theirs} *", "is in no file")]
    {
        let home = Home::with_file("a.pdn", "1. 11-15 *");
        home.terminal("--open a.pdn --plain").send("comment Mine\nquit\n").end();
        home.write("a.pdn", now);
        home.terminal("--open a.pdn --plain")
            .send("continue\nupdate\n")
            .expect(told)
            .send("quit\n")
            .end();
    }
}

#[test]
fn a_problems_terms_are_read_from_a_task_and_not_from_any_prose() {
    let terms = |title| {
        let home = Home::with_file("a.pdn", format!("[Event \"{title}\"][FEN \"B:WK28:BK5\"] *"));
        home.run(&["puzzle", "--open", "a.pdn"], "").out
    };
    assert_has(&terms("Black tries to win"), "win: Black to play and draw.");
    assert_has(&terms("Black to move, White draws"), "Black to play, and White draws.");
}

#[test]
#[cfg(unix)]
fn a_file_that_has_changed_is_not_updated_and_both_versions_stand() {
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    let mut pty = home.terminal("--open a.pdn --plain");
    pty.send("comment Mine\n").expect("Comment: Mine");
    home.write("a.pdn", "1. 11-15 {Theirs} *");
    pty.send("update\n").expect("has changed").send("quit\n").end();
    assert_eq!(home.read("a.pdn"), b"1. 11-15 {Theirs} *");
    assert_has(&home.run(&["--resume", "--number", "1"], "").out, "Comment: Mine");
}

#[test]
fn openings_count_transpositions_and_each_games_first_visit() {
    let home = Home::with_file(
        "a.pdn",
        "1. 11-15 23-19 2. 9-14 22-17 1-0\n1. 9-14 23-19 2. 11-15 22-17 1/2-1/2\n1. 9-14 23-19 2. 11-15 27-23 *\n\
         [FEN \"B:WK32:BK1\"] 1. 1-5 32-28 2. 5-1 28-32 3. 1-6 0-1",
    );
    let entry = |mv, games, [first, draws, second]: [u8; 3]| {
        json!({
            "move": mv,
            "games": games,
            "first_wins": first,
            "draws": draws,
            "second_wins": second,
        })
    };
    let moves = ["--moves", "11-15 23-19 9-14"];
    assert_eq!(
        home.json(&[&["openings", "a.pdn"], &moves[..]].concat()),
        json!([entry("22-17", 2, [1, 1, 0]), entry("27-23", 1, [0; 3])])
    );
    assert_eq!(
        home.json(&["openings", "a.pdn", "--position", "B:WK32:BK1"]),
        json!([entry("1-5", 1, [0, 0, 1])])
    );
    assert_eq!(home.json(&[&["games", "a.pdn"], &moves[..]].concat()).as_array().unwrap().len(), 3);
    let out = home.run(&["--open", "a.pdn", "--number", "1"], "back\nsearch 27-23\nopen 3\n").out;
    let rows = out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let rows: Vec<String> = rows.collect();
    assert!(rows.contains(&"3 4 *".into()), "{out}");
    assert!(!rows.contains(&"2 4 1/2-1/2".into()), "{out}");
    assert_has(out.split("Game 3").nth(1).unwrap(), "After ply 3 of 4");
}

#[test]
fn with_no_file_the_openings_are_the_players_own() {
    let home = Home::new();
    fs::create_dir_all(home.saves()).unwrap();
    home.run(
        &["--game", "kalah", "--save", home.saves().join("a.pdn").to_str().unwrap()],
        "2\nresign\n",
    );
    assert_has(
        &home.run(&["openings", "--game", "kalah"], "").out,
        "2:       1 game: South won 0, 0 drawn, North won 1",
    );
    assert_eq!(home.json(&["openings"]), json!([]));
}

#[test]
fn a_problem_is_held_to_its_terms_and_remembered() {
    let home = Home::with_file(
        "a.pdn",
        "[Event \"Three each\"][FEN \"B:W12,13,K11:B3,6,K1\"] 1-0\n\
         [Event \"Black to play and draw\"][FEN \"B:WK32:BK1\"] *\n\
         [Event \"Too much\"][FEN \"B:WK28:BK5\"] 1-0",
    );
    let practise = |input| home.run(&["puzzle", "--open", "a.pdn"], input);
    let ran = practise("6-9\nskip\n1-5\n");
    assert_has(&ran.err, "6-9 is proved wrong: it only draws");
    for part in
        ["Three each: Black to play and win.", "and draw: Black to play and draw.", "Solved!"]
    {
        assert_has(&ran.out, part);
    }
    let out = practise("skip\n").out;
    assert_has(
        &out,
        "1 of 3 solved. 1 failed, 1 new.\nToo much: the file says Black to play and win, but that is proved wrong",
    );
    assert!(out.contains("Three each"));
    assert!(!out.contains("and draw:"));
    let out = home.run(&["solve", "--size", "8", "--position", "B:W12,13,K11:B3,6,K1"], "").out;
    assert!(out.contains("Gave up: this has 6 pieces"));
    assert!(out.contains("plyboard tables"));
}

#[test]
fn a_diagram_has_each_piece_and_the_side_to_move_and_replaces_only_a_picture() {
    let svg = run("diagram --size 8 --position W:W12,13,K11:B3,6", "").out;
    let count = |part| svg.matches(part).count();
    assert_eq!(count("r=\"21\" fill=\"white\""), 3);
    assert_eq!(count("r=\"21\" fill=\"black\""), 2);
    assert_eq!(count("<path"), 1);
    assert_eq!(count("White to move"), 1);
    let home = Home::with_file("a.pdn", "1. 11-15 *");
    let ran = home.run(&["--game", "kalah"], "diagram a.pdn\ndiagram b.svg\n");
    assert_has(&ran.err, "end its name with .svg");
    assert_eq!(home.read("b.svg"), run("diagram --game kalah", "").out.into_bytes());
}
