//! Every move of every row, worked out in advance, so that building the table needs no sowing.
//!
//! A move changes the mover's row in a way that hardly depends on the opponent's. What it does to the
//! opponent's row is one of a few *effects*, such as "add a bean to the first two holes" or "empty the
//! third". So a short list for each row, and one for each effect, cover all the pairs of rows.

use std::collections::HashMap;

use super::numbering::{Numbering, RowNumber};
use crate::core::kalah::rows::{self, Layout, Row, Rows, Sown};

/// One move of a row.
#[derive(Clone, Copy)]
pub struct RowMove {
    /// The mover's row afterwards: if the move captures nothing, and if it captures.
    pub rows_after: [RowNumber; 2],
    /// Where the list of the move's effect starts.
    effect: u32,
    /// If the move earns another, the beans that it pots. Otherwise this is 0.
    pub potted_before_next: u8,
}

/// What a move does to one row of the opponent's.
#[derive(Clone, Copy)]
pub struct Effect {
    /// That row afterwards.
    pub row_after: RowNumber,
    pub captures: bool,
}

impl Effect {
    /// What happened to the opponent's row when a hole was `sown`.
    fn of(sown: Sown, numbering: &Numbering) -> Effect {
        Effect { row_after: numbering.number(sown.rows.enemy), captures: sown.captured > 0 }
    }
}

/// The moves of all the rows of a table.
pub struct Moves {
    /// The moves of each row in turn.
    moves: Vec<RowMove>,
    /// For each row, the index of its first move. One more index follows, for the end.
    firsts: Vec<u32>,
    /// The list of each effect in turn, with an item for each row of the opponent's.
    effects: Vec<Effect>,
}

impl Moves {
    /// Works out the moves under `layout`, for positions with up to `most` beans in play.
    pub fn new(layout: Layout, most: usize) -> Moves {
        let numbering = Numbering::new(layout.holes);
        let all_rows = numbering.rows(most);
        // Every effect leaves a row of single beans looking different, so that row tells them apart.
        let single_beans = rows::row_of(&vec![1; usize::from(layout.holes)]);
        let mut known_effects: HashMap<Row, u32> = HashMap::new();
        let mut moves = Vec::new();
        let mut firsts = vec![0];
        let mut effects = Vec::new();
        for &own in &all_rows {
            for hole in rows::filled(own) {
                let sow_against = |enemy| Rows { own, enemy }.sow(hole, layout);
                let capturing = sow_against(single_beans);
                let effect = *known_effects.entry(capturing.rows.enemy).or_insert_with(|| {
                    // Later rows have no fewer beans, and so meet no other rows than this one does.
                    let count = numbering.count_below(most - usize::from(rows::total(own)) + 1);
                    let start = effects.len() as u32;
                    let enemies = &all_rows[..count as usize];
                    effects.extend(
                        enemies.iter().map(|&enemy| Effect::of(sow_against(enemy), &numbering)),
                    );
                    start
                });
                let rows_after =
                    [sow_against(0), capturing].map(|sown| numbering.number(sown.rows.own));
                let potted_before_next = if capturing.again { capturing.potted } else { 0 };
                moves.push(RowMove { rows_after, effect, potted_before_next });
            }
            firsts.push(moves.len() as u32);
        }
        Moves { moves, firsts, effects }
    }

    /// The moves of the `row` with this number.
    #[inline(always)]
    pub fn of(&self, row: RowNumber) -> &[RowMove] {
        let first = self.firsts[row as usize] as usize;
        let end = self.firsts[row as usize + 1] as usize;
        &self.moves[first..end]
    }

    /// What the move `mv` does to the `enemy` row with this number.
    #[inline(always)]
    pub fn effect(&self, mv: &RowMove, enemy: RowNumber) -> Effect {
        self.effects[(mv.effect + enemy) as usize]
    }
}
