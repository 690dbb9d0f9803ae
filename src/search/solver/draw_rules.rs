//! Whether a win survives the 40-move rule and repetition, which the tables and proofs ignore.
//!
//! A *quiet* ply is a king's move that captures nothing. Eighty in a row draw the game, or thirty
//! in Russian and Brazilian draughts, and so does the same position for a third time. Any other move restarts the count, and no earlier position
//! can return.

use std::collections::HashMap;
use std::ops::Range;

use crate::core::{Checkers, Game, History, Side};
use crate::search::limit::{Meter, Searched};

/// The positions that have come twice in a game, so that once more would draw it.
#[derive(Clone, Default)]
pub struct Repeats {
    positions: Vec<Checkers>,
    /// The quiet plies of the game's current position. Only one with more can be a third time.
    quiet_plies: usize,
}

impl Repeats {
    /// The positions that have come twice in `game`.
    pub fn of(game: &History<Checkers>) -> Repeats {
        Repeats { positions: game.repeated_positions(), quiet_plies: game.position().quiet_plies() }
    }

    /// Whether the 40-move rule or repetition draws the game when it reaches `position`.
    pub fn is_drawn_by_rule(&self, position: &Checkers) -> bool {
        if position.outcome().is_some() {
            return false;
        }
        let quiet_plies = position.quiet_plies();
        if quiet_plies >= position.rules().no_progress_plies() {
            return true;
        }
        quiet_plies > self.quiet_plies
            && self.positions.iter().any(|repeated| repeated.key() == position.key())
    }
}

/// Gives the plies within which the winner wins a position if there are no draw rules, or captures
/// its way into a won ending. Gives `None` if it does not.
type PliesToWin<'a> = dyn Fn(&Checkers) -> Option<u16> + 'a;

/// A check that one side's win comes before any draw by rule.
pub struct WinCheck<'a> {
    winner: Side,
    repeats: Repeats,
    plies_to_win: Box<PliesToWin<'a>>,
    /// The fewest plies to the win from any repeated position. The quickest way from a position
    /// that is no further off than this passes through none of them.
    nearest_repeat: u16,
    /// For a position's key and the plies allowed, the counts of quiet plies that are still in
    /// doubt. With fewer the win is known to come in time, and with more it is known not to.
    in_doubt: HashMap<(u64, Option<u16>), Range<usize>>,
}

impl<'a> WinCheck<'a> {
    /// A check of the wins of `winner` in a game with these `repeats`. `plies_to_win` says how long
    /// each win would take with no draw rules.
    pub fn new(
        winner: Side,
        repeats: &Repeats,
        plies_to_win: impl Fn(&Checkers) -> Option<u16> + 'a,
    ) -> Self {
        let nearest_repeat = repeats.positions.iter().filter_map(&plies_to_win).min();
        WinCheck {
            winner,
            repeats: repeats.clone(),
            plies_to_win: Box::new(plies_to_win),
            nearest_repeat: nearest_repeat.unwrap_or(u16::MAX),
            in_doubt: HashMap::new(),
        }
    }

    /// Whether the winner can win `position` before a rule draws it, and within `most_plies` if
    /// that is given. The check stops once `meter` has counted `until` nodes.
    ///
    /// Nearly always the quickest win fits, and that settles it. Otherwise a depth-first search
    /// follows the won positions. The count of quiet plies only rises until it is restarted for
    /// good, so there are no cycles. O(80 e) time and O(n) space for the n positions and e moves
    /// met.
    pub fn wins_in_time(
        &mut self,
        position: &Checkers,
        most_plies: Option<u16>,
        meter: &mut Meter,
        until: u64,
    ) -> Searched<bool> {
        meter.tick_until(until)?;
        // The game may have a move limit of its own, and then the smaller of the two holds.
        let most_plies = [most_plies, position.plies_left()].into_iter().flatten().min();
        if let Some(answer) = self.answer_without_search(position, most_plies) {
            return Ok(answer);
        }
        let key = (position.key(), most_plies);
        let quiet_plies = position.quiet_plies();
        if let Some(in_doubt) = self.in_doubt.get(&key)
            && !in_doubt.contains(&quiet_plies)
        {
            return Ok(quiet_plies < in_doubt.start);
        }

        let wins = self.wins_after_a_move(position, most_plies, meter, until)?;
        let in_doubt = self.in_doubt.entry(key).or_insert(0..usize::MAX);
        if wins {
            in_doubt.start = quiet_plies + 1;
        } else {
            in_doubt.end = quiet_plies;
        }
        Ok(wins)
    }

    /// Whether the winner wins `position` in time, if the length of its quickest win is enough to
    /// tell.
    fn answer_without_search(&self, position: &Checkers, most_plies: Option<u16>) -> Option<bool> {
        let Some(plies) = (self.plies_to_win)(position) else { return Some(false) };
        let is_too_slow = most_plies.is_some_and(|most| plies > most);
        if is_too_slow || self.repeats.is_drawn_by_rule(position) {
            return Some(false);
        }
        let quiet_plies = position.quiet_plies();
        let count_has_restarted = quiet_plies < self.repeats.quiet_plies;
        let avoids_repeats = count_has_restarted || plies <= self.nearest_repeat;
        let beats_40_move_rule =
            quiet_plies + usize::from(plies) <= position.rules().no_progress_plies();
        if plies == 0 || (avoids_repeats && beats_40_move_rule) {
            return Some(true);
        }
        None
    }

    /// Whether the win comes in time after some move of `position` if the winner is to move, or
    /// after every move if the loser is.
    fn wins_after_a_move(
        &mut self,
        position: &Checkers,
        most_plies: Option<u16>,
        meter: &mut Meter,
        until: u64,
    ) -> Searched<bool> {
        let plies_after = most_plies.map(|most| most - 1);
        if position.turn() == self.winner {
            for next in self.winning_tries(position) {
                if self.wins_in_time(&next, plies_after, meter, until)? {
                    return Ok(true);
                }
            }
            Ok(false)
        } else {
            for mv in position.legal_moves() {
                if !self.wins_in_time(&position.play(mv), plies_after, meter, until)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }

    /// The won positions that the winner can move to from `position`, sorted with the likeliest to
    /// be in time first: those that restart the count of quiet plies, and then the quickest wins.
    ///
    /// Each key takes a look-up, so the sort works it out only once: O(m log m) time and O(m) space
    /// for m moves.
    fn winning_tries(&self, position: &Checkers) -> Vec<Checkers> {
        let moves = position.legal_moves();
        let mut tries: Vec<Checkers> = moves.into_iter().map(|mv| position.play(mv)).collect();
        tries.retain(|next| (self.plies_to_win)(next).is_some());
        tries.sort_by_cached_key(|next| {
            let is_quiet = next.quiet_plies() > 0;
            (is_quiet, (self.plies_to_win)(next))
        });
        tries
    }
}
