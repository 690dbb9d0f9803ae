//! The handlers that show something, and leave the game as it is.

use plyboard::{History, Weights};

use crate::app::App;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event, Positions, Show, TreeSubject};
use crate::control::permit::{cost_warning, offered};
use crate::control::word::{Word, help_groups};
use crate::game::exercise::Entry;
use crate::game::settings::Opponent;
use crate::game::tags::shown_tags;
use crate::pdn::find::SoughtPosition;
use crate::rules::Playable;
use crate::rules::ballots::{self, Ballots};

/// Shows the words that apply now.
pub fn help<G: Playable>(controller: &Controller<G>, app: &App) -> Answer<G> {
    let words = offered(controller, app);
    let mut events = vec![Event::Help(help_groups(&words, controller.mode()))];
    events.extend(cost_warning(&words, controller).map(Event::Said));
    Ok(events)
}

/// Shows the rules in force, in words and pictures.
pub fn rules<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let position = controller.shown_position();
    Ok(vec![Event::Rules(position.rules_text(), position.figures())])
}

/// Lists the legal moves of the position shown.
pub fn legal_moves<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let moves = controller.shown_position().written_moves();
    Ok(vec![Event::Said(format!("Legal moves: {}", moves.join(" ")))])
}

/// Shows the game's tags.
pub fn tags<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let session = controller.session();
    Ok(vec![Event::Tags(shown_tags(session.record(), session.result()))])
}

/// Turns the board round.
pub fn flip<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    controller.state.near = controller.near().other();
    Ok(vec![Event::Redraw])
}

/// Shows or hides the squares' numbers.
pub fn switch_numbers<G: Playable>(app: &mut App) -> Answer<G> {
    Ok(vec![Event::Said(app.switch_numbers()), Event::Redraw])
}

/// Switches the coach on or off, for this game and the later ones of the run.
pub fn switch_coach<G: Playable>(app: &mut App) -> Answer<G> {
    app.coach = !app.coach;
    Ok(vec![Event::Redraw])
}

/// Shows the search tree behind the computer's move, and that of the position shown.
pub fn tree<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    controller.state.tree_shown_at = Some(controller.shown());
    let session = controller.session();
    let weights = match &session.facts().opponent {
        Opponent::Weighted(weights) => weights.clone(),
        Opponent::Level | Opponent::Bot | Opponent::Friend(_) => Weights::default(),
    };
    let subject = TreeSubject {
        game: controller.shown_game(),
        level: session.settings().level,
        weights,
        thought: controller.thought().cloned(),
        is_flipped: controller.is_flipped(),
    };
    Ok(vec![Event::Show(Show::Tree(Box::new(subject)))])
}

/// Shows the player's record and ratings.
pub fn stats<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    Ok(vec![Event::Show(Show::Stats(controller.shown_position().game_rules()))])
}

/// Lists the player's saved games.
pub fn saved_games<G: Playable>(controller: &Controller<G>, app: &App) -> Answer<G> {
    let may_explore = !controller.session().is_friends_game_on();
    Ok(vec![Event::Show(Show::SavedGames { folder: app.folder()?, may_explore })])
}

/// Lists the ballots of the game's rules.
pub fn ballots<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let ballots = Ballots::of(controller.shown_position())?.all()?;
    let entry = |(number, ballot): (usize, &History<G>)| {
        Entry::new(number, ballots::name(ballot), *ballot.position())
    };
    let entries = (1..).zip(&ballots).map(entry).collect();
    let list =
        Positions { noun: "ballot", word: Word::Ballot, entries, current: None, standing: None };
    Ok(vec![Event::Show(Show::Positions(list))])
}

/// Lists the lines of the drill, or the problems of the file.
pub fn exercises<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let (noun, entries, current) = match (controller.drill(), controller.puzzles()) {
        (Some(drill), _) => ("line", drill.entries(), drill.number()),
        (None, Some(puzzles)) => ("problem", puzzles.entries(), puzzles.number()),
        (None, None) => return Ok(Vec::new()),
    };
    let standing = controller.standing();
    let list = Positions { noun, word: Word::List, entries, current: Some(current), standing };
    Ok(vec![Event::Show(Show::Positions(list))])
}

/// Lists the games that reach the `sought` position.
pub fn search<G: Playable>(
    controller: &Controller<G>,
    sought: SoughtPosition,
    app: &App,
) -> Answer<G> {
    let games = controller.library(app).read()?;
    Ok(vec![Event::Show(Show::Games(games, Some(sought)))])
}

/// Opens the dialog for a new game.
pub fn new_game_dialog<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    Ok(vec![Event::Show(Show::NewGame(Box::new(controller.session().clone())))])
}

/// Opens the editor on the position shown.
pub fn editor<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let position = controller.shown_position().restarted();
    Ok(vec![Event::Show(Show::Editor(position, controller.session().settings()))])
}
