//! What a front end and the controller say to each other.

use std::time::Duration;

use plyboard::{Forfeit, History, Level, MoveError, Side};

use super::session::Played;
use super::study::Step;
use super::words::Word;
use crate::analysis::thought::Thought;
use crate::rules::Playable;
use crate::text::{counted, sentence};

/// Something that a front end asks for.
#[derive(Clone, Debug)]
pub enum Command<G: Playable> {
    /// A word, and what follows it on the line.
    Word(Word, String),
    /// Any other line: a move to play, unless it is a slip.
    Text(String),
    /// A person's move to play.
    Play(G::Move),
    /// Moves to add to the study, from the position shown.
    Try(Vec<G::Move>),
    /// A move to step into, which stays in the record only if something is then written.
    Visit(G::Move),
    Step(Step),
    /// The computer's move, and the time to take off its clock.
    Reply(Thought<G>, Duration),
    BotReply(Result<G::Move, Forfeit>),
    /// The rung that `auto` has found, and the sentence that tells of it.
    Pair((Level, String)),
    /// The player is being shown the coach.
    TakeHelp,
    /// Bring the clock that runs up to date, and save it.
    ReadClock,
}

impl<G: Playable> Command<G> {
    /// What a typed line asks for.
    pub fn read(line: &str) -> Self {
        Word::read(line).map_or(Command::Text(line.trim().into()), |(word, rest)| {
            Command::Word(word, rest.into())
        })
    }
}

impl<G: Playable> From<Word> for Command<G> {
    /// The word alone.
    fn from(word: Word) -> Self {
        Command::Word(word, String::new())
    }
}

/// Something that a command did.
#[derive(Debug, PartialEq)]
pub enum Event<G: Playable> {
    Moved(Played<G>),
    /// Play stands somewhere else, or has ended, without a new move.
    Changed,
    NewGame,
    /// The study was asked to go over the game.
    Reviewing,
    /// The study shows another position, or the record is different.
    Studied,
    /// There is a [`Question`] to answer.
    Asked,
    /// Something to tell the player.
    Said(String),
    /// What was asked about is not done.
    Dropped(String),
    /// Something has gone wrong, though play goes on.
    Warned(String),
    /// This word has to be given again with its argument.
    Needs(Word),
    /// The word is allowed, and the rest is the front end's to do.
    Wants(Word, String),
}

impl<G: Playable> Event<G> {
    /// Whether the board may look different after it.
    pub fn changes_board(&self) -> bool {
        matches!(self, Event::Moved(_) | Event::Changed | Event::NewGame | Event::Studied)
    }
}

/// What a command did, in order, or why it did nothing.
pub type Answer<G> = Result<Vec<Event<G>>, Refusal>;

/// Something that waits for a yes or a no.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// This side offers a draw to the other person.
    Draw(Side),
    /// The file of this name is in the way of `save`, and holds this many games.
    Replace(String, usize),
    /// This command would leave notes that could not be saved.
    Leave(Word, String),
}

impl Question {
    /// The question in `position`, as lines. The last is one for yes or no.
    pub fn lines<G: Playable>(&self, position: &G) -> Vec<String> {
        let asked = match *self {
            Question::Draw(side) => {
                let [one, other] = [side, side.other()].map(|side| position.side_name(side));
                format!("{one} offers a draw. Does {other} accept?")
            }
            Question::Replace(..) => "That file exists. Replace it?".into(),
            Question::Leave(..) => {
                "Your notes are not saved: save FILE would keep them. Leave without them?".into()
            }
        };
        match *self {
            Question::Replace(_, games @ 1..) => {
                vec![
                    format!(
                        "The file holds {}: add puts this one at its end.",
                        counted(games, "game")
                    ),
                    asked,
                ]
            }
            _ => vec![asked],
        }
    }

    /// The words that answer it, the safest first.
    pub fn answers(&self) -> &'static [Word] {
        if let Question::Replace(_, 1..) = self {
            &[Word::Add, Word::Yes, Word::No]
        } else {
            &[Word::No, Word::Yes]
        }
    }
}

/// Why a command was not carried out, as sentences that say what is wrong and what would work.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<&str> for Refusal {
    /// Takes whole sentences.
    fn from(text: &str) -> Self {
        Refusal(text.into())
    }
}

impl From<anyhow::Error> for Refusal {
    /// Makes a sentence of the error and its causes.
    fn from(error: anyhow::Error) -> Self {
        Refusal(sentence(&format!("{error:#}")))
    }
}

impl Refusal {
    /// The command needs a game that goes on.
    pub fn game_over() -> Self {
        "The game is over.".into()
    }

    /// The command is about the move that led here.
    pub fn no_move() -> Self {
        "There is no move here: step on to one first.".into()
    }

    /// The cause of a refused move, followed by the moves that `position` allows.
    pub fn bad_move<G: Playable>(error: &MoveError, position: &G) -> Self {
        const LISTED: usize = 12;
        let (cause, legal) = (sentence(&error.to_string()), position.written_moves());
        let more = if legal.len() > LISTED { " ..." } else { "" };
        Refusal(match error {
            MoveError::Ambiguous(_) => format!("{cause} Which one? Give the whole path."),
            _ => {
                format!("{cause} Legal moves: {}{more}", legal[..legal.len().min(LISTED)].join(" "))
            }
        })
    }
}

/// Reads the move `text` at the end of `game`, which may go on past a draw that nobody claimed.
pub fn read_move<G: Playable>(game: &History<G>, text: &str) -> Result<G::Move, Refusal> {
    if game.position().outcome().is_some() {
        return Err(Refusal::game_over());
    }
    game.position().parse_move(text).map_err(|why| Refusal::bad_move(&why, game.position()))
}

/// Plays the moves of `text`, with or without their numbers, at the end of `game`.
pub fn play_moves<G: Playable>(game: &mut History<G>, text: &str) -> Result<(), Refusal> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(|word| {
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word }
    });
    for word in words.filter(|word| !word.is_empty()) {
        game.push(read_move(game, word)?).map_err(anyhow::Error::from)?;
    }
    Ok(())
}
