//! Playing a friend on another machine, by pasted messages or over a connection.
//!
//! Both ways rest on one idea. A player never sends just a move, but a [`Letter`] that holds the whole
//! game as they know it. `hearing.rs` compares that with the receiver's own game, and takes in what is
//! new and allowed. So a letter that is lost or comes twice does no harm.
//!
//! | File | Job |
//! |---|---|
//! | `letter.rs` | A game as a few bytes |
//! | `hearing.rs` | What a letter may change |
//! | `armour.rs` | A letter or an invitation as text that survives a chat |
//! | `invitation.rs` | Where a host is, and the secret that lets the friend in |
//! | `connection.rs` | One encrypted connection |
//! | `link.rs`, `line.rs` | A live game's tie to the friend, whichever connection carries it, and what its threads share |
//! | `hosting.rs`, `calling.rs` | How the host and the guest come by their connections |

mod armour;
mod calling;
mod connection;
mod hearing;
mod hosting;
mod invitation;
mod letter;
mod line;
mod link;
#[cfg(test)]
mod tests;

pub use armour::{Pasted, has_marker, is_cut_short};
pub use hearing::{Tiding, hear, hear_report, open_proposal, take_back_point};
pub use invitation::Invitation;
pub use letter::{Letter, Report};
pub use line::News;
pub use link::{Contact, Link};
