//! The handlers of the lessons.

use super::leaving::{begin, open};
use crate::app::App;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event, Placement};
use crate::control::state::State;
use crate::game::settings::{Seating, Settings};
use crate::rules::Playable;
use crate::rules::any::map_game;

/// Opens the lessons of this game: at the one with this `number`, or else where the player left off.
pub fn start<G: Playable>(
    controller: &Controller<G>,
    number: Option<usize>,
    app: &mut App,
) -> Answer<G> {
    // A lesson's own position may have other rules than the player's, such as fewer beans.
    let game = controller.course().map_or(controller.session(), |course| &course.first_game);
    let rules = game.position().game_rules();
    let mut settings = game.settings().reseeded();
    // The player comes back to the opponent that they chose. A puzzle or a study has none.
    if !game.facts().origin.is_players_own() || settings.seating == Seating::Watch {
        settings = Settings::auto(settings.seed);
    }
    open(
        map_game!(rules.start(), start => app.lessons(&start, number, settings)?),
        Placement::Alone,
    )
}

/// Gives away a part of the lesson's answer.
pub fn hint<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let Some(lesson) = controller.lesson() else { return Ok(Vec::new()) };
    let clue = lesson.start.clue(lesson.answers[0]);
    Ok(vec![Event::Said(format!("Hint: {clue}. Type solution for the move."))])
}

/// Tells the lesson's answer, and leaves it to the player to play.
pub fn show_solution<G: Playable>(controller: &Controller<G>) -> Answer<G> {
    let Some(lesson) = controller.lesson() else { return Ok(Vec::new()) };
    let answer = lesson.start.write_move(lesson.answers[0]);
    Ok(vec![Event::Said(format!("The solution is {answer}. Play it to go on."))])
}

/// Sets the lesson's position up again.
pub fn retry<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let Some(lesson) = controller.lesson() else { return Ok(Vec::new()) };
    let session = lesson.session();
    controller.state = State::new(session, controller.near());
    Ok(vec![Event::Changed])
}

/// Goes on to the next lesson, or after the last one to a real game.
pub fn next_lesson<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let Some(course) = &mut controller.course else { return Ok(Vec::new()) };
    if course.is_at_last() {
        return play_game(controller, app);
    }
    course.go_to(course.number() + 1)?;
    let session = course.lesson().session();
    Ok(begin(controller, session, app))
}

/// Leaves the lessons for a real game.
pub fn play_game<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let Some(course) = controller.course.take() else { return Ok(Vec::new()) };
    Ok(begin(controller, course.first_game, app))
}
