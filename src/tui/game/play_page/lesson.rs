//! The page of a lesson: the board, and beside it the task or how the player's move turned out.

use std::slice;

use super::page::PlayPage;
use crate::control::word::Word;
use crate::game::narration;
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::game::panels::draw_text_panel;
use crate::tui::game::status::{Bar, Status, Styled};
use crate::tui::layout::Areas;
use crate::tui::style::{GOOD, NOTICE, PLAIN, STRONG};
use crate::tutorial::{Course, Lesson, Stage};

/// The words of the bar, as far as they are on offer.
const BAR_WORDS: &[Word] =
    &[Word::Hint, Word::Solution, Word::Skip, Word::New, Word::Help, Word::Quit];

impl<G: Board> PlayPage<'_, G> {
    /// Draws the whole page of the present lesson of `course`, with `status` at the bottom.
    pub(super) fn draw_lesson(&self, course: &Course<G>, status: Status, canvas: &mut Canvas) {
        let areas = Areas::new(self.controller.session().position(), canvas.page());
        let mut scene = self.scene();
        let lesson = course.lesson();
        let stage = self.shown_stage(lesson);
        if stage != Stage::Asking {
            scene.cursor = None;
        }
        canvas.title(areas.title, &lesson.start.game_name(), &course.place());
        G::draw(&scene, areas.board, canvas);

        let teaching = teaching(lesson, stage);
        let mut text = Vec::new();
        if draw_text_panel(&lesson.script.title, slice::from_ref(&teaching), areas.panels, canvas)
            .is_none()
        {
            text.push(teaching);
        }
        text.extend(self.lesson_instruction(stage));
        let bar = Bar { keys: self.bar_keys(&status), words: BAR_WORDS, is_menu_on_card: false };
        status.draw(&areas, &text, &bar, canvas);
    }

    /// How far the try at `lesson` has come on the screen, where the last move may still be under way.
    fn shown_stage(&self, lesson: &Lesson<G>) -> Stage {
        if self.playing.animation.is_some() {
            Stage::Showing
        } else {
            lesson.stage(self.controller.session().history())
        }
    }

    /// How to move, while a lesson's `stage` asks for that, and otherwise what has just been played.
    fn lesson_instruction(&self, stage: Stage) -> Option<Styled> {
        let session = self.controller.session();
        if self.playing.animation.is_some() {
            None
        } else if stage != Stage::Asking {
            let way_on = match stage {
                Stage::Failed => " Press Enter to try again.",
                Stage::Done if self.controller.has_tree_to_open() => {
                    " Press Enter to see its tree."
                }
                Stage::Done => " Press Enter to go on.",
                Stage::Asking | Stage::Showing => "",
            };
            Some((narration::news(session)?.text + way_on, PLAIN))
        } else if self.picking.picked.is_empty() && !G::MOVES_ARE_NUMBERS {
            let side = session.position().mover();
            let text =
                format!("You are {side}. Pick a piece with the arrows and Enter, or click it.");
            Some((text, PLAIN))
        } else {
            Some(self.how_to_move())
        }
    }
}

/// What `lesson` has to say at this `stage`.
fn teaching<G: Board>(lesson: &Lesson<G>, stage: Stage) -> Styled {
    let script = &lesson.script;
    match stage {
        Stage::Asking | Stage::Showing => (script.task.clone(), STRONG),
        Stage::Failed => (format!("Not yet. {}", script.if_wrong), NOTICE),
        Stage::Done => (format!("Done! {}", script.if_right), GOOD),
    }
}
