//! Where each position lies in a table.
//!
//! Each side's pieces are seen from its own edge, so one entry serves both colours. A position is
//! then four sets: the mover's men, the other side's men, the mover's kings and the other side's
//! kings. Each set is numbered by the combinatorial number system, and the four numbers are the
//! digits of the index. Sets that overlap leave gaps, which cost space but keep a look-up short.

use std::ops::Range;

use crate::core::{Bitboard, BoardSize, Checkers, Game, Side, squares};

/// The most pieces in any table.
pub const MOST_PIECES: usize = 6;

/// Pascal's triangle: `CHOOSE[n][k]` sets of k can be made from n squares.
const CHOOSE: [[u32; 8]; 33] = {
    let mut rows = [[1, 0, 0, 0, 0, 0, 0, 0]; 33];
    let mut cell = 8;
    while cell < 33 * 8 {
        let (n, k) = (cell / 8, cell % 8);
        if k > 0 {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
        }
        cell += 1;
    }
    rows
};

/// How many pieces of each kind one side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Force {
    pub men: usize,
    pub kings: usize,
}

/// The mover's force and the other side's. The positions that have them are one slice of a table.
pub type Forces = [Force; 2];

/// The forces after the mover has crowned a man, if it has one.
pub fn after_crowning([own, enemy]: Forces) -> Option<Forces> {
    Some([enemy, Force { men: own.men.checked_sub(1)?, kings: own.kings + 1 }])
}

/// The layout of the table of one board and one number of pieces.
#[derive(Debug)]
pub struct Layout {
    pub size: BoardSize,
    pub pieces: usize,
    /// The first index for the mover's men, the mover's kings and the other side's men.
    starts: [[[u32; MOST_PIECES]; MOST_PIECES]; MOST_PIECES],
    /// The number of entries, gaps included.
    pub len: usize,
}

/// `set` as it looks from the opposite edge of the board.
#[inline]
pub fn turned(set: Bitboard, size: BoardSize) -> Bitboard {
    set.reverse_bits() >> (9 * (8 - size.width()))
}

impl Layout {
    /// The layout for exactly `pieces` pieces, which is 2 to [`MOST_PIECES`].
    pub fn new(size: BoardSize, pieces: usize) -> Layout {
        let mut layout = Layout { size, pieces, starts: Default::default(), len: 0 };
        for [own, enemy] in layout.forces() {
            layout.starts[own.men][own.kings][enemy.men] = layout.len as u32;
            layout.len = layout.slice([own, enemy]).end;
        }
        layout
    }

    /// Every way to share the pieces between the mover and the other side, with the fewest men
    /// first, so that a crowning always leads to an earlier one.
    pub fn forces(&self) -> Vec<Forces> {
        let mut all = Vec::new();
        for men in 0..=self.pieces {
            let kings = self.pieces - men;
            for own in (0..=men).flat_map(|men| (0..=kings).map(move |kings| Force { men, kings }))
            {
                if (1..self.pieces).contains(&(own.men + own.kings)) {
                    all.push([own, Force { men: men - own.men, kings: kings - own.kings }]);
                }
            }
        }
        all
    }

    /// The [`forces`](Self::forces), with each pair in one order only. Its two slices lead to each other, and are built together.
    pub fn pairs(&self) -> Vec<Forces> {
        self.forces().into_iter().filter(|[one, two]| one >= two).collect()
    }

    /// The indexes of the positions with these `forces`.
    #[inline]
    pub fn slice(&self, [own, enemy]: Forces) -> Range<usize> {
        let sets = |force: Force| self.men_sets(force.men) * self.king_sets(force.kings);
        let start = self.starts[own.men][own.kings][enemy.men] as usize;
        start..start + sets(own) * sets(enemy)
    }

    /// The playable squares in a row.
    #[inline]
    fn row_len(&self) -> usize {
        usize::from(self.size.width() / 2)
    }

    /// The number of sets of `men` men, which never stand on the far row.
    #[inline]
    pub fn men_sets(&self, men: usize) -> usize {
        CHOOSE[self.row_len() * (2 * self.row_len() - 1)][men] as usize
    }

    /// The number of sets of `kings` kings.
    #[inline]
    pub fn king_sets(&self, kings: usize) -> usize {
        CHOOSE[2 * self.row_len() * self.row_len()][kings] as usize
    }

    /// Every set of `count` squares, in the order of their ranks. Those that men can form come
    /// first, and advancing a piece always leads to a later set.
    pub fn sets(&self, count: usize) -> Vec<Bitboard> {
        (0..count).fold(vec![0], |smaller, _| {
            let topped = |top: Bitboard| {
                smaller.iter().take_while(move |&&rest| rest < top).map(move |rest| rest | top)
            };
            squares(self.size.playable()).flat_map(|top| topped(top.bit())).collect()
        })
    }

    /// The size of `set`, and its place among the sets of that size.
    #[inline]
    pub fn rank(&self, set: Bitboard) -> (usize, usize) {
        squares(set).fold((0, 0), |(count, rank), square| {
            let place = usize::from(square.row()) * self.row_len() + usize::from(square.file() / 2);
            (count + 1, rank + CHOOSE[place % 32][(count + 1) % 8] as usize)
        })
    }

    /// Where in its slice the block of positions starts that have the men with these `ranks`. The rest
    /// of a place is the rank of the mover's kings and then that of the other side's.
    #[inline]
    pub fn block(&self, [own, enemy]: Forces, ranks: [usize; 2]) -> usize {
        let men = ranks[0] * self.men_sets(enemy.men) + ranks[1];
        men * self.king_sets(own.kings) * self.king_sets(enemy.kings)
    }

    /// The slice of `position` and its place there. It has this layout's pieces, and some on each side.
    #[inline]
    pub fn place(&self, position: &Checkers) -> (Forces, usize) {
        let ranked = |pieces: Bitboard, kings: Bitboard| {
            let ((men, men_rank), (kings, king_rank)) =
                (self.rank(pieces & !kings), self.rank(pieces & kings));
            (Force { men, kings }, men_rank, king_rank)
        };
        let first = ranked(position.pieces(Side::First), position.kings);
        let second = ranked(
            turned(position.pieces(Side::Second), self.size),
            turned(position.kings, self.size),
        );
        let (own, enemy) =
            if position.turn() == Side::First { (first, second) } else { (second, first) };
        let (forces, kings) = ([own.0, enemy.0], own.2 * self.king_sets(enemy.0.kings) + enemy.2);
        (forces, self.block(forces, [own.1, enemy.1]) + kings)
    }
}
