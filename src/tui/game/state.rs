//! What the game screen holds besides the game itself.

use super::picking::Picking;
use super::playing::Playing;
use super::prompt::Prompt;
use super::status::Styled;
use super::studying::Studying;
use super::tag_form::TagForm;
use super::wording;
use crate::app::offer::Offer;
use crate::control::controller::Controller;
use crate::control::permit::{costs_rating, draw_reasons, offered, permit_move, refusals};
use crate::control::word::Word;
use crate::game::draw::DrawReason;
use crate::tui::board::Board;
use crate::tui::screen::Shared;
use crate::tui::task::Task;

/// A game on the screen.
pub struct GameScreen<G: Board> {
    pub(super) controller: Controller<G>,
    pub(super) playing: Playing<G>,
    pub(super) studying: Studying<G>,
    pub(super) prompt: Prompt,
    pub(super) picking: Picking,
    /// The form of tags, while it is open.
    pub(super) form: Option<TagForm>,
    /// The words on offer.
    pub(super) words: Vec<Word>,
    /// Those of them that would cost the game its rating.
    pub(super) costly_words: Vec<Word>,
    /// Why the other words, or a move, would be refused.
    refusals: Vec<String>,
    /// The word whose argument is being asked for.
    pub(super) asked: Option<Word>,
    /// The answers to the player's last input.
    pub(super) messages: Vec<Styled>,
    /// The search for the saved game that `continue` would open, until it has ended.
    pub(super) offer_search: Option<Task<Option<Offer>>>,
    /// The reasons to suggest a draw in the position shown.
    pub(super) draw_reasons: Vec<DrawReason>,
    /// Whether the player has chosen to play on in a game that is a dead draw.
    pub(super) plays_on: bool,
}

impl<G: Board> GameScreen<G> {
    /// The screen of the game of `controller`, before anything has been worked out for it.
    pub(super) fn of(controller: Controller<G>) -> Self {
        GameScreen {
            controller,
            playing: Playing::new(),
            studying: Studying::new(),
            prompt: Prompt::default(),
            picking: Picking::default(),
            form: None,
            words: Vec::new(),
            costly_words: Vec::new(),
            refusals: Vec::new(),
            asked: None,
            messages: Vec::new(),
            offer_search: None,
            draw_reasons: Vec::new(),
            plays_on: false,
        }
    }

    /// The controller of the game on the screen.
    #[cfg(test)]
    pub fn controller(&self) -> &Controller<G> {
        &self.controller
    }

    /// Starts looking for the saved game that `continue` would open.
    pub(super) fn search_for_offer(&mut self, shared: &Shared) {
        let search = self.controller.offer_search(&shared.app);
        self.offer_search =
            search.map(|search| Task::spawn(&shared.waker, |_, send| send(search.run())));
    }

    /// Whether a person may move in the position shown.
    pub(super) fn may_move(&self) -> bool {
        permit_move(&self.controller).is_ok()
    }

    /// Whether Enter would give `draw`, because the game is a dead draw.
    pub(super) fn offers_draw(&self) -> bool {
        !self.plays_on
            && self.may_move()
            && self.prompt.text().is_empty()
            && self.controller.draw_offer().is_none()
            && self.draw_reasons.contains(&DrawReason::Dead)
    }

    /// Works out again all that depends on the position shown, after that has changed.
    pub(super) fn follow_position(&mut self) {
        if let Some(exploring) = &mut self.studying.exploring {
            exploring.chosen = 0;
        }
        self.draw_reasons = draw_reasons(&self.controller);
        if self.may_move() {
            self.picking.begin_turn(self.controller.shown_position());
        }
    }

    /// Takes away any refusal on show that would no longer be given, such as one that says to wait.
    fn drop_old_refusals(&mut self, shared: &Shared) {
        let standing = refusals(&self.controller, &shared.app);
        self.messages.retain(|(text, _)| standing.contains(text) || !self.refusals.contains(text));
        self.refusals = standing;
    }

    /// Brings the words on offer, the refusals, the suggestions and the picked piece up to date.
    pub(super) fn refresh(&mut self, shared: &Shared) {
        let position = *self.controller.shown_position();
        let mut moves = Vec::new();
        if self.may_move() {
            moves = position.written_moves();
            if !self.prompt.text().is_empty() {
                self.picking.follow_text(&position, self.prompt.text());
            }
        }
        self.studying.show(self.controller.shown());
        self.words = offered(&self.controller, &shared.app);
        self.costly_words = self.words.clone();
        self.costly_words.retain(|&word| costs_rating(word, &self.controller));
        self.drop_old_refusals(shared);
        let menu = wording::menu(&self.controller, &self.words);
        self.prompt.suggest(&self.words, self.controller.mode(), moves, menu);
        self.prompt.warn_of(&self.costly_words);
    }
}
