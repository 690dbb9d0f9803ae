//! What comes back from a command, for a front end to show.

use std::path::PathBuf;
use std::sync::Arc;

use plyboard::{History, Level, Weights};

use super::word::{HelpGroup, Word};
use crate::analysis::thought::Thought;
use crate::app::open_files::OpenFiles;
use crate::app::open_game::AnyOpenGame;
use crate::game::exercise::{Entry, Standing};
use crate::game::refusal::Refusal;
use crate::game::session::{Played, Session};
use crate::game::settings::Settings;
use crate::pdn::find::SoughtPosition;
use crate::rules::Playable;
use crate::rules::figure::Figure;
use crate::rules::options::Rules;

/// What a command did, in order, or why it did nothing.
pub type Answer<G> = Result<Vec<Event<G>>, Refusal>;

/// Something that a command did, or has for the player to see.
pub enum Event<G: Playable> {
    /// This move was played.
    Moved(Played<G>),
    /// Play stands somewhere else, or has ended, without a new move.
    Changed,
    /// A rematch or the next puzzle has taken the place of the game.
    NewGame,
    /// The study was asked to go over the game.
    Reviewing,
    /// The study shows another position, or its record is different.
    Studied,
    /// The board has been turned round, or its numbers or the coach switched on or off.
    Redraw,

    /// Something to tell the player.
    Said(String),
    /// The command was in order, and its answer is no: a draw is declined, or a solution is wrong.
    Declined(String),
    /// Something has gone wrong, though play goes on.
    Warned(String),
    /// The player has this to answer with yes or no.
    Asked(String),
    /// This word has to be given again, with its argument.
    NeedsArgument(Word),

    /// The words on offer, under their headings.
    Help(Vec<HelpGroup>),
    /// The rules of the game, a paragraph each, and their pictures.
    Rules(Vec<String>, Vec<Figure>),
    /// The game's tags, as names and values.
    Tags(Vec<(String, String)>),
    /// The position shown is wanted in full.
    Board,
    /// The best move in the position shown is wanted.
    Hint,
    /// The engine's best lines are wanted, or no longer wanted.
    Engine,
    /// The moves that other games played here are wanted, or no longer wanted.
    Openings,
    /// The computer is to stop thinking, and move.
    Hurry,
    /// A watched game is to pause, or to go on.
    Pause,

    /// Something with a view of its own.
    Show(Show<G>),
    /// Another game.
    Open(Box<AnyOpenGame>, Placement),
    /// The player goes back to whatever lies beneath this game.
    Close,
    Quit,
}

impl<G: Playable> Event<G> {
    /// Whether the position shown may be different after this event.
    pub fn changes_board(&self) -> bool {
        matches!(self, Event::Moved(_) | Event::Changed | Event::NewGame | Event::Studied)
    }
}

/// Something to show that is not the game itself.
pub enum Show<G: Playable> {
    Tree(Box<TreeSubject<G>>),
    /// The games of a file, or only those that reach a position.
    Games(Arc<OpenFiles>, Option<SoughtPosition>),
    /// The saved games in `folder`. Their openings cannot be explored during a game against a friend.
    SavedGames {
        folder: PathBuf,
        may_explore: bool,
    },
    Positions(Positions<G>),
    /// The player's record, opened at these rules.
    Stats(Rules),
    /// The dialog for a new game, opened from this one. Only the full screen has it.
    NewGame(Box<Session<G>>),
    /// The editor at this position, and the settings of a game from it. Only the full screen has it.
    Editor(G, Settings),
}

/// Some positions to choose from: the ballots, a file's problems, or a drill's lines.
pub struct Positions<G> {
    /// What one of them is called, such as `ballot`.
    pub noun: &'static str,
    /// The word that goes to one of them, with its number.
    pub word: Word,
    pub entries: Vec<Entry<G>>,
    /// The number of the one that is being played, if one is.
    pub current: Option<usize>,
    pub standing: Option<Standing>,
}

/// What a search tree is to be about.
pub struct TreeSubject<G: Playable> {
    /// The game up to the position shown.
    pub game: History<G>,
    /// The level that the computer searches at.
    pub level: Level,
    /// The weights that the computer evaluates by.
    pub weights: Weights<G>,
    /// What was behind the computer's last move, if that move is on the board.
    pub thought: Option<Thought<G>>,
    /// Whether the second side is at the bottom of the board.
    pub is_flipped: bool,
}

/// Where a game or a view goes among those that are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// On top of the present one, which waits until it is closed.
    OnTop,
    /// In place of the present one.
    InPlace,
    /// In place of them all.
    Alone,
}

impl Placement {
    /// How many of the `count` open games or views stay, beneath one that is placed like this.
    pub fn kept_of(self, count: usize) -> usize {
        match self {
            Placement::OnTop => count,
            Placement::InPlace => count.saturating_sub(1),
            Placement::Alone => 0,
        }
    }
}
