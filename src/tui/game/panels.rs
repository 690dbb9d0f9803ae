//! The panels around the board: the players, the moves, the coach and the computer's thought.

use plyboard::{Side, Verdict};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::playing::Playing;
use crate::analysis::value::Value;
use crate::control::controller::Controller;
use crate::game::clock::Reading;
use crate::game::narration::turns;
use crate::game::scoresheet::rounds;
use crate::game::settings::{Opponent, Seating};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::input::Spot;
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::style::{BAD, ESTIMATE, GOOD, MUTED, PLAIN, STRONG};

/// The narrowest panels that show the clocks.
pub const CLOCK_WIDTH: u16 = 14;

/// The style of a move's value.
fn value_style(value: Value) -> Style {
    match value {
        Value::Exact(exact) if exact.verdict() == Verdict::Win => GOOD,
        Value::Exact(exact) if exact.verdict() == Verdict::Loss => BAD,
        Value::Exact(_) => STRONG,
        Value::Estimate { .. } => ESTIMATE,
    }
}

/// What the panels show.
pub struct Panels<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub playing: &'a Playing<G>,
    pub scene: &'a Scene<'a, G>,
}

impl<G: Board> Panels<'_, G> {
    /// Draws the panels that fit in `area`, and says whether they show all the coach's labels.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let is_boxed = if G::IS_WIDE {
            area.width >= 70 && area.height >= 6
        } else {
            area.width >= PANEL_WIDTH
                && area.height >= if self.controller.session().outcome().is_some() { 5 } else { 13 }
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
            let coach_width = if self.playing.has_coach { coach_width } else { 0 };
            let [left, moves, coach] =
                Layout::horizontal([Length(view_width), Fill(1), Length(coach_width)]).areas(area);
            let [players, thought] = Layout::vertical([Length(2), Length(view_rows)]).areas(left);
            [players, moves, coach, thought]
        } else {
            // The coach comes first: it takes its rows from the moves, and then from the thought.
            let needed = if self.playing.has_coach && self.controller.session().outcome().is_none()
            {
                self.coach_lines(coach_width - 4).len().max(1) as u16 + 2
            } else {
                0
            };
            let coach_rows = needed.min(area.height - 2);
            let view_rows =
                if area.height - 2 - coach_rows >= view_rows + 3 { view_rows } else { 0 };
            // In a tall window the list of moves grows with the game.
            let listed = (rounds(self.controller.session().history()).len() as u16)
                .saturating_add(2)
                .max(12);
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

    /// The clock of `side`, if there are clocks: lit while it runs, and red once it is low.
    pub fn clock(&self, side: Side) -> Option<Span<'static>> {
        let (session, reading) =
            (self.controller.session(), Reading::of(self.controller.time_left(side)));
        let style = if reading.is_low() { BAD } else { STRONG };
        let style = if session.running_clock() == Some(side) { style.reversed() } else { style };
        session.settings().clock.map(|_| Span::styled(reading.to_string(), style))
    }

    /// A row for each side, the far one first, with a pointer at the side to move.
    fn players(&self, area: Rect, canvas: &mut Canvas) {
        let (session, position) = (self.controller.session(), self.scene.position);
        let near = if self.scene.flipped { Side::Second } else { Side::First };
        let row = |side| {
            let is_to_move = side == position.turn() && session.outcome().is_none();
            let who = match session.settings().seating {
                Seating::TwoPlayer => "player",
                _ if session.settings().is_human(side) => "you",
                _ if session.facts().opponent == Opponent::Bot => "bot",
                _ => "computer",
            };
            let name =
                format!("{}{:<6}", if is_to_move { "▸ " } else { "  " }, position.side_name(side));
            let mut holdings =
                if area.width >= PANEL_WIDTH { position.holdings(side) } else { String::new() };
            let moves = turns(session.history())
                .into_iter()
                .flatten()
                .filter(|(before, _)| before.turn() == side);
            let took: usize = moves.map(|(before, mv)| before.effects(mv).captured).sum();
            if took > 0 && !G::IS_WIDE && area.width >= PANEL_WIDTH {
                let tray = if took <= 3 { "●".repeat(took) } else { took.to_string() };
                holdings = if area.width >= 36 {
                    format!("{holdings:<9} took {tray}")
                } else {
                    format!("took {tray}")
                };
            }
            let who =
                if area.width >= 16 || session.settings().you() == Some(side) { who } else { "" };
            let clock = if area.width < CLOCK_WIDTH { None } else { self.clock(side) };
            // A clock takes the place of any name but the player's.
            let who = match &clock {
                Some(clock) if session.settings().you() == Some(side) => {
                    format!("{:<1$}", " you ", 9_usize.saturating_sub(clock.width()))
                }
                Some(clock) => " ".repeat(9_usize.saturating_sub(clock.width())),
                None => format!("{who:<9}"),
            };
            Line::from(vec![
                Span::styled(name, position.hue(side).style()),
                clock.unwrap_or_default(),
                Span::raw(who),
                Span::styled(holdings, MUTED),
            ])
        };
        canvas.lines(area, [near.other(), near].map(row));
    }

    /// The latest numbered moves that fit.
    fn move_list(&self, area: Rect, canvas: &mut Canvas) {
        let game = self.controller.session().history();
        let rounds = rounds(game);
        let hidden = rounds.len().saturating_sub(area.height.into());
        let mut lines = Vec::new();
        for (round, number) in rounds.into_iter().zip(1..).skip(hidden) {
            // A hole's number alone does not say whose it is.
            let [first, second] = round.map(|plies| {
                match game.position().write_moves(&game.moves()[plies.clone()]) {
                    moves if G::MOVES_ARE_NUMBERS && !moves.is_empty() => {
                        format!("{} {moves:<3}", game.positions()[plies.start].mover())
                    }
                    moves => moves,
                }
            });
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

    /// How much the computer searched, or with the coach what it believes and its figures. Nothing once the game is over.
    fn view_lines(&self, width: u16) -> Vec<Line<'static>> {
        let session = self.controller.session();
        if session.outcome().is_some()
            || session.settings().seating == Seating::TwoPlayer
            || self.controller.puzzles().is_some()
            || session.facts().opponent == Opponent::Bot
        {
            return Vec::new();
        }
        let Some(thought) = self.controller.thought() else {
            return wrapped("After it moves, this says how much it searched.", width, MUTED);
        };
        if !self.playing.has_coach {
            return [
                wrapped(&thought.effort(), width, PLAIN),
                wrapped("Type tree to see them.", width, MUTED),
            ]
            .concat();
        }
        let figures = if G::IS_WIDE { None } else { thought.figures() };
        let figures =
            figures.map_or(Vec::new(), |figures| wrapped(&figures.join(", "), width, MUTED));
        [wrapped(&thought.belief(session.settings().you()), width, PLAIN), figures].concat()
    }

    /// What the labels count, and then every legal move with its label, in columns.
    fn coach_lines(&self, width: u16) -> Vec<Line<'static>> {
        let position = self.controller.session().position();
        let Some(advice @ [(_, best), ..]) = self.playing.advice() else {
            return vec![Line::styled(
                if self.playing.advice.is_some() { "thinking…" } else { "" },
                MUTED,
            )];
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
    pub fn coach_line(&self, cursor: Spot) -> Option<String> {
        let position = self.controller.session().position();
        let mut advice = self.playing.has_coach.then(|| self.playing.advice())??.to_vec();
        advice.sort_by_key(|&(mv, _)| position.spots(mv)[0] != cursor);
        let items: Vec<_> = advice
            .iter()
            .map(|&(mv, value)| format!("{} {}", position.label_move(mv), value.label::<G>()))
            .collect();
        let notice = position.notice().map_or(String::new(), |notice| format!("{notice} "));
        Some(format!("{notice}{} ({})", items.join(", "), advice.first()?.1.legend::<G>()))
    }
}
