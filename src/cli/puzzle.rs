//! `plyboard puzzle`: positions with one winning move.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::start::front_end;
use super::values::positive;
use crate::analysis::endings::Endings;
use crate::analysis::value::exact_label;
use crate::desk::Desk;
use crate::game::controller::AnyController;
use crate::puzzle::Puzzles;
use crate::puzzle::book::Problem;
use crate::puzzle::deck::{Deck, Progress};
use crate::rules::Playable;
use crate::rules::any::{Any, each_game, map_game};
use crate::storage::{file, folder};
use crate::text::{counted, shown};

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
    /// Practise the problems of this PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["GameFlags", "count", "json"])]
    open: Option<PathBuf>,
    /// Which of its games to start from
    #[arg(long, value_name = "N", value_parser = positive(), requires = "open")]
    number: Option<usize>,
    #[command(flatten)]
    game: GameFlags,
}

/// Plays a series of puzzles, or prints some.
pub fn run(args: &PuzzleArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    if args.count.is_some() || args.json {
        return each_game!(args.game.game()?, game => list(*game.position(), seed, args, endings, out));
    }
    let mut desk = Desk { endings: endings.clone(), ..Desk::default() };
    if io::stdin().is_terminal() {
        desk.saver.folder = folder::location().ok();
    }
    if args.seed.is_none() {
        desk.puzzle_folder = folder::location().ok();
    }
    desk.saver.opened = args.open.clone();
    let first = match &args.open {
        Some(path) => first_problem(path, args.number.unwrap_or(1), seed, &desk)?,
        None => map_game!(args.game.game()?, game => desk.puzzles(*game.position(), seed)?),
    };
    front_end(desk, Some(first), args.plain, out)
}

/// The first problem of the file at `path`, from game `number` on. Its game's later problems follow it.
fn first_problem(
    path: &Path,
    number: usize,
    seed: u64,
    desk: &Desk,
) -> anyhow::Result<AnyController> {
    let collection = file::collection(path)?;
    collection.game(number)?;
    let (mut checkers, mut kalah) = (Vec::new(), Vec::new());
    for game in collection.games().skip(number - 1) {
        match &game.session {
            Some(Any::Checkers(it)) => checkers.extend(Problem::of(it.record(), game.number)),
            Some(Any::Kalah(it)) if checkers.is_empty() => {
                kalah.extend(Problem::of(it.record(), game.number))
            }
            _ => {}
        }
    }
    let none =
        || format!("{} has no game that begins with a set-up, from game {number} on", shown(path));
    let problems = if kalah.is_empty() { Any::Checkers(checkers) } else { Any::Kalah(kalah) };
    Ok(
        map_game!(problems, problems => desk.practise(Puzzles::of_book(problems, &desk.endings).with_context(none)?, seed)),
    )
}

/// Prints different puzzles, with their answers.
fn list<G: Playable>(
    origin: G,
    seed: u64,
    args: &PuzzleArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let count = args.count.unwrap_or(1);
    let puzzles = Deck::new(origin, Progress::default(), seed, endings)?.several(count);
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
