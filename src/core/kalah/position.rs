//! A Kalah position, and what a move does to it.
//!
//! Each side has a row of *holes* and a *pot*. A move *sows* one of the mover's holes: its beans
//! are dropped one by one into the pits that follow, round the board. The side with more beans in
//! its pot at the end wins.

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
    /// The beans in the holes: the row of the side to move, and its enemy's.
    pub(crate) rows: Rows,
    pub(crate) layout: Layout,
    /// The beans in South's pot and in North's.
    pots: [u8; 2],
    /// The side to move.
    turn: Side,
}

impl Default for Kalah {
    /// The start of Kalah with 6 holes of 4 beans.
    fn default() -> Self {
        Kalah::new(6, 4).expect("both numbers are in range")
    }
}

/// The error for a position with too many `beans`, or none. With at most 255, any pit's count fits
/// in a byte.
pub(super) fn wrong_total(beans: u32) -> SetupError {
    SetupError(format!("a position has 1 to 255 beans, not {beans}"))
}

impl Kalah {
    /// The starting position with 1 to 8 `holes` a side and 1 to 12 `beans` in each.
    pub fn new(holes: u8, beans: u8) -> Result<Self, SetupError> {
        if !(1..=8).contains(&holes) {
            return Err(SetupError(format!("a side has 1 to 8 holes, not {holes}")));
        }
        if !(1..=12).contains(&beans) {
            return Err(SetupError(format!("a hole starts with 1 to 12 beans, not {beans}")));
        }
        let mut pits = vec![beans; usize::from(holes)];
        let empty_pot = 0;
        pits.push(empty_pot);
        Kalah::from_beans(Side::First, [&pits, &pits])
    }

    /// The position with `turn` to move, in which `sides` gives South's holes and then its pot, and
    /// North's likewise. Each side has the same 1 to 8 holes, and there are 1 to 255 beans in all.
    pub fn from_beans(turn: Side, sides: [&[u8]; 2]) -> Result<Kalah, SetupError> {
        let [south, north] = sides;
        let holes = south.len().saturating_sub(1);
        let north_holes = north.len().saturating_sub(1);
        if holes != north_holes {
            let message =
                format!("South has {holes} holes and North {north_holes}: they must be equal");
            return Err(SetupError(message));
        }
        if !(1..=8).contains(&holes) {
            return Err(SetupError(format!("a side has 1 to 8 holes before its pot, not {holes}")));
        }
        let total: u32 = south.iter().chain(north).map(|&beans| u32::from(beans)).sum();
        if !(1..=255).contains(&total) {
            return Err(wrong_total(total));
        }
        let own = rows::row_of(&sides[turn as usize][..holes]);
        let enemy = rows::row_of(&sides[turn.other() as usize][..holes]);
        let position = Kalah {
            rows: Rows { own, enemy },
            layout: Layout { holes: holes as u8, empty_capture: false },
            pots: [south[holes], north[holes]],
            turn,
        };
        Ok(position.swept_if_over())
    }

    /// This position with the empty-capture rule on or off. Under that rule, a last bean that falls
    /// in an empty hole of the mover's goes to the pot even when the opposite hole is empty.
    #[must_use]
    pub fn with_empty_capture(self, empty_capture: bool) -> Self {
        Kalah { layout: Layout { empty_capture, ..self.layout }, ..self }
    }

    /// Whether a last bean in an empty hole of the mover's goes to the pot even when the opposite
    /// hole is empty.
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

    /// The row that holds the beans in `side`'s holes.
    #[inline]
    pub(crate) fn row(&self, side: Side) -> Row {
        if side == self.turn { self.rows.own } else { self.rows.enemy }
    }

    /// What sowing `hole` does to the rows.
    #[inline]
    pub(crate) fn sow(&self, hole: Hole) -> Sown {
        self.rows.sow(hole.0, self.layout)
    }

    /// This position, with each side's remaining beans swept into its pot if a row is empty and so
    /// the game is over.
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

    /// The side to move. A side whose last bean fell in its pot moves again.
    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    /// Appends the legal moves, which are the mover's holes that have beans.
    #[inline]
    fn add_moves(&self, moves: &mut Vec<Hole>) {
        moves.extend(rows::filled(self.rows.own).map(Hole));
    }

    /// The position after sowing `hole` and making any capture. The turn passes unless the last
    /// bean fell in the pot.
    #[inline]
    fn play(&self, hole: Hole) -> Self {
        let sown = self.sow(hole);
        let mut next = Kalah { rows: sown.rows, ..*self };
        next.pots[self.turn as usize] += sown.potted;
        if !sown.again {
            next.rows = sown.rows.turned();
            next.turn = self.turn.other();
        }
        next.swept_if_over()
    }

    /// The outcome, if the holes are empty: the side with the fuller pot wins.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if !self.rows.is_over() {
            return None;
        }
        Some(match self.pot(Side::First).cmp(&self.pot(Side::Second)) {
            Ordering::Greater => Outcome::Win(Side::First),
            Ordering::Less => Outcome::Win(Side::Second),
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// A hash of the holes, the pots and the side to move.
    #[inline]
    fn key(&self) -> u64 {
        let pots_and_turn = u32::from_le_bytes([self.pots[0], self.pots[1], self.turn as u8, 0]);
        mix(mix(self.rows.own, self.rows.enemy), u64::from(pots_and_turn))
    }

    /// The solver for Kalah, which is in `search/solver/kalah`.
    fn solver() -> Option<<Self as SolverType>::Solver> {
        Some(Self::new_solver())
    }
}
