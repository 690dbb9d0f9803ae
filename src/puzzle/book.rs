//! The problems of a file, to practise one after another.

use std::collections::VecDeque;

use anyhow::Context;

use super::problem::Problem;
use super::progress::{Attempt, Ledger};
use super::series::{Series, Standing};
use crate::analysis::endings::Endings;
use crate::rules::Playable;

/// The problems of a file, and which of them the player has solved.
pub struct Book<G: Playable> {
    /// The problems that are still to be set, the next first.
    coming: VecDeque<Problem<G>>,
    /// The position of every problem. A problem is remembered by that, whatever becomes of its file.
    positions: Vec<String>,
    ledger: Ledger,
    endings: Endings,
}

impl<G: Playable> Book<G> {
    /// A series of `problems` from game `number` on. With no number it has the unsolved ones, starting
    /// after the last that is solved. Once all are solved, it has them all again.
    pub fn new(
        problems: Vec<Problem<G>>,
        number: Option<usize>,
        ledger: Ledger,
        endings: &Endings,
    ) -> Self {
        let positions = problems.iter().map(|problem| problem.start().to_string()).collect();
        let is_solved =
            |problem: &Problem<G>| ledger.progress.problems.contains(&problem.start().to_string());
        let mut coming = VecDeque::from(problems);
        if let Some(number) = number {
            coming.retain(|problem| problem.number >= number);
        } else if !coming.iter().all(is_solved) {
            if let Some(last_solved) = coming.iter().rposition(is_solved) {
                coming.rotate_left(last_solved + 1);
            }
            coming.retain(|problem| !is_solved(problem));
        }
        Book { coming, positions, ledger, endings: endings.clone() }
    }
}

impl<G: Playable> Series<G> for Book<G> {
    /// The next problem of the file, with its terms checked by the solver.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        let mut problem =
            self.coming.pop_front().context("that is the last problem of the file")?;
        problem.check_terms(&self.endings);
        Ok(problem)
    }

    /// Remembers `problem` as solved, if the `attempt` solved it without help.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()> {
        if !attempt.counts_as_solved() {
            return Ok(());
        }
        self.ledger.change(&|progress| {
            progress.problems.insert(problem.start().to_string());
        })
    }

    /// How many of the file's problems the player has solved.
    fn standing(&self) -> Option<Standing> {
        let solved = &self.ledger.progress.problems;
        let count = self.positions.iter().filter(|&position| solved.contains(position)).count();
        let brief = format!("{count} of {} solved", self.positions.len());
        Some(Standing { sentences: vec![format!("In this file: {brief}.")], brief })
    }
}
