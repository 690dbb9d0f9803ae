//! The panels around the board: the players, the moves, the coach and the computer's thought.

use plyboard::{Side, Verdict};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::GameScreen;
use crate::analysis::value::Value;
use crate::game::settings::Seating;
use crate::game::turns::{rounds, written};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::screen::Shown;
use crate::tui::theme::{BAD, ESTIMATE, GOOD, MUTED, PLAIN, STRONG};

/// The style of a move's value.
fn value_style(value: Value) -> Style {
    match value {
        Value::Exact(exact) if exact.verdict() == Verdict::Win => GOOD,
        Value::Exact(exact) if exact.verdict() == Verdict::Loss => BAD,
        Value::Exact(_) => STRONG,
        Value::Estimate { .. } => ESTIMATE,
    }
}

impl<G: Shown> GameScreen<G> {
    /// Draws the panels that fit in `area`, and says whether they show all the coach's labels.
    pub(super) fn panels(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let is_boxed = if G::IS_WIDE {
            area.width >= 70 && area.height >= 6
        } else {
            area.width >= PANEL_WIDTH
                && area.height >= if self.session().outcome().is_some() { 5 } else { 13 }
        };
        if !is_boxed {
            self.bare_panels(area, canvas);
            return false;
        }
        let (view_width, coach_width) =
            if G::IS_WIDE { (26, 34) } else { (area.width, area.width) };
        let view = self.view_lines(view_width - 4);
        let view_rows = if view.is_empty() { 0 } else { view.len().max(3) as u16 + 2 };
        let [players, moves, coach, thought] = if G::IS_WIDE {
            let coach_width = if self.coach { coach_width } else { 0 };
            let [left, moves, coach] =
                Layout::horizontal([Length(view_width), Fill(1), Length(coach_width)]).areas(area);
            let [players, thought] = Layout::vertical([Length(2), Length(view_rows)]).areas(left);
            [players, moves, coach, thought]
        } else {
            // The coach comes first: it takes its rows from the moves, and then from the thought.
            let needed = if self.coach && self.session().outcome().is_none() {
                self.coach_lines(coach_width - 4).len().max(1) as u16 + 2
            } else {
                0
            };
            let coach_rows = needed.min(area.height - 2);
            let view_rows =
                if area.height - 2 - coach_rows >= view_rows + 3 { view_rows } else { 0 };
            // In a tall window the list of moves grows with the game.
            let listed = (rounds(self.session().history()).len() as u16).saturating_add(2).max(12);
            let moves_rows = listed.min(area.height - 2 - coach_rows - view_rows);
            Layout::vertical([2, moves_rows, coach_rows, view_rows].map(Length)).areas(area)
        };
        self.players(players, canvas);
        if moves.height >= 3 {
            let inside = canvas.panel(moves, "Moves");
            self.move_list(inside, canvas);
        }
        if !thought.is_empty() {
            let inside = canvas.panel(thought, "Computer");
            canvas.lines(inside, view);
        }
        if coach.is_empty() {
            return false;
        }
        let inside = canvas.panel(coach, "Coach");
        let lines = self.coach_lines(inside.width);
        let is_whole = lines.len() <= inside.height.into();
        canvas.lines(inside, lines);
        is_whole
    }

    /// In a small window: the players and the latest moves, without boxes.
    fn bare_panels(&self, area: Rect, canvas: &mut Canvas) {
        if area.width >= 10 && area.height >= 2 {
            let [players, moves] = Layout::vertical([Length(2), Fill(1)]).areas(area);
            self.players(players, canvas);
            self.move_list(moves, canvas);
        }
    }

    /// A row for each side, the far one first, with a pointer at the side to move.
    fn players(&self, area: Rect, canvas: &mut Canvas) {
        let (session, position) = (self.session(), self.scene().position);
        let near = if self.flipped { Side::Second } else { Side::First };
        let row = |side| {
            let is_to_move = side == position.turn() && session.outcome().is_none();
            let who = match session.settings().seating {
                Seating::TwoPlayer => "player",
                _ if session.settings().is_human(side) => "you",
                _ if session.opponent.is_bot() => "bot",
                _ => "computer",
            };
            let name =
                format!("{}{:<6}", if is_to_move { "▸ " } else { "  " }, position.side_name(side));
            let mut holdings =
                if area.width >= PANEL_WIDTH { position.holdings(side) } else { String::new() };
            let moves = session.turns().flatten().filter(|(before, _)| before.turn() == side);
            let took: usize = moves.map(|(before, mv)| before.deeds(mv).captured).sum();
            if took > 0 && !G::IS_WIDE && area.width >= PANEL_WIDTH {
                let tray = if took <= 3 { "●".repeat(took) } else { took.to_string() };
                holdings = if area.width >= 36 {
                    format!("{holdings:<9} took {tray}")
                } else {
                    format!("took {tray}")
                };
            }
            let who = if area.width >= 16 || who == "you" { who } else { "" };
            Line::from(vec![
                Span::styled(name, position.hue(side).style()),
                Span::raw(format!("{who:<9}")),
                Span::styled(holdings, MUTED),
            ])
        };
        canvas.lines(area, [near.other(), near].map(row));
    }

    /// The latest numbered moves that fit.
    fn move_list(&self, area: Rect, canvas: &mut Canvas) {
        let game = self.session().history();
        let rounds = rounds(game);
        let hidden = rounds.len().saturating_sub(area.height.into());
        let mut lines = Vec::new();
        for (round, number) in rounds.into_iter().zip(1..).skip(hidden) {
            let [first, second] = round.map(|plies| written(game, plies));
            let first = if first.is_empty() { "…".into() } else { first };
            let number = Span::styled(format!("{number:>2}. "), MUTED);
            if first.len().max(7) + second.len() + 6 <= area.width.into() {
                lines.push(Line::from(vec![number, Span::raw(format!("{first:<7}  {second}"))]));
            } else {
                lines.push(Line::from(vec![number, Span::raw(first)]));
                lines.extend((!second.is_empty()).then(|| Line::from(format!("    {second}"))));
            }
        }
        let hidden = lines.len().saturating_sub(area.height.into());
        canvas.lines(area, lines.into_iter().skip(hidden));
    }

    /// What the computer believes, and with the coach its figures. Nothing once the game is over.
    fn view_lines(&self, width: u16) -> Vec<Line<'static>> {
        let session = self.session();
        if session.outcome().is_some()
            || session.settings().seating == Seating::TwoPlayer
            || session.puzzle.is_some()
            || session.opponent.is_bot()
        {
            return Vec::new();
        }
        let Some(thought) = self.controller.thought() else {
            return wrapped("Its view of the game appears here after it moves.", width, MUTED);
        };
        let figures =
            thought.figures().filter(|_| self.coach && !G::IS_WIDE).map(|[score, nodes]| {
                let both = format!("{score}, {nodes}");
                if both.len() <= width.into() { vec![both] } else { vec![score, nodes] }
            });
        let figures = figures.into_iter().flatten().map(|text| Line::styled(text, MUTED));
        wrapped(&thought.belief(session.settings().you()), width, PLAIN)
            .into_iter()
            .chain(figures)
            .collect()
    }

    /// What the labels count, and then every legal move with its label, in columns.
    fn coach_lines(&self, width: u16) -> Vec<Line<'static>> {
        let position = self.session().position();
        let Some(advice @ [(_, best), ..]) = self.advice().map(Vec::as_slice) else {
            return vec![Line::styled(if self.wants_advice() { "thinking…" } else { "" }, MUTED)];
        };
        let items: Vec<_> = advice
            .iter()
            .map(|&(mv, value)| (position.label_move(mv), value.label::<G>(), value_style(value)))
            .collect();
        let move_width = items.iter().map(|(mv, ..)| mv.len()).max().unwrap_or(0);
        let label_width = items.iter().map(|(_, label, _)| label.len()).max().unwrap_or(0);
        let columns = if items.len() <= 4 {
            1
        } else {
            ((usize::from(width) + 1) / (move_width + label_width + 2)).max(1)
        };
        let gap = if columns * (move_width + label_width + 3) <= usize::from(width) + 2 {
            "  "
        } else {
            " "
        };
        let cell = |(mv, label, style): &(String, String, Style)| {
            [
                Span::raw(format!("{mv:<move_width$} ")),
                Span::styled(format!("{label:<label_width$}{gap}"), *style),
            ]
        };
        let rows = items.chunks(columns).map(|row| row.iter().flat_map(cell).collect());
        wrapped(&best.legend::<G>(), width, MUTED).into_iter().chain(rows).collect()
    }

    /// The coach's labels as running text, with the moves that start under the cursor first.
    ///
    /// A stable sort keeps the rest in order of value: O(m log m) time, O(m) space for m moves.
    pub(super) fn coach_line(&self) -> Option<String> {
        let position = self.session().position();
        let mut advice = self.advice().filter(|_| self.coach)?.clone();
        advice.sort_by_key(|&(mv, _)| position.spots(mv)[0] != self.entry.cursor);
        let items: Vec<_> = advice
            .iter()
            .map(|&(mv, value)| format!("{} {}", position.label_move(mv), value.label::<G>()))
            .collect();
        let notice = position.notice().map_or(String::new(), |notice| format!("{notice} "));
        Some(format!("{notice}{} ({})", items.join(", "), advice.first()?.1.legend::<G>()))
    }
}
