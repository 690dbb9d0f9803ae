//! Line-by-line play, through the binary.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use crate::common::{Home, PROGRAM, assert_has, json, run};

const RED_WINS: &str = "b1-a2\nc4-b3\nd1-c2\nb3xd1\na2-b3\na4xc2\n";

fn plays(out: &str) -> Vec<&str> {
    out.lines().filter(|line| line.contains(" plays ")).collect()
}

#[test]
fn a_game_is_announced_to_its_end() {
    let ran = run("--two-player", RED_WINS);
    assert_eq!(ran.status, 0);
    assert_eq!(ran.err, "");
    assert_eq!(plays(&ran.out).len(), 6);
    assert_has(&ran.out, "\nRed plays B3xD1\n");
    assert_has(&ran.out, "\nResult: Red wins (Green cannot move)\n");
    assert_has(&run("--watch --level expert", "").out, "\nResult: draw (20 moves each)\n");
    assert_has(&run("", "resign\n").out, "\nResult: Red wins (Green resigns)\n");
}

#[test]
fn bad_lines_are_explained_and_change_nothing() {
    let input = [b"a4-b3\n\xff\xfe\n\x1b[2J\x07\n".as_slice(), &[b'x'; 100_000], b"\nmoves\nb1-c2"]
        .concat();
    let ran = run("--two-player", input);
    for cause in ["not your piece", "not valid UTF-8", "is not a move", "too long"] {
        assert_has(&ran.err, cause);
    }
    assert!(!ran.err.contains(['\x1b', '\x07']));
    assert_has(&ran.out, "Legal moves: B1-A2 B1-C2 D1-C2");
    assert_eq!(plays(&ran.out), ["Green plays B1-C2"]);
}

#[test]
fn a_seed_repeats_a_game_even_across_undo_and_other_seeds_vary_it() {
    let out = run("--size 8 --seed 5", "11-15\nundo\n11-15\nundo\nredo\nundo\nundo\n");
    assert_eq!(plays(&out.out)[..2], plays(&out.out)[2..]);
    assert_eq!(out.err, "There is no move to undo.\n");
    for flags in ["", "--level expert", "--game kalah"] {
        let game = |seed| run(&format!("--watch --seed {seed} {flags}"), "").out;
        assert_eq!(game(1), game(1));
        assert!((1..=8).map(game).collect::<HashSet<_>>().len() >= 4, "{flags}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended =
        Command::new(PROGRAM).arg("--watch").stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert!(ended.status.success(), "{ended:?}");
    assert!(ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn kalah_announces_extra_moves_captures_and_the_sweep() {
    assert_has(
        &run("--game kalah --two-player", "3\n").out,
        "South plays 3\nSouth gets an extra move.\n",
    );
    let ran = run("--game kalah --position S:1,0,0,3,0,0,18:0,0,0,0,2,0,24", "2\n9\n1\n");
    assert_has(&ran.out, "South captures 3 beans.\nSouth sweeps the last 3 beans.\n");
    assert_has(&ran.out, "Result: draw (24 beans to 24)");
    assert_has(&ran.err, "Hole 2 is empty. Legal moves: 1 4\nThere is no hole 9");
}

#[test]
fn a_capture_that_fits_two_paths_asks() {
    let ran = run("--size 8 --position B:W6,7,14,15:B2", "2x18\n2x11x18\n");
    assert_has(&ran.out, "A capture is compulsory.");
    assert_has(&ran.err, "could be 2x9x18 or 2x11x18. Which one?");
    assert_eq!(plays(&ran.out)[0], "Black plays 2x11x18");
}

#[test]
fn the_review_finds_mistakes_and_play_goes_on_from_one() {
    let ran = run("--two-player", format!("{RED_WINS}review\nmistake\nb1-c2\n"));
    assert_has(&ran.out, "Move 1: Green's B1-A2 (loses in 3) threw away a draw. Better was ");
    assert_has(&ran.out, "Green after each ply: -+----\n");
    assert_has(&ran.out, "After ply 0 of 6");
    assert_eq!(plays(&ran.out).last(), Some(&"Green plays B1-C2"));
}

/// Plays puzzles by always taking the solver's move, after trying a wrong one in each.
fn solve_puzzles(game: &str, count: usize) {
    let home = Home::new();
    let command = format!("puzzle --seed 4 {game}");
    let mut input = String::new();
    let ask = |input: &str| {
        let out = home.run(&crate::common::words(&command), format!("{input}review\n")).out;
        let position = out.lines().last().unwrap().rsplit(' ').next().unwrap().to_owned();
        json(&format!("solve {game} --position {position}"))
    };
    for _ in 0..count {
        let mut solved = ask(&input);
        let moves = solved["moves"].as_array().unwrap();
        let (wins, wrong): (Vec<_>, Vec<_>) = moves.iter().partition(|mv| mv["result"] == "win");
        assert_eq!(wins.len(), 1);
        input += &format!("{}\n", wrong[0]["move"].as_str().unwrap());
        while let Some(best) = solved["best"].as_str() {
            input += &format!("{best}\n");
            solved = ask(&input);
        }
        input += "new\n";
    }
    let ran = home.run(&crate::common::words(&command), input);
    assert_eq!(ran.out.matches("Solved!").count(), count, "{}", ran.err);
    assert_eq!(ran.err.matches("is wrong").count(), count, "{}", ran.err);
}

#[test]
fn puzzles_have_one_winning_move_and_can_be_played_out() {
    solve_puzzles("", 2);
    solve_puzzles("--game kalah", 2);
}

#[test]
fn undo_and_redo_name_their_moves() {
    let out = run("--level expert", "b1-a2\nundo\nredo\nresign\nundo\n").out;
    assert_has(&out, "Took back Red's A4-B3 and Green's B1-A2.\n");
    assert_has(&out, "Replayed Green's B1-A2 and Red's A4-B3.\n");
    assert_has(&out, "Took back the result");
}

#[test]
fn a_result_that_the_search_has_proved_is_not_called_an_estimate() {
    let out = run("--game kalah --position S:0,1,25:1,0,24 --side north", "").out;
    assert_has(&out, "(It knows that with best play South wins by 1 bean.)");
}

#[test]
fn a_look_keeps_an_offer_and_a_bare_save_swallows_no_move() {
    assert_has(
        &run("--two-player", "draw\nmoves\nhelp\nboard\nyes\n").out,
        "Result: draw (agreed)",
    );
    let out = run("--two-player", "save\nb1-c2\nsave\nundo\n").out;
    assert!(out.contains("Green plays B1-C2"));
    assert!(out.contains("Took back"));
    assert!(!out.contains("Saved"));
}

#[test]
fn a_rematch_does_not_skip_a_puzzle() {
    let ran = run("puzzle --seed 1", "harder\nswap\nrematch\nnext\n");
    assert_eq!(ran.err.matches("Type skip").count(), 4, "{}", ran.err);
    assert!(!ran.out.contains("Puzzle 2"));
}

#[test]
fn a_word_without_its_argument_asks_for_one_of_the_choices() {
    let asked = run("", "strength\n\ntheme\n\n").err;
    assert_has(&asked, "Which strength: 1 to 10, or auto to go by your rating?");
    assert_has(&asked, "Which theme: wood, tournament, slate or contrast?");
}

#[test]
fn numbers_come_and_go_beside_the_board_and_a_stored_choice_is_followed() {
    const TOP_ROW_NUMBERS: &str = "32  31  30  29";
    let out = run("--size 8", "numbers\nreview\nnumbers\n").out;
    assert_eq!(out.matches(" A B C D E F G H").count(), 4);
    assert_eq!(out.matches(TOP_ROW_NUMBERS).count(), 2);

    let home = Home::new();
    home.store("choices.json", r#"{"version": 2, "numbers": false}"#);
    assert!(!home.run(&["--size", "8"], "").out.contains(TOP_ROW_NUMBERS));
}

#[test]
fn the_help_starts_with_the_commonest_words_and_the_rules_have_pictures() {
    let out = run("--two-player", "b1-c2\nhelp\nrules\n").out;
    assert_has(&out, "one of these words.\n\nStart with these\n  undo ");
    assert_has(&out, "A jump captures r");
}
