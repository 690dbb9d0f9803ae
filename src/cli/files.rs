//! The files of games that a command is given, and the flags that pick some of their games.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use plyboard::Variant;

use crate::app::Usage;
use crate::pdn::find::{Filter, Numbers, Selection, Words};
use crate::storage::opened::Opened;

#[derive(Args)]
pub struct FindFlags {
    /// Only the games whose tags have all these words. TAG:TEXT looks in one tag, as in "white:smith date:1994". player:, winner: and loser: go by either colour
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    /// Only the games of the file with these numbers, such as 3,5-9
    #[arg(long, value_name = "LIST", requires = "files")]
    number: Option<Numbers>,
}

impl FindFlags {
    /// The filter that these flags describe.
    pub fn filter(&self) -> Filter {
        let words = Words::of(self.find.as_deref().unwrap_or_default());
        Filter { words, position: None, places: self.number.clone() }
    }

    /// Whether these flags leave any games out.
    pub fn is_given(&self) -> bool {
        self.find.is_some() || self.number.is_some()
    }

    /// The games that these flags pick from the files at `paths`. Those that name no rules have any
    /// `rules` that are given.
    pub fn select(&self, paths: &[PathBuf], rules: Option<Variant>) -> anyhow::Result<Selection> {
        check_numbering(paths, self.number.is_some())?;
        let collections = read_files(paths, rules)?.iter().map(|file| file.games()).collect();
        let selection = Selection::new(collections, self.filter());
        if let Some(numbers) = &self.number {
            // This fails, and says how many games there are, if a number is too high.
            selection.locate(numbers.highest())?;
        }
        Ok(selection)
    }
}

/// Fails if the command line `has_number` of a game, and several `paths` that it could be in.
pub fn check_numbering(paths: &[PathBuf], has_number: bool) -> Result<(), Usage> {
    if has_number && paths.len() > 1 {
        return Err(Usage("--number needs a single file, since each numbers its own games".into()));
    }
    Ok(())
}

/// Reads the files at `paths`, each only once. Games that name no rules have any `rules` that are given.
pub fn read_files(paths: &[PathBuf], rules: Option<Variant>) -> anyhow::Result<Vec<Arc<Opened>>> {
    let mut files: Vec<Arc<Opened>> = Vec::new();
    for path in paths {
        if !files.iter().any(|file| file.is_at(path)) {
            files.push(Opened::read_as(path, rules)?);
        }
    }
    Ok(files)
}
