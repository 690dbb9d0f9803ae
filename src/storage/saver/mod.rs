//! Saving each game as it goes, without ever overwriting what someone else wrote.
//!
//! A run of the program has one [`Saver`], and each game in it has a [`GameFile`].

mod export;
mod game_file;
mod run;
mod tracked_file;

pub use export::{Exported, InTheWay, Obstruction};
pub use game_file::{GameFile, GameInFile};
pub use run::{Saver, recorded_pdn};
