//! Players, and a series of games between two of them.

use std::collections::HashSet;

use rand::RngExt;

use crate::core::{Game, History, Outcome, Side, mix};
use crate::search::limit::Limit;
use crate::search::random::nth_rng;

/// The settings of a match, in which the players swap sides after every game.
///
/// ```
/// use plyboard::{Checkers, Computer, History, Level, Match, Tally};
///
/// let (mut hard, mut random) = (Computer::new(Level::Hard), Computer::new(Level::Random));
/// let series = Match::new([History::new(Checkers::default())]).with_seed(1);
/// let tally: Tally = series.games(&mut hard, &mut random).take(20).collect();
/// assert!(tally.score() > 0.8);
/// ```
#[derive(Clone, Debug)]
pub struct Match<G: Game> {
    openings: Vec<History<G>>,
    seed: u64,
}

/// One finished game of a [`Match`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchGame<G: Game> {
    /// Its moves, those of the opening included.
    pub history: History<G>,
    /// The side of the player who was named first.
    pub side: Side,
    /// How it came out.
    pub outcome: Outcome,
    /// Why the loser gave no legal move, if that ended it.
    pub forfeit: Option<Forfeit>,
}

impl<G: Game> Match<G> {
    /// A match that plays on from each of `openings` in turn, once with each player on each side.
    pub fn new(openings: impl IntoIterator<Item = History<G>>) -> Self {
        Match { openings: openings.into_iter().collect(), seed: 0 }
    }

    /// This match with another seed for the players' chance.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Match { seed, ..self }
    }

    /// The games, each played when it is asked for. They go round the openings without end, so
    /// `take` as many as are wanted.
    pub fn games<'a>(
        &'a self,
        first: &'a mut dyn Player<G>,
        second: &'a mut dyn Player<G>,
    ) -> impl Iterator<Item = MatchGame<G>> + 'a {
        let seatings =
            self.openings.iter().flat_map(|opening| Side::BOTH.map(|side| (opening, side)));
        seatings.cycle().enumerate().map(move |(index, (opening, side))| {
            let seed = nth_rng(self.seed, index).random();
            first.new_game(seed);
            second.new_game(seed);
            let mut history = opening.clone();
            loop {
                if let Some(outcome) = history.outcome() {
                    return MatchGame { history, side, outcome, forfeit: None };
                }
                let mover = history.position().turn();
                let player = if mover == side { &mut *first } else { &mut *second };
                let played = player.choose(&history, &Limit::default()).and_then(|mv| {
                    let illegal = |_| Forfeit::new(format!("{mv:?} is not a legal move"));
                    history.push(mv).map_err(illegal)
                });
                if let Err(forfeit) = played {
                    let outcome = Outcome::Win(mover.other());
                    return MatchGame { history, side, outcome, forfeit: Some(forfeit) };
                }
            }
        })
    }
}

/// The results of the player who was named first, collected from a match's games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    forfeits: [u32; 2],
    /// A hash of each different game's positions.
    games: HashSet<u64>,
}

impl Tally {
    /// Counts one more game.
    pub fn add<G: Game>(&mut self, game: &MatchGame<G>) {
        *match game.outcome {
            Outcome::Win(winner) if winner == game.side => &mut self.wins,
            Outcome::Win(_) => &mut self.losses,
            Outcome::Draw => &mut self.draws,
        } += 1;
        let loser = usize::from(game.outcome == Outcome::Win(game.side));
        self.forfeits[loser] += u32::from(game.forfeit.is_some());
        self.games.insert(game.history.positions().iter().map(G::key).fold(0, mix));
    }

    /// The games won.
    pub fn wins(&self) -> u32 {
        self.wins
    }

    /// The games drawn.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// The games lost.
    pub fn losses(&self) -> u32 {
        self.losses
    }

    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        let games = (self.wins + self.draws + self.losses).max(1);
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(games)
    }

    /// The 95% interval of the [`score`](Self::score), as low and high, if the games are independent.
    ///
    /// It is Agresti and Coull's, with the variance of three results: about two wins and two losses
    /// are added first, so that a clean sweep or a run of draws still has a width.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let [wins, losses] = [self.wins, self.losses].map(|count| f64::from(count) + Z * Z / 2.0);
        let (draws, games) = (f64::from(self.draws), wins + f64::from(self.draws) + losses);
        let mean = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - mean * mean;
        let margin = Z * (variance / games).sqrt();
        [(mean - margin).max(0.0), (mean + margin).min(1.0)]
    }

    /// How many different games there were. A repeated game adds no evidence.
    pub fn distinct(&self) -> usize {
        self.games.len()
    }

    /// The games forfeited by the player who was named first, and by the other.
    pub fn forfeits(&self) -> [u32; 2] {
        self.forfeits
    }
}

impl<G: Game> FromIterator<MatchGame<G>> for Tally {
    /// Counts every game.
    fn from_iter<I: IntoIterator<Item = MatchGame<G>>>(games: I) -> Tally {
        let mut tally = Tally::default();
        games.into_iter().for_each(|game| tally.add(&game));
        tally
    }
}

/// A player: a [`Computer`](crate::Computer) at some level, another program, or a type of your own.
pub trait Player<G: Game> {
    /// The move to play in a game that is not over. Once `limit` is over, it should answer soon.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit>;

    /// A game is about to begin. A player that uses chance should draw it from `seed`.
    fn new_game(&mut self, _seed: u64) {}
}

/// Why a player gave no legal move, and so loses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(String);

impl Forfeit {
    /// A forfeit for `reason`, such as `it ran out of time`.
    pub fn new(reason: impl Into<String>) -> Forfeit {
        Forfeit(reason.into())
    }
}
