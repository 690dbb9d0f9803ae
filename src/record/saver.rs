//! Saving the game after every move, without ever overwriting what someone else wrote.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::file;
use super::write::pdn;
use crate::play::any::{AnySession, each_game};
use crate::play::refusal::Refusal;
use crate::play::settings::Seating;
use crate::play::store::{Existing, Store};
use crate::text::{shown, timestamp};

/// A file that this program keeps up to date.
struct Slot {
    path: PathBuf,
    /// What this program last wrote or read there; `None` before the file is made.
    content: Option<String>,
}

impl Slot {
    /// Writes `text`. Fails with `AlreadyExists` if the file holds anything but our own content.
    fn update(&mut self, text: String) -> io::Result<()> {
        let untouched = self
            .content
            .as_ref()
            .is_some_and(|ours| file::read(&self.path).is_ok_and(|now| now == *ours));
        if !untouched || self.content.as_ref() != Some(&text) {
            file::write(
                &self.path,
                &text,
                if untouched { Existing::Replace } else { Existing::Keep },
            )?;
            self.content = Some(text);
        }
        Ok(())
    }
}

/// Where the games of one run are saved.
#[derive(Default)]
pub struct Saver {
    /// The folder of saved games, unless saving there is off.
    pub folder: Option<PathBuf>,
    /// The file given to `--open`, which is never written to.
    pub opened: Option<PathBuf>,
    /// The current game's file in the folder.
    own: Option<Slot>,
    /// The file given to `--save`, and the earlier games of this run that it holds.
    chosen: Option<Slot>,
    earlier: String,
    /// Whether the current game has been played in, so that it is worth keeping there.
    is_begun: bool,
    /// Whether the folder, and the chosen file, have had their one warning.
    folder_warned: bool,
    chosen_warned: bool,
}

/// A game of any kind as PDN.
fn any_pdn(any: &AnySession) -> String {
    each_game!(any, session => pdn(session))
}

/// The warning that saving to `place` failed, unless it has been `warned` of already.
fn warning(warned: &mut bool, place: &Path, error: &io::Error) -> Option<String> {
    (!std::mem::replace(warned, true))
        .then(|| format!("Cannot save the game to {}: {error}. Play goes on.", shown(place)))
}

impl Saver {
    /// Also keeps every game of this run in `path`, which must not exist yet.
    pub fn also_to(&mut self, path: &Path) -> anyhow::Result<()> {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, and --save never replaces a file",
            shown(path)
        );
        self.chosen = Some(Slot { path: path.to_owned(), content: None });
        Ok(())
    }

    /// Goes on saving in the file of a resumed game, which held `content` when it was read.
    pub fn adopt(&mut self, path: PathBuf, content: String) {
        self.own = Some(Slot { path, content: Some(content) });
    }

    /// Like [`save`](Store::save), but only to the file given to `--save`.
    pub fn save_chosen(&mut self, session: &AnySession) -> Option<String> {
        let slot = self.chosen.as_mut()?;
        let error = slot.update(self.earlier.clone() + &any_pdn(session)).err()?;
        warning(&mut self.chosen_warned, &slot.path, &error)
    }

    /// Updates the game's own file, or makes a new one if it has none or another run changed it.
    fn save_in(&mut self, folder: &Path, text: &str) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        match self.own.as_mut().map(|slot| slot.update(text.into())) {
            None => {}
            Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Some(done) => return done,
        }
        let name = format!("{}-{:08x}.pdn", timestamp().replace(':', ""), rand::random::<u32>());
        self.own.insert(Slot { path: folder.join(name), content: None }).update(text.into())
    }
}

impl Store for Saver {
    /// Forgets the current file in the folder, and moves on in the chosen one.
    fn next_game(&mut self) {
        self.own = None;
        let content = self.chosen.as_ref().and_then(|slot| slot.content.as_ref());
        if let Some(content) = content.filter(|_| std::mem::take(&mut self.is_begun)) {
            self.earlier = format!("{content}\n");
        }
    }

    /// Saves a played game in the folder, and any game in the chosen file.
    fn save(&mut self, session: &AnySession) -> Option<String> {
        self.is_begun = true;
        let is_played =
            each_game!(session, s => s.puzzle.is_none() && s.settings().seating != Seating::Watch);
        let in_folder = self.folder.clone().filter(|_| is_played).and_then(|folder| {
            let error = self.save_in(&folder, &any_pdn(session)).err()?;
            warning(&mut self.folder_warned, &folder, &error)
        });
        [in_folder, self.save_chosen(session)]
            .into_iter()
            .flatten()
            .reduce(|one, other| format!("{one} {other}"))
    }

    /// Refuses the file that was opened, and reads `~/` as the home folder.
    fn export(
        &mut self,
        session: &AnySession,
        name: &str,
        existing: Existing,
    ) -> Result<String, Refusal> {
        let in_home =
            name.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
        let path = in_home.unwrap_or_else(|| name.into());
        let (name, real) = (shown(&path), |path: &Path| fs::canonicalize(path).ok());
        if real(&path).is_some() && real(&path) == self.opened.as_deref().and_then(real) {
            return Err(anyhow!(
                "that is the file that was opened. Choose another name than {name}"
            )
            .into());
        }
        match file::write(&path, &any_pdn(session), existing) {
            Ok(()) => Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(Refusal::FileExists),
            Err(error) => Err(anyhow!("cannot save to {name}: {error}").into()),
        }
    }
}
