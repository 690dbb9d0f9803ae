//! `plyboard tables`: listing and building the stored endgame tables.

use std::io::Write;

use anyhow::Context;
use clap::{ArgGroup, Args, ValueEnum};
use plyboard::{BoardSize, CheckersRules, Limit, TableKind, Tables, Variant};
use serde_json::json;

use super::output::Output;
use super::progress;
use super::values::{threads, use_threads, variant};
use crate::analysis::endings::MOST_PIECES;
use crate::app::Usage;
use crate::rules::options::GameKind;
use crate::storage::cache;
use crate::text::printable_path;

/// A value of `--size`.
#[derive(Clone, Copy, ValueEnum)]
enum TabledSize {
    #[value(name = "6")]
    Six,
    #[value(name = "8")]
    Eight,
}

#[derive(Args)]
#[command(group = ArgGroup::new("wanted").args(["size", "rules"]).multiple(true))]
pub struct TablesArgs {
    /// Build and store the tables of this board
    #[arg(long)]
    size: Option<TabledSize>,
    /// Build and store the 8x8 tables of these rules: english, pool, russian or brazilian
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true)]
    rules: Option<Variant>,
    /// Build them for up to this many pieces, 2 to 6; six on 8x8 takes minutes [default: 6 on 6x6, 5 on 8x8, 4 under other --rules]
    #[arg(long, value_name = "N", requires = "wanted")]
    pieces: Option<u32>,
    /// How many threads build the six-piece table of 8x8 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads(), requires = "wanted")]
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
    if args.size.is_some() || args.rules.is_some() {
        let kind = wanted_kind(args)?;
        let pieces = args.pieces.unwrap_or(kind.most_pieces());
        let most = kind.largest_table();
        if !(2..=most).contains(&pieces) {
            return Err(Usage(format!("--pieces must be 2 to {most} on {}", name(kind))).into());
        }
        use_threads(args.threads)?;
        build(kind, pieces)?;
    }
    if args.json { print_json(args, out) } else { print_text(args, out) }
}

/// The kind of table that `--size` and `--rules` ask for.
fn wanted_kind(args: &TablesArgs) -> Result<TableKind, Usage> {
    let size = match args.size {
        Some(TabledSize::Six) => BoardSize::Six,
        Some(TabledSize::Eight) | None => BoardSize::Eight,
    };
    let variant = args.rules.unwrap_or_default();
    let kind = TableKind::of(CheckersRules::new(size).with_variant(variant));
    kind.ok_or_else(|| Usage(format!("{variant} has tables only on 8x8")))
}

/// What the tables of this `kind` are listed as, such as `8x8` or `8x8 Russian draughts`.
fn name(kind: TableKind) -> String {
    let board = GameKind::Checkers(kind.size()).short_name();
    if kind.variant() == Variant::English { board } else { format!("{board} {}", kind.variant()) }
}

/// Builds and stores each table of up to `most` pieces that is missing or damaged.
fn build(kind: TableKind, most: u32) -> anyhow::Result<()> {
    let tables = Tables::default();
    let limit = Limit::default();
    let folder = cache::location()?;
    let unwritable = || format!("cannot store the table in {}", printable_path(&folder));
    let percent_done = || tables.progress(kind).map_or(String::new(), progress::percent);
    for pieces in 2..=most {
        let doing = format!("Building the {pieces}-piece table");
        if cache::stays_on_disk(kind, pieces) {
            let path = cache::path(kind, pieces)?;
            let work = || tables.build_six_pieces(&path, &limit);
            progress::during(&doing, &limit, work, percent_done).with_context(unwritable)?;
        } else if cache::read(&tables, kind, pieces).is_err() {
            let work = || tables.build(kind, pieces, &limit);
            progress::during(&doing, &limit, work, percent_done)?;
            let bytes = tables.bytes(kind, pieces).unwrap_or_default();
            cache::write(kind, pieces, bytes).with_context(unwritable)?;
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
fn stored_tables(kind: TableKind, args: &TablesArgs) -> Vec<StoredTable> {
    let mut stored = Vec::new();
    for pieces in 2..=MOST_PIECES {
        let Some(bytes) = cache::stored_len(kind, pieces) else { continue };
        if !args.check || cache::is_sound(kind, pieces) {
            stored.push(StoredTable { pieces, bytes });
        }
    }
    stored
}

/// Prints the folder of the tables, and each table that is stored, as JSON.
fn print_json(args: &TablesArgs, out: &mut Output) -> anyhow::Result<()> {
    let folder = cache::location()?;
    let mut tables = Vec::new();
    for kind in TableKind::ALL {
        for StoredTable { pieces, bytes } in stored_tables(kind, args) {
            let mut table =
                json!({ "size": kind.size().width(), "pieces": pieces, "bytes": bytes });
            if kind.variant() != Variant::English {
                table["rules"] = kind.variant().key().into();
            }
            tables.push(table);
        }
    }
    out.json(&json!({ "folder": folder.to_string_lossy(), "tables": tables }))
}

/// Says which tables are stored, where they are, and how to get the rest.
fn print_text(args: &TablesArgs, out: &mut Output) -> anyhow::Result<()> {
    writeln!(out, "Endgame tables are kept in {}", printable_path(&cache::location()?))?;
    for kind in TableKind::ALL {
        let stored = stored_tables(kind, args);
        // The tables of the other variants are all quick ones, which nobody has to ask for.
        let is_english = kind.variant() == Variant::English;
        if is_english || !stored.is_empty() {
            writeln!(out, "{}: {}", name(kind), summary(&stored))?;
        }
        if is_english && let Some(advice) = advice(kind, &stored)? {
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
fn advice(kind: TableKind, stored: &[StoredTable]) -> anyhow::Result<Option<String>> {
    let has = |pieces| stored.iter().any(|table| table.pieces == pieces);
    let command =
        |pieces| format!("`plyboard tables --size {} --pieces {pieces}`", kind.size().width());
    let usual_most = kind.most_pieces();
    let advice = if !(2..=usual_most).all(has) {
        format!("{} builds the rest.", command(usual_most))
    } else if has(MOST_PIECES) {
        return Ok(None);
    } else if cache::path(kind, MOST_PIECES)?.exists() {
        format!("The six-piece table is unfinished or damaged. {} mends it.", command(MOST_PIECES))
    } else {
        format!("{} adds the six-piece table, which takes some minutes.", command(MOST_PIECES))
    };
    Ok(Some(advice))
}
