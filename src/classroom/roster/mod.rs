//! Reading the students of a class, from a plain list or from a spreadsheet's CSV.
//!
//! Every row below the headings gives one student, or is reported, or makes the whole roster be refused.

mod headings;
mod layout;
mod table;

use anyhow::{bail, ensure};

use crate::text::printable;
pub use layout::NamedColumns;
use layout::{ASK_FOR_COLUMNS, Layout};
use table::{Row, TOP_ROWS};

/// The most students in a class.
const MOST_STUDENTS: usize = 1000;
/// The most characters in a name or an ID.
const LONGEST_NAME: usize = 120;
/// What a gradebook has in the place of a name in its own rows, in lower case.
const NOT_STUDENTS: [&str; 6] =
    ["total", "points possible", "points", "date", "average", "class average"];
/// How a ZIP archive starts. A spreadsheet's own file is one.
const ZIP_START: &str = "PK\u{3}\u{4}";

/// One student of a class.
#[derive(Clone, PartialEq)]
pub struct Student {
    /// The name, which may be empty if there is an ID. Those who share a name and have no ID are numbered.
    pub name: String,
    pub id: Option<String>,
}

/// The students of a roster, of whom there is at least one.
pub struct Roster {
    pub students: Vec<Student>,
    /// The line that was taken for the headings, if one was. No line up to it is a student's.
    pub heading_line: Option<u64>,
    /// The lines below the headings that are a gradebook's own, and not a student's.
    pub skipped_lines: Vec<u64>,
    /// The line and the numbered name of each student who shares a name with an earlier one, and has no ID.
    pub numbered: Vec<(u64, String)>,
}

impl Roster {
    /// Reads the roster `text`, in which a person may have `named` the columns.
    pub fn read(text: &str, named: &NamedColumns) -> anyhow::Result<Roster> {
        ensure!(!text.starts_with(ZIP_START), "it is a spreadsheet's workbook: save it as CSV");
        let top: Vec<Row> = table::rows(text).take(TOP_ROWS).collect();
        let layout = Layout::of(&top, named)?;
        let has_unclosed_quote = text.matches('"').count() % 2 == 1;
        // Canvas has rows with no name between its headings and this row.
        let points_possible =
            top.iter().find(|row| row.cell(0).eq_ignore_ascii_case("points possible"));

        let heading_line = top[..layout.rows_above].last().map(|row| row.line);
        let mut roster = Roster {
            students: Vec::new(),
            heading_line,
            skipped_lines: Vec::new(),
            numbered: Vec::new(),
        };
        for row in table::rows(text).skip(layout.rows_above) {
            let student = student_in(&row, &layout)?;
            let runs_on = has_unclosed_quote && row.cells.iter().any(|cell| cell.contains('\n'));
            ensure!(!runs_on, "line {} has a quote that is never closed", row.line);
            let is_canvas_own = student.name.is_empty()
                && points_possible.is_some_and(|points| row.line < points.line);
            let is_gradebooks_own = layout.rows_above > 0
                && NOT_STUDENTS.contains(&student.name.to_lowercase().as_str());
            if student.id.is_none() && (is_canvas_own || is_gradebooks_own) {
                roster.skipped_lines.push(row.line);
            } else {
                roster.add(student, row.line)?;
            }
            ensure!(
                roster.students.len() + roster.skipped_lines.len() <= MOST_STUDENTS,
                "it has more than {MOST_STUDENTS} names"
            );
        }
        ensure!(!roster.students.is_empty(), "it has no names");
        Ok(roster)
    }

    /// Adds the `student` of this `line`, who must be told apart from all the others.
    fn add(&mut self, mut student: Student, line: u64) -> anyhow::Result<()> {
        if student.id.is_some() {
            ensure!(
                !self.students.contains(&student),
                "line {line} has the name and the ID of an earlier line"
            );
        } else if student.name.is_empty() {
            bail!(
                "line {line} has no name and no ID: give it one, or name a column of IDs with --id"
            );
        }
        let name = student.name.clone();
        let mut number = 1;
        while self.students.contains(&student) {
            number += 1;
            student.name = format!("{name} ({number})");
        }
        if number > 1 {
            self.numbered.push((line, student.name.clone()));
        }
        self.students.push(student);
        Ok(())
    }

    /// What the sheet of `student` calls them. It has their ID only if their name does not tell them apart.
    pub fn label(&self, student: &Student) -> String {
        let has_namesake =
            self.students.iter().filter(|other| other.name == student.name).count() > 1;
        match &student.id {
            Some(id) if student.name.is_empty() => id.clone(),
            Some(id) if has_namesake => format!("{} ({id})", student.name),
            _ => student.name.clone(),
        }
    }
}

/// The student in `row` of a roster with this `layout`.
fn student_in(row: &Row, layout: &Layout) -> anyhow::Result<Student> {
    let name = if layout.names.is_empty() {
        whole_row_as_name(row)?
    } else {
        let is_too_wide = row.cells.iter().skip(layout.width).any(|cell| !cell.is_empty());
        ensure!(
            !is_too_wide,
            "line {} has more cells than the headings: put a name with a comma in quotes",
            row.line
        );
        let cells: Vec<&str> = layout.names.iter().map(|&index| row.cell(index)).collect();
        cells.join(" ")
    };
    let id = checked(layout.id.map_or("", |index| row.cell(index)), row.line)?;
    let name = checked(&name, row.line)?;
    ensure!(
        !name.contains('@'),
        "line {} has an address in the place of a name: mend it, or {ASK_FOR_COLUMNS}",
        row.line
    );
    Ok(Student { name, id: if id.is_empty() { None } else { Some(id) } })
}

/// The whole of `row` as a name, so that `Smith, Jo` needs no quotes. It is refused if it holds anything else.
fn whole_row_as_name(row: &Row) -> anyhow::Result<String> {
    let cells = row.filled();
    let is_like_a_name = |cell: &&str| {
        // A name may end in its number, as in `Jo (2)`.
        let name = cell.split_once(" (").map_or(*cell, |(name, _number)| name);
        !name.contains(char::is_numeric) && !is_letter_grade(name)
    };
    let is_name = cells.len() == 1 || (cells.len() == 2 && cells.iter().all(is_like_a_name));
    ensure!(
        is_name && !cells.concat().contains('\t'),
        "line {} has more than a name: {ASK_FOR_COLUMNS}",
        row.line
    );
    Ok(cells.join(", "))
}

/// Whether `cell` is a grade in letters, such as `B+` or `Pass`.
fn is_letter_grade(cell: &str) -> bool {
    const GRADES: [&str; 14] = [
        "a",
        "b",
        "c",
        "d",
        "e",
        "f",
        "hd",
        "cr",
        "pass",
        "fail",
        "merit",
        "credit",
        "distinction",
        "absent",
    ];
    GRADES.contains(&cell.trim_end_matches(['+', '-', '*']).to_lowercase().as_str())
}

/// The name or the ID `text`, with single spaces and fit to show. It is refused if it could not head a page.
fn checked(text: &str, line: u64) -> anyhow::Result<String> {
    ensure!(
        !text.contains('\n'),
        "line {line} has a line break in a name, or a quote that is never closed"
    );
    ensure!(
        text.chars().count() <= LONGEST_NAME,
        "line {line} is too long for a name: the limit is {LONGEST_NAME} characters"
    );
    Ok(printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
}
