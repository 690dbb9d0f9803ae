//! The names of a class, from a plain list or a spreadsheet's CSV.

use anyhow::{bail, ensure};
use csv::StringRecord;

use crate::text::printable;

/// The most students, and the most characters of a name.
const MOST_NAMES: usize = 1000;
const LONGEST_NAME: usize = 120;
/// The most rows, such as a title, that may stand above the headings.
const MOST_ABOVE: usize = 8;

/// Which cells of `row` head a column of names: those that say just that, or else the first with the word in it.
fn name_columns(row: &StringRecord) -> Vec<usize> {
    const HEADINGS: [&str; 14] = [
        "name",
        "student",
        "pupil",
        "studentname",
        "pupilname",
        "fullname",
        "firstname",
        "givenname",
        "forename",
        "lastname",
        "familyname",
        "surname",
        "vorname",
        "nachname",
    ];
    let cells: Vec<_> = row.iter().map(str::to_lowercase).collect();
    let is_heading = |&at: &usize| {
        HEADINGS
            .contains(&cells[at].replace(|c: char| !c.is_alphanumeric(), "").trim_end_matches('s'))
    };
    let exact: Vec<_> = (0..cells.len()).filter(is_heading).collect();
    let loose = cells
        .iter()
        .position(|cell| cell.split(|c: char| !c.is_alphabetic()).any(|word| word == "name"));
    if exact.is_empty() { Vec::from_iter(loose) } else { exact }
}

/// The rows of `text` that hold something, as this `delimiter` parts their cells.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| !row.as_slice().is_empty())
}

/// A name for each row of `text` that has one. Under headings it is the columns of names, and
/// otherwise the whole row, so that `Smith, Jo` needs no quotes.
pub fn names(text: &str) -> anyhow::Result<Vec<String>> {
    ensure!(!text.starts_with("PK\u{3}\u{4}"), "it is a workbook: save it as CSV");
    let heading = |delimiter| {
        rows(text, delimiter)
            .take(MOST_ABOVE + 1)
            .zip(1..)
            .find(|(row, _)| !name_columns(row).is_empty())
    };
    // The delimiter is the one that parts the headings, or else the first row, into the most cells.
    let cells = |&delimiter: &u8| {
        heading(delimiter)
            .map(|(row, _)| row)
            .or(rows(text, delimiter).next())
            .map_or(0, |row| row.len())
    };
    let delimiter = [b';', b'\t', b','].into_iter().max_by_key(cells).unwrap_or(b',');
    let (headings, above) = heading(delimiter).unwrap_or_default();
    let columns = (headings.len() > 1).then(|| name_columns(&headings));
    let mut names = Vec::new();
    for row in rows(text, delimiter).skip(above) {
        let line = row.position().map_or(0, csv::Position::line);
        let is_name = |at: &usize| columns.as_ref().is_none_or(|columns| columns.contains(at));
        let cells = row.iter().zip(0..).filter(|(cell, at)| is_name(at) && !cell.is_empty());
        match Vec::from_iter(cells.map(|(cell, _)| cell)).join(if columns.is_some() {
            " "
        } else {
            ", "
        }) {
            name if name.contains('\n') => {
                bail!("line {line} has a line break in a name, or a quote that is never closed")
            }
            name if name.chars().count() > LONGEST_NAME => {
                bail!("line {line} is too long for a name: the limit is {LONGEST_NAME} characters")
            }
            // A gradebook has these rows among its students.
            name if ["total", "points possible"].contains(&&*name.to_lowercase()) => {}
            name => names.extend((!name.is_empty()).then(|| printable(&name))),
        }
        ensure!(names.len() <= MOST_NAMES, "it has more than {MOST_NAMES} names");
    }
    ensure!(!names.is_empty(), "it has no names");
    Ok(names)
}
