//! Ballots: that they are fair, and how they are dealt and played again.

use std::collections::HashSet;

use crate::common::{Home, assert_has, json, run};
use plyboard::{BoardSize, Checkers, Game, Limit, Side, Solver, Verdict};

/// The result of each legal move of `position`, for the side that plays it.
fn verdicts(position: &Checkers, solver: &mut Solver<Checkers>) -> Vec<Verdict> {
    let value = |mv| solver.move_value(position, mv, &Limit::default()).unwrap().verdict();
    position.legal_moves().into_iter().map(value).collect()
}

/// Checks that the best of `verdicts` is a draw, and the worst a loss.
fn assert_draw_with_a_losing_move(verdicts: &[Verdict]) {
    assert_eq!(verdicts.iter().max(), Some(&Verdict::Draw));
    assert_eq!(verdicts.iter().min(), Some(&Verdict::Loss));
}

#[test]
fn a_4x4_ballot_is_an_even_draw_with_a_losing_move_for_each_side() {
    let home = Home::new();
    let ran = home.run(&["match", "random", "random", "--ballots", "--save", "a.pdn"], "");
    assert_has(&ran.out, "1,184 games");
    let text = home.text("a.pdn");
    let fens: HashSet<&str> =
        text.lines().filter_map(|line| line.strip_prefix("[FEN \"")?.strip_suffix("\"]")).collect();
    assert_eq!(fens.len(), 592);
    let mut solver = Solver::default();
    for fen in fens {
        let start = crate::common::checkers(BoardSize::Four, fen);
        let counts = Side::BOTH.map(|side| start.piece_count(side));
        assert!(counts == [2, 2] || counts == [3, 3], "{fen}");
        let first_moves = verdicts(&start, &mut solver);
        assert_draw_with_a_losing_move(&first_moves);
        let safe = first_moves.iter().position(|&verdict| verdict == Verdict::Draw).unwrap();
        let after = start.play(start.legal_moves()[safe]);
        assert_draw_with_a_losing_move(&verdicts(&after, &mut solver));
    }
}

#[test]
fn a_small_kalah_ballot_is_close() {
    let game = "--game kalah --holes 4 --beans 3";
    for seed in 0..3 {
        let out = run(&format!("{game} --ballot --two-player --seed {seed}"), "fen\n").out;
        assert_has(&out, "The ballot is");
        let position = out.lines().last().unwrap();
        let solved = json(&format!("solve --game kalah --position {position}"));
        assert!(solved["margin"].as_i64().unwrap().abs() <= 2, "{position}");
    }
}

#[test]
fn a_rematch_keeps_its_opening_and_only_a_fair_one_is_unaided() {
    let out = run("--two-player --moves d1-c2", "a4-b3\nnew\nfen\n").out;
    assert!(out.ends_with("W:Wa4,c4:Bb1,c2\n"), "{out}");
    for (moves, is_helped) in [("11-15,23-19,8-11", false), ("11-15", true)] {
        let home = Home::new();
        home.run(&["--size", "8", "--ballot", "--moves", moves, "--save", "a.pdn"], "new\n");
        let text = home.text("a.pdn");
        assert_has(&text, "PlyboardBallot");
        assert_eq!(text.contains("PlyboardHelped"), is_helped, "{moves}");
    }
}

#[test]
fn a_ballot_is_played_again_with_the_colours_swapped() {
    let home = Home::new();
    let ran = home.run(
        &["--size", "8", "--ballot", "--seed", "2", "--save", "a.pdn"],
        "resign\nnew\nresign\n",
    );
    let as_black = ran.out.find("You are Black").unwrap();
    let as_white = ran.out.find("You are White").unwrap();
    assert!(as_black < as_white);
    let text = home.text("a.pdn");
    let openings: Vec<Vec<_>> = text
        .lines()
        .filter(|line| line.starts_with("1. "))
        .map(|line| line.split(' ').take(5).collect())
        .collect();
    assert_eq!(openings.len(), 2);
    assert_eq!(openings[0], openings[1]);
    let [_, first, second, _, third] = openings[0][..] else { panic!("{openings:?}") };
    assert_has(&ran.out, &format!("The ballot is {first} {second} {third}."));
}

#[test]
fn different_seeds_draw_different_ballots() {
    let greeting = |seed| run(&format!("--size 8 --ballot --two-player --seed {seed}"), "").out;
    let greetings: HashSet<String> = (1..=8).map(greeting).collect();
    assert!(greetings.len() > 4);
}

#[test]
fn a_ballot_is_chosen_by_its_number_or_its_moves() {
    let out = run("--size 8 --two-player", "ballots\nballot 100\nballot 11-15 23-19 8-11\n").out;
    for part in [
        "100  11-15 21-17 9-13\n",
        "The ballot is 11-15 21-17 9-13.",
        "The ballot is 11-15 23-19 8-11.",
    ] {
        assert_has(&out, part);
    }
    assert_has(&run("--size 8", "ballot 157\n").err, "from 1 to 156");
}

#[test]
fn a_ballot_cannot_be_undone() {
    let ran = run("--size 8 --ballot --two-player --seed 2", "undo\nnew\n");
    assert_has(&ran.err, "the ballot stays");
    assert_eq!(ran.out.matches("The ballot is 11-16 21-17 7-11.").count(), 2);
}
