//! `plyboard puzzle`: solve puzzles, or print some.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::exercises;
use super::game_flags::{GameFlags, NOT_FOR_FILES};
use super::output::Output;
use super::start::front_end;
use super::values::positive;
use crate::analysis::endings::{self, Endings};
use crate::analysis::value::exact_label;
use crate::app::open_game::AnyOpenGame;
use crate::app::{App, practice};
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

// The flags of `plyboard puzzle`. Their comments are the text of `--help`.
#[derive(Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzles. Your progress is neither used nor saved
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
    /// Print the puzzles, or the list of problems, as JSON
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    /// Practise the problems of this PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "kind", "daily"])]
    #[arg(conflicts_with_all = NOT_FOR_FILES)]
    open: Option<PathBuf>,
    /// Which of its games to start from [default: where you left off]
    #[arg(long, value_name = "N", value_parser = positive(), requires = "open")]
    number: Option<usize>,
    /// Only list its problems, as solved, failed or new
    #[arg(long, requires = "open", conflicts_with_all = ["plain", "number"])]
    list: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl PuzzleArgs {
    /// The puzzles that these flags ask for.
    fn wanted(&self) -> Wanted {
        if self.daily {
            return Wanted::Daily(today());
        }
        match self.kind {
            Some(kind) => Wanted::Only(kind),
            None => Wanted::Mixed,
        }
    }
}

/// Runs `plyboard puzzle`: sets a series of puzzles to solve, or prints some with their answers.
pub fn run(args: &PuzzleArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let mut app = App { endings: endings.clone(), home: folder::location().ok(), ..App::default() };
    if args.kind == Some(Kind::Mistakes) && io::stderr().is_terminal() {
        out.warn("Looking through your games...");
    }
    if args.open.is_none() && (args.count.is_some() || args.json) {
        let game = args.game.game()?;
        let printed =
            each_game!(game, game => print_list(*game.position(), seed, args, &mut app, out));
        out.warnings(&app.warnings);
        return printed;
    }
    if io::stdin().is_terminal() {
        app.saver.folder = app.home.clone();
    }
    // Progress changes which puzzles come, so a run with a seed does without it.
    if args.seed.is_none() {
        app.progress_folder = app.home.clone();
    }
    let first = if let Some(path) = &args.open {
        let file = Opened::read_as(path, args.game.rules)?;
        let games = file.games();
        app.saver.opened.push(file);
        open_book(&games, args.number, seed, &mut app)?
    } else {
        let game = args.game.game()?;
        map_game!(game, game => {
            let opened = app.puzzles(*game.position(), seed, args.wanted());
            // After a failure no front end opens to show the warnings, and they may say why it failed.
            opened.inspect_err(|_why| out.warnings(&app.warnings))?
        })
    };
    if !args.list && !args.json {
        return front_end(app, Some(first), args.plain, out);
    }
    out.warnings(&app.warnings);
    each_game!(first, game => {
        let puzzles = game.puzzles.context("there is no problem to list")?;
        exercises::print_list(&puzzles.entries(), puzzles.standing(), args.json, out)
    })
}

/// Some problems, all of one game.
type Problems<G> = Vec<Problem<G>>;

/// Starts on the problems of `collection`, from any game `number` on. A file may mix games, and a
/// series cannot, so it takes those of the same game as the first.
fn open_book(
    collection: &Collection,
    number: Option<usize>,
    seed: u64,
    app: &mut App,
) -> anyhow::Result<AnyOpenGame> {
    let mut problems = empty_list_for(collection, number.unwrap_or(1))?;
    for game in collection.games() {
        if let Some(session) = &game.session {
            if_same_game!(&mut problems, session, (problems, session) => {
                problems.extend(Problem::of(session, game.number));
            });
        }
    }
    Ok(map_game!(problems, problems => {
        let ledger = practice::ledger(app, problems[0].start().game_rules());
        let mut book = Book::new(problems, ledger, &app.endings);
        if let Some(number) = number {
            book.go_to(number)?;
        }
        practice::start(app, book, seed)?
    }))
}

/// An empty list for problems of the same game as the first problem of `collection`, from game
/// `first_number` on. Fails if there is no such problem.
fn empty_list_for(
    collection: &Collection,
    first_number: usize,
) -> anyhow::Result<any_game!(Problems)> {
    // This fails, and says how many games there are, if the number is too high.
    collection.game(first_number)?;
    for game in collection.games().skip(first_number - 1) {
        let Some(session) = game.session else { continue };
        if each_game!(&session, session => Problem::of(session, game.number).is_some()) {
            return Ok(map_game!(session, _ => Vec::new()));
        }
    }
    bail!("{} has no game that begins with a set-up, from game {first_number} on", collection.name)
}

/// Prints as many different puzzles from `origin` as the flags ask for, with their answers.
fn print_list<G: Playable>(
    origin: G,
    seed: u64,
    args: &PuzzleArgs,
    app: &mut App,
    out: &mut Output,
) -> anyhow::Result<()> {
    let count = args.count.unwrap_or(1);
    let puzzles = find_several(origin, seed, args.wanted(), count, app)?;
    // It is no error to have made fewer mistakes than were asked for.
    let is_enough = puzzles.len() == count || args.kind == Some(Kind::Mistakes);
    ensure!(is_enough, "found only {} under these rules", counted(puzzles.len(), "puzzle"));
    if args.json {
        let entries: Vec<Value> = puzzles.iter().map(json_entry).collect();
        return out.json(&entries);
    }
    for puzzle in &puzzles {
        writeln!(out, "{}  {} {}", puzzle.start(), best_move(puzzle), worth(puzzle))?;
    }
    Ok(())
}

/// Finds up to `count` different puzzles of those `wanted`. A mixed list has only proved ones.
fn find_several<G: Playable>(
    origin: G,
    seed: u64,
    wanted: Wanted,
    count: usize,
    app: &mut App,
) -> anyhow::Result<Vec<Problem<G>>> {
    // The deck's own list is quick to make, but on a board with tables it has shots among its endings.
    let has_tables = endings::board(&origin).is_some();
    if wanted == Wanted::Mixed || (wanted == Wanted::Only(Kind::Endings) && !has_tables) {
        let wins = Deck::new(origin, seed, &app.endings)?.several(count);
        return Ok(wins.into_iter().map(Problem::from).collect());
    }
    let mut series = practice::training(app, origin, seed, wanted)?;
    let mut puzzles = vec![series.next()?];
    while puzzles.len() < count {
        series.pass(&puzzles[puzzles.len() - 1]);
        let Ok(next) = series.next() else { break };
        if puzzles.iter().any(|earlier| earlier.start() == next.start()) {
            break;
        }
        puzzles.push(next);
    }
    Ok(puzzles)
}

/// The first move of the solution of `puzzle`, as text.
fn best_move<G: Playable>(puzzle: &Problem<G>) -> String {
    puzzle.start().write_moves(&puzzle.solution.moves()[..1])
}

/// What the best move of `puzzle` achieves, in words that follow the move.
fn worth<G: Playable>(puzzle: &Problem<G>) -> String {
    if let Some(exact) = puzzle.proof {
        exact_label(exact)
    } else if puzzle.kind == Some(Kind::Shots) {
        "seems to win material (not proved)".into()
    } else {
        "seems best (not proved)".into()
    }
}

/// The JSON object for `puzzle` and its answer.
fn json_entry<G: Playable>(puzzle: &Problem<G>) -> Value {
    let (measure_name, measure) = G::puzzle_measure(puzzle.proof);
    json!({
        "position": puzzle.start().to_string(),
        "best": best_move(puzzle),
        measure_name: measure,
        "kind": puzzle.kind.map(|kind| kind.to_string()),
        "exact": puzzle.proof.is_some(),
    })
}
