//! `plyboard review`: finding the mistakes of a recorded game, and printing them as text, JSON or PDN.

mod annotate;
mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use plyboard::{Limit, Variant};

use super::output::Output;
use super::progress;
use super::values::{positive, threads, use_threads, variant};
use crate::analysis::endings::Endings;
use crate::analysis::review::review;
use crate::app::App;
use crate::app::open_files::OpenFiles;
use crate::app::open_game::OpenGame;
use crate::app::overrides::Overrides;
use crate::pdn::export::Export;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::folder;
use crate::storage::opened::Opened;
use annotate::annotated;
use json::review_json;
pub use text::print;

#[derive(Args)]
pub struct ReviewArgs {
    /// A game file (PDN)
    file: PathBuf,
    /// Which of the file's games to review [default: 1]
    #[arg(long, value_name = "N", value_parser = positive())]
    number: Option<usize>,
    /// The rules of the file's games that name none: english, pool, russian or brazilian
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true)]
    rules: Option<Variant>,
    /// How many threads search; only the speed depends on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Print JSON, for programs to read
    #[arg(long)]
    json: bool,
    /// Print the game as PDN, with each mistake marked and the better line as a variation
    #[arg(long, conflicts_with = "json")]
    pdn: bool,
}

/// Runs `plyboard review` on one game of a file, for as many of its moves as can be read.
pub fn run(args: &ReviewArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let opened = Opened::read_as(&args.file, args.rules)?;
    let file = OpenFiles::new(vec![opened], Overrides::default());
    let count = file.games().total();
    if args.number.is_none() && count > 1 {
        out.warn(&format!("note: this is game 1 of {count}; --number picks another"));
    }
    use_threads(args.threads)?;
    let number = args.number.unwrap_or(1);
    let app = App { home: folder::location().ok(), ..App::default() };
    let open_game = app.open(&file, number, None)?;
    each_game!(open_game, open_game => run_on(&open_game, number, args, endings, out))
}

/// Reviews `open_game`, which has this `number` in its file, and prints the review as `args` ask.
fn run_on<G: Playable>(
    open_game: &OpenGame<G>,
    number: usize,
    args: &ReviewArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let (source, _) = open_game.study.as_ref().context("this game cannot be reviewed")?;
    out.warnings(&source.problems);

    let session = &open_game.session;
    let game = session.history();
    let result = session.result();
    let limit = Limit::default();
    let work = || review(endings, game, 0, result, &limit);
    let judgements = progress::during("Reviewing", &limit, work, String::new);

    if args.pdn {
        let record = annotated(session.record(), &judgements);
        let export = Export::of_record(&record, result);
        write!(out, "{}", export.text)?;
        out.warnings(&export.notice.map(String::from));
    } else if args.json {
        out.json(&review_json(game, &judgements, number, &source.problems))?;
    } else {
        writeln!(out, "{}", source.title(session))?;
        print(game, &judgements, out)?;
    }
    Ok(())
}
