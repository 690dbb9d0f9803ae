//! Making text fit to show: no control characters, ASCII on request, dates, counts and sentences.

mod dates;
mod numbers;
mod safe;
mod sentences;
mod stand_ins;

pub use dates::{local_date, local_today, timestamp, today};
pub use numbers::{counted, grouped, number};
pub use safe::{clipped, printable, shown};
pub use sentences::{listed, sentence};
pub use stand_ins::{ascii, is_dash};
