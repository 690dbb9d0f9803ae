//! Making text fit to show: no control characters, ASCII on request, dates, counts and sentences.

mod dates;
mod numbers;
mod safe;
mod sentences;
mod stand_ins;

pub use dates::{local_date, local_day, local_today, timestamp, today};
pub use numbers::{counted, number, with_commas};
pub use safe::{clipped, padded, printable, printable_path};
pub use sentences::{listed, sentence};
pub use stand_ins::{ascii, is_dash};
