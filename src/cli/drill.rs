//! `plyboard drill`: practise the lines of a file.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use plyboard::Variant;

use super::exercises::print_list;
use super::files::FindFlags;
use super::output::Output;
use super::start::front_end;
use super::values::variant;
use crate::analysis::endings::Endings;
use crate::app::App;
use crate::rules::any::each_game;
use crate::storage::folder;

// The flags of `plyboard drill`. Their comments are the text of `--help`.
#[derive(Args)]
pub struct DrillArgs {
    /// One or more PDN files, whose games and variations are the lines to learn
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The side whose moves you learn: first, second, or a side's name, such as white
    #[arg(long)]
    side: String,
    #[command(flatten)]
    find: FindFlags,
    /// The rules of the games that name none: english, pool, russian or brazilian
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true)]
    rules: Option<Variant>,
    /// Only list the lines, and when each is due
    #[arg(long, conflicts_with = "plain")]
    list: bool,
    /// Print that list as JSON, for programs
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
}

/// Runs `plyboard drill`: starts on the most pressing line of the files, or lists their lines.
pub fn run(args: &DrillArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let home = folder::location().ok();
    let mut app = App { endings: endings.clone(), progress_folder: home.clone(), ..App::default() };
    if io::stdin().is_terminal() {
        app.saver.folder = home;
    }
    let games = args.find.select(&args.files, args.rules)?;
    let first = app.drill(&games, &args.side)?;
    if !args.list && !args.json {
        return front_end(app, Some(first), args.plain, out);
    }
    out.warnings(&app.warnings);
    each_game!(first, game => {
        let drill = game.drill.context("there is no drill to list")?;
        print_list(&drill.entries(), Some(drill.standing()), args.json, out)
    })
}
