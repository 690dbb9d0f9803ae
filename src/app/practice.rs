//! Starting puzzles, with the player's progress and saved games from disk.

use std::any::Any;
use std::path::PathBuf;

use super::{App, Usage};
use crate::game::controller::Controller;
use crate::game::session::Session;
use crate::puzzle::Puzzles;
use crate::puzzle::deck::Deck;
use crate::puzzle::mistakes::OwnGames;
use crate::puzzle::problem::Kind;
use crate::puzzle::progress::{Ledger, Progress};
use crate::puzzle::series::{Series, Training, Wanted};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::GameKind;
use crate::storage::{folder, progress};
use crate::text::sentence;

/// The finished games of `G` in any `folder` that the player played against the computer or a bot.
/// Nothing is read until the first is asked for.
fn own_games<G: Playable>(folder: Option<PathBuf>) -> OwnGames<G> {
    let files = folder.into_iter().flat_map(|at| folder::list(&at, "").unwrap_or_default());
    Box::new(files.filter_map(|saved| {
        let any: Box<dyn Any> = each_game!(saved.resume().ok()?.session, it => Box::new(it));
        let session = *any.downcast::<Session<G>>().ok()?;
        let facts = session.facts();
        let is_own = facts.is_own() && facts.settings.you().is_some();
        (is_own && session.result().is_some())
            .then(|| (folder::checksum(session.record()), session))
    }))
}

/// The player's progress with the puzzles of `game`, kept in the app's folder for that.
pub fn ledger(app: &mut App, game: GameKind) -> Ledger {
    let Some(at) = app.puzzle_folder.clone() else { return Ledger::default() };
    let progress = progress::read(&at, game, &mut app.warnings).unwrap_or_else(|why| {
        app.warnings.push(sentence(&format!("{why:#}. Puzzles start from the easiest")));
        Progress::default()
    });
    Ledger {
        progress,
        persist: Some(Box::new(move |change| {
            progress::update(&at, game, Some(change), &mut Vec::new())
        })),
    }
}

/// The `wanted` puzzles that follow from `origin`, where the player's progress has come to.
pub fn training<G: Playable>(
    app: &mut App,
    origin: G,
    seed: u64,
    wanted: Wanted,
) -> anyhow::Result<Training<G>> {
    let folder =
        if wanted == Wanted::Only(Kind::Mistakes) { &app.home } else { &app.puzzle_folder };
    let (games, deck) = (own_games(folder.clone()), Deck::new(origin, seed, &app.endings)?);
    let training = Training::new(deck, games, wanted, ledger(app, origin.kind()), &app.endings);
    Ok(training.map_err(|why| Usage(why.to_string()))?)
}

/// Starts the first puzzle of `series`.
pub fn start<G: Playable>(
    app: &App,
    series: impl Series<G> + 'static,
    seed: u64,
) -> anyhow::Result<Controller<G>> {
    let puzzles = Puzzles::new(series, &app.endings)?;
    Ok(app.start(puzzles.session(seed)).playing_for(puzzles))
}
