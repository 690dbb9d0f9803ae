//! A position to solve, wherever it came from.

use std::fmt;
use std::str::FromStr;

use anyhow::bail;
use plyboard::{Exact, History, Side, Verdict};

use crate::game::rating::Rating;
use crate::game::record::Record;
use crate::rules::Playable;
use crate::text::clipped;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One move wins the game.
    Endings,
    /// One move gives up a piece, and wins more.
    Shots,
    /// The player went wrong here, in a game of their own.
    Mistakes,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Endings, Kind::Shots, Kind::Mistakes];
}

impl fmt::Display for Kind {
    /// Writes the name of this kind of puzzle, as a person types it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Endings => "endings",
            Kind::Shots => "shots",
            Kind::Mistakes => "mistakes",
        })
    }
}

impl FromStr for Kind {
    type Err = anyhow::Error;

    /// Reads the name of a kind of puzzle, in any letter case.
    fn from_str(text: &str) -> anyhow::Result<Kind> {
        for kind in Kind::ALL {
            if kind.to_string().eq_ignore_ascii_case(text) {
                return Ok(kind);
            }
        }
        bail!(
            "\"{}\" is not a kind of puzzle: choose endings, shots or mistakes",
            clipped(text, 32)
        )
    }
}

/// A position to solve.
#[derive(Clone, Debug)]
pub struct Problem<G: Playable> {
    /// The problem's place in its series or its file, from 1.
    pub number: usize,
    /// The kind of puzzle. A problem from a file has none.
    pub kind: Option<Kind>,
    /// What the player has to do, in words.
    pub task: String,
    /// The player's side.
    pub side: Side,
    /// The result that the player has to reach, if the problem sets one.
    pub goal: Option<Verdict>,
    /// The position, followed by as much of the solution as has to be played, if one is known.
    pub solution: History<G>,
    /// The author's moves, variations and comments, if the problem is from a file and they can be trusted.
    pub authors_record: Option<Record<G>>,
    /// The first move that the player made in their own game, if the problem is to find a better one.
    pub mistake: Option<G::Move>,
    /// The value of the solution's first move, if that is proved.
    pub proof: Option<Exact>,
    /// How hard the problem is. One with no rating does not move the player's.
    pub rating: Option<Rating>,
}

impl<G: Playable> Problem<G> {
    /// A problem of this `kind` for the side to move at `start`. The legal `moves` are its solution.
    pub fn new(kind: Kind, task: String, start: G, moves: &[G::Move]) -> Self {
        let mut solution = History::new(start);
        for &mv in moves {
            solution.push(mv).expect("a search gives legal moves");
        }
        Problem {
            number: 1,
            kind: Some(kind),
            task,
            side: start.turn(),
            goal: if kind == Kind::Endings { Some(Verdict::Win) } else { None },
            solution,
            authors_record: None,
            mistake: None,
            proof: None,
            rating: None,
        }
    }

    /// The position to solve.
    pub fn start(&self) -> &G {
        &self.solution.positions()[0]
    }

    /// Whether this problem was read from a file, so that its terms and its solution may be wrong.
    pub fn is_from_file(&self) -> bool {
        self.kind.is_none()
    }

    /// Whether `moves` are the start of the solution of a problem from a file.
    pub fn is_authors_line(&self, moves: &[G::Move]) -> bool {
        self.is_from_file() && self.solution.moves().starts_with(moves)
    }

    /// The move that the author gives after `moves`, if they are in the solution or in a variation of it.
    pub fn authors_move(&self, moves: &[G::Move]) -> Option<G::Move> {
        let record = self.authors_record.as_ref()?;
        let next = *record.children(record.follow(moves)?).first()?;
        record.played(next).map(|(_, mv)| mv)
    }

    /// The texts by which a puzzle that is much like this one is recognised. They are the unfinished
    /// positions of the solution from the start on, and then its moves if there are more than two.
    pub fn fingerprints(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for position in self.solution.positions() {
            if position.outcome().is_none() {
                texts.push(position.to_string());
            }
        }
        if self.solution.moves().len() > 2 {
            texts.push(self.start().write_line(self.solution.moves()));
        }
        texts
    }

    /// How many moves the player's side has made in `game`.
    pub fn moves_made(&self, game: &History<G>) -> usize {
        let moved_from = &game.positions()[..game.moves().len()];
        moved_from.iter().filter(|position| position.turn() == self.side).count()
    }
}
