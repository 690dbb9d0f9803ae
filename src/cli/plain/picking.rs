//! The list of the opened files' games, line by line: picking one, or finding, saving and exploring some.

use std::io::Write;

use anyhow::Context;

use super::console::{self, Console};
use crate::app::App;
use crate::app::open_files::OpenFiles;
use crate::app::open_game::AnyOpenGame;
use crate::cli::games;
use crate::pdn::find::{Filter, Words};

/// What can be typed besides a game's number.
const HELP: &str = "find WORDS narrows the list, as in find white:smith. save FILE writes the listed games, and openings explores them.";

/// The list of games, which keeps its filter while one of them is studied.
#[derive(Default)]
pub struct Picker {
    /// The words that the listed games have.
    filter: String,
}

impl Picker {
    /// Lists the games of `files`, and asks until one is to be opened. Returns `None` if the player
    /// leaves instead.
    pub fn pick(
        &mut self,
        files: &OpenFiles,
        app: &App,
        console: &mut Console,
    ) -> anyhow::Result<Option<AnyOpenGame>> {
        self.print_list(files, console)?;
        while let Some(line) = console.read("Game")? {
            if console::is_quit(&line) {
                break;
            }
            let (word, argument) = line.split_once(' ').unwrap_or((&line, ""));
            let opened = match word.to_lowercase().as_str() {
                "find" => {
                    self.filter = argument.trim().into();
                    self.print_list(files, console)?;
                    continue;
                }
                "save" => {
                    self.save(files, argument, app, console)?;
                    continue;
                }
                "openings" => app.explorer(self.listed(files)),
                _ => open(files, &line, app),
            };
            match opened {
                Ok(game) => return Ok(Some(game)),
                Err(error) => console.out.warn(&format!("{error:#}")),
            }
        }
        Ok(None)
    }

    /// Those games of `files` that are on the list.
    fn listed(&self, files: &OpenFiles) -> OpenFiles {
        files.narrowed(Filter { words: Words::of(&self.filter), ..Filter::default() }, &self.filter)
    }

    /// Prints the list of `files`, and what can be typed.
    fn print_list(&self, files: &OpenFiles, console: &mut Console) -> anyhow::Result<()> {
        games::list_places(&self.listed(files).games(), console.out)?;
        writeln!(console.out, "{HELP}")?;
        writeln!(console.out, "Type a game's number, 1 to {}, or quit.", files.games().total())?;
        Ok(())
    }

    /// Saves the listed games of `files` under this `name`, and says how that went.
    fn save(
        &self,
        files: &OpenFiles,
        name: &str,
        app: &App,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let games = self.listed(files).games();
        let order: Vec<usize> = games.hits().map(|hit| hit.place).collect();
        match app.save_games(&games, &order, name) {
            Ok(report) => writeln!(console.out, "{report}")?,
            Err(error) => console.out.warn(&format!("{error:#}")),
        }
        Ok(())
    }
}

/// Opens the game of `files` whose number is the typed `line`.
fn open(files: &OpenFiles, line: &str, app: &App) -> anyhow::Result<AnyOpenGame> {
    let count = files.games().total();
    let advice = format!("Give a number from 1 to {count}, or find, save, openings or quit.");
    app.open(files, line.parse().ok().context(advice)?, None)
}
