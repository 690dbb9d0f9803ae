//! Drawing the study view: the board, and the text below it.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Page;
use super::prompt::Prompt;
use crate::game::study::finding::played;
use crate::game::turns::{move_number, rounds};
use crate::text::sentence;
use crate::tui::board::Scene;
use crate::tui::canvas::{Canvas, centred, wrapped};
use crate::tui::layout::Areas;
use crate::tui::message::Message;
use crate::tui::screen::Shown;
use crate::tui::theme::{BAD, MUTED, NOTICE, PLAIN, STRONG};

impl<G: Shown> Page<'_, G> {
    /// Draws the whole screen.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let areas = Areas::new(self.study.position(), canvas.page());
        let subject = self.study.source.as_ref().map_or("Review", |source| &source.title);
        canvas.title(areas.title, subject, &self.place());
        G::draw(&self.scene(), areas.board, canvas);
        let has_panels = self.draw_panels(areas.panels, canvas);
        self.draw_status(areas.status, has_panels, canvas);
        if let Some(prompt @ Prompt::Details(scroll)) = &self.view.prompt {
            self.draw_details(prompt, *scroll, canvas);
        }
    }

    /// How far into the line the position is, in moves.
    fn place(&self) -> String {
        let rounds = rounds(self.study.game());
        let is_variation = self.study.variation_head(&self.session.record).is_some();
        match self.study.plies().checked_sub(1).map(|ply| move_number(&rounds, ply)) {
            None => "start".into(),
            Some(number) if is_variation => format!("variation, move {number}"),
            Some(number) => format!("move {number} of {}", rounds.len()),
        }
    }

    /// The position after the current move, with that move marked, or a mistake and the better move.
    fn scene(&self) -> Scene<'_, G> {
        let (view, record, node) = (self.view, &self.session.record, self.study.node());
        let is_entering = view.is_moving || !view.entry.picked.is_empty();
        let mistake = self.study.mistake(node).filter(|_| !is_entering && !view.is_engine_on);
        let better = mistake.map(|mistake| mistake.best.0);
        let chosen =
            view.analysing.as_ref().and_then(|it| it.latest.as_ref()?.lines.get(it.chosen));
        Scene {
            flipped: view.flipped,
            cursor: is_entering.then_some(view.entry.cursor),
            picked: &view.entry.picked,
            last: record.origin(node).map(|(before, mv)| (*record.position(before), mv)),
            blunder: mistake.map(|mistake| mistake.played.0),
            suggestion: better.or(chosen.map(|(moves, _)| moves[0])),
            ..Scene::of(*self.study.position())
        }
    }

    /// The current move and how the game stands, or what was wrong with the move.
    fn told(&self) -> Vec<(String, Style)> {
        let (node, position) = (self.study.node(), self.study.position());
        if let Some(mistake) = self.study.mistake(node) {
            let punished = mistake.punishment().map(|text| (text, PLAIN));
            return [(mistake.comment(), NOTICE)].into_iter().chain(punished).collect();
        }
        let to_move = || format!("{} to move", position.side_name(position.turn()));
        let standing = sentence(&self.session.result_at(node).unwrap_or_else(to_move));
        let told = played(&self.session.record, node).into_iter().chain([standing]);
        let mut parts = vec![(told.collect::<Vec<_>>().join(" "), STRONG)];
        parts.extend(self.study.finding(node).map(|found| {
            let (mover, value) = (found.position.turn(), found.played.1);
            let (mover, label) = (position.side_name(mover), value.label::<G>());
            (format!("For {mover}: {label}. Values are {}.", value.legend::<G>()), MUTED)
        }));
        let problems = self.study.source.as_ref().map_or(&[][..], |source| &source.problems);
        if !problems.is_empty() && [0, self.study.length()].contains(&self.study.plies()) {
            parts.insert(1, (sentence(&problems.join("; ")), BAD));
        }
        parts
    }

    /// Draws the text, any field and the keys. Without panels, the text takes in what they show.
    fn draw_status(&self, area: Rect, has_panels: bool, canvas: &mut Canvas) {
        let prompt = self.view.prompt.as_ref();
        let question = prompt.and_then(Prompt::question).map(|text| (text, NOTICE));
        let urgent = question.or(self.view.message.as_ref().map(Message::styled));
        let overflow = if urgent.is_some() { 3 } else { 1 };
        let mut parts = urgent.map_or_else(|| self.told(), |urgent| vec![urgent]);
        if !has_panels && self.view.message.is_none() && prompt.is_none() {
            let comment = self.comment().map(|text| (text, PLAIN));
            match self.engine_lines().into_iter().find(|(_, is_chosen)| *is_chosen) {
                Some((line, _)) => parts = vec![(line, PLAIN)],
                None => _ = parts.splice(1..1, comment),
            }
        }
        let typed = Some(&self.view.entry.typed).filter(|typed| !typed.text().is_empty());
        let field = prompt.and_then(Prompt::field).or(typed);
        let floor = area.bottom() - 1 - u16::from(field.is_some());
        let text_area = Rect { height: floor - area.y, ..area };
        let mut lines = Vec::new();
        for (text, style) in parts {
            // The value of a sound move is not worth covering the board for.
            let more = wrapped(&canvas.allowed(&text), area.width, style);
            if style != MUTED || lines.len() + more.len() <= text_area.height.into() {
                lines.extend(more);
            }
        }
        let is_cut = lines.len() > usize::from(text_area.height + overflow);
        canvas.lines_growing_up(text_area, overflow, lines);
        if is_cut && prompt.is_none() {
            let more = Span::styled(" … k: more", MUTED);
            canvas.line(Rect { y: floor - 1, height: 1, ..area }, more.into_right_aligned_line());
        }
        let row = |y| Rect { y, height: 1, ..area };
        field.into_iter().for_each(|field| field.draw(row(floor), canvas));
        let hints = prompt.map_or_else(|| self.keys().hints(), |prompt| prompt.keys().own_hints());
        canvas.keys(row(area.bottom() - 1), &hints);
    }

    /// Draws the FEN, the whole comment and the tags, over the rest.
    fn draw_details(&self, prompt: &Prompt, scroll: usize, canvas: &mut Canvas) {
        let most = centred(canvas.area(), Size::new(100, 40));
        let wrap = |text: &str, style| wrapped(&canvas.allowed(text), most.width - 4, style);
        let mut lines = wrap(&self.study.position().to_string(), STRONG);
        let mistake = self.study.mistake(self.study.node());
        let verdict = mistake.map(|it| it.comment() + " " + &it.punishment().unwrap_or_default());
        for text in self.comment().into_iter().chain(verdict) {
            lines.extend([Line::default()].into_iter().chain(wrap(&text, PLAIN)));
        }
        lines.push(Line::default());
        let tags = self.session.record.tags().filter(|(_, value)| !value.is_empty());
        lines.extend(tags.flat_map(|(name, value)| wrap(&format!("{name}: {value}"), MUTED)));
        let area = centred(most, Size::new(most.width, lines.len().min(40) as u16 + 2));
        canvas.forget_targets();
        let inside = canvas.panel(area, "This position");
        self.view.furthest.set(lines.len().saturating_sub(inside.height.into()));
        canvas.lines(inside, lines.into_iter().skip(scroll.min(self.view.furthest.get())));
        canvas.edge_keys(area, &prompt.keys().own_hints());
    }
}
