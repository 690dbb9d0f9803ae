//! Starting puzzles from the player's progress, and adding to it.

use super::{Controller, Event};
use crate::analysis::endings::Endings;
use crate::game::any::{AnySession, Offered};
use crate::game::session::Session;
use crate::game::store::Store;
use crate::puzzle::Puzzle;
use crate::puzzle::deck::{Deck, Progress};
use crate::text::sentence;

/// The first of the puzzles that follow from `origin`. Progress that cannot be read adds to the
/// `warnings`, and starts afresh.
pub fn first_puzzle<G: Offered>(
    origin: G,
    seed: u64,
    store: &dyn Store,
    warnings: &mut Vec<String>,
    endings: &Endings,
) -> anyhow::Result<AnySession> {
    let progress = store.progress(origin.kind()).unwrap_or_else(|why| {
        warnings.push(sentence(&format!("{why:#}. Puzzles start from the easiest")));
        Progress::default()
    });
    Ok(G::wrap(Session::of_puzzle(
        Puzzle::drawn(Deck::new(origin, progress, seed, endings)?, 1)?,
        seed,
    )))
}

impl<G: Offered> Controller<G> {
    /// Stores how the puzzle went, if there is one and that has not been done.
    pub(super) fn count_puzzle(&mut self, store: &mut dyn Store) -> Option<Event<G>> {
        let game = self.session.record.history();
        let progress = self.session.puzzle.as_mut()?.count(game)?;
        let why = store.keep_progress(game.position().kind(), progress).err()?;
        Some(Event::Unsaved(sentence(&format!("{why:#}. Play goes on"))))
    }
}
