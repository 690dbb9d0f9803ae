//! A set of games to choose from: those of some files, of a paste, or the player's own.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;

use super::overrides::Overrides;
use crate::pdn::collection::Collection;
use crate::pdn::find::{Filter, Selection};
use crate::pdn::pasted;
use crate::rules::Playable;
use crate::storage::folder;
use crate::storage::opened::Opened;
use crate::text::clipped;

/// The most characters of a filter that go into the name of its games.
const LONGEST_LABEL: usize = 60;

/// Some games to study, and the flags that say how to play on from them.
pub struct OpenFiles {
    pub opened: Vec<Arc<Opened>>,
    pub overrides: Overrides,
    /// The games as they were when they were last asked for.
    latest: Mutex<Arc<Selection>>,
}

impl OpenFiles {
    /// All the games of the `opened` files, to be played on from with these `overrides`.
    pub fn new(opened: Vec<Arc<Opened>>, overrides: Overrides) -> OpenFiles {
        let collections = opened.iter().map(|file| file.games()).collect();
        let latest = Mutex::new(Arc::new(Selection::new(collections, Filter::default())));
        OpenFiles { opened, overrides, latest }
    }

    /// Some `games` that are in no file.
    pub fn of(games: Collection) -> OpenFiles {
        OpenFiles::new(vec![Opened::new(None, games)], Overrides::default())
    }

    /// The games or the position of `text`, under the rules of `position` unless it has its own.
    pub fn pasted<G: Playable>(text: &str, position: &G) -> anyhow::Result<OpenFiles> {
        Ok(OpenFiles::of(pasted::read(text, position.game_rules())?))
    }

    /// Those of these games that fit `filter`. Any `label` says in their name which they are.
    pub fn narrowed(&self, filter: Filter, label: &str) -> OpenFiles {
        let all = self.games();
        let mut selection = Selection::new(all.collections.clone(), filter);
        selection.name = all.name.clone();
        if !label.trim().is_empty() {
            selection.name += &format!(" ({})", clipped(label.trim(), LONGEST_LABEL));
        }
        let latest = Mutex::new(Arc::new(selection));
        OpenFiles { opened: self.opened.clone(), overrides: self.overrides.clone(), latest }
    }

    /// The games as they are now. The same selection is given until one of the files is written to.
    pub fn games(&self) -> Arc<Selection> {
        let collections: Vec<Arc<Collection>> =
            self.opened.iter().map(|file| file.games()).collect();
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pairs = collections.iter().zip(&latest.collections);
        if pairs.any(|(now, before)| !Arc::ptr_eq(now, before)) {
            *latest = Arc::new(latest.among(collections));
        }
        Arc::clone(&latest)
    }
}

/// Where the games to explore and search are. Any thread may read them.
pub struct Library {
    pub files: Option<Arc<OpenFiles>>,
    pub(super) home: Option<PathBuf>,
}

impl Library {
    /// The games of the opened files, or with no file the player's own.
    pub fn read(self) -> anyhow::Result<Arc<OpenFiles>> {
        if let Some(files) = self.files {
            return Ok(files);
        }
        let home = self.home.context("there is no folder of saved games")?;
        Ok(Arc::new(OpenFiles::of(folder::own_collection(&home))))
    }
}
