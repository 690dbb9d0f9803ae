//! The identity of a game, by which it is counted once however many files hold it.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;

/// A number that tells one game from every other. It stays with the game through any edit or copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(u64);

impl GameId {
    /// The identity of a new game. It does not follow from the game's seed, since two games may be
    /// played with one seed.
    pub fn random() -> GameId {
        GameId(rand::random())
    }

    /// The identity of a new game against a friend. It has only 32 bits, to keep their messages short.
    pub fn random_short() -> GameId {
        GameId::of_short(rand::random())
    }

    /// The identity that has these 32 `bits`.
    pub fn of_short(bits: u32) -> GameId {
        GameId(bits.into())
    }

    /// The 32 bits of the identity of a game against a friend.
    pub fn short(self) -> u32 {
        self.0 as u32
    }

    /// The identity of the rematch of this live game, which both friends' programs work out alike.
    pub fn of_rematch(self) -> GameId {
        GameId::of_short(self.short().wrapping_add(1))
    }

    /// The identity of a saved game whose file states none. Every run works out the same one from
    /// the file's `name`, by the FNV-1a hash of Fowler, Noll and Vo.
    pub fn of_file_name(name: &str) -> GameId {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        for byte in name.bytes() {
            hash ^= u64::from(byte);
            hash = hash.wrapping_mul(0x0100_0000_01b3);
        }
        GameId(hash)
    }
}

impl fmt::Display for GameId {
    /// Writes a game's identity as 16 hexadecimal digits.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = anyhow::Error;

    /// Reads a game's identity from its hexadecimal digits.
    fn from_str(text: &str) -> anyhow::Result<GameId> {
        let number = u64::from_str_radix(text, 16).ok();
        number.map(GameId).context("it is not a hexadecimal number of up to 16 digits")
    }
}
