//! The endgame tables, their cache, the 6x6 proofs, and the advice that rests on them.

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use crate::common::{Home, assert_has, checkers, data, played, table, words};
use plyboard::BoardSize::{self, Eight, Six};
use plyboard::{
    Basis, Checkers, CheckersRules, Computer, Engine, Game, History, Level, Limit, Notation,
    Outcome, Score, Side, Solver, TableError, Tables, Unsolved, Verdict,
};
use serde_json::{Value, json};

const FIRST_POSITION: &str = "W:WK27,K23:BK28,12";

static QUICK: LazyLock<Tables> = LazyLock::new(|| {
    let tables = Tables::default();
    tables.build(Six, 5, &Limit::default()).unwrap();
    tables.build(Eight, 4, &Limit::default()).unwrap();
    tables
});

fn quick_solver() -> Solver<Checkers> {
    Solver::default().with_ready_tables(QUICK.clone())
}

/// The number of rows that `solver` settles within `limit`, each of which must be right.
fn settled(size: BoardSize, file: &str, mut solver: Solver<Checkers>, limit: &Limit) -> usize {
    let mut count = 0;
    for row in table(&data(file)) {
        if let Ok(value) = solver.value(&checkers(size, &row[0]), limit) {
            assert_eq!(format!("{:?}", value.verdict()).to_lowercase(), row[1], "{row:?}");
            let plies = row.get(2).and_then(|plies| plies.parse::<u16>().ok());
            if let Some(found) = value.plies()
                && let Some(right) = plies
            {
                assert_eq!(found, right, "{row:?}");
            }
            count += 1;
        }
    }
    count
}

#[test]
fn quick_proofs_agree_with_the_reference() {
    let limit = Limit::default().with_nodes(30_000);
    assert!(settled(Six, "checkers-6x6.tsv", quick_solver(), &limit) >= 25);
    assert!(settled(Eight, "checkers-8x8-endings.tsv", quick_solver(), &limit) >= 25);
}

#[test]
#[ignore = "slow"]
fn every_reference_position_is_solved_from_nothing() {
    for (size, file) in [(Six, "checkers-6x6.tsv"), (Eight, "checkers-8x8-endings.tsv")] {
        assert_eq!(settled(size, file, Solver::default(), &Limit::default()), 60);
    }
}

#[test]
fn the_8x8_start_is_refused_at_once() {
    let start = Checkers::new(CheckersRules::new(Eight));
    let limit = Limit::default();
    assert_eq!(Solver::default().value(&start, &limit), Err(Unsolved::TooLarge));
    assert_eq!(limit.nodes_searched(), 0);
}

#[test]
fn a_win_must_fit_the_move_limit() {
    for (moves, verdict) in [(29, Verdict::Win), (28, Verdict::Draw)] {
        let rules = CheckersRules::new(Eight).with_move_limit(moves).unwrap();
        let position = Checkers::from_fen(rules, FIRST_POSITION).unwrap();
        assert_eq!(quick_solver().value(&position, &Limit::default()).unwrap().verdict(), verdict);
    }
}

#[test]
fn a_win_must_come_before_the_forty_move_rule() {
    let start = checkers(Eight, "B:WK32:BK1,K2");
    let after = |rounds| {
        let game = played(start, &vec!["1-5 32-28 5-1 28-32"; rounds].join(" "));
        quick_solver().value(game.position(), &Limit::default()).unwrap()
    };
    assert_eq!(after(2), QUICK.value(&start).unwrap());
    assert_eq!(after(2).verdict(), Verdict::Win);
    assert_eq!(after(18).verdict(), Verdict::Draw);
}

#[test]
fn a_third_repetition_is_valued_as_a_draw() {
    let start = checkers(Eight, "W:WK32:BK1,K2");
    let game = played(start, "32-28 1-5 28-32 5-1 32-28 1-5 28-32");
    let mut solver = quick_solver();
    let limit = Limit::default();
    let back = played(*game.position(), "5-1").moves()[0];
    solver.follow(&game);
    assert_eq!(solver.move_value(game.position(), back, &limit).unwrap().verdict(), Verdict::Draw);
    assert_eq!(solver.value(game.position(), &limit).unwrap().verdict(), Verdict::Win);
}

fn engine_score(engine: &mut Engine<Checkers>, game: &History<Checkers>) -> Score {
    engine.search(game, &Limit::default().with_nodes(300_000), |_| {}).score()
}

#[test]
fn the_engine_sees_repetition_spoil_a_win_of_the_tables() {
    let start = checkers(Eight, "W:WKh2,Kc5:BKa5,Kg5");
    let game = played(start, "19-23 17-13 23-19 13-17 19-23 17-13");
    let mut engine = Engine::default().with_tables(QUICK.clone());
    let without_history = engine_score(&mut engine, &History::new(*game.position()));
    assert_eq!(without_history.forced_win(), Some((Side::Second, 13)));
    assert_eq!(engine_score(&mut engine, &game), Score::new(0));
}

/// Plays on with moves that keep the end far off, for as long as there are any.
fn dawdle(game: &mut History<Checkers>) {
    while game.outcome().is_none() {
        let dawdles = |&mv: &_| {
            let next = game.position().play(mv);
            let times_seen =
                game.positions().iter().filter(|earlier| earlier.key() == next.key()).count();
            let is_long = QUICK.value(&next).is_some_and(|value| value.plies() > Some(16));
            times_seen < 2 && is_long && !next.must_capture()
        };
        let Some(mv) = game.position().legal_moves().into_iter().find(dawdles) else { break };
        game.push(mv).unwrap();
    }
}

/// One engine follows games in which the leader dawdles, so that both draw rules come into play.
#[test]
fn the_engine_calls_a_win_forced_only_if_the_solver_does() {
    let mut wins = 0;
    let mut spoilt = 0;
    for (fen, shuffle, rounds) in [
        ("B:WK32:BK1,K2", "1-5 32-28 5-1 28-32 ", 2),
        ("W:WKh2,Kc5:BKa5,Kg5", "19-23 17-13 23-19 13-17 ", 2),
        ("B:WK32:BK1,K2", "", 0),
    ] {
        let mut game = played(checkers(Eight, fen), &shuffle.repeat(rounds));
        dawdle(&mut game);
        let mut engine = Engine::default().with_tables(QUICK.clone());
        let mut solver = quick_solver();
        let mut so_far = History::new(game.positions()[0]);
        for &mv in &game.moves()[..game.moves().len() - 1] {
            so_far.push(mv).unwrap();
            solver.follow(&so_far);
            let value = solver.value(so_far.position(), &Limit::default()).unwrap();
            let found = engine.search(&so_far, &Limit::default().with_nodes(30_000), |_| {});
            let plies = found.score().forced_win().map(|(_, plies)| plies);
            if value.verdict() == Verdict::Draw {
                assert_eq!(plies, None, "{fen} after {}", so_far.moves().len());
                spoilt += usize::from(QUICK.value(so_far.position()) != Some(value));
            } else if QUICK.value(so_far.position()) != Some(value) {
                assert!(
                    plies.is_none() || plies >= value.plies(),
                    "{fen}: {plies:?} for {value:?}"
                );
            } else {
                assert_eq!(plies, value.plies(), "{fen} after {}", so_far.moves().len());
                wins += 1;
            }
        }
    }
    assert!(wins > 30, "{wins} wins, {spoilt} spoilt");
    assert!(spoilt > 10, "{wins} wins, {spoilt} spoilt");
}

#[test]
fn the_engine_converts_a_win_longer_than_the_forty_move_rule() {
    let mut game = History::new(checkers(Eight, "B:W21,28:B1,9"));
    let plies = QUICK.value(game.position()).unwrap().plies().unwrap();
    let mut engine = Engine::default().with_tables(QUICK.clone());
    let limit = Limit::default().with_nodes(20_000);
    while let Some(mv) = engine.search(&game, &limit, |_| {}).best_move() {
        game.push(mv).unwrap();
    }
    assert!(plies > 80, "{plies}");
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)));
}

/// Whether the first side wins within `plies`, if reaching one of the positions `twice` draws.
fn wins_within(
    position: Checkers,
    plies: u16,
    twice: &[u64],
    known: &mut HashMap<(u64, u16), bool>,
) -> bool {
    if position.outcome().is_some() || plies == 0 || twice.contains(&position.key()) {
        return position.outcome() == Some(Outcome::Win(Side::First));
    }
    if let Some(&wins) = known.get(&(position.key(), plies)) {
        return wins;
    }
    let mut moves = position.legal_moves().into_iter();
    let after = |mv| wins_within(position.play(mv), plies - 1, twice, known);
    let wins = if position.turn() == Side::First { moves.any(after) } else { moves.all(after) };
    known.insert((position.key(), plies), wins);
    wins
}

#[test]
fn the_best_move_of_a_loss_that_repetition_slows_is_the_longest_defence() {
    let game =
        played(checkers(Six, "B:WKc3:BKa5,Kc5"), "C5-B4 C3-D2 B4-A3 D2-C1 A3-B4 C1-D2 B4-A3");
    let keys: Vec<_> = game.positions().iter().map(Game::key).collect();
    let twice: Vec<_> =
        (0..keys.len()).filter(|&at| keys[..at].contains(&keys[at])).map(|at| keys[at]).collect();
    let position = game.position();
    let mut known = HashMap::new();
    let mut length = |mv| {
        (0..70).find(|&plies| wins_within(position.play(mv), plies, &twice, &mut known)).unwrap()
    };
    let longest = position.legal_moves().into_iter().map(&mut length).max().unwrap();
    let mut solver = quick_solver();
    let limit = Limit::default();
    solver.follow(&game);
    assert_eq!(length(solver.best_move(position, &limit).unwrap().unwrap()), longest);
    assert_eq!(solver.value(position, &limit).unwrap().plies(), Some(26));
    assert_eq!(longest, 25);
}

fn play_out(start: Checkers, levels: [Level; 2], seed: u64) -> History<Checkers> {
    let mut players = levels.map(|level| Computer::new(level).with_tables(QUICK.clone()));
    for player in &mut players {
        plyboard::Player::new_game(player, seed);
    }
    let mut game = History::new(start);
    let limit = Limit::default().with_nodes(300_000);
    while let Some((mv, _)) = players[game.position().turn() as usize].think(&game, &limit) {
        game.push(mv).unwrap();
    }
    game
}

const EXPERT: Level = Level::Expert(Duration::from_secs(600));

#[test]
fn expert_converts_its_wins() {
    let game = play_out(checkers(Eight, FIRST_POSITION), [EXPERT; 2], 0);
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(game.moves().len(), 57);
    let proved = checkers(Six, "B:Wb4,d4,a5,e5,f6:Ba1,c1,b2,f2,c3");
    assert_eq!(play_out(proved, [EXPERT; 2], 0).outcome(), Some(Outcome::Win(Side::First)));
}

#[test]
fn expert_does_not_give_up_a_lead_for_a_draw_in_the_tables() {
    for (fen, sacrifice) in [("W:W5,K29,31:B20,K23", "31-27"), ("W:W7,17,30:B12,23", "30-26")] {
        let game = History::new(checkers(Eight, fen));
        let mut expert = Computer::new(EXPERT).with_tables(QUICK.clone());
        let (mv, _) = expert.think(&game, &Limit::default().with_nodes(20_000)).unwrap();
        assert_ne!(game.position().write_move(mv), sacrifice);
        let moves = game.position().legal_moves();
        assert!(moves.iter().any(|&mv| game.position().write_move(mv) == sacrifice));
    }
}

#[test]
fn expert_follows_a_proved_win_beyond_the_8x8_tables() {
    let mut followed = 0;
    for row in table(&data("checkers-8x8-endings.tsv")) {
        let game = History::new(checkers(Eight, &row[0]));
        let limit = Limit::default().with_nodes(30_000);
        let is_won = quick_solver()
            .value(game.position(), &limit)
            .is_ok_and(|value| value.verdict() == Verdict::Win);
        if is_won && QUICK.value(game.position()).is_none() {
            let mut expert = Computer::new(EXPERT).with_tables(QUICK.clone());
            let (_, basis) = expert.think(&game, &limit).unwrap();
            assert!(
                matches!(basis, Basis::Solved(value) if value.verdict() == Verdict::Win),
                "{row:?}"
            );
            followed += 1;
        }
    }
    assert!(followed > 0);
}

#[test]
fn hard_beats_a_lone_king() {
    let game = play_out(checkers(Eight, "B:WK32:BK1,K2"), [Level::Hard, EXPERT], 1);
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)));
}

#[test]
fn a_stored_table_loads_unless_it_is_changed() {
    let bytes = fs::read(data("table-1/6x6-2.table")).unwrap();
    let tables = Tables::default();
    for at in [0, 8, 12, 500] {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert_eq!(tables.load(Six, 2, changed), Err(TableError::Unreadable));
    }
    assert_eq!(tables.load(Six, 2, bytes[..900].to_vec()), Err(TableError::Unreadable));
    assert_eq!(tables.load(Eight, 2, bytes.clone()), Err(TableError::Unreadable));
    assert_eq!(tables.load(Six, 7, bytes.clone()), Err(TableError::NoSuchTable));
    assert_eq!(tables.load(Six, 2, bytes), Ok(()));
    assert_eq!(tables.bytes(Six, 2), QUICK.bytes(Six, 2));
}

#[test]
fn a_bad_cache_only_costs_time() {
    let home = Home::with_own_cache();
    let built = home.json(&words("tables --size 8 --pieces 3"));
    assert_eq!(built["tables"][1], json!({ "size": 8, "pieces": 3, "bytes": 212_416 }));
    let folder = std::path::Path::new(built["folder"].as_str().unwrap());
    let solve = || home.json(&words("solve --size 8 --position B:Wf2:BKb6,Kf6"))["plies"].clone();
    // A list goes by the lengths of the files, and only a check reads them.
    fs::write(folder.join("8x8-3.table"), vec![0; 212_416]).unwrap();
    assert_eq!(home.json(&["tables"]), built);
    assert_eq!(home.json(&["tables", "--check"])["tables"][1], Value::Null);
    fs::write(folder.join("8x8-3.table"), "plytable").unwrap();
    assert_eq!(home.json(&["tables"])["tables"][1], Value::Null);
    assert_eq!(solve(), 25);
    assert_eq!(home.json(&["tables"]), built);
    fs::remove_dir_all(folder).unwrap();
    fs::write(folder, "in the way").unwrap();
    assert_eq!(solve(), 25);
    assert_has(&home.run(&words("tables --size 8 --pieces 3"), "").err, "cannot store the table");
    assert_eq!(home.run(&words("tables --size 8 --pieces 7"), "").status, 2);
}

#[test]
fn hints_and_puzzles_on_8x8_are_exact() {
    let home = Home::with_own_cache();
    let line = format!("--size 8 --plain --side second --position {FIRST_POSITION}");
    assert_has(&home.run(&words(&line), "hint\n").out, "wins in 29 moves");
    let puzzles = home.json(&words("puzzle --size 8 --count 2 --seed 1"));
    assert_eq!(puzzles.as_array().unwrap().len(), 2);
    for puzzle in puzzles.as_array().unwrap() {
        let position = checkers(Eight, puzzle["position"].as_str().unwrap());
        let best = played(position, puzzle["best"].as_str().unwrap()).moves()[0];
        for mv in position.legal_moves() {
            let value = quick_solver().move_value(&position, mv, &Limit::default());
            assert_eq!(value.is_ok_and(|value| value.verdict() == Verdict::Win), mv == best);
        }
    }
}
