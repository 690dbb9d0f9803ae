//! How the explorer answers keys, clicks and the passing of time.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode::Char;

use super::actions::{self, Action};
use super::motion::Motion;
use super::state::Explorer;
use super::subject::Explored;
use super::view;
use crate::control::event::Placement;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::keys::HelpPage;
use crate::tui::screen::{Flow, Screen, Shared};

/// How long the automatic play-through stays on a step.
const STEP_TIME: Duration = Duration::from_millis(1200);

/// What the marks in the explorer mean.
const LEGEND: &str = "\
    MAX moves at ▲ and wants a high score. MIN moves at ▼ and wants a low one.\n\
    A value after = is exact. After ≤ or ≥ it is only a bound.\n\
    α is the score that MAX is already sure of, and β the score that MIN is.\n\
    ✗ marks a move that was cut off, and + a node with more below it.\n\
    The best line is green, and in the outline it has a ★.\n\
    While you step, △ and ▽ have not been reached, and ? has no value yet.\n\
    With pruning off, a score in brackets is the best that a node has so far.";

impl<G: Explored> Screen for Explorer<G> {
    /// Does what `input` asks of the explorer: changes the search, steps through it, moves about the
    /// tree or closes. Any input pauses a play-through.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let was_playing = self.next_step_at.is_some();
        self.next_step_at = None;

        let starts_score = G::IS_BARE && matches!(input, Input::Key(Char('0'..='9' | '-')));
        if self.leaf_edit.is_some() || starts_score {
            self.edit_leaf(input);
            return Flow::Stay;
        }
        let Some(action) = actions::keys(self).action(input) else {
            self.make(Motion::Select(input));
            return Flow::Stay;
        };
        match action {
            Action::Close => return Flow::Close,
            Action::Move(motion) => self.make(motion),
            Action::Search(settings) => self.search_again(settings),
            Action::OtherPosition => self.show_other_subject(),
            Action::MonteCarlo => {
                if let Some(screen) = G::monte_carlo_screen(&self.subject.game, self.flipped) {
                    return Flow::Open(Box::new(screen), Placement::OnTop);
                }
            }
            Action::EditLeaf => self.start_leaf_edit(),
            Action::Show(view) => self.choose_view(view),
            Action::ExpandAll => self.toggle_expand_all(),
            Action::PlayOrPause => {
                if !was_playing {
                    self.make(Motion::RewindIfIdle);
                    self.next_step_at = Some(Instant::now() + STEP_TIME);
                }
            }
        }
        Flow::Stay
    }

    /// Draws the explorer: the tree, the selected node's board and sentences, and the node counts.
    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    /// The explorer's help, which lists its keys and explains its marks.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { legend: LEGEND, ..actions::keys(self).help("search tree") })
    }

    /// Keeps the explorer's searches going, and takes the next step of a play-through if that is due.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        self.follow_search(shared);
        if self.next_step_at.is_some_and(|due| due <= now) {
            self.make(Motion::StepOn);
            let is_over = self.focus.as_ref().is_some_and(|focus| focus.is_at_last_step());
            self.next_step_at = if is_over { None } else { Some(now + STEP_TIME) };
        }
    }

    /// When a play-through takes its next step, if one is running.
    fn next_wake(&self) -> Option<Instant> {
        self.next_step_at
    }

    /// Whether some variant of the search has still to be counted.
    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.counts.len() < super::subject::Subject::<G>::variants().len()
    }
}
