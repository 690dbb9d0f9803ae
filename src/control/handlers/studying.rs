//! The handlers that open a study, step through it, and leave it to play on.

use crate::control::controller::Controller;
use crate::control::event::{Answer, Event};
use crate::control::state::View;
use crate::game::record::NodeId;
use crate::game::refusal::Refusal;
use crate::game::study::{Place, Step, Study};
use crate::rules::Playable;

/// The study of `controller`, for a handler whose word is permitted only there.
pub fn open_study<G: Playable>(controller: &Controller<G>) -> Result<Study<'_, G>, Refusal> {
    controller.study().ok_or("Type review first.".into())
}

/// Opens the study where play stands, unless it is open, and goes over the game.
pub fn review<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    if controller.is_studying() {
        return Ok(vec![Event::Reviewing]);
    }
    controller.state.view = View::Studying(Place::at(controller.shown()));
    Ok(vec![Event::Reviewing, Event::Studied])
}

/// Goes back to the place in the study that play went on from. That ends another try at the player's
/// own finished game, which then stands at its real end again.
pub fn come_back<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    if controller.source.is_none()
        && let Some(end) = controller.session().facts().finishing_line()
    {
        controller.state.session.go_to(end.node);
        controller.state.thought = None;
        controller.state.solution_end = None;
    }
    if let View::Playing { came_from: Some(place) } = controller.state.view {
        controller.state.view = View::Studying(place.within(controller.session().record()));
    }
    Ok(vec![Event::Studied])
}

/// Shows another position of the study.
pub fn step<G: Playable>(controller: &mut Controller<G>, step: Step) -> Answer<G> {
    let place = open_study(controller)?.step(step)?;
    controller.state.view = View::Studying(place);
    controller.state.leave_visited(place.node);
    Ok(vec![Event::Studied])
}

/// Steps through `moves`. Those that the record lacks stay in it only for as long as they are looked at.
pub fn visit<G: Playable>(controller: &mut Controller<G>, moves: &[G::Move]) -> Answer<G> {
    let mut node = controller.shown();
    for &mv in moves {
        let is_new = controller.session().record().child(node, mv).is_none();
        node = controller.state.session.add_line(node, &[mv]);
        if is_new {
            controller.state.visited.push(node);
        }
    }
    step(controller, Step::Node(node))
}

/// Plays on from the position that the study shows.
pub fn play_from_here<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    play_on(controller, controller.shown());
    Ok(vec![Event::Changed])
}

/// Plays on from just before the mistake that the study is at.
pub fn retry<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let study = open_study(controller)?;
    let before_mistake = study.line[study.mistake()?.ply];
    play_on(controller, before_mistake);
    Ok(vec![Event::Changed])
}

/// Leaves the study: for the game where it stands, or for whatever the study was opened from.
pub fn close<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    if controller.source.is_some() {
        return Ok(vec![Event::Close]);
    }
    play_on(controller, controller.session().facts().now.node);
    Ok(vec![Event::Changed])
}

/// Closes the study if it is open, and seats the player to go on from `node`.
pub fn play_on<G: Playable>(controller: &mut Controller<G>, node: NodeId) {
    if !controller.is_studying() {
        return;
    }
    let state = &mut controller.state;
    state.leave_visited(node);
    state.visited.clear();
    state.edits.clear();
    let is_elsewhere = node != state.session.facts().now.node;
    if is_elsewhere {
        state.thought = None;
        state.solution_end = None;
    }
    let can_return = is_elsewhere || controller.source.is_some();
    let came_from = if can_return { Some(Place::at(node)) } else { None };
    state.view = View::Playing { came_from };
    state.session.go_to(node);
    if controller.source.as_ref().is_some_and(|source| source.any_side) {
        state.session.take_side_to_move();
    }
}
