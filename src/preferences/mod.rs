//! What the player chooses and the program remembers: the last new game, and the colours.

pub mod choices;
pub mod theme;
