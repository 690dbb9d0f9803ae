//! Starting to play: opening the game that the flags ask for, and handing it to a front end.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use plyboard::History;

use super::files::{check_numbering, read_files};
use super::game_flags::GameFlags;
use super::output::Output;
use super::plain::{self, console::Console};
use super::play_flags::PlayFlags;
use super::values::every_core;
use crate::analysis::endings::Endings;
use crate::app::friends::EVERY_INTERFACE;
use crate::app::open_files::OpenFiles;
use crate::app::open_game::AnyOpenGame;
use crate::app::overrides::Overrides;
use crate::app::{App, Interface, Usage};
use crate::bot::{Bot, RunningBot};
use crate::game::session::Session;
use crate::game::settings::{Pairing, Settings};
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::rules::options::GameKind;
use crate::storage::folder;
use crate::storage::opened::Opened;
use crate::storage::saver::recorded_pdn;
use crate::tui;

/// Runs `plyboard` with no command: plays a game from a file, a resumed game or a new one.
pub fn play(
    game_flags: &GameFlags,
    flags: &PlayFlags,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let overrides = flags.overrides()?;
    let mut app = new_app(flags, endings, out)?;
    let first_game = if !flags.open.is_empty() {
        check_numbering(&flags.open, flags.number.is_some())?;
        let opened = read_files(&flags.open, game_flags.rules)?;
        open_files(&mut app, opened, flags.number, overrides)?
    } else if flags.resume {
        Some(resume(&mut app, flags.number, &overrides, out)?)
    } else {
        Some(map_game!(game_flags.game()?, opening => {
            let session = new_session(&opening, flags, &overrides, &app)?;
            app.start(session)
        }))
    };
    if let Some(path) = &flags.save {
        let text =
            first_game.as_ref().map(|game| each_game!(game, game => recorded_pdn(&game.session)));
        let warnings = app.saver.record_in(path, text)?;
        app.warnings.extend(warnings);
    }
    front_end(app, first_game, flags.plain, out)
}

/// The app that `flags` ask for, with any bot started and no game open yet.
fn new_app(flags: &PlayFlags, endings: &Endings, out: &Output) -> anyhow::Result<App> {
    let mut app = App {
        endings: endings.for_expert(flags.threads.unwrap_or_else(every_core), flags.no_book),
        ponders: !flags.is_seeded(),
        coach: flags.coach,
        saves_nothing: flags.no_save,
        home: folder::location().ok(),
        remind: !flags.resume && flags.open.is_empty(),
        ..App::default()
    };
    if let Some(command) = &flags.bot {
        let time = flags.time.unwrap_or(Bot::TIME);
        let bot = Bot::start(command.clone(), time, out.notices())?;
        app.bot = Some(RunningBot::new(bot));
    }
    // Moves that come through a pipe are a script's, so they do not join a person's saved games.
    let is_persons_game = io::stdin().is_terminal() || flags.resume;
    if is_persons_game && !flags.no_save {
        match folder::location() {
            Ok(folder) => app.saver.folder = Some(folder),
            Err(why) => app.warnings.push(format!("{why:#}")),
        }
    }
    app.progress_folder = app.saver.folder.clone();
    Ok(app)
}

/// Gives `app` the files that are `opened`, and gives the game with this `number`, or else their only
/// game. It gives no game if the player still has to pick one.
fn open_files(
    app: &mut App,
    opened: Vec<Arc<Opened>>,
    number: Option<usize>,
    overrides: Overrides,
) -> anyhow::Result<Option<AnyOpenGame>> {
    app.saver.opened = opened.clone();
    let files = Arc::new(OpenFiles::new(opened, overrides));
    app.files = Some(Arc::clone(&files));
    if number.is_none() && files.games().total() != 1 {
        return Ok(None);
    }
    let game = app.open(&files, number.unwrap_or(1), None)?;
    Ok(Some(game))
}

/// Opens the saved game with this `number`, or else the newest one that is unfinished.
fn resume(
    app: &mut App,
    number: Option<usize>,
    overrides: &Overrides,
    out: &mut Output,
) -> anyhow::Result<AnyOpenGame> {
    let found = folder::find(&folder::location()?, number, |damage| {
        app.warnings.push(format!("{damage:#}"));
    });
    if found.is_err() {
        // No front end will open to show the warnings, and they may say why no game was found.
        out.warnings(&app.warnings);
    }
    let mut saved = found?;
    each_game!(&mut saved.session, session => overrides.apply(session))?;
    app.resume(saved, None)
}

/// A new game that goes on from `opening`, with the settings that the flags ask for.
fn new_session<G: Playable>(
    opening: &History<G>,
    flags: &PlayFlags,
    overrides: &Overrides,
    app: &App,
) -> Result<Session<G>, Usage> {
    let position = opening.position();
    let seed = overrides.seed.unwrap_or_default();
    let mut settings = Settings { seed, clock: flags.clock, ..Settings::default() };
    // The full screen opens 4x4 at the level that was last chosen there, unless a flag overrules that.
    let is_default_board = position.kind() == GameKind::DEFAULT;
    let is_usual_start = *opening == History::new(position.fresh());
    if is_default_board && flags.is_ordinary_game() && uses_full_screen(flags.plain) {
        let pairing = app.choices().opening_level;
        // A position that the flags give is not rated, so the player's rating has no say in it.
        if is_usual_start || pairing != Pairing::Auto {
            settings = settings.paired(pairing);
        }
    }

    let mut session = if !flags.ballot {
        Session::new(opening, settings)
    } else if is_usual_start {
        Session::from_ballot(position, settings).map_err(|why| Usage(format!("--ballot: {why}")))?
    } else {
        Session::after_ballot(opening, settings)
    };
    overrides.apply(&mut session)?;
    Ok(session)
}

/// Runs the full screen, or line-by-line play if that is asked for or there is no terminal.
/// With no `first_game`, the player picks one from the file that is open.
pub fn front_end(
    mut app: App,
    first_game: Option<AnyOpenGame>,
    plain: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    app.home = folder::location().ok();
    app.theme = out.theme;
    app.listen = Some(EVERY_INTERFACE);
    if !uses_full_screen(plain) {
        return plain::run(app, first_game, &mut Console::new(out));
    }
    app.interface = Interface::FullScreen;
    out.warnings(&app.warnings);
    tui::run(app, first_game, out.ascii)?;
    Ok(())
}

/// Whether play is on the full screen. That needs a terminal, and no `--plain`.
fn uses_full_screen(plain: bool) -> bool {
    !plain && io::stdin().is_terminal() && can_draw()
}

/// Whether standard output is a terminal that can show the full screen.
pub fn can_draw() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_dumb && io::stdout().is_terminal()
}
