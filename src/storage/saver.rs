//! Saving each game as it goes, without ever overwriting what someone else wrote.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};

use super::locked_path::{Existing, LockedPath, TEMPORARY, destination};
use super::opened::Opened;
use super::{file, folder};
use crate::game::facts::Kept;
use crate::game::session::Session;
use crate::pdn::collection::Collection;
use crate::pdn::write::{pdn, studied_pdn};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, shown};

/// What to do about a file that is in the way of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InTheWay {
    Ask,
    Replace,
    AddTo,
}

/// What came of an export.
pub enum Exported {
    /// It is done, as this sentence says.
    Done(String),
    /// Nothing is written, since a file with this many games is in the way.
    Blocked(usize),
}

/// A file that this program keeps up to date.
#[derive(Default)]
struct Slot {
    path: PathBuf,
    /// What this program last wrote or read there; `None` before the file is made.
    content: Option<String>,
    is_swept: bool,
}

impl Slot {
    /// Writes `text`. Fails with `AlreadyExists` if the file holds anything but our own content.
    /// The first write also clears away what the `litter` of killed runs starts with.
    fn update(&mut self, text: &str, litter: &[&str]) -> io::Result<()> {
        file::check_size(text.len() as u64)?;
        let place = LockedPath::lock(&self.path)?;
        if !std::mem::replace(&mut self.is_swept, true) {
            place.sweep(litter);
        }
        let is_ours = |ours: &String| {
            place.path.is_file() && file::read(&place.path).is_ok_and(|now| now == *ours)
        };
        let untouched = !place.is_contested && self.content.as_ref().is_some_and(is_ours);
        if !untouched || self.content.as_deref() != Some(text) {
            place.write(
                text.as_bytes(),
                if untouched { Existing::Replace } else { Existing::Keep },
            )?;
            self.content = Some(text.into());
        }
        Ok(())
    }
}

/// What the games of one run share.
#[derive(Default)]
struct Run {
    /// The file given to `--save`, and the games that it holds.
    recording: Option<Slot>,
    games: Vec<String>,
    /// The places that have had their one warning.
    warned: Vec<PathBuf>,
}

/// Where the games of one run are saved.
#[derive(Clone, Default)]
pub struct Saver {
    /// The folder of saved games, unless saving there is off.
    pub folder: Option<PathBuf>,
    /// The file given to `--open`, which is never replaced.
    pub opened: Option<Arc<Opened>>,
    run: Rc<RefCell<Run>>,
}

/// Where one game is saved.
pub struct GameFile {
    saver: Saver,
    /// Its file in the folder, once it has one.
    own: Option<Slot>,
    /// What the name of that file is to end with.
    label: Option<String>,
    /// Its place among the games of `--save`, once it has one.
    index: Option<usize>,
    /// The file that it came from or was first exported to, and its number there.
    pub origin: Option<(Arc<Opened>, usize)>,
}

impl Saver {
    /// Also keeps every game of this run in `path`, which must not exist yet. Until one has been
    /// played in, it holds any `first` one. Returns a warning if that cannot be written.
    pub fn record_in(&self, path: &Path, first: Option<String>) -> anyhow::Result<Vec<String>> {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} already exists, and --save never replaces a file", shown(path));
        let (mut slot, mut warnings) =
            (Slot { path: path.to_owned(), ..Slot::default() }, Vec::new());
        self.check(
            path,
            first.map_or(Ok(()), |text| slot.update(&text, &[TEMPORARY])),
            &mut warnings,
        );
        self.run.borrow_mut().recording = Some(slot);
        Ok(warnings)
    }

    /// A saver for the same folder that leaves the file of `--save` alone.
    pub fn without_recording(&self) -> Saver {
        Saver { folder: self.folder.clone(), ..Saver::default() }
    }

    /// The place of a new game. The name of its file ends with any `label`.
    pub fn new_game(&self, label: Option<String>) -> GameFile {
        GameFile { saver: self.clone(), own: None, label, index: None, origin: None }
    }

    /// The place of a saved game, which goes on in the file at `path` that holds `text`.
    pub fn saved_game(&self, path: PathBuf, text: String) -> GameFile {
        GameFile {
            own: Some(Slot { path, content: Some(text), is_swept: false }),
            ..self.new_game(None)
        }
    }

    /// Whether a write to `place` is `done`. The first failure there adds to the `warnings`.
    fn check(&self, place: &Path, done: io::Result<()>, warnings: &mut Vec<String>) -> bool {
        let (Err(error), warned) = (done, &mut self.run.borrow_mut().warned) else { return true };
        if !warned.iter().any(|other| other == place) {
            warned.push(place.into());
            warnings
                .push(format!("Cannot save the game to {}: {error}. Play goes on.", shown(place)));
        }
        false
    }
}

impl GameFile {
    /// Updates the game's own file, or makes a new one if it has none or another run changed it.
    fn save_in(&mut self, at: &Path, text: &str) -> io::Result<()> {
        /// In our own folder, every temporary file is ours.
        const LITTER: [&str; 2] = [TEMPORARY, ".tmp"];
        folder::create(at)?;
        match self.own.as_mut().map(|slot| slot.update(text, &LITTER)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Some(done) => return done,
            None => {}
        }
        let path = at.join(folder::new_name(self.label.as_deref()));
        self.own.insert(Slot { path, ..Slot::default() }).update(text, &LITTER)
    }

    /// Writes the game `text` to `path`, and deals with a file that is there as it is told. That file
    /// may be the `opened` one.
    fn write_to(
        &mut self,
        path: &Path,
        opened: Option<Arc<Opened>>,
        text: &str,
        how: InTheWay,
    ) -> anyhow::Result<Exported> {
        let name = shown(path);
        file::check_size(text.len() as u64)?;
        let (told, file, number) = match (how, path.is_file()) {
            (InTheWay::Ask, true) => {
                return Ok(Exported::Blocked(file::collection(path).map_or(0, |old| old.count)));
            }
            (InTheWay::AddTo, true) => {
                let now = Opened::read(path)?;
                // The open list learns of the new game, unless someone else has changed the file too.
                let file =
                    opened.filter(|file| file.games().text == now.games().text).unwrap_or(now);
                let (number, _) = file.write(text, None)?;
                (
                    format!("Added to {name}, which now holds {}.", counted(number, "game")),
                    file,
                    number,
                )
            }
            _ => {
                let kept = LockedPath::lock(path)?.replace(text.as_bytes())?;
                let file = Opened::new(Some(path), Collection::of_text(name.clone(), text.into())?);
                (format!("Saved to {name}.{kept}"), file, 1)
            }
        };
        self.origin =
            self.origin.take().filter(|(old, _)| !old.is_at(path)).or(Some((file, number)));
        Ok(Exported::Done(told))
    }

    /// Puts `text` in this game's place in the file of `--save`, and returns that file, if there is one.
    fn record(&mut self, text: String) -> Option<(PathBuf, io::Result<()>)> {
        let Run { recording, games, .. } = &mut *self.saver.run.borrow_mut();
        let (slot, index) = (recording.as_mut()?, *self.index.get_or_insert(games.len()));
        games.splice(index..games.len().min(index + 1), [text]);
        Some((slot.path.clone(), slot.update(&games.join("\n"), &[TEMPORARY])))
    }
}

impl GameFile {
    /// Saves the game in the folder if it is kept, and in any file of `--save`. Says whether it is
    /// then on disk anywhere. The first time that a place fails, it adds to the `warnings`.
    pub fn save<G: Playable>(&mut self, session: &Session<G>, warnings: &mut Vec<String>) -> bool {
        if self.saver.folder.is_none() && self.saver.run.borrow().recording.is_none() {
            return false;
        }
        let (text, saver) = (pdn(session), self.saver.clone());
        let own = match &saver.folder {
            Some(at) if session.facts().kept != Kept::No => {
                Some((at.clone(), self.save_in(at, &text)))
            }
            _ => None,
        };
        let done = [own, self.record(text)]
            .map(|write| write.is_some_and(|(place, done)| saver.check(&place, done, warnings)));
        done.contains(&true)
    }

    /// Forgets this game's places.
    pub fn next_game(&mut self) {
        *self = self.saver.new_game(None);
    }

    /// The path of the game's file in the folder of saved games, once it has one.
    pub fn path(&self) -> Option<&Path> {
        self.own.as_ref().map(|slot| slot.path.as_path())
    }

    /// Writes the game back where it stands. One of ours keeps its players and its place in their record.
    pub fn update<G: Playable>(&mut self, session: &Session<G>) -> anyhow::Result<String> {
        let (file, number) = self
            .origin
            .as_ref()
            .context("this version of the game is in no file: save FILE adds it to one")?;
        let (games, mut facts) = (file.games(), session.facts().clone());
        let old = games.game(*number)?;
        if let Some(old) = old.session {
            (facts.settings, facts.origin, facts.kept) =
                each_game!(old, old => (old.settings(), old.facts().origin, old.facts().kept));
        }
        let write = || {
            ensure!(
                old.error.is_none(),
                "this game was read only up to its error, and the rest would be lost"
            );
            let (span, text) =
                games.revision(*number, &Session::of(session.record().clone(), facts))?;
            file.write(&text, Some((*number, span)))
        };
        let advice = "Your version is still here, and save FILE writes it elsewhere";
        let (_, kept) =
            write().map_err(|why| anyhow!("cannot update {}: {why:#}. {advice}", games.name))?;
        Ok(format!("Updated game {number} of {}.{kept}", games.name))
    }

    /// Only adds to the file that was opened, only brings that of `--save` up to date, and reads `~/` as the home folder.
    pub fn export<G: Playable>(
        &mut self,
        session: &Session<G>,
        is_studied: bool,
        name: &str,
        how: InTheWay,
    ) -> anyhow::Result<Exported> {
        let path = file::expanded(name);
        let (name, target) = (shown(&path), destination(&path).ok());
        let opened = self.saver.opened.clone().filter(|file| file.is_at(&path));
        let is_origin = self.origin.as_ref().is_some_and(|(file, _)| file.is_at(&path));
        ensure!(
            opened.is_none() || !(is_origin || how == InTheWay::Replace),
            "that is the file that was opened. In a study, update writes a game back to it; or choose another name than {name}"
        );
        let is_recording = self
            .saver
            .run
            .borrow()
            .recording
            .as_ref()
            .is_some_and(|slot| target.is_some() && destination(&slot.path).ok() == target);
        let text = if is_studied { studied_pdn(session) } else { pdn(session) };
        let written = match is_recording.then(|| self.record(pdn(session))).flatten() {
            Some((_, done)) => {
                done.map(|()| Exported::Done(format!("Saved to {name}."))).map_err(Into::into)
            }
            None => self.write_to(&path, opened, &text, how),
        };
        written.with_context(|| format!("cannot save to {name}"))
    }
}
