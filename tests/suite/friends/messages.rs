//! A game by message. Every turn is a run of its own.

use std::fs;

use super::GAME;
use crate::common::{Home, Ran, assert_has, words};

/// The text of each game that is saved in `home`.
pub fn saved_games(home: &Home) -> Vec<String> {
    let paths = fs::read_dir(home.saves()).unwrap().map(|entry| entry.unwrap().path());
    let games = paths.filter(|path| path.extension().is_some_and(|ending| ending == "pdn"));
    games.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The last message that `ran` gave to send.
#[track_caller]
fn sent(ran: &Ran) -> String {
    let message = ran.out.lines().filter_map(|line| line.strip_prefix("Send: ")).next_back();
    message.unwrap_or_else(|| panic!("no message in:\n{}{}", ran.out, ran.err)).into()
}

/// Two players' homes after this many `plies` of [`GAME`], and the message of each ply.
fn after(plies: usize) -> ([Home; 2], Vec<String>) {
    let homes = [Home::new(), Home::new()];
    let mut messages = vec![sent(&homes[0].run(&["host", "--by-message"], GAME[0]))];
    for ply in 1..plies {
        messages.push(sent(&homes[ply % 2].run(&["join", &messages[ply - 1]], GAME[ply])));
    }
    (homes, messages)
}

#[test]
fn a_whole_game_is_one_saved_game_that_is_listed_and_not_rated() {
    let (homes, messages) = after(6);
    let end = homes[0].run(&["join", &messages[5]], "review\n");
    assert_has(&end.out, "Result: Red wins");
    assert_has(&end.out, "in 6 plies");
    assert!(!end.out.contains("Send:"));
    for home in &homes {
        assert_eq!(saved_games(home).len(), 1);
        assert_has(&home.run(&["games"], "").out, "friend");
        assert_eq!(home.json(&["stats"]), Home::new().json(&["stats"]));
    }
}

#[test]
fn an_old_a_damaged_and_an_own_message_are_refused_and_change_nothing() {
    let (homes, messages) = after(4);
    let before = saved_games(&homes[0]);
    let damaged = messages[3].replacen("aaa", "aba", 1);
    let cut = &messages[3][..30];
    for (text, why) in [
        (&*messages[1], "is old"),
        (&messages[2], "your own"),
        (&damaged, "damaged"),
        (cut, "cut short"),
    ] {
        let ran = homes[0].run(&["join", text], "");
        assert_eq!(ran.status, 1, "{why}");
        assert_has(&ran.err, why);
        assert_has(&homes[0].run(&[], text).err, why);
    }
    assert_eq!(saved_games(&homes[0]), before);
}

#[test]
fn a_wrapped_and_quoted_message_may_be_pasted_at_the_prompt() {
    let (homes, messages) = after(2);
    let (start, end) = messages[1].split_at(25);
    let ran = homes[0].run(&[], format!("> Your move! {start}\r\n> {end} Cheers\r\nd1-c2\r\n"));
    assert_eq!(ran.err, "");
    assert_has(&ran.out, "Red plays C4-B3");
    assert_has(&ran.out, "Green plays D1-C2");
}

#[test]
fn several_games_of_any_kind_go_on_at_once() {
    let [ours, theirs] = [Home::new(), Home::new()];
    let games = [
        ("--game kalah", "3\n1\n", "North plays 1"),
        ("--rules russian", "c3-d4\n", "White plays c3-d4"),
    ];
    let invitations = games.map(|(flags, ..)| {
        sent(&ours.run(&words(&format!("host --by-message --side second {flags}")), ""))
    });
    for ((_, moves, announced), invitation) in games.into_iter().zip(invitations) {
        let answer = theirs.run(&["join", &invitation], moves);
        assert_eq!(answer.out.matches("Send: ").count(), 1);
        assert_has(
            &ours.run(&["join", &sent(&answer)], "").out,
            announced.split_once(' ').unwrap().1,
        );
    }
    assert_eq!((saved_games(&ours).len(), saved_games(&theirs).len()), (2, 2));
}

#[test]
fn an_unfinished_game_gets_no_help_even_from_a_copy_of_its_file() {
    let (homes, messages) = after(2);
    let home = &homes[0];
    let ran = home.run(&["join", &messages[1]], "hint\ntree\nreview\ncoach\nsave copy.pdn\n");
    assert_eq!(ran.err.matches("no help until it is over").count(), 4);
    for line in ["review copy.pdn", "--open copy.pdn"] {
        assert_has(&home.run(&words(line), "").err, "is unfinished");
    }
    assert!(!home.run(&["--resume", "--coach"], "").out.contains(" in "));
    home.run(&["--resume"], "resign\n");
    assert_has(&home.run(&words("review copy.pdn"), "").out, "in 2 plies");
}

#[test]
fn the_friends_own_file_gives_no_help_either() {
    let (homes, _) = after(2);
    homes[0].write("theirs.pdn", &saved_games(&homes[1])[0]);
    assert_has(&homes[0].run(&words("review theirs.pdn"), "").err, "is unfinished");
}

#[test]
fn the_latest_message_opens_its_game_again() {
    let (homes, messages) = after(2);
    homes[0].run(&["join", &messages[1]], "");
    let ran = homes[0].run(&["join", &messages[1]], GAME[2]);
    assert_has(&ran.err, "is old");
    assert_has(&ran.out, "Green plays D1-C2");
}

#[test]
#[cfg(unix)]
fn what_comes_with_a_paste_at_a_terminal_is_not_obeyed() {
    let message = sent(&Home::new().run(&words("host --by-message --game kalah"), "1\n"));
    let home = Home::new();
    let mut plain = home.terminal("--plain");
    plain.expect("to move").send(&format!("{message}\rresign\r")).expect("plays 1");
    plain.send("fen\rquit\r").end();
    assert_has(&saved_games(&home)[0], "[Result \"*\"]");

    let home = Home::new();
    let mut screen = home.terminal("");
    screen.expect("help").send(&format!("\x1b[200~{message}\x1b[201~")).expect("Your move");
    screen.send("\rquit\r").end();
    assert!(!saved_games(&home).is_empty());
    assert!(!home.run(&["--resume"], "").out.contains("Send:"));
}

#[test]
fn an_unfinished_game_from_a_set_up_is_not_solved_as_a_problem() {
    let home = Home::new();
    home.run(&words("host --by-message --position B:Wa4,c4:Bb1,d1,c2"), "b1-a2\nsave copy.pdn\n");
    let ran = home.run(&words("puzzle --open copy.pdn"), "solution\n");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert_has(&ran.err, "no game that begins with a set-up");
}
