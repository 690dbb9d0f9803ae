//! Writing a game to a person's own file when they ask: the words `save FILE` and `update`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use plyboard::Side;

use super::game_file::GameFile;
use crate::game::session::Session;
use crate::pdn::collection::Collection;
use crate::pdn::export::{Export, Obstacles};
use crate::pdn::find::find_twin;
use crate::print::Page;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::backup::Backups;
use crate::storage::file;
use crate::storage::locked_path::LockedPath;
use crate::storage::names;
use crate::storage::opened::Opened;
use crate::storage::paths::{are_same_file, check_writable};
use crate::text::{counted, printable_path};

/// What to do about a file that is in the way of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InTheWay {
    Ask,
    Replace,
    AddTo,
}

/// What came of an export.
pub enum Exported {
    /// The game is written, and this message says so.
    Done(String),
    /// Nothing is written, since a file is in the way.
    Blocked(Obstruction),
}

/// What is known of a file that is in the way of an export.
#[derive(Clone, Copy, Debug, Default)]
pub struct Obstruction {
    /// How many games it holds.
    pub games: usize,
    /// The number of the one that seems to be the very game that is being saved, if there is one.
    pub twin: Option<usize>,
    /// Whether `update` would write the game back to this file.
    pub is_origin: bool,
}

impl GameFile {
    /// Writes `session` to the file at `path`. `how` says what to do if that file
    /// exists. A game that `is_studied` and was played elsewhere is written without our own tags.
    pub fn export<G: Playable>(
        &mut self,
        session: &Session<G>,
        is_studied: bool,
        path: &Path,
        how: InTheWay,
    ) -> anyhow::Result<Exported> {
        // The opened file may only be added to, and only with a game that is not in it already.
        if self.opened_at(path).is_some() {
            ensure!(
                how != InTheWay::Replace && !self.has_origin_at(path),
                "that is the file that was opened. To write a game back to it, type update in the \
                 study. Otherwise choose another name"
            );
        }
        let exported = if self.is_recorded_at(path) {
            self.record_now(session, path)
        } else if how == InTheWay::Ask && path.is_file() {
            obstruction(path, session, self.has_origin_at(path)).map(Exported::Blocked)
        } else if is_studied {
            self.write_to(path, &Export::of_study(session, Obstacles::default()), how)
        } else {
            self.write_to(path, &Export::of_session(session, Obstacles::default()), how)
        };
        exported.with_context(|| format!("cannot save to {}", printable_path(path)))
    }

    /// Writes `session` to `path` as a page to print, with the `near` side at the bottom of its diagrams.
    /// `how` says what to do if that file exists.
    pub fn print<G: Playable>(
        &self,
        session: &Session<G>,
        near: Side,
        path: &Path,
        how: InTheWay,
    ) -> anyhow::Result<Exported> {
        ensure!(
            self.opened_at(path).is_none() && !self.is_recorded_at(path),
            "that file holds games of this run, so choose another name for the page"
        );
        if how == InTheWay::Ask && path.is_file() {
            return Ok(Exported::Blocked(Obstruction::default()));
        }
        let mut page = Page::default();
        page.add(session, near);
        Ok(Exported::Done(file::write_text(path, &page.html(), &self.saver.backups)?))
    }

    /// The file of `--open` that `path` leads to, if there is one.
    fn opened_at(&self, path: &Path) -> Option<Arc<Opened>> {
        self.saver.opened.iter().find(|opened| opened.is_at(path)).cloned()
    }

    /// Whether `path` leads to the file that this game came from or was first exported to.
    fn has_origin_at(&self, path: &Path) -> bool {
        self.origin.as_ref().is_some_and(|(file, _)| file.is_at(path))
    }

    /// Whether `path` leads to the file of `--save`.
    fn is_recorded_at(&self, path: &Path) -> bool {
        self.saver.recording_path().is_some_and(|recording| are_same_file(&recording, path))
    }

    /// Brings `session` up to date in the file of `--save`, which is at `path`. The run's other
    /// games stay in it.
    fn record_now<G: Playable>(
        &mut self,
        session: &Session<G>,
        path: &Path,
    ) -> anyhow::Result<Exported> {
        self.saver.record(&mut self.recording_index, session)?;
        Ok(Exported::Done(format!("Saved to {}.", printable_path(path))))
    }

    /// Writes `game` to `path`. `how` says what to do if a file is there.
    fn write_to(&mut self, path: &Path, game: &Export, how: InTheWay) -> anyhow::Result<Exported> {
        file::check_size(game.text.len() as u64)?;
        if how == InTheWay::AddTo && path.is_file() {
            self.add_to(path, game)
        } else {
            self.write_alone(path, game)
        }
    }

    /// Makes `game` the whole content of the file at `path`.
    fn write_alone(&mut self, path: &Path, game: &Export) -> anyhow::Result<Exported> {
        let backup_note =
            LockedPath::lock(path)?.replace_in_run(game.text.as_bytes(), &self.saver.backups)?;
        let games = Collection::of_text(printable_path(path), game.text.clone())?;
        self.note_export(path, Opened::new(Some(path), games), 1);
        let notes = backup_note + &game.notice_line();
        Ok(Exported::Done(format!("Saved to {}.{notes}", printable_path(path))))
    }

    /// Adds `game` at the end of the file at `path`.
    fn add_to(&mut self, path: &Path, game: &Export) -> anyhow::Result<Exported> {
        let mut file = Opened::read(path)?;
        // The list of the opened file learns of the new game, unless someone else has changed the file.
        if let Some(opened) = self.opened_at(path)
            && opened.games().text == file.games().text
        {
            file = opened;
        }
        let (number, backup_note) = file.append(&game.text, &self.saver.backups)?;
        self.note_export(path, file, number);
        let games = counted(number, "game");
        let name = printable_path(path);
        let notes = backup_note + &game.notice_line();
        Ok(Exported::Done(format!("Added to {name}, which now holds {games}.{notes}")))
    }

    /// Takes note that this game is now game `number` of the `file` at `path`. That is where `update`
    /// writes from now on, unless the game already belongs to another file.
    fn note_export(&mut self, path: &Path, file: Arc<Opened>, number: usize) {
        if self.origin.is_none() || self.has_origin_at(path) {
            self.origin = Some((file, number));
        }
    }

    /// Writes `session` back to its place in the file that it came from, and returns a message that
    /// says so.
    pub fn update<G: Playable>(&mut self, session: &Session<G>) -> anyhow::Result<String> {
        let (file, number) = self
            .origin
            .clone()
            .context("this version of the game is in no file: save FILE adds it to one")?;
        let name = file.games().name.clone();
        let notes = write_back(session, &file, number, &self.saver.backups).map_err(|why| {
            anyhow!(
                "cannot update {name}: {why:#}. Your version is still here, and save FILE writes it \
                 elsewhere"
            )
        })?;
        // The player's copy now belongs to the game as the file has it, whose tags may be new.
        if !session.facts().origin.is_players_own()
            && let Some(updated) = file.games().game(number)?.session
        {
            self.rename(each_game!(&updated, updated => names::copy_ending(updated)));
        }
        Ok(format!("Updated game {number} of {name}.{notes}"))
    }
}

/// Looks at the file at `path`, which is in the way of saving `session` there, and perhaps `is_origin` of it.
fn obstruction<G: Playable>(
    path: &Path,
    session: &Session<G>,
    is_origin: bool,
) -> anyhow::Result<Obstruction> {
    // There is no point in asking what to do if every answer would fail.
    check_writable(path)?;
    let Ok(collection) = file::collection(path) else { return Ok(Obstruction::default()) };
    Ok(Obstruction {
        games: collection.count,
        twin: find_twin(&collection, session.record()),
        is_origin,
    })
}

/// Writes `session` in place of game `number` of `file`. Returns the lines to add to a message.
fn write_back<G: Playable>(
    session: &Session<G>,
    file: &Opened,
    number: usize,
    backups: &Backups,
) -> anyhow::Result<String> {
    let games = file.games();
    let old_game = games.game(number)?;
    ensure!(
        old_game.error.is_none(),
        "this game was read only up to its error, and the rest would be lost"
    );
    // The study is a copy. The game in the file keeps its players, and its place in their record.
    let mut facts = session.facts().clone();
    // CheckerBoard could not read a game that had an obstacle, so nothing is gained by removing that.
    let mut tolerated = Obstacles::default();
    if let Some(old_session) = old_game.session {
        each_game!(old_session, old_session => {
            facts.settings = old_session.settings();
            facts.origin = old_session.facts().origin;
            facts.kept = old_session.facts().kept;
            tolerated = Obstacles::of(old_session.record());
        });
    }
    let revised = Session::of(session.record().clone(), facts);
    let (span, game) = games.revision(number, &revised, tolerated)?;
    let backup_note = file.rewrite(number, span, &game.text, backups)?;
    Ok(backup_note + &game.notice_line())
}
