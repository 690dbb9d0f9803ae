//! How the engine values a position without searching it.

use super::net::Scorer;
use crate::core::{Checkers, Game, NO_PROGRESS_PLIES, Outcome, Side, cast, mix, quiet_plies};
use crate::search::eval::tuning::table_key;
use crate::search::solver::draw_rules::{Race, Repeats};
use crate::search::{Evaluate, Evaluator, Meter, Score, Searched, Tables, Verdict, estimate};

/// The most nodes in one try at confirming a table's win. The next try goes on from there.
const RACE_EFFORT: u64 = 500;
/// Less its plies, the score of a table's win that is not confirmed: a wide lead, but no promise.
const LIKELY_WIN: i32 = 1_000;
/// The fewest plies left at which a table on disk is asked, as reading a block takes as long as 100 nodes.
const DISK_DEPTH: i32 = 3;

/// The evaluation and the endgame tables of one search.
pub struct Leaves<'a, G: Evaluate> {
    pub evaluator: &'a dyn Evaluator<G>,
    /// Takes the evaluator's place where there is one.
    scorer: Option<Scorer>,
    tables: &'a Tables,
    /// The most pieces that the tables cover.
    tabled: u32,
    /// Whether each side's wins come before a draw by rule. There are none if the root is beyond
    /// the tables, as then a capture lies between the game's history and any look-up.
    races: Option<[Race<'a>; 2]>,
}

impl<'a, G: Evaluate> Leaves<'a, G> {
    /// Prepares for a search from `root`, in a game that has these `repeats`.
    pub fn new(
        root: &G,
        repeats: &Repeats,
        evaluator: &'a dyn Evaluator<G>,
        scorer: Option<Scorer>,
        tables: &'a Tables,
    ) -> Self {
        let tabled = cast::<_, Checkers>(root).map_or(0, |root| tables.pieces(root.rules().size()));
        let is_tabled = cast::<_, Checkers>(root)
            .is_some_and(|root| root.rules().are_usual() && root.total_pieces() <= tabled);
        let race = |winner| Race::new(winner, repeats, move |at| plies_to_win(tables, at, winner));
        let races = is_tabled.then(|| Side::BOTH.map(race));
        Leaves { evaluator, scorer, tables, tabled, races }
    }

    /// Whether the scores come from the net.
    #[inline]
    pub fn is_trained(&self) -> bool {
        self.scorer.is_some()
    }

    /// The static score for the side to move.
    #[inline]
    pub fn standing(&mut self, position: &G) -> i32 {
        match (&mut self.scorer, cast(position)) {
            (Some(scorer), Some(position)) => scorer.score(position),
            _ => position.turn().sign() * estimate(self.evaluator, position).0,
        }
    }

    /// The key of `position` in the transposition table. Within the endgame tables a win can be
    /// seen from any distance, so there every count of quiet plies has its own entry.
    #[inline]
    pub fn key(&self, position: &G) -> u64 {
        let key = table_key(position);
        if self.races.is_some() { mix(key, quiet_plies(position) as u64) } else { key }
    }

    /// The tables' value for the side to move, `ply` plies from the root and `depth` from the
    /// leaves, if it holds in this game.
    ///
    /// They know nothing of repetition or the 40-move rule, so a win counts as forced only once it
    /// is seen to come first. One that does not is left to the search.
    #[inline]
    pub fn looked_up(
        &mut self,
        position: &G,
        ply: usize,
        depth: i32,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        let Some(board) = cast::<_, Checkers>(position) else { return Ok(None) };
        let is_worth_reading = depth >= DISK_DEPTH || self.races.is_some();
        let in_memory = self.tabled.min(Tables::most_pieces(board.rules().size()));
        let is_tabled =
            board.total_pieces() <= if is_worth_reading { self.tabled } else { in_memory };
        let Some(found) = is_tabled.then(|| self.tables.distance(board)).flatten() else {
            return Ok(None);
        };
        let (winner, sign) = match found.verdict() {
            Verdict::Draw => return Ok(Some(0)),
            Verdict::Win => (board.turn(), 1),
            Verdict::Loss => (board.turn().other(), -1),
        };
        let (plies, quiet) = (usize::from(found.plies()), board.quiet_plies());
        let is_in_time = match &mut self.races {
            None => (quiet + plies <= NO_PROGRESS_PLIES).then_some(true),
            Some(races) => {
                let until = meter.nodes + RACE_EFFORT;
                let answer =
                    races[winner as usize].is_won(board, Some(found.plies()), meter, until);
                meter.unless_spent(until, answer)?
            }
        };
        Ok(match is_in_time {
            Some(true) => Some(sign * (Score::WIN - (ply + plies) as i32)),
            // A long win usually restarts the count on its way, if half of it is left.
            None if 2 * quiet < NO_PROGRESS_PLIES => Some(sign * (LIKELY_WIN - plies as i32)),
            _ => None,
        })
    }
}

/// The plies in which `winner` wins `position` by the `tables`, if it does.
fn plies_to_win(tables: &Tables, position: &Checkers, winner: Side) -> Option<u16> {
    match position.outcome() {
        Some(outcome) => (outcome == Outcome::Win(winner)).then_some(0),
        None => tables.distance(position)?.plies_to_win(position.turn() == winner),
    }
}
