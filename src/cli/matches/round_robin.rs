//! Letting every player meet every other, on all the cores.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use plyboard::{Forfeit, History, Limit, Match, MatchGame, Outcome, Player};
use rayon::prelude::*;

use super::Stoppable;
use crate::analysis::endings::Endings;
use crate::cli::players::PlayerSpec;
use crate::rules::Playable;

/// The games that two players have at one sitting, which one core plays.
const SITTING: usize = 10;

/// A game as each of its players had it, with their places in the list.
pub type Views<G> = [(usize, MatchGame<G>); 2];

/// The terms of a tournament.
pub struct RoundRobin<'a, G: Playable> {
    pub players: Vec<&'a PlayerSpec>,
    /// Where the games start, in the same order for every pair. None is over.
    pub openings: Vec<History<G>>,
    /// How many games a pair has.
    pub games: usize,
    pub time: Option<Duration>,
    pub seed: u64,
    pub endings: &'a Endings,
    /// Stopping it drops the games that are under way.
    pub limit: Limit,
}

/// A player that cannot play, for this reason.
struct Absent(Forfeit);

impl<G: Playable> Player<G> for Absent {
    /// Gives no move, and says why.
    fn choose(&mut self, _: &History<G>, _: &Limit) -> Result<G::Move, Forfeit> {
        Err(self.0.clone())
    }
}

impl<G: Playable> RoundRobin<'_, G> {
    /// The player at this place, ready to play. Its error output is dropped, as a whole class's would bury the table.
    fn seated(&self, at: usize) -> Stoppable<G> {
        let started = self.players[at].start(
            self.openings[0].position(),
            self.time,
            self.endings,
            mpsc::channel().0,
        );
        Stoppable(
            started.unwrap_or_else(|why| Box::new(Absent(Forfeit::new(why.to_string())))),
            self.limit.clone(),
        )
    }

    /// Why the player at this place is out, if it is a bot that answers neither of two positions.
    /// Then nobody has to wait for it in every game.
    fn absence(&self, at: usize) -> Option<Forfeit> {
        let PlayerSpec::Bot(_) = self.players[at] else { return None };
        let (mut player, mut game) = (self.seated(at), self.openings[0].clone());
        let (first, mover) = (player.choose(&game, &self.limit).err()?, game.position().turn());
        while game.outcome().is_none() && game.position().turn() == mover {
            game.push(game.position().legal_moves()[0]).ok()?;
        }
        (game.outcome().is_some() || player.choose(&game, &self.limit).is_err()).then_some(first)
    }

    /// Plays a sitting of the `pair` from their game number `first`, and sends each game to `results`.
    fn sit(
        &self,
        pair: [usize; 2],
        first: usize,
        absences: &[Option<Forfeit>],
        results: &Sender<Views<G>>,
    ) {
        let [mut one, mut other] = pair.map(|at| match absences[at].clone() {
            Some(why) => Box::new(Absent(why)) as Box<dyn Player<G>>,
            None => Box::new(self.seated(at)),
        });
        let openings =
            self.openings.iter().cycle().skip(first / 2 % self.openings.len()).take(SITTING / 2);
        let series = Match::new(openings.cloned()).with_seed(self.seed.wrapping_add(first as u64));
        let games = series.games(&mut *one, &mut *other).take(SITTING.min(self.games - first));
        for game in games.take_while(|_| !self.limit.is_over()) {
            let view = |at: usize, side| {
                let mut view = game.clone();
                view.side = side;
                // One that is out does not win by the other's failing first.
                if let Some(why) = &absences[at] {
                    (view.outcome, view.forfeit) = (Outcome::Win(side.other()), Some(why.clone()));
                }
                (at, view)
            };
            let _ = results.send([view(pair[0], game.side), view(pair[1], game.side.other())]);
        }
    }

    /// Plays every game, and lets this thread `report` each as it ends. Each pair has a sitting before any has its next.
    pub fn play(&self, report: impl FnMut(Views<G>)) {
        let (count, (results, finished)) = (self.players.len(), mpsc::channel());
        thread::scope(|scope| {
            scope.spawn(move || {
                let absences: Vec<_> =
                    (0..count).into_par_iter().map(|at| self.absence(at)).collect();
                let pairs =
                    (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other]));
                let sittings = (0..self.games)
                    .step_by(SITTING)
                    .flat_map(|first| pairs.clone().map(move |pair| (pair, first)));
                let open = sittings.take_while(|_| !self.limit.is_over());
                open.par_bridge()
                    .for_each(|(pair, first)| self.sit(pair, first, &absences, &results));
            });
            finished.iter().for_each(report);
        });
    }
}
