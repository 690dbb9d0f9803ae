//! The searches and solvers, each against plain minimax.

use std::collections::HashSet;

use crate::common::{checkers, checkers_starts, kalah_starts, played, playout, seeded};
use plyboard::BoardSize::{Eight, Four};
use plyboard::{
    Bound, Captures, Checkers, CheckersRules, Engine, Evaluate, Game, History, Kalah, Limit,
    MAX_TREE_NODES, Node, Notation, Outcome, Side, Solver, Tree, TreeSearch, Unsolved, Verdict,
    perft,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// An engine that scores by the game's own evaluation, and not by a net.
fn readable_engine<G: Evaluate>() -> Engine<G> {
    Engine::default().with_evaluator(G::evaluate)
}

/// How a game scores its end, some plies from the root.
type Ending<G> = fn(&G, Outcome, i32) -> i32;

const BY_DISTANCE: Ending<Checkers> = |_, outcome, ply| {
    if let Outcome::Win(side) = outcome { side.sign() * (30_000 - ply) } else { 0 }
};
const BY_MARGIN: Ending<Kalah> =
    |position, _, _| i32::from(position.pot(Side::First)) - i32::from(position.pot(Side::Second));

fn minimax<G: Evaluate>(game: &mut History<G>, depth: i32, ply: i32, ending: Ending<G>) -> i32 {
    let position = *game.position();
    if let Some(outcome) = game.outcome() {
        return ending(&position, outcome, ply);
    }
    if ply == depth {
        return position.evaluate().points();
    }
    let values = position.legal_moves().into_iter().map(|mv| {
        game.push(mv).unwrap();
        let value = minimax(game, depth, ply + 1, ending);
        game.pop();
        value
    });
    let best = if position.turn() == Side::First { values.max() } else { values.min() };
    best.unwrap()
}

fn tree<G: Evaluate>(search: TreeSearch, game: &History<G>) -> Tree<G> {
    search.run(game, &Limit::default()).unwrap()
}

/// Checks every value and bound from `node` down, and returns the nodes that were searched.
fn check_node<G: Evaluate>(
    node: Node<G>,
    game: &mut History<G>,
    depth: i32,
    ply: i32,
    ending: Ending<G>,
) -> u64 {
    let Some((score, bound)) = node.value() else {
        assert_eq!(node.children().len(), 0);
        return 0;
    };
    let truth = minimax(game, depth, ply, ending);
    let holds = match bound {
        Bound::Exact => truth == score.points(),
        Bound::Lower => truth >= score.points(),
        Bound::Upper => truth <= score.points(),
    };
    assert!(holds, "{}: {bound:?} {score} but minimax is {truth}", node.position());
    let children = if node.is_leaf() { 0 } else { node.position().legal_moves().len() };
    assert_eq!(node.children().len(), children);
    let mut searched = 1;
    for (index, child) in node.children().enumerate() {
        assert!(child.value().is_none() || child.window_after(0) == node.window_after(index));
        game.push(child.last_move().unwrap()).unwrap();
        searched += check_node(child, game, depth, ply + 1, ending);
        game.pop();
    }
    searched
}

fn check_tree_search<G: Evaluate>(mut game: History<G>, depth: u8, ending: Ending<G>) {
    for (pruning, ordering) in [(true, true), (true, false), (false, true)] {
        let tree =
            tree(TreeSearch::new(depth).with_pruning(pruning).with_ordering(ordering), &game);
        assert_eq!(tree.root().value().unwrap().1, Bound::Exact);
        assert_eq!(
            check_node(tree.root(), &mut game, depth.into(), 0, ending),
            tree.nodes_searched()
        );
        if let Some(mv) = tree.best_move() {
            game.push(mv).unwrap();
            assert_eq!(minimax(&mut game, depth.into(), 1, ending), tree.score().points());
            game.pop();
        }
    }
    let noisy = |pruning| tree(TreeSearch::new(depth).with_seed(7).with_pruning(pruning), &game);
    let pruned = noisy(true);
    let whole = noisy(false);
    assert_eq!(pruned.score(), whole.score());
    assert_eq!(pruned.best_move(), whole.best_move());
    let truth = minimax(&mut game, depth.into(), 0, ending);
    assert!(pruned.score().points().abs_diff(truth) <= 4);
    let sum_of_terms: i32 = game.position().terms().iter().map(|(_, term)| term.points()).sum();
    assert_eq!(sum_of_terms, game.position().evaluate().points());
}

fn check_4x4_solver_and_engine(choices: &[u8], move_limit: u8, is_forced: bool) {
    let captures = if is_forced { Captures::Forced } else { Captures::Optional };
    let rules =
        CheckersRules::new(Four).with_move_limit(move_limit).unwrap().with_captures(captures);
    let fen = playout(Checkers::default(), choices).position().to_string();
    let start = Checkers::from_fen(rules, &fen).unwrap();
    let mut game = History::new(start);
    let truth = minimax(&mut game, 99, 0, BY_DISTANCE);

    let value = Solver::default().value(&start, &Limit::default()).unwrap();
    assert_eq!(value.verdict(), Verdict::of_margin(start.turn().sign() * truth));
    let plies = if truth == 0 { 0 } else { 30_000 - truth.abs() };
    assert_eq!(i32::from(value.plies().unwrap()), plies);
    let found = readable_engine().search(&game, &Limit::default(), |_| {});
    assert_eq!(found.score().points(), truth);
}

/// `beans` fills three holes a side. North is to move, so the solver's margins are negated.
fn check_kalah_solver_and_engine(beans: &[u8], pots: (u8, u8), empty_capture: bool) {
    let south = format!("{},{},{},{}", beans[0], beans[1], beans[2], pots.0);
    let north = format!("{},{},{},{}", beans[3], beans[4], beans[5], pots.1);
    let start: Kalah = format!("N:{south}:{north}").parse().unwrap();
    let start = start.with_empty_capture(empty_capture);
    let mut game = History::new(start);
    let truth = minimax(&mut game, 99, 0, BY_MARGIN);

    let mut solver = Solver::default();
    let limit = Limit::default();
    assert_eq!(solver.value(&start, &limit).unwrap().margin(), Some(-truth));
    assert_eq!(readable_engine().search(&game, &limit, |_| {}).score().points(), truth);
    let mut chosen = solver.trickiest_moves(&start, &limit).unwrap();
    chosen.extend(solver.best_move(&start, &limit).unwrap());
    for mv in start.legal_moves() {
        let after = minimax(&mut History::new(start.play(mv)), 99, 0, BY_MARGIN);
        assert_eq!(solver.move_value(&start, mv, &limit).unwrap().margin(), Some(-after));
        if chosen.contains(&mv) {
            assert_eq!(after, truth);
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn alpha_beta_is_minimax_in_checkers(
        start in select(checkers_starts()),
        choices in vec(any::<u8>(), 0..50),
        depth in 1..=4u8,
    ) {
        check_tree_search(playout(start, &choices), depth, BY_DISTANCE);
    }

    #[test]
    fn alpha_beta_is_minimax_across_extra_moves(
        start in select(kalah_starts()),
        choices in vec(any::<u8>(), 0..30),
        depth in 1..=4u8,
    ) {
        check_tree_search(playout(start, &choices), depth, BY_MARGIN);
    }

    #[test]
    fn the_4x4_solver_and_the_engine_are_minimax_under_any_limit(
        choices in vec(any::<u8>(), 0..8),
        move_limit in 1..=5u8,
        is_forced: bool,
    ) {
        check_4x4_solver_and_engine(&choices, move_limit, is_forced);
    }

    #[test]
    fn the_kalah_solver_and_the_engine_are_minimax(
        beans in vec(0..4u8, 6),
        pots in (0..5u8, 1..5u8),
        empty_capture: bool,
    ) {
        check_kalah_solver_and_engine(&beans, pots, empty_capture);
    }
}

fn kept<G: Game>(node: Node<G>) -> u64 {
    1 + node.children().map(kept).sum::<u64>()
}

#[test]
fn without_pruning_the_tree_is_the_whole_game_tree() {
    let start = Checkers::default();
    let tree = tree(TreeSearch::new(12).with_pruning(false), &History::new(start));
    assert_eq!(kept(tree.root()), (0..=12).map(|depth| perft(&start, depth)).sum::<u64>());
    assert_eq!(tree.trimmed_to(), None);
}

#[test]
fn a_huge_tree_keeps_its_whole_top() {
    let start = Checkers::new(CheckersRules::new(Eight));
    let tree = tree(TreeSearch::new(8).with_pruning(false), &History::new(start));
    let up_to = |plies| (0..=plies).map(|depth| perft(&start, depth)).sum::<u64>();
    assert!(up_to(8) > MAX_TREE_NODES as u64);
    assert_eq!(tree.trimmed_to(), Some(7));
    assert_eq!(kept(tree.root()), up_to(7));
    assert_eq!(tree.nodes_searched(), up_to(8));
}

#[test]
fn a_stopped_search_still_answers() {
    let game = History::new(Kalah::default());
    let limit = Limit::default();
    limit.stop();
    assert!(TreeSearch::new(64).run(&game, &limit).is_none());
    assert!(TreeSearch::new(64).deepen(&game, &limit).best_move().is_some());
    assert!(readable_engine().search(&game, &limit, |_| {}).best_move().is_some());
    let value = Solver::default().value(game.position(), &limit);
    let Err(Unsolved::Stopped { at_least, at_most }) = value else { panic!("{value:?}") };
    assert!((at_least..=at_most).contains(&8));

    // Even the largest board stops within a few batches of its allowance.
    let limit = Limit::default().with_nodes(5000);
    assert!(Solver::default().value(&Kalah::new(8, 12).unwrap(), &limit).is_err());
    assert!((5000..10_000).contains(&limit.nodes_searched()));
}

/// Follows every move of the opponent and every move that the expert might choose.
fn check_expert(captures: Captures, expert: Side) {
    let mut solver = Solver::default();
    let limit = Limit::default();
    let mut stack = vec![Checkers::new(CheckersRules::new(Four).with_captures(captures))];
    let mut seen = HashSet::new();
    while let Some(position) = stack.pop() {
        assert_ne!(position.outcome(), Some(Outcome::Win(expert.other())), "{position}");
        let mut moves = position.legal_moves();
        if position.turn() == expert && !moves.is_empty() {
            let best =
                moves.iter().map(|&mv| solver.move_value(&position, mv, &limit).unwrap()).max();
            moves = solver.trickiest_moves(&position, &limit).unwrap();
            assert!(!moves.is_empty());
            for &mv in &moves {
                assert_eq!(solver.move_value(&position, mv, &limit).ok(), best);
            }
        }
        for mv in moves {
            let next = position.play(mv);
            if seen.insert(next) {
                stack.push(next);
            }
        }
    }
    assert!(seen.len() > 100);
}

#[test]
fn the_expert_cannot_be_beaten_and_never_gives_up_a_result() {
    for captures in [Captures::Optional, Captures::Forced] {
        for expert in Side::BOTH {
            check_expert(captures, expert);
        }
    }
}

#[test]
fn both_searches_avoid_a_third_repetition_when_ahead_and_seek_it_when_behind() {
    let shuffle = "14-18 32-28 18-14 28-32 14-18 32-28 18-14";
    let behind = played(checkers(Eight, "B:WK32:BK1,K14"), shuffle);
    let ahead =
        played(checkers(Eight, "W:WK32:BK1,K14"), "32-28 14-18 28-32 18-14 32-28 14-18 28-32");
    for (game, repeat, is_wanted) in [(behind, "28-32", true), (ahead, "18-14", false)] {
        let found = readable_engine().with_max_depth(8).search(&game, &Limit::default(), |_| {});
        for best in [found.best_move(), tree(TreeSearch::new(4), &game).best_move()] {
            assert_eq!(game.position().write_move(best.unwrap()) == repeat, is_wanted);
        }
    }
}

#[test]
fn the_engine_plays_out_pending_captures() {
    // 11-15 22-18 15x22 wins a man only until 25x18 takes it back.
    let game = played(Checkers::new(CheckersRules::new(Eight)), "11-15 22-18");
    assert!(tree(TreeSearch::new(1), &game).score().points() > 80);
    let found = readable_engine().with_max_depth(1).search(&game, &Limit::default(), |_| {});
    assert!(found.score().points().abs() < 50);
}

/// Plays an ending out with the engine on both sides, at a small part of expert's second.
fn assert_black_converts(fen: &str) {
    let mut game = History::new(checkers(Eight, fen));
    while let Some(mv) =
        readable_engine().search(&game, &Limit::default().with_nodes(100_000), |_| {}).best_move()
    {
        game.push(mv).unwrap();
    }
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Side::First)),
        "{fen} reached {}",
        game.position()
    );
}

#[test]
fn two_kings_beat_one_in_the_double_corner() {
    assert_black_converts("B:WK32:BK1,K2");
    assert_black_converts("W:WK1:BK29,K30");
}

#[test]
fn three_kings_beat_two() {
    assert_black_converts("B:WK28,K32:BK1,K2,K3");
    assert_black_converts("B:WK1,K32:BK14,K15,K18");
}
