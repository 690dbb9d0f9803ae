//! How the engine uses the endgame tables of checkers during a search.
//!
//! The tables know nothing of repetition or the 40-move rule, so one of their wins counts as forced
//! only once it is seen to come before those draws. The *root* is the position that the search
//! starts from.

use super::draw_rules::{Repeats, WinCheck};
use super::endings::Tables;
use super::endings::distance::Distance;
use super::endings::kind::TableKind;
use super::exact::Verdict;
use super::method::TableLookUp;
use crate::core::{Checkers, Game, History, Outcome, Side};
use crate::search::limit::{Meter, Searched};
use crate::search::score::Score;

/// The most nodes in one try at confirming a table's win. The next try goes on from there.
const CONFIRMING_NODES: u64 = 500;
/// A table's win that is not confirmed scores this, less its plies: a wide lead, but no promise.
const LIKELY_WIN: i32 = 1_000;
/// The fewest plies left at which a table on disk is asked, as reading from it takes as long as 100
/// nodes.
const DISK_DEPTH: i32 = 3;

/// The checkers tables as one thread of the engine sees them, during one search.
pub struct CheckersLookUp<'a> {
    tables: &'a Tables,
    /// The most pieces that the tables cover.
    most_pieces: u32,
    /// The most pieces that the tables cover without reading from disk.
    most_in_memory: u32,
    /// For each side, a check that its wins come before a draw by rule. There are none if the root
    /// is beyond the tables, as then a capture lies between the game's history and any look-up.
    win_checks: Option<[WinCheck<'a>; 2]>,
}

impl<'a> CheckersLookUp<'a> {
    /// Prepares the look-ups of a search of `game`, or returns `None` if there is no table for its
    /// board and rules.
    pub fn new(game: &History<Checkers>, tables: &'a Tables) -> Option<Self> {
        let root = game.position();
        let kind = TableKind::of(root.rules())?;
        let most_pieces = tables.pieces(kind);
        if most_pieces == 0 {
            return None;
        }
        let most_in_memory = most_pieces.min(kind.most_pieces());
        let mut win_checks = None;
        if root.total_pieces() <= most_pieces {
            let repeats = Repeats::of(game);
            let check_for = |winner| {
                let distance = move |position: &Checkers| plies_to_win(tables, position, winner);
                WinCheck::new(winner, &repeats, distance)
            };
            win_checks = Some(Side::BOTH.map(check_for));
        }
        Some(CheckersLookUp { tables, most_pieces, most_in_memory, win_checks })
    }

    /// The engine's value, for the side to move, of a `position` that has this `distance` in a
    /// table and is `ply` plies from the root. Returns `None` if a draw rule may spoil the win, so
    /// that the search goes on.
    #[inline(never)]
    fn value_under_draw_rules(
        &mut self,
        position: &Checkers,
        distance: Distance,
        ply: usize,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        let winner = match distance.verdict() {
            Verdict::Draw => return Ok(Some(0)),
            Verdict::Win => position.turn(),
            Verdict::Loss => position.turn().other(),
        };
        let plies = distance.plies();
        // A long win usually restarts the 40-move count on its way, if half of the count is left.
        let has_time_to_spare = 2 * position.quiet_plies() < position.rules().no_progress_plies();
        let winners_value = match self.is_in_time(position, winner, plies, meter)? {
            Some(true) => Score::WIN - ply as i32 - i32::from(plies),
            None if has_time_to_spare => LIKELY_WIN - i32::from(plies),
            Some(false) | None => return Ok(None),
        };
        Ok(Some(if winner == position.turn() { winners_value } else { -winners_value }))
    }

    /// Whether `winner` can win `position` in `plies` plies without meeting a draw by rule. Returns
    /// `None` if a short try does not tell.
    fn is_in_time(
        &mut self,
        position: &Checkers,
        winner: Side,
        plies: u16,
        meter: &mut Meter,
    ) -> Searched<Option<bool>> {
        let Some(win_checks) = &mut self.win_checks else {
            let fits =
                position.quiet_plies() + usize::from(plies) <= position.rules().no_progress_plies();
            return Ok(if fits { Some(true) } else { None });
        };
        let until = meter.nodes + CONFIRMING_NODES;
        let answer = win_checks[winner as usize].wins_in_time(position, Some(plies), meter, until);
        meter.unless_spent(until, answer)
    }
}

impl TableLookUp<Checkers> for CheckersLookUp<'_> {
    /// Whether the search starts with few enough pieces for the tables.
    fn covers_root(&self) -> bool {
        self.win_checks.is_some()
    }

    /// The tables' value of `position` for the side to move, if they have one that holds in this
    /// game. The position is `ply` plies from the root. With little `depth` left, a table on disk
    /// is not worth reading.
    fn value(
        &mut self,
        position: &Checkers,
        ply: usize,
        depth: i32,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        let may_read_disk = depth >= DISK_DEPTH || self.covers_root();
        let most_pieces = if may_read_disk { self.most_pieces } else { self.most_in_memory };
        if position.total_pieces() > most_pieces {
            return Ok(None);
        }
        match self.tables.distance(position) {
            Some(distance) => self.value_under_draw_rules(position, distance, ply, meter),
            None => Ok(None),
        }
    }
}

/// The plies in which `winner` wins `position` by the `tables`, or `None` if they show no such win.
fn plies_to_win(tables: &Tables, position: &Checkers, winner: Side) -> Option<u16> {
    match position.outcome() {
        Some(Outcome::Win(side)) if side == winner => Some(0),
        Some(_) => None,
        None => tables.distance(position)?.plies_to_win(position.turn() == winner),
    }
}
