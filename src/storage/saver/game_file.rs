//! Saving one game after every change: in the folder of saved games, and in any file of `--save`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::run::Saver;
use super::tracked_file::TrackedFile;
use crate::game::facts::Kept;
use crate::game::session::Session;
use crate::pdn::write::pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::draft::TEMPORARY;
use crate::storage::folder::Resumable;
use crate::storage::opened::Opened;
use crate::storage::{folder, names};

/// How the names of temporary files start. In our own folder, every such file is ours to delete.
const LEFTOVERS: [&str; 2] = [TEMPORARY, ".tmp"];

/// The warning that a game has to leave its file.
const CHANGED_ELSEWHERE: &str = "This game's saved file was changed elsewhere. That version stays, and this one is saved in a new file.";

/// A file of games, and the number of one of them.
pub type GameInFile = (Arc<Opened>, usize);

/// The places where one game is saved.
pub struct GameFile {
    pub(super) saver: Saver,
    /// The game's file in the folder of saved games, once it has one.
    own_file: Option<TrackedFile>,
    /// What the name of that file is to end with.
    name_ending: String,
    /// The game's index among those of `--save`, once it has one.
    pub(super) recording_index: Option<usize>,
    /// The file that the game came from or was first exported to, and its number there.
    pub origin: Option<GameInFile>,
}

impl Saver {
    /// The places for a new game. The name of its file will end with any `name_ending`.
    pub fn new_game(&self, name_ending: Option<String>) -> GameFile {
        GameFile {
            saver: self.clone(),
            own_file: None,
            name_ending: name_ending.unwrap_or_default(),
            recording_index: None,
            origin: None,
        }
    }

    /// The places for a saved game, which goes on in the file at `path` that holds `text`.
    pub fn saved_game(&self, path: PathBuf, text: String) -> GameFile {
        self.new_game(None).continuing(path, text)
    }
}

impl GameFile {
    /// These places, for a game that goes on in the file at `path` that holds `text`.
    pub fn continuing(self, path: PathBuf, text: String) -> GameFile {
        GameFile { own_file: Some(TrackedFile::holding(path, text)), ..self }
    }

    /// Whether this run keeps its games among the player's saved games.
    pub fn joins_saved_games(&self) -> bool {
        self.saver.folder.is_some()
    }

    /// Saves `session` in the folder if it is a game to keep, and in any file of `--save`. Returns
    /// whether it is then on disk anywhere. The first failure in each place adds to the `warnings`.
    pub fn save<G: Playable>(&mut self, session: &Session<G>, warnings: &mut Vec<String>) -> bool {
        let mut is_on_disk = false;
        if let Some(folder) = self.saver.folder.clone()
            && session.facts().kept != Kept::No
        {
            match self.save_in(&folder, &pdn(session), warnings) {
                Ok(()) => is_on_disk = true,
                Err(error) => warnings.extend(self.saver.warn_once(&folder, &error)),
            }
        }
        if let Some(path) = self.saver.recording_path() {
            match self.saver.record(&mut self.recording_index, session) {
                Ok(()) => is_on_disk = true,
                Err(error) => warnings.extend(self.saver.warn_once(&path, &error)),
            }
        }
        is_on_disk
    }

    /// Writes the game `text` to its own file in `folder`. It makes a new file if the game has none,
    /// or if someone else has changed the old one. That adds to the `warnings`, and both files
    /// then hold a game of the same identity.
    fn save_in(&mut self, folder: &Path, text: &str, warnings: &mut Vec<String>) -> io::Result<()> {
        folder::create(folder)?;
        if let Some(own_file) = &mut self.own_file {
            match own_file.update(text, &LEFTOVERS) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    warnings.push(CHANGED_ELSEWHERE.into());
                }
                done => return done,
            }
        }
        let path = folder.join(names::new_name(&self.name_ending));
        let own_file = self.own_file.insert(TrackedFile::new(path));
        own_file.update(text, &LEFTOVERS)
    }

    /// Gives this game's file in the folder a name with a new `name_ending`. If that fails, the file is
    /// still among the saved games under its old name.
    pub(super) fn rename(&mut self, name_ending: String) {
        if let Some(own_file) = &mut self.own_file {
            let new_path = own_file.path.with_file_name(names::new_name(&name_ending));
            if fs::rename(&own_file.path, &new_path).is_ok() {
                own_file.path = new_path;
            }
        }
        self.name_ending = name_ending;
    }

    /// Sets the clocks of `session` from its file, if only they have changed since the file was read.
    ///
    /// That happens when the player opens the game that is already on show. The file is read first,
    /// and the game on show then saves its running clock as it closes.
    pub fn catch_up_clocks<G: Playable>(&mut self, session: &mut Session<G>) {
        if session.running_clock().is_none() {
            return;
        }
        let Some(path) = self.path() else { return };
        let Ok(saved) = Resumable::read(path) else { return };
        let mut caught_up = session.clone();
        caught_up.set_clocks(each_game!(&saved.session, saved => saved.facts().time_left));
        if pdn(&caught_up) == each_game!(&saved.session, saved => pdn(saved)) {
            *session = caught_up;
            self.own_file = Some(TrackedFile::holding(saved.path, saved.text));
        }
    }

    /// Leaves this game's files as they are, so that whatever is saved next gets places of its own.
    pub fn next_game(&mut self) {
        *self = self.saver.new_game(None);
    }

    /// The path of the game's file in the folder of saved games, once it has one.
    pub fn path(&self) -> Option<&Path> {
        self.own_file.as_ref().map(|file| file.path.as_path())
    }
}
