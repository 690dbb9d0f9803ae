//! The checkers evaluation: material plus position.

use super::evaluate::Evaluate;
use crate::core::checkers::board::{Bitboard, Direction, Square, squares};
use crate::core::checkers::moves::CheckersMove;
use crate::core::checkers::position::Checkers;
use crate::core::checkers::rules::{BoardSize, Captures};
use crate::core::game::{Game, Side};
use crate::core::hash::mix;
use crate::core::history::NO_PROGRESS_PLIES;
use crate::search::score::Score;

/// Each weight's name and usual value. 4x4 uses only the first [`SMALL_BOARD_TERMS`].
const WEIGHTS: [(&str, i32); 9] = [
    ("man", 100),
    ("king", 140),
    // For each row that a man has advanced, in an ending. Earlier, it pays to hold men back.
    ("advancement", 2),
    // For each piece in the middle of the board.
    ("centre", 4),
    // For each empty square that a side can step to.
    ("mobility", 3),
    // For each man that still guards its back row, while the enemy has men to crown.
    ("back_row", 12),
    // For each man near its crowning row with no enemy in the way.
    ("runaway", 20),
    // The lead in material times this, over the pieces left: a lead counts for more after trades.
    ("trading", 4),
    // Against the side that leads an ending, for each step between its kings and their prey.
    ("closing_in", 4),
];

/// An ending has at most this many pieces, so all of 4x4 is one.
const ENDING: i32 = 8;

/// The name of the term that each weight gives.
const NAMES: [&str; 9] = [
    "men",
    "kings",
    "advancement",
    "centre",
    "mobility",
    "back row",
    "runaways",
    "trading",
    "closing in",
];
const SMALL_BOARD_TERMS: usize = 5;

/// The number of squares in `set`.
#[inline]
fn count(set: Bitboard) -> i32 {
    set.count_ones() as i32
}

/// The first side's `measure` minus the second's.
#[inline]
fn lead(measure: impl Fn(Side) -> i32) -> i32 {
    measure(Side::First) - measure(Side::Second)
}

/// Every term, in the order of [`NAMES`].
#[inline(always)]
fn terms(position: &Checkers, weights: [i32; 9]) -> [i32; 9] {
    let [man, king, advancement, central, mobility, back_row, runaway, trading, closing_in] =
        weights;
    let size = position.rules().size();
    let men = |side| position.pieces(side) & !position.kings;
    let men_term = man * lead(|side| count(men(side)));
    let kings_term = king * lead(|side| count(position.pieces(side) & position.kings));
    let pieces = count(position.own | position.enemy);
    let is_ending = pieces <= ENDING;
    let mut terms = [0; 9];
    terms[..SMALL_BOARD_TERMS].copy_from_slice(&[
        men_term,
        kings_term,
        if is_ending { advancement * lead(|side| rows_advanced(men(side), side, size)) } else { 0 },
        central * lead(|side| count(position.pieces(side) & centre(size))),
        mobility * lead(|side| count(position.step_targets(side))),
    ]);
    if size != BoardSize::Four {
        let material = men_term + kings_term;

        let guards = |side: Side| match men(side.other()) {
            0 => 0,
            _ => count(men(side) & size.home_rows(side, 1)),
        };
        let leader = if material > 0 { Side::First } else { Side::Second };
        let chasing = material != 0 && is_ending;
        terms[SMALL_BOARD_TERMS..].copy_from_slice(&[
            back_row * lead(guards),
            runaway * lead(|side| count(runaways(position, side))),
            trading * material / pieces.max(3),
            if chasing { -closing_in * leader.sign() * chase_left(position, leader) } else { 0 },
        ]);
    }
    terms
}

/// The middle 2x2 of the 4x4 and 6x6 boards, and the middle 4x4 of the 8x8.
#[inline]
fn centre(size: BoardSize) -> Bitboard {
    match size {
        BoardSize::Four => 0x0006_0600,
        BoardSize::Six => 0x0c0c_0000,
        BoardSize::Eight => 0x3c3c_3c3c_0000,
    }
}

/// The rows that `side`'s `men` have advanced, added up.
#[inline]
fn rows_advanced(men: Bitboard, side: Side, size: BoardSize) -> i32 {
    // Swapping bytes turns the board over, so that both sides count up from row 0.
    let men = if side == Side::First { men } else { men.swap_bytes() >> (64 - 8 * size.width()) };
    // Each mask holds the rows whose number has one binary digit set.
    count(men & 0xff00_ff00_ff00_ff00)
        + 2 * count(men & 0xffff_0000_ffff_0000)
        + 4 * count(men & 0xffff_ffff_0000_0000)
}

/// The men of `side` within three steps of crowning that have no enemy on any way there.
#[inline]
fn runaways(position: &Checkers, side: Side) -> Bitboard {
    let size = position.rules().size();
    let [left, right] = match side {
        Side::First => [Direction::DownLeft, Direction::DownRight],
        Side::Second => [Direction::UpLeft, Direction::UpRight],
    };
    let mut watched = position.pieces(side.other());
    for _ in 0..3 {
        watched |= (left.shift(watched) | right.shift(watched)) & size.playable();
    }
    position.pieces(side) & !position.kings & size.home_rows(side.other(), 4) & !watched
}

/// About how many steps `hunter` is from catching its prey. A lone piece is safe for as long as
/// it keeps a double corner, so there the hunter has to crown its men and drive it out.
#[inline]
fn chase_left(position: &Checkers, hunter: Side) -> i32 {
    let (size, prey) = (position.rules().size(), position.pieces(hunter.other()));
    let distance = distance_to_prey(position, hunter);
    let (Some(lone), 1) = (squares(prey).next(), count(prey)) else { return distance };
    let (men, last) = (position.pieces(hunter) & !position.kings, i32::from(size.width()) - 1);
    let to_crown = last * count(men) - rows_advanced(men, hunter, size);
    // The double corners are the squares furthest from the diagonal that starts at A1.
    let off_diagonal = |square: Square| i32::from(square.row()) - i32::from(square.file());
    let shelter = off_diagonal(lone).abs();
    let in_its_corner = |king| off_diagonal(king) * off_diagonal(lone).signum() == last - 1;
    let is_evicted =
        shelter >= last - 3 && squares(position.pieces(hunter) & position.kings).any(in_its_corner);
    // Counted from the best shelter, or the trade that leaves a lone piece would look like a loss.
    2 * distance + 3 * (to_crown + shelter - last) - 6 * i32::from(is_evicted)
}

/// The steps from each of `hunter`'s kings to its nearest enemy, added up.
///
/// An ending has few pieces, so every pair is tried: O(k e) time and O(1) space for k kings and e enemies.
fn distance_to_prey(position: &Checkers, hunter: Side) -> i32 {
    let steps = |a: Square, b: Square| a.row().abs_diff(b.row()).max(a.file().abs_diff(b.file()));
    let nearest =
        |king| squares(position.pieces(hunter.other())).map(|prey| steps(king, prey)).min();
    squares(position.pieces(hunter) & position.kings).filter_map(nearest).map(i32::from).sum()
}

impl Evaluate for Checkers {
    const WEIGHTS: &'static [(&'static str, i32)] = &WEIGHTS;
    /// Two leaves' noise differs by far less than a king is worth over a man.
    const NOISE: i32 = 4;
    const QUIET_SWING: Option<i32> = Some(30);

    /// Material plus position.
    #[inline]
    fn evaluate(&self) -> Score {
        Score(terms(self, WEIGHTS.map(|(_, value)| value)).iter().sum())
    }

    /// Five terms on 4x4, and nine on the larger boards.
    fn weigh(&self, weights: &[i32], mut term: impl FnMut(&'static str, i32)) {
        let small = self.rules().size() == BoardSize::Four;
        let used = if small { SMALL_BOARD_TERMS } else { NAMES.len() };
        let points = terms(self, std::array::from_fn(|index| weights[index]));
        NAMES.into_iter().zip(points).take(used).for_each(|(name, points)| term(name, points));
    }

    /// Chosen by matches; see docs/measurements.md.
    fn level_depths(&self) -> [u8; 3] {
        match self.rules().size() {
            BoardSize::Four => [1, 3, 6],
            _ => [2, 4, 8],
        }
    }

    /// Captures by their length, and then crownings.
    #[inline]
    fn priority(&self, mv: CheckersMove) -> u16 {
        let arrives = self.rules().size().crowning_row(self.turn()) & mv.to().bit() != 0;
        2 * mv.jumps() as u16 + u16::from(arrives && self.kings & mv.from().bit() == 0)
    }

    /// The move's two ends; only every other square is played on.
    #[inline]
    fn slot(&self, mv: CheckersMove) -> usize {
        32 * usize::from(mv.from().0 / 2) + usize::from(mv.to().0 / 2)
    }

    /// Adds the plies left before a draw by count, wherever a search could reach that draw.
    #[inline]
    fn table_key(&self) -> u64 {
        const FAR_OFF: usize = 30;
        let until_stale = NO_PROGRESS_PLIES.saturating_sub(self.quiet_plies()).min(FAR_OFF);
        match (self.plies_left(), until_stale) {
            (None, FAR_OFF) => self.key(),
            (left, _) => mix(self.key(), u64::from(left.unwrap_or(0)) << 8 | until_stale as u64),
        }
    }

    /// Every jump is pending.
    #[inline]
    fn add_pending(&self, moves: &mut Vec<CheckersMove>) -> bool {
        self.add_jumps(moves) && self.rules().captures() == Captures::Forced
    }
}
