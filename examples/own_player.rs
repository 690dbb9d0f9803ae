//! A player with an evaluation of its own, in a match against `easy` on the 6x6 board.
//!
//! Run it with `cargo run --example own_player`.

use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Computer, Forfeit, Game, History, Level,
    Limit, Match, Player, Score, Side, Tally, TreeSearch,
};

/// The worth of `position` to the first mover: pieces, and then freedom to move.
fn evaluate(position: &Checkers) -> Score {
    let [first, second] = Side::BOTH.map(|side| position.piece_count(side) as i32);
    let freedom = position.turn().sign() * position.legal_moves().len() as i32;
    Score::new(100 * (first - second) + 3 * freedom)
}

/// Looks five plies ahead with [`evaluate`].
struct Counter {
    seed: u64,
}

impl Player<Checkers> for Counter {
    /// The best move by the library's alpha-beta: O(b^d) time and space at worst.
    fn choose(&mut self, game: &History<Checkers>, limit: &Limit) -> Result<CheckersMove, Forfeit> {
        let tree = TreeSearch::new(5).with_seed(self.seed).deepen_with(&evaluate, game, limit);
        tree.best_move().ok_or_else(|| Forfeit::new("the game is over"))
    }

    /// Takes the seed, so that the games differ.
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}

/// The results of this many `games`.
fn play(games: usize) -> Tally {
    let start = History::new(Checkers::new(CheckersRules::new(BoardSize::Six)));
    let (mut ours, mut theirs) = (Counter { seed: 0 }, Computer::new(Level::Easy));
    Match::new([start]).with_seed(1).games(&mut ours, &mut theirs).take(games).collect()
}

/// Plays the match, and prints the score.
fn main() {
    let tally = play(100);
    let [low, high] = tally.interval().map(|share| 100.0 * share);
    println!("Counter scores {:.1}% (95% interval {low:.1}% to {high:.1}%)", 100.0 * tally.score());
}

#[test]
fn it_beats_easy() {
    let tally = play(40);
    assert!(tally.interval()[0] > 0.5 && tally.forfeits() == [0, 0], "{tally:?}");
}
