//! The handlers of a game in play: moves, undo, hints, the level, and the ways to end it.

use std::sync::Arc;

use plyboard::Level;

use super::studying::play_on;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event};
use crate::game::facts::Conclusion;
use crate::game::record::NodeId;
use crate::game::settings::{Opponent, Pairing, Seating};
use crate::game::thinker::{ComputerPlayer, Reply};
use crate::game::{draw, narration};
use crate::rules::Playable;

/// Plays a person's move in the position shown. A puzzle first checks that it is good enough.
pub fn play<G: Playable>(controller: &mut Controller<G>, mv: G::Move) -> Answer<G> {
    let game = controller.shown_game();
    let is_own_move = controller.session().settings().is_human(game.position().turn());
    if let Some(puzzles) = &mut controller.puzzles
        && is_own_move
        && let Err(fault) = puzzles.vet(&game, mv)
    {
        return Ok(vec![Event::Declined(fault)]);
    }
    play_on(controller, controller.shown());
    controller.state.session.keep_as_played();
    // To move on is to decline whatever a friend has proposed.
    controller.state.session.talk_mut().theirs = None;
    let mut events = make_move(controller, mv)?;
    if let Some(puzzles) = controller.puzzles() {
        let is_newly_complete =
            !puzzles.is_complete(&game) && puzzles.is_complete(controller.session().history());
        if is_newly_complete && !controller.is_solved() {
            events.push(Event::Said(
                "That is the solution. The puzzle was given up, so it is not counted as solved."
                    .into(),
            ));
        }
    }
    Ok(events)
}

/// Plays the `reply` of the computer or a bot. A bot that has no move to give loses the game.
pub fn reply<G: Playable>(controller: &mut Controller<G>, reply: Reply<G>) -> Answer<G> {
    match reply {
        Reply::Computer(thought, time) => {
            // The computer spends only a part of what it has, so its time never runs out.
            controller.state.session.spend(time);
            let mv = thought.mv;
            controller.state.thought = Some(thought);
            make_move(controller, mv)
        }
        Reply::Scripted(mv) => {
            controller.state.thought = None;
            make_move(controller, mv)
        }
        Reply::Bot(Ok(mv)) => make_move(controller, mv),
        Reply::Bot(Err(forfeit)) => {
            let bot_side = controller.session().position().turn();
            controller.state.forfeit = forfeit.to_string();
            controller.state.session.conclude(Conclusion::Resigned(bot_side));
            Ok(vec![Event::Changed])
        }
    }
}

/// Plays anyone's move where play stands.
pub(super) fn make_move<G: Playable>(controller: &mut Controller<G>, mv: G::Move) -> Answer<G> {
    let before = *controller.session().position();
    controller.state.session.play(mv)?;
    Ok(vec![Event::Moved((before, mv))])
}

/// Takes back the player's last move, with any reply to it.
pub fn undo<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    play_on(controller, controller.session().facts().now.node);
    controller.state.thought = None;
    controller.state.solution_end = None;
    let moves = controller.state.session.undo()?;
    Ok(vec![Event::Said(narration::took_back(&moves)), Event::Changed])
}

/// Plays again what the last undo took back.
pub fn redo<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    play_on(controller, controller.session().facts().now.node);
    controller.state.thought = None;
    controller.state.solution_end = None;
    let moves = controller.state.session.redo()?;
    Ok(vec![Event::Said(narration::replayed(&moves)), Event::Changed])
}

/// Asks for a hint, and notes whether it is the first in this position.
pub fn hint<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let here = Some(controller.shown());
    controller.state.is_second_hint = controller.state.hinted_at == here;
    controller.state.hinted_at = here;
    Ok(vec![Event::Hint])
}

/// Shows a puzzle's solution, which gives the puzzle up. That of a file's problem is also played out.
pub fn show_solution<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let Some(puzzles) = &mut controller.puzzles else { return Ok(Vec::new()) };
    puzzles.give_up();
    let moves = puzzles.solution_moves();
    let game = controller.state.session.history();
    let mut events = vec![Event::Said(puzzles.solution(&moves, game))];
    events.extend(puzzles.take_warning().map(Event::Warned));
    if puzzles.is_from_file() {
        play_out(controller, &moves);
        events.push(Event::Changed);
    }
    Ok(events)
}

/// Lets the computer play both sides' `moves` of a solution. It goes on from where play stands if that
/// is on the way, and otherwise from the start.
fn play_out<G: Playable>(controller: &mut Controller<G>, moves: &[G::Move]) {
    play_on(controller, controller.session().facts().now.node);
    let state = &mut controller.state;
    let end = state.session.add_line(NodeId::START, moves);
    let now = state.session.facts().now.node;
    state.session.reopen();
    if now == end || !state.session.record().leads_to(now, end) {
        state.session.go_to(NodeId::START);
    }
    state.solution_end = Some(end);
}

/// Gives the game up.
pub fn resign<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let loser = controller.session().acting_side();
    conclude(controller, Conclusion::Resigned(loser))
}

/// Offers a draw. The computer answers at once, and a person when they like.
pub fn offer_draw<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let session = controller.session();
    if session.settings().seating != Seating::TwoPlayer {
        return match draw::objection(session, controller.thought(), &controller.endings) {
            Some(reason) => {
                Ok(vec![Event::Declined(format!("The computer declines the draw: {reason}."))])
            }
            None => agree_draw(controller),
        };
    }
    // To answer an offer with an offer is to accept it.
    if controller.state.draw_offer.is_some() {
        return agree_draw(controller);
    }
    controller.state.draw_offer = Some(session.acting_side());
    Ok(Vec::from_iter(controller.draw_offer().map(Event::Asked)))
}

/// Ends the game in a draw by agreement.
pub fn agree_draw<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    conclude(controller, Conclusion::DrawAgreed)
}

/// Turns down the other person's offer of a draw.
pub fn decline_draw<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    controller.state.draw_offer = None;
    Ok(vec![Event::Said("The draw is declined.".into()), Event::Changed])
}

/// Ends the game by a person's word. If nobody has moved yet, there is no game to keep or to count.
fn conclude<G: Playable>(controller: &mut Controller<G>, conclusion: Conclusion) -> Answer<G> {
    let session = &mut controller.state.session;
    session.conclude(conclusion);
    if !session.was_ended_unplayed() {
        session.keep_as_played();
    }
    Ok(vec![Event::Changed])
}

/// Lets the computer play the rest of the game at `level`, in place of any bot.
pub fn set_level<G: Playable>(controller: &mut Controller<G>, level: Pairing) -> Answer<G> {
    let settings = controller.session().settings().paired(level);
    let opponent = match &controller.session().facts().opponent {
        Opponent::Bot => Opponent::Level,
        computer => computer.clone(),
    };
    // Taking back an edit must not take back the level with it.
    for snapshot in &mut controller.state.edits {
        Arc::make_mut(snapshot).session.seat(settings, opponent.clone());
    }
    controller.state.session.seat(settings, opponent);
    controller.computer = ComputerPlayer::of(controller.session(), &controller.endings);
    Ok(vec![Event::Said(format!("The level is now {level}.")), Event::Changed])
}

/// Lets the computer play at the `level` that `auto` has found, and tells any `reason`.
pub fn pair<G: Playable>(
    controller: &mut Controller<G>,
    level: Level,
    reason: Option<String>,
) -> Answer<G> {
    controller.state.session.pair(level);
    controller.computer = ComputerPlayer::of(controller.session(), &controller.endings);
    Ok(Vec::from_iter(reason.map(Event::Said)))
}
