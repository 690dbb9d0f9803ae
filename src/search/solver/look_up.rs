//! How the engine uses the endgame tables of checkers during a search.

use super::draw_rules::{Race, Repeats};
use super::endings::Tables;
use super::endings::distance::Distance;
use super::exact::Verdict;
use super::method::TableLookUp;
use crate::core::{Checkers, Game, History, NO_PROGRESS_PLIES, Outcome, Side};
use crate::search::limit::{Meter, Searched};
use crate::search::score::Score;

/// The most nodes in one try at confirming a table's win. The next try goes on from there.
const RACE_EFFORT: u64 = 500;
/// Less its plies, the score of a table's win that is not confirmed: a wide lead, but no promise.
const LIKELY_WIN: i32 = 1_000;
/// The fewest plies left at which a table on disk is asked, as reading a block takes as long as 100 nodes.
const DISK_DEPTH: i32 = 3;

/// The checkers tables as one thread of the engine sees them, during one search.
pub struct CheckersLookUp<'a> {
    tables: &'a Tables,
    /// The most pieces that the tables cover.
    most_pieces: u32,
    /// The most pieces that the tables cover without reading from disk.
    most_in_memory: u32,
    /// Whether each side's wins come before a draw by rule. There are none if the root is beyond
    /// the tables, as then a capture lies between the game's history and any look-up.
    races: Option<[Race<'a>; 2]>,
}

impl<'a> CheckersLookUp<'a> {
    /// Prepares the look-ups of a search of `game`, or gives `None` if there is no table for its board.
    pub fn new(game: &History<Checkers>, tables: &'a Tables) -> Option<Self> {
        let root = game.position();
        let most_pieces = tables.pieces(root.rules().size());
        if most_pieces == 0 {
            return None;
        }
        let most_in_memory = most_pieces.min(Tables::most_pieces(root.rules().size()));
        let mut races = None;
        if root.rules().are_usual() && root.total_pieces() <= most_pieces {
            let repeats = Repeats::of(game);
            let race =
                |winner| Race::new(winner, &repeats, move |at| plies_to_win(tables, at, winner));
            races = Some(Side::BOTH.map(race));
        }
        Some(CheckersLookUp { tables, most_pieces, most_in_memory, races })
    }

    /// The engine's value of `position` for the side to move, given the distance that was `found` in a table.
    ///
    /// The tables know nothing of repetition or the 40-move rule, so a win counts as forced only once it
    /// is seen to come first. One that does not is left to the search.
    #[inline(never)]
    fn under_draw_rules(
        &mut self,
        position: &Checkers,
        found: Distance,
        ply: usize,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        let (winner, sign) = match found.verdict() {
            Verdict::Draw => return Ok(Some(0)),
            Verdict::Win => (position.turn(), 1),
            Verdict::Loss => (position.turn().other(), -1),
        };
        let (plies, quiet) = (usize::from(found.plies()), position.quiet_plies());
        let is_in_time = match &mut self.races {
            None => (quiet + plies <= NO_PROGRESS_PLIES).then_some(true),
            Some(races) => {
                let until = meter.nodes + RACE_EFFORT;
                let answer =
                    races[winner as usize].is_won(position, Some(found.plies()), meter, until);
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

impl TableLookUp<Checkers> for CheckersLookUp<'_> {
    /// Whether the root has few enough pieces for the tables, and is played under their rules.
    fn covers_root(&self) -> bool {
        self.races.is_some()
    }

    /// Looks `position` up if it has few enough pieces. Near the leaves, a table on disk is not worth reading.
    fn value(
        &mut self,
        position: &Checkers,
        ply: usize,
        depth: i32,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        let is_worth_reading = depth >= DISK_DEPTH || self.covers_root();
        let most_pieces = if is_worth_reading { self.most_pieces } else { self.most_in_memory };
        if position.total_pieces() > most_pieces {
            return Ok(None);
        }
        match self.tables.distance(position) {
            Some(found) => self.under_draw_rules(position, found, ply, meter),
            None => Ok(None),
        }
    }
}

/// The plies in which `winner` wins `position` by the `tables`, if it does.
fn plies_to_win(tables: &Tables, position: &Checkers, winner: Side) -> Option<u16> {
    match position.outcome() {
        Some(outcome) => (outcome == Outcome::Win(winner)).then_some(0),
        None => tables.distance(position)?.plies_to_win(position.turn() == winner),
    }
}
