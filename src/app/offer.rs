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
use crate::storage::names;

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
    /// For a copy of one game. A copy's file name has the game's `label` and its `edition`.
    Notes { folder: PathBuf, label: String, edition: String, original: Writings },
}

/// The tags of a game, and all that is written about its moves.
#[derive(PartialEq)]
pub struct Writings {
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

    /// The search of `folder` for the player's notes on the game of `record`.
    pub fn notes<G: Playable>(folder: PathBuf, record: &Record<G>) -> OfferSearch {
        OfferSearch::Notes {
            folder,
            label: names::label(record),
            edition: names::edition(record),
            original: Writings::of(record),
        }
    }

    /// Runs the search, and returns any game that it finds.
    pub fn run(self) -> Option<Offer> {
        match self {
            OfferSearch::Unfinished { folder, except, has_bot } => {
                newest_unfinished(&folder, except.as_deref(), has_bot)
            }
            OfferSearch::Notes { folder, label, edition, original } => {
                latest_notes(&folder, &label, &edition, &original)
            }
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
    Some(format!("Unfinished game ({}, {})", session.position().kind(), narration::manner(session)))
}

/// The newest copy with this `label` in which the player has written more than the `original` has.
/// Failing that, the newest copy that they only played on from.
fn latest_notes(folder: &Path, label: &str, edition: &str, original: &Writings) -> Option<Offer> {
    let files = folder::list(folder, label).ok()?;
    let copies: Vec<Resumable> = files.iter().filter_map(|saved| saved.resume().ok()).collect();
    for copy in &copies {
        let writings = each_game!(&copy.session, session => Writings::of(session.record()));
        if writings != *original {
            return Some(Offer {
                text: "You have notes on this game".into(),
                game: copy.clone(),
                is_current: copy.path.to_string_lossy().contains(edition),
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
