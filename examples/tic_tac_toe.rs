//! A game from outside the crate: its rules and an evaluation are all that the searches need.
//!
//! Run it with `cargo run --release --example tic_tac_toe`.

use std::fmt;

use plyboard::{Computer, Engine, Level, Match, Tally, TreeSearch};
use plyboard::{Evaluate, Game, History, Limit, Outcome, Score, Side};

/// The three rows, three columns and two diagonals, by their cells.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Who has marked each cell. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe([Option<Side>; 9]);

impl Game for TicTacToe {
    /// The cell to mark.
    type Move = usize;

    /// The sides alternate.
    fn turn(&self) -> Side {
        Side::BOTH[self.0.iter().flatten().count() % 2]
    }

    /// Any empty cell, until the game is over.
    fn add_moves(&self, moves: &mut Vec<usize>) {
        if self.outcome().is_none() {
            moves.extend((0..9).filter(|&cell| self.0[cell].is_none()));
        }
    }

    /// Marks the cell.
    fn play(&self, cell: usize) -> Self {
        let mut next = *self;
        next.0[cell] = Some(self.turn());
        next
    }

    /// Three in a line win, and a full board draws.
    fn outcome(&self) -> Option<Outcome> {
        let holds = |side, line: &[usize; 3]| line.iter().all(|&cell| self.0[cell] == Some(side));
        let winner =
            Side::BOTH.into_iter().find(|&side| LINES.iter().any(|line| holds(side, line)));
        winner.map(Outcome::Win).or(self.0.iter().all(Option::is_some).then_some(Outcome::Draw))
    }
}

impl Evaluate for TicTacToe {
    /// A point for each line that a mark lies on, so the centre is worth most.
    fn evaluate(&self) -> Score {
        Score::new(LINES.iter().flatten().filter_map(|&cell| self.0[cell]).map(Side::sign).sum())
    }
}

impl fmt::Display for TicTacToe {
    /// Writes the cells row by row, as in `X...O....`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |cell: &Option<Side>| cell.map_or(".", |side| ["X", "O"][side as usize]);
        f.write_str(&self.0.iter().map(mark).collect::<String>())
    }
}

/// Searches the whole game three ways, and plays a match. With the argument `tree`, it prints the
/// top of the game tree for `plyboard tree -` instead.
fn main() {
    let (game, limit) = (History::new(TicTacToe::default()), Limit::default());
    if std::env::args().any(|argument| argument == "tree") {
        let tree =
            TreeSearch::new(3).with_pruning(false).with_ordering(false).deepen(&game, &limit);
        return println!("{}", tree.to_text(|_, mv| format!("{mv:?}")));
    }
    for (name, pruning) in [("minimax", false), ("alpha-beta", true)] {
        let tree = TreeSearch::new(9).with_pruning(pruning).deepen(&game, &limit);
        println!("{name}: score {} in {} nodes", tree.score(), tree.nodes_searched());
    }
    let found = Engine::default().with_max_depth(9).search(&game, &limit, |_| {});
    println!("engine: score {} in {} nodes", found.score(), found.nodes());

    let (mut hard, mut easy) = (Computer::new(Level::Hard), Computer::new(Level::Easy));
    let tally: Tally = Match::new([game]).games(&mut hard, &mut easy).take(100).collect();
    println!("hard against easy: +{} ={} -{}", tally.wins(), tally.draws(), tally.losses());
}
