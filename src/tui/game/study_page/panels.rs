//! The panels of a study, and how they share the room: the moves, the comment, the engine and the graph.

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::Line;

use super::page::StudyPage;
use crate::analysis::analyst::LINES;
use crate::text::counted;
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::game::exploring::Exploring;
use crate::tui::game::panels::{BOX_COLUMNS, BOX_ROWS, LEAST_BARE_WIDTH};
use crate::tui::game::{graph, move_list};
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::style::{MUTED, PLAIN};

/// The fewest rows of a useful panel, with its box.
const LEAST_ROWS: u16 = 5;
/// The most lines of a comment that its panel makes room for.
const MOST_COMMENT_LINES: usize = 100;
/// The rows of the graph's panel, when there is plenty of room.
const TALL_GRAPH_ROWS: u16 = 9;
/// The rows of the graph's panel, when the panels have fewer than [`PLENTY_OF_ROWS`] to share.
const SHORT_GRAPH_ROWS: u16 = 7;
const PLENTY_OF_ROWS: u16 = 20;
/// The narrowest graph whose title says what it shows.
const WIDE_GRAPH: u16 = 32;

/// The rows that each panel gets, besides that of the moves. One that is not shown gets 0.
struct Heights {
    comment: u16,
    engine: u16,
    graph: u16,
}

/// Takes up to `wanted` rows out of those that are `spare`, and returns how many it took. It takes
/// none if fewer than `least` are spare.
fn take_rows(spare: &mut u16, wanted: u16, least: u16) -> u16 {
    if *spare < least {
        return 0;
    }
    let taken = wanted.min(*spare);
    *spare -= taken;
    taken
}

impl<G: Board> StudyPage<'_, G> {
    /// Draws the panels of the study in `area`, and says whether there was room for them. If there was
    /// not, only the moves are listed, without a box.
    pub(super) fn draw_panels(&self, area: Rect, canvas: &mut Canvas) -> bool {
        // There must be room for two panels. Below a wide board they stand side by side.
        let least_height = if G::IS_WIDE { LEAST_ROWS } else { 2 * LEAST_ROWS };
        if area.width < PANEL_WIDTH || area.height < least_height {
            if area.width >= LEAST_BARE_WIDTH && area.height > 0 {
                move_list::draw(&self.study, area, canvas);
            }
            return false;
        }
        match &self.studying.exploring {
            Some(exploring) => self.draw_with_openings(exploring, area, canvas),
            None => self.draw_usual_panels(area, canvas),
        }
        true
    }

    /// Shares `area` between the moves and the openings that the player is `exploring`.
    fn draw_with_openings(&self, exploring: &Exploring<G>, area: Rect, canvas: &mut Canvas) {
        let layout = if G::IS_WIDE {
            Layout::horizontal([Fill(1), Fill(1)])
        } else {
            Layout::vertical([Fill(2), Fill(3)])
        };
        let [moves, openings] = layout.areas(area);
        self.draw_moves(moves, canvas);
        exploring.draw(self.study.position(), openings, canvas);
    }

    /// Draws the moves in `area`, and as many of the other panels as fit. Those stand in one column:
    /// under the moves, or beside them if the board is wide.
    fn draw_usual_panels(&self, area: Rect, canvas: &mut Canvas) {
        let [left, right] = Layout::horizontal([Fill(1), Fill(1)]).areas(area);
        let column = if G::IS_WIDE { right } else { area };
        let comment_lines = match self.comment() {
            Some(text) => canvas.wrapped(&text, column.width - BOX_COLUMNS, PLAIN),
            None => Vec::new(),
        };
        let heights = self.share_rows(column.height, comment_lines.len());
        let rows =
            [Fill(1), Length(heights.comment), Length(heights.engine), Length(heights.graph)];
        let [top, comment, engine, graph] = Layout::vertical(rows).areas(column);

        self.draw_moves(if G::IS_WIDE { left } else { top }, canvas);
        if comment.height > 0 {
            draw_comment(comment_lines, comment, canvas);
        }
        if engine.height > 0 {
            self.draw_engine(engine, canvas);
        }
        if graph.height > 0 {
            let inside = canvas.panel(graph, &self.graph_title(graph.width));
            graph::draw(&self.study, inside, canvas);
        }
    }

    /// Shares out a column of this `height`. The engine has first call on its rows, then a comment of
    /// `comment_lines`, and then the graph.
    fn share_rows(&self, height: u16, comment_lines: usize) -> Heights {
        // Unless the moves stand beside the column, some of its rows are kept for them.
        let mut spare = if G::IS_WIDE { height } else { height - LEAST_ROWS };
        let mut heights = Heights { comment: 0, engine: 0, graph: 0 };
        if self.studying.is_engine_on {
            let lines = self.study.position().legal_moves().len().clamp(1, LINES) as u16;
            heights.engine = take_rows(&mut spare, lines + BOX_ROWS, LEAST_ROWS);
        }
        if comment_lines > 0 {
            let lines = comment_lines.min(MOST_COMMENT_LINES) as u16;
            heights.comment = take_rows(&mut spare, lines + BOX_ROWS, 1 + BOX_ROWS);
        }
        let has_plenty = G::IS_WIDE || height >= PLENTY_OF_ROWS;
        let graph_rows = if has_plenty { TALL_GRAPH_ROWS } else { SHORT_GRAPH_ROWS };
        heights.graph = take_rows(&mut spare, graph_rows, LEAST_ROWS);

        if G::IS_WIDE {
            // The moves cannot use the rows that are left over, so another panel gets them.
            if heights.comment > 0 {
                heights.comment += spare;
            } else if heights.engine > 0 {
                heights.engine += spare;
            }
        } else if heights.graph > 0 && heights.graph.is_multiple_of(2) {
            // The graph has as many rows above its axis as below, so one row goes back to the moves.
            heights.graph -= 1;
        }
        heights
    }

    /// Draws the panel of the study's moves in `area`.
    fn draw_moves(&self, area: Rect, canvas: &mut Canvas) {
        let inside = canvas.panel(area, "Moves");
        move_list::draw(&self.study, inside, canvas);
    }

    /// The title of a graph of this `width`: how many mistakes it has, and if there is room what it shows.
    fn graph_title(&self, width: u16) -> String {
        let findings = self.findings();
        if width >= WIDE_GRAPH { format!("Who is ahead: {findings}") } else { findings }
    }

    /// What the review has found in the line, such as `2 mistakes`. Doubts are counted only if there is
    /// no mistake.
    fn findings(&self) -> String {
        let unjudged = self.study.unjudged().len();
        if unjudged > 0 {
            return format!("{unjudged} to check");
        }
        let mut mistakes = 0_usize;
        let mut doubts = 0_usize;
        for ply in self.study.named_plies() {
            if self.study.judgement_after(ply).is_some_and(|judgement| judgement.is_doubt()) {
                doubts += 1;
            } else {
                mistakes += 1;
            }
        }
        if mistakes == 0 && doubts > 0 {
            counted(doubts, "doubt")
        } else {
            counted(mistakes, "mistake")
        }
    }
}

/// Draws the `lines` of a comment as a panel in `area`. If they do not fit, the last row says how to
/// read the rest.
fn draw_comment(mut lines: Vec<Line>, area: Rect, canvas: &mut Canvas) {
    let inside = canvas.panel(area, "Comment");
    let rows = usize::from(inside.height);
    if lines.len() > rows {
        lines[rows - 1] = Line::styled("… type board for more", MUTED);
    }
    canvas.lines(inside, lines);
}
