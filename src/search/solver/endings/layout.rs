//! Where each position lies in an endgame table.
//!
//! Each side's pieces are seen from its own edge, so one entry serves both colours. A position is
//! then four sets of squares: the mover's men, the opponent's men, the mover's kings and the
//! opponent's kings.
//!
//! The sets of one size are numbered from 0, and a set's number is its *rank*. The sizes of the
//! four sets choose a slice of the table, and their four ranks are the digits of the index within
//! it. Sets that overlap leave *gaps*: entries that are no position. They cost space, but keep a
//! look-up short.

use std::ops::Range;

use super::kind::TableKind;
use super::slice::{Group, Material, Slice};
use crate::core::{Bitboard, BoardSize, Checkers, Game, Side, squares};

/// The most pieces in any table.
pub const MOST_PIECES: usize = 6;

/// Pascal's triangle: `CHOOSE[n][k]` sets of k squares can be made from n squares.
const CHOOSE: [[u32; 8]; 33] = {
    let mut rows = [[1, 0, 0, 0, 0, 0, 0, 0]; 33];
    let mut n = 1;
    while n < 33 {
        let mut k = 1;
        while k < 8 {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

/// A set of squares, as two numbers.
#[derive(Clone, Copy)]
pub struct RankedSet {
    /// How many squares it has.
    pub count: usize,
    /// Its number among the sets of that many squares.
    pub rank: usize,
}

/// One side's pieces, as two ranked sets.
#[derive(Clone, Copy)]
struct RankedSide {
    men: RankedSet,
    kings: RankedSet,
}

/// The layout of the table of one board and one number of pieces.
#[derive(Debug)]
pub struct Layout {
    pub kind: TableKind,
    pub size: BoardSize,
    pub pieces: usize,
    /// The first index of each slice, by the mover's men, the mover's kings and the opponent's men.
    starts: [[[u32; MOST_PIECES]; MOST_PIECES]; MOST_PIECES],
    /// The number of entries, gaps included.
    pub len: usize,
}

/// `set` as it looks from the opposite edge of a board of this `size`.
#[inline]
pub fn turned(set: Bitboard, size: BoardSize) -> Bitboard {
    // Reversing the bits turns an 8x8 board round. A smaller one ends up in the far corner, and
    // comes back along the diagonal, at nine bits a step.
    let steps_back = 8 - size.width();
    set.reverse_bits() >> (9 * steps_back)
}

impl Layout {
    /// The layout of the table of this `kind` for exactly `pieces` pieces, which is 2 to [`MOST_PIECES`].
    pub fn new(kind: impl Into<TableKind>, pieces: usize) -> Layout {
        let kind = kind.into();
        let mut layout =
            Layout { kind, size: kind.size(), pieces, starts: Default::default(), len: 0 };
        for slice in layout.slices() {
            layout.starts[slice.own.men][slice.own.kings][slice.enemy.men] = layout.len as u32;
            layout.len += layout.slice_len(slice);
        }
        layout
    }

    /// Every slice of the table, with the fewest men first, so that a crowning always leads to an
    /// earlier one.
    pub fn slices(&self) -> Vec<Slice> {
        let mut slices = Vec::new();
        for all_men in 0..=self.pieces {
            let all_kings = self.pieces - all_men;
            for men in 0..=all_men {
                for kings in 0..=all_kings {
                    let own = Material { men, kings };
                    let enemy = Material { men: all_men - men, kings: all_kings - kings };
                    let each_side_has_a_piece = (1..self.pieces).contains(&(men + kings));
                    if each_side_has_a_piece {
                        slices.push(Slice { own, enemy });
                    }
                }
            }
        }
        slices
    }

    /// The first slice of each pair that is built together, in the order in which they can be
    /// built.
    pub fn pairs(&self) -> Vec<Slice> {
        self.slices().into_iter().filter(|slice| slice.is_first_of_pair()).collect()
    }

    /// The index in the table at which `slice` starts.
    #[inline]
    pub fn slice_start(&self, slice: Slice) -> usize {
        self.starts[slice.own.men][slice.own.kings][slice.enemy.men] as usize
    }

    /// The number of entries in `slice`, gaps included.
    pub fn slice_len(&self, slice: Slice) -> usize {
        self.men_sets(slice.own.men) * self.men_sets(slice.enemy.men) * self.group_len(slice)
    }

    /// The indexes in the table of the entries of `slice`.
    pub fn slice_range(&self, slice: Slice) -> Range<usize> {
        let start = self.slice_start(slice);
        start..start + self.slice_len(slice)
    }

    /// The number of entries in each group of `slice`: one for each way to place both sides' kings.
    #[inline]
    pub fn group_len(&self, slice: Slice) -> usize {
        self.king_sets(slice.own.kings) * self.king_sets(slice.enemy.kings)
    }

    /// The index within its slice at which `group` starts.
    #[inline]
    pub fn group_start(&self, group: Group) -> usize {
        let enemy_men_sets = self.men_sets(group.slice.enemy.men);
        let groups_before = group.own_men_rank * enemy_men_sets + group.enemy_men_rank;
        groups_before * self.group_len(group.slice)
    }

    /// The slice of `position`, and its index within that slice. The position must have this
    /// layout's number of pieces, and some on each side.
    #[inline]
    pub fn locate(&self, position: &Checkers) -> (Slice, usize) {
        let first = self.rank_side(position.pieces(Side::First), position.kings);
        let second = self.rank_side(
            turned(position.pieces(Side::Second), self.size),
            turned(position.kings, self.size),
        );
        let is_first_to_move = position.turn() == Side::First;
        let own = if is_first_to_move { first } else { second };
        let enemy = if is_first_to_move { second } else { first };

        let slice = Slice {
            own: Material { men: own.men.count, kings: own.kings.count },
            enemy: Material { men: enemy.men.count, kings: enemy.kings.count },
        };
        let group = Group { slice, own_men_rank: own.men.rank, enemy_men_rank: enemy.men.rank };
        let within_group = own.kings.rank * self.king_sets(enemy.kings.count) + enemy.kings.rank;
        (slice, self.group_start(group) + within_group)
    }

    /// Ranks the men and the kings among one side's `pieces`.
    #[inline]
    fn rank_side(&self, pieces: Bitboard, kings: Bitboard) -> RankedSide {
        RankedSide { men: self.rank(pieces & !kings), kings: self.rank(pieces & kings) }
    }

    /// The size of `set`, and its rank among the sets of that size.
    ///
    /// Sets are in order of their highest square, then their next highest, and so on. So if a set's
    /// kth lowest square has the number n, that square puts it after "n choose k" others. Adding
    /// these up is called the combinatorial number system.
    #[inline]
    pub fn rank(&self, set: Bitboard) -> RankedSet {
        let mut count = 0;
        let mut rank = 0;
        for square in squares(set) {
            let number =
                usize::from(square.row()) * self.row_len() + usize::from(square.file() / 2);
            count += 1;
            // The remainders change nothing, but show the compiler that it need not check the
            // indexes.
            rank += CHOOSE[number % 32][count % 8] as usize;
        }
        RankedSet { count, rank }
    }

    /// Every set of `count` squares, in the order of their ranks. Those that men can form come
    /// first, and advancing a piece always leads to a later set.
    pub fn sets(&self, count: usize) -> Vec<Bitboard> {
        if count == 0 {
            return vec![0];
        }
        let smaller_sets = self.sets(count - 1);
        let mut sets = Vec::new();
        for highest in squares(self.size.playable()) {
            let below = smaller_sets.iter().take_while(|&&smaller| smaller < highest.bit());
            sets.extend(below.map(|smaller| smaller | highest.bit()));
        }
        sets
    }

    /// The number of ways to place `men` men of one side, which never stand on the far row.
    #[inline]
    pub fn men_sets(&self, men: usize) -> usize {
        let rows = usize::from(self.size.width()) - 1;
        CHOOSE[rows * self.row_len()][men] as usize
    }

    /// The number of ways to place `kings` kings of one side.
    #[inline]
    pub fn king_sets(&self, kings: usize) -> usize {
        let rows = usize::from(self.size.width());
        CHOOSE[rows * self.row_len()][kings] as usize
    }

    /// The number of playable squares in a row.
    #[inline]
    fn row_len(&self) -> usize {
        usize::from(self.size.width() / 2)
    }
}
