//! Making the book of Kalah, with which `expert` plays the usual board perfectly from its first move.
//!
//! The book follows `expert`'s best move and every reply, for either side. It ends each line at a
//! position that is quick to solve, since `expert` can solve what follows that as it plays.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::endings::Endings;
use super::final_margin;
use super::prover::{ShareProver, Shared};
use super::table::ProofTable;
use crate::core::{Game, Hole, Kalah, Side};
use crate::search::book::{Book, BookEntry, sign_across};
use crate::search::limit::Limit;
use crate::search::team::Team;

/// The beans in the maker's table of endings, which takes 523 MiB.
const ENDING_BEANS: i32 = 22;
/// A position is quick to solve if that takes no more nodes than this, with that table and no other
/// proofs. With the smaller table that `expert` has time for, it takes about three times as many.
const QUICK_NODES: u64 = 100_000;
/// With more beans than this in play, a position may be quick and yet lead to others that are not.
const QUICK_BEANS: i32 = 39;

/// What solving one position has shown.
struct Proof {
    margin: i32,
    best: Hole,
    is_quick: bool,
}

/// A book as far as it has been made.
#[derive(Default)]
struct Draft {
    entries: HashMap<Kalah, BookEntry>,
    /// The positions that have been solved for `expert` to move in, each with its proof.
    proofs: HashMap<Kalah, Proof>,
}

/// Makes the file of the book on every core, or nothing if memory is short. Before each round it tells
/// `report` how many positions the book has, and how many the round will solve.
pub fn make_kalah_book(report: impl Fn(usize, usize)) -> Option<Vec<u8>> {
    let start = Kalah::default();
    let team = Team::of(rayon::current_num_threads());
    let endings = Endings::build(start.layout, ENDING_BEANS, &team, &Limit::default())?;
    let mut table = ProofTable::default();
    table.make_room(u64::MAX);
    let shared = Shared {
        layout: start.layout,
        table: table.proofs(),
        endings: Some(&endings),
        claims: None,
    };

    let mut draft = Draft::default();
    loop {
        let size_before = draft.entries.len();
        let mut unsolved = Vec::new();
        for expert in Side::BOTH {
            draft.walk(start, expert, &mut HashSet::new(), &mut unsolved);
        }
        if unsolved.is_empty() && draft.entries.len() == size_before {
            return Some(Book::file(draft.entries));
        }
        report(draft.entries.len(), unsolved.len());
        let answers: Vec<Proof> =
            unsolved.par_iter().map(|position| solve(position, shared)).collect();
        for (position, answer) in unsolved.into_iter().zip(answers) {
            draft.add(position, answer);
        }
    }
}

impl Draft {
    /// Follows the book's lines from `position`, with `expert` playing that side, and lists the positions
    /// that are still `unsolved`. It adds each position of the opponent's whose moves all have values.
    ///
    /// The walk is depth-first, and passes over what it has `seen`: O(n) time and space for n positions.
    fn walk(
        &mut self,
        position: Kalah,
        expert: Side,
        seen: &mut HashSet<Kalah>,
        unsolved: &mut Vec<Kalah>,
    ) {
        if !seen.insert(position) {
            return;
        }
        if position.outcome().is_some() {
            let margin = final_margin(&position, 0);
            self.entries.insert(position, BookEntry { value: margin, has_moves: false });
        } else if position.turn() != expert {
            for hole in position.legal_moves() {
                self.walk(position.play(hole), expert, seen, unsolved);
            }
            let values =
                position.legal_moves().into_iter().map(|hole| self.value_of_move(&position, hole));
            if let Some(values) = values.collect::<Option<Vec<i32>>>()
                && let Some(&value) = values.iter().max()
            {
                self.entries.insert(position, BookEntry { value, has_moves: true });
            }
        } else if !self.proofs.contains_key(&position) {
            unsolved.push(position);
        } else if !self.proofs[&position].is_quick {
            // Another line may have brought in a second best move, which `expert` could then play too.
            for hole in position.legal_moves() {
                if self.value_of_move(&position, hole) == Some(self.entries[&position].value) {
                    self.walk(position.play(hole), expert, seen, unsolved);
                }
            }
        }
    }

    /// The margin that sowing `hole` in `position` gets the mover, if the draft has the position after it.
    fn value_of_move(&self, position: &Kalah, hole: Hole) -> Option<i32> {
        let next = position.play(hole);
        Some(sign_across(position, &next) * self.entries.get(&next)?.value)
    }

    /// Adds a `position` with its `proof`, and the position after its best move.
    fn add(&mut self, position: Kalah, proof: Proof) {
        self.entries.insert(position, BookEntry { value: proof.margin, has_moves: true });
        let next = position.play(proof.best);
        let value = sign_across(&position, &next) * proof.margin;
        self.entries.entry(next).or_insert(BookEntry { value, has_moves: false });
        self.proofs.insert(position, proof);
    }
}

/// Solves `position`: first with no earlier proofs, to see whether that is quick, and then with all that are `shared`.
fn solve(position: &Kalah, shared: Shared) -> Proof {
    let mut empty_table = ProofTable::default();
    empty_table.make_room(2 * QUICK_NODES);
    let afresh = Shared { table: empty_table.proofs(), ..shared };
    let quick = best_move(position, afresh, &Limit::default().with_nodes(QUICK_NODES));
    let answer = quick.or_else(|| best_move(position, shared, &Limit::default()));
    let (margin, best) = answer.expect("a search with no limit ends");
    Proof { margin, best, is_quick: quick.is_some() && position.rows.total() <= QUICK_BEANS }
}

/// The margin of `position` and a hole that keeps it, unless `limit` comes first.
fn best_move(position: &Kalah, shared: Shared, limit: &Limit) -> Option<(i32, Hole)> {
    let mut prover = ShareProver::new(shared, limit);
    let share = prover.exact_share(position.rows).ok()?;
    for hole in shared.table.hole(position.rows).into_iter().chain(position.legal_moves()) {
        if prover.share_after(position.rows, hole, share).ok()? >= share {
            return Some((final_margin(position, share), hole));
        }
    }
    None
}
