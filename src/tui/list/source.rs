//! Where a list's games come from: some files, or the folder of saved games.

use std::sync::Arc;

use super::rows::Listed;
use crate::app::open_files::OpenFiles;
use crate::pdn::find::{Filter, Numbers, Selection, SoughtPosition};
use crate::storage::folder;

/// The files that a list's games come from.
pub struct FileSource {
    pub files: Arc<OpenFiles>,
    /// The files' games as they were when the list was made.
    pub listed: Arc<Selection>,
    /// The position that the games have to reach, and open at.
    pub sought: Option<SoughtPosition>,
}

impl FileSource {
    /// The title of the list.
    pub fn title(&self) -> String {
        let name = &self.listed.name;
        let Some(sought) = &self.sought else { return name.clone() };
        match &sought.then {
            Some(mv) => format!("{name}: games with {mv} here"),
            None => format!("{name}: games with this position"),
        }
    }
}

/// Some games of a list, as a set of their own.
pub struct Found {
    pub files: OpenFiles,
    /// The place of each game in `files`, in the order of the list.
    pub order: Vec<usize>,
}

impl Found {
    /// The games of these `rows`, which fit the text of `filter`. Without a `source`, they are saved games.
    pub fn of(rows: &[&Listed], source: Option<&FileSource>, filter: &str) -> Found {
        if let Some(source) = source {
            let order: Vec<usize> = rows.iter().map(|game| game.number).collect();
            let places = Some(Numbers::of(order.iter().map(|&place| place..=place)));
            let files = source.files.narrowed(Filter { places, ..Filter::default() }, filter);
            return Found { files, order };
        }
        let games = rows.iter().filter_map(|game| game.saved.as_ref()?.resume().ok());
        let collection = folder::collection_of(games.collect());
        let order = (1..=collection.count).collect();
        Found { files: OpenFiles::of(collection).narrowed(Filter::default(), filter), order }
    }
}
