//! The lessons that `learn` gives a player who is new to a game.
//!
//! The lessons themselves are data, in each game's `rules/NAME/lessons.json`.
//!
//! | File | Job |
//! |---|---|
//! | `lesson.rs` | What a lesson is, and how far a try at one has come |
//! | `reading.rs` | Reading a game's lessons, for the player's board and rules |
//! | `course.rs` | Which lesson comes next |

mod course;
mod lesson;
mod reading;
#[cfg(test)]
mod tests;

pub use course::Course;
pub use lesson::{Lesson, Stage};
