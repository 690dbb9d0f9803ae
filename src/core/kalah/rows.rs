//! The two rows of holes, and the arithmetic of sowing them.
//!
//! A row is one word with a byte for each hole, so a sowing adds a bean to a whole run of holes
//! at once. The pots are left out: they never change what a move does.

/// A side's holes, the first in the lowest byte.
pub type Row = u64;

/// `ONES[n]` has one bean in each of the first `n` holes, or in all eight.
const ONES: [Row; 32] = {
    let mut ones = [0; 32];
    let mut holes = 1;
    while holes < ones.len() {
        ones[holes] = ones[holes - 1] << 8 | 1;
        holes += 1;
    }
    ones
};

/// A set of holes has the top bit of each one's byte.
pub const ALL_HOLES: Row = 0x80 * ONES[8];

/// The options that decide what a sowing does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub holes: u8,
    pub empty_capture: bool,
}

/// Both rows, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rows {
    pub own: Row,
    pub enemy: Row,
}

/// What one sowing did, before any final sweep.
#[derive(Clone, Copy, Debug)]
pub struct Sown {
    /// Still as the sower sees them.
    pub rows: Rows,
    /// The beans that went to the sower's pot, captured ones included.
    pub potted: u8,
    pub captured: u8,
    /// Whether the last bean fell in the pot.
    pub again: bool,
}

/// The beans in the hole at `index`, from 0.
#[inline]
pub const fn beans(row: Row, index: u8) -> u8 {
    (row >> (8 * (index % 8))) as u8
}

/// The beans in a whole row. Multiplying adds every byte into the top one.
#[inline]
pub const fn total(row: Row) -> u8 {
    (row.wrapping_mul(ONES[8]) >> 56) as u8
}

/// The set of holes that have beans.
#[inline]
pub const fn occupied(row: Row) -> Row {
    // Adding carries into the top bit of each byte that is not zero.
    (((row & !ALL_HOLES) + !ALL_HOLES) | row) & ALL_HOLES
}

/// The indices of a set of holes.
#[inline]
pub fn indices(mut holes: Row) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let index = (holes != 0).then(|| holes.trailing_zeros() as u8 / 8);
        holes &= holes.wrapping_sub(1);
        index
    })
}

/// The indices of the holes that have beans.
#[inline]
pub fn filled(row: Row) -> impl Iterator<Item = u8> {
    indices(occupied(row))
}

/// `row` with the hole at `index` emptied.
#[inline]
const fn emptied(row: Row, index: u8) -> Row {
    row & !(0xff << (8 * (index % 8)))
}

impl Rows {
    /// The same rows as the opponent sees them.
    #[inline]
    pub const fn turned(self) -> Rows {
        Rows { own: self.enemy, enemy: self.own }
    }

    /// The beans in play.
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
    /// Places are counted round the ring: the mover's holes, its pot, then the enemy's holes.
    #[inline(always)]
    pub fn sow(self, index: u8, layout: Layout) -> Sown {
        let Layout { holes, empty_capture } = layout;
        let ring = 2 * holes + 1;
        let first = |count: u8| ONES[usize::from(count % 32)] & ONES[usize::from(holes % 32)];
        let (mut own, mut enemy) = (emptied(self.own, index), self.enemy);
        let (mut hand, mut potted) = (beans(self.own, index), 0);
        while hand >= ring {
            (own, enemy) = (own + first(holes), enemy + first(holes));
            (hand, potted) = (hand - ring, potted + 1);
        }
        let end = index + hand;
        own += first(end + 1) - first(index + 1) + first((end + 1).saturating_sub(ring));
        potted += u8::from(end >= holes);
        enemy += first(end.saturating_sub(holes));

        let last = if end >= ring { end - ring } else { end };
        let mut captured = 0;
        if last < holes && beans(own, last) == 1 {
            let opposite = holes - 1 - last;
            if empty_capture || beans(enemy, opposite) > 0 {
                captured = 1 + beans(enemy, opposite);
                (own, enemy) = (emptied(own, last), emptied(enemy, opposite));
            }
        }
        let rows = Rows { own, enemy };
        Sown { rows, potted: potted + captured, captured, again: last == holes }
    }
}
