//! `plyboard sheets`: a worksheet for each student of a class, and the keys to them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;

use super::output::Output;
use super::tree::shape_flags::ShapeFlags;
use crate::app::Usage;
use crate::classroom::worksheets::{self, roster};
use crate::storage::file;
use crate::storage::locked_path::LockedPath;
use crate::text::{counted, printable, printable_path};

#[derive(Args)]
pub struct SheetsArgs {
    /// A file of names, one a line, or a spreadsheet's CSV
    roster: PathBuf,
    /// The folder for sheets.html and keys.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same secret gives each name the same tree [default: a new one, which keys.html shows]
    #[arg(long, value_name = "TEXT")]
    secret: Option<String>,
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
    let names = read_names(&args.roster)
        .with_context(|| format!("cannot read {}", printable_path(&args.roster)))?;
    let secret = match &args.secret {
        Some(secret) => printable(secret),
        None => format!("{:016x}", rand::random::<u64>()),
    };
    let class = worksheets::assign(&names, shape, &secret);

    let files = [
        ("keys.html", "key", worksheets::keys_html(&class, &secret)),
        ("sheets.html", "worksheet", worksheets::worksheets_html(&class)),
    ];
    for (file_name, kind_of_page, html) in files {
        let path = args.out.join(file_name);
        let backup_note = write_file(&args.out, &path, &html)
            .with_context(|| format!("cannot write {}", printable_path(&path)))?;
        let pages = counted(class.len(), kind_of_page);
        writeln!(out, "Wrote {pages} to {}.{backup_note}", printable_path(&path))?;
    }
    // This shows at a glance whether a heading was taken for a student.
    writeln!(
        out,
        "The first page is for {}, and the last for {}.",
        names[0],
        names[names.len() - 1]
    )?;
    Ok(())
}

/// The students' names in the roster at `path`. There is at least one.
fn read_names(path: &Path) -> anyhow::Result<Vec<String>> {
    let text = file::read(path)?;
    roster::names(&text)
}

/// Writes `html` to `path`, which is in `folder`. An earlier file is kept as a copy, since its keys
/// may still be needed. Returns a sentence that says so, or nothing if there was no such file.
fn write_file(folder: &Path, path: &Path, html: &str) -> anyhow::Result<String> {
    fs::create_dir_all(folder)?;
    LockedPath::lock(path)?.replace(html.as_bytes())
}
