//! A line of text for the player, and how it should come across.

use ratatui::style::Style;

use super::theme::{BAD, GOOD, NOTICE};

/// What kind of thing a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// About the moment, so it goes when the game moves on. The others stay until the next key.
    Notice,
    /// A refusal or a warning.
    Trouble,
    Success,
}

/// Something to tell the player.
#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub tone: Tone,
}

impl Tone {
    /// `text` in this tone.
    pub fn say(self, text: impl ToString) -> Option<Message> {
        Some(Message { text: text.to_string(), tone: self })
    }
}

impl Message {
    /// The text and its style.
    pub fn styled(&self) -> (String, Style) {
        let style = match self.tone {
            Tone::Notice => NOTICE,
            Tone::Trouble => BAD,
            Tone::Success => GOOD,
        };
        (self.text.clone(), style)
    }
}
