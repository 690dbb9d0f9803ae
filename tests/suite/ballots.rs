//! Ballots: that they are fair, and how they are dealt and played again.

use std::collections::HashSet;

use crate::common::{Home, assert_has, json, run};
use plyboard::{BoardSize, Checkers, Game, Limit, Side, Solver, Verdict};

#[test]
fn a_4x4_ballot_is_an_even_draw_with_a_losing_move_for_each_side() {
    let home = Home::new();
    let ran = home.run(&["match", "random", "random", "--ballots", "--save", "a.pdn"], "");
    assert_has(&ran.out, "1,184 games");
    let (text, mut solver) = (home.text("a.pdn"), Solver::default());
    let mut verdicts = |position: &Checkers| -> Vec<_> {
        let value = |mv| solver.move_value(position, mv, &Limit::default()).unwrap().verdict();
        position.legal_moves().into_iter().map(value).collect()
    };
    let fens: HashSet<_> =
        text.lines().filter_map(|line| line.strip_prefix("[FEN \"")?.strip_suffix("\"]")).collect();
    assert_eq!(fens.len(), 592);
    for start in fens.into_iter().map(|fen| crate::common::checkers(BoardSize::Four, fen)) {
        assert!([[2, 2], [3, 3]].contains(&Side::BOTH.map(|side| start.piece_count(side))));
        let first = verdicts(&start);
        let safe = start.legal_moves()[first.iter().position(|&it| it == Verdict::Draw).unwrap()];
        for all in [first, verdicts(&start.play(safe))] {
            assert_eq!(
                (all.iter().min(), all.iter().max()),
                (Some(&Verdict::Loss), Some(&Verdict::Draw))
            );
        }
    }
}

#[test]
fn a_small_kalah_ballot_is_close() {
    let game = "--game kalah --holes 4 --beans 3";
    for seed in 0..3 {
        let out = run(&format!("{game} --ballot --two-player --seed {seed}"), "fen\n").out;
        let solved =
            json(&format!("solve --game kalah --position {}", out.lines().last().unwrap()));
        assert!(out.contains("The ballot is") && solved["margin"].as_i64().unwrap().abs() <= 2);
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
        assert_eq!(
            (text.contains("PlyboardBallot"), text.contains("PlyboardHelped")),
            (true, is_helped)
        );
    }
}

#[test]
fn a_ballot_is_played_again_with_the_colours_swapped() {
    let home = Home::new();
    let ran = home.run(
        &["--size", "8", "--ballot", "--seed", "2", "--save", "a.pdn"],
        "resign\nnew\nresign\n",
    );
    assert!(
        ran.out.find("You are Black") < ran.out.find("You are White")
            && ran.out.contains("You are Black")
    );
    let text = home.text("a.pdn");
    let openings: Vec<Vec<_>> = text
        .lines()
        .filter(|line| line.starts_with("1. "))
        .map(|line| line.split(' ').take(5).collect())
        .collect();
    assert_eq!((openings.len(), &openings[0]), (2, &openings[1]));
    let [_, first, second, _, third] = openings[0][..] else { panic!("{openings:?}") };
    assert_has(&ran.out, &format!("The ballot is {first} {second} {third}."));
    let first = |seed| run(&format!("--size 8 --ballot --two-player --seed {seed}"), "").out;
    assert!((1..=8).map(first).collect::<HashSet<_>>().len() > 4);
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
