//! The questions that have to be answered before anything else is done.

use super::command::Command;
use super::word::Word;
use crate::rules::Playable;
use crate::storage::saver::Obstruction;
use crate::text::counted;

/// Something that waits for the player's yes or no.
#[derive(Clone)]
pub enum Question<G: Playable> {
    /// The file called `name` is in the way of `save`.
    Overwrite { name: String, file: Obstruction },
    /// This command would leave notes that could not be saved.
    Leave(Box<Command<G>>),
}

impl<G: Playable> Question<G> {
    /// The question in words. Its last line asks for a yes or a no.
    pub fn text(&self) -> String {
        const REPLACE: &str = "That file exists. Replace it?";
        match self {
            Question::Overwrite { file, .. } => {
                let games = counted(file.games, "game");
                match file.twin {
                    _ if file.is_origin && file.games > 1 => format!(
                        "This game is in the file already, and add would put it in twice. To save your changes there, answer no and type update.\n{REPLACE}"
                    ),
                    Some(twin) => format!(
                        "This game seems to be in the file already, as game {twin} of {}: add would put it in twice.\n{REPLACE}",
                        file.games
                    ),
                    None if file.games == 0 => REPLACE.into(),
                    None => {
                        format!("The file holds {games}: add puts this one at its end.\n{REPLACE}")
                    }
                }
            }
            Question::Leave(_) => {
                "Your notes are not saved: save FILE would keep them. Leave without them?".into()
            }
        }
    }

    /// The words that answer the question, the safest first.
    pub fn answers(&self) -> &'static [Word] {
        match self {
            Question::Overwrite { file, .. } if file.twin.is_some() || file.is_origin => {
                &[Word::No, Word::Add, Word::Yes]
            }
            Question::Overwrite { file, .. } if file.games > 0 => &[Word::Add, Word::Yes, Word::No],
            _ => &[Word::No, Word::Yes],
        }
    }
}
