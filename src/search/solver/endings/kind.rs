//! Which board and rules a set of endgame tables is for.

use crate::core::{BoardSize, CheckersRules, Variant};

/// A board and a set of rules that have endgame tables of their own.
///
/// A position finds its tables only through [`of`](TableKind::of) its rules, so no table is ever asked
/// about a game that it was not built for. A [`BoardSize`] converts to the kind for its usual rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableKind {
    size: BoardSize,
    variant: Variant,
}

impl From<BoardSize> for TableKind {
    /// The tables of English draughts on a board of this `size`.
    #[inline]
    fn from(size: BoardSize) -> TableKind {
        TableKind::english(size)
    }
}

impl TableKind {
    /// Every kind that has any tables.
    pub const ALL: [TableKind; 5] = [
        TableKind { size: BoardSize::Six, variant: Variant::English },
        TableKind { size: BoardSize::Eight, variant: Variant::English },
        TableKind { size: BoardSize::Eight, variant: Variant::Pool },
        TableKind { size: BoardSize::Eight, variant: Variant::Russian },
        TableKind { size: BoardSize::Eight, variant: Variant::Brazilian },
    ];

    /// The tables of English draughts on a board of this `size`.
    #[inline]
    pub(super) const fn english(size: BoardSize) -> TableKind {
        TableKind { size, variant: Variant::English }
    }

    /// The kind of tables that hold under `rules`, whatever their move limit, if any do.
    #[inline]
    pub fn of(rules: CheckersRules) -> Option<TableKind> {
        let kind = TableKind { size: rules.size(), variant: rules.variant() };
        if kind.most_pieces() > 0 && kind.rules() == rules.unlimited() { Some(kind) } else { None }
    }

    /// The board that these tables are for.
    #[inline]
    pub const fn size(self) -> BoardSize {
        self.size
    }

    /// The named kind of draughts that these tables are for.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The rules that these tables are built under.
    #[inline]
    pub const fn rules(self) -> CheckersRules {
        CheckersRules::new(self.size).with_variant(self.variant)
    }

    /// The most pieces that a table of this kind can have in memory. 4x4 needs no tables, and has 0.
    #[inline]
    pub const fn most_pieces(self) -> u32 {
        match (self.size, self.variant) {
            (BoardSize::Six, Variant::English) => 6,
            (BoardSize::Eight, Variant::English) => 5,
            (BoardSize::Eight, _) => 4,
            _ => 0,
        }
    }

    /// The most pieces of any table of this kind, in memory or on disk.
    pub const fn largest_table(self) -> u32 {
        match (self.size, self.variant) {
            (BoardSize::Eight, Variant::English) => 6,
            _ => self.most_pieces(),
        }
    }

    /// The most pieces of a table of this kind that is built in about a second or less.
    pub const fn quick_pieces(self) -> u32 {
        match self.variant {
            Variant::English => self.most_pieces().saturating_sub(1),
            _ => self.most_pieces(),
        }
    }

    /// This kind's place in [`ALL`](Self::ALL). The kind of 4x4 comes after them.
    #[inline]
    pub const fn index(self) -> usize {
        match self.size {
            BoardSize::Six => 0,
            BoardSize::Eight => 1 + self.variant as usize,
            BoardSize::Four => TableKind::ALL.len(),
        }
    }
}
