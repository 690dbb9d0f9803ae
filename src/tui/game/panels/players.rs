//! The two rows that say who plays each side, with their clocks and what they hold.

use plyboard::Side;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::control::controller::Controller;
use crate::game::clock::Reading;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Seating};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::style::{BAD, MUTED, STRONG};

/// The narrowest rows that show the clocks.
pub const CLOCK_WIDTH: u16 = 14;
/// The narrowest rows that say who plays each side. Narrower ones only say which side is yours.
const ROLE_WIDTH: u16 = 16;
/// The narrowest rows that show both what a side holds and what it has captured.
const CAPTURES_WIDTH: u16 = 36;
/// The cells that a clock and the player's role share.
const ROLE_CELLS: usize = 9;
/// The most captured pieces that are drawn one by one. More are shown as a number.
const MOST_DRAWN_CAPTURES: usize = 3;

/// Draws a row for each side of `scene`, with the side at the top of the board first.
pub fn draw<G: Board>(
    controller: &Controller<G>,
    scene: &Scene<G>,
    area: Rect,
    canvas: &mut Canvas,
) {
    let near = if scene.flipped { Side::Second } else { Side::First };
    let rows = [near.other(), near].map(|side| row(controller, &scene.position, side, area.width));
    canvas.lines(area, rows);
}

/// The clock of `side`, if the game has clocks: lit while it runs, and red once it is low.
pub fn clock<G: Board>(controller: &Controller<G>, side: Side) -> Option<Span<'static>> {
    let session = controller.session();
    session.settings().clock?;
    let reading = Reading::of(controller.time_left(side));
    let mut style = if reading.is_low() { BAD } else { STRONG };
    if session.running_clock() == Some(side) && !controller.is_friend_away() {
        style = style.reversed();
    }
    Some(Span::styled(reading.to_string(), style))
}

/// The row of `side`, with as much as fits in `width` cells: a pointer if it is to move in `position`,
/// its name, its clock, who plays it, and what it holds.
fn row<G: Board>(
    controller: &Controller<G>,
    position: &G,
    side: Side,
    width: u16,
) -> Line<'static> {
    let session = controller.session();
    let is_to_move = side == position.turn() && session.outcome().is_none();
    let pointer = if is_to_move { "▸" } else { " " };
    let name = format!("{pointer} {:<6}", position.side_name(side));
    let mut line = Line::from(Span::styled(name, position.hue(side).style()));

    let is_yours = session.settings().you() == Some(side);
    if width >= CLOCK_WIDTH
        && let Some(clock) = clock(controller, side)
    {
        // A clock takes the place of any role but "you".
        let role = if is_yours { " you " } else { "" };
        let cells_left = ROLE_CELLS.saturating_sub(clock.width());
        line.push_span(clock);
        line.push_span(format!("{role:<cells_left$}"));
    } else {
        let role = if width >= ROLE_WIDTH || is_yours { role(session, side) } else { "" };
        line.push_span(format!("{role:<ROLE_CELLS$}"));
    }

    if width >= PANEL_WIDTH {
        line.push_span(Span::styled(holdings(session, position, side, width), MUTED));
    }
    line
}

/// Who plays `side`, in one word.
fn role<G: Board>(session: &Session<G>, side: Side) -> &'static str {
    if session.settings().seating == Seating::TwoPlayer {
        "player"
    } else if session.settings().is_human(side) {
        "you"
    } else if session.facts().opponent == Opponent::Bot {
        "bot"
    } else if session.carrier().is_some() {
        "friend"
    } else {
        "computer"
    }
}

/// What `side` holds in `position`, and what it has captured, for a row of this `width`. A wide board
/// shows its captures itself.
fn holdings<G: Board>(session: &Session<G>, position: &G, side: Side, width: u16) -> String {
    let holdings = position.holdings(side);
    let captured = captured_by(session, side);
    if captured == 0 || G::IS_WIDE {
        return holdings;
    }
    let captures =
        if captured <= MOST_DRAWN_CAPTURES { "●".repeat(captured) } else { captured.to_string() };
    if width >= CAPTURES_WIDTH {
        format!("{holdings:<9} took {captures}")
    } else {
        format!("took {captures}")
    }
}

/// How many pieces `side` has captured in the game so far.
fn captured_by<G: Board>(session: &Session<G>, side: Side) -> usize {
    let game = session.history();
    let mut captured = 0;
    for (before, &mv) in game.positions().iter().zip(game.moves()) {
        if before.turn() == side {
            captured += before.effects(mv).captured;
        }
    }
    captured
}
