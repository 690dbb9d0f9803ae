//! Line-by-line play, for pipes and screen readers.

mod browse;
mod console;
mod game;

use super::output::{Failure, Output};
use crate::launch::{Launch, Opened, Opening, Shelf};
use crate::play::games::each_game;
use crate::record::folder;
use console::Console;
use game::PlainGame;
use std::io::Write;

/// Plays until the player quits or the input ends.
pub fn run(launch: Launch, out: &mut Output) -> Result<(), Failure> {
    let Launch { opening, saver, coach, remind, .. } = launch;
    if let Some(reminder) = saver.folder.as_deref().filter(|_| remind).and_then(folder::reminder) {
        writeln!(out, "{reminder}")?;
    }
    let mut console = Console::new(out);
    let (shelf, opened) = match opening {
        Opening::Play(any) => {
            return each_game!(any, session => Ok(PlainGame::new(session, saver, coach, console).run(None)?));
        }
        Opening::Browse(shelf, opened) => (shelf, opened),
    };
    let opened = match opened {
        Some(opened) => Some(*opened),
        None => pick(&shelf, &mut console)?,
    };
    match opened {
        Some(Opened { session, caption }) => {
            each_game!(session, session => Ok(PlainGame::new(session, saver, coach, console).run(Some(caption))?))
        }
        None => Ok(()),
    }
}

/// Lists the file's games and asks for one. `None` if the player leaves instead.
fn pick(shelf: &Shelf, console: &mut Console) -> Result<Option<Opened>, Failure> {
    super::games::list(shelf.collection.summaries().map(|game| (game, None)), false, console.out)?;
    let count = shelf.collection.count;
    writeln!(console.out, "Type a game's number, 1 to {count}, or quit.")?;
    while let Some(line) = console.read("Game")?.filter(|line| !console::is_quit(line)) {
        match line
            .parse()
            .map_err(|_| format!("Give a number from 1 to {count}, or quit."))
            .and_then(|number| shelf.open(number).map_err(|why| why.to_string()))
        {
            Ok(opened) => return Ok(Some(opened)),
            Err(why) => console.out.warn(&why),
        }
    }
    Ok(None)
}
