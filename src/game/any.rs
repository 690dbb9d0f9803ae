//! A session of whichever game was chosen.

use plyboard::{Checkers, Kalah};

use super::session::Session;
use crate::rules::Playable;

/// A session of any game on offer.
#[derive(Clone, Debug)]
pub enum AnySession {
    Checkers(Session<Checkers>),
    Kalah(Session<Kalah>),
}

/// A game that the program offers.
pub trait Offered: Playable {
    /// Hides which game a session plays.
    fn wrap(session: Session<Self>) -> AnySession;
}

impl Offered for Checkers {
    /// Tags the session as checkers.
    fn wrap(session: Session<Self>) -> AnySession {
        AnySession::Checkers(session)
    }
}

impl Offered for Kalah {
    /// Tags the session as Kalah.
    fn wrap(session: Session<Self>) -> AnySession {
        AnySession::Kalah(session)
    }
}

/// Runs the same generic code on the session inside an [`AnySession`], whatever its game.
macro_rules! each_game {
    ($any:expr, $session:pat => $body:expr) => {
        match $any {
            $crate::game::any::AnySession::Checkers($session) => $body,
            $crate::game::any::AnySession::Kalah($session) => $body,
        }
    };
}
pub(crate) use each_game;
