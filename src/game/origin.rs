//! How a game came to be, and what follows from that.

/// How a game came to be.
///
/// A file tells only `Played` and `Entered` from the rest, so each of the others is read back as `Copied`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It was played in plyboard, move by move.
    Played,
    /// It came from a file, a paste or a set-up, to be studied.
    Copied,
    /// The player played it elsewhere, and entered it by hand.
    Entered,
    /// It is a puzzle, a drill or a lesson.
    Exercise,
    /// A person stated its result, in place of playing to one.
    ResultStated,
    /// It was finished, and then resumed with other players.
    Reseated,
}

impl Origin {
    /// Whether the game is the player's own, so that its result belongs in their record.
    pub fn is_players_own(self) -> bool {
        self == Origin::Played
    }

    /// Whether the main line is whatever gets played. In other games the main line is given, and a
    /// different move starts a variation.
    pub fn main_line_follows_play(self) -> bool {
        self == Origin::Played
    }

    /// Whether the moves and the result really happened, so that no edit may remove or change them.
    pub fn forbids_rewriting(self) -> bool {
        self == Origin::Played
    }

    /// Whether any clocks that the game has are running. In other games they are only a record.
    pub fn has_live_clocks(self) -> bool {
        self == Origin::Played
    }
}
