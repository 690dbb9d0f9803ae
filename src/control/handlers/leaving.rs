//! The handlers that go to another game: a rematch, a puzzle, a saved game or a study.

use std::sync::Arc;

use plyboard::History;

use crate::app::open_files::OpenFiles;
use crate::app::open_game::AnyOpenGame;
use crate::app::{App, Interface};
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event, Placement, Show};
use crate::control::state::State;
use crate::game::pair;
use crate::game::refusal::Refusal;
use crate::game::session::Session;
use crate::game::settings::{Pairing, Settings};
use crate::game::thinker::ComputerPlayer;
use crate::pdn::find::SoughtPosition;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;
use crate::rules::any::map_game;
use crate::rules::ballots::Ballots;
use crate::storage::folder;

/// The settings of the game after this one: the same, with another seed.
fn next_settings<G: Playable>(controller: &Controller<G>) -> Settings {
    controller.session().settings().reseeded()
}

/// Plays the game again. A ballot is played again with the sides swapped.
pub fn rematch<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    if controller.session().ballot().is_some() {
        return swap(controller, app);
    }
    play_again(controller, next_settings(controller), app)
}

/// Plays the game again, with the player on the other side.
pub fn swap<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let mut settings = next_settings(controller);
    if let Some(side) = settings.you() {
        settings = settings.playing(side.other());
    }
    play_again(controller, settings, app)
}

/// Plays the game again, one level up.
pub fn harder<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let settings = controller.session().settings();
    let level = settings.harder_level().unwrap_or(settings.level);
    rematch_at(controller, Pairing::At(level), app)
}

/// Plays the game again, one level down.
pub fn easier<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let settings = controller.session().settings();
    let level = settings.easier_level().unwrap_or(settings.level);
    rematch_at(controller, Pairing::At(level), app)
}

/// Plays the game again at `level`, and says so if that turns `auto` off.
pub fn rematch_at<G: Playable>(
    controller: &mut Controller<G>,
    level: Pairing,
    app: &mut App,
) -> Answer<G> {
    let ends_auto = controller.session().settings().is_auto && level != Pairing::Auto;
    let mut events = play_again(controller, next_settings(controller).paired(level), app)?;
    if ends_auto {
        events.push(Event::Said(format!("You stay at {level} until you type strength auto.")));
    }
    Ok(events)
}

/// Plays from the same start with `settings`. A bot or other weights stay, unless the level changes.
fn play_again<G: Playable>(
    controller: &mut Controller<G>,
    settings: Settings,
    app: &mut App,
) -> Answer<G> {
    let session = controller.session();
    let mut next = session.again(settings);
    if settings.level == session.settings().level {
        next.seat(settings, session.facts().opponent.clone());
    }
    if settings.you() != session.settings().you()
        && let Some(verdict) = pair::first_verdict(session)
    {
        next.follow_in_pair(verdict);
    }
    Ok(begin(controller, next, app))
}

/// Plays a new game from a ballot that is drawn by lot.
pub fn draw_ballot<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let ballots = Ballots::of(controller.session().position())?;
    let ballot = ballots.draw(next_settings(controller).seed)?;
    play_ballot(controller, &ballot, app)
}

/// Plays a new game from `ballot`, against the same opponent.
pub fn play_ballot<G: Playable>(
    controller: &mut Controller<G>,
    ballot: &History<G>,
    app: &mut App,
) -> Answer<G> {
    let settings = next_settings(controller);
    let mut next = Session::after_ballot(ballot, settings);
    next.seat(settings, controller.session().facts().opponent.clone());
    Ok(begin(controller, next, app))
}

/// Gives the puzzle up, unless it is over, and goes on to the next one.
pub fn skip_puzzle<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    if let Some(puzzles) = &mut controller.puzzles {
        puzzles.give_up();
    }
    next_puzzle(controller, app)
}

/// Goes to the file's problem with this `number`.
pub fn go_to_problem<G: Playable>(
    controller: &mut Controller<G>,
    number: usize,
    app: &mut App,
) -> Answer<G> {
    if let Some(puzzles) = &mut controller.puzzles {
        puzzles.choose_next(number)?;
    }
    next_puzzle(controller, app)
}

/// Goes on to the next puzzle, or says that the series has ended.
pub fn next_puzzle<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let seed = next_settings(controller).seed;
    let Some(puzzles) = &mut controller.puzzles else { return Ok(Vec::new()) };
    let next = puzzles.advance().map(|()| puzzles.session(seed));
    let warning = puzzles.take_warning();
    let mut events = match next {
        Ok(next) => begin(controller, next, app),
        Err(error) => vec![Event::Declined(Refusal::from(error).0)],
    };
    events.extend(warning.map(Event::Warned));
    Ok(events)
}

/// Puts the `next` game in the place of this one, which stays as it was last saved.
pub(super) fn begin<G: Playable>(
    controller: &mut Controller<G>,
    next: Session<G>,
    app: &mut App,
) -> Vec<Event<G>> {
    controller.file.next_game();
    controller.source = None;
    controller.offer = None;
    controller.announces_offer = std::mem::take(&mut app.remind);
    controller.judgements.clear();
    controller.computer = ComputerPlayer::of(&next, &controller.endings);
    controller.state = State::new(next, controller.near());
    vec![Event::NewGame]
}

/// The answer that hands a front end another `game`.
pub(super) fn open<G: Playable>(game: AnyOpenGame, placement: Placement) -> Answer<G> {
    Ok(vec![Event::Open(Box::new(game), placement)])
}

/// Goes on with the saved game that is on offer: an unfinished one, or earlier notes on this one.
pub fn continue_offered<G: Playable>(controller: &Controller<G>, app: &App) -> Answer<G> {
    let Some(offer) = controller.offer.clone() else { return Ok(Vec::new()) };
    // Notes can be written back to the opened file only if it still has the game that they began with.
    let is_file_current = offer.is_current && controller.source().is_some();
    let origin = if is_file_current { controller.file.origin.clone() } else { None };
    // An unfinished game may still be open beneath this one, and must not be open twice.
    let placement =
        if controller.source().is_some() { Placement::InPlace } else { Placement::Alone };
    open(app.resume(offer.game, origin)?, placement)
}

/// Goes on with the saved game of this `number`.
pub fn resume<G: Playable>(number: usize, app: &App) -> Answer<G> {
    let saved = folder::find(&app.folder()?, Some(number), drop)?;
    open(app.resume(saved, None)?, Placement::Alone)
}

/// Starts the `wanted` puzzles, under the rules of this game.
pub fn start_puzzles<G: Playable>(
    controller: &Controller<G>,
    wanted: Wanted,
    app: &mut App,
) -> Answer<G> {
    let seed = next_settings(controller).seed;
    let start = controller.session().position().game_rules().start();
    open(map_game!(start, start => app.puzzles(start, seed, wanted)?), Placement::Alone)
}

/// Opens an empty study under the rules of this game, to enter another game in.
pub fn enter_game<G: Playable>(controller: &Controller<G>, app: &App) -> Answer<G> {
    let seed = next_settings(controller).seed;
    let start = controller.session().position().game_rules().start();
    open(map_game!(start, start => app.entry(start, seed)), Placement::OnTop)
}

/// Studies the first of some pasted `games`. The full screen lists them instead, if there are several.
pub fn study_pasted<G: Playable>(games: Arc<OpenFiles>, app: &App) -> Answer<G> {
    if games.games().total() > 1 && app.interface == Interface::FullScreen {
        return Ok(vec![Event::Show(Show::Games(games, None))]);
    }
    open(app.open(&games, 1, None)?, Placement::OnTop)
}

/// Studies game `number` of those that `search` looks through, at the position shown.
pub fn study_listed<G: Playable>(
    controller: &Controller<G>,
    number: usize,
    app: &App,
) -> Answer<G> {
    let games = controller.library(app).read()?;
    let here = SoughtPosition::of(controller.shown_position());
    open(app.open(&games, number, Some(&here))?, Placement::OnTop)
}
