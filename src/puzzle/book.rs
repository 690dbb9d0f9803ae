//! The problems of a file, to practise one after another.

use std::collections::VecDeque;

use anyhow::Context;

use super::problem::Problem;
use super::progress::{Attempt, Ledger, ProblemStatus};
use super::series::Series;
use crate::analysis::endings::Endings;
use crate::game::exercise::{Entry, Standing};
use crate::rules::Playable;

/// The problems of a file, and how the player has got on with each.
pub struct Book<G: Playable> {
    problems: Vec<Problem<G>>,
    /// The position of each problem. A problem is remembered by that, whatever becomes of its file.
    positions: Vec<String>,
    /// The indices of the problems that are still to be set, the next first.
    coming: VecDeque<usize>,
    ledger: Ledger,
    endings: Endings,
}

impl<G: Playable> Book<G> {
    /// A series of the unsolved `problems`, starting after the last that is solved. Once all are
    /// solved, it has them all again.
    pub fn new(problems: Vec<Problem<G>>, ledger: Ledger, endings: &Endings) -> Self {
        let positions: Vec<String> =
            problems.iter().map(|problem| problem.start().to_string()).collect();
        let is_solved =
            |index: &usize| ledger.progress.status(&positions[*index]) == ProblemStatus::Solved;
        let mut coming: VecDeque<usize> = (0..problems.len()).collect();
        if !coming.iter().all(is_solved) {
            if let Some(last_solved) = coming.iter().rposition(is_solved) {
                coming.rotate_left(last_solved + 1);
            }
            coming.retain(|index| !is_solved(index));
        }
        Book { problems, positions, coming, ledger, endings: endings.clone() }
    }

    /// How many of the file's problems have this `status`.
    fn count(&self, status: ProblemStatus) -> usize {
        let progress = &self.ledger.progress;
        self.positions.iter().filter(|position| progress.status(position) == status).count()
    }
}

impl<G: Playable> Series<G> for Book<G> {
    /// The next problem of the file, with its terms checked by the solver.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        let index = self.coming.pop_front().context("that is the last problem of the file")?;
        let mut problem = self.problems[index].clone();
        problem.check_terms(&self.endings);
        Ok(problem)
    }

    /// Remembers `problem` as solved if the `attempt` solved it without help, and otherwise as failed.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()> {
        self.ledger.change(&|progress| progress.record_problem(problem, attempt))
    }

    /// How many of the file's problems the player has solved, has failed, and has yet to try.
    fn standing(&self) -> Option<Standing> {
        let brief =
            format!("{} of {} solved", self.count(ProblemStatus::Solved), self.problems.len());
        let rest = format!(
            "{} failed, {} new.",
            self.count(ProblemStatus::Failed),
            self.count(ProblemStatus::New)
        );
        Some(Standing { sentences: vec![format!("In this file: {brief}."), rest], brief })
    }

    /// Every problem of the file, with its status.
    fn entries(&self) -> Vec<Entry<G>> {
        let entry = |(problem, position): (&Problem<G>, &String)| Entry {
            status: self.ledger.progress.status(position).to_string(),
            ..Entry::new(problem.number, problem.task.clone(), *problem.start())
        };
        self.problems.iter().zip(&self.positions).map(entry).collect()
    }

    /// Lets the series go on with all the problems from game `number` on.
    fn go_to(&mut self, number: usize) -> anyhow::Result<()> {
        let first = self.problems.iter().position(|problem| problem.number >= number);
        let first =
            first.with_context(|| format!("the file has no problem from game {number} on"))?;
        self.coming = (first..self.problems.len()).collect();
        Ok(())
    }
}
