//! What follows every change to a game: it is checked, any help is counted, and it is saved.

use super::controller::{Controller, near_side};
use super::event::{Answer, Event, Show};
use super::permit::shows_advice;
use crate::app::advice::Advice;
use crate::app::{App, Interface};
use crate::drill::Drill;
use crate::game::facts::{Kept, UNNAMED_PLAYER};
use crate::game::origin::Origin;
use crate::game::record::MOST_NESTING;
use crate::game::refusal::Refusal;
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::game::settings::Seating;
use crate::rules::Playable;
use crate::text::sentence;
use crate::tutorial::Stage;

/// Checks and saves what has become of the game since `before`, and adds any news to `events`.
pub(super) fn commit<G: Playable>(
    controller: &mut Controller<G>,
    before: &Session<G>,
    mut events: Vec<Event<G>>,
    app: &mut App,
) -> Answer<G> {
    if controller.session() != before {
        check_nesting(controller.session())?;
    }
    let is_new_game = events.iter().any(|event| matches!(event, Event::NewGame));
    follow_settings(controller, before, is_new_game, app);
    follow_explorer(controller, &events, app);
    if is_new_game {
        controller.state.session.rename_player(UNNAMED_PLAYER, app.player_name());
    }
    // A new game is compared with itself as it began, and not with the game before it.
    let beginning = controller.session().clone();
    let before = if is_new_game { &beginning } else { before };
    if controller.session().is_friends_game_on() {
        app.coach = false;
    }
    if shows_advice(controller, app) {
        give_advice(controller, &events, app);
    }
    if controller.session() == before {
        return Ok(events);
    }
    if controller.session().facts().now != before.facts().now {
        controller.state.draw_offer = None;
    }
    if controller.source.is_some() && controller.session().facts().kept != Kept::No {
        // The notes that were on offer are no longer the latest.
        controller.offer = None;
    }
    let has_moved = events.iter().any(|event| matches!(event, Event::Moved(_)));
    if before.may_pass_draw() && has_moved {
        events.push(Event::Said("The draw is not claimed, and the game goes on.".into()));
    } else if has_lost_its_result(controller.session(), before) {
        // The finished game keeps its file, and this one gets another.
        if before.facts().kept != Kept::No {
            controller.file.next_game();
        }
        events.push(Event::Said("The finished game stands, and this one counts as helped.".into()));
    } else if has_become_helped(controller.session(), before) {
        events.push(Event::Said("This game now counts as helped.".into()));
    } else if has_been_called_off(controller.session(), before) && app.saver.folder.is_some() {
        events.push(Event::Said("You had not moved, so this game does not count.".into()));
    }
    if controller.is_friend_away()
        && before.is_friends_game_on()
        && controller.session().result().is_some()
    {
        let advice = "Your friend hears of this once you are both connected. If you quit first, host --resume or join again.";
        events.push(Event::Said(advice.into()));
    }
    events.extend(save(controller, app));
    Ok(events)
}

/// Refuses a game whose variations lie deeper than a file can hold them.
fn check_nesting<G: Playable>(session: &Session<G>) -> Result<(), Refusal> {
    if scoresheet(session.record()).iter().any(|listed| listed.depth > MOST_NESTING) {
        return Err(Refusal(format!("A file holds variations at most {MOST_NESTING} deep.")));
    }
    Ok(())
}

/// On the full screen, turns the board when the player's side changes, and remembers a new level
/// for the next run.
fn follow_settings<G: Playable>(
    controller: &mut Controller<G>,
    before: &Session<G>,
    is_new_game: bool,
    app: &App,
) {
    if app.interface != Interface::FullScreen {
        return;
    }
    let settings = controller.session().settings();
    if is_new_game || settings.seating != before.settings().seating {
        controller.state.near = near_side(controller.session(), app.interface);
    }
    let is_after_exercise = before.facts().origin == Origin::Exercise;
    if settings.pairing() != before.settings().pairing() && !is_after_exercise {
        app.remember(app.choices().like(controller.session()));
    }
}

/// On the full screen, notes whether `events` open or close the explorer of openings. The engine's
/// lines take its place, and any change to the game in play closes it.
fn follow_explorer<G: Playable>(controller: &mut Controller<G>, events: &[Event<G>], app: &App) {
    if app.interface != Interface::FullScreen {
        return;
    }
    let state = &mut controller.state;
    for event in events {
        match event {
            Event::Openings => state.is_exploring = !state.is_exploring,
            Event::Engine | Event::Changed => state.is_exploring = false,
            _ => {}
        }
    }
}

/// Whether the player's own game had a result `before`, and has been taken back from it.
fn has_lost_its_result<G: Playable>(session: &Session<G>, before: &Session<G>) -> bool {
    before.result().is_some()
        && session.result().is_none()
        && session.facts().origin.is_players_own()
}

/// Whether a game against the computer was open `before`, and has been given up before it could count.
fn has_been_called_off<G: Playable>(session: &Session<G>, before: &Session<G>) -> bool {
    let would_have_counted = session.is_rated() && before.result().is_none();
    would_have_counted && session.was_ended_unplayed() && !session.facts().is_own()
}

/// Whether a game that could move the player's rating was unaided `before`, and is not now.
pub(super) fn has_become_helped<G: Playable>(session: &Session<G>, before: &Session<G>) -> bool {
    session.is_rated() && session.facts().is_helped && !before.facts().is_helped
}

/// Takes note that advice is being shown. It is help in this game, and the app keeps it for the
/// games that are waiting.
pub(super) fn give_advice<G: Playable>(
    controller: &mut Controller<G>,
    events: &[Event<G>],
    app: &mut App,
) {
    count_help(controller);
    let game = controller.shown_game();
    // Advice on the position shown also tells how good the move to it was.
    let positions = game.positions();
    let last_two = &positions[positions.len().saturating_sub(2)..];
    let advice = match controller.study() {
        Some(study) => Advice::about(study.game.positions()),
        None => Advice::about(last_two),
    };
    let shows_tree = events.iter().any(|event| matches!(event, Event::Show(Show::Tree(_))));
    app.advice = Some(if shows_tree { advice.with_trees(last_two) } else { advice });
}

/// Counts the game as helped, if it is one that a person is playing.
pub(super) fn count_help<G: Playable>(controller: &mut Controller<G>) {
    let is_watched = controller.session().settings().seating == Seating::Watch;
    if controller.source.is_none() && !is_watched {
        controller.state.session.take_help();
    }
}

/// Saves the game and any progress with its puzzle, drill or lesson. Returns a warning for each that fails.
pub(super) fn save<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Vec<Event<G>> {
    let mut warnings = Vec::new();
    if let Some(puzzles) = &mut controller.puzzles {
        puzzles.observe(&controller.state.session);
        warnings.extend(puzzles.take_warning());
    }
    warnings.extend(controller.drill.as_mut().and_then(Drill::take_warning));
    if let Some(lesson) = controller.lesson()
        && controller.lesson_stage() == Some(Stage::Done)
        && let Err(error) = app.finish_lesson(lesson)
    {
        warnings.push(sentence(&format!("{error:#}")));
    }
    let is_on_disk = controller.file.save(&controller.state.written(), &mut warnings);
    if is_on_disk {
        controller.state.has_unsaved_notes = false;
    }
    if let Some(path) = controller.file.path() {
        app.note_saved(path, controller.session());
    }
    warnings.into_iter().map(Event::Warned).collect()
}
