//! The screen of a game, a puzzle or a study.
//!
//! `controls.rs` turns input into commands, `events.rs` turns the controller's events into the
//! state of `state.rs`, and `screen.rs` draws that state and moves it on in time.

mod controls;
mod events;
mod exploring;
mod graph;
mod move_list;
mod panels;
mod picking;
mod play_page;
mod playing;
mod prompt;
mod screen;
mod state;
mod status;
mod study_page;
mod studying;
mod tag_form;
mod wording;

pub use state::GameScreen;
