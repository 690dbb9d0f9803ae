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
use crate::game::any::{AnySession, Offered, each_game};
use crate::game::controller::first_puzzle;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::launch::{Launch, Opening};
use crate::pdn::collection::Collection;
use crate::pdn::replay::ReadGame;
use crate::puzzle::Puzzle;
use crate::puzzle::book::{Book, Problem};
use crate::puzzle::deck::{Deck, Progress};
use crate::rules::Playable;
use crate::storage::folder;
use crate::storage::saver::Saver;
use crate::text::{clipped, counted, shown};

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
        return each_game!(args.game.session()?, session => list(*session.position(), seed, args, endings, out));
    }
    let (mut saver, mut warnings) = (Saver::default(), Vec::new());
    // Puzzles are not saved, but a game begun from the new-game dialog is.
    saver.folder = folder::location().ok().filter(|_| io::stdin().is_terminal());
    saver.puzzle_folder = folder::location().ok().filter(|_| args.seed.is_none());
    saver.opened = args.open.clone();
    let first = match &args.open {
        Some(path) => first_problem(path, args.number.unwrap_or(1), seed)?,
        None => {
            each_game!(args.game.session()?, session => first_puzzle(*session.position(), seed, &saver, &mut warnings, endings)?)
        }
    };
    let opening = Opening::Play(Box::new(first));
    front_end(
        Launch { opening, saver, endings: endings.clone(), coach: false, remind: false, warnings },
        args.plain,
        out,
    )
}

/// The problem that a game of a file sets, if it begins with a set-up that leaves something to play.
fn problem<G: Playable>(game: &ReadGame, session: &Session<G>) -> Option<Problem<G>> {
    let (position, record) = (*session.record.position(NodeId::START), &session.record);
    let solution = record.history_to(record.line_end(NodeId::START));
    let moves = solution.positions()[..solution.moves().len()]
        .iter()
        .filter(|before| before.turn() == position.turn());
    let title = record
        .tags()
        .find(|(name, _)| *name == "Event")
        .map_or(String::new(), |(_, title)| clipped(title, 60));
    (position != position.fresh() && position.outcome().is_none()).then(|| Problem {
        number: game.number,
        title,
        position,
        moves: moves.count(),
    })
}

/// The first problem of the file at `path`, from game `number` on. Its game's later problems follow it.
fn first_problem(path: &Path, number: usize, seed: u64) -> anyhow::Result<AnySession> {
    let collection = Collection::open(path)?;
    collection.game(number)?;
    let (mut checkers, mut kalah) = (Vec::new(), Vec::new());
    for game in collection.games().skip(number - 1) {
        match &game.session {
            Some(AnySession::Checkers(session)) => checkers.extend(problem(&game, session)),
            Some(AnySession::Kalah(session)) if checkers.is_empty() => {
                kalah.extend(problem(&game, session))
            }
            _ => {}
        }
    }
    /// The session of the first of `problems`, if there is one.
    fn first<G: Offered>(problems: Vec<Problem<G>>, seed: u64) -> Option<AnySession> {
        let book = (!problems.is_empty()).then(|| Book { problems: problems.into(), index: 0 })?;
        Some(G::wrap(Session::of_puzzle(Puzzle::of_book(book), seed)))
    }
    let none =
        || format!("{} has no game that begins with a set-up, from game {number} on", shown(path));
    first(kalah, seed).or_else(|| first(checkers, seed)).with_context(none)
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
