//! All that outlives one game, and the ways for either front end to come by a game: a new one, a
//! saved one, one from a file, or a puzzle.

pub mod advice;
mod chart;
mod drilling;
pub mod found;
pub mod friends;
mod learning;
pub mod offer;
pub mod open_files;
pub mod open_game;
mod opening;
pub mod overrides;
pub mod practice;
pub mod stats;
mod usage;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use plyboard::{Limit, Side};

use crate::analysis::endings::Endings;
use crate::bot::RunningBot;
use crate::game::facts::UNNAMED_PLAYER;
use crate::game::results::Results;
use crate::game::session::Session;
use crate::preferences::choices::Choices;
use crate::preferences::theme::Theme;
use crate::rules::Playable;
use crate::storage::saver::Saver;
use crate::storage::{choices, folder, player};
use crate::text::sentence;
use advice::{Advice, UnaidedGames};
use open_files::{Library, OpenFiles};
pub use usage::Usage;

/// The front end that the player is using.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    FullScreen,
    /// Line by line, with no dialogs.
    #[default]
    Lines,
}

/// All that lasts for a whole run of the program.
#[derive(Default)]
pub struct App {
    pub interface: Interface,
    pub saver: Saver,
    /// The folder of saved games and choices. It is read even if this run does not write there.
    pub home: Option<PathBuf>,
    /// Whether the player has asked for no game to be saved.
    pub saves_nothing: bool,
    /// Where `invite` listens for a friend. Without this, it listens only to this machine.
    pub listen: Option<SocketAddr>,
    /// The player's name, if they have given one.
    pub name: Option<String>,
    /// The theme of this run, once it is known.
    pub theme: Option<&'static Theme>,
    /// Whether a board's square numbers are left out.
    pub hides_numbers: bool,
    /// The folder in which progress with puzzles and lessons is kept, if it is kept.
    pub progress_folder: Option<PathBuf>,
    pub endings: Endings,
    pub bot: Option<RunningBot>,
    /// The files that were opened, if any were.
    pub files: Option<Arc<OpenFiles>>,
    /// Whether `expert` may think on the player's time.
    pub ponders: bool,
    /// Whether the coach is on.
    pub coach: bool,
    /// Whether the next game is to mention an unfinished one.
    pub remind: bool,
    /// Advice that has just been shown, and that the waiting games have still to hear of.
    pub advice: Option<Advice>,
    /// The games of this run that are saved, unfinished and so far unaided.
    pub unaided_games: UnaidedGames,
    /// Things to tell the player.
    pub warnings: Vec<String>,
}

impl App {
    /// The folder that games are saved in, or why there is none.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        self.saver.folder.clone().context("games are not being saved in this run")
    }

    /// The games to explore and search: those of the opened files, or else the player's own.
    pub fn library(&self) -> Library {
        Library { files: self.files.clone(), home: self.home.clone() }
    }

    /// The work of finding the player's results, for any thread.
    pub fn results(&self) -> impl FnOnce(&Limit) -> Results + Send + use<> {
        let home = self.home.clone();
        move |limit| match home {
            Some(home) => folder::results(&home, limit),
            None => Results::default(),
        }
    }

    /// Takes note that the game of `session` has just been saved at `path`.
    pub fn note_saved<G: Playable>(&mut self, path: &Path, session: &Session<G>) {
        self.remind = session.is_unfinished();
        self.unaided_games.update(path, session);
    }

    /// Counts as helped each game that was left in a position that `advice` is about. Returns what
    /// to tell the player.
    pub fn help_left_games(&mut self, advice: &Advice) -> Vec<String> {
        self.unaided_games.count_help(advice, &self.saver)
    }

    /// Takes up the player's name, the last choice of numbers, and the last theme unless a flag has given
    /// one. If a stored file is damaged, adds a warning that says so.
    pub fn load_choices(&mut self) {
        let Some(home) = &self.home else { return };
        match player::name(home) {
            Ok(name) => self.name = name,
            Err(error) => self.warnings.push(sentence(&format!("{error:#}"))),
        }
        match choices::read(home) {
            Ok(stored) => {
                self.theme = self.theme.or(Some(stored.theme));
                self.hides_numbers = stored.hides_numbers;
            }
            Err(error) => self.warnings.push(sentence(&format!("{error:#}"))),
        }
    }

    /// The theme to draw in.
    pub fn theme(&self) -> &'static Theme {
        self.theme.unwrap_or(Theme::ALL[0])
    }

    /// Changes to `theme`, for later runs too if that can be stored. Returns a sentence that says so.
    pub fn choose_theme(&mut self, theme: &'static Theme) -> String {
        self.theme = Some(theme);
        let news = format!("The theme is now {}", theme.name);
        tell(&news, self.store(&Choices { theme, ..self.choices() }))
    }

    /// Shows or hides the squares' numbers, for later runs too if that can be stored. Returns a sentence
    /// that says so.
    pub fn switch_numbers(&mut self) -> String {
        self.hides_numbers = !self.hides_numbers;
        let state = if self.hides_numbers { "hidden" } else { "shown" };
        let news = format!("The square numbers are now {state}");
        tell(&news, self.store(&Choices { hides_numbers: self.hides_numbers, ..self.choices() }))
    }

    /// What the player's games call them.
    pub fn player_name(&self) -> &str {
        self.name.as_deref().unwrap_or(UNNAMED_PLAYER)
    }

    /// Gives the player this `name`, or none, for later runs too if that can be stored. Returns a sentence
    /// that says so.
    pub fn choose_name(&mut self, name: Option<String>) -> String {
        self.name = name.clone();
        let stored = self.folder().and_then(|folder| player::keep_name(&folder, name));
        tell(&format!("Your games now call you {}", self.player_name()), stored)
    }

    /// The board of `position` as lines of ASCII, with the `near` side at the bottom, and with its
    /// squares' numbers unless those are hidden.
    pub fn diagram<G: Playable>(&self, position: &G, near: Side) -> String {
        if self.hides_numbers { position.bare_diagram(near) } else { position.diagram(near) }
    }

    /// The last choices of the new-game dialog.
    pub fn choices(&self) -> Choices {
        match &self.saver.folder {
            Some(folder) => choices::read(folder).unwrap_or_default(),
            None => Choices::default(),
        }
    }

    /// Remembers the `choices` of a game that has been started. Failing to is no reason to trouble
    /// the player.
    pub fn remember(&self, choices: Choices) {
        let _ = self.store(&choices.confirmed());
    }

    /// Stores `choices` for later runs.
    fn store(&self, choices: &Choices) -> anyhow::Result<()> {
        choices::keep(&self.folder()?, choices)
    }
}

/// Makes a sentence of the `news` of a choice, which says that it will not last unless it was `stored`.
fn tell(news: &str, stored: anyhow::Result<()>) -> String {
    if stored.is_ok() { sentence(news) } else { format!("{news}, for this run only.") }
}
