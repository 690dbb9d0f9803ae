//! Each search over fixed positions, pinned by its node count and a checksum of its answers.
//!
//! A change that should not alter a search must leave these alone. One that should says so by
//! changing them.

use crate::common::{checkers, checkers_starts, data, kalah_starts, playout, table};
use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, Evaluate, Game, History, Kalah, Limit, Notation,
    Score, Solver, Tables, TreeSearch,
};

/// The nodes visited, and a hash of the moves and scores found.
#[derive(Debug, Default, PartialEq)]
struct Checksum(u64, u32);

impl Checksum {
    fn add<G: Notation>(
        &mut self,
        game: &History<G>,
        mv: Option<G::Move>,
        score: Score,
        nodes: u64,
    ) {
        self.add_text(&format!("{:?} {score}", mv.map(|mv| game.position().write_move(mv))), nodes);
    }

    fn add_text(&mut self, answer: &str, nodes: u64) {
        self.0 += nodes;
        self.1 = answer.bytes().fold(self.1, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte));
    }
}

fn games<G: Game>(starts: Vec<G>) -> Vec<History<G>> {
    let choices: Vec<u8> = (0..60u8).map(|ply| ply.wrapping_mul(37) % 11).collect();
    let from = |start| [0, 5, 14, 31, 60].map(|plies| playout(start, &choices[..plies]));
    starts.into_iter().flat_map(from).collect()
}

fn of_tree(search: TreeSearch) -> Checksum {
    fn add<G: Evaluate + Notation>(sum: &mut Checksum, search: TreeSearch, starts: Vec<G>) {
        for game in games(starts) {
            let tree = search.run(&game, &Limit::default()).unwrap();
            sum.add(&game, tree.best_move(), tree.score(), tree.nodes_searched());
        }
    }
    let mut sum = Checksum::default();
    add(&mut sum, search, checkers_starts());
    add(&mut sum, search, kalah_starts());
    sum
}

#[test]
fn the_tree_search() {
    let search = TreeSearch::new(5);
    let variants = [search.with_pruning(false), search.with_ordering(false), search];
    assert_eq!(
        variants.map(of_tree),
        [Checksum(559011, 2121034125), Checksum(62897, 2140555693), Checksum(22612, 2121034125)]
    );
}

#[test]
fn the_seeded_tree_search() {
    assert_eq!(of_tree(TreeSearch::new(5).with_seed(7)), Checksum(24996, 2581471984));
}

fn of_engine<G: Evaluate + Notation>(starts: Vec<G>) -> [Checksum; 2] {
    let mut best = Checksum::default();
    let mut all = Checksum::default();
    for game in games(starts) {
        let readable = |depth| Engine::default().with_evaluator(G::evaluate).with_max_depth(depth);
        let found = readable(9).with_seed(7).search(&game, &Limit::default(), |_| {});
        best.add(&game, found.best_move(), found.score(), found.nodes());
        let limit = Limit::default();
        for line in readable(7).search_lines(&game, usize::MAX, &limit, |_| {}).lines() {
            all.add(&game, Some(line.moves()[0]), line.score(), 0);
        }
        all.0 += limit.nodes_searched();
    }
    [best, all]
}

#[test]
fn the_engine_with_the_readable_evaluation() {
    assert_eq!(
        of_engine::<Checkers>(checkers_starts()),
        [Checksum(132644, 1212507331), Checksum(96256, 1963385794)]
    );
    assert_eq!(
        of_engine(kalah_starts()),
        [Checksum(182434, 2197705789), Checksum(105472, 4012512503)]
    );
}

#[test]
fn the_kalah_solver() {
    let limit = Limit::default();
    let margins = [(4, 4, false), (5, 3, true), (6, 2, false)].map(|(holes, beans, rule)| {
        let start = Kalah::new(holes, beans).unwrap().with_empty_capture(rule);
        Solver::default().value(&start, &limit).unwrap().margin().unwrap()
    });
    assert_eq!(limit.nodes_searched(), 111616);
    assert_eq!(margins, [2, 8, 6]);
}

#[test]
fn the_engine_with_its_net() {
    let mut sum = Checksum::default();
    for game in games(vec![Checkers::new(CheckersRules::new(BoardSize::Eight))]) {
        let mut engine = Engine::default().with_max_depth(14).with_seed(7);
        let found = engine.search(&game, &Limit::default(), |_| {});
        sum.add(&game, found.best_move(), found.score(), found.nodes());
    }
    assert_eq!(sum, Checksum(127823, 2564343355));
}

#[test]
fn the_checkers_prover() {
    let files =
        [(BoardSize::Six, "checkers-6x6.tsv"), (BoardSize::Eight, "checkers-8x8-endings.tsv")];
    let sums = files.map(|(size, file)| {
        let tables = Tables::default();
        let mut sum = Checksum::default();
        tables.build(size, 3, &Limit::default()).unwrap();
        for row in table(&data(file)) {
            let limit = Limit::default().with_nodes(40_000);
            let mut solver = Solver::default().with_ready_tables(tables.clone());
            let value = solver.value(&checkers(size, &row[0]), &limit);
            let answer = value.map(|value| (value.verdict(), value.plies()));
            sum.add_text(&format!("{answer:?}"), limit.nodes_searched());
        }
        sum
    });
    assert_eq!(sums, [Checksum(1727488, 3160730776), Checksum(1465344, 1063565061)]);
}
