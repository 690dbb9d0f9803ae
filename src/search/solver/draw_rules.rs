//! Whether a win survives the 40-move rule and repetition, which the tables and proofs ignore.

use std::collections::HashMap;

use crate::core::checkers::position::Checkers;
use crate::core::game::{Game, Side};
use crate::core::history::{History, NO_PROGRESS_PLIES};
use crate::search::limit::{Meter, Stopped};

/// The positions that a game cannot come to again without being drawn.
#[derive(Default)]
pub struct Repeats {
    positions: Vec<Checkers>,
    /// The quiet plies of the game's last position. Only what follows that can be a third time.
    quiet: usize,
}

impl Repeats {
    /// Those of `game`. Only its q < 80 quiet plies can recur, so every pair is tried: O(q^2)
    /// time and O(q) space.
    pub fn of(game: &History<Checkers>) -> Repeats {
        let quiet = game.position().quiet_plies();
        let recent = &game.positions()[game.moves().len().saturating_sub(quiet)..];
        let came_before = |&at: &usize| recent[..at].iter().any(|p| p.key() == recent[at].key());
        let positions = (0..recent.len()).filter(came_before).map(|at| recent[at]).collect();
        Repeats { positions, quiet }
    }

    /// Whether a rule draws the game on reaching `position`, which is not over by itself.
    pub fn draws(&self, position: &Checkers) -> bool {
        let quiet = position.quiet_plies();
        quiet >= NO_PROGRESS_PLIES
            || (quiet > self.quiet && self.positions.iter().any(|p| p.key() == position.key()))
    }
}

/// The winner's moves that a [`Race`] considers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Only those that shorten the distance.
    Hurrying,
    /// Any that keep the win.
    Free,
}

/// A check that a win comes before any draw by rule.
pub struct Race<'a, F> {
    winner: Side,
    pace: Pace,
    repeats: &'a Repeats,
    /// Within how many plies the winner wins a position or captures into a won one, if it does.
    distance: F,
    /// The least distance of a repeated position. A line that hurries from nearer meets none.
    nearest_repeat: u16,
    /// By position, the quiet plies below which it is known to be won, and from which it is not.
    known: HashMap<(u64, Option<u16>), (usize, usize)>,
}

impl<'a, F: Fn(&Checkers) -> Option<u16>> Race<'a, F> {
    /// A race for `winner`, who is guided by `distance`.
    pub fn new(winner: Side, pace: Pace, repeats: &'a Repeats, distance: F) -> Self {
        let nearest_repeat = repeats.positions.iter().filter_map(&distance).min();
        let nearest_repeat = nearest_repeat.unwrap_or(u16::MAX);
        Race { winner, pace, repeats, distance, nearest_repeat, known: HashMap::new() }
    }

    /// Whether the winner gets there in time from `position`; `may_repeat` until a move is made
    /// that cannot be taken back.
    ///
    /// Nearly always the distance fits and that settles it: O(1). Otherwise a depth-first search
    /// follows the won positions. The count of quiet plies only rises until it is reset for good,
    /// so there are no cycles. O(80 e) time and O(n) space for the n positions and e moves met.
    pub fn is_won(
        &mut self,
        position: &Checkers,
        may_repeat: bool,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        meter.tick()?;
        let quiet = position.quiet_plies();
        let Some(plies) = (self.distance)(position) else { return Ok(false) };
        if position.outcome().is_none() && self.repeats.draws(position) {
            return Ok(false);
        }
        let is_clear = !may_repeat || plies <= self.nearest_repeat;
        if plies == 0 || (is_clear && quiet + usize::from(plies) <= NO_PROGRESS_PLIES) {
            return Ok(true);
        }
        let key = (position.key(), position.plies_left());
        let (won_below, spoilt_from) = self.known.get(&key).copied().unwrap_or((0, usize::MAX));
        if !(won_below..spoilt_from).contains(&quiet) {
            return Ok(quiet < won_below);
        }
        let is_winners_turn = position.turn() == self.winner;
        let moves = position.legal_moves().into_iter().map(|mv| position.play(mv));
        let mut nexts: Vec<_> = moves.map(|next| ((self.distance)(&next), next)).collect();
        if is_winners_turn {
            let most = if self.pace == Pace::Hurrying { plies - 1 } else { u16::MAX };
            nexts.retain(|(distance, _)| distance.is_some_and(|distance| distance <= most));
            nexts.sort_by_key(|&(distance, next)| (next.quiet_plies() > 0, distance));
        }
        let mut is_won = !is_winners_turn;
        for (_, next) in nexts {
            is_won = self.is_won(&next, may_repeat && next.quiet_plies() > 0, meter)?;
            if is_won == is_winners_turn {
                break;
            }
        }
        let bounds = self.known.entry(key).or_insert((0, usize::MAX));
        *bounds = if is_won { (quiet + 1, bounds.1) } else { (bounds.0, quiet) };
        Ok(is_won)
    }
}
