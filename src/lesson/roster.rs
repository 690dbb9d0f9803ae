//! The names of a class, from a plain list or a spreadsheet's CSV.

use anyhow::{bail, ensure};

use crate::text::printable;

/// The most students, and the most characters of a name.
const MOST_NAMES: usize = 1000;
const LONGEST_NAME: usize = 120;

/// Whether `cell` heads a column of names.
fn is_heading(cell: &str) -> bool {
    const KINDS: [&str; 11] = [
        "", "student", "students", "full", "first", "last", "given", "family", "sur", "fore",
        "pupil",
    ];
    let letters: String = cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let kind = letters.strip_suffix("names").or(letters.strip_suffix("name"));
    kind.is_some_and(|kind| KINDS.contains(&kind))
        || ["student", "students", "pupil"].contains(&&*letters)
}

/// A name for each row of `text` that has one. Under headings it is the columns of names, and
/// otherwise the whole row, so that `Smith, Jo` needs no quotes.
pub fn names(text: &str) -> anyhow::Result<Vec<String>> {
    ensure!(!text.starts_with("PK\u{3}\u{4}"), "it is a workbook: save it as CSV");
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let delimiter =
        [b'\t', b';'].into_iter().find(|&it| first.contains(char::from(it))).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    let (mut columns, mut names) = (Vec::new(), Vec::new());
    for row in builder.from_reader(text.as_bytes()).into_records() {
        let row = row?;
        let line = row.position().map_or(0, csv::Position::line);
        if names.is_empty() && columns.is_empty() && row.iter().any(is_heading) {
            columns = row.iter().map(is_heading).collect();
            continue;
        }
        let is_name =
            |at: usize| columns.is_empty() || columns == [true] || columns.get(at) == Some(&true);
        let cells = row.iter().enumerate().filter(|&(at, cell)| is_name(at) && !cell.is_empty());
        let gap = if columns.len() > 1 { " " } else { ", " };
        match Vec::from_iter(cells.map(|(_, cell)| cell)).join(gap) {
            name if name.contains('\n') => {
                bail!("line {line} has a quote that is not closed there")
            }
            name if name.chars().count() > LONGEST_NAME => {
                bail!("line {line} is too long for a name: the limit is {LONGEST_NAME} characters")
            }
            name => names.extend((!name.is_empty()).then(|| printable(&name))),
        }
        ensure!(names.len() <= MOST_NAMES, "it has more than {MOST_NAMES} names");
    }
    ensure!(!names.is_empty(), "it has no names");
    Ok(names)
}
