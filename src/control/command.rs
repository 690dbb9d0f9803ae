//! What a player can ask for, with its argument already read.

use std::sync::Arc;

use plyboard::{History, Side};

use super::word::Word;
use crate::app::friends::Inviting;
use crate::app::open_files::OpenFiles;
use crate::friend::Pasted;
use crate::game::annotation::{Comment, Mark, TextPlace};
use crate::game::settings::Pairing;
use crate::game::study::Step;
use crate::game::tags::TagEdit;
use crate::pdn::find::SoughtPosition;
use crate::preferences::theme::Theme;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;

/// Something that the player asks for, by a typed line, a key or a click.
#[derive(Clone)]
pub enum Command<G: Playable> {
    /// A word with nothing after it.
    Bare(Word),
    /// Play this move.
    Move(G::Move),
    /// Add these moves to the study, and show the position after the last of them.
    Try(Vec<G::Move>),
    /// Add these moves to the study, and show the position after the first of them.
    StepInto(Vec<G::Move>),
    /// Step into this move, which stays in the record only if something is then written.
    Visit(G::Move),
    /// Put this move in the place of the last one shown.
    Replace(G::Move),
    Step(Step),
    /// Let the computer play at this level or strength.
    Level(Pairing),
    Theme(&'static Theme),
    /// Call the player by this name, or with `None` by no name.
    Name(Option<String>),
    /// Write the game to the file of this name.
    Save(String),
    /// Draw the position in the file of this name.
    Diagram(String),
    /// Play a new game from this ballot.
    Ballot(History<G>),
    /// Go on with the saved game of this number.
    Resume(usize),
    Puzzle(Wanted),
    /// Go to the problem or the line that has this number in the list.
    Listed(usize),
    /// Drill the game's lines as this side.
    Drill(Side),
    /// Go to the lesson of this number.
    Lesson(usize),
    /// Study the position or the games that were given as text.
    Setup(Arc<OpenFiles>),
    /// Start a game against a friend, who is invited like this.
    Invite(Inviting),
    /// Take in what a friend has sent. An invitation is followed to the address given, if one is.
    Join(Pasted, Option<String>),
    /// List the games that reach this position.
    Search(SoughtPosition),
    /// Study the listed game of this number.
    Open(usize),
    /// Write this text about the move shown, or with `None` remove the old text.
    Write(TextPlace, Option<Comment>),
    /// Give the move shown this mark, or with `None` remove its marks.
    Mark(Option<Mark>),
    Tag(TagEdit),
}

impl<G: Playable> Command<G> {
    /// The word that the command is a use of. A move to play needs no word.
    pub fn word(&self) -> Option<Word> {
        let word = match self {
            Command::Move(_) => return None,
            Command::Bare(word) => *word,
            Command::Try(_) | Command::StepInto(_) | Command::Visit(_) => Word::Try,
            Command::Replace(_) => Word::Replace,
            Command::Step(_) => Word::Goto,
            Command::Level(_) => Word::Level,
            Command::Theme(_) => Word::Theme,
            Command::Name(_) => Word::Name,
            Command::Save(_) => Word::Save,
            Command::Diagram(_) => Word::Diagram,
            Command::Ballot(_) => Word::Ballot,
            Command::Resume(_) => Word::Games,
            Command::Puzzle(_) => Word::Puzzle,
            Command::Listed(_) => Word::List,
            Command::Drill(_) => Word::Drill,
            Command::Lesson(_) => Word::Learn,
            Command::Setup(_) => Word::Setup,
            Command::Invite(_) => Word::Invite,
            Command::Join(..) => Word::Join,
            Command::Search(_) => Word::Search,
            Command::Open(_) => Word::Open,
            Command::Write(place, _) => Word::writing(*place),
            Command::Mark(_) => Word::Mark,
            Command::Tag(_) => Word::Tag,
        };
        Some(word)
    }
}
