//! `plyboard puzzle`: positions with one winning move.

use std::io::{self, IsTerminal, Write};

use anyhow::ensure;
use clap::Args;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::start::front_end;
use super::values::positive;
use crate::launch::{Launch, Opening};
use crate::play::any::each_game;
use crate::play::controller::first_puzzle;
use crate::play::games::Playable;
use crate::play::puzzle::deck::{Deck, Progress};
use crate::play::value::exact_label;
use crate::record::folder;
use crate::record::saver::Saver;
use crate::text::counted;

#[derive(Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzles, apart from your progress
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Print this many different puzzles, with their answers
    #[arg(long, value_name = "N", value_parser = positive(), conflicts_with = "plain")]
    count: Option<usize>,
    /// Print them for programs
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Plays a series of puzzles, or prints some.
pub fn run(args: &PuzzleArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    if args.count.is_some() || args.json {
        return each_game!(args.game.session()?, session => list(*session.position(), seed, args, out));
    }
    let (mut saver, mut warnings) = (Saver::default(), Vec::new());
    // Puzzles are not saved, but a game begun from the new-game dialog is.
    saver.folder = folder::location().ok().filter(|_| io::stdin().is_terminal());
    saver.puzzle_folder = folder::location().ok().filter(|_| args.seed.is_none());
    let first = each_game!(args.game.session()?, session => first_puzzle(*session.position(), seed, &saver, &mut warnings)?);
    let opening = Opening::Play(Box::new(first));
    front_end(Launch { opening, saver, coach: false, remind: false, warnings }, args.plain, out)
}

/// Prints different puzzles, with their answers.
fn list<G: Playable>(
    origin: G,
    seed: u64,
    args: &PuzzleArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let count = args.count.unwrap_or(1);
    let puzzles = Deck::new(origin, Progress::default(), seed)?.several(count);
    ensure!(
        puzzles.len() == count,
        "found only {} under these rules",
        counted(puzzles.len(), "puzzle")
    );
    let mut entries = Vec::new();
    for found in puzzles {
        let (position, best) = (found.position.to_string(), found.position.write_move(found.best));
        match found.value.margin() {
            _ if !args.json => writeln!(out, "{position}  {best} {}", exact_label(found.value))?,
            Some(margin) => {
                entries.push(json!({ "position": position, "best": best, "margin": margin }))
            }
            None => entries
                .push(json!({ "position": position, "best": best, "plies": found.value.plies() })),
        }
    }
    if args.json { out.json(&entries) } else { Ok(()) }
}
