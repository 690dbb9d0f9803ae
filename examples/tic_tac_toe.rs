//! A game from outside the crate: its rules and an evaluation are all that the searches need.
//!
//! Run it with `cargo run --release --example tic_tac_toe`.

use std::fmt;

use plyboard::{
    Computer, Engine, Evaluate, Game, History, Level, Limit, Match, Outcome, Score, Side, Tally,
    TreeSearch,
};

/// The three rows, three columns and two diagonals, by their cells.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// No game has more plies than this.
const LONGEST_GAME: u8 = 9;
/// The depth of the tree that is printed for `plyboard tree -`.
const TREE_DEPTH: u8 = 3;

/// A position of tic-tac-toe. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe {
    /// Who has marked each cell, row by row. The first side plays X.
    cells: [Option<Side>; 9],
}

impl TicTacToe {
    /// Whether `side` has marked all three cells of some line.
    fn has_line(&self, side: Side) -> bool {
        LINES.iter().any(|line| line.iter().all(|&cell| self.cells[cell] == Some(side)))
    }
}

impl Game for TicTacToe {
    /// A move is the number of the cell to mark.
    type Move = usize;

    /// The side to move. The sides take turns, so it follows from the number of marks.
    fn turn(&self) -> Side {
        let marks = self.cells.iter().filter(|cell| cell.is_some()).count();
        if marks % 2 == 0 { Side::First } else { Side::Second }
    }

    /// Adds the legal moves to `moves`: every empty cell, unless the game is over.
    fn add_moves(&self, moves: &mut Vec<usize>) {
        if self.outcome().is_some() {
            return;
        }
        for (cell, mark) in self.cells.iter().enumerate() {
            if mark.is_none() {
                moves.push(cell);
            }
        }
    }

    /// The position after the side to move has marked `cell`.
    fn play(&self, cell: usize) -> Self {
        let mut next = *self;
        next.cells[cell] = Some(self.turn());
        next
    }

    /// How the game has ended, or `None` if it goes on. Three in a line win, and a full board
    /// draws.
    fn outcome(&self) -> Option<Outcome> {
        for side in Side::BOTH {
            if self.has_line(side) {
                return Some(Outcome::Win(side));
            }
        }
        let is_full = self.cells.iter().all(|cell| cell.is_some());
        if is_full { Some(Outcome::Draw) } else { None }
    }
}

impl Evaluate for TicTacToe {
    /// The worth of the position to X. A mark scores a point for each line through it, so the
    /// centre is best.
    fn evaluate(&self) -> Score {
        let mut points = 0;
        for line in LINES {
            for cell in line {
                match self.cells[cell] {
                    Some(Side::First) => points += 1,
                    Some(Side::Second) => points -= 1,
                    None => {}
                }
            }
        }
        Score::new(points)
    }
}

impl fmt::Display for TicTacToe {
    /// Writes the position's cells row by row, as in `X...O....`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.cells {
            let mark = match cell {
                Some(Side::First) => "X",
                Some(Side::Second) => "O",
                None => ".",
            };
            f.write_str(mark)?;
        }
        Ok(())
    }
}

/// Prints the top of the tree of `game`, with nothing pruned, in the form that `plyboard tree -`
/// reads.
fn print_tree(game: &History<TicTacToe>) {
    let search = TreeSearch::new(TREE_DEPTH).with_pruning(false).with_ordering(false);
    let tree = search.deepen(game, &Limit::default());
    println!("{}", tree.to_text(|_, mv| format!("{mv:?}")));
}

/// Prints the score of `game`, and the nodes that each of three searches needs to find it.
fn compare_searches(game: &History<TicTacToe>) {
    let limit = Limit::default();
    for (name, pruning) in [("minimax", false), ("alpha-beta", true)] {
        let tree = TreeSearch::new(LONGEST_GAME).with_pruning(pruning).deepen(game, &limit);
        println!("{name}: score {} in {} nodes", tree.score(), tree.nodes_searched());
    }
    let report = Engine::default().with_max_depth(LONGEST_GAME).search(game, &limit, |_| {});
    println!("engine: score {} in {} nodes", report.score(), report.nodes());
}

/// Plays 100 games from `start` between the levels `hard` and `easy`, and prints the wins, draws
/// and losses.
fn play_match(start: History<TicTacToe>) {
    let mut hard = Computer::new(Level::Hard);
    let mut easy = Computer::new(Level::Easy);
    let tally: Tally = Match::new([start]).games(&mut hard, &mut easy).take(100).collect();
    println!("hard against easy: +{} ={} -{}", tally.wins(), tally.draws(), tally.losses());
}

/// Compares three searches of the whole game, and plays a match. With the argument `tree`, it
/// prints the top of the game tree instead.
fn main() {
    let game = History::new(TicTacToe::default());
    if std::env::args().any(|argument| argument == "tree") {
        print_tree(&game);
    } else {
        compare_searches(&game);
        play_match(game);
    }
}
