//! Line-by-line play, for pipes and screen readers.

pub mod console;
mod lesson;
mod picking;
mod play;
mod position;
mod study;
mod views;

use crate::app::App;
use crate::app::open_game::AnyOpenGame;
use crate::control::controller::{AnyController, Controller};
use crate::rules::any::{each_game, map_game};
use console::Console;
use picking::Picker;
use play::{Exit, PlainGame};

/// Plays the `first` game, or else one of the opened file's, until the player quits or the input ends.
pub fn run(mut app: App, first: Option<AnyOpenGame>, console: &mut Console) -> anyhow::Result<()> {
    app.load_choices();
    // The last game is the one on show. A study lies on top of the game that it was opened from.
    let mut games: Vec<AnyController> = Vec::new();
    let mut next = first;
    let mut picker = Picker::default();
    loop {
        if next.is_none() && games.is_empty() {
            next = match &app.files {
                Some(file) if file.games().total() > 1 => picker.pick(file, &app, console)?,
                _ => None,
            };
        }
        if let Some(game) = next.take() {
            games.push(map_game!(game, game => Controller::new(game, &mut app)));
        }
        let Some((top, beneath)) = games.split_last_mut() else { return Ok(()) };
        let exit = each_game!(top, controller => {
            PlainGame::new(controller, beneath, &mut app, console).run()?
        });
        match exit {
            Exit::Quit => return Ok(()),
            Exit::Close => games.truncate(games.len() - 1),
            Exit::Open(game, placement) => {
                games.truncate(placement.kept_of(games.len()));
                next = Some(*game);
            }
        }
    }
}
