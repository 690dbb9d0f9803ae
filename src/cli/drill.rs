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
use crate::app::open_game::AnyOpenGame;
use crate::app::overrides::read_side;
use crate::drill::Repertoire;
use crate::pdn::find::Selection;
use crate::rules::Playable;
use crate::rules::any::{each_game, if_same_game, map_game};
use crate::storage::folder;
use crate::text::counted;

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
    let first = open_drill(&games, &args.side, &mut app)?;
    if !args.list && !args.json {
        return front_end(app, Some(first), args.plain, out);
    }
    out.warnings(&app.warnings);
    each_game!(first, game => {
        let drill = game.drill.context("there is no drill to list")?;
        print_list(&drill.entries(), Some(drill.standing()), args.json, out)
    })
}

/// Opens a drill of `games` for the side with this name. A file may mix games and a drill cannot, so
/// it takes those under the same rules as the first. It warns `app` of whatever it leaves out.
fn open_drill(games: &Selection, side: &str, app: &mut App) -> anyhow::Result<AnyOpenGame> {
    let first = games.hits().find_map(|hit| hit.game.session);
    let first = first.with_context(|| format!("{} has no such game to drill", games.name))?;
    let rules = each_game!(&first, session => session.position().game_rules());
    let mut repertoire =
        map_game!(first, session => Repertoire::new(read_side(side, session.position())?));
    let mut others = 0_usize;
    for hit in games.hits() {
        app.warnings
            .extend(hit.game.error.map(|error| format!("{}: {error}", hit.collection.name)));
        let Some(any) = hit.game.session else { continue };
        if each_game!(&any, session => session.position().game_rules()) != rules {
            others += 1;
            continue;
        }
        if_same_game!(&mut repertoire, any, (repertoire, session) => {
            repertoire.add(session.record().clone())?;
        });
    }
    if others > 0 {
        let others = counted(others, "game");
        app.warnings
            .push(format!("The drill is of {rules}, and leaves out {others} under other rules."));
    }
    Ok(map_game!(repertoire, repertoire => app.drill(repertoire, rules)?))
}
