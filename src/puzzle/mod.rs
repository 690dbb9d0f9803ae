//! Puzzles: positions in which the player has to find the right move.
//!
//! | Files | Job |
//! |---|---|
//! | `problem.rs` | What a puzzle is |
//! | `solving.rs`, `judging.rs` | The player's try at one, and the verdict on each move |
//! | `series.rs`, `training.rs`, `book.rs` | Which puzzle comes next |
//! | `deck.rs`, `mistakes.rs`, `from_file.rs` | Where puzzles come from |
//! | `only_win.rs`, `sample.rs`, `shots.rs` | Searching for positions that make puzzles |
//! | `hardness.rs`, `routine.rs` | How hard a puzzle is, and where it may stop |
//! | `progress.rs` | The player's rating, and what they have solved |

pub mod book;
pub mod deck;
mod from_file;
mod hardness;
mod judging;
pub mod mistakes;
mod only_win;
pub mod problem;
pub mod progress;
mod routine;
mod sample;
pub mod series;
mod shots;
mod solving;
pub mod training;

pub use solving::Puzzles;
