//! Showing the marks of a student, and the table of a class.

use std::io::Write;

use plyboard::Ties;
use serde_json::{Value, json};
use textwrap::core::display_width;

use crate::classroom::grading::protocol::{answer_json, answer_text, request};
use crate::classroom::grading::{Failure, Marks};
use crate::classroom::tree_position::TreePosition;
use crate::cli::output::Output;
use crate::text::{clipped, counted, padded};

/// The most characters of a program's wrong answer that are shown.
const LONGEST_ANSWER: usize = 200;
/// The columns of a class's CSV after the student's name. Each is a field of a report's JSON.
const COLUMNS: [&str; 8] =
    ["mark", "passed", "values_right", "leaves_right", "total", "seed", "diagnosis", "feedback"];

/// The marks that a program got on the trees of a seed, under one rule for ties.
pub struct Report {
    pub marks: Marks,
    pub seed: u64,
    pub ties: Ties,
}

impl Report {
    /// All that the student is told.
    pub fn feedback(&self) -> String {
        let Marks { total, values_right, leaves_right, passed, mark, .. } = self.marks;
        let mut lines = vec![
            format!("Passed {passed} of {}, seed {}.", counted(total, "tree"), self.seed),
            format!(
                "Mark: {mark} of 100. The value was right in {values_right}, and the leaves in {leaves_right}."
            ),
        ];
        if let Some(failure) = &self.marks.failure {
            lines.extend(self.explanation(failure));
        }
        lines.join("\n")
    }

    /// The lines that name a `failure`, say how to mend it, and give the smallest tree that shows it.
    fn explanation(&self, failure: &Failure) -> Vec<String> {
        let heading = if failure.given.is_some() {
            "The smallest tree that shows it"
        } else {
            "The tree that it was asked"
        };
        let mut lines = vec![
            format!("Diagnosis: {}", failure.diagnosis),
            failure.advice.clone(),
            format!("\n{heading}:"),
            format!("  {}", request(&failure.tree)),
            format!("  Expected: {}", answer_text(&failure.expected)),
        ];
        if let Some(given) = &failure.given {
            lines.push(format!("  Given:    {}", clipped(&answer_text(given), LONGEST_ANSWER)));
        }
        let tree = TreePosition::new(&failure.tree).text();
        let flag = if self.ties == Ties::Search { " --ties search" } else { "" };
        lines.push(format!("To step through it: plyboard tree \"{tree}\"{flag}"));
        lines
    }

    /// This report as JSON.
    pub fn json(&self) -> Value {
        let marks = &self.marks;
        let failure = marks.failure.as_ref();
        json!({
            "mark": marks.mark,
            "passed": marks.passed,
            "values_right": marks.values_right,
            "leaves_right": marks.leaves_right,
            "total": marks.total,
            "diagnosis": failure.map(|failure| &failure.diagnosis),
            "advice": failure.map(|failure| &failure.advice),
            "smallest": failure.map(smallest_json),
            "seed": self.seed,
            "feedback": self.feedback(),
        })
    }
}

/// The JSON of the smallest tree that shows a `failure`, with the right answer and the program's.
fn smallest_json(failure: &Failure) -> Value {
    json!({
        "request": request(&failure.tree),
        "expected": answer_json(&failure.expected),
        "given": failure.given.as_ref().map(answer_json),
    })
}

/// Prints each student's name and report as a JSON array.
pub fn print_json(reports: &[(&str, Report)], out: &mut Output) -> anyhow::Result<()> {
    let mut items = Vec::new();
    for (student, report) in reports {
        let mut item = report.json();
        item["student"] = json!(student);
        items.push(item);
    }
    out.json(&items)
}

/// Prints each student's name and report as a row of CSV, under headings.
pub fn print_csv(reports: &[(&str, Report)], out: &mut Output) -> anyhow::Result<()> {
    out.csv_row(["student"].into_iter().chain(COLUMNS))?;
    for (student, report) in reports {
        let fields = report.json();
        let cells = COLUMNS.map(|column| match &fields[column] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            number => number.to_string(),
        });
        out.csv_row([student.to_string()].into_iter().chain(cells))?;
    }
    Ok(())
}

/// Prints a line for each student, with their mark on the trees of `seed` and what is wrong.
pub fn print_table(reports: &[(&str, Report)], seed: u64, out: &mut Output) -> anyhow::Result<()> {
    const HEADING: &str = "Student";
    let width =
        reports.iter().map(|(student, _)| display_width(student)).fold(HEADING.len(), usize::max);
    writeln!(out, "{HEADING:width$}  Mark  Diagnosis")?;
    for (student, Report { marks, .. }) in reports {
        let diagnosis = marks.failure.as_ref().map_or("passed", |failure| &failure.diagnosis);
        writeln!(out, "{}  {:>4}  {diagnosis}", padded(student, width), marks.mark)?;
    }
    let students = counted(reports.len(), "student");
    writeln!(out, "\n{students}, seed {seed}. --csv and --json have each one's feedback.")?;
    Ok(())
}
