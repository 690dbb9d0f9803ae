//! A number for each way to lay out the beans of a row, so that a table of rows can be a plain array.
//!
//! Rows with fewer beans come first. Among rows with equally many, a move that stays within the row
//! always leads to a lower number, since it carries beans toward the last hole.

use crate::core::kalah::rows::{self, Row};

/// The most beans in a row that has a number.
pub const MOST_BEANS: usize = 31;
/// The most holes in a row.
const MOST_HOLES: usize = 8;

/// The number of a row.
pub type RowNumber = u32;

/// Numbers the rows of one length.
pub struct Numbering {
    holes: usize,
    /// `terms[h][b]` is what it adds to a row's number if its holes up to index `h` hold `b` beans in all.
    terms: [[RowNumber; MOST_BEANS + 1]; MOST_HOLES],
}

/// The number of ways to choose `k` things out of `n`.
pub fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) / (chosen + 1))
}

impl Numbering {
    /// The numbering of rows that have this many `holes`.
    pub fn new(holes: u8) -> Numbering {
        let holes = usize::from(holes);
        let mut terms = [[0; MOST_BEANS + 1]; MOST_HOLES];
        for (hole, terms) in terms.iter_mut().enumerate().take(holes) {
            for (beans, term) in terms.iter_mut().enumerate() {
                *term = choose(beans + hole, hole + 1) as RowNumber;
            }
        }
        Numbering { holes, terms }
    }

    /// How many rows hold fewer than this many `beans`. That is also the number of the first with so many.
    pub fn count_below(&self, beans: usize) -> RowNumber {
        choose(beans + self.holes - 1, self.holes) as RowNumber
    }

    /// The number of `row`, in what is called the combinatorial number system.
    #[inline(always)]
    pub fn number(&self, row: Row) -> RowNumber {
        let running_totals = rows::running_totals(row).to_le_bytes();
        let mut number = 0;
        for (terms, beans) in self.terms.iter().zip(running_totals) {
            // The remainder changes nothing, but it spares a check of the index.
            number += terms[usize::from(beans) % (MOST_BEANS + 1)];
        }
        number
    }

    /// Every row that holds at most this many `beans`, in the order of their numbers.
    pub fn rows(&self, beans: usize) -> Vec<Row> {
        (0..=beans).flat_map(|total| rows_of(self.holes, total)).collect()
    }
}

/// Every row of this many `holes` that holds just this many `beans`, in the order of their numbers.
fn rows_of(holes: usize, beans: usize) -> Vec<Row> {
    if holes == 1 {
        return vec![beans as Row];
    }
    let mut rows = Vec::new();
    for earlier_beans in 0..=beans {
        let last_hole = ((beans - earlier_beans) as Row) << (8 * (holes - 1));
        rows.extend(rows_of(holes - 1, earlier_beans).into_iter().map(|row| row | last_hole));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_are_listed_in_the_order_of_their_numbers() {
        for holes in 1..=8 {
            let numbering = Numbering::new(holes);
            let numbers: Vec<RowNumber> =
                numbering.rows(6).into_iter().map(|row| numbering.number(row)).collect();
            assert_eq!(numbers, Vec::from_iter(0..numbering.count_below(7)), "{holes} holes");
        }
    }
}
