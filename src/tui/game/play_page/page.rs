//! What the page of a game is drawn from.

use plyboard::Outcome;
use ratatui::style::Style;

use crate::control::controller::Controller;
use crate::game::draw::DrawReason;
use crate::game::results::Aftermath;
use crate::tui::board::Board;
use crate::tui::game::picking::Picking;
use crate::tui::game::playing::Playing;
use crate::tui::style::{GOOD, NOTICE};

/// A game and the state of its screen, to draw from.
pub struct PlayPage<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub playing: &'a Playing<G>,
    pub picking: &'a Picking,
    /// What has been typed at the prompt.
    pub typed: &'a str,
    /// Whether Enter would give `draw`.
    pub offers_draw: bool,
    pub draw_reasons: &'a [DrawReason],
}

/// The end of a game or a puzzle, as the page shows it.
pub(super) struct ShownEnding {
    /// Such as `You win` or `Solved`.
    pub headline: String,
    /// Such as `all Red's pieces are captured`.
    pub reason: String,
    pub style: Style,
}

impl<G: Board> PlayPage<'_, G> {
    /// How the game, the puzzle or the line has ended, if it has and its last move has been shown.
    pub(super) fn ending(&self) -> Option<ShownEnding> {
        if self.playing.animation.is_some() {
            return None;
        }
        if let Some(drill) = self.controller.drill()
            && self.controller.is_line_done()
        {
            let headline = if drill.has_more() { "Line done" } else { "All done" };
            return Some(ShownEnding {
                headline: headline.into(),
                reason: drill.verdict(),
                style: GOOD,
            });
        }
        if self.controller.shows_solution() && !self.controller.has_shown_solution() {
            return None;
        }
        if self.controller.has_shown_solution() {
            let reason = "type review to step through it".into();
            return Some(ShownEnding { headline: "The solution".into(), reason, style: NOTICE });
        }
        if self.controller.is_solved() {
            // A puzzle may be solved before its game is over.
            let reason = match self.controller.ending() {
                Some(ending) => ending.reason,
                None => "the rest is routine".into(),
            };
            return Some(ShownEnding { headline: "Solved".into(), reason, style: GOOD });
        }
        let session = self.controller.session();
        let style = match session.outcome()? {
            Outcome::Win(winner) if session.settings().you() == Some(winner) => GOOD,
            Outcome::Win(winner) => session.position().hue(winner).style(),
            Outcome::Draw => NOTICE,
        };
        let ending = self.controller.ending()?;
        Some(ShownEnding { headline: ending.headline, reason: ending.reason, style })
    }

    /// What the finished game means for the player's record, once that is known.
    pub(super) fn aftermath(&self) -> Option<&Aftermath> {
        self.playing.aftermath.as_ref()?.get()
    }
}
