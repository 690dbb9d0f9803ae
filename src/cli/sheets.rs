//! `plyboard sheets`: a homework page for each student, and the keys.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;

use super::output::Output;
use super::tree::shape_flags::ShapeFlags;
use crate::app::Usage;
use crate::lesson::{roster, sheets};
use crate::storage::file;
use crate::storage::locked_path::LockedPath;
use crate::text::{counted, printable, shown};

#[derive(Args)]
pub struct SheetsArgs {
    /// A file of names, one a line, or a spreadsheet's CSV
    roster: PathBuf,
    /// The folder for sheets.html and keys.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same secret gives each name the same tree [default: a new one, which the keys show]
    #[arg(long, value_name = "TEXT")]
    secret: Option<String>,
    #[command(flatten)]
    shape: ShapeFlags,
}

/// Writes both files. Any earlier one is kept as a copy, since its keys may still be needed.
pub fn run(args: &SheetsArgs, out: &mut Output) -> anyhow::Result<()> {
    let form = args.shape.form(sheets::MOST_LEAVES)?.unwrap_or_default();
    if !form.has_room() {
        return Err(Usage("this shape is too small for both a cut and a better order: raise --depth or --branching".into()).into());
    }
    let names =
        file::read(&args.roster).map_err(anyhow::Error::from).and_then(|text| roster::names(&text));
    let names = names.with_context(|| format!("cannot read {}", shown(&args.roster)))?;
    let secret =
        args.secret.as_deref().map_or_else(|| format!("{:016x}", rand::random::<u64>()), printable);
    let class = sheets::assign(&names, form, &secret);
    for (name, page, html) in [
        ("keys.html", "key", sheets::keys(&class, &secret)),
        ("sheets.html", "sheet", sheets::sheets(&class)),
    ] {
        let path = args.out.join(name);
        let write = || {
            fs::create_dir_all(&args.out)?;
            LockedPath::lock(&path)?.replace(html.as_bytes())
        };
        let kept = write().with_context(|| format!("cannot write {}", shown(&path)))?;
        writeln!(out, "Wrote {} to {}.{kept}", counted(class.len(), page), shown(&path))?;
    }
    Ok(writeln!(
        out,
        "The first is for {}, and the last for {}.",
        names[0],
        names[names.len() - 1]
    )?)
}
