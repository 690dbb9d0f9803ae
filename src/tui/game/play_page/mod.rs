//! Drawing a game that is being played.
//!
//! This file puts the page together. Its title row, the card at the end of the game, the text below
//! the board and the page of a lesson each have a file of their own.

mod card;
mod lesson;
mod page;
mod text;
mod title;

use ratatui::layout::{Rect, Size};

use super::panels::{Panels, coach, draw_text_panel};
use super::status::{Bar, Status, Styled};
use crate::control::mode::Mode;
use crate::control::permit::permit_move;
use crate::control::word::Word;
use crate::game::settings::Seating;
use crate::game::{exercise, narration};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::layout::Areas;
use crate::tui::style::{ACCENT, PLAIN, STRONG};
pub use page::PlayPage;

impl<G: Board> PlayPage<'_, G> {
    /// Draws the whole page of the game, with `status` at the bottom.
    pub fn draw(&self, mut status: Status, canvas: &mut Canvas) {
        if let Some(course) = self.controller.course() {
            return self.draw_lesson(course, status, canvas);
        }
        let areas = Areas::new(self.controller.session().position(), canvas.page());
        let scene = self.scene();
        self.draw_title(&areas, canvas);
        G::draw(&scene, areas.board, canvas);

        let card = self.draw_card(areas.panels, &status, canvas);
        let has_card = card.is_some();
        let below_card = card.as_ref().map_or(areas.panels, |card| card.below);
        let below_comments = self.draw_comments(below_card, &mut status, canvas);
        let panels = Panels { controller: self.controller, playing: self.playing, scene: &scene };
        let panels_show_coach = panels.draw(below_comments, canvas);

        self.add_advice(&mut status, panels_show_coach);
        let instruction = self.instruction(has_card);
        let text = if status.urgent.is_empty() {
            self.with_news(instruction, Size::new(areas.status.width, status.room(areas.status)))
        } else {
            vec![instruction]
        };
        let bar = Bar {
            keys: self.bar_keys(&status),
            words: &self.bar_words(),
            is_menu_on_card: card.is_some_and(|card| card.has_menu)
                && status.mode != Mode::Question,
        };
        status.draw(&areas, &text, &bar, canvas);
    }

    /// Draws any author's comments on the latest moves at the top of `area`, and returns the room that is
    /// left. If they do not fit, they join the urgent text of `status`.
    fn draw_comments(&self, area: Rect, status: &mut Status, canvas: &mut Canvas) -> Rect {
        let comments = exercise::recent_comments(self.controller.session());
        let comments: Vec<Styled> = comments.into_iter().map(|text| (text, STRONG)).collect();
        if comments.is_empty() {
            return area;
        }
        draw_text_panel("Comment", &comments, area, canvas).unwrap_or_else(|| {
            status.urgent.extend(comments);
            area
        })
    }

    /// The board with its marks. While the last move is being shown, it has only that move.
    fn scene(&self) -> Scene<'_, G> {
        let session = self.controller.session();
        let flipped = self.controller.is_flipped();
        let last = session.record().played(session.facts().now.node);
        if let Some(animation) = &self.playing.animation
            && let Some((before, mv)) = last
        {
            return Scene { flipped, moving: Some((mv, animation.frame)), ..Scene::of(before) };
        }
        let last_turn = narration::turns(session.history()).into_iter().next();
        let turn = last_turn.unwrap_or_default();
        let mut scene = Scene { flipped, last, turn, ..Scene::of(*session.position()) };
        if permit_move(self.controller).is_ok() && session.awaits_human() {
            scene.cursor = Some(self.picking.cursor);
            scene.picked = &self.picking.picked;
        }
        if let Some((mv, _)) = self.playing.hint
            && !self.controller.hints_a_part()
        {
            scene.suggestion = Some(mv);
        }
        scene
    }

    /// Adds a hint that was asked for to the urgent text of `status`. If nothing else is urgent, adds
    /// the coach's labels, unless the `panels_show_coach`.
    fn add_advice(&self, status: &mut Status, panels_show_coach: bool) {
        if self.playing.wants_hint {
            let hint = match &self.playing.hint {
                Some((_, text)) => text.clone(),
                None => "Looking for a hint…".into(),
            };
            status.urgent.insert(0, (hint, ACCENT));
        } else if status.urgent.is_empty() && !panels_show_coach {
            let position = self.controller.session().position();
            if let Some(labels) = coach::running_text(position, self.playing, self.picking.cursor) {
                status.urgent.push((labels, PLAIN));
            }
        }
    }

    /// What the bar says that the keys do just now.
    fn bar_keys(&self, status: &Status) -> &'static str {
        if !status.prompt.suggestions.is_empty() {
            "↑↓ enter choose"
        } else if self.controller.session().settings().seating == Seating::Watch {
            ""
        } else if self.offers_draw {
            "enter draw  esc play on"
        } else if G::IS_WIDE {
            "←→ enter move"
        } else {
            "←↑↓→ enter move"
        }
    }

    /// The words that the bar would like to show, in order. It leaves out those that are not on offer.
    fn bar_words(&self) -> Vec<Word> {
        use Word::*;
        if self.controller.open_offer().is_some() {
            return vec![Yes, No, Help, Quit];
        }
        if self.controller.mode() == Mode::Drill {
            return vec![Hint, Solution, Skip, List, Close, Help, Quit];
        }
        let mut words = Vec::new();
        if self.controller.announced_offer().is_some() {
            words.push(Continue);
        }
        if self.is_at_welcome() {
            words.push(Learn);
        }
        if self.controller.session().is_friends_game_on() {
            words.extend([Draw, Resign]);
        } else if !self.draw_reasons.is_empty() {
            words.push(Draw);
        }
        // `go` stands where `hint` does, since the one is offered when the other is not.
        words.extend([Return, Pause, Undo, Hint, Go]);
        match self.controller.puzzles() {
            Some(puzzles) if puzzles.is_over() => words.push(Next),
            Some(_) => words.extend([Skip, Solution]),
            None => words.push(Tree),
        }
        words.extend([List, New, Help, Quit]);
        words
    }
}
