//! Finding the saved game that `continue` opens.

use std::path::{Path, PathBuf};

use crate::game::annotation::Annotation;
use crate::game::narration;
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::game::settings::Opponent;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::folder::{self, Resumable};
use crate::storage::names::{self, OCCASION_TAGS};

/// A saved game to offer the player.
#[derive(Clone)]
pub struct Offer {
    /// What to call the game, such as `Unfinished game (Kalah, medium)`.
    pub text: String,
    pub game: Resumable,
    /// Whether the game is a copy that began as its original now stands in the opened file.
    pub is_current: bool,
}

/// A search of the folder of saved games, which any thread may run.
pub enum OfferSearch {
    /// For the newest unfinished game but the one in the file `except`. A game against a bot will
    /// do only if this run `has_bot`.
    Unfinished { folder: PathBuf, except: Option<PathBuf>, has_bot: bool },
    /// For the player's copy of the `original` game.
    Notes { folder: PathBuf, original: Box<Original> },
}

/// What has to be known of a game to find the player's copies of it.
pub struct Original {
    /// The parts of a copy's file name, which [`names`] explains.
    label: String,
    first_release_label: String,
    edition: String,
    is_bare_position: bool,
    occasion: Occasion,
    result: &'static str,
    writings: Writings,
}

/// The values of a game's [`OCCASION_TAGS`].
type Occasion = [Option<String>; OCCASION_TAGS.len()];

/// Where and when the game in `record` was played.
fn occasion<G: Playable>(record: &Record<G>) -> Occasion {
    OCCASION_TAGS.map(|name| record.tag(name).map(String::from))
}

impl Original {
    /// The player's copies of this game in `folder`, the last changed first.
    ///
    /// The names tell which files to read, so it scans them: O(n) time and space for n files, beside
    /// the sort that lists them.
    fn copies(&self, folder: &Path) -> Vec<Resumable> {
        let mut copies = Vec::new();
        for saved in folder::list(folder, "").unwrap_or_default() {
            let name = saved.path.file_stem().unwrap_or_default().to_string_lossy();
            if name.ends_with(&self.label) {
                copies.extend(saved.resume().ok());
            } else if name.ends_with(&self.first_release_label)
                && let Ok(copy) = saved.resume()
                && self.could_have_become(&copy)
            {
                copies.push(copy);
            }
        }
        copies
    }

    /// Whether `copy`, which has this game's moves and players, fits its occasion and its result too.
    fn could_have_become(&self, copy: &Resumable) -> bool {
        let result = each_game!(&copy.session, session => names::result_of(session));
        // The player may have played an unfinished game on to an end, or changed its tags.
        let fits_result = result == self.result || self.result == "*" || result == "*";
        let fits_occasion = self.is_edition_of(copy)
            || each_game!(&copy.session, session => self.has_occasion_of(session.record()));
        fits_result && fits_occasion
    }

    /// Whether the game in `record` was played on this game's occasion. A bare position has none.
    fn has_occasion_of<G: Playable>(&self, record: &Record<G>) -> bool {
        self.is_bare_position || occasion(record) == self.occasion
    }

    /// Whether `copy` began as this game now stands, with the same tags and notes.
    fn is_edition_of(&self, copy: &Resumable) -> bool {
        copy.path.to_string_lossy().contains(&self.edition)
    }
}

/// The tags of a game, and all that is written about its moves.
#[derive(PartialEq)]
struct Writings {
    tags: Vec<(String, String)>,
    annotations: Vec<Annotation>,
}

impl Writings {
    /// What is written in `record`.
    fn of<G: Playable>(record: &Record<G>) -> Writings {
        let mut annotations = vec![record.annotation(NodeId::START).clone()];
        for listed in scoresheet(record) {
            annotations.push(record.annotation(listed.node).clone());
        }
        annotations.retain(|annotation| !annotation.is_blank());
        Writings { tags: record.tags.clone(), annotations }
    }
}

impl OfferSearch {
    /// The search of `folder` for an unfinished game other than the one in the file `except`.
    pub fn unfinished(folder: PathBuf, except: Option<&Path>, has_bot: bool) -> OfferSearch {
        OfferSearch::Unfinished { folder, except: except.map(Path::to_owned), has_bot }
    }

    /// The search of `folder` for the player's notes on the game of `session`.
    pub fn notes<G: Playable>(folder: PathBuf, session: &Session<G>) -> OfferSearch {
        let record = session.record();
        let original = Original {
            label: names::label(session),
            first_release_label: names::first_release_label(record),
            edition: names::edition(record),
            is_bare_position: record.children(NodeId::START).is_empty(),
            occasion: occasion(record),
            result: names::result_of(session),
            writings: Writings::of(record),
        };
        OfferSearch::Notes { folder, original: Box::new(original) }
    }

    /// Runs the search, and returns any game that it finds.
    pub fn run(self) -> Option<Offer> {
        match self {
            OfferSearch::Unfinished { folder, except, has_bot } => {
                newest_unfinished(&folder, except.as_deref(), has_bot)
            }
            OfferSearch::Notes { folder, original } => latest_notes(&folder, &original),
        }
    }
}

/// The newest unfinished game in `folder` that this run can play, other than the file `except`.
///
/// That is nearly always one of the newest files, so they are read in that order until one fits:
/// O(n) reads at worst for n files, and O(n) space for their names.
fn newest_unfinished(folder: &Path, except: Option<&Path>, has_bot: bool) -> Option<Offer> {
    for saved in folder::list(folder, "").ok()? {
        if Some(saved.path.as_path()) == except {
            continue;
        }
        let Ok(game) = saved.resume() else { continue };
        if let Some(text) = each_game!(&game.session, session => describe(session, has_bot)) {
            return Some(Offer { text, game, is_current: false });
        }
    }
    None
}

/// What to call the game of `session`, if it is unfinished and has an opponent in this run.
fn describe<G: Playable>(session: &Session<G>, has_bot: bool) -> Option<String> {
    let lacks_bot = session.facts().opponent == Opponent::Bot && !has_bot;
    if !session.is_unfinished() || lacks_bot {
        return None;
    }
    Some(format!(
        "Unfinished game ({}, {})",
        session.position().game_name(),
        narration::manner(session)
    ))
}

/// The newest copy in `folder` in which the player has written more than the `original` has. Failing
/// that, the newest copy that they only played on from.
fn latest_notes(folder: &Path, original: &Original) -> Option<Offer> {
    let copies = original.copies(folder);
    for copy in &copies {
        let writings = each_game!(&copy.session, session => Writings::of(session.record()));
        if writings != original.writings {
            return Some(Offer {
                text: "You have notes on this game".into(),
                game: copy.clone(),
                is_current: original.is_edition_of(copy),
            });
        }
    }
    let newest = copies.into_iter().next()?;
    Some(Offer {
        text: "You have your own moves in this game".into(),
        game: newest,
        is_current: true,
    })
}
