//! Starting puzzles, with the player's progress and saved games from disk.

use std::path::PathBuf;

use super::App;
use super::open_game::OpenGame;
use super::usage::Usage;
use crate::game::session::Session;
use crate::puzzle::Puzzles;
use crate::puzzle::deck::Deck;
use crate::puzzle::mistakes::OwnGames;
use crate::puzzle::problem::Kind;
use crate::puzzle::progress::{Change, Ledger, Progress};
use crate::puzzle::series::{Series, Wanted};
use crate::puzzle::training::Training;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::GameKind;
use crate::storage::{folder, names, progress};
use crate::text::sentence;

/// The finished games in `folder` that the player played against the computer or a bot. Nothing is
/// read until the first is asked for.
fn own_games(folder: Option<PathBuf>) -> OwnGames {
    let files = folder.into_iter().flat_map(|folder| folder::list(&folder, "").unwrap_or_default());
    Box::new(files.filter_map(|saved| {
        let game = saved.resume().ok()?.session;
        let name = each_game!(&game, session => name_if_own_and_finished(session))?;
        Some((name, game))
    }))
}

/// A name that tells `session` from other games, if the player has finished it against an opponent.
fn name_if_own_and_finished<G: Playable>(session: &Session<G>) -> Option<String> {
    let is_own = session.facts().is_own() && session.settings().you().is_some();
    if is_own && session.result().is_some() {
        Some(names::game_checksum(session.record()))
    } else {
        None
    }
}

/// The player's progress with the puzzles of `game`, which is stored if the app has a folder for that.
pub fn ledger(app: &mut App, game: GameKind) -> Ledger {
    let Some(folder) = app.progress_folder.clone() else { return Ledger::default() };
    let progress = progress::read(&folder, game).unwrap_or_else(|error| {
        app.warnings.push(sentence(&format!("{error:#}. Puzzles start from the easiest")));
        Progress::default()
    });
    let persist = move |change: Change| progress::update(&folder, game, change);
    Ledger { progress, persist: Some(Box::new(persist)) }
}

/// The series of `wanted` puzzles that follow from `origin`, from where the player's progress stands.
pub fn training<G: Playable>(
    app: &mut App,
    origin: G,
    seed: u64,
    wanted: Wanted,
) -> anyhow::Result<Training<G>> {
    // Whoever asks for their own mistakes gets them, even in a run that keeps no progress.
    let folder =
        if wanted == Wanted::Only(Kind::Mistakes) { &app.home } else { &app.progress_folder };
    let games = own_games(folder.clone());
    let deck = Deck::new(origin, seed, &app.endings)?;
    let ledger = ledger(app, origin.kind());
    Training::new(deck, games, wanted, ledger, &app.endings)
        .map_err(|error| Usage(error.to_string()).into())
}

/// Opens the first puzzle of `series`.
pub fn start<G: Playable>(
    app: &App,
    series: impl Series<G> + 'static,
    seed: u64,
) -> anyhow::Result<OpenGame<G>> {
    let puzzles = Puzzles::new(series, &app.endings)?;
    let mut game = app.start(puzzles.session(seed));
    game.puzzles = Some(puzzles);
    Ok(game)
}

impl App {
    /// Opens the first of the `wanted` puzzles that follow from `origin`.
    pub fn puzzles<G: Playable>(
        &mut self,
        origin: G,
        seed: u64,
        wanted: Wanted,
    ) -> anyhow::Result<OpenGame<G>> {
        let training = training(self, origin, seed, wanted)?;
        start(self, training, seed)
    }
}
