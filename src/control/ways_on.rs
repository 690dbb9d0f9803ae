//! What to offer once a game has ended, to suit its result.

use plyboard::{Level, Outcome};

use super::word::Word::{self, *};
use crate::game::session::Session;
use crate::rules::Playable;

/// The words that lead on from the finished game of `session`, the most natural first. A front end
/// shows those of them that apply.
pub fn ways_on<G: Playable>(session: &Session<G>) -> &'static [Word] {
    let settings = session.settings();
    let winner = match session.outcome() {
        Some(Outcome::Win(side)) => Some(side),
        _ => None,
    };
    let has_won = winner.is_some() && winner == settings.you();
    let has_lost = winner.is_some() && settings.you().is_some() && !has_won;
    if session.carrier().is_some() {
        &[Return, Rematch, Review, New]
    } else if has_lost {
        &[Return, Review, Rematch, Easier, Swap, Ballot, New]
    } else if settings.is_auto {
        // A rematch goes up the ladder by itself.
        &[Return, Rematch, Ballot, Swap, Review, New]
    } else if has_won && is_next_level_unbeatable(session) {
        &[Return, Swap, Ballot, Harder, Review, New]
    } else if has_won {
        &[Return, Harder, Swap, Ballot, Review, New]
    } else {
        &[Return, Rematch, Swap, Ballot, Harder, Review, New]
    }
}

/// Whether the level above that of `session` never loses on its board, and so is no reward for a win.
fn is_next_level_unbeatable<G: Playable>(session: &Session<G>) -> bool {
    let next = session.settings().harder_level();
    let is_strongest =
        matches!(next, Some(Level::Hard | Level::Expert(_) | Level::Strength(Level::STRENGTHS)));
    is_strongest && session.position().board().is_played_perfectly
}
