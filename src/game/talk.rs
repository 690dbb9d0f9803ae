//! What two friends have proposed to each other in a game, and what has been answered.
//!
//! Either may hear the same news twice, or late. So each numbers their proposals, and says how many
//! of the other's they have answered.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use crate::text::number;

/// How a game against a friend is carried to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// By lines of text that the players paste to each other.
    Messages,
    /// By a connection between their programs.
    Connection,
}

/// Something that needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    Draw,
    /// To take back the last turn of whoever asks.
    TakeBack,
    Rematch,
}

/// The word for each proposal in a saved game, and the sign for none.
const WORDS: [(Option<Proposal>, &str); 4] = [
    (None, "-"),
    (Some(Proposal::Draw), "draw"),
    (Some(Proposal::TakeBack), "undo"),
    (Some(Proposal::Rematch), "rematch"),
];

/// The proposals of one game, as one player knows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Talk {
    /// How many proposals the player has made.
    pub made: u16,
    /// The last of those, until the friend has answered it.
    pub mine: Option<Proposal>,
    /// How many proposals the friend is known to have made.
    pub heard: u16,
    /// The last of those, until the player has answered it.
    pub theirs: Option<Proposal>,
    /// How many take-backs there have been.
    pub take_backs: u16,
}

impl Talk {
    /// Takes note that the player has made `proposal`.
    pub fn propose(&mut self, proposal: Proposal) {
        self.made = self.made.saturating_add(1);
        self.mine = Some(proposal);
    }

    /// How many of the friend's proposals the player has answered.
    pub fn answered(self) -> u16 {
        self.heard.saturating_sub(u16::from(self.theirs.is_some()))
    }
}

/// The word that stands for `proposal` in a saved game.
fn word_for(proposal: Option<Proposal>) -> &'static str {
    WORDS.into_iter().find(|&(other, _)| other == proposal).map_or("-", |(_, word)| word)
}

/// Reads the `word` that stands for a proposal, or for none, in a saved game.
fn read_proposal(word: &str) -> anyhow::Result<Option<Proposal>> {
    let found = WORDS.into_iter().find(|&(_, other)| other == word);
    found.map(|(proposal, _)| proposal).context("a proposal is draw, undo, rematch or -")
}

impl fmt::Display for Talk {
    /// Writes the talk as the value of a tag, with its fields in order: `1 draw 0 - 0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Talk { made, mine, heard, theirs, take_backs } = *self;
        write!(f, "{made} {} {heard} {} {take_backs}", word_for(mine), word_for(theirs))
    }
}

impl FromStr for Talk {
    type Err = anyhow::Error;

    /// Reads the talk from the value of a tag.
    fn from_str(text: &str) -> anyhow::Result<Talk> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let [made, mine, heard, theirs, take_backs] = fields[..] else {
            bail!("it is not in the form 1 draw 0 - 0");
        };
        Ok(Talk {
            made: number(made)?,
            mine: read_proposal(mine)?,
            heard: number(heard)?,
            theirs: read_proposal(theirs)?,
            take_backs: number(take_backs)?,
        })
    }
}
