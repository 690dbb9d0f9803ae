//! Starting a game: from the flags to a front end.

use std::io::{self, IsTerminal};

use super::args::{PlayFlags, PuzzleArgs};
use super::game_flags::GameFlags;
use super::output::{Failure, Output};
use super::plain;
use crate::launch::{Launch, Opening, Shelf, Wishes};
use crate::play::games::{AnySession, Playable, each_game};
use crate::play::session::{Seating, Session};
use crate::record::collection::Collection;
use crate::record::folder;
use crate::record::saver::Saver;
use crate::tui;
use plyboard::Level;

/// Plays a new, resumed or opened game.
pub fn play(game: &GameFlags, flags: &PlayFlags, out: &mut Output) -> Result<(), Failure> {
    let mut wishes = wishes(flags)?;
    let mut warnings = Vec::new();
    let mut saver = Saver::default();
    if !flags.no_save && (io::stdin().is_terminal() || flags.resume) {
        saver.folder = folder::location().map_err(|why| warnings.push(why)).ok();
    }
    if !flags.resume {
        wishes.seed = wishes.seed.or_else(|| Some(rand::random()));
    }
    let opening = if let Some(path) = &flags.open {
        saver.opened = Some(path.clone());
        let shelf = Shelf { collection: Collection::open(path)?, wishes };
        let number = flags.number.or((shelf.collection.count == 1).then_some(1));
        let opened = number.map(|number| shelf.open(number).map(Box::new)).transpose()?;
        Opening::Browse(shelf, opened)
    } else {
        let mut any = if flags.resume {
            resume(flags.number, &mut saver, &mut warnings, out)?
        } else {
            game.session()?
        };
        each_game!(&mut any, session => wishes.apply(session)).map_err(Failure::Usage)?;
        Opening::Play(any)
    };
    if let Some(path) = &flags.save {
        saver.also_to(path)?;
        let first = match &opening {
            Opening::Play(any) => Some(any),
            Opening::Browse(_, opened) => opened.as_ref().map(|opened| &opened.session),
        };
        warnings
            .extend(first.and_then(|any| each_game!(any, session => saver.save_chosen(session))));
    }
    let remind = !flags.resume && flags.open.is_none();
    front_end(Launch { opening, saver, coach: flags.coach, remind, warnings }, flags.plain, out)
}

/// Plays a series of puzzles.
pub fn puzzle(args: &PuzzleArgs, out: &mut Output) -> Result<(), Failure> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let session = each_game!(args.game.session()?, s => Playable::wrap(Session::of_puzzle(*s.position(), 0, seed)?));
    let mut saver = Saver::default();
    // Puzzles are not saved, but a game begun from the new-game dialog is.
    saver.folder = folder::location().ok().filter(|_| io::stdin().is_terminal());
    front_end(
        Launch {
            opening: Opening::Play(session),
            saver,
            coach: false,
            remind: false,
            warnings: Vec::new(),
        },
        args.plain,
        out,
    )
}

/// The settings that the flags ask for.
fn wishes(flags: &PlayFlags) -> Result<Wishes, Failure> {
    if let (Some(level), Some(_)) =
        (flags.level.filter(|&level| level != Level::EXPERT), flags.time)
    {
        return Err(Failure::Usage(format!(
            "--time does not apply to --level {level}; only expert is timed"
        )));
    }
    Ok(Wishes {
        level: flags.time.map(Level::Expert).or(flags.depth.map(Level::Depth)).or(flags.level),
        side: flags.side.clone(),
        seating: flags
            .watch
            .then_some(Seating::Watch)
            .or(flags.two_player.then_some(Seating::TwoPlayer)),
        seed: flags.seed,
    })
}

/// Saved game `number`, or else the newest unfinished one, which then goes on in its own file.
fn resume(
    number: Option<usize>,
    saver: &mut Saver,
    warnings: &mut Vec<String>,
    out: &mut Output,
) -> Result<AnySession, Failure> {
    let location = folder::location()?;
    let game = match number {
        None => folder::newest_unfinished(&location, |damage| warnings.push(damage))?,
        Some(number) => {
            folder::list(&location)?.get(number - 1).map(folder::Saved::resume).transpose()?
        }
    };
    let Some(game) = game else {
        out.warnings(&*warnings);
        let which =
            number.map_or("unfinished game".into(), |number| format!("saved game {number}"));
        return Err(format!(
            "there is no {which} to resume; `plyboard games` lists the saved games"
        )
        .into());
    };
    saver.adopt(game.path, game.text);
    Ok(game.session)
}

/// Runs the full-screen game, or the line-by-line one where a screen is not wanted or not there.
fn front_end(launch: Launch, plain: bool, out: &mut Output) -> Result<(), Failure> {
    // With a handler in place, a limit on file size fails the save instead of killing the game.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    out.warnings(&launch.warnings);
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        plain::run(launch, out)
    } else {
        Ok(tui::run(launch, out.ascii)?)
    }
}
