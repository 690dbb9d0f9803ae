//! Starting puzzles, with the player's progress and saved games from disk.

use std::iter;

use plyboard::Limit;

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
use crate::rules::options::Rules;
use crate::storage::folder::Resumable;
use crate::storage::{folder, names, progress};
use crate::text::sentence;

/// The player's finished games, for a series of `wanted` puzzles.
///
/// Whoever asks for their own mistakes gets them, even in a run that keeps no progress, and is warned
/// of what cannot be read. Other puzzles do not wait for the games, which are read when first needed.
fn own_games(app: &mut App, wanted: &Wanted) -> OwnGames {
    if *wanted == Wanted::Only(Kind::Mistakes)
        && let Some(home) = &app.home
    {
        let played = folder::played_games(home, &Limit::default());
        app.warnings.extend(played.unreadable);
        return finished_games(played.games);
    }
    let Some(folder) = app.progress_folder.clone() else { return Box::new(iter::empty()) };
    let read = move || folder::played_games(&folder, &Limit::default()).games;
    Box::new(iter::once_with(read).flat_map(finished_games))
}

/// Those of the player's `games` that they finished against the computer or a bot, the last first.
fn finished_games(games: Vec<Resumable>) -> OwnGames {
    Box::new(games.into_iter().rev().filter_map(|game| {
        let name = each_game!(&game.session, session => name_if_finished(session))?;
        Some((name, game.session))
    }))
}

/// A name that tells `session` from other games, if the player has finished it against an opponent.
fn name_if_finished<G: Playable>(session: &Session<G>) -> Option<String> {
    if session.settings().you().is_some() && session.result().is_some() {
        Some(names::game_checksum(session.record()))
    } else {
        None
    }
}

/// The player's progress with the puzzles of `game`, which is stored if the app has a folder for that.
pub fn ledger(app: &mut App, game: Rules) -> Ledger {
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
    let games = own_games(app, &wanted);
    let deck = Deck::new(origin, seed, &app.endings)?;
    let ledger = ledger(app, origin.game_rules());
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
