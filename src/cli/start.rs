//! Starting a game: from the flags to a front end.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use plyboard::{History, Level};

use super::game_flags::GameFlags;
use super::output::Output;
use super::plain::{self, console::Console};
use super::values::{NamedLevel, every_core, millis, plies, positive, threads};
use crate::analysis::endings::Endings;
use crate::app::open_file::OpenFile;
use crate::app::open_game::AnyOpenGame;
use crate::app::overrides::Overrides;
use crate::app::{App, Interface, Usage};
use crate::bot::command::BotCommand;
use crate::bot::{Bot, RunningBot};
use crate::game::clock::TimeControl;
use crate::game::session::Session;
use crate::game::settings::{Pairing, Seating, Settings};
use crate::pdn::write::pdn;
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::rules::options::GameKind;
use crate::storage::folder;
use crate::storage::opened::Opened;
use crate::tui;

#[derive(Args)]
#[command(next_help_heading = "Play")]
pub struct PlayFlags {
    /// random, easy, medium (default), hard, expert or mcts
    #[arg(long, hide_possible_values = true, ignore_case = true, conflicts_with = "depth", value_parser = NamedLevel)]
    level: Option<Level>,
    /// Instead of a level, a rung from 1 to 10, or auto for the one that suits you
    #[arg(long, value_name = "N", value_parser = Pairing::strength, conflicts_with_all = ["level", "depth", "time", "bot", "two_player"])]
    strength: Option<Pairing>,
    /// Instead of a level, search this many plies, 1 to 64
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Play as expert, with this long for each move
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// The threads that expert thinks on [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Change the computer's evaluation, as in king=20,mobility=-10
    #[arg(long, value_name = "LIST", conflicts_with = "two_player")]
    weights: Option<String>,
    /// Play against this program, which has --time for each move
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["level", "depth", "weights", "two_player", "watch"])]
    bot: Option<BotCommand>,
    /// Your side: first (default), second, or its name
    #[arg(long, conflicts_with_all = ["two_player", "watch"])]
    side: Option<String>,
    /// Two people at one keyboard
    #[arg(long, conflicts_with = "watch")]
    two_player: bool,
    /// The computer against itself
    #[arg(long)]
    watch: bool,
    /// The same seed and moves give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from a fair opening drawn by lot, or with --moves from that one
    #[arg(long, conflicts_with = "source")]
    ballot: bool,
    /// Minutes each, and seconds added a turn, such as 5+3
    #[arg(long, value_name = "M+S", conflicts_with_all = ["source", "bot"])]
    clock: Option<TimeControl>,
    /// Start with the value of every move shown
    #[arg(long)]
    coach: bool,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Continue your newest unfinished game
    #[arg(long, help_heading = "Saved games", group = "source", conflicts_with = "GameFlags")]
    resume: bool,
    /// Step through a game of a PDN file, and play on
    #[arg(
        long,
        help_heading = "Saved games",
        value_name = "FILE",
        group = "source",
        conflicts_with = "GameFlags"
    )]
    open: Option<PathBuf>,
    /// Which game to open or resume, as `games` lists them
    #[arg(long, help_heading = "Saved games", value_name = "N", value_parser = positive(), requires = "source")]
    number: Option<usize>,
    /// Also record the game in this new file
    #[arg(long, help_heading = "Saved games", value_name = "FILE")]
    save: Option<PathBuf>,
    /// Do not keep the game among your saved games
    #[arg(long, help_heading = "Saved games")]
    no_save: bool,
}

/// Plays a new, resumed or opened game.
pub fn play(
    game: &GameFlags,
    flags: &PlayFlags,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let overrides = overrides(flags)?;
    let time = flags.time.unwrap_or(Bot::TIME);
    let bot = flags.bot.clone().map(|command| Bot::start(command, time, out.notices()));
    let mut app = App {
        endings: endings.with_threads(flags.threads.unwrap_or_else(every_core)),
        bot: bot.transpose()?.map(RunningBot::new),
        coach: flags.coach,
        remind: !flags.resume && flags.open.is_none(),
        ..App::default()
    };
    if !flags.no_save && (io::stdin().is_terminal() || flags.resume) {
        app.saver.folder =
            folder::location().map_err(|why| app.warnings.push(format!("{why:#}"))).ok();
    }
    app.puzzle_folder = app.saver.folder.clone();
    let first = if let Some(path) = &flags.open {
        let file = Arc::new(OpenFile { opened: Opened::read(path)?, overrides });
        app.saver.opened = Some(Arc::clone(&file.opened));
        let number = flags.number.or((file.games().count == 1).then_some(1));
        app.file = Some(Arc::clone(&file));
        number.map(|number| app.open(&file, number, None)).transpose()?
    } else if flags.resume {
        let found = folder::find(&folder::location()?, flags.number, |damage| {
            app.warnings.push(format!("{damage:#}"))
        });
        let mut saved = found.inspect_err(|_| out.warnings(&app.warnings))?;
        each_game!(&mut saved.session, session => overrides.apply(session))?;
        Some(app.resume(saved, None)?)
    } else {
        Some(map_game!(game.game()?, game => app.start(new_game(&game, flags, &overrides, &app)?)))
    };
    if let Some(path) = &flags.save {
        let text = first.as_ref().map(|any| each_game!(any, first => pdn(&first.session)));
        app.warnings.extend(app.saver.record_in(path, text)?);
    }
    front_end(app, first, flags.plain, out)
}

/// The game that goes on from `opening`. Unless a flag says how the computer is to play, the full
/// screen opens 4x4 at the level that was last chosen there.
fn new_game<G: Playable>(
    opening: &History<G>,
    flags: &PlayFlags,
    overrides: &Overrides,
    app: &App,
) -> Result<Session<G>, Usage> {
    let mut settings = Settings {
        seed: overrides.seed.unwrap_or_default(),
        clock: flags.clock,
        ..Settings::default()
    };
    let is_open = flags.seed.is_none()
        && flags.weights.is_none()
        && !flags.watch
        && !flags.plain
        && !flags.two_player
        && flags.bot.is_none();
    if is_open
        && opening.position().kind() == GameKind::DEFAULT
        && (io::stdin().is_terminal() && can_draw())
    {
        settings = settings.paired(app.choices().opening_level);
    }
    let mut session = match flags.ballot {
        true if *opening == History::new(opening.position().fresh()) => {
            Session::from_ballot(opening.position(), settings)
                .map_err(|why| Usage(format!("--ballot: {why}")))?
        }
        true => Session::after_ballot(opening, settings),
        false => Session::new(opening, settings),
    };
    overrides.apply(&mut session).map(|()| session)
}

/// The settings that the flags ask for.
fn overrides(flags: &PlayFlags) -> Result<Overrides, Usage> {
    if let (Some(level), Some(_)) =
        (flags.level.filter(|&level| level != Level::EXPERT), flags.time)
    {
        return Err(Usage(format!(
            "--time does not apply to --level {level}; only expert is timed"
        )));
    }
    Ok(Overrides {
        weights: flags.weights.clone(),
        has_bot: flags.bot.is_some(),
        level: flags
            .time
            .map(Level::Expert)
            .or(flags.depth.map(Level::Depth))
            .or(flags.level)
            .map(Pairing::At)
            .or(flags.strength),
        side: flags.side.clone(),
        seating: flags
            .watch
            .then_some(Seating::Watch)
            .or(flags.two_player.then_some(Seating::TwoPlayer)),
        seed: flags.seed.or((!flags.resume).then(rand::random)),
    })
}

/// Runs the full-screen game, or the line-by-line one where a screen is not wanted or not there.
/// With no `first` game, the player picks one from the opened file.
pub fn front_end(
    mut app: App,
    first: Option<AnyOpenGame>,
    plain: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    (app.home, app.theme) = (folder::location().ok(), out.theme);
    if plain || !io::stdin().is_terminal() || !can_draw() {
        return plain::run(app, first, &mut Console::new(out));
    }
    app.interface = Interface::FullScreen;
    out.warnings(&app.warnings);
    Ok(tui::run(app, first, out.ascii)?)
}

/// Whether standard output is a terminal that can show the full screen.
pub fn can_draw() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_dumb && io::stdout().is_terminal()
}
