//! Saving the game after every move, without ever overwriting what someone else wrote.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::file;
use super::folder::Resumable;
use super::memory::{Memory, PuzzleFile};
use super::place::{Place, TEMPORARY, destination};
use crate::game::any::{AnySession, each_game};
use crate::game::refusal::Refusal;
use crate::game::settings::Seating;
use crate::game::store::{Actor, Existing, Store};
use crate::pdn::write::pdn;
use crate::puzzle::deck::Progress;
use crate::rules::GameKind;
use crate::text::{shown, timestamp};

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
    fn update(&mut self, text: String, litter: &[&str]) -> io::Result<()> {
        let place = Place::lock(&self.path)?;
        if !std::mem::replace(&mut self.is_swept, true) {
            place.sweep(litter);
        }
        let is_ours = |ours: &String| {
            place.path.is_file() && file::read(&place.path).is_ok_and(|now| now == *ours)
        };
        let untouched = !place.is_contested && self.content.as_ref().is_some_and(is_ours);
        if !untouched || self.content.as_ref() != Some(&text) {
            place.write(
                text.as_bytes(),
                if untouched { Existing::Replace } else { Existing::Keep },
            )?;
            self.content = Some(text);
        }
        Ok(())
    }
}

/// The file of a game that waits while another is looked at.
pub struct SetAside(Option<Slot>);

/// Where the games of one run are saved.
#[derive(Default)]
pub struct Saver {
    /// The folder of saved games, unless saving there is off.
    pub folder: Option<PathBuf>,
    /// The folder in which progress with puzzles is kept, unless it is not.
    pub puzzle_folder: Option<PathBuf>,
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
        self.chosen = Some(Slot { path: path.to_owned(), ..Slot::default() });
        Ok(())
    }

    /// Moves on to a resumed game, which goes on being saved in its own file.
    pub fn adopt(&mut self, game: Resumable) -> AnySession {
        self.next_game();
        self.own = Some(Slot { path: game.path, content: Some(game.text), is_swept: false });
        game.session
    }

    /// Lets go of the current game's file, until it is given to [`take_up`](Self::take_up).
    pub fn set_aside(&mut self) -> SetAside {
        SetAside(self.own.take())
    }

    /// Goes back to saving a game that was set aside.
    pub fn take_up(&mut self, game: SetAside) {
        self.next_game();
        self.own = game.0;
    }

    /// Like [`save`](Store::save), but only to the file given to `--save`.
    pub fn save_chosen(&mut self, session: &AnySession) -> Option<String> {
        let slot = self.chosen.as_mut()?;
        let error = slot.update(self.earlier.clone() + &any_pdn(session), &[TEMPORARY]).err()?;
        warning(&mut self.chosen_warned, &slot.path, &error)
    }

    /// Updates the game's own file, or makes a new one if it has none or another run changed it.
    fn save_in(&mut self, folder: &Path, text: &str) -> io::Result<()> {
        /// In our own folder, every temporary file is ours.
        const LITTER: [&str; 2] = [TEMPORARY, ".tmp"];
        fs::create_dir_all(folder)?;
        match self.own.as_mut().map(|slot| slot.update(text.into(), &LITTER)) {
            None => {}
            Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Some(done) => return done,
        }
        let name = format!(
            "{}-{:08x}.pdn",
            timestamp(std::time::SystemTime::now()).replace(':', ""),
            rand::random::<u32>()
        );
        self.own
            .insert(Slot { path: folder.join(name), ..Slot::default() })
            .update(text.into(), &LITTER)
    }
}

impl Store for Saver {
    /// Reads the game's part of the file of progress.
    fn progress(&self, game: GameKind) -> anyhow::Result<Progress> {
        let all = self
            .puzzle_folder
            .as_deref()
            .map(|folder| Memory::puzzles(folder).read::<PuzzleFile>());
        Ok(all
            .transpose()?
            .and_then(|mut all| all.games.remove(&game.to_string()))
            .unwrap_or_default())
    }

    /// Keeps what another run has solved in the meantime too.
    fn keep_progress(&mut self, game: GameKind, progress: &Progress) -> anyhow::Result<()> {
        let Some(folder) = self.puzzle_folder.as_deref() else { return Ok(()) };
        Memory::puzzles(folder).update(|all: &mut PuzzleFile| {
            let stored = all.games.entry(game.to_string()).or_default();
            *stored = Progress { solved: &stored.solved | &progress.solved, ..progress.clone() };
        })
    }

    /// Forgets the current file in the folder, and moves on in the chosen one.
    fn next_game(&mut self) {
        self.own = None;
        let content = self.chosen.as_ref().and_then(|slot| slot.content.as_ref());
        if let Some(content) = content.filter(|_| std::mem::take(&mut self.is_begun)) {
            self.earlier = format!("{content}\n");
        }
    }

    /// Saves a played game in the folder, and any game in the chosen file.
    fn save(&mut self, session: &AnySession, by: Actor) -> Option<String> {
        self.is_begun = true;
        let is_played =
            each_game!(session, s => s.puzzle.is_none() && s.settings().seating != Seating::Watch);
        let is_kept = is_played && (by == Actor::Person || self.own.is_some());
        let in_folder = self.folder.clone().filter(|_| is_kept).and_then(|folder| {
            let error = self.save_in(&folder, &any_pdn(session)).err()?;
            warning(&mut self.folder_warned, &folder, &error)
        });
        [in_folder, self.save_chosen(session)]
            .into_iter()
            .flatten()
            .reduce(|one, other| format!("{one} {other}"))
    }

    /// Refuses the file that was opened, only brings that of `--save` up to date, and reads `~/` as the home folder.
    fn export(
        &mut self,
        session: &AnySession,
        name: &str,
        existing: Existing,
    ) -> Result<String, Refusal> {
        let in_home =
            name.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
        let path = in_home.unwrap_or_else(|| name.into());
        let (name, target) = (shown(&path), destination(&path).ok());
        let is_target = |other: &Path| target.is_some() && destination(other).ok() == target;
        if self.opened.as_deref().is_some_and(is_target) {
            return Err(anyhow!(
                "that is the file that was opened. Choose another name than {name}"
            )
            .into());
        }
        let written = match self.chosen.as_mut().filter(|slot| is_target(&slot.path)) {
            Some(slot) => {
                self.is_begun = true;
                slot.update(self.earlier.clone() + &any_pdn(session), &[TEMPORARY])
                    .map_err(io::Error::other)
            }
            None => Place::lock(&path).and_then(|place| {
                place.sweep(&[TEMPORARY]);
                place.write(any_pdn(session).as_bytes(), existing)
            }),
        };
        match written {
            Ok(()) => Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(Refusal::FileExists),
            Err(error) => Err(anyhow!("cannot save to {name}: {error}").into()),
        }
    }
}
