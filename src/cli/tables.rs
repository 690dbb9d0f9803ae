//! `plyboard tables`: listing and building the stored endgame tables.

use std::io::Write;

use anyhow::Context;
use clap::{Args, ValueEnum};
use plyboard::{BoardSize, Limit, Tables};
use serde_json::json;

use super::output::Output;
use super::progress;
use super::values::{threads, use_threads};
use crate::analysis::endings::MOST_PIECES;
use crate::app::Usage;
use crate::rules::options::GameKind;
use crate::storage::cache;
use crate::text::printable_path;

/// The boards that have tables.
const SIZES: [BoardSize; 2] = [BoardSize::Six, BoardSize::Eight];

/// A value of `--size`.
#[derive(Clone, Copy, ValueEnum)]
enum TabledSize {
    #[value(name = "6")]
    Six,
    #[value(name = "8")]
    Eight,
}

#[derive(Args)]
pub struct TablesArgs {
    /// Build and store the tables of this board
    #[arg(long)]
    size: Option<TabledSize>,
    /// Build them for up to this many pieces, 2 to 6; six on 8x8 takes minutes [default: 6 on 6x6, 5 on 8x8]
    #[arg(long, value_name = "N", requires = "size")]
    pieces: Option<u32>,
    /// How many threads build the six-piece table of 8x8 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads(), requires = "size")]
    threads: Option<usize>,
    /// Read every stored table, and list only those that are undamaged
    #[arg(long)]
    check: bool,
    /// Print JSON, for programs to read
    #[arg(long)]
    json: bool,
}

/// Builds what the flags ask for, and then says what is stored.
pub fn run(args: &TablesArgs, out: &mut Output) -> anyhow::Result<()> {
    if let Some(board) = args.size {
        let size = match board {
            TabledSize::Six => BoardSize::Six,
            TabledSize::Eight => BoardSize::Eight,
        };
        let pieces = args.pieces.unwrap_or(Tables::most_pieces(size));
        if !(2..=MOST_PIECES).contains(&pieces) {
            let name = GameKind::Checkers(size).short_name();
            return Err(Usage(format!("--pieces must be 2 to {MOST_PIECES} on {name}")).into());
        }
        use_threads(args.threads)?;
        build(size, pieces)?;
    }
    if args.json { print_json(args, out) } else { print_text(args, out) }
}

/// Builds and stores each table of up to `most` pieces that is missing or damaged.
fn build(size: BoardSize, most: u32) -> anyhow::Result<()> {
    let tables = Tables::default();
    let limit = Limit::default();
    let folder = cache::location()?;
    let unwritable = || format!("cannot store the table in {}", printable_path(&folder));
    let percent_done = || tables.progress(size).map_or(String::new(), progress::percent);
    for pieces in 2..=most {
        let doing = format!("Building the {pieces}-piece table");
        if cache::stays_on_disk(size, pieces) {
            let path = cache::path(size, pieces)?;
            let work = || tables.build_six_pieces(&path, &limit);
            progress::during(&doing, &limit, work, percent_done).with_context(unwritable)?;
        } else if cache::read(&tables, size, pieces).is_err() {
            let work = || tables.build(size, pieces, &limit);
            progress::during(&doing, &limit, work, percent_done)?;
            let bytes = tables.bytes(size, pieces).unwrap_or_default();
            cache::write(size, pieces, bytes).with_context(unwritable)?;
        }
    }
    Ok(())
}

/// A table that is stored.
struct StoredTable {
    pieces: u32,
    bytes: u64,
}

/// Every stored table of a board, the smallest first. With `--check`, damaged ones are left out.
fn stored_tables(size: BoardSize, args: &TablesArgs) -> Vec<StoredTable> {
    let mut stored = Vec::new();
    for pieces in 2..=MOST_PIECES {
        let Some(bytes) = cache::stored_len(size, pieces) else { continue };
        if !args.check || cache::is_sound(size, pieces) {
            stored.push(StoredTable { pieces, bytes });
        }
    }
    stored
}

/// Prints the folder of the tables, and each table that is stored, as JSON.
fn print_json(args: &TablesArgs, out: &mut Output) -> anyhow::Result<()> {
    let folder = cache::location()?;
    let mut tables = Vec::new();
    for size in SIZES {
        for StoredTable { pieces, bytes } in stored_tables(size, args) {
            tables.push(json!({ "size": size.width(), "pieces": pieces, "bytes": bytes }));
        }
    }
    out.json(&json!({ "folder": folder.to_string_lossy(), "tables": tables }))
}

/// Says which tables are stored, where they are, and how to get the rest.
fn print_text(args: &TablesArgs, out: &mut Output) -> anyhow::Result<()> {
    writeln!(out, "Endgame tables are kept in {}", printable_path(&cache::location()?))?;
    for size in SIZES {
        let stored = stored_tables(size, args);
        writeln!(out, "{}: {}", GameKind::Checkers(size).short_name(), summary(&stored))?;
        if let Some(advice) = advice(size, &stored)? {
            writeln!(out, "  {advice}")?;
        }
    }
    Ok(())
}

/// The pieces in each of the `stored` tables, and the room that they take together.
fn summary(stored: &[StoredTable]) -> String {
    if stored.is_empty() {
        return "none".into();
    }
    let counts: Vec<String> = stored.iter().map(|table| table.pieces.to_string()).collect();
    let bytes: u64 = stored.iter().map(|table| table.bytes).sum();
    format!("{} pieces, {:.1} MB", counts.join(", "), bytes as f64 / 1e6)
}

/// A sentence on how to get the tables of a board that are not among the `stored` ones, if any are not.
fn advice(size: BoardSize, stored: &[StoredTable]) -> anyhow::Result<Option<String>> {
    let has = |pieces| stored.iter().any(|table| table.pieces == pieces);
    let command = |pieces| format!("`plyboard tables --size {} --pieces {pieces}`", size.width());
    let usual_most = Tables::most_pieces(size);
    let advice = if !(2..=usual_most).all(has) {
        format!("{} builds the rest.", command(usual_most))
    } else if has(MOST_PIECES) {
        return Ok(None);
    } else if cache::path(size, MOST_PIECES)?.exists() {
        format!("The six-piece table is unfinished or damaged. {} mends it.", command(MOST_PIECES))
    } else {
        format!("{} adds the six-piece table, which takes some minutes.", command(MOST_PIECES))
    };
    Ok(Some(advice))
}
