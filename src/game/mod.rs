//! One game: its record, the line that was played, its clocks, its study, and the player's rating.

pub mod annotation;
pub mod clock;
mod comment;
pub mod date;
pub mod draw;
pub mod exercise;
pub mod facts;
pub mod identity;
pub mod narration;
pub mod origin;
pub mod pair;
pub mod rating;
pub mod record;
pub mod refusal;
pub mod result_text;
pub mod results;
pub mod scoresheet;
pub mod session;
pub mod settings;
pub mod source;
pub mod study;
pub mod tags;
pub mod talk;
pub mod thinker;
pub mod typed_moves;
