//! What a front end is started with.

use crate::play::games::{AnySession, Playable, each_game};
use crate::play::session::{Seating, Session};
use crate::record::collection::Collection;
use crate::record::replay::Record;
use crate::record::saver::Saver;
use crate::text::clipped;
use plyboard::{Level, Side};

/// Everything that the command line decided about playing.
pub struct Launch {
    pub opening: Opening,
    pub saver: Saver,
    pub coach: bool,
    /// Whether to mention an unfinished saved game.
    pub remind: bool,
    /// Things to tell the player at the start.
    pub warnings: Vec<String>,
}

/// What the player sees first.
pub enum Opening {
    Play(AnySession),
    /// A file, and the game to show from it unless the player is to pick one.
    Browse(Shelf, Option<Box<Opened>>),
}

/// The settings that were given as flags. They overrule those of a saved game.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    pub level: Option<Level>,
    /// `first`, `second`, or a side's name.
    pub side: Option<String>,
    pub seating: Option<Seating>,
    pub seed: Option<u64>,
}

impl Wishes {
    /// Changes the settings of `session`, or says that the side is not one of its game's.
    pub fn apply<G: Playable>(&self, session: &mut Session<G>) -> Result<(), String> {
        let position = *session.position();
        let [first, second] = Side::BOTH.map(|side| position.side_name(side).to_lowercase());
        let side = match self.side.as_ref().map(|name| name.to_lowercase()) {
            None => None,
            Some(name) if name == "first" || name == first => Some(Side::First),
            Some(name) if name == "second" || name == second => Some(Side::Second),
            Some(name) => {
                let (name, game) = (clipped(&name, 32), position.title());
                return Err(format!(
                    "--side {name} does not apply to {game}: choose first, second, {first} or {second}"
                ));
            }
        };
        let settings = &mut session.settings;
        settings.level = self.level.unwrap_or(settings.level);
        settings.seating = self.seating.or(side.map(Seating::Versus)).unwrap_or(settings.seating);
        settings.seed = self.seed.unwrap_or(settings.seed);
        Ok(())
    }
}

/// An opened file, and how to play on from its games.
pub struct Shelf {
    pub collection: Collection,
    pub wishes: Wishes,
}

/// A game from a file, ready to step through.
pub struct Opened {
    pub session: AnySession,
    pub caption: Caption,
}

/// What is known about an opened game besides its moves.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    /// Its number, names and result.
    pub title: String,
    /// Its error and its warnings.
    pub problems: Vec<String>,
    /// Whether the player takes over whichever side is to move, for want of a choice.
    pub any_side: bool,
}

impl Caption {
    /// `session` cut back to `plies` moves, with the player seated to go on from there.
    pub fn play_on<G: Playable>(&self, session: &Session<G>, plies: usize) -> Session<G> {
        let mut branch = session.branched(plies);
        if self.any_side {
            branch.settings.seating = Seating::Versus(branch.position().turn());
        }
        branch
    }
}

/// Why a game of a file was not opened.
#[derive(Debug, thiserror::Error)]
pub enum Unopened {
    /// There is no such game, or not even its start can be read.
    #[error("{0}")]
    Unreadable(String),
    /// A flag does not apply to it.
    #[error("{0}")]
    Flag(String),
}

impl Shelf {
    /// Game `number`, as far as it can be read.
    pub fn open(&self, number: usize) -> Result<Opened, Unopened> {
        let Record { session, title, result, is_ours, error, warnings, .. } =
            self.collection.record(number).map_err(Unopened::Unreadable)?;
        let mut session =
            session.ok_or_else(|| Unopened::Unreadable(error.clone().unwrap_or_default()))?;
        let any_side = each_game!(&mut session, session => {
            let unseated = !is_ours || session.settings.seating == Seating::Watch;
            self.wishes.apply(session).map_err(Unopened::Flag)?;
            unseated && self.wishes.side.is_none() && self.wishes.seating.is_none()
        });
        let title = format!("Game {number} ({result}) {title}").trim_end().to_owned();
        Ok(Opened {
            session,
            caption: Caption {
                title,
                problems: error.into_iter().chain(warnings).collect(),
                any_side,
            },
        })
    }
}
