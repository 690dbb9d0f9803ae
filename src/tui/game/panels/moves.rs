//! The numbered list of the moves of a game that is being played.

use std::ops::Range;

use plyboard::History;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::game::scoresheet::{Round, rounds};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::style::MUTED;

/// The cells that a move's number takes, as in `12. `.
const NUMBER_WIDTH: usize = 4;
/// The least cells that the first side's turn takes, so that the second side's turns line up.
const TURN_WIDTH: usize = 7;

/// Draws as many of the latest moves of `game` as fit in `area`.
pub fn draw<G: Board>(game: &History<G>, area: Rect, canvas: &mut Canvas) {
    let height = usize::from(area.height);
    let rounds = rounds(game);
    let hidden_rounds = rounds.len().saturating_sub(height);
    let mut lines = Vec::new();
    for (number, round) in (1..).zip(rounds).skip(hidden_rounds) {
        lines.extend(round_lines(game, number, round, area.width));
    }
    let hidden_lines = lines.len().saturating_sub(height);
    canvas.lines(area, lines.into_iter().skip(hidden_lines));
}

/// The `round` of `game` that has this `number`: on one line if that fits in `width`, and else on two.
fn round_lines<G: Board>(
    game: &History<G>,
    number: usize,
    round: Round,
    width: u16,
) -> Vec<Line<'static>> {
    let [first, second] = round.map(|plies| turn_text(game, plies));
    let first = if first.is_empty() { "…".into() } else { first };
    let number = Span::styled(format!("{number:>2}. "), MUTED);

    let both = format!("{first:<TURN_WIDTH$}  {second}");
    if NUMBER_WIDTH + both.chars().count() <= usize::from(width) {
        return vec![Line::from(vec![number, Span::raw(both)])];
    }
    let mut lines = vec![Line::from(vec![number, Span::raw(first)])];
    if !second.is_empty() {
        lines.push(Line::from(" ".repeat(NUMBER_WIDTH) + &second));
    }
    lines
}

/// The moves of one turn, which is these `plies` of `game`. A turn that was not played has no text.
fn turn_text<G: Board>(game: &History<G>, plies: Range<usize>) -> String {
    if plies.is_empty() {
        return String::new();
    }
    let mover = game.positions()[plies.start].mover();
    let moves = game.position().write_moves(&game.moves()[plies]);
    // A hole's number alone does not say whose it is.
    if G::MOVES_ARE_NUMBERS { format!("{mover} {moves:<3}") } else { moves }
}
