//! What is said below the board of a study.

use super::page::StudyPage;
use crate::game::narration;
use crate::text::sentence;
use crate::tui::board::Board;
use crate::tui::game::status::Styled;
use crate::tui::game::wording;
use crate::tui::style::{ACCENT, BAD, MUTED, NOTICE, PLAIN, STRONG};

impl<G: Board> StudyPage<'_, G> {
    /// The text below the board, the most important part first. Unless the page `has_panels`, it takes
    /// in what those would show.
    pub(super) fn text(&self, has_panels: bool) -> Vec<Styled> {
        let mut text = Vec::new();
        if let Some(offer) = wording::offer(self.controller) {
            text.push((offer, ACCENT));
        }
        if let Some(exploring) = &self.studying.exploring {
            text.push((exploring.summary(self.study.position()), STRONG));
        } else if has_panels {
            text.extend(self.commentary());
        } else {
            text.extend(self.text_without_panels());
        }
        text
    }

    /// The text for a window with no panels: the engine's chosen line, or else the commentary with any
    /// comment joined to its first part.
    fn text_without_panels(&self) -> Vec<Styled> {
        if let Some(line) = self.chosen_engine_text() {
            return vec![(line, PLAIN)];
        }
        let mut text = self.commentary();
        if let Some(comment) = self.comment()
            && let Some((first, _)) = text.first_mut()
        {
            *first += &format!(" {comment}");
        }
        text
    }

    /// What is wrong with the next move, or else the last move and how the game stands.
    fn commentary(&self) -> Vec<Styled> {
        let mut text = Vec::new();
        if let Some(problems) = self.problems() {
            text.push((problems, BAD));
        }
        if let Some(mistake) = self.study.coming_mistake() {
            text.push((format!("Next, {}", mistake.comment()), NOTICE));
            if let Some(punishment) = mistake.punishment() {
                text.push((punishment, MUTED));
            }
        } else {
            text.push((self.last_move_and_standing(), STRONG));
            if let Some(value) = self.last_move_value() {
                text.push((value, MUTED));
            }
        }
        text
    }

    /// What went wrong as the game was read, if anything did. It is said only at either end of the line.
    fn problems(&self) -> Option<String> {
        let problems = &self.controller.source()?.problems;
        let is_at_an_end = self.study.plies == 0 || self.study.plies == self.study.length();
        if problems.is_empty() || !is_at_an_end {
            return None;
        }
        Some(sentence(&problems.join("; ")))
    }

    /// The sentences that tell the last move, if there is one, and the result or whose turn it is.
    fn last_move_and_standing(&self) -> String {
        let standing = match self.controller.ending() {
            Some(ending) => format!("{} ({}).", ending.headline, ending.reason),
            None => format!("{} to move.", self.study.position().mover()),
        };
        match narration::played(self.study.session.record(), self.study.node()) {
            Some(last_move) => format!("{last_move} {standing}"),
            None => standing,
        }
    }

    /// The sentences that give the value of the last move, once the review has found it.
    fn last_move_value(&self) -> Option<String> {
        // The value counts the move itself, so it would be out of place on a finished board.
        if self.controller.ending().is_some() {
            return None;
        }
        let judgement = self.study.judgement(self.study.node())?;
        let (mv, value) = judgement.played;
        let name = judgement.position.name_move(mv);
        let text = format!("{name}: {}. Values are {}", value.label::<G>(), value.legend::<G>());
        Some(sentence(&text))
    }
}
