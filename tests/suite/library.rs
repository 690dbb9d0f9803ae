//! The library as another crate uses it: with its own games, evaluations and players.

#[allow(dead_code)]
#[path = "../../examples/tic_tac_toe.rs"]
mod tic_tac_toe;

use plyboard::*;
use tic_tac_toe::TicTacToe;

fn large() -> History<Checkers> {
    History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)))
}

#[test]
fn tic_tac_toe_is_a_draw_by_every_search() {
    let game = History::new(TicTacToe::default());
    let limit = Limit::default();
    let whole = TreeSearch::new(9).with_pruning(false).run(&game, &limit).unwrap();
    assert_eq!(whole.score(), Score::new(0));
    assert_eq!(whole.nodes_searched(), 549_946);
    let pruned = TreeSearch::new(9).with_ordering(false).run(&game, &limit).unwrap();
    assert_eq!(pruned.score(), Score::new(0));
    assert!(pruned.nodes_searched() < 549_946 / 20);
    assert_eq!(Engine::default().search(&game, &limit, |_| {}).score(), Score::new(0));
}

#[test]
fn scores_add_and_negate_without_overflowing() {
    assert_eq!(-(Score::new(3) + 4.into()) - Score::new(1), Score::new(-8));
    assert_eq!([i32::MAX; 3].map(Score::new).into_iter().sum::<Score>().points(), 30_000);
}

/// Generic over `Evaluate` alone, as a caller may be.
fn solvability<G: Evaluate>(position: G) -> (Solvability, bool) {
    let mut solver = Solver::default();
    let solvability = solver.solvability(&position);
    let is_solved_at_once = solver.value(&position, &Limit::default().with_nodes(1)).is_ok();
    (solvability, is_solved_at_once)
}

#[test]
fn the_solver_says_what_it_can_solve() {
    assert_eq!(solvability(Checkers::default()), (Solvability::Instant, true));
    assert_eq!(solvability(Kalah::new(2, 2).unwrap()), (Solvability::Instant, true));
    assert_eq!(solvability(Kalah::default()), (Solvability::Slow, false));
    assert_eq!(solvability(*large().position()), (Solvability::TooLarge, false));
    assert_eq!(solvability(TicTacToe::default()), (Solvability::TooLarge, false));
}

fn searched<G: Evaluate>(evaluator: &impl Evaluator<G>, game: &History<G>) -> (Score, u64) {
    let tree = TreeSearch::new(5).run_with(evaluator, game, &Limit::default()).unwrap();
    (tree.score(), tree.nodes_searched())
}

#[test]
fn weights_and_closures_change_what_a_search_sees() {
    let game = large();
    let usual = searched(&Checkers::evaluate, &large());
    assert_eq!(searched(&Weights::default(), &game), usual);
    let doubled = |position: &Checkers| position.evaluate() + position.evaluate();
    assert_eq!(searched(&doubled, &game), (usual.0 + usual.0, usual.1));
    assert_ne!(searched(&"mobility=-10".parse::<Weights<_>>().unwrap(), &game), usual);
    assert_eq!(searched(&|_: &Checkers| Score::new(i32::MAX), &game).0.forced_win(), None);

    // This game ends within the search, and its margin is on the scale of the weights.
    let ending = History::new("S:1,2,9:2,0,3".parse::<Kalah>().unwrap());
    let tenfold: Weights<Kalah> = "pots=10,holes=10".parse().unwrap();
    assert_eq!(
        searched(&tenfold, &ending).0.points(),
        10 * searched(&Kalah::evaluate, &ending).0.points()
    );
}

#[test]
fn a_bad_weight_names_its_cause() {
    for (text, cause) in [
        ("queen=9", "the names are man, king,"),
        ("king", "a name, = and"),
        ("man=10001", "not 10001"),
    ] {
        let error = text.parse::<Weights<Checkers>>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_engine_reports_each_round_with_a_line_that_leads_to_its_score() {
    let game = History::new(Kalah::default());
    let mut rounds = Vec::new();
    let found = Engine::default().with_max_depth(8).search(&game, &Limit::default(), |round| {
        let mut end = game.clone();
        for &mv in round.lines()[0].moves() {
            end.push(mv).unwrap();
        }
        assert_eq!(end.position().evaluate(), round.score());
        rounds.push(round.clone());
    });
    assert_eq!(rounds.iter().map(Report::depth).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(rounds.last(), Some(&found));
}

#[test]
fn the_best_few_lines_are_the_top_of_them_all() {
    let game = History::new(Kalah::new(4, 2).unwrap());
    let scores = |count| {
        let found = Engine::default().search_lines(&game, count, &Limit::default(), |_| {});
        found.lines().iter().map(Line::score).collect::<Vec<_>>()
    };
    assert_eq!(scores(9).len(), 4);
    assert_eq!(scores(9)[..2], scores(2)[..]);
}

#[test]
fn an_engine_remembers_until_it_is_cleared_or_the_game_changes() {
    let mut engine = Engine::default().with_max_depth(10);
    let nodes =
        |engine: &mut Engine<_>, game| engine.search(&game, &Limit::default(), |_| {}).nodes();
    let cold = nodes(&mut engine, large());
    assert!(nodes(&mut engine, large()) < cold);
    engine.clear();
    assert_eq!(nodes(&mut engine, large()), cold);
    nodes(&mut engine, History::new(Checkers::default()));
    assert_eq!(nodes(&mut engine, large()), cold);
}

/// Always marks the same cell, which soon stops being legal.
struct Stubborn;

impl Player<TicTacToe> for Stubborn {
    fn choose(&mut self, _: &History<TicTacToe>, _: &Limit) -> Result<usize, Forfeit> {
        Ok(4)
    }
}

#[test]
fn a_match_takes_any_game_and_any_player() {
    let series = Match::new([History::new(TicTacToe::default())]).with_seed(1);
    let mut perfect = Computer::new(Level::Depth(9));
    let mut random = Computer::new(Level::Random);
    let tally: Tally = series.games(&mut perfect, &mut random).take(20).collect();
    assert_eq!(tally.losses(), 0, "{tally:?}");
    assert!(tally.wins() > 14, "{tally:?}");

    let games: Vec<_> = series.games(&mut Stubborn, &mut random).take(2).collect();
    for (game, side) in games.into_iter().zip(Side::BOTH) {
        assert_eq!(game.side, side);
        assert_eq!(game.outcome, Outcome::Win(side.other()));
        assert_eq!(game.forfeit, Some(Forfeit::new("4 is not a legal move")));
    }
}

#[test]
fn an_expert_that_solves_its_position_leaves_the_callers_limit_running() {
    let game = History::new(Kalah::new(4, 2).unwrap());
    let limit = Limit::default();
    let mut expert = Computer::new(Level::Expert(std::time::Duration::MAX));
    let (_, basis) = expert.think(&game, &limit).unwrap();
    assert!(matches!(basis, Basis::Solved(_)));
    assert!(!limit.is_over());
}

#[test]
fn the_trained_engine_beats_the_readable_evaluation_at_equal_depth() {
    struct AtDepth(Engine<Checkers>);
    impl Player<Checkers> for AtDepth {
        fn choose(
            &mut self,
            game: &History<Checkers>,
            limit: &Limit,
        ) -> Result<CheckersMove, Forfeit> {
            Ok(self.0.search(game, limit, |_| {}).best_move().unwrap())
        }
    }
    let opened = |mv| {
        let mut game = large();
        game.push(mv).unwrap();
        game
    };
    let series = Match::new(large().position().legal_moves().into_iter().map(opened));
    let engine = || Engine::default().with_max_depth(4);
    let mut trained = AtDepth(engine());
    let mut readable = AtDepth(engine().with_evaluator(Checkers::evaluate));
    let tally: Tally = series.games(&mut trained, &mut readable).take(56).collect();
    assert!(tally.score() > 0.65, "{tally:?}");
}

#[test]
fn an_engine_with_tables_sees_a_long_win_at_once() {
    let tables = Tables::default();
    let limit = Limit::default();
    tables.build(BoardSize::Eight, 3, &limit).unwrap();
    let position = Checkers::from_fen(large().position().rules(), "B:WK32:BK1,K2").unwrap();
    let mut engine = Engine::default().with_tables(tables.clone()).with_max_depth(1);
    let found = engine.search(&History::new(position), &limit, |_| {});
    assert_eq!(
        found.score().forced_win(),
        tables.value(&position).unwrap().plies().map(|plies| (Side::First, plies))
    );
}

#[test]
fn a_search_without_a_move_finds_the_best_of_the_others() {
    let game = crate::common::played(Checkers::default(), "B1-A2");
    let limit = Limit::default();
    let both = Engine::default().with_max_depth(8).search_lines(&game, 2, &limit, |_| {});
    let best = &both.lines()[0];
    let second = &both.lines()[1];
    assert_ne!(best.score(), second.score());
    let without =
        |game: &_, mv| Engine::default().with_max_depth(8).search_without(game, mv, &limit, |_| {});
    assert_eq!(without(&game, best.moves()[0]).map(|found| found.score()), Some(second.score()));
    assert_eq!(without(&game, second.moves()[0]).map(|found| found.score()), Some(best.score()));

    let forced = crate::common::played(*large().position(), "11-15 22-18");
    assert!(without(&forced, forced.position().legal_moves()[0]).is_none());
    let kings = Checkers::from_fen(large().position().rules(), "B:WK32:BK1").unwrap();
    let drawn = crate::common::played(kings, "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32");
    assert!(without(&drawn, kings.legal_moves()[0]).is_none());
}

#[test]
fn more_threads_search_more_and_find_the_same_forced_win() {
    let game = crate::common::played(Checkers::default(), "B1-A2");
    let [one, three] = [1, 3].map(|threads| {
        Engine::default().with_threads(threads).search(&game, &Limit::default(), |_| {})
    });
    assert_eq!(three.best_move(), one.best_move());
    assert_eq!(three.score().forced_win(), Some((Side::Second, 5)));
    let limit = Limit::default().with_nodes(30_000);
    let found = Engine::default().with_threads(3).search_lines(&large(), 2, &limit, |_| {});
    assert!(found.nodes() > 31_744, "{found:?}");
    assert_eq!(found.lines().len(), 2, "{found:?}");
}
