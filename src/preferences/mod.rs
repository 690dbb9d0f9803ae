//! What the player chooses and the program remembers: the last new game, and how the board looks.

pub mod choices;
pub mod theme;
