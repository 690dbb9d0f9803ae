//! `plyboard games`: list a file's games, or the saved ones.

mod listing;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use plyboard::Variant;

use super::files::FindFlags;
use super::game_flags::GameFlags;
use super::output::Output;
use super::values::variant;
use crate::app::found::{games_for_page, page_of};
use crate::game::date::Date;
use crate::pdn::collection::Summary;
use crate::pdn::find::{Searchable, Selection, SoughtPosition, Words};
use crate::rules::any::each_game;
use crate::storage::folder::{self, Saved};
use crate::text::printable_path;
pub use listing::list_places;
use listing::{Row, list};

#[derive(Args)]
pub struct GamesArgs {
    /// One or more PDN files [default: your saved games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules of the file's games that name none: english, pool, russian or brazilian
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true, requires = "files")]
    rules: Option<Variant>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    find: FindFlags,
    /// Only the games that reach this position
    #[arg(long, value_name = "FEN", requires = "files")]
    position: Option<SoughtPosition>,
    /// Only the games that reach the position after these moves, even by another order of moves
    #[arg(long, value_name = "TEXT", requires = "files", conflicts_with = "position")]
    moves: Option<String>,
    /// Print the games as clean PDN, with their tags, comments and variations
    #[arg(long, requires = "files", conflicts_with = "json")]
    pdn: bool,
    /// Print the games as one HTML page, with diagrams, to print or to post
    #[arg(long, requires = "files", conflicts_with_all = ["json", "pdn"])]
    html: bool,
    /// The order of the games. They keep their numbers
    #[arg(long, value_name = "ORDER", value_enum, default_value_t = Order::Number, requires = "files")]
    sort: Order,
}

/// An order in which a file's games can be printed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Order {
    /// As they stand in the file
    Number,
    /// The earliest first, and those with no date last
    Date,
}

/// Runs `plyboard games`, which lists the games of some files, or else the saved ones.
pub fn run(args: &GamesArgs, out: &mut Output) -> anyhow::Result<()> {
    if args.files.is_empty() {
        let words = args.find.filter().words;
        let how_to_open = "`plyboard --resume --number N` opens one.";
        return list_saved(&folder::location()?, &words, args.json, how_to_open, out);
    }
    let found = args.find.select(&args.files, args.rules)?;
    let selection = found.reaching(sought_position(&found, args)?);
    if args.html {
        print_page(&selection, args.sort, out)
    } else {
        print_selection(&selection, args, out)
    }
}

/// Prints the games of `selection` in this `order`, as one HTML page.
///
/// The sort is stable, so that the games of one day keep their order: O(n log n) time and O(n) space.
fn print_page(selection: &Selection, order: Order, out: &mut Output) -> anyhow::Result<()> {
    let mut hits = games_for_page(selection)?;
    if order == Order::Date {
        hits.sort_by_key(|hit| hit.game.date.rank());
    }
    let page = page_of(&hits);
    for hit in hits {
        let row = Row::of(hit, selection);
        out.warnings(&row.located(row.game.error.iter().chain(&row.game.warnings)));
    }
    // A page is UTF-8 whatever `--ascii` says, so it is written as bytes.
    out.write_all(page.as_bytes())?;
    Ok(())
}

/// Lists the saved games in `location` that have these `words`. A person is then told `how_to_open` one.
pub fn list_saved(
    location: &Path,
    words: &Words,
    json: bool,
    how_to_open: &str,
    out: &mut Output,
) -> anyhow::Result<()> {
    let files = folder::list(location, "")?;
    let place = printable_path(location);
    if files.is_empty() && !json {
        writeln!(out, "There are no saved games yet. They will be kept in {place}")?;
        return Ok(());
    }
    let numbered = files.iter().zip(1..);
    let games = numbered.filter_map(|(saved, number)| saved_row(saved, number, words));
    list(games, json, out)?;
    if !json {
        writeln!(out, "\nThese are in {place}\n{how_to_open}")?;
    }
    Ok(())
}

/// Prints the games of `selection`, as a list or as PDN.
fn print_selection(
    selection: &Selection,
    args: &GamesArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut hits = selection.hits().peekable();
    if hits.peek().is_none() {
        out.warn(&format!("note: {}", selection.why_empty()));
    }
    // The moves are dropped here, so that a sort does not hold every game's tree at once.
    let games = hits.map(|hit| {
        if !args.pdn {
            return (Row::of(hit, selection), String::new());
        }
        let export = hit.export();
        let mut row = Row::of(hit, selection);
        if let Some(notice) = export.notice {
            row.game.warnings.push(format!("game {}: {notice}", row.game.number));
        }
        (row, export.text)
    });
    match args.sort {
        Order::Number => print_games(games, args, out),
        Order::Date => print_games(sorted_by_date(games).into_iter(), args, out),
    }
}

/// Sorts `games`, each with its PDN, from the earliest.
///
/// The sort is stable, so that the games of one day keep their order: O(n log n) time and O(n) space.
fn sorted_by_date(games: impl Iterator<Item = (Row, String)>) -> Vec<(Row, String)> {
    let mut sorted: Vec<(Row, String)> = games.collect();
    sorted.sort_by_key(|(row, _pdn)| row.game.date.rank());
    sorted
}

/// Prints `games` as a list, or prints the PDN that comes with each if `args` ask for that.
fn print_games(
    games: impl Iterator<Item = (Row, String)>,
    args: &GamesArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    if !args.pdn {
        return list(games.map(|(row, _pdn)| row), args.json, out);
    }
    for (index, (row, pdn)) in games.enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write!(out, "{pdn}")?;
        out.warnings(&row.located(row.game.error.iter().chain(&row.game.warnings)));
    }
    Ok(())
}

/// The position that `--moves` or `--position` asks the games of `selection` to reach, if either does.
fn sought_position(
    selection: &Selection,
    args: &GamesArgs,
) -> anyhow::Result<Option<SoughtPosition>> {
    if args.moves.is_none() {
        return Ok(args.position.clone());
    }
    let mut flags = GameFlags::default();
    flags.moves = args.moves.clone();
    let any = flags.game_of(selection)?;
    Ok(Some(each_game!(any, game => SoughtPosition::of(game.position()))))
}

/// The row of a `saved` game, which has this `number` in the list, unless it lacks any of the `words`.
/// A damaged file is listed with its error.
fn saved_row(saved: &Saved, number: usize, words: &Words) -> Option<Row> {
    let game = match saved.read() {
        Ok((game, _)) if !words.are_in(&Searchable::of_game(&game)) => return None,
        Ok((game, _)) => Summary { number, ..Summary::from(game) },
        Err(error) => Summary {
            number,
            title: String::new(),
            date: Date::default(),
            tags: Vec::new(),
            plies: 0,
            position: None,
            result: "*",
            error: Some(format!("{error:#}")),
            warnings: Vec::new(),
        },
    };
    Some(Row { game, file: Some(saved.path.clone()) })
}
