//! The panels beside or below the board of a game: the players, the moves, the coach and the computer.
//!
//! This file shares out the room. Each panel's contents have a file of their own.

pub mod coach;
mod computer;
mod moves;
pub mod players;

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::playing::Playing;
use crate::control::controller::Controller;
use crate::game::scoresheet::rounds;
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::layout::PANEL_WIDTH;

/// The columns that a panel's box takes from its text, with the padding inside it.
pub const BOX_COLUMNS: u16 = 4;
/// The rows that a panel's box takes from its text.
pub const BOX_ROWS: u16 = 2;
/// The narrowest room beside a board in which moves are listed, without a box.
pub const LEAST_BARE_WIDTH: u16 = 10;
/// The rows of the players: one for each side.
pub const PLAYER_ROWS: u16 = 2;
/// The fewest rows in which the panel of moves is drawn: its box and one line.
const LEAST_MOVES_ROWS: u16 = BOX_ROWS + 1;

/// Draws some `paragraphs` in a box with this `title` at the top of `area`, and returns the room that
/// is left below. If they do not fit, it draws nothing.
pub fn draw_text_panel(
    title: &str,
    paragraphs: &[(String, Style)],
    area: Rect,
    canvas: &mut Canvas,
) -> Option<Rect> {
    if area.width < PANEL_WIDTH {
        return None;
    }
    let mut lines = Vec::new();
    for (text, style) in paragraphs {
        lines.extend(canvas.wrapped(text, area.width - BOX_COLUMNS, *style));
    }
    if lines.len() + usize::from(BOX_ROWS) > usize::from(area.height) {
        return None;
    }
    let height = lines.len() as u16 + BOX_ROWS;
    let inside = canvas.panel(Rect { height, ..area }, title);
    canvas.lines(inside, lines);
    Some(Rect { y: area.y + height, height: area.height - height, ..area })
}

/// What the panels show.
pub struct Panels<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub playing: &'a Playing<G>,
    pub scene: &'a Scene<'a, G>,
}

/// Where each panel goes. One that is not shown has an empty area.
struct Places {
    players: Rect,
    moves: Rect,
    coach: Rect,
    computer: Rect,
}

impl<G: Board> Panels<'_, G> {
    /// Draws the panels that fit in `area`, and says whether they show all the coach's labels.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let least = self.least_boxed_size();
        if area.width < least.width || area.height < least.height {
            self.draw_bare(area, canvas);
            return false;
        }
        let places = if G::IS_WIDE { self.side_by_side(area) } else { self.stacked(area) };
        players::draw(self.controller, self.scene, places.players, canvas);
        if places.moves.height >= LEAST_MOVES_ROWS {
            let inside = canvas.panel(places.moves, "Moves");
            moves::draw(self.controller.session().history(), inside, canvas);
        }
        if !places.computer.is_empty() {
            let inside = canvas.panel(places.computer, "Computer");
            canvas.lines(inside, self.computer_lines(inside.width));
        }
        if places.coach.is_empty() {
            return false;
        }
        let inside = canvas.panel(places.coach, "Coach");
        let lines = self.coach_lines(inside.width);
        let shows_all = lines.len() <= inside.height.into();
        canvas.lines(inside, lines);
        shows_all
    }

    /// The least room in which the panels are drawn with boxes. A finished game needs only its moves.
    fn least_boxed_size(&self) -> Size {
        if G::IS_WIDE {
            Size::new(70, 6)
        } else if self.controller.session().outcome().is_some() {
            Size::new(PANEL_WIDTH, PLAYER_ROWS + LEAST_MOVES_ROWS)
        } else {
            Size::new(PANEL_WIDTH, 13)
        }
    }

    /// Draws the players and the latest moves without boxes, as a small window has them.
    fn draw_bare(&self, area: Rect, canvas: &mut Canvas) {
        if area.width < LEAST_BARE_WIDTH || area.height < PLAYER_ROWS {
            return;
        }
        let [top, rest] = Layout::vertical([Length(PLAYER_ROWS), Fill(1)]).areas(area);
        players::draw(self.controller, self.scene, top, canvas);
        moves::draw(self.controller.session().history(), rest, canvas);
    }

    /// Shares out `area` below a wide board. From the left come the players with the computer under
    /// them, the moves, and any coach.
    fn side_by_side(&self, area: Rect) -> Places {
        const COACH_WIDTH: u16 = 34;
        /// One column more than usual keeps a score of two digits clear of the next box.
        const PLAYERS_WIDTH: u16 = PANEL_WIDTH + 1;

        let coach_width = if self.playing.has_coach { COACH_WIDTH } else { 0 };
        let widths = [Length(PLAYERS_WIDTH), Fill(1), Length(coach_width)];
        let [left, moves, coach] = Layout::horizontal(widths).areas(area);
        let heights = [Length(PLAYER_ROWS), Length(self.computer_rows(left.width))];
        let [players, computer] = Layout::vertical(heights).areas(left);
        Places { players, moves, coach, computer }
    }

    /// Shares out `area` beside a board, one panel under another. The coach has first call on the rows,
    /// then the computer, and the moves get what is left.
    fn stacked(&self, area: Rect) -> Places {
        /// The panel of moves has this many rows from the start. In a tall window it grows with the game.
        const USUAL_MOVES_ROWS: u16 = 12;

        let mut spare = area.height - PLAYER_ROWS;
        let coach_rows = self.coach_rows(area.width).min(spare);
        spare -= coach_rows;

        let mut computer_rows = self.computer_rows(area.width);
        if spare < computer_rows + LEAST_MOVES_ROWS {
            computer_rows = 0;
        }
        spare -= computer_rows;

        let round_count = rounds(self.controller.session().history()).len() as u16;
        let moves_rows = round_count.saturating_add(BOX_ROWS).max(USUAL_MOVES_ROWS).min(spare);

        let heights = [PLAYER_ROWS, moves_rows, coach_rows, computer_rows].map(Length);
        let [players, moves, coach, computer] = Layout::vertical(heights).areas(area);
        Places { players, moves, coach, computer }
    }

    /// The rows that the coach's panel would like at this `width`, or 0 if it is not in use.
    fn coach_rows(&self, width: u16) -> u16 {
        if !self.playing.has_coach || self.controller.session().outcome().is_some() {
            return 0;
        }
        self.coach_lines(width - BOX_COLUMNS).len() as u16 + BOX_ROWS
    }

    /// The rows that the computer's panel would like at this `width`, or 0 if it is not in use.
    fn computer_rows(&self, width: u16) -> u16 {
        /// A short text gets this many lines too, so that the panel keeps its size from move to move.
        const LEAST_LINES: usize = 3;

        let lines = self.computer_lines(width - BOX_COLUMNS);
        if lines.is_empty() { 0 } else { lines.len().max(LEAST_LINES) as u16 + BOX_ROWS }
    }

    /// The text of the coach's panel, in lines of at most `width` cells.
    fn coach_lines(&self, width: u16) -> Vec<Line<'static>> {
        coach::lines(self.controller.session().position(), self.playing, width)
    }

    /// The text of the computer's panel, in lines of at most `width` cells.
    fn computer_lines(&self, width: u16) -> Vec<Line<'static>> {
        computer::lines(self.controller, self.playing.has_coach, width)
    }
}
