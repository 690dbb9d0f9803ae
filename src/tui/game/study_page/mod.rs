//! Drawing a study.
//!
//! This file puts the page together. Its panels, the engine's lines and the text below the board each
//! have a file of their own.

mod engine;
mod page;
mod panels;
mod text;

use ratatui::layout::Rect;

use super::status::{Bar, Status};
use crate::control::word::Word;
use crate::game::clock::Reading;
use crate::game::scoresheet::{move_number, rounds};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::layout::Areas;
pub use page::StudyPage;

impl<G: Board> StudyPage<'_, G> {
    /// Draws the whole page of the study, with `status` at the bottom.
    pub fn draw(&self, status: Status, canvas: &mut Canvas) {
        let areas = Areas::new(self.study.position(), canvas.page());
        self.draw_title(areas.title, canvas);
        G::draw(&self.scene(), areas.board, canvas);
        let has_panels = self.draw_panels(areas.panels, canvas);
        let bar = Bar { keys: self.bar_keys(), words: self.bar_words(), is_menu_on_card: false };
        status.draw(&areas, &self.text(has_panels), &bar, canvas);
    }

    /// Draws the title row: the game's name, the place in it, and any clock that is still running.
    fn draw_title(&self, area: Rect, canvas: &mut Canvas) {
        let subject = match self.controller.source() {
            Some(source) => source.title(self.study.session),
            None => "Review".into(),
        };
        let mut place = self.place();
        if let Some(left) = self.controller.time_to_move() {
            place += &format!("  clock {}", Reading::of(left));
        }
        canvas.title(area, &subject, &place);
    }

    /// How far into its line the position shown is, such as `move 3 of 12`.
    fn place(&self) -> String {
        if self.study.plies == 0 {
            return "start".into();
        }
        let number = move_number(&self.study.game, self.study.plies - 1);
        if self.is_in_variation() {
            format!("variation, move {number}")
        } else {
            format!("move {number} of {}", rounds(&self.study.game).len())
        }
    }

    /// Whether the position shown is in a variation, and not on the main line.
    fn is_in_variation(&self) -> bool {
        !self.study.heads().is_empty()
    }

    /// Whether a move is being picked on the board.
    fn is_picking(&self) -> bool {
        self.studying.has_cursor || !self.picking.picked.is_empty()
    }

    /// The board with its marks: the last move, and the move that is chosen in a panel. While the player
    /// is only stepping through the game, a coming mistake and the better move are marked.
    fn scene(&self) -> Scene<'_, G> {
        let mut scene = Scene {
            flipped: self.controller.is_flipped(),
            picked: &self.picking.picked,
            last: self.study.session.record().played(self.study.node()),
            suggestion: self.chosen_move(),
            ..Scene::of(*self.study.position())
        };
        let has_moves_to_choose = self.studying.is_engine_on || self.studying.exploring.is_some();
        if self.is_picking() {
            scene.cursor = Some(self.picking.cursor);
        } else if !has_moves_to_choose && let Some(mistake) = self.study.coming_mistake() {
            let (played, _) = mistake.played;
            let (best, _) = mistake.best;
            scene.blunder = Some(played);
            scene.suggestion = Some(best);
        }
        scene
    }

    /// The move that is chosen among the openings, or else the first move of the engine's chosen line.
    fn chosen_move(&self) -> Option<G::Move> {
        if let Some(exploring) = &self.studying.exploring
            && let Some(chosen) = exploring.moves(self.study.position()).get(exploring.chosen)
        {
            return Some(chosen.mv);
        }
        self.studying.chosen_line()?.first().copied()
    }

    /// What the bar says that the keys do just now.
    fn bar_keys(&self) -> &'static str {
        if self.is_picking() {
            "←↑↓→ enter move"
        } else if self.studying.exploring.is_some() {
            "↑↓ enter step in  ← back  tab games"
        } else if self.studying.is_engine_on {
            "↑↓ enter step in"
        } else if self.study.coming_mistake().is_some() {
            "←→ step  enter retry"
        } else {
            "←→ step  ↓ mistake"
        }
    }

    /// The words that the bar would like to show, in order. It leaves out those that are not on offer.
    fn bar_words(&self) -> &'static [Word] {
        use Word::*;
        if self.studying.exploring.is_some() {
            &[Continue, Openings, Help, Close]
        } else if self.study.coming_mistake().is_some() {
            &[Continue, Retry, Better, Why, Engine, Help, Close]
        } else if self.controller.source().is_some_and(|source| source.is_entry) {
            &[Undo, Tag, Save, Update, Replace, Help, Close]
        } else if self.is_in_variation() {
            &[Continue, Out, Play, Engine, Openings, Help, Close]
        } else {
            &[Continue, Play, Engine, Openings, Comment, Help, Close]
        }
    }
}
