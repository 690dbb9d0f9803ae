//! The panels of the study view: which there is room for, the comment, and the engine's lines.

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::Line;

use super::Page;
use super::actions::Click;
use crate::analysis::analyst::LINES;
use crate::text::counted;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::screen::Shown;
use crate::tui::theme::{MUTED, PLAIN, SELECTED};

/// The fewest rows of a useful panel, with its edges.
const LEAST: u16 = 5;

impl<G: Shown> Page<'_, G> {
    /// Draws the moves, and the engine, the comment and the graph as far as there is room for them
    /// in that order. Says whether there was room for panels at all.
    pub(super) fn draw_panels(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let is_tall = area.height >= 2 * LEAST;
        if area.width < PANEL_WIDTH || area.height < LEAST || !(is_tall || G::IS_WIDE) {
            if area.width >= 10 && area.height > 0 {
                self.draw_moves(area, canvas);
            }
            return false;
        }
        let [beside, shared] = Layout::horizontal([Fill(1), Fill(1)]).areas(area);
        let shared = if G::IS_WIDE { shared } else { area };
        let mut spare = shared.height - if G::IS_WIDE { 0 } else { LEAST };
        let mut claim = |rows: u16, least: u16| {
            let given = if spare >= least { rows.min(spare) } else { 0 };
            spare -= given;
            given
        };
        let text =
            self.comment().map(|text| wrapped(&canvas.allowed(&text), shared.width - 4, PLAIN));
        let text_rows = text.as_ref().map_or(0, |lines| lines.len().min(100) as u16 + 2);
        let lines = self.study.position().legal_moves().len().clamp(1, LINES) as u16;
        let engine = claim(if self.view.is_engine_on { lines + 2 } else { 0 }, LEAST);
        let comment = claim(text_rows, 3);
        let graph = claim(if area.height >= 20 || G::IS_WIDE { 9 } else { 7 }, LEAST);
        let graph = if G::IS_WIDE || graph < LEAST { graph } else { (graph - 1) | 1 };
        // Beside the moves, what is left over goes to the comment, or else to the engine.
        let (comment, engine) = match comment {
            _ if !G::IS_WIDE => (comment, engine),
            0 if engine > 0 => (0, engine + spare),
            0 => (0, 0),
            _ => (comment + spare, engine),
        };
        let rows = [Fill(1), Length(comment), Length(engine), Length(graph)];
        let [rest, comment, engine, graph] = Layout::vertical(rows).areas(shared);
        let inside = canvas.panel(if G::IS_WIDE { beside } else { rest }, "Moves");
        self.draw_moves(inside, canvas);
        if let Some(mut lines) = text.filter(|_| comment.height > 0) {
            let inside = canvas.panel(comment, "Comment");
            if lines.len() > inside.height.into() {
                lines[usize::from(inside.height) - 1] = Line::styled("… k shows it all", MUTED);
            }
            canvas.lines(inside, lines);
        }
        if engine.height > 0 {
            self.draw_engine(engine, canvas);
        }
        if graph.height > 0 {
            let inside = canvas.panel(graph, &self.graph_title(graph.width));
            self.draw_graph(inside, canvas);
        }
        true
    }

    /// What is written about the current move.
    pub(super) fn comment(&self) -> Option<String> {
        let texts = self.session.record.annotation(self.study.node()).texts();
        texts.map(String::from).reduce(|all, text| all + " " + &text)
    }

    /// How many mistakes there are in the graph, and in a wide panel what the graph is.
    fn graph_title(&self, width: u16) -> String {
        let state = match self.study.unjudged() {
            0 => counted(self.study.mistakes().len(), "mistake"),
            left => format!("{left} to check"),
        };
        if width >= 32 { format!("Who is ahead: {state}") } else { state }
    }

    /// The engine's lines after their values, and whether each is the chosen one.
    pub(super) fn engine_lines(&self) -> Vec<(String, bool)> {
        let Some(analysing) = &self.view.analysing else { return Vec::new() };
        let lines = analysing.latest.as_ref().map_or(&[][..], |latest| &latest.lines);
        let width = lines.iter().map(|(_, value)| value.label::<G>().len()).max().unwrap_or(0);
        let told = lines.iter().enumerate().map(|(index, (moves, value))| {
            let (value, moves) = (value.label::<G>(), self.study.position().write_line(moves));
            (format!("{value:<width$}  {moves}"), index == analysing.chosen)
        });
        told.collect()
    }

    /// Draws the engine's lines, each clickable and cut after a whole move.
    fn draw_engine(&self, area: Rect, canvas: &mut Canvas) {
        let mover = self.study.position().side_name(self.study.position().turn());
        let latest = self.view.analysing.as_ref().and_then(|analysing| analysing.latest.as_ref());
        let title = match latest.map(|latest| (latest.lines.len(), latest.depth)) {
            None => "Engine: thinking…".into(),
            Some((0, _)) => "Engine: the game is over".into(),
            Some((_, None)) => format!("Best for {mover}: exact"),
            Some((_, Some(depth))) => format!("Best for {mover}: depth {depth}"),
        };
        let inside = canvas.panel(area, &title);
        for (row, (index, (text, is_chosen))) in
            inside.rows().zip(self.engine_lines().into_iter().enumerate())
        {
            let whole = text.get(..=row.width.into()).and_then(|start| start.rsplit_once(' '));
            let text = whole.map_or(&*text, |(fits, _)| fits.trim_end_matches(','));
            canvas.line(row, Line::styled(text, if is_chosen { SELECTED } else { PLAIN }));
            canvas.target(row, Click::Line(index).input());
        }
    }
}
