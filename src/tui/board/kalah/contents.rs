//! Working out what one pit of a Kalah scene shows: its beans and its highlight.

use plyboard::{Game, Hole, Kalah, Pit};

use crate::rules::setup::{Content, Setup};
use crate::tui::board::highlight::Highlight;
use crate::tui::board::{Board, Scene};
use crate::tui::input::Spot;

/// What one pit shows.
#[derive(Clone, Copy)]
pub struct Contents {
    pub beans: u8,
    pub highlight: Option<Highlight>,
}

/// The spot at which `pit` is picked. A pot, which only the editor picks, comes after its side's
/// last hole.
pub fn spot_of(position: &Kalah, pit: Pit) -> Spot {
    match pit {
        Pit::Hole(side, hole) => Spot { column: hole.number() - 1, row: side as u8 },
        Pit::Pot(side) => Spot { column: position.holes().len() as u8, row: side as u8 },
    }
}

/// The beans and the highlight that `pit` shows in `scene`.
pub fn contents_of(scene: &Scene<Kalah>, pit: Pit) -> Contents {
    if let Some(setup) = scene.setup {
        contents_in_setup(setup, spot_of(&scene.position, pit), scene.cursor)
    } else if let Some((hole, beans_sown)) = scene.moving {
        contents_while_sowing(&scene.position, hole, beans_sown, pit)
    } else {
        Contents { beans: beans_in(&scene.position, pit), highlight: highlight_of(scene, pit) }
    }
}

/// What the pit at `spot` shows while a position is set up. Only the `cursor` is highlighted.
fn contents_in_setup(setup: &Setup, spot: Spot, cursor: Option<Spot>) -> Contents {
    let beans = match setup.get(&(spot.column, spot.row)) {
        Some(&Content::Beans(beans)) => beans,
        _ => 0,
    };
    let highlight = if cursor == Some(spot) { Some(Highlight::Cursor) } else { None };
    Contents { beans, highlight }
}

/// What `pit` shows part-way through a move, once `beans_sown` of the beans of `hole` have been sown.
fn contents_while_sowing(position: &Kalah, hole: Hole, beans_sown: usize, pit: Pit) -> Contents {
    let sowing = position.sowing(hole);
    let path = sowing.path();
    let path_so_far = &path[..beans_sown.min(path.len())];
    let was_emptied = is_sown(position, hole, pit);
    let beans_left = if was_emptied { 0 } else { beans_in(position, pit) };
    let beans_dropped = path_so_far.iter().filter(|&&stop| stop == pit).count() as u8;

    let highlight = if path_so_far.last() == Some(&pit) {
        Some(Highlight::Landing)
    } else if was_emptied {
        Some(Highlight::Last)
    } else {
        None
    };
    Contents { beans: beans_left + beans_dropped, highlight }
}

/// The most important of the highlights that apply to `pit` between moves, if any does.
fn highlight_of(scene: &Scene<Kalah>, pit: Pit) -> Option<Highlight> {
    let position = &scene.position;
    let mut last_turn = scene.last.iter().chain(&scene.turn);
    if scene.cursor == Some(spot_of(position, pit)) {
        Some(Highlight::Cursor)
    } else if landing_from_cursor(scene) == Some(pit) {
        Some(Highlight::Landing)
    } else if scene.suggestion.is_some_and(|hole| is_sown(position, hole, pit)) {
        Some(Highlight::Suggested)
    } else if scene.blunder.is_some_and(|hole| is_sown(position, hole, pit)) {
        Some(Highlight::Blunder)
    } else if last_turn.any(|(before, hole)| is_sown(before, *hole, pit)) {
        Some(Highlight::Last)
    } else {
        None
    }
}

/// The pit in which the last bean would land, if the cursor is on a hole that can be sown.
fn landing_from_cursor(scene: &Scene<Kalah>) -> Option<Pit> {
    let hole = scene.position.read_spots(&[scene.cursor?]).ok()?;
    scene.position.sowing(hole).path().last().copied()
}

/// Whether `pit` is the one that is emptied when the side to move in `position` plays `hole`.
fn is_sown(position: &Kalah, hole: Hole, pit: Pit) -> bool {
    pit == Pit::Hole(position.turn(), hole)
}

/// How many beans `pit` holds in `position`.
fn beans_in(position: &Kalah, pit: Pit) -> u8 {
    match pit {
        Pit::Hole(side, hole) => position.beans(side, hole),
        Pit::Pot(side) => position.pot(side),
    }
}
