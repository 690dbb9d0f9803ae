//! Contests between levels and bots: `plyboard match` for two players, and `plyboard tournament`
//! for many.

mod game_file;
mod head_to_head;
mod openings;
mod round_robin;
mod score;
mod standings;
mod stopping;
mod tournament;

pub use head_to_head::{MatchArgs, run_match};
pub use stopping::Interrupted;
pub use tournament::{TournamentArgs, run_tournament};
