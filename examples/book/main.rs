//! Makes the opening books that are built into the program. See docs/books.md.

mod checkers;

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::Parser;

/// Makes an opening book, on every core.
#[derive(Parser)]
enum Making {
    /// Solves the openings of Kalah.
    Kalah {
        /// The book's file.
        out: PathBuf,
    },
    /// Grows the book of 8x8 checkers.
    Checkers {
        /// The book's file.
        out: PathBuf,
        /// The file that keeps every search, so that a later run goes on from there.
        searches: PathBuf,
        /// How many positions should have been searched in the end.
        positions: usize,
    },
}

/// Makes the book that the command line names.
fn main() -> anyhow::Result<()> {
    let (out, book) = match Making::parse() {
        Making::Kalah { out } => {
            let report = |size, unsolved| println!("{size} positions; solving {unsolved} more");
            (out, plyboard::make_kalah_book(report).context("there is too little memory")?)
        }
        Making::Checkers { out, searches, positions } => {
            (out, checkers::make(&searches, positions)?)
        }
    };
    fs::write(&out, book).with_context(|| format!("cannot write {}", out.display()))
}
