//! What the computer was thinking when it chose a move, and the sentences that tell a player.

use plyboard::{Basis, Computer, Exact, History, Limit, Score, Side, Verdict};

use super::certainty::{best_moves, confirmed_value};
use super::value::{self, Value};
use crate::rules::Playable;
use crate::text::counted;

/// A move that the computer chose, and why.
#[derive(Clone, Debug)]
pub struct Thought<G: Playable> {
    /// The position before the move.
    pub position: G,
    pub mv: G::Move,
    /// The search or the proof that chose the move.
    pub basis: Basis<G>,
    /// The value of the position for the computer, if it is certain of that.
    pub exact: Option<Exact>,
}

/// What a tree search and the engine both report.
struct SearchFigures {
    score: Score,
    depth: u8,
    nodes: u64,
}

impl<G: Playable> Thought<G> {
    /// Has `computer` choose a move in `game`. There is none if the game is over.
    pub fn of(computer: &mut Computer<G>, game: &History<G>, limit: &Limit) -> Option<Self> {
        let (mv, basis) = computer.think(game, limit)?;
        let exact = match &basis {
            Basis::Solved(exact) => Some(*exact),
            // A rung that slips owns up only to its own wins. The rest would point out its slips.
            Basis::Fallible(exact) if exact.verdict() == Verdict::Win => Some(*exact),
            Basis::Engine(report) => {
                confirmed_value(game, report.score(), report.lines()[0].moves())
            }
            Basis::Tree(tree) => confirmed_value(game, tree.score(), &best_moves(tree)),
            _ => None,
        };
        Some(Thought { position: *game.position(), mv, basis, exact })
    }

    /// The score, depth and nodes of the search behind the move, if a tree search or the engine chose it.
    fn search_figures(&self) -> Option<SearchFigures> {
        match &self.basis {
            Basis::Tree(tree) => Some(SearchFigures {
                score: tree.score(),
                depth: tree.settings().depth(),
                nodes: tree.nodes_searched(),
            }),
            Basis::Engine(report) => Some(SearchFigures {
                score: report.score(),
                depth: report.depth(),
                nodes: report.nodes(),
            }),
            _ => None,
        }
    }

    /// The side that the computer thinks is ahead, if either is.
    pub fn leader(&self) -> Option<Side> {
        match self.exact {
            Some(exact) => value::winner(exact, self.position.turn()),
            None => value::leader::<G>(self.score()?),
        }
    }

    /// The estimate behind the move, if a search or the opening book gave one.
    fn score(&self) -> Option<Score> {
        match self.basis {
            Basis::Book(score) => Some(score),
            _ => Some(self.search_figures()?.score),
        }
    }

    /// A sentence on who the computer believes is ahead, and how sure it is. `you` is the side of
    /// the person that it plays against, if there is just one.
    ///
    /// The sentence is read after the move is made, so it counts only the moves that are left.
    pub fn belief(&self, you: Option<Side>) -> String {
        if self.plies_left() == Some(0) {
            // In giveaway, the move that ends the game loses it.
            let has_won = self.leader() == Some(self.position.turn());
            format!("It saw that this move {} the game.", if has_won { "wins" } else { "loses" })
        } else if let Some(exact) = self.exact {
            format!("It knows that with best play {}.", self.known_result(exact, you))
        } else if let Some(search) = self.search_figures() {
            let moves = counted_moves::<G>(search.depth.into());
            format!("Looking {moves} ahead, it thinks {}.", self.opinion(search.score, you))
        } else if let Basis::Book(score) = self.basis {
            format!("By its opening book, it thinks {}.", self.opinion(score, you))
        } else {
            self.effort()
        }
    }

    /// How many plies the game lasts after the computer's move, if the computer has seen a forced
    /// win for either side and knows its length.
    fn plies_left(&self) -> Option<u16> {
        let plies_with_move = match self.exact {
            Some(exact) if exact.verdict() == Verdict::Draw => return None,
            Some(exact) => exact.plies()?,
            None => {
                let (_winner, plies) = self.search_figures()?.score.forced_win()?;
                plies
            }
        };
        plies_with_move.checked_sub(1)
    }

    /// The result that the computer has proved, as a clause: `you win in 3 moves`.
    fn known_result(&self, exact: Exact, you: Option<Side>) -> String {
        let Some(winner) = self.leader() else { return "it is a draw".into() };
        let wins = self.side_wins(winner, you);
        if let Some(margin) = exact.margin() {
            format!("{wins} by {}", counted(margin.abs(), G::TOKEN))
        } else if let Some(plies) = self.plies_left() {
            format!("{wins} in {}", counted_moves::<G>(plies))
        } else {
            wins
        }
    }

    /// What the `score` of the computer's search means, as a clause: `Red is a little ahead`.
    fn opinion(&self, score: Score, you: Option<Side>) -> String {
        let Some(leader) = self.leader() else { return "the game is even".into() };
        if let Some(plies) = self.plies_left() {
            return format!("{} in {}", self.side_wins(leader, you), counted_moves::<G>(plies));
        }
        let size_of_lead = score.points().abs() / G::CLEAR_LEAD;
        let ahead = match size_of_lead {
            0 => "a little ahead",
            1 | 2 => "ahead",
            _ => "far ahead",
        };
        if you == Some(leader) {
            format!("you are {ahead}")
        } else {
            format!("{} is {ahead}", self.position.side_name(leader))
        }
    }

    /// The words for a win by `winner`: `you win` if that side is `you`, and otherwise `Red wins`.
    fn side_wins(&self, winner: Side, you: Option<Side>) -> String {
        if you == Some(winner) {
            "you win".into()
        } else {
            format!("{} wins", self.position.side_name(winner))
        }
    }

    /// A sentence on how much the computer searched. It does not give away who is ahead.
    pub fn effort(&self) -> String {
        if let Basis::MonteCarlo(search) = &self.basis {
            format!("It played out {}.", counted(search.root().visits(), "random game"))
        } else if let Some(search) = self.search_figures() {
            format!("It searched {}.", counted(search.nodes, "position"))
        } else if let Basis::Book(_) = self.basis {
            "It took the move from its opening book.".into()
        } else if let Basis::Fallible(_) = self.basis {
            "It weighed its moves, but it can miss a trap.".into()
        } else if self.exact.is_some() {
            "It searched every game to its end.".into()
        } else {
            "It moves at random.".into()
        }
    }

    /// The numbers of the computer's search, for the coach: `~+0.35 at 5 plies` and `120 nodes`.
    pub fn figures(&self) -> Option<[String; 2]> {
        let search = self.search_figures()?;
        let label = Value::estimate(search.score, self.position.turn()).label::<G>();
        let value_at_depth = format!("{label} at {}", counted(search.depth, "ply"));
        Some([value_at_depth, counted(search.nodes, "node")])
    }
}

/// A number of `plies` as the moves that a player of the game would count: `3 moves`.
fn counted_moves<G: Playable>(plies: u16) -> String {
    counted(G::moves_in(plies), "move")
}
