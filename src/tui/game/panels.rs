//! The panels around the board: the players, the moves, the coach and the computer's thought.

use plyboard::{Side, Verdict};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::GameScreen;
use crate::play::settings::Seating;
use crate::play::turns::{rounds, written};
use crate::play::value::Value;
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
            area.width >= PANEL_WIDTH && area.height >= 13
        };
        if !is_boxed {
            self.bare_panels(area, canvas);
            return false;
        }
        let thought_rows =
            if self.session().settings().seating == Seating::TwoPlayer { 0 } else { 5 };
        let [players, moves, coach, thought] = if G::IS_WIDE {
            let [left, moves, coach] =
                Layout::horizontal([Length(26), Fill(1), Length(if self.coach { 34 } else { 0 })])
                    .areas(area);
            let [players, thought] =
                Layout::vertical([Length(2), Length(thought_rows)]).areas(left);
            [players, moves, coach, thought]
        } else {
            // The coach comes first: it takes its rows from the moves, and then from the thought.
            let needed = if self.coach {
                self.coach_lines(area.width - 4).len().max(1) as u16 + 2
            } else {
                0
            };
            let coach_rows = needed.min(area.height - 2);
            let thought_rows =
                if area.height - 2 - coach_rows >= thought_rows + 3 { thought_rows } else { 0 };
            Layout::vertical([Length(2), Fill(1), Length(coach_rows), Length(thought_rows)])
                .areas(area)
        };
        self.players(players, canvas);
        if moves.height >= 3 {
            let inside = canvas.panel(moves, "Moves");
            self.move_list(inside, canvas);
        }
        if !thought.is_empty() {
            let inside = canvas.panel(thought, "Computer");
            canvas.lines(inside, self.thought_lines(inside));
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

    /// In a small window: the players, the latest moves and the thought, without boxes.
    fn bare_panels(&self, area: Rect, canvas: &mut Canvas) {
        if area.width >= 10 && area.height >= 2 {
            let thought_rows = if area.height >= 8 { 2 } else { u16::from(area.height >= 4) };
            let [players, moves, thought] =
                Layout::vertical([Length(2), Fill(1), Length(thought_rows)]).areas(area);
            self.players(players, canvas);
            self.move_list(moves, canvas);
            let [outlook, _] =
                self.controller.thought().map(|thought| thought.summary()).unwrap_or_default();
            canvas.paragraph(thought, &outlook, MUTED);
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
                _ => "computer",
            };
            let name =
                format!("{}{:<6}", if is_to_move { "▸ " } else { "  " }, position.side_name(side));
            let holdings =
                if area.width >= PANEL_WIDTH { position.holdings(side) } else { String::new() };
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

    /// What the computer played, what it thinks and how far it looked.
    fn thought_lines(&self, area: Rect) -> Vec<Line<'static>> {
        let Some(thought) = self.controller.thought() else {
            return wrapped("Its view of the game appears here after it moves.", area.width, MUTED);
        };
        let [outlook, effort] = thought.summary();
        let played = Line::from(vec![
            Span::styled("played ", MUTED),
            Span::styled(thought.position.name_move(thought.mv), STRONG),
        ]);
        vec![played, Line::styled(outlook, PLAIN), Line::styled(effort, MUTED)]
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
    /// A stable sort keeps the rest in order of value: O(m log m) for m moves.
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
