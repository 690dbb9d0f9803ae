//! Playing the games of a tournament, in which every player meets every other, on all the cores.
//!
//! A pair's games are split into *sittings*. One core plays a sitting, with its own copy of each player.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use plyboard::{Forfeit, History, Limit, Match, MatchGame, Outcome, Player, Side};
use rayon::prelude::*;

use super::stopping::Stoppable;
use crate::analysis::endings::Endings;
use crate::cli::players::PlayerSpec;
use crate::rules::Playable;

/// The most games of one sitting. It is even, since each opening is played from both sides.
const SITTING_GAMES: usize = 10;

/// The players and the settings of a tournament.
pub struct RoundRobin<'a, G: Playable> {
    pub players: Vec<&'a PlayerSpec>,
    /// The openings that the games start from, in the same order for every pair. None is a finished game.
    pub openings: Vec<History<G>>,
    pub games_per_pair: usize,
    /// The time that `expert` or a bot has for each move, if it is not the usual one.
    pub time: Option<Duration>,
    pub seed: u64,
    pub endings: &'a Endings,
    /// Stopping this limit ends the tournament, and drops the games that are under way.
    pub limit: Limit,
}

/// A finished game, as it counts for one of its two players.
pub struct PlayersGame<G: Playable> {
    /// The index of the player in the tournament's list.
    pub player: usize,
    /// The game, whose `side` is that player's.
    pub game: MatchGame<G>,
}

/// Some games in a row between two players.
struct Sitting {
    /// The indices of the two players in the tournament's list.
    pair: [usize; 2],
    /// How many of the pair's games belong to earlier sittings.
    earlier_games: usize,
}

/// For each player, why it is absent. An absent player is a bot that does not answer at all.
type Absences = [Option<Forfeit>];

/// Stands in for a player that cannot play.
struct StandIn {
    reason: Forfeit,
}

impl<G: Playable> Player<G> for StandIn {
    /// Forfeits the game at once, with the reason that the player cannot play.
    fn choose(&mut self, _: &History<G>, _: &Limit) -> Result<G::Move, Forfeit> {
        Err(self.reason.clone())
    }
}

impl<G: Playable> RoundRobin<'_, G> {
    /// How many games the whole tournament has.
    pub fn total_games(&self) -> usize {
        self.pairs().len() * self.games_per_pair
    }

    /// Plays every game on other threads. As each game ends, this thread passes it to `report`, as
    /// it counts for each of its two players.
    pub fn play(&self, mut report: impl FnMut([PlayersGame<G>; 2])) {
        let (sender, finished_games) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || self.play_sittings(&sender));
            for game in finished_games {
                report(game);
            }
        });
    }

    /// Plays the sittings in parallel, and sends each finished game to `results`. Every pair starts
    /// a sitting before any pair starts its next, so a tournament that is stopped early is still fair.
    fn play_sittings(&self, results: &Sender<[PlayersGame<G>; 2]>) {
        let absences: Vec<Option<Forfeit>> =
            (0..self.players.len()).into_par_iter().map(|player| self.absence(player)).collect();
        let pairs = self.pairs();
        let sittings = (0..self.games_per_pair).step_by(SITTING_GAMES).flat_map(|earlier_games| {
            pairs.iter().map(move |&pair| Sitting { pair, earlier_games })
        });
        sittings
            .take_while(|_| !self.limit.is_over())
            .par_bridge()
            .for_each(|sitting| self.play_sitting(&sitting, &absences, results));
    }

    /// Every pair of two different players, by their indices.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for first in 0..self.players.len() {
            for second in first + 1..self.players.len() {
                pairs.push([first, second]);
            }
        }
        pairs
    }

    /// Plays the games of one `sitting`, and sends each to `results`.
    fn play_sitting(
        &self,
        sitting: &Sitting,
        absences: &Absences,
        results: &Sender<[PlayersGame<G>; 2]>,
    ) {
        let [first, second] = sitting.pair;
        let mut first_player = self.start_unless_absent(first, absences);
        let mut second_player = self.start_unless_absent(second, absences);

        // The sitting takes up the list of openings where the pair's earlier games left off.
        let first_opening = (sitting.earlier_games / 2) % self.openings.len();
        let openings = self.openings.iter().cycle().skip(first_opening).take(SITTING_GAMES / 2);
        let seed = self.seed.wrapping_add(sitting.earlier_games as u64);
        let series = Match::new(openings.cloned()).with_seed(seed);

        let game_count = SITTING_GAMES.min(self.games_per_pair - sitting.earlier_games);
        for game in series.games(&mut *first_player, &mut *second_player).take(game_count) {
            if self.limit.is_over() {
                break;
            }
            let for_first = counted_for(first, game.side, &game, absences);
            let for_second = counted_for(second, game.side.other(), &game, absences);
            let _ = results.send([for_first, for_second]);
        }
    }

    /// Starts the player with this `index`, or gives a stand-in if that player is absent.
    fn start_unless_absent(&self, index: usize, absences: &Absences) -> Box<dyn Player<G>> {
        match &absences[index] {
            Some(reason) => Box::new(StandIn { reason: reason.clone() }),
            None => self.start_player(index),
        }
    }

    /// Starts the player with this `index`, or gives a stand-in if it cannot be started.
    fn start_player(&self, index: usize) -> Box<dyn Player<G>> {
        // Nothing receives the notices: the error output of a whole class's bots would bury the table.
        let (notices, _) = mpsc::channel();
        let start = self.openings[0].position();
        match self.players[index].start(start, self.time, self.endings, notices) {
            Ok(player) => Box::new(Stoppable { player, limit: self.limit.clone() }),
            Err(why) => Box::new(StandIn { reason: Forfeit::new(why.to_string()) }),
        }
    }

    /// Why the player with this `index` is absent, if it is. A bot is tried once for each side, and
    /// is absent if it fails both times. Then no opponent has to wait for it in every game.
    fn absence(&self, index: usize) -> Option<Forfeit> {
        let PlayerSpec::Bot(_) = self.players[index] else { return None };
        let mut bot = self.start_player(index);
        let opening = &self.openings[0];
        let Err(reason) = bot.choose(opening, &self.limit) else { return None };
        if let Some(game) = other_sides_turn(opening)
            && bot.choose(&game, &self.limit).is_ok()
        {
            return None;
        }
        Some(reason)
    }
}

/// `game`, played on until it is the other side's turn. It is `None` if the game ends first.
fn other_sides_turn<G: Playable>(game: &History<G>) -> Option<History<G>> {
    let mover = game.position().turn();
    let mut game = game.clone();
    // In Kalah the same side may move twice.
    while game.outcome().is_none() {
        if game.position().turn() != mover {
            return Some(game);
        }
        game.push(game.position().legal_moves()[0]).ok()?;
    }
    None
}

/// `game` as it counts for this `player`, who had this `side`. An absent player loses, even if its
/// opponent happened to forfeit first.
fn counted_for<G: Playable>(
    player: usize,
    side: Side,
    game: &MatchGame<G>,
    absences: &Absences,
) -> PlayersGame<G> {
    let mut game = game.clone();
    game.side = side;
    if let Some(reason) = &absences[player] {
        game.outcome = Outcome::Win(side.other());
        game.forfeit = Some(reason.clone());
    }
    PlayersGame { player, game }
}
