//! `plyboard sheets`: a worksheet for each student of a class, and the keys to them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use plyboard::Ties;
use serde_json::{Value, json};

use super::output::Output;
use super::tree::shape_flags::ShapeFlags;
use super::values::ties;
use crate::app::Usage;
use crate::classroom::roster::{NamedColumns, Roster};
use crate::classroom::worksheets;
use crate::storage::file;
use crate::storage::locked_path::LockedPath;
use crate::text::{counted, printable, printable_path};

#[derive(Args)]
pub struct SheetsArgs {
    /// A file of names, one a line, or a spreadsheet's CSV
    roster: PathBuf,
    /// The folder for sheets.html, keys.html and answers.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same secret gives each student the same tree [default: a new one, which keys.html shows]
    #[arg(long, value_name = "TEXT")]
    secret: Option<String>,
    /// The columns of names, by heading or by number, such as "First,Last"
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    columns: Vec<String>,
    /// The column of IDs, which tell students with one name apart
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Cut when α ≥ β, or search on until α > β
    #[arg(long, value_parser = ties(), default_value = "cut")]
    ties: Ties,
    /// Print the students and the secret, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shape: ShapeFlags,
}

/// Runs `plyboard sheets`: writes the keys and the worksheets for the students of the roster.
pub fn run(args: &SheetsArgs, out: &mut Output) -> anyhow::Result<()> {
    let shape = args.shape.tree_shape(worksheets::MOST_LEAVES)?;
    if !shape.can_cut_and_reorder() {
        let why = "a tree this small cannot have both something to cut and something to reorder";
        bail!(Usage(format!("{why}: raise --depth or --branching")));
    }
    let roster = read_roster(args)
        .with_context(|| format!("cannot read {}", printable_path(&args.roster)))?;
    let secret = match &args.secret {
        Some(secret) => printable(secret),
        None => format!("{:032x}", rand::random::<u128>()),
    };
    let class = worksheets::assign(&roster, shape, &secret);

    let files = [
        ("keys.html", counted(class.len(), "key"), worksheets::keys_html(&class, &secret)),
        ("answers.html", "all the answers".into(), worksheets::answers_html(&class)),
        (
            "sheets.html",
            counted(class.len(), "worksheet"),
            worksheets::worksheets_html(&class, args.ties),
        ),
    ];
    let mut report = Vec::new();
    for (file_name, content, html) in files {
        let path = args.out.join(file_name);
        let backup_note = write_file(&args.out, &path, &html)
            .with_context(|| format!("cannot write {}", printable_path(&path)))?;
        report.push(format!("Wrote {content} to {}.{backup_note}", printable_path(&path)));
    }
    if args.json {
        let students: Vec<Value> = roster
            .students
            .iter()
            .map(|student| json!({ "name": student.name, "id": student.id }))
            .collect();
        return out.json(&json!({ "students": students, "skipped_lines": roster.skipped_lines, "secret": secret }));
    }
    if let Some(line) = roster.heading_line {
        report.push(format!("Line {line} has the headings, and the students are below it."));
    }
    for line in &roster.skipped_lines {
        report.push(format!("Line {line} is the gradebook's own, and has no sheet."));
    }
    for (line, name) in &roster.numbered {
        report.push(format!("Line {line} shares a name and has no ID, so it is {name}. For a new copy, give that name."));
    }
    // This shows at a glance whether a heading was taken for a student.
    let first = &class[0].label;
    let last = &class[class.len() - 1].label;
    report.push(format!("The first page is for {first}, and the last for {last}."));
    Ok(writeln!(out, "{}", report.join("\n"))?)
}

/// Reads the roster that `args` name.
fn read_roster(args: &SheetsArgs) -> anyhow::Result<Roster> {
    let named = NamedColumns { names: args.columns.clone(), id: args.id.clone() };
    Roster::read(&file::read(&args.roster)?, &named)
}

/// Writes `html` to `path`, which is in `folder`. An earlier file is kept as a copy, since its keys
/// may still be needed. Returns a sentence that says so, or nothing if there was no such file.
fn write_file(folder: &Path, path: &Path, html: &str) -> anyhow::Result<String> {
    fs::create_dir_all(folder)?;
    LockedPath::lock(path)?.replace(html.as_bytes())
}
