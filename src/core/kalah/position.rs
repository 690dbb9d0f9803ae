//! A Kalah position, and what a move does to it.

use std::cmp::Ordering;

use super::rows::{self, Layout, Row, Rows, Sown};
use crate::core::game::{Game, Outcome, Side};
use crate::core::hash::mix;
use crate::core::notation::SetupError;
use crate::core::solvable::{Solvable, SolverType};

/// One of a side's holes, and the move that sows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hole(pub(crate) u8);

impl Hole {
    /// The hole's number, from 1 in sowing order.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }
}

/// A Kalah position. The default is the start with 6 holes of 4 beans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kalah {
    /// As the side to move sees them.
    pub(crate) rows: Rows,
    pub(crate) layout: Layout,
    pots: [u8; 2],
    turn: Side,
}

impl Default for Kalah {
    /// The start with 6 holes of 4 beans.
    fn default() -> Self {
        Kalah::new(6, 4).expect("both numbers are in range")
    }
}

/// The refusal of a position with this many `beans`. At most 255 lets any pit's count fit a byte.
pub(super) fn wrong_total(beans: u32) -> SetupError {
    SetupError(format!("a position has 1 to 255 beans, not {beans}"))
}

impl Kalah {
    /// The start with 1 to 8 `holes` a side and 1 to 12 `beans` in each.
    pub fn new(holes: u8, beans: u8) -> Result<Self, SetupError> {
        if !(1..=8).contains(&holes) {
            return Err(SetupError(format!("a side has 1 to 8 holes, not {holes}")));
        }
        if !(1..=12).contains(&beans) {
            return Err(SetupError(format!("a hole starts with 1 to 12 beans, not {beans}")));
        }
        let pits = [vec![beans; holes.into()], vec![0]].concat();
        Kalah::from_beans(Side::First, [&pits, &pits])
    }

    /// The position with `turn` to move, in which `sides` gives South's holes and then its pot, and
    /// North's likewise. Each side has the same 1 to 8 holes, and there are 1 to 255 beans in all.
    pub fn from_beans(turn: Side, sides: [&[u8]; 2]) -> Result<Kalah, SetupError> {
        let [holes, north] = sides.map(|pits| pits.len().saturating_sub(1));
        if holes != north {
            let why = format!("South has {holes} holes and North {north}: they must be equal");
            return Err(SetupError(why));
        }
        if !(1..=8).contains(&holes) {
            return Err(SetupError(format!("a side has 1 to 8 holes before its pot, not {holes}")));
        }
        let total: u32 = sides.into_iter().flatten().map(|&beans| u32::from(beans)).sum();
        if !(1..=255).contains(&total) {
            return Err(wrong_total(total));
        }
        let row = |pits: &[u8]| pits[..holes].iter().rfold(0, |row, &n| row << 8 | Row::from(n));
        let rows =
            Rows { own: row(sides[turn as usize]), enemy: row(sides[turn.other() as usize]) };
        let layout = Layout { holes: holes as u8, empty_capture: false };
        Ok(Kalah { rows, layout, pots: sides.map(|pits| pits[holes]), turn }.swept_if_over())
    }

    /// This position under the rule that a last bean in an empty hole is taken even when the
    /// opposite hole is empty.
    #[must_use]
    pub fn with_empty_capture(self, empty_capture: bool) -> Self {
        Kalah { layout: Layout { empty_capture, ..self.layout }, ..self }
    }

    /// Whether the empty-capture rule is on.
    pub fn empty_capture(&self) -> bool {
        self.layout.empty_capture
    }

    /// A side's holes, in sowing order.
    pub fn holes(&self) -> impl DoubleEndedIterator<Item = Hole> + ExactSizeIterator + use<> {
        (0..self.layout.holes).map(Hole)
    }

    /// The beans in one of `side`'s holes.
    pub fn beans(&self, side: Side, hole: Hole) -> u8 {
        rows::beans(self.row(side), hole.0)
    }

    /// The beans in `side`'s pot.
    pub fn pot(&self, side: Side) -> u8 {
        self.pots[side as usize]
    }

    /// The holes of `side`.
    #[inline]
    pub(crate) fn row(&self, side: Side) -> Row {
        if side == self.turn { self.rows.own } else { self.rows.enemy }
    }

    /// What sowing `hole` does to the rows.
    #[inline]
    pub(crate) fn sow(&self, hole: Hole) -> Sown {
        self.rows.sow(hole.0, self.layout)
    }

    /// If a row is empty, moves each side's remaining beans to its pot.
    #[inline]
    fn swept_if_over(mut self) -> Self {
        if self.rows.is_over() {
            self.pots = Side::BOTH.map(|side| self.pot(side) + rows::total(self.row(side)));
            self.rows = Rows::default();
        }
        self
    }
}

impl Game for Kalah {
    type Move = Hole;

    /// A side whose last bean fell in its pot is still to move.
    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    /// Appends the mover's holes that have beans.
    #[inline]
    fn add_moves(&self, moves: &mut Vec<Hole>) {
        moves.extend(rows::filled(self.rows.own).map(Hole));
    }

    /// Sows, captures, passes the turn unless an extra move was earned, and sweeps at the end.
    #[inline]
    fn play(&self, hole: Hole) -> Self {
        let sown = self.sow(hole);
        let mut next = Kalah { rows: sown.rows, ..*self };
        next.pots[self.turn as usize] += sown.potted;
        if !sown.again {
            (next.rows, next.turn) = (sown.rows.turned(), self.turn.other());
        }
        next.swept_if_over()
    }

    /// Once the rows are empty, the fuller pot wins.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.rows.is_over().then(|| match self.pots[0].cmp(&self.pots[1]) {
            Ordering::Greater => Outcome::Win(Side::First),
            Ordering::Less => Outcome::Win(Side::Second),
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// Hashes the rows, the pots and the turn.
    #[inline]
    fn key(&self) -> u64 {
        let rest = u32::from_le_bytes([self.pots[0], self.pots[1], self.turn as u8, 0]);
        mix(mix(self.rows.own, self.rows.enemy), u64::from(rest))
    }

    /// The solver for Kalah, which is in `search/solver/kalah`.
    fn solver() -> Option<<Self as SolverType>::Solver> {
        Some(Self::new_solver())
    }
}
