//! Our 8x8 rules and evaluation, as the `minimax` crate takes them.

use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Winner};
use plyboard::{Checkers, CheckersMove, Evaluate, Game, Outcome};

/// Stands for both the rules and the evaluation.
pub struct Peer;

impl minimax::Game for Peer {
    type S = Checkers;
    type M = CheckersMove;

    /// Uses our generator; a side with no move has lost.
    fn generate_moves(position: &Checkers, moves: &mut Vec<CheckersMove>) -> Option<Winner> {
        position.add_moves(moves);
        moves.is_empty().then_some(Winner::PlayerJustMoved)
    }

    /// Returns the next position.
    fn apply(position: &mut Checkers, mv: CheckersMove) -> Option<Checkers> {
        Some(position.play(mv))
    }

    /// In checkers only the side that has just moved can have won.
    fn get_winner(position: &Checkers) -> Option<Winner> {
        position.outcome().map(|outcome| {
            if outcome == Outcome::Draw { Winner::Draw } else { Winner::PlayerJustMoved }
        })
    }

    /// Our own key.
    fn zobrist_hash(position: &Checkers) -> u64 {
        position.key()
    }

    /// The move's two ends.
    fn table_index(mv: CheckersMove) -> u16 {
        32 * u16::from(mv.from().number() - 1) + u16::from(mv.to().number() - 1)
    }

    /// The last pair of squares.
    fn max_table_index() -> u16 {
        1023
    }
}

impl Evaluator for Peer {
    type G = Peer;

    /// Our evaluation, for the side to move.
    fn evaluate(&self, position: &Checkers) -> Evaluation {
        (position.turn().sign() * position.evaluate().points()) as Evaluation
    }

    /// Pending captures, as in our search.
    fn generate_noisy_moves(&self, position: &Checkers, moves: &mut Vec<CheckersMove>) {
        if position.must_capture() {
            position.add_moves(moves);
        }
    }
}

/// The sets of options to try, by name.
pub fn option_sets() -> Vec<(&'static str, IterativeOptions)> {
    let base =
        IterativeOptions::new().with_table_byte_size(16 << 20).with_quiescence_search_depth(20);
    let ordered = base.with_countermoves().with_countermove_history();
    vec![
        ("null window", base),
        ("countermoves", base.with_countermoves()),
        ("countermoves, history", ordered),
        ("countermoves, history, aspiration", ordered.with_aspiration_window(15)),
        ("countermoves, history, MTD(f)", ordered.with_mtdf()),
        ("countermoves, history, double step", ordered.with_double_step_increment()),
        (
            "countermoves, history, MTD(f), double step",
            ordered.with_mtdf().with_double_step_increment(),
        ),
        ("countermoves, history, singular extension", ordered.with_singular_extension()),
    ]
}

/// The crate's search with `options`.
pub fn searcher(options: IterativeOptions) -> IterativeSearch<Peer> {
    IterativeSearch::new(Peer, options)
}
