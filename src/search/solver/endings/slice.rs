//! The parts into which an endgame table is divided.
//!
//! A table has every position with one number of pieces. A *slice* of it has those with the same
//! numbers of men and kings on each side. A *group* within a slice has those whose men stand on the
//! same squares, so that only the kings differ. "Own" is always the side to move.

/// How many pieces of each kind one side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub men: usize,
    pub kings: usize,
}

/// The positions in which the mover and its opponent have this material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub own: Material,
    pub enemy: Material,
}

impl Slice {
    /// The slice with the same pieces and the other side to move. A step that does not crown leads
    /// there.
    #[inline]
    pub fn swapped(self) -> Slice {
        Slice { own: self.enemy, enemy: self.own }
    }

    /// The slice that the mover reaches by crowning a man, or `None` if it has no man.
    pub fn after_crowning(self) -> Option<Slice> {
        let crowned = Material { men: self.own.men.checked_sub(1)?, kings: self.own.kings + 1 };
        Some(Slice { own: self.enemy, enemy: crowned })
    }

    /// How many men the two sides have together in this slice.
    pub fn men(self) -> usize {
        self.own.men + self.enemy.men
    }

    /// Whether this slice is the one that stands for its *pair*: itself and its
    /// [`swapped`](Self::swapped) slice. The two lead to each other, so they are built together.
    #[inline]
    pub fn is_first_of_pair(self) -> bool {
        self.own >= self.enemy
    }

    /// This slice and its [`swapped`](Self::swapped) slice, or only this one if both sides have the
    /// same material.
    pub fn pair(self) -> Vec<Slice> {
        if self.own == self.enemy { vec![self] } else { vec![self, self.swapped()] }
    }
}

/// The positions of a slice whose men stand on the same squares.
#[derive(Clone, Copy)]
pub struct Group {
    pub slice: Slice,
    /// The number that stands for the squares of the mover's men.
    pub own_men_rank: usize,
    /// The number that stands for the squares of the opponent's men.
    pub enemy_men_rank: usize,
}

impl Group {
    /// The group with the same men and the other side to move. A king's step leads there.
    #[inline]
    pub fn swapped(self) -> Group {
        Group {
            slice: self.slice.swapped(),
            own_men_rank: self.enemy_men_rank,
            enemy_men_rank: self.own_men_rank,
        }
    }
}
