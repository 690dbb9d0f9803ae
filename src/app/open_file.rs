//! A set of games to choose from: a file's, a paste's, or the player's own.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::overrides::Overrides;
use crate::pdn::collection::Collection;
use crate::pdn::pasted;
use crate::rules::Playable;
use crate::storage::folder;
use crate::storage::opened::Opened;

/// Some games to study, and the flags that say how to play on from them.
#[derive(Clone)]
pub struct OpenFile {
    pub opened: Arc<Opened>,
    pub overrides: Overrides,
}

impl OpenFile {
    /// Some `games` that are in no file.
    pub fn of(games: Collection) -> OpenFile {
        OpenFile { opened: Opened::new(None, games), overrides: Overrides::default() }
    }

    /// The games or the position of `text`, under the rules of `position` unless it has its own.
    pub fn pasted<G: Playable>(text: &str, position: &G) -> anyhow::Result<OpenFile> {
        Ok(OpenFile::of(pasted::read(text, position.game_rules())?))
    }

    /// The file's games as they are now.
    pub fn games(&self) -> Arc<Collection> {
        self.opened.games()
    }
}

/// Where the games to explore and search are. Any thread may read them.
pub struct Library {
    pub(super) file: Option<Arc<OpenFile>>,
    pub(super) home: Option<PathBuf>,
}

impl Library {
    /// The games of the opened file, or with no file the player's own.
    pub fn read(self) -> anyhow::Result<Arc<OpenFile>> {
        if let Some(file) = self.file {
            return Ok(file);
        }
        let home = self.home.context("there is no folder of saved games")?;
        Ok(Arc::new(OpenFile::of(folder::own_collection(&home))))
    }
}
