//! Starting a game: from the flags to a front end.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use clap::builder::TypedValueParser;
use plyboard::Level;

use super::game_flags::GameFlags;
use super::output::Output;
use super::plain;
use super::values::{millis, plies, positive};
use crate::analysis::endings::Endings;
use crate::bot::{Bot, BotCommand};
use crate::game::any::{AnySession, each_game};
use crate::game::opponent::RunningBot;
use crate::game::settings::Seating;
use crate::launch::{Launch, OpenFile, Opening, Overrides, Usage};
use crate::pdn::collection::Collection;
use crate::storage::folder;
use crate::storage::saver::Saver;
use crate::tui;

#[derive(Args)]
#[command(next_help_heading = "Play")]
pub struct PlayFlags {
    /// random, easy, medium (default), hard or expert
    #[arg(long, hide_possible_values = true, ignore_case = true, conflicts_with = "depth")]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(["random", "easy", "medium", "hard", "expert"]).try_map(|name| name.parse::<Level>()))]
    level: Option<Level>,
    /// Instead of a level, search this many plies, 1 to 64
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Play as expert, with this long for each move
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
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
    /// On 8x8, start from a three-move opening drawn by lot
    #[arg(long, conflicts_with_all = ["position", "moves", "source"])]
    ballot: bool,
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
    let mut overrides = overrides(flags)?;
    let mut warnings = Vec::new();
    let mut saver = Saver::default();
    if !flags.no_save && (io::stdin().is_terminal() || flags.resume) {
        saver.folder = folder::location().map_err(|why| warnings.push(format!("{why:#}"))).ok();
    }
    saver.puzzle_folder = saver.folder.clone();
    if !flags.resume {
        overrides.seed = overrides.seed.or_else(|| Some(rand::random()));
    }
    let opening = if let Some(path) = &flags.open {
        saver.opened = Some(path.clone());
        let file = OpenFile { collection: Collection::open(path)?, overrides };
        let number = flags.number.or((file.collection.count == 1).then_some(1));
        let opened = number.map(|number| file.open(number).map(Box::new)).transpose()?;
        Opening::Browse(file, opened)
    } else {
        let mut any = if flags.resume {
            resume(flags.number, &mut saver, &mut warnings, out)?
        } else {
            game.session()?
        };
        each_game!(&mut any, session => overrides.apply(session))?;
        if flags.ballot {
            each_game!(&mut any, session => session.draw_ballot())
                .map_err(|why| Usage(format!("--ballot needs --size 8: {why}")))?;
        }
        drop(overrides);
        Opening::Play(Box::new(any))
    };
    if let Some(path) = &flags.save {
        saver.also_to(path)?;
        let first = match &opening {
            Opening::Play(any) => Some(&**any),
            Opening::Browse(_, opened) => opened.as_ref().map(|opened| &opened.session),
        };
        warnings.extend(first.and_then(|any| saver.save_chosen(any)));
    }
    let remind = !flags.resume && flags.open.is_none();
    front_end(
        Launch { opening, saver, endings: endings.clone(), coach: flags.coach, remind, warnings },
        flags.plain,
        out,
    )
}

/// The settings that the flags ask for.
fn overrides(flags: &PlayFlags) -> anyhow::Result<Overrides> {
    if let (Some(level), Some(_)) =
        (flags.level.filter(|&level| level != Level::EXPERT), flags.time)
    {
        return Err(Usage(format!(
            "--time does not apply to --level {level}; only expert is timed"
        ))
        .into());
    }
    let bot = flags
        .bot
        .clone()
        .map(|command| Bot::start(command, flags.time.unwrap_or(Bot::TIME)))
        .transpose()?;
    Ok(Overrides {
        weights: flags.weights.clone(),
        bot: bot.map(|bot| Arc::new(RunningBot::new(bot))),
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
) -> anyhow::Result<AnySession> {
    let location = folder::location()?;
    let game = match number {
        None => {
            folder::newest_unfinished(&location, |damage| warnings.push(format!("{damage:#}")))?
        }
        Some(number) => {
            folder::list(&location)?.get(number - 1).map(folder::Saved::resume).transpose()?
        }
    };
    let Some(game) = game else {
        out.warnings(&*warnings);
        let which =
            number.map_or("unfinished game".into(), |number| format!("saved game {number}"));
        anyhow::bail!("there is no {which} to resume; `plyboard games` lists the saved games");
    };
    Ok(saver.adopt(game))
}

/// Runs the full-screen game, or the line-by-line one where a screen is not wanted or not there.
pub fn front_end(launch: Launch, plain: bool, out: &mut Output) -> anyhow::Result<()> {
    // With a handler in place, a limit on file size fails the save instead of killing the game.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    out.warnings(&launch.warnings);
    if plain || !has_screen() { plain::run(launch, out) } else { Ok(tui::run(launch, out.ascii)?) }
}

/// Whether there is a terminal that can show the full screen.
pub fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}
