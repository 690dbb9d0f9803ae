//! The games of a list as a table: its columns, its order, the games that fit a filter, and the
//! selected row.

use super::rows::Listed;
use crate::pdn::find::Words;

/// The most cells that a column takes, however long its texts.
const WIDEST_COLUMN: usize = 200;

/// One column of the table.
pub struct Column {
    pub heading: &'static str,
    pub width: usize,
}

/// The games that have been read so far, and which of them are shown.
pub struct Table {
    pub columns: Vec<Column>,
    /// The index of the column that the rows are sorted by.
    pub sorted_by: usize,
    /// Every game, in the order of the first column.
    games: Vec<Listed>,
    /// For each row from the top, the index of its game in `games`.
    rows: Vec<usize>,
    /// The selected row.
    pub selected: usize,
}

impl Table {
    /// A table with these `headings` and no games.
    pub fn new(headings: &[&'static str]) -> Table {
        let columns = headings.iter().map(|&heading| Column { heading, width: heading.len() });
        Table {
            columns: columns.collect(),
            sorted_by: 0,
            games: Vec::new(),
            rows: Vec::new(),
            selected: 0,
        }
    }

    /// How many games the table holds, whether or not they fit the filter.
    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// How many games fit the filter, and so have a row.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The index of the last row, or 0 if there is none.
    pub fn last_row(&self) -> usize {
        self.rows.len().saturating_sub(1)
    }

    /// The game in `row`, which must be one of the table's rows.
    pub fn game_in(&self, row: usize) -> &Listed {
        &self.games[self.rows[row]]
    }

    /// The selected game, unless no game fits the filter.
    pub fn selected_game(&self) -> Option<&Listed> {
        let &index = self.rows.get(self.selected)?;
        Some(&self.games[index])
    }

    /// Selects the game that has this `number`, if it has a row.
    ///
    /// The rows may be in any order, so they are scanned: O(n) time for n rows, and O(1) space.
    pub fn select_game(&mut self, number: usize) {
        if let Some(row) = self.rows.iter().position(|&index| self.games[index].number == number) {
            self.selected = row;
        }
    }

    /// Adds a `batch` of games, widens the columns for them, and gives rows to those that fit `filter`.
    pub fn add(&mut self, batch: Vec<Listed>, filter: &str) {
        for game in &batch {
            for (column, cell) in self.columns.iter_mut().zip(&game.cells) {
                column.width = cell.text.len().clamp(column.width, WIDEST_COLUMN);
            }
        }
        let first_new = self.games.len();
        self.games.extend(batch);
        self.add_rows(first_new, filter);
    }

    /// Makes all the rows again, after the `filter` or the order has changed.
    pub fn refilter(&mut self, filter: &str) {
        self.selected = 0;
        self.rows.clear();
        self.add_rows(0, filter);
    }

    /// Gives a row to each game from index `first` on that fits `filter`, and sorts the rows. A filter
    /// that is a number also fits the game with that number, and selects it.
    ///
    /// The texts are folded beforehand, so a plain scan keeps up with typing: O(n) time and space for
    /// n games. Sorting by any column but the first takes O(n log n) time. The sort is stable, so that
    /// equal cells keep their order.
    fn add_rows(&mut self, first: usize, filter: &str) {
        let words = Words::of(filter);
        let mut numbered = None;
        for (index, game) in self.games.iter().enumerate().skip(first) {
            if Some(game.number) == number_in(filter) {
                numbered = Some(game.number);
                self.rows.push(index);
            } else if words.are_in(&game.searchable) {
                self.rows.push(index);
            }
        }
        if self.sorted_by > 0 {
            self.rows.sort_by_key(|&index| self.games[index].cells.get(self.sorted_by));
        }
        if let Some(number) = numbered {
            self.select_game(number);
        }
    }

    /// Whether adding more games can change neither `row` nor the selection, under this `filter`.
    pub fn is_settled(&self, row: usize, filter: &str) -> bool {
        let last_read = self.games.last().map_or(0, |game| game.number);
        let awaits_its_game = number_in(filter).is_some_and(|number| number > last_read);
        self.sorted_by == 0 && !awaits_its_game && row < self.rows.len()
    }
}

/// The number of a game, if that is all that `filter` holds.
fn number_in(filter: &str) -> Option<usize> {
    filter.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdn::collection::Collection;
    use crate::pdn::find::{Filter, Selection};
    use crate::tui::list::rows::FILE_HEADINGS;

    /// The numbers of the rows that the games of `pdn` get under a `filter`, sorted by the column
    /// that has this `heading`.
    fn listed_numbers(pdn: &str, filter: &str, heading: &str) -> Vec<usize> {
        let games = Collection::of_text(String::new(), pdn.into()).unwrap();
        let mut table = Table::new(FILE_HEADINGS);
        table.sorted_by = FILE_HEADINGS.iter().position(|&other| other == heading).unwrap();
        let games = Selection::new(vec![games.into()], Filter::default());
        table.add(games.hits().map(|hit| Listed::of_hit(hit, false)).collect(), filter);
        (0..table.row_count()).map(|row| table.game_in(row).number).collect()
    }

    #[test]
    fn games_sort_by_date() {
        let pdn = include_str!("../../../tests/data/collections/dates.pdn");
        assert_eq!(listed_numbers(pdn, "", "Date"), [2, 3, 1]);
    }

    #[test]
    fn the_filter_ignores_accents() {
        let pdn = include_str!("../../../tests/data/collections/accents.pdn");
        assert_eq!(listed_numbers(pdn, "perez", "Game"), [1]);
    }
}
