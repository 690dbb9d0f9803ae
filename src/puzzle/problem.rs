//! A position to solve, wherever it came from.

use std::fmt;
use std::str::FromStr;

use plyboard::{Exact, History, Side, Verdict};

use crate::game::rating::Rating;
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
    /// Writes its name in lower case.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Kind {
    type Err = anyhow::Error;

    /// Reads its name, in any letter case.
    fn from_str(text: &str) -> anyhow::Result<Kind> {
        let named = Kind::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(text));
        named.ok_or(anyhow::anyhow!(
            "\"{}\" is no kind of puzzle: choose endings, shots or mistakes",
            clipped(text, 32)
        ))
    }
}

/// A position to solve.
#[derive(Clone, Debug)]
pub struct Problem<G: Playable> {
    /// Its place in its series or its file, from 1.
    pub number: usize,
    /// `None` if it is a file's.
    pub kind: Option<Kind>,
    /// What the player has to do.
    pub task: String,
    /// The player's side, and the result that it has to reach, if one is set.
    pub side: Side,
    pub goal: Option<Verdict>,
    /// The position, and then its solution as far as that has to be played, if one is known.
    pub solution: History<G>,
    /// The value of its first move, if that is proved.
    pub proof: Option<Exact>,
    /// How hard it is, if solving it moves the player's rating.
    pub rating: Option<Rating>,
}

impl<G: Playable> Problem<G> {
    /// The problem of this `kind` whose solution is the legal `moves` from `start`.
    pub fn new(kind: Kind, task: String, start: G, moves: &[G::Move]) -> Self {
        let mut solution = History::new(start);
        moves.iter().for_each(|&mv| solution.push(mv).expect("a search gives legal moves"));
        Problem {
            number: 1,
            kind: Some(kind),
            task,
            side: start.turn(),
            goal: (kind == Kind::Endings).then_some(Verdict::Win),
            solution,
            proof: None,
            rating: None,
        }
    }

    /// The position to solve.
    pub fn start(&self) -> &G {
        &self.solution.positions()[0]
    }

    /// What another puzzle could have in common with it, as text: the positions of its solution while
    /// the game goes on, and then its moves as a whole.
    pub fn line(&self) -> Vec<String> {
        let open = self.solution.positions().iter().filter(|it| it.outcome().is_none());
        let moves = Some(self.solution.moves()).filter(|moves| moves.len() > 2);
        open.map(G::to_string).chain(moves.map(|moves| self.start().write_line(moves))).collect()
    }

    /// The moves that the player's side has made in `game`.
    pub fn moves_made(&self, game: &History<G>) -> usize {
        game.positions().iter().rev().skip(1).filter(|it| it.turn() == self.side).count()
    }
}
