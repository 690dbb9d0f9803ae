//! The file in which `--save` keeps the games of a match or a tournament.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use plyboard::{MatchGame, Side};

use crate::game::record::{NodeId, Record};
use crate::pdn::export::Export;
use crate::rules::Playable;
use crate::text::{local_today, printable_path};

/// A PDN file that gets each game of a match as soon as it ends.
pub struct GameFile {
    path: PathBuf,
    file: File,
}

impl GameFile {
    /// Creates the file at `path`. A file that already holds something is refused.
    pub fn create(path: &Path) -> anyhow::Result<GameFile> {
        let file = open_empty(path).with_context(|| cannot_save(path))?;
        Ok(GameFile { path: path.into(), file })
    }

    /// Adds `game` to the file, as game number `round` between the players with these `names`.
    pub fn add<G: Playable>(
        &mut self,
        game: &MatchGame<G>,
        round: usize,
        names: &[String; 2],
    ) -> anyhow::Result<()> {
        let text = game_pdn(game, round, names) + "\n";
        self.file.write_all(text.as_bytes()).with_context(|| cannot_save(&self.path))
    }
}

/// Opens the file at `path` to add to it, if it is new or empty.
fn open_empty(path: &Path) -> anyhow::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    ensure!(file.metadata()?.len() == 0, "it already exists; choose another name");
    Ok(file)
}

/// The start of the error for a file at `path` that cannot be written.
fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", printable_path(path))
}

/// The PDN of `game`, as game number `round` between the players with these `names`.
fn game_pdn<G: Playable>(game: &MatchGame<G>, round: usize, names: &[String; 2]) -> String {
    let start = game.history.positions()[0];
    let mut record = Record::new(start);
    record.set_tag("Event", format!("{} match", start.game_name()));
    record.set_tag("Date", local_today());
    record.set_tag("Round", round.to_string());
    let [first_name, second_name] = names;
    for (side, tag) in Side::BOTH.into_iter().zip(start.pdn_colours()) {
        let name = if side == game.side { first_name } else { second_name };
        record.set_tag(tag, name.clone());
    }
    let last_node = record.extend(NodeId::START, game.history.moves());
    if let Some(reason) = &game.forfeit {
        let loser = game.history.position().mover();
        record.annotate(last_node).comment.add(&format!("{loser} forfeits, as {reason}"));
    }
    Export::of_record(&record, Some(game.outcome)).text
}
