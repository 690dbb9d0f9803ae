//! Solving Kalah by a series of yes-or-no searches.
//!
//! The pots never change what a move does, so the solver looks only at the rows, from the mover's
//! side. A position's value is its *share*: how many of the beans still in play the mover gets.
//!
//! That idea is from Geoffrey Irving's solver (<https://github.com/girving/kalah>), and so is the
//! choice of MTD(f) over a table of bounds.

pub mod book_maker;
mod child;
mod endings;
mod gain;
mod guess;
mod memory;
mod prover;
mod table;
mod workshop;

use super::exact::{Exact, Solvability, Unsolved};
use super::method::{Effort, Method, Solved};
use crate::core::solvable::Solvable;
use crate::core::{Game, Hole, Kalah};
use crate::search::book::Book;
use crate::search::limit::{Limit, Stopped};
use crate::search::team::Team;
use workshop::Workshop;

/// A position with at most this many beans in play is solved at once.
const FEW_BEANS: i32 = 12;

/// What is known about Kalah.
#[derive(Default)]
struct KalahSolver {
    workshop: Workshop,
    uses_book: bool,
}

impl KalahSolver {
    /// The book for the rules of `position`, if they have one and this solver may use it.
    fn book(&self, position: &Kalah) -> Option<Book> {
        if self.uses_book { Book::of(position) } else { None }
    }
}

/// How far ahead the mover finishes, if it gets `share` of the beans in play in `position`.
fn final_margin(position: &Kalah, share: i32) -> i32 {
    let mover = position.turn();
    let opponents_share = position.rows.total() - share;
    let own_beans = i32::from(position.pot(mover)) + share;
    let opponents_beans = i32::from(position.pot(mover.other())) + opponents_share;
    own_beans - opponents_beans
}

/// The answer of a search that was stopped with the mover's share proved to be from `low` to
/// `high`.
fn stopped_between(position: &Kalah, low: i32, high: i32) -> Unsolved {
    Unsolved::Stopped {
        at_least: final_margin(position, low),
        at_most: final_margin(position, high),
    }
}

impl Solvable for Kalah {
    /// A solver for Kalah that knows nothing yet.
    fn new_solver() -> Box<dyn Method<Kalah>> {
        Box::new(KalahSolver::default())
    }
}

impl Method<Kalah> for KalahSolver {
    /// How quickly a Kalah `position` can be solved. The time doubles with about every two beans in
    /// play.
    fn solvability(&self, position: &Kalah) -> Solvability {
        if position.rows.total() <= FEW_BEANS { Solvability::Instant } else { Solvability::Slow }
    }

    /// Whether `position` has too many beans in play for `limit`, and is not in the book either.
    fn is_out_of_reach(&self, position: &Kalah, limit: &Limit) -> bool {
        let is_in_book = self.book(position).is_some_and(|book| book.entry(position).is_some());
        !is_in_book && workshop::nodes_needed(position) > workshop::nodes_allowed(limit)
    }

    /// The margin by which the side to move finishes a Kalah `position`, if both sides play
    /// perfectly.
    fn value(&mut self, position: &Kalah, limit: &Limit) -> Solved<Exact> {
        if let Some(entry) = self.book(position).and_then(|book| book.entry(position)) {
            return Ok(Exact::by_margin(entry.value));
        }
        self.workshop.run(position, limit, |prover| match prover.exact_share(position.rows) {
            Ok(share) => Ok(Exact::by_margin(final_margin(position, share))),
            Err(bounds) => Err(stopped_between(position, bounds.at_least, bounds.at_most)),
        })
    }

    /// Whether sowing `hole` is a best move: one that keeps `value`, which is the value of
    /// `position`.
    fn keeps_value(
        &mut self,
        position: &Kalah,
        hole: Hole,
        value: Exact,
        _effort: Effort,
        limit: &Limit,
    ) -> Solved<bool> {
        let margin = value.margin().unwrap_or(0);
        if let Some(known) = self.book(position).and_then(|book| book.value_of_move(position, hole))
        {
            return Ok(known >= margin);
        }
        // Each bean that the mover gets is also one that its opponent does not, so it adds two to
        // the margin.
        let need = (margin - final_margin(position, 0)) / 2;
        self.workshop.run(position, limit, |prover| {
            match prover.share_after(position.rows, hole, need) {
                Ok(bound) => Ok(bound >= need),
                Err(Stopped) => Err(stopped_between(position, need, need)),
            }
        })
    }

    /// The fraction of the opponent's replies to `hole` that are best moves. It is 1 if there is no
    /// reply, because the game is over or the mover goes again.
    fn escape_chance(&mut self, position: &Kalah, hole: Hole, limit: &Limit) -> Solved<f32> {
        let next = position.play(hole);
        let replies = next.legal_moves();
        if next.turn() == position.turn() || replies.is_empty() {
            return Ok(1.0);
        }
        let value = self.value(&next, limit)?;
        let mut best_replies = 0;
        for &reply in &replies {
            if self.keeps_value(&next, reply, value, Effort::Full, limit)? {
                best_replies += 1;
            }
        }
        Ok(best_replies as f32 / replies.len() as f32)
    }

    /// The holes that can be sown in `position`, with the one that proved its value first.
    ///
    /// A stable sort leaves the rest in their usual order: O(m log m) time and O(m) space for m
    /// holes.
    fn likeliest_first(&mut self, position: &Kalah, _limit: &Limit) -> Vec<Hole> {
        let book_moves = self.book(position).map(|book| book.moves(position)).unwrap_or_default();
        let proved_hole = match book_moves.first() {
            Some(&(hole, _)) => Some(hole),
            None => self.workshop.proved_hole(position),
        };
        let mut holes = position.legal_moves();
        holes.sort_by_key(|&hole| if Some(hole) == proved_hole { 0 } else { 1 });
        holes
    }

    /// Lets the threads of `team` work on each long proof together.
    fn use_team(&mut self, team: Team) -> bool {
        self.workshop.team = team;
        self.workshop.team.has_helpers()
    }

    /// Sets whether the solver looks Kalah's openings up.
    fn use_book(&mut self, uses_book: bool) {
        self.uses_book = uses_book;
    }

    /// Builds the table of endings that the proofs after `position` will need, as far as `limit` allows.
    fn get_ready(&mut self, position: &Kalah, limit: &Limit) {
        self.workshop.get_ready(position, limit);
    }
}
