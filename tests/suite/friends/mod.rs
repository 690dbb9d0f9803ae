//! Playing a friend, with a real process for each player.

mod live;
mod messages;
mod player;
mod relay;

/// A whole 4x4 game, which Red wins.
const GAME: [&str; 6] = ["B1-A2", "C4-B3", "D1-C2", "B3xD1", "A2-B3", "A4xC2"];
