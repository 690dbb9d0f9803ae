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
/// let mut hard = Computer::new(Level::Hard);
/// let mut random = Computer::new(Level::Random);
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
    /// The game's moves, those of the opening included.
    pub history: History<G>,
    /// The side of the player who was named first.
    pub side: Side,
    /// How the game came out.
    pub outcome: Outcome,
    /// Why the loser gave no legal move, if that ended the game.
    pub forfeit: Option<Forfeit>,
}

impl<G: Game> Match<G> {
    /// A match that plays on from each of `openings` in turn, once with each player on each side.
    pub fn new(openings: impl IntoIterator<Item = History<G>>) -> Self {
        Match { openings: openings.into_iter().collect(), seed: 0 }
    }

    /// This match with another seed for the players' random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Match { seed, ..self }
    }

    /// The match's games, each played when it is asked for. They go round the openings without end,
    /// so `take` as many as are wanted.
    pub fn games<'a>(
        &'a self,
        first: &'a mut dyn Player<G>,
        second: &'a mut dyn Player<G>,
    ) -> impl Iterator<Item = MatchGame<G>> + 'a {
        let one_round = self
            .openings
            .iter()
            .flat_map(|opening| [(opening, Side::First), (opening, Side::Second)]);
        one_round.cycle().enumerate().map(move |(index, (opening, side))| {
            let seed = nth_rng(self.seed, index).random();
            first.new_game(seed);
            second.new_game(seed);
            play_game(opening.clone(), side, first, second)
        })
    }
}

/// Plays on from `history` to the end of the game, with the player `first` on this `side` and
/// `second` on the other.
fn play_game<G: Game>(
    mut history: History<G>,
    side: Side,
    first: &mut dyn Player<G>,
    second: &mut dyn Player<G>,
) -> MatchGame<G> {
    loop {
        if let Some(outcome) = history.outcome() {
            return MatchGame { history, side, outcome, forfeit: None };
        }
        let mover = history.position().turn();
        let played = if mover == side {
            play_move(&mut history, first)
        } else {
            play_move(&mut history, second)
        };
        if let Err(forfeit) = played {
            let outcome = Outcome::Win(mover.other());
            return MatchGame { history, side, outcome, forfeit: Some(forfeit) };
        }
    }
}

/// Asks `player` for a move, and adds it to `history`. A player who gives no legal move forfeits.
fn play_move<G: Game>(history: &mut History<G>, player: &mut dyn Player<G>) -> Result<(), Forfeit> {
    let mv = player.choose(history, &Limit::default())?;
    history.push(mv).map_err(|_| Forfeit::new(format!("{mv:?} is not a legal move")))
}

/// The results of the player who was named first, collected from a match's games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    /// The games that this player forfeited, and those that its opponent did.
    forfeits: [u32; 2],
    /// A hash of each different game's positions.
    games: HashSet<u64>,
}

impl Tally {
    /// Counts one more game in this tally.
    pub fn add<G: Game>(&mut self, game: &MatchGame<G>) {
        let is_win = game.outcome == Outcome::Win(game.side);
        if is_win {
            self.wins += 1;
        } else if game.outcome == Outcome::Draw {
            self.draws += 1;
        } else {
            self.losses += 1;
        }
        if game.forfeit.is_some() {
            let [own_forfeits, opponents_forfeits] = &mut self.forfeits;
            if is_win {
                *opponents_forfeits += 1;
            } else {
                *own_forfeits += 1;
            }
        }
        let hash = game.history.positions().iter().map(G::key).fold(0, mix);
        self.games.insert(hash);
    }

    /// The games that the player who was named first won.
    pub fn wins(&self) -> u32 {
        self.wins
    }

    /// The games that the player who was named first drew.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// The games that the player who was named first lost.
    pub fn losses(&self) -> u32 {
        self.losses
    }

    /// The share of the points that the player who was named first got, from 0 to 1, with a draw as
    /// half a win.
    pub fn score(&self) -> f64 {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        points / f64::from(self.played().max(1))
    }

    /// How many games this tally has counted, with every repeat.
    fn played(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The 95% confidence interval of the [`score`](Self::score), as low and high.
    ///
    /// A repeated game adds no evidence, so the interval is as wide as if only the
    /// [`distinct`](Self::distinct) games had been played, with the same shares of wins, draws and losses.
    ///
    /// It is Agresti and Coull's, with the variance of three results: about two wins and two losses
    /// are added first, so that a clean sweep or a run of draws still has a width.
    pub fn interval(&self) -> [f64; 2] {
        /// How many standard errors to either side of the mean hold 95% of a normal distribution.
        const Z: f64 = 1.96;
        let added = Z * Z / 2.0;
        let distinct_share = self.distinct() as f64 / f64::from(self.played().max(1));
        let wins = distinct_share * f64::from(self.wins) + added;
        let losses = distinct_share * f64::from(self.losses) + added;
        let draws = distinct_share * f64::from(self.draws);
        let games = wins + draws + losses;

        // A win is worth 1 and a draw 1/2, so their squares are 1 and 1/4.
        let mean = (wins + draws / 2.0) / games;
        let mean_square = (wins + draws / 4.0) / games;
        let variance = mean_square - mean * mean;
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
    /// A tally of all the `games`.
    fn from_iter<I: IntoIterator<Item = MatchGame<G>>>(games: I) -> Tally {
        let mut tally = Tally::default();
        for game in games {
            tally.add(&game);
        }
        tally
    }
}

/// A player: a [`Computer`](crate::Computer) at some level, another program, or a type of your own.
pub trait Player<G: Game> {
    /// The move to play in a game that is not over. Once `limit` is over, it should answer soon.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit>;

    /// Tells the player that a game is about to begin. One that makes random choices should take
    /// them from `seed`.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A tally of these wins, draws and losses, among which there are so many `distinct` games.
    fn tally([wins, draws, losses]: [u32; 3], distinct: u64) -> Tally {
        Tally { wins, draws, losses, forfeits: [0, 0], games: (0..distinct).collect() }
    }

    /// The interval of `tally` in tenths of a per cent.
    fn interval(tally: &Tally) -> [f64; 2] {
        tally.interval().map(|share| (1000.0 * share).round())
    }

    #[test]
    fn distinct_games_with_no_draw_get_the_textbook_interval() {
        assert_eq!(interval(&tally([60, 0, 40], 100)), [502.0, 691.0]);
    }

    #[test]
    fn playing_the_same_games_again_does_not_narrow_the_interval() {
        assert_eq!(interval(&tally([600, 200, 200], 10)), interval(&tally([6, 2, 2], 10)));
    }

    #[test]
    fn one_game_won_a_thousand_times_does_not_show_who_is_stronger() {
        assert_eq!(interval(&tally([1000, 0, 0], 1)), [167.0, 1000.0]);
    }

    #[test]
    fn the_interval_holds_the_score_however_many_games_are_repeats() {
        for results in [[990, 0, 10], [0, 1000, 0], [0, 5, 995], [0, 0, 1000]] {
            for distinct in [2, 11, 1000] {
                let tally = tally(results, distinct);
                let [low, high] = tally.interval();
                assert!((low..=high).contains(&tally.score()), "{results:?}, {distinct} distinct");
            }
        }
    }

    #[test]
    fn no_games_leave_every_score_possible() {
        assert_eq!(interval(&Tally::default()), [0.0, 1000.0]);
    }
}
