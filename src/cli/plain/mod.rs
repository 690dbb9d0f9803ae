//! Line-by-line play, for pipes and screen readers.

pub mod console;
mod play;
mod study;

use std::io::Write;

use anyhow::Context;

use super::games;
use crate::desk::{Desk, OpenFile};
use crate::game::controller::AnyController;
use crate::rules::any::each_game;
use console::Console;
use play::{Exit, PlainGame};

/// Plays the `first` game, or else one of the opened file's, until the player quits or the input ends.
pub fn run(
    mut desk: Desk,
    first: Option<AnyController>,
    console: &mut Console,
) -> anyhow::Result<()> {
    let mut next = first;
    loop {
        let list = desk.file.clone().filter(|file| file.collection.count > 1);
        if let (None, Some(file)) = (&next, list) {
            next = pick(&file, &desk, console)?;
        }
        let Some(any) = next else { return Ok(()) };
        next = match each_game!(any, controller => PlainGame::new(controller, &mut desk, console).run())?
        {
            Exit::Quit => return Ok(()),
            Exit::Close => None,
            Exit::To(other) => Some(*other),
        };
    }
}

/// Lists the file's games and asks for one. `None` if the player leaves instead.
fn pick(
    file: &OpenFile,
    desk: &Desk,
    console: &mut Console,
) -> anyhow::Result<Option<AnyController>> {
    games::list(file.collection.games().map(|game| (game.into(), None)), false, console.out)?;
    let count = file.collection.count;
    writeln!(console.out, "Type a game's number, 1 to {count}, or quit.")?;
    while let Some(line) = console.read("Game")?.filter(|line| !console::is_quit(line)) {
        let number =
            line.parse().ok().context(format!("Give a number from 1 to {count}, or quit."));
        match number.and_then(|number| desk.open(file, number)) {
            Ok(opened) => return Ok(Some(opened)),
            Err(why) => console.out.warn(&format!("{why:#}")),
        }
    }
    Ok(None)
}
