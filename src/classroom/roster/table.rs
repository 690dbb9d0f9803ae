//! Splitting the text of a roster into rows and cells.

use csv::StringRecord;

/// How many of the first rows may be a title or the headings.
pub const TOP_ROWS: usize = 9;

/// One row of a roster.
pub struct Row {
    /// The line of the file that it starts on, from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    /// The cell at `index`, which is empty if the row is too short to have it.
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }
}

/// The rows of `text` that hold anything. Its cells are split by commas, semicolons or tabs, whichever
/// splits the most of its first rows. Names often have commas, so a comma loses a tie.
pub fn rows(text: &str) -> impl Iterator<Item = Row> {
    let rows_split_by =
        |delimiter| split(text, delimiter).take(TOP_ROWS).filter(|row| row.cells.len() > 1).count();
    let delimiter =
        [b',', b';', b'\t'].into_iter().max_by_key(|&delimiter| rows_split_by(delimiter));
    split(text, delimiter.unwrap_or(b','))
}

/// The rows of `text` that hold anything, split into cells at each `delimiter`.
fn split(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let records = reader.into_records().flatten().filter(|record| !is_wrapping(record));
    records.map(move |record| Row {
        line: first_line(&record, text),
        cells: record.iter().map(String::from).collect(),
    })
}

/// Whether `record` is no part of the roster: it is empty, a chat's code fence, or Excel's `sep=` line.
fn is_wrapping(record: &StringRecord) -> bool {
    let text = record.as_slice();
    text.is_empty() || text.starts_with("```") || text.starts_with("sep=")
}

/// The line of `text` that `record` starts on. The reader's own position is before any blank lines.
fn first_line(record: &StringRecord, text: &str) -> u64 {
    let Some(position) = record.position() else { return 0 };
    let blank_lines = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n');
    position.line() + blank_lines.count() as u64
}
