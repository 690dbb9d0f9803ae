//! Reading the moves that a person has typed.

use plyboard::History;

use super::refusal::Refusal;
use crate::rules::Playable;

/// Reads `text` as a legal move of `position`.
pub fn read_move<G: Playable>(position: &G, text: &str) -> Result<G::Move, Refusal> {
    if position.outcome().is_some() {
        return Err(Refusal::game_over());
    }
    position.parse_move(text).map_err(|error| Refusal::bad_move(&error, position))
}

/// Plays the moves of `text` at the end of `game`. They may have move numbers, and may go on past a
/// draw that nobody claimed.
pub fn play_moves<G: Playable>(game: &mut History<G>, text: &str) -> Result<(), Refusal> {
    for word in text.split(|c: char| c == ',' || c.is_whitespace()) {
        let written = without_number(word);
        if !written.is_empty() {
            let mv = read_move(game.position(), written)?;
            game.push(mv).map_err(anyhow::Error::from)?;
        }
    }
    Ok(())
}

/// `word` without any move number, such as `3.` or `3...`, that it starts with.
fn without_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word }
}
