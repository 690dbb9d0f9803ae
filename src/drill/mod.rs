//! Drilling a repertoire: the lines of a file, which the player practises until they know them by heart.
//!
//! | File | Job |
//! |---|---|
//! | `repertoire.rs` | The lines that some games hold |
//! | `cards.rs` | When each move is next to be asked |
//! | `sitting.rs` | Which line comes next, and the verdict on each move |
//! | `report.rs` | What the player is told |

mod cards;
mod repertoire;
mod report;
mod sitting;
#[cfg(test)]
mod tests;

pub use cards::{Card, Cards, Schedule};
pub use repertoire::Repertoire;
pub use sitting::{Drill, Finding};
