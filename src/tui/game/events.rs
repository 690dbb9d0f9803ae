//! Showing what the controller answers: each event changes the screen's state, or asks for a view.

use std::time::Instant;

use super::exploring::Exploring;
use super::playing::Playing;
use super::state::GameScreen;
use super::studying::Studying;
use super::tag_form::TagForm;
use super::wording;
use crate::control::event::{Answer, Event, Placement};
use crate::control::word::Word;
use crate::game::refusal::Refusal;
use crate::game::settings::Seating;
use crate::tui::board::Board;
use crate::tui::keys::HelpPage;
use crate::tui::screen::{Flow, Shared};
use crate::tui::style::{BAD, GOOD, NOTICE};

/// The flow that opens `page` over the game.
fn read(page: HelpPage) -> Flow {
    Flow::Open(Box::new(page), Placement::OnTop)
}

impl<G: Board> GameScreen<G> {
    /// Shows the `answer` that the controller gave at the time `now`, and returns where it leads.
    pub(super) fn show(&mut self, answer: Answer<G>, now: Instant, shared: &mut Shared) -> Flow {
        let mut flow = Flow::Stay;
        match answer {
            Err(Refusal(reason)) => self.messages.push((reason, BAD)),
            Ok(events) => {
                let has_changed = events.iter().any(Event::changes_board);
                for event in events {
                    if let Some(onward) = self.show_event(event, now, shared) {
                        flow = onward;
                    }
                }
                if has_changed {
                    self.follow_position();
                }
            }
        }
        self.refresh(shared);
        flow
    }

    /// Shows one `event`. Returns a flow if it leads away from this screen.
    fn show_event(&mut self, event: Event<G>, now: Instant, shared: &Shared) -> Option<Flow> {
        let settings = self.controller.session().settings();
        match event {
            Event::Moved((before, mv)) => {
                let is_by_person = settings.is_human(before.turn());
                self.playing = Playing::after((before, mv), is_by_person, now);
                if let Some(animation) = &self.playing.animation {
                    self.controller.hold_clock(animation.length());
                }
            }
            Event::Changed => {
                self.stop_all_work();
                self.playing.paused = settings.seating == Seating::Watch;
            }
            Event::NewGame => {
                self.stop_all_work();
                self.plays_on = false;
                self.search_for_offer(shared);
            }
            Event::Reviewing => {
                self.playing = Playing::new();
                self.studying.seeks_mistake = true;
            }
            Event::Said(text) => self.messages.push((text, GOOD)),
            Event::Declined(text) => self.messages.push((text, NOTICE)),
            Event::Warned(text) => self.messages.push((text, BAD)),
            Event::NeedsArgument(word) => self.ask_for_argument(word),
            Event::Tags(tags) => self.form = Some(TagForm::new(tags)),
            Event::Hint => {
                self.playing.wants_hint = true;
                self.playing.hint = None;
            }
            Event::Engine => {
                self.studying.is_engine_on = !self.studying.is_engine_on;
                self.studying.exploring = None;
            }
            Event::Openings => {
                self.studying.is_engine_on = false;
                self.studying.exploring = match self.studying.exploring {
                    Some(_) => None,
                    None => Some(Exploring::new(&self.controller, shared)),
                };
            }
            Event::Hurry => self.playing.hurry(),
            Event::Pause => self.playing.paused = !self.playing.paused,
            // Every frame is drawn from the controller, which has these already.
            Event::Studied | Event::Redraw | Event::Asked(_) => {}

            Event::Help(groups) => return Some(read(wording::help_page(&self.controller, groups))),
            Event::Rules(rules, figures) => {
                return Some(read(wording::rules_page(&self.controller, rules, figures)));
            }
            Event::Board => return Some(read(wording::position_page(&self.controller))),
            Event::Show(show) => return Some(Flow::Open(Box::new(show), Placement::OnTop)),
            Event::Open(game, placement) => return Some(Flow::Open(game, placement)),
            Event::Close => return Some(Flow::Close),
            Event::Quit => return Some(Flow::Quit),
        }
        None
    }

    /// Drops all that was under way for the position that was shown before.
    fn stop_all_work(&mut self) {
        self.playing = Playing::new();
        self.studying = Studying::new();
    }

    /// Puts `word` in the prompt for its argument to be typed, with any old text that it replaces.
    fn ask_for_argument(&mut self, mut word: Word) {
        let mut old_text = "";
        if let Some(place) = word.text_place() {
            let written = self.controller.session().record().annotation(self.controller.shown());
            // Only a study edits a preface or an afterword.
            let place =
                if self.controller.is_studying() { written.meant_place(place) } else { place };
            word = Word::writing(place);
            old_text = written.text(place).unwrap_or_default();
        }
        self.prompt.set(&format!("{} {old_text}", word.text()));
        self.asked = Some(word);
    }
}
