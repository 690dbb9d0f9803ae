//! Nothing that a person made is lost, and nothing that was played is rewritten.

use std::fs;

use crate::common::{Home, assert_has, data, fixture, run};

const CLUB: &str = "[Event \"Club\"]\r\n[GameType \"21,B,4,4,A0,1\"]\r\n\r\n1. b1-a2 c4-b3 *\r\n";

#[test]
fn a_save_adds_to_a_collection_or_keeps_what_it_replaces() {
    let home = Home::new();
    let old = [CLUB.as_bytes(), b"{Caf\xe9}\r\n", CLUB.as_bytes()].concat();
    home.write("club.pdn", &old);
    let ran = home.run(&["--two-player"], "d1-c2\nsave club.pdn\nadd\n");
    assert_has(&ran.out, "The file holds 2 games");
    assert_has(&ran.out, "\nThat file exists. Replace it? (yes or no)\n");
    let added = home.read("club.pdn");
    assert!(added.starts_with(&old));
    assert_eq!(home.read("club.pdn.bak"), old);
    assert!(added.ends_with(b"\r\n1. d1-c2 *\r\n"));
    assert_eq!(home.json(&["games", "club.pdn"]).as_array().unwrap().len(), 3);

    home.run(&["--two-player"], "save club.pdn\nyes\n");
    assert_eq!(home.read("club.pdn.bak"), added);
    assert_has(&home.run(&["--two-player"], "save club.pdn\nyes\n").out, "\nSaved to club.pdn.\n");
    assert_eq!(home.read("club.pdn.bak2"), old);
    assert_eq!(home.read("club.pdn.bak3"), added);
}

#[test]
fn a_file_that_would_swallow_an_added_game_is_left_alone() {
    let home = Home::new();
    let old = "[Event \"a\"]\n[Site \"b\"]\n[Round \"c\"]\n1. 11-15 {open\n";
    home.write("a.pdn", old);
    let ran = home.run(&["--two-player"], "b1-c2\ntag Note }\nsave a.pdn\nadd\n");
    assert_has(&ran.err, "would not read back");
    assert_eq!(home.read("a.pdn"), old.as_bytes());
}

/// These files stand for what players have on disk. They must never be edited.
#[test]
fn games_saved_with_the_later_tags_of_format_1_open_whole() {
    for (name, input, parts) in [
        (
            "ballot.pdn",
            "new\n",
            ["with your weights, ballot", "(Black resigns)", "is 11-16 21-17 7-11."],
        ),
        (
            "copy.pdn",
            "review\nfirst\nnext\n",
            ["two players", "Result: draw (agreed)", "Variation 1: B1-A2"],
        ),
        ("undone.pdn", "redo\n", ["Kalah, medium", "Replayed South's hole 1", "South to move"]),
        (
            "promoted.pdn",
            "",
            ["expert", "Result: Red wins", "Against expert: 0 won, 0 drawn, 1 lost."],
        ),
    ] {
        let ran = Home::with_saved(&format!("format-1-more/{name}"))
            .run(&["--resume", "--number", "1"], input);
        assert_eq!(ran.err, "");
        for part in parts {
            assert_has(&ran.out, part);
        }
    }
}

#[test]
fn neither_a_promoted_win_nor_another_try_nor_another_level_changes_a_loss() {
    let home = Home::with_saved("format-1-more/promoted.pdn");
    let win = "review\nfirst\ntry d1-c2 a4-b3 c2xa4 c4-b3 a4xc2\npromote\nback\nplay\na4xc2\n";
    let ran = home.run(&["--resume", "--number", "1"], win);
    assert_has(&ran.out, "Green wins (Red cannot move)");
    home.run(&["--resume", "--number", "1", "--level", "easy"], "comment Hm.\n");
    for index in [0, 1] {
        assert_eq!(home.json(&["games"])[index]["result"], "0-1");
    }
    let again = home.run(&["--resume", "--number", "2"], "").out;
    assert_has(&again, "Against expert: 0 won, 0 drawn, 1 lost.\n");
}

#[test]
fn an_undo_after_the_end_goes_on_in_a_new_and_helped_game() {
    let home = Home::with_saved("format-1-more/promoted.pdn");
    let before = fs::read(home.saves().join("game.pdn")).unwrap();
    let ran = home.run(&["--resume", "--number", "1"], "undo\nredo\nundo\nredo\nundo\nresign\n");
    assert_has(&ran.out, "0 won, 0 drawn, 1 lost. With help: 0 won, 0 drawn, 1 lost.");
    assert_eq!(fs::read(home.saves().join("game.pdn")).unwrap(), before);
}

#[test]
fn advice_in_the_middle_of_a_game_is_help_and_that_is_said_once() {
    for (words, times) in [
        ("review\nplay\nreview", 1),
        ("tree\ntree\nhint", 1),
        ("level hard", 1),
        ("resign\nreview\ntree", 0),
    ] {
        let out = run("", format!("d1-c2\n{words}\n")).out;
        assert_eq!(out.matches("counts as helped").count(), times, "{words}");
    }
    assert!(!run("", "level hard\n").out.contains("helped"));
}

#[test]
fn a_refused_word_leaves_the_study_open() {
    let ran = run("", "d1-c2\nreview\nfirst\nredo\nnext\n");
    assert_eq!(ran.err, "There is no move to redo.\n");
    assert_has(&ran.out, "After ply 1 of 2");
}

#[test]
fn line_by_line_can_write_all_that_the_study_can() {
    let home = Home::with_file("in.pdn", CLUB);
    let input = "comment\nToo slow.\nmark ?\nfirst\nengine\ntry d1-c2\npreface Or\ntag Site Home\ntag\nsave\nout.pdn\n";
    let ran = home.run(&["--open", "in.pdn"], input);
    for part in ["  draw: B1-C2, ", "Site: Home", "Saved to out.pdn."] {
        assert_has(&ran.out, part);
    }
    let text = home.text("out.pdn");
    assert_has(&text, "1. b1-a2 ({Or} 1. d1-c2) 1... c4-b3? {Too slow.} *");
}

#[test]
fn a_change_of_level_after_the_computers_first_move_is_help() {
    assert_has(&run("--level random --side second", "level expert\n").out, "counts as helped");
}

#[test]
fn an_undo_in_another_try_does_not_read_back_as_help() {
    let home = Home::new();
    home.run(
        &["--level", "expert", "--seed", "1", "--save", "a.pdn"],
        "b1-c2\nresign\nreview\ntry c2-b3\nplay\nundo\nresign\n",
    );
    assert!(!home.run(&["games", "a.pdn", "--pdn"], "").out.contains("PlyboardHelped"));
}

#[test]
fn a_line_that_was_only_tried_gives_no_result() {
    let ran = run("--level expert", "review\ntry b1-a2 c4-b3 a2xc4 a4-b3 c4xa2\nplay\n");
    assert!(ran.err.contains("This line is over"), "{}", ran.out);
    assert!(!ran.out.contains("Result"), "{}", ran.out);
}

#[test]
fn a_set_up_is_help_and_closes_back_to_the_game_beneath() {
    let out = run("--seed 1", "b1-c2\nsetup B:Wa4,c4:Bb1,d1\nclose\n").out;
    assert_has(&out, "counts as helped");
    assert_has(out.split("After ply 0 of 0").nth(1).unwrap(), "(move 2 of 20)");
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;

    fn notes(home: &Home) -> String {
        let files = fs::read_dir(home.saves()).unwrap().map(|file| file.unwrap().path());
        files.map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    #[test]
    fn notes_on_a_file_outlive_a_kill_and_are_offered_again() {
        let home = Home::with_file("in.pdn", CLUB);
        let mut pty = home.terminal("--open in.pdn");
        pty.expect("Game 1").send("comment Mine.\r").expect("Comment").signal("KILL").end();
        let mut pty = home.terminal("--open in.pdn");
        pty.expect("You have notes on this game").send("continue\r").expect("Mine.");
        pty.send("comment Half writ").expect("writ_").signal("TERM").end();
        assert_has(&notes(&home), "{Mine. Half writ}");
        assert_eq!(home.read("in.pdn"), CLUB.as_bytes());
        assert_eq!(home.json(&["games"]).as_array().unwrap().len(), 1);
        assert_has(&home.run(&["--resume"], "").err, "there is no unfinished game");
    }

    #[test]
    fn a_later_copy_does_not_hide_the_notes() {
        let home = Home::with_file("in.pdn", CLUB);
        for lines in ["comment Mine.", "first\nplay\nresign"] {
            home.terminal("--plain --open in.pdn").send(&format!("{lines}\nquit\n")).end();
        }
        home.terminal("--open in.pdn").expect("You have notes").send("continue\r").expect("Mine.");
    }

    #[test]
    fn notes_on_a_puzzle_a_watched_game_a_set_up_and_a_paste_are_saved() {
        for (flags, keys) in [
            ("puzzle", "review\r"),
            ("--watch", "review\r"),
            ("", "setup\rv"),
            ("", "review\r\x1b[200~1. d1-c2 c4-b3\x1b[201~"),
        ] {
            let home = Home::new();
            let mut pty = home.terminal(flags);
            pty.expect("help")
                .send(keys)
                .send("comment Mine.\r")
                .expect("Comment")
                .send("q\r")
                .end();
            assert_has(&notes(&home), "{Mine.}");
        }
    }

    #[test]
    fn a_visit_to_a_set_ups_study_does_not_record_the_game_twice() {
        let home = Home::new();
        let mut pty = home.terminal("--two-player --save f.pdn");
        pty.expect("Green to move").send("b1-c2\rsetup\rv").expect("Your set-up").send("close\r");
        pty.expect("Set up 4x4").send("qa4-b3\r").expect("Red played");
        let games = home.json(&["games", "f.pdn"]);
        assert_eq!(games.as_array().unwrap().len(), 1);
        assert_eq!(games[0]["plies"], 2);
    }

    #[test]
    fn the_full_screen_opens_4x4_at_the_level_last_chosen_for_it() {
        let home = Home::new();
        home.store("choices.json", fixture("choices-2.json"));
        let mut pty = home.terminal("");
        pty.expect("4x4 checkers · hard").send("n\r").expect("[Kalah]").expect("[even if empty]");
        pty.send("qlevel random\r").expect("4x4 checkers · random");
        home.terminal("").expect("4x4 checkers · random");
        home.terminal("--size 6").expect("6x6 checkers · medium");
        home.terminal("--plain").expect("4x4 checkers, medium");
    }
}

#[test]
fn undo_in_a_study_takes_back_each_edit_and_then_a_move() {
    let home = Home::with_file("a.pdn", CLUB.replace("c4-b3", "{Keep me} c4-b3 {And me}"));
    let edits = "comment Other\nback\ndelete\ntry d1-c2\nlevel easy\n";
    let input = format!("{edits}undo\nundo\nundo\nsave new.pdn\nundo\n");
    let ran = home.run(&["--open", "a.pdn", "--save", "run.pdn"], &input);
    assert_has(&ran.out, "Replaced \"And me\". Type undo to get it back.");
    assert_has(&ran.out, "Deleted the line from B1-A2. Type undo to get it back.");
    assert_eq!(ran.out.matches("Took back the edit.").count(), 3);
    assert!(home.read("new.pdn").ends_with(b"\n1. b1-a2 {Keep me} 1... c4-b3 {And me} *\n"));
    assert_has(&String::from_utf8_lossy(&home.read("run.pdn")), "Level \"easy\"");
    assert_has(&ran.out, "Took back Red's C4-B3");
}

#[test]
fn a_result_under_other_rules_stays_out_of_the_usual_record() {
    let home = Home::with_saved("format-1-more/promoted.pdn");
    let text = fs::read_to_string(home.saves().join("game.pdn")).unwrap();
    let other = text.replace("Limit \"20\"", "Limit \"90\"");
    home.store("other.pdn", other);
    for number in ["1", "2"] {
        let ran = home.run(&["--resume", "--number", number], "");
        assert_has(&ran.out, "Against expert: 0 won, 0 drawn, 1 lost.");
    }
}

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
        assert_eq!(game["plies"], 6, "{text}");
        assert_eq!(game["result"], "1/2-1/2", "{text}");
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
    assert_eq!(games.as_array().unwrap().len(), 1);
    assert_eq!(games[0]["result"], "1-0");
}
