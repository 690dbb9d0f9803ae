//! Our 8x8 rules and evaluation, in the form that the `minimax` crate takes them.

use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Winner};
use plyboard::{Checkers, CheckersMove, Evaluate, Game, Outcome};

/// The number of playable squares.
const SQUARES: u16 = 32;

/// Stands for both the rules and the evaluation.
pub struct Peer;

impl minimax::Game for Peer {
    type S = Checkers;
    type M = CheckersMove;

    /// Adds the legal moves of `position` to `moves`. If there are none, returns the winner: the
    /// other side.
    fn generate_moves(position: &Checkers, moves: &mut Vec<CheckersMove>) -> Option<Winner> {
        position.add_moves(moves);
        if moves.is_empty() { Some(Winner::PlayerJustMoved) } else { None }
    }

    /// The position after `mv`. The crate lets a game either change `position` or return a new one.
    fn apply(position: &mut Checkers, mv: CheckersMove) -> Option<Checkers> {
        Some(position.play(mv))
    }

    /// How the game has ended in `position`, if it has. In checkers only the side that has just
    /// moved can have won.
    fn get_winner(position: &Checkers) -> Option<Winner> {
        match position.outcome()? {
            Outcome::Draw => Some(Winner::Draw),
            Outcome::Win(_) => Some(Winner::PlayerJustMoved),
        }
    }

    /// The hash of `position` for the crate's transposition table. It is the key that our engine
    /// uses.
    fn zobrist_hash(position: &Checkers) -> u64 {
        position.key()
    }

    /// A number for `mv` in the crate's tables of moves, made from its first and last squares.
    fn table_index(mv: CheckersMove) -> u16 {
        let from = u16::from(mv.from().number() - 1);
        let to = u16::from(mv.to().number() - 1);
        SQUARES * from + to
    }

    /// The largest number that `table_index` gives to a move.
    fn max_table_index() -> u16 {
        SQUARES * SQUARES - 1
    }
}

impl Evaluator for Peer {
    type G = Peer;

    /// Our readable evaluation of `position`, for the side to move.
    fn evaluate(&self, position: &Checkers) -> Evaluation {
        (position.turn().sign() * position.evaluate().points()) as Evaluation
    }

    /// Adds to `moves` the captures that have to be played out before `position` is scored, as our
    /// engine does.
    fn generate_noisy_moves(&self, position: &Checkers, moves: &mut Vec<CheckersMove>) {
        if position.must_capture() {
            position.add_moves(moves);
        }
    }
}

/// One way to set up the crate's search.
#[derive(Clone, Copy)]
pub struct Setup {
    pub name: &'static str,
    options: IterativeOptions,
}

impl Setup {
    /// A new search by the crate, with this setup's options.
    pub fn new_search(self) -> IterativeSearch<Peer> {
        IterativeSearch::new(Peer, self.options)
    }
}

/// The options that every setup has: a table of 16 MiB, and playing captures out.
fn basic() -> IterativeOptions {
    IterativeOptions::new().with_table_byte_size(16 << 20).with_quiescence_search_depth(20)
}

/// The basic options, with both of the crate's ways to learn a good order of moves.
fn ordered() -> IterativeOptions {
    basic().with_countermoves().with_countermove_history()
}

/// The setup that starts each round with a narrow window.
fn aspiration() -> Setup {
    Setup {
        name: "countermoves, history, aspiration",
        options: ordered().with_aspiration_window(15),
    }
}

/// The setup that uses only null windows, and goes two plies deeper in each round.
fn mtdf_double_step() -> Setup {
    let options = ordered().with_mtdf().with_double_step_increment();
    Setup { name: "countermoves, history, MTD(f), double step", options }
}

/// The setups that are timed to a fixed depth.
pub fn timed_setups() -> Vec<Setup> {
    vec![
        Setup { name: "null window", options: basic() },
        Setup { name: "countermoves", options: basic().with_countermoves() },
        Setup { name: "countermoves, history", options: ordered() },
        aspiration(),
        Setup { name: "countermoves, history, MTD(f)", options: ordered().with_mtdf() },
        Setup {
            name: "countermoves, history, double step",
            options: ordered().with_double_step_increment(),
        },
        mtdf_double_step(),
    ]
}

/// Three quite different setups to play matches against. The last is not timed, since its extension
/// only makes each depth take longer.
pub fn match_setups() -> Vec<Setup> {
    let options = ordered().with_singular_extension();
    let extension = Setup { name: "countermoves, history, singular extension", options };
    vec![aspiration(), mtdf_double_step(), extension]
}
