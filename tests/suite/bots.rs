//! Players, matches and the bot protocol, through the program.

use crate::common::{Home, PROGRAM, assert_has, json, run};
use serde_json::json;

const REQUEST: &str = r#"{"game":"checkers","size":4,"captures":"optional","start":"B:Wa4,c4:Bb1,d1","moves":["D1-C2"],"position":"W:Wa4,c4:Bb1,c2","side":"second","legal":["A4-B3","C4-B3","C4-D3"],"plies_left":39,"time_ms":1000}"#;

#[test]
fn weights_change_one_side_only() {
    let spoiled = json("match 4:man=-100,king=-140 4 --games 100 --seed 1");
    assert!(spoiled["interval"][1].as_f64().unwrap() < 0.4, "{spoiled}");
    assert_eq!(
        json("match 4:man=100 4 --games 10 --seed 1"),
        json("match 4 4 --games 10 --seed 1")
    );
    for (line, cause) in [
        ("match 4:queen=1 4", "the names are man, king"),
        ("match 4:king=1 4 --game kalah", "the names are pots, holes"),
        ("match random:king=1 4", "takes no weights"),
        ("match cmd: 4", "is empty"),
        ("match 4 4 --ballots --game kalah --holes 1 --beans 1", "no ballots"),
    ] {
        let ran = run(line, "");
        assert_eq!(ran.status, 2, "{line}");
        assert_has(&ran.err, cause);
    }
}

#[test]
fn a_match_of_one_game_repeated_is_warned_of() {
    let ran = run("match 1 1 --games 20 --game kalah --holes 1 --beans 1", "");
    assert_has(&ran.err, "only 1 of the 20 games");
    assert_has(&ran.out, "95% interval: 10.3% to 89.7%, from 1 distinct game");
}

#[test]
fn every_ballot_is_played_with_both_colours_and_saved() {
    let home = Home::new();
    let args = ["match", "1", "random", "--size", "8", "--ballots", "--save", "m.pdn"];
    let found = home.json(&args);
    let saved = home.text("m.pdn");
    let mut seatings = std::collections::HashSet::new();
    for game in saved.split("[Event").skip(1) {
        let moves = game.split("\n\n").nth(1).unwrap();
        let opening: Vec<_> = moves.split_whitespace().take(5).collect();
        let is_random_black = game.contains("[Black \"random\"]");
        seatings.insert((is_random_black, opening));
    }
    assert_eq!(seatings.len(), 312);
    assert_eq!(found["distinct"], 312);
    let games = home.json(&["games", "m.pdn"]);
    assert!(games.as_array().unwrap().iter().all(|game| game["error"].is_null()));
    assert_has(&home.run(&args, "").err, "already exists");
    assert_eq!(home.text("m.pdn"), saved);
}

#[test]
fn the_program_answers_requests_and_names_a_bad_one() {
    let ran = run("bot expert", format!("{REQUEST}\n\n{}\n", REQUEST.replace("D1-C2", "D1-A4")));
    assert!(["A4-B3\n", "C4-B3\n", "C4-D3\n"].contains(&&*ran.out), "{}", ran.out);
    assert_eq!(ran.status, 1);
    assert_has(&ran.err, "request on line 3: moves, ply 1");
}

#[test]
fn the_program_plays_every_game_as_a_bot() {
    let bot = format!("cmd:\"{PROGRAM}\" bot 4 --seed 1");
    for game in ["--move-limit 30", "--size 6 --captures optional", "--game kalah --empty-capture"]
    {
        let args = [
            &["match", &bot, "random", "--games", "6", "--seed", "1"],
            &*crate::common::words(game),
        ];
        let found = Home::new().json(&args.concat());
        assert_eq!(found["forfeits"], json!([0, 0]), "{game}");
        assert!(found["score"].as_f64().unwrap() > 0.7, "{game}: {found}");
    }
}

#[test]
fn a_bot_is_found_by_the_systems_own_paths() {
    let home = Home::new();
    home.install("bot.exe");
    for folder in [".", "~"] {
        let bot = format!("cmd:{folder}{}bot.exe bot 1", std::path::MAIN_SEPARATOR);
        let ran = home.run(&["match", &bot, "easy", "--games", "1"], "");
        assert_eq!(ran.err, "");
        assert_has(&ran.out, &format!("{bot} against easy"));
    }
}

#[test]
#[cfg(windows)]
fn no_grandchild_outlives_a_match_that_is_killed() {
    use std::os::windows::fs::OpenOptionsExt;
    let home = Home::new();
    home.install("bot.exe");
    // The grandchild holds a file open for as long as it lives.
    let bot = r"cmd:cmd /c .\bot.exe match expert expert --size 8 --time 60000 --save held";
    let mut series = home.spawn(&["match", bot, "easy", "--time", "60000"]);
    let held = home.path().join("held");
    let is_free = || std::fs::File::options().read(true).share_mode(0).open(&held).is_ok();
    crate::common::until("the grandchild's start", || held.exists());
    assert!(!is_free());
    series.kill().unwrap();
    series.wait().unwrap();
    crate::common::until("the grandchild's end", is_free);
}

#[cfg(unix)]
mod mocks {
    use std::time::Duration;

    use super::*;

    fn against(home: &Home, script: &str, more: &str) -> crate::common::Ran {
        let bot = format!("cmd:sh -c '{script}'");
        home.run(&[&["match", "easy", &bot, "--json"], &*crate::common::words(more)].concat(), "")
    }

    /// Whether the process that holds the other end of this pipe ends.
    fn is_released(fifo: std::fs::File) -> bool {
        let (done, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || done.send(std::io::read_to_string(fifo).is_ok()));
        ended.recv_timeout(Duration::from_secs(20)) == Ok(true)
    }

    #[test]
    fn a_request_is_written_as_documented() {
        let home = Home::new();
        against(&home, "head -n 1 > asked", "--games 1 --moves D1-C2");
        assert_eq!(home.text("asked").trim(), REQUEST);
    }

    #[test]
    fn a_faulty_bot_forfeits_each_game_with_the_reason() {
        for (script, reason) in [
            (r#"printf "\033[2Joops\n" >&2; exit 3"#, "(exit status: 3), saying: \u{fffd}[2Joops"),
            ("read r; echo A1-A2", "its answer \"A1-A2\" is not a legal move"),
            (r#"read r; printf "\377\033\n""#, "is not a legal move"),
            ("cat /dev/zero", "flooded"),
            ("sleep 60 & exit 0", "ended without an answer"),
        ] {
            let ran = against(&Home::new(), script, "--games 2");
            assert_has(&ran.out, r#""forfeits":[0,2]"#);
            assert_has(&ran.err, reason);
            assert!(!ran.err.contains('\x1b'));
        }
        let ran = against(&Home::new(), "cat > asked", "--games 1 --time 1");
        assert_has(&ran.err, "gave no answer in its 1 ms");
        assert_has(&run("match cmd:./nobody easy", "").err, "cannot start the bot ./nobody");
    }

    #[test]
    fn the_time_that_we_are_suspended_is_not_the_bots() {
        let pause = "sleep 0.1; kill -s STOP $PPID; sleep 1.2; kill -s CONT $PPID; sleep 0.1";
        let script = format!("read r; echo A5-B4; read r; {pause}; echo late");
        let ran = against(&Home::new(), &script, "--games 1 --size 6 --time 1 --seed 1");
        assert_has(&ran.err, "its answer \"late\"");
    }

    #[test]
    fn a_bot_has_time_to_save_however_its_input_ends() {
        let save = "cat > asked; sleep 0.4; echo new weights > learned";
        for script in [
            format!(r#""{PROGRAM}" bot 1; seq 30000 && {save}"#),
            format!("read r; echo illegal; {save}"),
            format!("read r; kill -s KILL $PPID; {save}"),
        ] {
            let home = Home::new();
            let bot = format!("cmd:sh -c '{script}'");
            home.spawn(&["match", &bot, "easy", "--games", "1"]).wait().unwrap();
            let learned = || std::fs::read_to_string(home.path().join("learned"));
            crate::common::until(&script, || learned().is_ok_and(|text| text == "new weights\n"));
        }
    }

    #[test]
    fn a_traceback_is_shown_once_as_text() {
        let home = Home::new();
        let crash = r#"printf 'Traceback:\n  File "bot.py", line 7\r\n\033[2JKeyError: %s\n' $$ >&2; exit 1"#;
        home.write("crash", crash);
        let at_end = format!(r#""{PROGRAM}" bot 1; . ./crash"#);
        for (ran, last_lines) in [
            (against(&home, ". ./crash", "--games 5"), 2),
            (against(&home, &at_end, "--games 2"), 1),
            (home.run(&["--bot", "sh crash"], "b1-c2\nnew\nb1-c2\n"), 1),
        ] {
            let shown = "\n  Traceback:\n    File \"bot.py\", line 7\n  \u{fffd}[2JKeyError";
            assert_eq!(ran.err.matches(shown).count(), 1, "{}", ran.err);
            assert_eq!(ran.err.matches("KeyError").count(), last_lines, "{}", ran.err);
        }
    }

    #[test]
    fn a_crash_is_known_by_its_stack_and_its_kind_alone() {
        let kind = "if mkdir ran 2>&-; then k=KeyError; else k=IndexError; fi";
        let crash = r#"printf "  pid $$\nTraceback:\n  line 7\n$k: $$\n" >&2; exit 1"#;
        let err = against(&Home::new(), &format!("{kind}; {crash}"), "--games 4").err;
        let shown = |kind| err.matches(&format!("line 7\n  {kind}")).count();
        assert_eq!(shown("KeyError"), 1, "{err}");
        assert_eq!(shown("IndexError"), 1, "{err}");
    }

    #[test]
    fn ctrl_c_scores_and_saves_the_games_that_were_finished() {
        // It forfeits its first run, and presses Ctrl-C in its second.
        let bot = "cmd:sh -c 'read r; mkdir ran 2>&- || { kill -s INT $PPID; read r; }'";
        let args = ["match", bot, "easy", "--time", "60000", "--save", "m.pdn"];
        let home = Home::new();
        let ran = home.run(&[&args[..], &["--json"]].concat(), "");
        let found: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(found["losses"], 1);
        assert_eq!(found["wins"], 0);
        assert_eq!(found["forfeits"], json!([1, 0]));
        assert_eq!(found["complete"], false);
        assert_eq!(home.json(&["games", "m.pdn"]).as_array().unwrap().len(), 1);
        let text = Home::new().run(&args, "").out;
        assert_has(&text, "0 wins, 0 draws, 1 loss");
        assert_has(&text, "Stopped after 1 of 100 games.");
        // A search is stopped too, and with no game there is no score.
        let bot = "cmd:sh -c 'read r; echo 11-15; kill -s INT $PPID; read r'";
        let ran = home.run(&["match", bot, "64", "--size", "8"], "");
        assert_eq!(ran.status, 130);
        assert_eq!(ran.out.lines().nth(1), Some("Stopped after 0 of 100 games."));
    }

    #[test]
    fn no_grandchild_outlives_a_match_that_is_killed() {
        let home = Home::new();
        let fifo = home.path().join("held");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let bot = "cmd:sh -c 'sleep 60 > held & wait'";
        let mut series = home.spawn(&["match", bot, "easy", "--time", "60000"]);
        let held = std::fs::File::open(fifo).unwrap();
        series.kill().unwrap();
        series.wait().unwrap();
        assert!(is_released(held));
    }
}
