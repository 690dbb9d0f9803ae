//! What a review knows so far about one move of the game.

use plyboard::{History, Side};

use crate::analysis::analyst::{ProvedMove, Valued};
use crate::analysis::value::{Value, cost};
use crate::rules::Playable;

/// The nodes of the first search of a move, and of each longer one that follows up a suspicion.
pub const SEARCH_NODES: [u64; 3] = [25_000, 200_000, 1_500_000];

/// One move of the game, and the move that it is compared with.
pub struct ReviewedMove<G: Playable> {
    /// The game before the move.
    pub game: History<G>,
    pub played: Valued<G>,
    /// The best of the other moves, if one is known. With a proof it is the best move of all.
    pub alternative: Option<Valued<G>>,
    /// How many of the searches of [`SEARCH_NODES`] the move has had. A proof counts as all of them.
    pub searches: usize,
}

impl<G: Playable> ReviewedMove<G> {
    /// A move at the end of `game` that the solver has settled by this `proof`.
    pub fn proved(game: History<G>, proof: ProvedMove<G>) -> Self {
        ReviewedMove {
            game,
            played: proof.played,
            alternative: Some(proof.best),
            searches: SEARCH_NODES.len(),
        }
    }

    /// The move `mv` at the end of `game`, before anything is known of its value.
    pub fn unsearched(game: History<G>, mv: G::Move) -> Self {
        ReviewedMove { game, played: (mv, Value::EVEN), alternative: None, searches: 0 }
    }

    /// The side that played the move.
    pub fn mover(&self) -> Side {
        self.game.position().turn()
    }

    /// The move that was played.
    pub fn played_move(&self) -> G::Move {
        self.played.0
    }

    /// The value of the move that was played.
    pub fn played_value(&self) -> Value {
        self.played.1
    }

    /// Gives the move that was played a new `value`.
    pub fn set_played_value(&mut self, value: Value) {
        self.played.1 = value;
    }

    /// The better of the played move and its alternative.
    pub fn best(&self) -> Valued<G> {
        let Some((mv, value)) = self.alternative else { return self.played };
        let is_higher = value.uncapped_points() > self.played_value().uncapped_points();
        if value.is_exact() || is_higher { (mv, value) } else { self.played }
    }

    /// The value of the better of the played move and its alternative.
    pub fn best_value(&self) -> Value {
        self.best().1
    }

    /// Whether the played move is a mistake, by the values known so far.
    pub fn is_mistake(&self) -> bool {
        self.played_value().is_mistake::<G>(self.best_value())
    }

    /// Whether the played move is a real step down for a player who ends up behind, by the values known
    /// so far. That costs half of the game's `CLEAR_LEAD`. A player who was far behind already has to
    /// give up as much as a mistake would, and one who was as good as beaten has nothing left to lose.
    pub fn is_step_down(&self) -> bool {
        let played = self.played_value();
        let best = self.best_value();
        // The end of the game shows a forced loss sooner than a search of the other moves would.
        let is_comparable = !played.is_forced() && !G::ESTIMATES_ARE_ROUGH;
        let is_beaten = best.points::<G>() <= -G::DECISIVE;
        let least_cost = if best.is_one_sided::<G>() { G::MISTAKE } else { G::CLEAR_LEAD / 2 };
        is_comparable
            && !is_beaten
            && played.is_behind::<G>()
            && best.uncapped_points() - played.uncapped_points() >= least_cost
    }

    /// The points that the played move gave up against its alternative. It is negative if the
    /// played move was the better one.
    pub fn points_lost(&self) -> i32 {
        match self.alternative {
            Some((_, value)) => cost::<G>(self.played_value(), value),
            None => 0,
        }
    }

    /// How much of the mover's chance of winning the played move gave up, in thousandths.
    pub fn chance_lost(&self) -> i32 {
        winning_chance::<G>(self.best_value()) - winning_chance::<G>(self.played_value())
    }
}

/// A rough chance of winning with this `value`, in thousandths above or below an even chance. The
/// curve flattens as a lead grows, so a point matters most in a level game.
fn winning_chance<G: Playable>(value: Value) -> i32 {
    let points = value.points::<G>();
    500 * points / (points.abs() + G::CLEAR_LEAD)
}

#[cfg(test)]
impl ReviewedMove<plyboard::Checkers> {
    /// A move of the first side after two searches, with the points of the move and of its alternative.
    pub fn example((played, alternative): (i32, i32)) -> Self {
        use plyboard::{Checkers, Game};

        let game = History::new(Checkers::default());
        let legal = game.position().legal_moves();
        let estimate = |points| Value::Estimate { points, forced: false };
        ReviewedMove {
            game,
            played: (legal[0], estimate(played)),
            alternative: Some((legal[1], estimate(alternative))),
            searches: 2,
        }
    }
}
