//! A player with an evaluation of its own, in a match against `easy` on the 6x6 board.
//!
//! Run it with `cargo run --example own_player`.

use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Computer, Forfeit, Game, History, Level,
    Limit, Match, Player, Score, Side, Tally, TreeSearch,
};

/// How many plies ahead our player looks.
const DEPTH: u8 = 5;
/// The points for each piece.
const PIECE_POINTS: i32 = 100;
/// The points for each legal move that the side to move has.
const MOVE_POINTS: i32 = 3;

/// The worth of `position` to the first mover: its lead in pieces, and a little for freedom to
/// move.
fn evaluate(position: &Checkers) -> Score {
    let first_pieces = position.piece_count(Side::First) as i32;
    let second_pieces = position.piece_count(Side::Second) as i32;
    // The sign is 1 for the first mover and -1 for the second, whose freedom counts against the
    // first.
    let freedom = position.turn().sign() * position.legal_moves().len() as i32;
    Score::new(PIECE_POINTS * (first_pieces - second_pieces) + MOVE_POINTS * freedom)
}

/// A player that counts pieces and moves, by [`evaluate`].
struct Counter {
    seed: u64,
}

impl Player<Checkers> for Counter {
    /// Chooses the move that looks best by [`evaluate`], a few plies ahead.
    ///
    /// The library's alpha-beta search skips the lines that cannot matter. At worst it takes O(b^d)
    /// time and space, for b moves a position and depth d.
    fn choose(&mut self, game: &History<Checkers>, limit: &Limit) -> Result<CheckersMove, Forfeit> {
        let search = TreeSearch::new(DEPTH).with_seed(self.seed);
        let tree = search.deepen_with(&evaluate, game, limit);
        tree.best_move().ok_or_else(|| Forfeit::new("the game is over"))
    }

    /// Keeps the new game's `seed` for the searches, so that the games of a match differ.
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}

/// Plays this many `games` against `easy`, and returns our player's results.
fn play_match(games: usize) -> Tally {
    let start = History::new(Checkers::new(CheckersRules::new(BoardSize::Six)));
    let mut ours = Counter { seed: 0 };
    let mut easy = Computer::new(Level::Easy);
    Match::new([start]).with_seed(1).games(&mut ours, &mut easy).take(games).collect()
}

/// Plays a match of 100 games, and prints our player's score.
fn main() {
    let tally = play_match(100);
    let percent = 100.0 * tally.score();
    let [low, high] = tally.interval().map(|share| 100.0 * share);
    println!("Counter scores {percent:.1}% (95% interval {low:.1}% to {high:.1}%)");
}

#[test]
fn it_beats_easy() {
    let tally = play_match(40);
    let [lowest_likely_score, _] = tally.interval();
    assert!(lowest_likely_score > 0.5, "{tally:?}");
    assert_eq!(tally.forfeits(), [0, 0]);
}
