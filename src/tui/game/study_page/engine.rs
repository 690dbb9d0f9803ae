//! The engine's panel in a study: the best lines of play that it has found.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::page::StudyPage;
use crate::analysis::analyst::BestLines;
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{PLAIN, SELECTED};

impl<G: Board> StudyPage<'_, G> {
    /// Draws the engine's panel in `area`, with each of its lines clickable.
    pub(super) fn draw_engine(&self, area: Rect, canvas: &mut Canvas) {
        let inside = canvas.panel(area, &self.engine_title());
        let chosen = self.studying.analysing.as_ref().map(|analysing| analysing.chosen);
        for (index, (text, row)) in self.engine_texts().iter().zip(inside.rows()).enumerate() {
            let style = if chosen == Some(index) { SELECTED } else { PLAIN };
            canvas.line(row, Line::styled(cut_after_whole_move(text, row.width), style));
            canvas.target(row, Input::Item(index));
        }
    }

    /// The text of the engine's chosen line, once it has found one.
    pub(super) fn chosen_engine_text(&self) -> Option<String> {
        let chosen = self.studying.analysing.as_ref()?.chosen;
        self.engine_texts().into_iter().nth(chosen)
    }

    /// The best lines that the engine has found so far, if it has sent any.
    fn best_lines(&self) -> Option<&BestLines<G>> {
        self.studying.analysing.as_ref()?.latest.as_ref()
    }

    /// The title of the engine's panel, which says how deep it has searched.
    fn engine_title(&self) -> String {
        let Some(best) = self.best_lines() else { return "Engine: thinking…".into() };
        if best.lines.is_empty() {
            return "Engine: the game is over".into();
        }
        let mover = self.study.position().mover();
        match best.depth {
            Some(depth) => format!("Best for {mover}: depth {depth}"),
            None => format!("Best for {mover}: exact"),
        }
    }

    /// The text of each of the engine's lines: its value, and then its moves.
    fn engine_texts(&self) -> Vec<String> {
        let Some(best) = self.best_lines() else { return Vec::new() };
        let label_width = best.lines.iter().map(|(_, value)| value.label::<G>().len()).max();
        let label_width = label_width.unwrap_or(0);
        let mut texts = Vec::new();
        for (moves, value) in &best.lines {
            let moves = self.study.position().write_line(moves);
            texts.push(format!("{:<label_width$}  {moves}", value.label::<G>()));
        }
        texts
    }
}

/// As much of the line of play in `text` as fits in `width` cells, without cutting a move in two.
fn cut_after_whole_move(text: &str, width: u16) -> &str {
    // One more character is looked at, since a move that just fits has its space there.
    let Some(start) = text.get(..=usize::from(width)) else { return text };
    match start.rsplit_once(' ') {
        Some((whole_moves, _)) => whole_moves.trim_end_matches(','),
        None => text,
    }
}
