//! The questions that the study view asks.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Up};

use crate::game::refusal::Refusal;
use crate::pdn::collection::Collection;
use crate::text::counted;
use crate::tui::field::Field;
use crate::tui::keys::Keys;

/// The file that an empty answer saves to.
pub const USUAL_NAME: &str = "study.pdn";

/// Something that waits for an answer.
pub enum Prompt {
    Comment(Field),
    /// Where to save, as typed so far.
    FileName(Field),
    /// Whether to replace this file.
    Replace(String),
    Delete,
    /// Whether to study these games.
    Pasted(Collection),
    /// The position's FEN, its whole comment and the game's tags, scrolled by this many lines.
    Details(usize),
}

/// What a key says to a prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
    Scroll,
}

impl Prompt {
    /// The keys that answer it.
    #[rustfmt::skip]
    pub fn keys(&self) -> Keys<Reply> {
        let confirm = |label| Keys::new().key(Enter, Reply::Yes, "").bar(label).key(Esc, Reply::No, "").bar("cancel");
        match self {
            Prompt::Comment(_) => confirm("keep"),
            Prompt::FileName(_) => confirm("save"),
            Prompt::Pasted(_) => confirm("open"),
            Prompt::Replace(_) | Prompt::Delete => Keys::new()
                .key(Char('y'), Reply::Yes, "").bar("yes")
                .key(Char('n'), Reply::No, "").or(Esc).bar("no"),
            Prompt::Details(_) => Keys::new()
                .keys(&[(Up, Reply::Scroll), (Down, Reply::Scroll)], "").bar("scroll")
                .key(Esc, Reply::No, "").or(Enter).or(Char('k')).or(Char('q')).bar("close"),
        }
    }

    /// The question, if it is one.
    pub fn question(&self) -> Option<String> {
        Some(match self {
            Prompt::Comment(_) => "Your comment on this move:".into(),
            Prompt::FileName(_) => format!("Save as which file? ({USUAL_NAME})"),
            Prompt::Replace(_) => Refusal::FileExists.to_string(),
            Prompt::Delete => "Delete this move and all that follows it?".into(),
            Prompt::Pasted(games) if games.count == 1 => "Study what you have pasted?".into(),
            Prompt::Pasted(games) => format!("List the {} pasted?", counted(games.count, "game")),
            Prompt::Details(_) => return None,
        })
    }

    /// The text that is being written, if that is what it asks for.
    pub fn field(&self) -> Option<&Field> {
        if let Prompt::Comment(field) | Prompt::FileName(field) = self { Some(field) } else { None }
    }
}
