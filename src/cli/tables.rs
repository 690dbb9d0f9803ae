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
use crate::text::shown;

/// A board that has tables.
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
    /// Up to this many pieces: 2 to 6. Six on 8x8 take minutes [default: 6 on 6x6, 5 on 8x8]
    #[arg(long, value_name = "N", requires = "size")]
    pieces: Option<u32>,
    /// The threads that build six pieces on 8x8 [default: every core]
    #[arg(long, value_name = "N", value_parser = threads(), requires = "size")]
    threads: Option<usize>,
    /// Print for programs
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
    list(args.json, out)
}

/// Builds and stores each table of up to `most` pieces that is missing or damaged.
fn build(size: BoardSize, most: u32) -> anyhow::Result<()> {
    let (tables, limit, folder) = (Tables::default(), Limit::default(), cache::location()?);
    let unwritable = || format!("cannot store the table in {}", shown(&folder));
    for pieces in 2..=most {
        let doing = format!("Building the {pieces}-piece table");
        let poll = || tables.progress(size).map_or(String::new(), progress::percent);
        if cache::stays_on_disk(size, pieces) {
            let path = cache::path(size, pieces)?;
            progress::during(&doing, &limit, || tables.build_six_pieces(&path, &limit), poll)
                .with_context(unwritable)?;
        } else if cache::read(&tables, size, pieces).is_err() {
            progress::during(&doing, &limit, || tables.build(size, pieces, &limit), poll)?;
            cache::write(size, pieces, tables.bytes(size, pieces).unwrap_or_default())
                .with_context(unwritable)?;
        }
    }
    Ok(())
}

/// The pieces and the bytes of each sound table that is stored for `size`.
fn stored(size: BoardSize) -> Vec<(u32, u64)> {
    let bytes = |pieces| {
        if cache::stays_on_disk(size, pieces) {
            return Tables::check_six_pieces(&cache::path(size, pieces).ok()?).ok();
        }
        let tables = Tables::default();
        cache::read(&tables, size, pieces).ok()?;
        Some(tables.bytes(size, pieces)?.len() as u64)
    };
    (2..=MOST_PIECES).filter_map(|pieces| Some((pieces, bytes(pieces)?))).collect()
}

/// Says which tables are stored, where, and how to get the rest.
fn list(as_json: bool, out: &mut Output) -> anyhow::Result<()> {
    let folder = cache::location()?;
    let boards = [BoardSize::Six, BoardSize::Eight].map(|size| (size, stored(size)));
    if as_json {
        let tables = boards.iter().flat_map(|(size, stored)| {
            let entry = |&(pieces, bytes)| json!({ "size": size.width(), "pieces": pieces, "bytes": bytes });
            stored.iter().map(entry)
        });
        let tables: Vec<_> = tables.collect();
        return out.json(&json!({ "folder": folder.to_string_lossy(), "tables": tables }));
    }
    writeln!(out, "Endgame tables are kept in {}", shown(&folder))?;
    for (size, stored) in boards {
        let (name, most) = (GameKind::Checkers(size).short_name(), Tables::most_pieces(size));
        let counts: Vec<_> = stored.iter().map(|(pieces, _)| pieces.to_string()).collect();
        let megabytes = stored.iter().map(|&(_, bytes)| bytes).sum::<u64>() as f64 / 1e6;
        match stored.len() {
            0 => writeln!(out, "{name}: none")?,
            _ => writeln!(out, "{name}: {} pieces, {megabytes:.1} MB", counts.join(", "))?,
        }
        let command =
            |pieces| format!("`plyboard tables --size {} --pieces {pieces}`", size.width());
        let lacks = |pieces| stored.iter().all(|&(stored, _)| stored != pieces);
        if (2..=most).any(lacks) {
            writeln!(out, "  {} builds the rest.", command(most))?;
        } else if lacks(MOST_PIECES) && cache::path(size, MOST_PIECES)?.exists() {
            writeln!(
                out,
                "  Six pieces are unfinished or damaged. {} mends that.",
                command(MOST_PIECES)
            )?;
        } else if lacks(MOST_PIECES) {
            writeln!(out, "  {} adds six pieces, in some minutes.", command(MOST_PIECES))?;
        }
    }
    Ok(())
}
