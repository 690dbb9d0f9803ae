//! What the games of one run share when they are saved: the folder, and the file of `--save`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::ensure;

use super::tracked_file::TrackedFile;
use crate::game::identity::GameId;
use crate::game::session::Session;
use crate::pdn::export::{Export, Obstacles};
use crate::rules::Playable;
use crate::storage::backup::Backups;
use crate::storage::draft::TEMPORARY;
use crate::storage::opened::Opened;
use crate::storage::paths::is_taken;
use crate::text::printable_path;

/// Where the games of one run are saved. Its clones share the backups, the recording and the warnings.
#[derive(Clone, Default)]
pub struct Saver {
    /// The folder of saved games, unless saving there is off.
    pub folder: Option<PathBuf>,
    /// The files given to `--open`, which `save` never replaces.
    pub opened: Vec<Arc<Opened>>,
    pub backups: Rc<Backups>,
    recording: Rc<RefCell<Option<Recording>>>,
    /// The places that could not be written to, and of which the player has been told.
    failed_places: Rc<RefCell<Vec<PathBuf>>>,
}

/// The file given to `--save`, which holds every game of the run.
struct Recording {
    file: TrackedFile,
    /// The PDN of each game.
    games: Vec<String>,
    /// The index of each of the player's own games, for when one is left and opened again.
    indexes: HashMap<GameId, usize>,
}

/// Writes `session` for the file of `--save`. That may be the only copy, so no comment is changed.
pub fn recorded_pdn<G: Playable>(session: &Session<G>) -> String {
    Export::of_session(session, Obstacles::ALL).text
}

impl Saver {
    /// Starts recording every game of this run in `path`, which must not exist yet. The file holds
    /// the `first` game until one has been played in. Returns a warning if it cannot be written.
    pub fn record_in(&self, path: &Path, first: Option<String>) -> anyhow::Result<Vec<String>> {
        ensure!(
            !is_taken(path),
            "{} already exists, and --save never replaces a file",
            printable_path(path)
        );
        let mut file = TrackedFile::new(path.to_owned());
        let mut warnings = Vec::new();
        if let Some(text) = first
            && let Err(error) = file.update(&text, &[TEMPORARY])
        {
            warnings.extend(self.warn_once(path, &error));
        }
        self.recording.replace(Some(Recording {
            file,
            games: Vec::new(),
            indexes: HashMap::new(),
        }));
        Ok(warnings)
    }

    /// A saver for the same folder that leaves the file of `--save` alone.
    pub fn without_recording(&self) -> Saver {
        Saver { folder: self.folder.clone(), ..Saver::default() }
    }

    /// The path of the file of `--save`, if this run has one.
    pub(super) fn recording_path(&self) -> Option<PathBuf> {
        self.recording.borrow().as_ref().map(|recording| recording.file.path.clone())
    }

    /// Writes `session` to the file of `--save`, as the game at `index`. A game that the file does not
    /// hold yet goes at the end. Either way, `index` is set to its place.
    pub(super) fn record<G: Playable>(
        &self,
        index: &mut Option<usize>,
        session: &Session<G>,
    ) -> io::Result<()> {
        let Some(recording) = &mut *self.recording.borrow_mut() else { return Ok(()) };
        // A copy that is being studied has the identity of its original, but is a game apart.
        let own_id =
            if session.facts().origin.is_players_own() { session.facts().id } else { None };
        if index.is_none()
            && let Some(id) = own_id
        {
            *index = recording.indexes.get(&id).copied();
        }
        let place = *index.get_or_insert(recording.games.len());
        if place == recording.games.len() {
            recording.games.push(recorded_pdn(session));
        } else {
            recording.games[place] = recorded_pdn(session);
        }
        if let Some(id) = own_id {
            recording.indexes.insert(id, place);
        }
        recording.file.update(&recording.games.join("\n"), &[TEMPORARY])
    }

    /// The warning that a write to `place` failed with `error`, unless one has been given already.
    pub(super) fn warn_once(&self, place: &Path, error: &io::Error) -> Option<String> {
        let mut failed_places = self.failed_places.borrow_mut();
        if failed_places.iter().any(|failed| failed == place) {
            return None;
        }
        failed_places.push(place.into());
        Some(format!("Cannot save the game to {}: {error}. Play goes on.", printable_path(place)))
    }
}
