//! Line-by-line play, for pipes and screen readers.

pub mod console;
mod play;
mod study;

use std::io::Write;

use anyhow::Context;

use super::games;
use crate::app::{App, OpenFile};
use crate::game::controller::AnyController;
use crate::rules::any::each_game;
use console::Console;
use play::{Exit, PlainGame};

/// Plays the `first` game, or else one of the opened file's, until the player quits or the input ends.
pub fn run(
    mut app: App,
    first: Option<AnyController>,
    console: &mut Console,
) -> anyhow::Result<()> {
    // A set-up lies on top of the game that it was asked for in.
    let mut games = Vec::from_iter(first);
    loop {
        if let (true, Some(file)) =
            (games.is_empty(), app.file.clone().filter(|file| file.games().count > 1))
        {
            games.extend(pick(&file, &app, console)?);
        }
        let Some(top) = games.last_mut() else { return Ok(()) };
        match each_game!(top, controller => PlainGame::new(controller, &mut app, console).run())? {
            Exit::Quit => return Ok(()),
            Exit::Close => drop(games.pop()),
            Exit::Open(other) => games.push(*other),
            Exit::Start(other) => games = vec![*other],
        }
    }
}

/// Lists the file's games and asks for one. `None` if the player leaves instead.
fn pick(
    file: &OpenFile,
    app: &App,
    console: &mut Console,
) -> anyhow::Result<Option<AnyController>> {
    games::list(file.games().games().map(|game| (game.into(), None)), false, console.out)?;
    let count = file.games().count;
    writeln!(console.out, "Type a game's number, 1 to {count}, or quit.")?;
    while let Some(line) = console.read("Game")?.filter(|line| !console::is_quit(line)) {
        let number =
            line.parse().ok().context(format!("Give a number from 1 to {count}, or quit."));
        match number.and_then(|number| app.open(file, number, None)) {
            Ok(opened) => return Ok(Some(opened)),
            Err(why) => console.out.warn(&format!("{why:#}")),
        }
    }
    Ok(None)
}
