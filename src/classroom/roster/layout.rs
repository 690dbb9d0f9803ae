//! Finding a roster's headings, and the columns that hold its names and IDs.

use anyhow::{Context, bail, ensure};

use super::headings::{Column, column_under};
use super::table::Row;
use crate::text::clipped;

/// What to do about a roster whose columns are in doubt.
pub const ASK_FOR_COLUMNS: &str =
    "say which columns hold the names, by heading or by number, as in --columns \"First,Last\"";

/// The columns that a person has named, each by its heading or its number.
#[derive(Default)]
pub struct NamedColumns {
    pub names: Vec<String>,
    pub id: Option<String>,
}

/// Where a roster has what.
pub struct Layout {
    /// How many rows come before the students.
    pub rows_above: usize,
    /// The columns that make up a name. If there are none, a name is its whole row.
    pub names: Vec<usize>,
    pub id: Option<usize>,
    /// How many columns there are: as many as the headings, or else as the widest of the first rows has.
    pub width: usize,
}

impl Layout {
    /// The layout of a roster with these `top` rows, in which a person may have `named` the columns.
    pub fn of(top: &[Row], named: &NamedColumns) -> anyhow::Result<Layout> {
        let heading_index = find_headings(top, named)?;
        let headings = heading_index.map_or(&[][..], |index| &top[index].cells);
        let widest = top.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let width = if headings.is_empty() { widest } else { headings.len() };
        let mut names = Vec::new();
        for column in &named.names {
            names.push(index_of(column, headings, width)?);
        }
        let id = match &named.id {
            Some(column) => Some(index_of(column, headings, width)?),
            None => columns_of(Column::Id, headings).first().copied(),
        };
        // Under a single heading, a comma is part of a name.
        if names.is_empty() && (headings.len() > 1 || id.is_some()) {
            names = name_columns(headings)
                .with_context(|| format!("its columns are in doubt: {ASK_FOR_COLUMNS}"))?;
        }
        Ok(Layout { rows_above: heading_index.map_or(0, |index| index + 1), names, id, width })
    }
}

/// The index of the row of headings among the `top` rows, if there is one. It has any heading that a
/// person has `named`, or else it looks like headings.
///
/// The rows are few, so all their cells are scanned: O(c) time and space for c cells.
fn find_headings(top: &[Row], named: &NamedColumns) -> anyhow::Result<Option<usize>> {
    let by_heading =
        named.names.iter().chain(&named.id).find(|column| column.trim().parse::<usize>().is_err());
    let with_named = by_heading
        .and_then(|column| top.iter().position(|row| position_of(column, &row.cells).is_some()));
    if with_named.is_some() {
        return Ok(with_named);
    }
    let found = (0..top.len()).find(|&index| looks_like_headings(&top[index], &top[..index]));
    if let Some(index) = found
        && let Some(row) =
            top[..index].iter().find(|row| row.filled().len() >= top[index].filled().len())
    {
        bail!(
            "line {} may be a student, but line {} looks like headings: remove one of them",
            row.line,
            top[index].line
        );
    }
    Ok(found)
}

/// Whether `row`, which has these rows `above` it, looks like headings. Below the first row, one word
/// is not enough, since a student may be called Name.
fn looks_like_headings(row: &Row, above: &[Row]) -> bool {
    let cells = row.filled();
    let known: Vec<Column> = cells.iter().filter_map(|cell| column_under(cell)).collect();
    let has_names = known.iter().any(|column| ![Column::Id, Column::Other].contains(column));
    let is_widest = cells.len() > 2 && above.iter().all(|title| title.filled().len() < cells.len());
    has_names && (above.is_empty() || known.len() > 1 || is_widest)
}

/// The indices of the columns of this `kind` under `headings`.
fn columns_of(kind: Column, headings: &[String]) -> Vec<usize> {
    (0..headings.len()).filter(|&index| column_under(&headings[index]) == Some(kind)).collect()
}

/// The columns that make up a name under these `headings`, unless that is in doubt.
fn name_columns(headings: &[String]) -> Option<Vec<usize>> {
    let firsts = columns_of(Column::FirstName, headings);
    let lasts = columns_of(Column::LastName, headings);
    let wholes = columns_of(Column::WholeName, headings);
    match (&firsts[..], &lasts[..], &wholes[..]) {
        // Beside a first or a last name, a column that is just called a name holds the other.
        (&[first], &[last], _) | (&[first], [], &[last]) | ([], &[last], &[first]) => {
            Some(vec![first, last])
        }
        (&[only], [], []) | ([], &[only], []) | ([], [], &[only]) => Some(vec![only]),
        _ => None,
    }
}

/// The place of `heading` among `headings`, in any case.
fn position_of(heading: &str, headings: &[String]) -> Option<usize> {
    headings.iter().position(|other| other.to_lowercase() == heading.trim().to_lowercase())
}

/// The index of the `column` that a person has named by one of the `headings`, or by a number up to `width`.
fn index_of(column: &str, headings: &[String], width: usize) -> anyhow::Result<usize> {
    if let Ok(number) = column.trim().parse::<usize>() {
        ensure!(
            (1..=width).contains(&number),
            "it has no column {number}: they run from 1 to {width}"
        );
        return Ok(number - 1);
    }
    let Some(index) = position_of(column, headings) else {
        bail!("it has no column with the heading {}", clipped(column, 60));
    };
    Ok(index)
}
