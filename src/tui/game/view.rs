//! Drawing the game screen: the board, and the status rows below it.

use plyboard::{Outcome, Side};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::GameScreen;
use super::prompt::Prompt;
use crate::analysis::note::hint;
use crate::game::draw::is_going_round;
use crate::game::settings::Seating;
use crate::game::telling;
use crate::game::turns::rounds;
use crate::storage::folder;
use crate::tui::board::Scene;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::layout::Areas;
use crate::tui::message::Message;
use crate::tui::screen::Shown;
use crate::tui::theme::{ACCENT, GOOD, NOTICE, PLAIN, STRONG};

impl<G: Shown> GameScreen<G> {
    /// Draws the whole screen.
    pub(super) fn view(&self, canvas: &mut Canvas) {
        let position = self.session().position();
        let areas = Areas::new(position, canvas.page());
        let count = position.move_count().map_or_else(
            || format!("move {}", self.move_number()),
            |(now, most)| format!("move {now} of {most}"),
        );
        canvas.title(
            areas.title,
            &self.session().heading().replace(", ", if canvas.theme.ascii { ", " } else { " · " }),
            &count,
        );
        G::draw(&self.scene(), areas.board, canvas);
        let panels = self.draw_ending(areas.panels, canvas).unwrap_or(areas.panels);
        let is_coach_shown = self.panels(panels, canvas);
        self.status(areas.status, is_coach_shown, canvas);
    }

    /// The number of the move being made, or of the last one once the game is over.
    fn move_number(&self) -> usize {
        let rounds = rounds(self.session().history());
        let has_second_moved = rounds.last().is_none_or(|[_, second]| !second.is_empty());
        let is_new = has_second_moved
            && self.session().position().turn() == Side::First
            && self.session().outcome().is_none();
        (rounds.len() + usize::from(is_new)).max(1)
    }

    /// The board with its marks.
    pub(super) fn scene(&self) -> Scene<'_, G> {
        if let Some((animation, (before, mv))) =
            self.animation.as_ref().zip(self.session().last_move())
        {
            return Scene {
                flipped: self.flipped,
                moving: Some((mv, animation.frame)),
                ..Scene::of(before)
            };
        }
        let is_choosing = self.session().awaits_human();
        Scene {
            flipped: self.flipped,
            cursor: is_choosing.then_some(self.entry.cursor),
            picked: if is_choosing { &self.entry.picked } else { &[] },
            last: self.session().last_move(),
            turn: self.session().last_turn(),
            suggestion: self.hinted(),
            ..Scene::of(*self.session().position())
        }
    }

    /// Draws what happened, what to do, the typed text and the keys.
    ///
    /// In a small window the typed text takes the place of the keys, and so does a long message.
    fn status(&self, area: Rect, is_coach_shown: bool, canvas: &mut Canvas) {
        let is_roomy = area.height >= 4;
        let coaching = self.coach_line().filter(|_| !is_coach_shown).map(|text| (text, PLAIN));
        let urgent = self.urgent().or(coaching);
        let is_urgent = urgent.is_some();
        let wrap =
            |(text, style): (String, Style)| wrapped(&canvas.allowed(&text), area.width, style);
        let mut lines = wrap(urgent.unwrap_or_else(|| self.instruction(is_roomy)));
        if lines.len() == 1 && area.height >= 3 {
            let other = wrap(if is_urgent { self.instruction(true) } else { self.news() });
            let at = usize::from(is_urgent);
            lines.splice(at..at, other.into_iter().take(if is_roomy { 2 } else { 1 }));
        }

        let is_invited =
            is_roomy && lines.len() < 3 && self.prompt.is_none() && self.session().awaits_human();
        let typed = match &self.prompt {
            Some(Prompt::FileName(name)) => Some(name),
            _ => Some(&self.entry.typed).filter(|typed| !typed.text().is_empty() || is_invited),
        };
        let needs_all = is_urgent && self.prompt.is_none() && lines.len() >= area.height.into();
        let has_keys = is_roomy || !(typed.is_some() || needs_all);
        let floor = area.bottom() - u16::from(has_keys) - u16::from(typed.is_some());
        // Only a message, which goes at the next key, may cover more of the board than its letters.
        let overflow = if self.message.is_some() { 3 } else { 1 };
        canvas.lines_growing_up(Rect { height: floor - area.y, ..area }, overflow, lines);

        let row = |y| Rect { y, height: 1, ..area };
        if let Some(typed) = typed {
            typed.draw(row(floor), canvas);
        }
        if has_keys {
            let hints = match &self.prompt {
                Some(prompt) => prompt.keys().own_hints(),
                None => self.keys().hints(),
            };
            canvas.keys(row(area.bottom() - 1), &hints);
        }
    }

    /// What has to be read before anything else: a question, an answer or a hint.
    fn urgent(&self) -> Option<(String, Style)> {
        let question = self.prompt.as_ref().map(|prompt| (prompt.question(), NOTICE));
        let advice = self.advice().and_then(|advice| {
            Some(hint(self.session().position(), *advice.first()?, &self.controller.endings))
        });
        let hint =
            self.wants_hint.then(|| (advice.unwrap_or("Looking for a hint…".into()), ACCENT));
        question.or(self.message.as_ref().map(Message::styled)).or(hint)
    }

    /// The last move and what it did, or the banner before there is one.
    fn news(&self) -> (String, Style) {
        // What a move achieves is told once it has been shown.
        let told = match self.session().last_move().filter(|_| self.animation.is_some()) {
            Some((before, _)) if self.session().settings().you() == Some(before.turn()) => None,
            Some((before, mv)) => Some((before.played(mv), PLAIN)),
            None => telling::news(self.session())
                .map(|(text, is_notable)| (text, if is_notable { NOTICE } else { PLAIN })),
        };
        let reminder = self
            .unfinished()
            .map(|game| (format!("{}: k continues it.", folder::reminder(game)), ACCENT));
        self.banner.as_ref().map(Message::styled).or(reminder).or(told).unwrap_or_default()
    }

    /// The style of the result.
    pub(super) fn result_style(&self) -> Style {
        match self.session().outcome() {
            Some(Outcome::Win(winner)) if self.session().settings().you() == Some(winner) => GOOD,
            Some(Outcome::Win(winner)) => self.session().position().hue(winner).style(),
            _ => NOTICE,
        }
    }

    /// The result, or whose turn it is and, if there `is_room`, what to do.
    fn instruction(&self, is_room: bool) -> (String, Style) {
        let (session, position) = (self.session(), self.session().position());
        let mover = position.side_name(position.turn());
        if self.animation.is_some() {
            return if is_room { Default::default() } else { self.news() };
        }
        if let Some(ending) = telling::ending(session) {
            return (format!("{} ({}).", ending.headline, ending.reason), self.result_style());
        }
        if session.is_solved() {
            return ("Solved! p sets the next problem, or play it out.".into(), GOOD);
        }
        if !session.awaits_human() {
            return (
                if self.paused { "Paused.".into() } else { format!("{mover} is thinking…") },
                PLAIN,
            );
        }
        let whose = if session.settings().seating == Seating::TwoPlayer {
            format!("{mover} to move.")
        } else {
            "Your move.".into()
        };
        match (self.entry.picked.len(), position.notice()) {
            (0, None) if is_going_round(session) => {
                (format!("{whose} A third repeat: = offers a draw."), NOTICE)
            }
            (0, Some(notice)) => (format!("{whose} {notice}"), NOTICE),
            (0, None) if is_room => {
                (format!("{whose} {}", position.guidance(self.entry.cursor)), STRONG)
            }
            (0, None) if self.news().0.is_empty() => {
                (format!("{whose} Arrows and Enter, or type."), STRONG)
            }
            (0, None) => (format!("{} {whose}", self.news().0), STRONG),
            (1, _) => ("Now pick a marked square. Esc cancels.".into(), STRONG),
            _ => ("Jump again. Esc cancels the whole move.".into(), NOTICE),
        }
    }
}
