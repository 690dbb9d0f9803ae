//! A file of one or more games.

use std::path::{Path, PathBuf};

use super::file;
use super::lexer::{Refused, ResultText};
use super::replay::Record;
use super::split::Games;
use crate::play::games::each_game;
use crate::text::{counted, shown};

/// What a list shows of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub number: usize,
    pub title: String,
    pub plies: usize,
    /// The last position that could be read.
    pub position: Option<String>,
    pub result: ResultText,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

impl From<Record> for Summary {
    /// Keeps the facts and drops the moves.
    fn from(record: Record) -> Summary {
        let Record { number, session, title, result, error, warnings, .. } = record;
        let reached = session
            .map(|any| each_game!(any, s => (s.history.moves().len(), s.position().to_string())));
        let (plies, position) = reached.unzip();
        Summary { number, title, plies: plies.unwrap_or(0), position, result, error, warnings }
    }
}

impl Summary {
    /// The heading above [`row`](Self::row)s.
    pub const HEADING: &str = "  No.  Plies  Result   Game";

    /// The game on one line.
    pub fn row(&self) -> String {
        let mark = if self.error.is_some() { "[error] " } else { "" };
        let row = format!(
            "{:>5}  {:>5}  {:<7}  {mark}{}",
            self.number, self.plies, self.result, self.title
        );
        row.trim_end().to_owned()
    }
}

/// The text of a PDN file, known to hold at least one game.
pub struct Collection {
    pub path: PathBuf,
    pub text: String,
    /// How many games it holds.
    pub count: usize,
}

impl Collection {
    /// Reads the file at `path`. An error names the file.
    pub fn open(path: &Path) -> Result<Collection, String> {
        let text =
            file::read(path).map_err(|error| format!("cannot read {}: {error}", shown(path)))?;
        Collection::of_text(path, text)
    }

    /// Checks `text` against the limits and counts its games, before any move is played.
    pub fn of_text(path: &Path, text: String) -> Result<Collection, String> {
        let (mut games, mut count) = (Games::new(&text), 0);
        while games.next().map_err(|Refused(why)| format!("{}: {why}", shown(path)))?.is_some() {
            count += 1;
        }
        if count == 0 {
            return Err(format!("{} holds no games: it has no PDN tags or moves", shown(path)));
        }
        Ok(Collection { path: path.to_owned(), text, count })
    }

    /// Every game in turn, so that only one is in memory at a time.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        self.raw_games().zip(1..).map(|(raw, number)| Record::read(number, &raw).into())
    }

    /// Game `number`, from 1. Games have no index, so this scans the text up to it: O(n).
    pub fn record(&self, number: usize) -> Result<Record, String> {
        let raw = number.checked_sub(1).and_then(|index| self.raw_games().nth(index));
        raw.map(|raw| Record::read(number, &raw)).ok_or_else(|| {
            format!(
                "there is no game {number}: {} has {}",
                shown(&self.path),
                counted(self.count, "game")
            )
        })
    }

    /// The games as text. The limits were checked on opening, so this cannot be refused.
    fn raw_games(&self) -> impl Iterator<Item = super::split::RawGame<'_>> {
        let mut games = Games::new(&self.text);
        std::iter::from_fn(move || games.next().ok().flatten())
    }
}
