//! What happened in a game, as sentences for both front ends.

use super::games::Playable;
use super::session::Played;

/// Each move with its side, such as `Red's A4-B3 and Green's B1-C2`.
fn listed<G: Playable>(moves: &[Played<G>]) -> String {
    let name = |(before, mv): &Played<G>| {
        format!("{}'s {}", before.side_name(before.turn()), before.name_move(*mv))
    };
    let names: Vec<_> = moves.iter().map(name).collect();
    match &names[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}

/// What an undo took back.
pub fn took_back<G: Playable>(moves: &[Played<G>]) -> String {
    if moves.is_empty() {
        "Took back the result: the game goes on.".into()
    } else {
        format!("Took back {}.", listed(moves))
    }
}

/// What a redo played again.
pub fn replayed<G: Playable>(moves: &[Played<G>]) -> String {
    format!("Replayed {}.", listed(moves))
}
