//! Puzzles and the player's progress with them, through the binary.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::{Home, PROGRAM, assert_has, fixture, json, run};
use plyboard::{Checkers, Game, History, Limit, Notation, Solver, Verdict};

#[test]
fn every_4x4_set_up_with_one_winning_move_is_a_puzzle() {
    let puzzles = json("puzzle --count 3867");
    let puzzles = puzzles.as_array().unwrap();
    let positions: HashSet<_> =
        puzzles.iter().map(|puzzle| puzzle["position"].as_str().unwrap()).collect();
    assert_eq!(positions.len(), 3867);
    let longest = puzzles.iter().filter_map(|puzzle| puzzle["plies"].as_u64()).max();
    assert_eq!(longest, Some(29));
    assert_has(&run("puzzle --count 3868", "").err, "found only 3,867 puzzles");
}

#[test]
fn a_listed_puzzle_has_the_one_winning_move_that_it_names() {
    for (game, field) in [("", "plies"), ("--captures forced", "plies"), ("--game kalah", "margin")]
    {
        for puzzle in json(&format!("puzzle --count 7 --seed 1 {game}")).as_array().unwrap() {
            let solved =
                json(&format!("solve {game} --position {}", puzzle["position"].as_str().unwrap()));
            let moves = solved["moves"].as_array().unwrap();
            let wins: Vec<_> = moves.iter().filter(|mv| mv["result"] == "win").collect();
            assert_eq!(wins.len(), 1);
            assert_eq!(wins[0]["move"], puzzle["best"]);
            assert_eq!(wins[0][field], puzzle[field]);
        }
    }
}

/// Runs `plyboard puzzle`, types `first`, and then solves the puzzle unless that left it. Returns
/// the puzzle's position, and the player's progress then.
fn attempt(home: &Home, first: &str) -> (String, serde_json::Value) {
    let mut child = Command::new(PROGRAM)
        .arg("puzzle")
        .envs(home.variables())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = child.stdout.take().unwrap();
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "review\nplay\n{first}").unwrap();
    let fen =
        lines.find_map(|line| Some(line.strip_prefix("After ply 0 of 0: ")?.to_owned())).unwrap();
    let mut game = History::new(Checkers::from_fen(Checkers::default().rules(), &fen).unwrap());
    let mut solver = Solver::default();
    let limit = Limit::default();
    let value = solver.value(game.position(), &limit).unwrap();
    assert_eq!(value.verdict(), Verdict::Win);
    while game.outcome().is_none() && first != "skip" {
        if game.position().turn() == plyboard::Side::First {
            let best = solver.best_move(game.position(), &limit).unwrap().unwrap();
            writeln!(input, "{}", game.position().write_move(best)).unwrap();
        }
        let played = lines.find_map(|line| Some(line.split_once(" plays ")?.1.to_owned())).unwrap();
        game.push(game.position().parse_move(&played).unwrap()).unwrap();
    }
    drop(input);
    assert!(lines.count() > 0);
    assert!(child.wait().unwrap().success());
    (fen, home.json(&["stats"])[0].take())
}

#[test]
fn the_rating_follows_the_results_across_restarts_and_a_hint_does_not_count() {
    let home = Home::new();
    let attempts = ["", "", "hint", "", "skip", ""].map(|first| attempt(&home, first));
    let field = |name| attempts.each_ref().map(|(_, stats)| stats[name].as_i64().unwrap());
    let steps: Vec<_> =
        field("puzzle_rating").windows(2).map(|pair| (pair[1] - pair[0]).signum()).collect();
    assert_eq!(steps, [1, 0, 1, -1, 1]);
    assert_eq!(field("puzzle_streak"), [1, 2, 0, 1, 0, 1]);
    let stored: serde_json::Value =
        serde_json::from_slice(&fs::read(home.saves().join("puzzles.json")).unwrap()).unwrap();
    let solved: HashSet<_> = stored["games"]["4x4 checkers"]["solved"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fen| fen.as_str().unwrap())
        .collect();
    assert_eq!(solved, [0, 1, 3, 5].map(|index| &*attempts[index].0).into());
}

#[test]
fn a_solved_puzzle_does_not_come_back_while_others_remain() {
    let home = Home::new();
    let all = json("puzzle --count 3867");
    let positions: Vec<_> =
        all.as_array().unwrap().iter().map(|puzzle| &puzzle["position"]).collect();
    let progress = serde_json::json!({ "difficulty": 0, "solved": positions[1..], "last": [] });
    let file = serde_json::json!({ "version": 1, "games": { "4x4 checkers": progress } });
    home.store("puzzles.json", file.to_string());
    assert_eq!(attempt(&home, "").0, *positions[0]);
}

#[test]
fn stored_progress_opens_and_a_damaged_file_costs_only_a_warning() {
    let home = Home::new();
    let path = home.store("puzzles.json", fixture("puzzles-1.json"));
    assert_has(
        &home.run(&["puzzle"], "").out,
        "Puzzle rating: 1100. Streak: 0. Solved: 1.\nPuzzle 2:",
    );
    home.store("puzzles.json", fixture("puzzles-2.json"));
    let out = home.run(&["puzzle", "--kind", "mistakes"], "").out;
    assert_has(
        &out,
        "Puzzle rating: 930. Streak: 2. Solved: 1.\nPuzzle 8: You went wrong here on 2026.12.24.",
    );
    for (text, cause) in
        [("{\"version\": 1, \"ga", "is damaged"), ("{\"version\": 3}", "newer plyboard")]
    {
        fs::write(&path, text).unwrap();
        let ran = home.run(&["puzzle"], "new\n");
        assert_has(&ran.err, cause);
        assert_has(&ran.out, "Puzzle 2");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_files_problems_are_practised_with_their_solutions_hidden() {
    let home = Home::new();
    let file = "1. 11-15 *\n\
        [Event \"Small\"][GameType \"21,B,4,4,A0,1\"][FEN \"W:Wa4,c4:Bd1,a2\"] {Secret} a4-b3 *\n\
        [Event \"Shot\"][FEN \"B:W21,22,25,29,30,31:B1,2,3,4,5,14\"] *";
    home.write("a.pdn", file);
    let ran = home.run(&["puzzle", "--open", "a.pdn"], "c4-d3\na4-b3\nnew\n14-18\nnew\n");
    for part in ["You are Red", "Small: Red to play", "Solved!", "Shot: Black to play"] {
        assert_has(&ran.out, part);
    }
    assert!(!ran.out.contains("Secret"));
    for part in [
        "C4-D3 is proved wrong",
        "14-18 looks wrong, though that is not proved",
        "the last problem",
    ] {
        assert_has(&ran.err, part);
    }
    assert_has(&home.run(&["puzzle", "--open", "a.pdn", "--number", "3"], "").out, "Shot: Black");
}

#[test]
fn puzzles_that_are_looked_for_ahead_of_time_follow_the_seed() {
    let out = || run("puzzle --size 6 --seed 5", "skip\nsolution\nskip\n").out;
    let first = out();
    let second = out();
    assert_has(&first, "The solution is ");
    assert_has(&first, "Puzzle 3");
    assert_eq!(first, second);
}

#[test]
fn a_mistake_comes_back_until_it_is_put_right_at_the_first_try() {
    let home = Home::new();
    fs::create_dir_all(home.saves()).unwrap();
    home.run(
        &["--level", "expert", "--save", home.saves().join("a.pdn").to_str().unwrap()],
        "b1-a2\nresign\n",
    );
    let listed = home.json(&["puzzle", "--kind", "mistakes"]);
    assert_eq!(listed[0]["position"], "B:Wa4,c4:Bb1,d1");
    assert_eq!(listed[0]["exact"], true);
    let practise = |input| home.run(&["puzzle", "--kind", "mistakes"], input);
    assert_has(&practise("b1-a2\nd1-c2\n").err, "B1-A2 is proved wrong");
    assert_has(&practise("b1-c2\n").out, "Solved!");
    assert_has(&practise("").err, "no mistake to put right");
}

#[test]
fn a_shot_has_ten_pieces_and_no_other_move_is_as_good() {
    let home = Home::new();
    let shot = &home.json(&["puzzle", "--size", "8", "--kind", "shots", "--seed", "1"])[0];
    let fen = shot["position"].as_str().unwrap();
    let best = shot["best"].as_str().unwrap();
    assert!(fen.matches(',').count() + 2 >= 10);
    assert_eq!(shot["exact"], false);
    assert_eq!(shot["kind"], "shots");
    let found = home.json(&["analyze", "--size", "8", "--position", fen, "--depth", "6"]);
    assert_eq!(found["best"], best);
    assert_eq!(run("puzzle --kind shots", "").status, 2);
}

#[test]
fn the_daily_puzzle_ignores_progress_and_counts_once() {
    let home = Home::new();
    let flags = ["puzzle", "--daily", "--game", "kalah"];
    let day = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 86_400;
    let began = day();
    let first = home.run(&flags, "fen\nsolution\n").out;
    let second = home.run(&flags, "fen\nsolution\n").out;
    assert_has(&first, "Daily puzzle, 2");
    if day() == began {
        assert_has(&second, "Today's puzzle again");
        assert_eq!(
            first.lines().skip(3).collect::<Vec<_>>(),
            second.lines().skip(3).collect::<Vec<_>>()
        );
        assert_has(
            &second,
            &format!("Puzzle rating: {}.", home.json(&["stats"])[3]["puzzle_rating"]),
        );
        assert!(!second.contains("Puzzle rating: 800."));
    }
}

#[test]
fn leaving_after_a_hint_ends_the_streak() {
    let home = Home::new();
    home.store("puzzles.json", fixture("puzzles-2.json"));
    let streak = |input| {
        home.run(&["puzzle", "--kind", "endings"], input);
        home.json(&["stats"])[0]["puzzle_streak"].as_u64()
    };
    assert_eq!(streak("quit\n"), Some(2));
    assert_eq!(streak("hint\nquit\n"), Some(0));
}
