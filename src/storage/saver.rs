//! Saving each game as it goes, without ever overwriting what someone else wrote.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, ensure};

use super::place::{Existing, Place, TEMPORARY, destination};
use super::{file, folder};
use crate::game::contest::{Exported, InTheWay, Store};
use crate::game::session::{Kept, Session};
use crate::pdn::collection::Collection;
use crate::pdn::encoding::{appended, decode};
use crate::pdn::write::pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, shown};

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
        let place = Place::lock(&self.path)?;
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
    /// The file given to `--open`, which is never written to.
    pub opened: Option<PathBuf>,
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

    /// The place of a new game. The name of its file ends with any `label`.
    pub fn new_game(&self, label: Option<String>) -> GameFile {
        GameFile { saver: self.clone(), own: None, label, index: None }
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

    /// Puts `text` in this game's place in the file of `--save`, and returns that file, if there is one.
    fn record(&mut self, text: String) -> Option<(PathBuf, io::Result<()>)> {
        let Run { recording, games, .. } = &mut *self.saver.run.borrow_mut();
        let (slot, index) = (recording.as_mut()?, *self.index.get_or_insert(games.len()));
        games.splice(index..games.len().min(index + 1), [text]);
        Some((slot.path.clone(), slot.update(&games.join("\n"), &[TEMPORARY])))
    }
}

impl<G: Playable> Store<G> for GameFile {
    /// Saves a game that is kept in the folder, and any game in the file of `--save`.
    fn save(&mut self, session: &Session<G>, warnings: &mut Vec<String>) -> bool {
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
    fn next_game(&mut self) {
        *self = self.saver.new_game(None);
    }

    /// Refuses the file that was opened, only brings that of `--save` up to date, and reads `~/` as the home folder.
    fn export(
        &mut self,
        session: &Session<G>,
        name: &str,
        how: InTheWay,
    ) -> anyhow::Result<Exported> {
        let path = file::expanded(name);
        let (name, target) = (shown(&path), destination(&path).ok());
        let is_target = |other: &Path| target.is_some() && destination(other).ok() == target;
        let is_opened = self.saver.opened.as_deref().is_some_and(is_target);
        ensure!(!is_opened, "that is the file that was opened. Choose another name than {name}");
        let is_recording =
            self.saver.run.borrow().recording.as_ref().is_some_and(|slot| is_target(&slot.path));
        let written = match is_recording.then(|| self.record(pdn(session))).flatten() {
            Some((_, done)) => {
                done.map(|()| Exported::Done(format!("Saved to {name}."))).map_err(Into::into)
            }
            None => write_to(&path, &pdn(session), how),
        };
        written.with_context(|| format!("cannot save to {name}"))
    }
}

/// Writes the game `text` to `path`, and deals with a file that is there as it is told.
fn write_to(path: &Path, text: &str, how: InTheWay) -> anyhow::Result<Exported> {
    let (place, name) = (Place::lock(path)?, shown(path));
    place.sweep(&[TEMPORARY]);
    file::check_size(text.len() as u64)?;
    let games = |bytes: &[u8]| Collection::of_text(String::new(), decode(bytes)).ok();
    let count = |bytes: &[u8]| games(bytes).map_or(0, |games| games.count);
    let told = match how {
        _ if !place.path.is_file() => {
            place.write(text.as_bytes(), Existing::Keep).map(|()| format!("Saved to {name}."))?
        }
        InTheWay::Ask => {
            return Ok(Exported::Blocked(file::bytes(path).map_or(0, |old| count(&old))));
        }
        InTheWay::Replace => {
            let copy = shown(place.back_up()?.file_name().unwrap_or_default().as_ref());
            place.write(text.as_bytes(), Existing::Replace)?;
            format!("Saved to {name}.\nWhat it held is in {copy}.")
        }
        InTheWay::AddTo => {
            let old = file::bytes(path)?;
            let (all, number) = (appended(&old, text)?, count(&old) + 1);
            file::check_size(all.len() as u64)?;
            let last = games(&all)
                .filter(|all| all.count == number)
                .and_then(|all| all.game(number).ok()?.session);
            let reads_back = last.is_some_and(|last| each_game!(last, game => pdn(&game)) == text);
            ensure!(
                reads_back,
                "a game that is added to it would not read back as it is. Choose another name"
            );
            place.write(&all, Existing::Replace)?;
            format!("Added to {name}, which now holds {}.", counted(number, "game"))
        }
    };
    Ok(Exported::Done(told))
}
