//! The two rows of holes, and the arithmetic of sowing them.
//!
//! A row is one 64-bit word with a byte for each hole, the first hole in the lowest byte. So one
//! addition drops a bean into a whole run of holes:
//!
//! ```text
//!   hole      6  5  4  3  2  1
//!   row    0x04_04_04_04_04_00     the four beans of hole 1 have been picked up
//!   +      0x00_01_01_01_01_00     one for each of holes 2 to 5
//!   =      0x04_05_05_05_05_00
//! ```
//!
//! A game has at most 255 beans, so a byte never carries into the next. The pots are left out, as
//! they never change what a move does.

/// The beans in a side's holes, a byte for each, with the first hole in the lowest byte.
pub type Row = u64;

/// `ONES[n]` is the row with one bean in each of the first `n` holes, or in all eight if `n` is
/// more.
const ONES: [Row; 32] = {
    let mut ones = [0; 32];
    let mut holes = 1;
    while holes < ones.len() {
        ones[holes] = (ones[holes - 1] << 8) | 1;
        holes += 1;
    }
    ones
};

/// The set of all eight holes. A *set* of holes is a word in which each member has the top bit of
/// its byte on.
pub const ALL_HOLES: Row = 0x80 * ONES[8];

/// The options that decide what a sowing does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The number of holes on each side.
    pub holes: u8,
    /// Whether a last bean in an empty hole goes to the pot even when the opposite hole is empty.
    pub empty_capture: bool,
}

/// Both rows, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rows {
    pub own: Row,
    pub enemy: Row,
}

/// What one sowing did. If it ended the game, the beans that are left have not yet gone to the
/// pots.
#[derive(Clone, Copy, Debug)]
pub struct Sown {
    /// The rows afterwards, with the sower's still as `own`.
    pub rows: Rows,
    /// The beans that went to the sower's pot, captured ones included.
    pub potted: u8,
    /// The beans captured, the last one sown included; 0 without a capture.
    pub captured: u8,
    /// Whether the last bean fell in the pot, so that the sower moves again.
    pub again: bool,
}

/// The row whose holes hold these numbers of beans. There are at most eight.
pub fn row_of(holes: &[u8]) -> Row {
    let mut bytes = [0; 8];
    bytes[..holes.len()].copy_from_slice(holes);
    Row::from_le_bytes(bytes)
}

/// The beans in the hole of `row` at `index`, counted from 0.
#[inline]
pub const fn beans(row: Row, index: u8) -> u8 {
    (row >> (8 * (index % 8))) as u8
}

/// A word whose byte for each hole has the beans of `row` up to and including that hole.
#[inline]
pub const fn running_totals(row: Row) -> Row {
    // Multiplying by 0x0101...01 adds up eight copies of the row, each shifted a byte further.
    row.wrapping_mul(ONES[8])
}

/// The beans in all the holes of `row`.
#[inline]
pub const fn total(row: Row) -> u8 {
    (running_totals(row) >> 56) as u8
}

/// The set of the holes of `row` that have beans, as a word with the top bit of each such byte on.
#[inline]
pub const fn occupied(row: Row) -> Row {
    const LOW_SEVEN_BITS: Row = !ALL_HOLES;
    // Adding 127 to a byte's low seven bits carries into its top bit unless they are all zero.
    let carried = (row & LOW_SEVEN_BITS) + LOW_SEVEN_BITS;
    // A hole with 128 beans or more has its top bit on already.
    (carried | row) & ALL_HOLES
}

/// The index of each hole in the set `holes`, from the lowest.
#[inline]
pub fn indices(mut holes: Row) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if holes == 0 {
            return None;
        }
        let lowest = holes.trailing_zeros() as u8 / 8;
        // This clears the lowest bit that is on.
        holes &= holes - 1;
        Some(lowest)
    })
}

/// The index of each hole of `row` that has beans.
#[inline]
pub fn filled(row: Row) -> impl Iterator<Item = u8> {
    indices(occupied(row))
}

/// `row` with the hole at `index` emptied.
#[inline]
const fn emptied(row: Row, index: u8) -> Row {
    row & !(0xff << (8 * (index % 8)))
}

/// The row with one bean in each of its first `count` holes, or in all its `holes` if it has fewer.
#[inline(always)]
fn one_in_first(count: u8, holes: u8) -> Row {
    // Neither number reaches 32. Taking the remainder shows the compiler so, and spares a check of
    // the index.
    ONES[usize::from(count % 32)] & ONES[usize::from(holes % 32)]
}

impl Rows {
    /// The same rows as the opponent sees them.
    #[inline]
    pub const fn turned(self) -> Rows {
        Rows { own: self.enemy, enemy: self.own }
    }

    /// The beans that are still in play, in both rows together.
    #[inline]
    pub const fn total(self) -> i32 {
        total(self.own + self.enemy) as i32
    }

    /// Whether either row is empty, which ends the game.
    #[inline]
    pub const fn is_over(self) -> bool {
        self.own == 0 || self.enemy == 0
    }

    /// Sows the mover's hole at `index`, and makes any capture.
    ///
    /// The beans go round a ring of places, which leaves out the enemy's pot. With three holes a
    /// side:
    ///
    /// ```text
    /// place   0 1 2       3         4 5 6         7 8 9
    ///         own holes   own pot   enemy holes   own holes again
    /// ```
    #[inline(always)]
    pub fn sow(self, index: u8, layout: Layout) -> Sown {
        let holes = layout.holes;
        let pot = holes;
        let ring = 2 * holes + 1;
        let mut hand = beans(self.own, index);
        let mut own = emptied(self.own, index);
        let mut enemy = self.enemy;
        let mut potted = 0;

        // Each whole lap drops one bean in every place.
        while hand >= ring {
            own += one_in_first(holes, holes);
            enemy += one_in_first(holes, holes);
            potted += 1;
            hand -= ring;
        }

        // What is left goes to the places after `index`, up to and including `end`.
        let end = index + hand;
        let before_the_pot = one_in_first(end + 1, holes) - one_in_first(index + 1, holes);
        let round_again = one_in_first((end + 1).saturating_sub(ring), holes);
        own += before_the_pot + round_again;
        potted += u8::from(end >= pot);
        enemy += one_in_first(end.saturating_sub(pot), holes);

        // A last bean that falls in an empty hole of the mover's captures the hole opposite.
        let last = if end >= ring { end - ring } else { end };
        let mut captured = 0;
        if last < pot && beans(own, last) == 1 {
            let opposite = holes - 1 - last;
            if layout.empty_capture || beans(enemy, opposite) > 0 {
                captured = 1 + beans(enemy, opposite);
                own = emptied(own, last);
                enemy = emptied(enemy, opposite);
            }
        }
        Sown { rows: Rows { own, enemy }, potted: potted + captured, captured, again: last == pot }
    }
}
