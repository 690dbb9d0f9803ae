//! The handlers of a drill.

use plyboard::Side;

use super::leaving::{begin, open};
use super::playing::make_move;
use crate::app::App;
use crate::app::open_files::OpenFiles;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event, Placement};
use crate::drill::{Drill, Finding};
use crate::game::refusal::Refusal;
use crate::pdn::collection::Collection;
use crate::pdn::write::pdn;
use crate::rules::Playable;
use crate::text::sentence;

/// The drill in `slot`, for a handler whose word is permitted only in one.
fn open_drill<G: Playable>(slot: &mut Option<Drill<G>>) -> Result<&mut Drill<G>, Refusal> {
    slot.as_mut().ok_or("This is not a drill.".into())
}

/// Drills the lines of the game that is being studied, as `side`. With no side, the player has the one
/// at the bottom of the board, unless that has no move.
pub fn start<G: Playable>(
    controller: &Controller<G>,
    side: Option<Side>,
    app: &mut App,
) -> Answer<G> {
    let games =
        OpenFiles::of(Collection::of_text("this game".into(), pdn(&controller.state.written()))?)
            .games();
    let name = |side| controller.shown_position().side_name(side);
    let mut drill = app.drill(&games, name(side.unwrap_or(controller.near())));
    if drill.is_err() && side.is_none() {
        drill = app.drill(&games, name(controller.near().other()));
    }
    open(drill?, Placement::OnTop)
}

/// Plays the player's move `mv`, if the file has it.
pub fn play<G: Playable>(controller: &mut Controller<G>, mv: G::Move) -> Answer<G> {
    let game = controller.shown_game();
    let name = game.position().name_move(mv);
    let drill = open_drill(&mut controller.drill)?;
    let fault = match drill.judge(&game, mv) {
        Finding::Right => return make_move(controller, mv),
        Finding::RightInOtherLine => {
            // That line has come the same way, but its comments and its later moves are its own.
            controller.state.session = drill.session();
            for &earlier in game.moves() {
                controller.state.session.play(earlier)?;
            }
            return make_move(controller, mv);
        }
        Finding::NotAsked => "is in the file too, but this line has another move. Try again",
        Finding::Wrong => "is not the file's move. Try again, or type hint or solution",
    };
    Ok(vec![Event::Declined(sentence(&format!("{name} {fault}")))])
}

/// Gives away a part of the line's next move, which then counts as missed.
pub fn hint<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let game = controller.shown_game();
    let mv = open_drill(&mut controller.drill)?.miss(&game).ok_or_else(Refusal::no_move)?;
    let clue = game.position().clue(mv);
    Ok(vec![Event::Said(format!("Hint: {clue}. Type solution for the move."))])
}

/// Tells the line's next move, which then counts as missed.
pub fn show_solution<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let game = controller.shown_game();
    let mv = open_drill(&mut controller.drill)?.miss(&game).ok_or_else(Refusal::no_move)?;
    let answer = game.position().write_move(mv);
    Ok(vec![Event::Said(format!("The file's move is {answer}. Play it to go on."))])
}

/// Plays the present line from its start.
pub fn retry<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let session = open_drill(&mut controller.drill)?.begin();
    Ok(begin(controller, session, app))
}

/// Goes on to the next line that is to be done.
pub fn next_line<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    open_drill(&mut controller.drill)?.advance()?;
    retry(controller, app)
}

/// Leaves the present line out of this sitting, and goes on to the next.
pub fn skip<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    open_drill(&mut controller.drill)?.skip();
    next_line(controller, app)
}

/// Goes to the line with this `number`.
pub fn go_to<G: Playable>(
    controller: &mut Controller<G>,
    number: usize,
    app: &mut App,
) -> Answer<G> {
    open_drill(&mut controller.drill)?.go_to(number)?;
    retry(controller, app)
}
