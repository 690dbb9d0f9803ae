//! Reading the names of a class, from a plain list or from a spreadsheet's CSV.

use anyhow::ensure;
use csv::StringRecord;

use crate::text::printable;

/// The most students in a class.
const MOST_NAMES: usize = 1000;
/// The most characters in a name.
const LONGEST_NAME: usize = 120;
/// The most rows, such as a title, that may stand above the headings.
const MOST_TITLE_ROWS: usize = 8;
/// The headings of a column of names, in lower case and without spaces.
const NAME_HEADINGS: [&str; 14] = [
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
/// The rows that a gradebook has among its students, in lower case.
const NOT_STUDENTS: [&str; 2] = ["total", "points possible"];
/// How a ZIP archive starts. A spreadsheet's own file is one.
const ZIP_START: &str = "PK\u{3}\u{4}";

/// The students' names in the roster `text`, one for each row that has one.
///
/// Under headings, a name is made of the columns of names. With no headings it is the whole row, so
/// that `Smith, Jo` needs no quotes.
pub fn names(text: &str) -> anyhow::Result<Vec<String>> {
    ensure!(!text.starts_with(ZIP_START), "it is a spreadsheet's workbook: save it as CSV");
    let delimiter = find_delimiter(text);
    let top = top_rows(text, delimiter);
    let mut rows_above_students = 0;
    let mut columns = None;
    if let Some(index) = heading_index(&top) {
        rows_above_students = index + 1;
        // Under a single heading, a comma is part of a name.
        if top[index].len() > 1 {
            columns = Some(name_columns(&top[index]));
        }
    }

    let mut names = Vec::new();
    for row in rows(text, delimiter).skip(rows_above_students) {
        let name = name_in(&row, columns.as_deref());
        check_name(&name, &row)?;
        if !name.is_empty() && !NOT_STUDENTS.contains(&name.to_lowercase().as_str()) {
            names.push(printable(&name));
        }
        ensure!(names.len() <= MOST_NAMES, "it has more than {MOST_NAMES} names");
    }
    ensure!(!names.is_empty(), "it has no names");
    Ok(names)
}

/// The character between the cells of `text`: a comma, a tab or a semicolon, whichever gives the most columns.
fn find_delimiter(text: &str) -> u8 {
    let mut best = b',';
    for delimiter in [b'\t', b';'] {
        if column_count(text, delimiter) > column_count(text, best) {
            best = delimiter;
        }
    }
    best
}

/// How many columns `text` has with this `delimiter`: as many as its headings, or else as its first row.
fn column_count(text: &str, delimiter: u8) -> usize {
    let top = top_rows(text, delimiter);
    let index = heading_index(&top).unwrap_or(0);
    top.get(index).map_or(0, StringRecord::len)
}

/// The rows of `text` that are not empty, split into cells at each `delimiter`.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().filter(|row| !row.as_slice().is_empty())
}

/// The first few rows of `text`, which are those that may hold its headings.
fn top_rows(text: &str, delimiter: u8) -> Vec<StringRecord> {
    rows(text, delimiter).take(MOST_TITLE_ROWS + 1).collect()
}

/// The index of the row of headings among the `top` rows: the first that heads a column of names.
///
/// Any cell may say so, so all are scanned: O(c) time and space for c cells.
fn heading_index(top: &[StringRecord]) -> Option<usize> {
    top.iter().position(|row| !name_columns(row).is_empty())
}

/// The indices of the cells of `row` that head a column of names. Those are the usual headings, or
/// if there are none, the first cell that has the word `name` in it.
fn name_columns(row: &StringRecord) -> Vec<usize> {
    let mut columns: Vec<usize> =
        (0..row.len()).filter(|&index| is_name_heading(&row[index])).collect();
    if columns.is_empty()
        && let Some(index) = row.iter().position(has_word_name)
    {
        columns.push(index);
    }
    columns
}

/// Whether `cell` is one of the [`NAME_HEADINGS`] or its plural, whatever its case and punctuation.
fn is_name_heading(cell: &str) -> bool {
    let letters = cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    NAME_HEADINGS.contains(&letters.trim_end_matches('s'))
}

/// Whether `cell` has `name` as a word of its own, as `Preferred name` does and `Username` does not.
fn has_word_name(cell: &str) -> bool {
    cell.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| word == "name")
}

/// The name in `row`: its cells in these `columns` with spaces between them, or if no columns are
/// given, all its cells with commas between them.
fn name_in(row: &StringRecord, columns: Option<&[usize]>) -> String {
    let mut cells: Vec<&str> = match columns {
        Some(columns) => columns.iter().filter_map(|&index| row.get(index)).collect(),
        None => row.iter().collect(),
    };
    cells.retain(|cell| !cell.is_empty());
    let separator = if columns.is_some() { " " } else { ", " };
    cells.join(separator)
}

/// Refuses a `name` that could not head a page. The error gives the line of its `row`.
fn check_name(name: &str, row: &StringRecord) -> anyhow::Result<()> {
    let line = row.position().map_or(0, csv::Position::line);
    ensure!(
        !name.contains('\n'),
        "line {line} has a line break in a name, or a quote that is never closed"
    );
    ensure!(
        name.chars().count() <= LONGEST_NAME,
        "line {line} is too long for a name: the limit is {LONGEST_NAME} characters"
    );
    Ok(())
}
