//! What the page of a study is drawn from.

use crate::control::controller::Controller;
use crate::game::study::Study;
use crate::tui::board::Board;
use crate::tui::game::picking::Picking;
use crate::tui::game::studying::Studying;

/// A study and the state of its screen, to draw from.
pub struct StudyPage<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub study: Study<'a, G>,
    pub studying: &'a Studying<G>,
    pub picking: &'a Picking,
}

impl<G: Board> StudyPage<'_, G> {
    /// All that is written about the move to the position shown, if anything is.
    pub(super) fn comment(&self) -> Option<String> {
        let annotation = self.study.session.record().annotation(self.study.node());
        let texts: Vec<&str> = annotation.texts().collect();
        if texts.is_empty() { None } else { Some(texts.join(" ")) }
    }
}
