//! A letter or an invitation as one line of text, which survives what chats and mail do to it.
//!
//! ```text
//! plym   1         0042             mfrggzdfmztwq2lk...
//! kind   version   length of body   body: the bytes and their CRC-32, in base 32
//! ```
//!
//! It has only letters and digits, in either case. So a reader first drops everything else, such as
//! line breaks and the `>` of a quotation. The length then tells it from any words that follow.

use anyhow::{Context, anyhow, bail, ensure};
use data_encoding::BASE32_NOPAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::invitation::Invitation;
use super::letter::{Letter, VERSION};

/// What a letter starts with.
const LETTER: &str = "plym";
/// What an invitation starts with.
const INVITATION: &str = "plyi";
/// The digits that follow those: one for the version, and then the length of the body.
const HEADER_DIGITS: usize = 5;

/// What a person can paste to play a friend.
#[derive(Clone, Debug, PartialEq)]
pub enum Pasted {
    Letter(Letter),
    Invitation(Invitation),
}

/// A place in a text where a letter or an invitation starts.
struct Marker<'a> {
    kind: &'static str,
    version: u8,
    /// The length that the body should have.
    length: usize,
    /// All the text after the header.
    rest: &'a str,
}

impl Pasted {
    /// Finds the letter or the invitation in `text`. Of several letters, such as one that a reply quotes
    /// and the reply's own, it takes the latest that is whole.
    pub fn read(text: &str) -> anyhow::Result<Pasted> {
        let text = letters_and_digits(text);
        let mut letters: Vec<Letter> = Vec::new();
        let mut invitation = None;
        let mut fault =
            anyhow!("that has no message or invitation in it: they start with plym1 or plyi1");
        for marker in markers(&text) {
            match marker.pasted() {
                Ok(Pasted::Letter(letter)) => letters.push(letter),
                Ok(found) => invitation = Some(found),
                Err(error) => fault = error,
            }
        }
        let latest = letters.into_iter().max_by_key(Letter::progress);
        latest.map(Pasted::Letter).or(invitation).ok_or(fault)
    }

    /// This letter or invitation as a line of text.
    pub fn text(&self) -> String {
        match self {
            Pasted::Letter(letter) => armoured(LETTER, letter),
            Pasted::Invitation(invitation) => armoured(INVITATION, invitation),
        }
    }
}

/// Whether `text` has the start of a letter or an invitation in it.
pub fn has_marker(text: &str) -> bool {
    !markers(&letters_and_digits(text)).is_empty()
}

/// Whether `text` ends in the middle of a letter or an invitation.
pub fn is_cut_short(text: &str) -> bool {
    markers(&letters_and_digits(text)).iter().any(|marker| marker.rest.len() < marker.length)
}

/// Writes `content` as a line that starts with its `kind`.
fn armoured(kind: &str, content: &impl Serialize) -> String {
    let mut bytes = postcard::to_stdvec(content).expect("a list can hold any bytes");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let body = BASE32_NOPAD.encode(&bytes).to_lowercase();
    format!("{kind}{VERSION}{:04}{body}", body.len())
}

/// The ASCII letters and digits of `text`, in lower case.
fn letters_and_digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

/// Every place in `text`, which has only letters and digits, where a letter or an invitation starts.
///
/// It is a plain search for two words: O(n) time, and O(m) space for m places.
fn markers(text: &str) -> Vec<Marker<'_>> {
    let mut found = Vec::new();
    for kind in [LETTER, INVITATION] {
        for (start, _) in text.match_indices(kind) {
            found.extend(Marker::read(kind, &text[start + kind.len()..]));
        }
    }
    found
}

impl<'a> Marker<'a> {
    /// Reads the header of this `kind` from the `text` that follows the kind's name, if it has one.
    fn read(kind: &'static str, text: &'a str) -> Option<Marker<'a>> {
        let (header, rest) = text.split_at_checked(HEADER_DIGITS)?;
        let (version, length) = header.split_at(1);
        Some(Marker { kind, version: version.parse().ok()?, length: length.parse().ok()?, rest })
    }

    /// The letter or the invitation that starts here.
    fn pasted(&self) -> anyhow::Result<Pasted> {
        if self.kind == LETTER {
            self.content().map(Pasted::Letter)
        } else {
            self.content().map(Pasted::Invitation)
        }
    }

    /// Reads what follows this marker, and checks that it is whole.
    fn content<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        let name = if self.kind == LETTER { "message" } else { "invitation" };
        if self.version != VERSION {
            bail!("that {name} cannot be read, as {}", version_advice(self.version));
        }
        let Some(body) = self.rest.get(..self.length) else {
            bail!("that {name} is cut short: copy all of it, and paste it again");
        };
        let damaged = || format!("that {name} is damaged: copy it again, or ask your friend to");
        let bytes =
            BASE32_NOPAD.decode(body.to_uppercase().as_bytes()).ok().with_context(damaged)?;
        let (content, checksum) = bytes.split_last_chunk().with_context(damaged)?;
        ensure!(crc32fast::hash(content) == u32::from_le_bytes(*checksum), damaged());
        postcard::from_bytes(content).ok().with_context(damaged)
    }
}

/// Says who has to upgrade, when the friend's program has another `version` than this one.
pub(super) fn version_advice(version: u8) -> &'static str {
    if version > VERSION {
        "your friend has a newer plyboard: you must upgrade yours"
    } else {
        "your friend has an older plyboard: they must upgrade theirs"
    }
}
