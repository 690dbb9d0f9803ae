//! `plyboard puzzle`: solve puzzles, or print some.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::start::front_end;
use super::values::positive;
use crate::analysis::endings::{self, Endings};
use crate::analysis::value::exact_label;
use crate::app::open_game::AnyOpenGame;
use crate::app::{App, practice};
use crate::game::session::AnySession;
use crate::pdn::collection::Collection;
use crate::puzzle::book::Book;
use crate::puzzle::deck::Deck;
use crate::puzzle::problem::{Kind, Problem};
use crate::puzzle::series::{Series, Wanted};
use crate::rules::Playable;
use crate::rules::any::{any_game, each_game, if_same_game, map_game};
use crate::storage::folder;
use crate::storage::opened::Opened;
use crate::text::{counted, today};

#[derive(Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzles, apart from your progress
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Only endings, shots (on 6x6 and 8x8) or your own mistakes
    #[arg(long)]
    kind: Option<Kind>,
    /// Today's puzzle, the same for everyone
    #[arg(long, conflicts_with_all = ["kind", "seed", "count"])]
    daily: bool,
    /// Print this many different puzzles, with their answers
    #[arg(long, value_name = "N", value_parser = positive(), conflicts_with = "plain")]
    count: Option<usize>,
    /// Print them for programs
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    /// Practise the problems of this PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["GameFlags", "count", "json", "kind", "daily"])]
    open: Option<PathBuf>,
    /// Which of its games to start from [default: where you left off]
    #[arg(long, value_name = "N", value_parser = positive(), requires = "open")]
    number: Option<usize>,
    #[command(flatten)]
    game: GameFlags,
}

/// Plays a series of puzzles, or prints some.
pub fn run(args: &PuzzleArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let (home, endings) = (folder::location().ok(), endings.clone());
    let mut app = App { endings, home: home.clone(), ..App::default() };
    let wanted = match args.kind {
        _ if args.daily => Wanted::Daily(today()),
        kind => kind.map_or(Wanted::Mixed, Wanted::Only),
    };
    if args.kind == Some(Kind::Mistakes) && io::stderr().is_terminal() {
        out.warn("Looking through your games...");
    }
    if args.count.is_some() || args.json {
        return each_game!(args.game.game()?, game => list(*game.position(), seed, wanted, args, app, out));
    }
    if io::stdin().is_terminal() {
        app.saver.folder = home.clone();
    }
    if args.seed.is_none() {
        app.puzzle_folder = home;
    }
    app.saver.opened = args.open.as_deref().map(Opened::read).transpose()?;
    let first = match app.saver.opened.as_ref().map(|file| file.games()) {
        Some(games) => first_problem(&games, args.number, seed, &mut app)?,
        None => map_game!(args.game.game()?, game => app.puzzles(*game.position(), seed, wanted)?),
    };
    front_end(app, Some(first), args.plain, out)
}

/// Some problems, all of one game.
type Problems<G> = Vec<Problem<G>>;

/// The problems of `collection`, from any game `number` on. They are all of the first one's game.
fn first_problem(
    collection: &Collection,
    number: Option<usize>,
    seed: u64,
    app: &mut App,
) -> anyhow::Result<AnyOpenGame> {
    let from = number.unwrap_or(1);
    collection.game(from)?;
    let is_problem =
        |any: &AnySession| each_game!(any, session => Problem::of(session, 0).is_some());
    let later = collection.games().filter(|game| game.number >= from);
    let first = later.filter_map(|game| game.session).find(is_problem).with_context(|| {
        format!("{} has no game that begins with a set-up, from game {from} on", collection.name)
    })?;
    let mut problems: any_game!(Problems) = map_game!(first, _ => Vec::new());
    for game in collection.games() {
        if let Some(session) = &game.session {
            if_same_game!(&mut problems, session, (problems, session) => {
                problems.extend(Problem::of(session, game.number));
            });
        }
    }
    Ok(map_game!(problems, problems => {
        let ledger = practice::ledger(app, problems[0].start().kind());
        practice::start(app, Book::new(problems, number, ledger, &app.endings), seed)?
    }))
}

/// Up to `count` different puzzles. With no kind asked for they are all proved.
fn several<G: Playable>(
    origin: G,
    seed: u64,
    wanted: Wanted,
    count: usize,
    mut app: App,
) -> anyhow::Result<Vec<Problem<G>>> {
    let is_large = endings::board(&origin).is_some();
    if wanted == Wanted::Mixed || (wanted == Wanted::Only(Kind::Endings) && !is_large) {
        return Ok(Deck::new(origin, seed, &app.endings)?
            .several(count)
            .into_iter()
            .map(Problem::from)
            .collect());
    }
    let mut series = practice::training(&mut app, origin, seed, wanted)?;
    let mut found = vec![series.next()?];
    while let Some(last) = found.last()
        && found.len() < count
    {
        series.pass(last);
        match series.next() {
            Ok(next) if found.iter().all(|other| other.start() != next.start()) => found.push(next),
            _ => break,
        }
    }
    Ok(found)
}

/// Prints different puzzles, with their answers.
fn list<G: Playable>(
    origin: G,
    seed: u64,
    wanted: Wanted,
    args: &PuzzleArgs,
    app: App,
    out: &mut Output,
) -> anyhow::Result<()> {
    let count = args.count.unwrap_or(1);
    let puzzles = several(origin, seed, wanted, count, app)?;
    // A player has only as many mistakes as they have.
    let is_enough = puzzles.len() == count || args.kind == Some(Kind::Mistakes);
    ensure!(is_enough, "found only {} under these rules", counted(puzzles.len(), "puzzle"));
    let mut entries = Vec::new();
    for Problem { solution, proof, kind, .. } in puzzles {
        let start = solution.positions()[0];
        let (position, best) = (start.to_string(), start.write_moves(&solution.moves()[..1]));
        if !args.json {
            let guess = if kind == Some(Kind::Shots) { "wins material" } else { "is best" };
            let worth = proof.map_or(format!("{guess}, by the engine's word"), exact_label);
            writeln!(out, "{position}  {best} {worth}")?;
        }
        let (measure, value) = G::puzzle_measure(proof);
        entries.push(json!({
            "position": position, "best": best, measure: value,
            "kind": kind.map(|kind| kind.to_string()), "exact": proof.is_some(),
        }));
    }
    if args.json { out.json(&entries) } else { Ok(()) }
}
