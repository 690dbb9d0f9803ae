//! Puzzles: positions in which the player has to find the move that wins.

pub mod book;
pub mod deck;
mod find;
mod large;
mod sample;

use anyhow::ensure;
use plyboard::{History, Limit, Outcome};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::rules::Playable;
use crate::text::{counted, sentence};
use book::Book;
use deck::{Attempt, Deck, Progress};
use find::best_line;

/// Where puzzles come from.
#[derive(Clone)]
enum Series<G: Playable> {
    Deck(Box<Deck<G>>),
    Book(Book<G>),
}

/// One puzzle of a series.
#[derive(Clone)]
pub struct Puzzle<G: Playable> {
    series: Series<G>,
    /// Its place in the series, from 1.
    pub number: usize,
    pub position: G,
    /// What the player has to do.
    pub task: String,
    pub wrong_moves: usize,
    /// Whether the player has had a hint or the coach.
    pub is_helped: bool,
    /// Whether its result has been taken into the player's progress.
    is_counted: bool,
}

impl<G: Playable> Puzzle<G> {
    /// The next puzzle of `deck`, as the `number`th of a series.
    pub fn drawn(mut deck: Deck<G>, number: usize) -> anyhow::Result<Self> {
        let found = deck.draw()?;
        let length = found
            .value
            .plies()
            .map_or(String::new(), |plies| format!(" in {}", counted(G::moves_in(plies), "move")));
        let mover = found.position.side_name(found.position.turn());
        let task = format!("Puzzle {number}: {mover} to play and win{length}. Only one move wins.");
        Ok(Puzzle::new(Series::Deck(Box::new(deck)), number, found.position, task))
    }

    /// The problem that `book` has reached.
    pub fn of_book(book: Book<G>) -> Self {
        let problem = book.problem().clone();
        let (mover, number) = (problem.position.side_name(problem.position.turn()), problem.number);
        let title =
            if problem.title.is_empty() { format!("Problem {number}") } else { problem.title };
        Puzzle::new(
            Series::Book(book),
            number,
            problem.position,
            format!("{title}: {mover} to play. Find the best moves."),
        )
    }

    /// A puzzle that has not been tried yet.
    fn new(series: Series<G>, number: usize, position: G, task: String) -> Self {
        Puzzle {
            series,
            number,
            position,
            task,
            wrong_moves: 0,
            is_helped: false,
            is_counted: false,
        }
    }

    /// The puzzle after this one.
    pub fn next(&self) -> anyhow::Result<Self> {
        match &self.series {
            Series::Deck(deck) => Puzzle::drawn((**deck).clone(), self.number + 1),
            Series::Book(book) => {
                ensure!(
                    book.index + 1 < book.problems.len(),
                    "that is the last problem of the file"
                );
                Ok(Puzzle::of_book(Book { index: book.index + 1, ..book.clone() }))
            }
        }
    }

    /// Whether `game`, which began at this puzzle, has solved it. A file's solution often stops
    /// once the rest is easy, so as many right moves as it has will do.
    pub fn is_solved_by(&self, game: &History<G>) -> bool {
        let side = self.position.turn();
        let made = game.positions()[..game.moves().len()]
            .iter()
            .filter(|before| before.turn() == side)
            .count();
        match (game.outcome(), &self.series) {
            (Some(outcome), _) => outcome == Outcome::Win(side),
            (None, Series::Book(book)) => (1..=made).contains(&book.problem().moves),
            (None, Series::Deck(_)) => false,
        }
    }

    /// Counts the puzzle as it stands after `game`, and returns the progress unless that was done before.
    pub fn count(&mut self, game: &History<G>) -> Option<&Progress> {
        let attempt = match (self.is_solved_by(game), self.is_helped) {
            (true, false) => Attempt::Solved { wrong_moves: self.wrong_moves },
            (true, true) => Attempt::Helped,
            (false, _) => Attempt::GivenUp,
        };
        let Series::Deck(deck) = &mut self.series else { return None };
        (!std::mem::replace(&mut self.is_counted, true)).then(|| {
            deck.record(&self.position, attempt);
            &deck.progress
        })
    }

    /// Why `mv` fails at the end of `game`, with the line that shows it, or `None` if it keeps the win.
    pub fn refute(&self, game: &History<G>, mv: G::Move, endings: &Endings) -> Option<String> {
        const SHOWN_PLIES: usize = 4;
        if let Series::Book(_) = self.series {
            return book::refute(game, mv, endings)
                .map(|why| sentence(&format!("{why}. Try again")));
        }
        let (position, mut solver) = (game.position(), endings.solver(game.position()));
        let result = Analyst::new(endings, game, &Limit::default()).failure(game, mv)?;
        let line: Vec<_> = best_line(&position.play(mv), &mut solver).take(SHOWN_PLIES).collect();
        let proof =
            if line.is_empty() { String::new() } else { format!(", after {}", line.join(" ")) };
        Some(sentence(&format!(
            "{} is wrong: it {result}{proof}. Try again",
            position.name_move(mv)
        )))
    }
}

impl<G: Playable> std::fmt::Debug for Puzzle<G> {
    /// Writes the task.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.task)
    }
}
