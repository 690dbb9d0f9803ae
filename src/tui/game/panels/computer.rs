//! What the computer's panel says about its last search.

use plyboard::Basis;
use ratatui::text::Line;

use crate::control::controller::Controller;
use crate::control::permit::costs_rating;
use crate::control::word::Word;
use crate::game::origin::Origin;
use crate::game::settings::{Opponent, Seating};
use crate::tui::board::Board;
use crate::tui::canvas::wrapped;
use crate::tui::style::{MUTED, PLAIN};

/// The lines of the computer's panel, at most `width` cells wide. They say how much it searched, or with
/// the coach on what it believes. There are none unless the computer is playing a game that goes on.
pub fn lines<G: Board>(
    controller: &Controller<G>,
    has_coach: bool,
    width: u16,
) -> Vec<Line<'static>> {
    let session = controller.session();
    let has_computer = session.settings().seating != Seating::TwoPlayer
        && session.facts().opponent != Opponent::Bot
        && !session.is_friends_game_on()
        && session.facts().origin != Origin::Exercise;
    if !has_computer || session.outcome().is_some() {
        return Vec::new();
    }
    let Some(thought) = controller.thought() else {
        return wrapped("After it moves, this says how it chose.", width, MUTED);
    };
    if !has_coach {
        let mut lines = wrapped(&thought.effort(), width, PLAIN);
        let cost = if costs_rating(Word::Tree, controller) { " (unrated)" } else { "" };
        // Only a search that kept its tree can show the very positions that it weighed.
        let is_kept = matches!(thought.basis, Basis::Tree(_) | Basis::MonteCarlo(_));
        let shown = if is_kept { "them" } else { "a search" };
        lines.extend(wrapped(&format!("Type tree to see {shown}{cost}."), width, MUTED));
        return lines;
    }
    let mut lines = wrapped(&thought.belief(session.settings().you()), width, PLAIN);
    // Below a wide board there are too few rows for the figures.
    if !G::IS_WIDE
        && let Some(figures) = thought.figures()
    {
        lines.extend(wrapped(&figures.join(", "), width, MUTED));
    }
    lines
}
