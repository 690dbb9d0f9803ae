//! Whether a win survives the 40-move rule and repetition, which the tables and proofs ignore.

use std::collections::HashMap;
use std::ops::Range;

use crate::core::{Checkers, Game, History, NO_PROGRESS_PLIES, Side};
use crate::search::limit::{Meter, Searched};

/// The positions that a game cannot come to again without being drawn.
#[derive(Clone, Default)]
pub struct Repeats {
    positions: Vec<Checkers>,
    /// The quiet plies of the game's last position. Only what follows that can be a third time.
    quiet: usize,
}

impl Repeats {
    /// The repeats of `game`.
    pub fn of(game: &History<Checkers>) -> Repeats {
        Repeats { positions: game.repeated_positions(), quiet: game.position().quiet_plies() }
    }

    /// Whether a rule draws the game on reaching `position`, which is not over by itself.
    pub fn draws(&self, position: &Checkers) -> bool {
        let quiet = position.quiet_plies();
        quiet >= NO_PROGRESS_PLIES
            || (quiet > self.quiet && self.positions.iter().any(|p| p.key() == position.key()))
    }
}

/// Within how many plies the winner wins a position or captures into a won one, if it does.
type Guide<'a> = dyn Fn(&Checkers) -> Option<u16> + 'a;

/// A check that a win comes before any draw by rule.
pub struct Race<'a> {
    winner: Side,
    repeats: Repeats,
    distance: Box<Guide<'a>>,
    /// The least distance of a repeated position. A line that hurries from nearer meets none.
    nearest_repeat: u16,
    /// By position and plies allowed, the counts of quiet plies that may still go either way.
    /// Below them it is known to be won, and above them not.
    open: HashMap<(u64, Option<u16>), Range<usize>>,
}

impl<'a> Race<'a> {
    /// A race for `winner`, who is guided by `distance`.
    pub fn new(
        winner: Side,
        repeats: &Repeats,
        distance: impl Fn(&Checkers) -> Option<u16> + 'a,
    ) -> Self {
        let nearest_repeat = repeats.positions.iter().filter_map(&distance).min();
        let nearest_repeat = nearest_repeat.unwrap_or(u16::MAX);
        let (repeats, distance) = (repeats.clone(), Box::new(distance));
        Race { winner, repeats, distance, nearest_repeat, open: HashMap::new() }
    }

    /// Whether the winner gets there in time from `position`, and `within` so many plies if that
    /// is given. It gives up once `meter` has counted `until` nodes.
    ///
    /// Nearly always the distance fits and that settles it: O(1). Otherwise a depth-first search
    /// follows the won positions. The count of quiet plies only rises until it is reset for good,
    /// so there are no cycles. O(80 e) time and O(n) space for the n positions and e moves met.
    pub fn is_won(
        &mut self,
        position: &Checkers,
        within: Option<u16>,
        meter: &mut Meter,
        until: u64,
    ) -> Searched<bool> {
        meter.tick_until(until)?;
        let (quiet, within) =
            (position.quiet_plies(), within.into_iter().chain(position.plies_left()).min());
        let Some(plies) = (self.distance)(position) else { return Ok(false) };
        let is_drawn = position.outcome().is_none() && self.repeats.draws(position);
        if is_drawn || within.is_some_and(|most| plies > most) {
            return Ok(false);
        }
        let is_clear = quiet < self.repeats.quiet || plies <= self.nearest_repeat;
        if plies == 0 || (is_clear && quiet + usize::from(plies) <= NO_PROGRESS_PLIES) {
            return Ok(true);
        }
        let key = (position.key(), within);
        if let Some(open) = self.open.get(&key).filter(|open| !open.contains(&quiet)) {
            return Ok(quiet < open.start);
        }
        let mut nexts: Vec<_> =
            position.legal_moves().iter().map(|&mv| position.play(mv)).collect();
        let is_winners_turn = position.turn() == self.winner;
        if is_winners_turn {
            // Restarting the count is likeliest to do. O(m log m) time and O(m) space for m moves.
            nexts.retain(|next| (self.distance)(next).is_some());
            nexts.sort_by_cached_key(|next| (next.quiet_plies() > 0, (self.distance)(next)));
        }
        let mut is_won = !is_winners_turn;
        for next in nexts {
            is_won = self.is_won(&next, within.map(|most| most - 1), meter, until)?;
            if is_won == is_winners_turn {
                break;
            }
        }
        let open = self.open.entry(key).or_insert(0..usize::MAX);
        *open = if is_won { quiet + 1..open.end } else { open.start..quiet };
        Ok(is_won)
    }
}
