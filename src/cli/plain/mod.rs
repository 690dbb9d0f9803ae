//! Line-by-line play, for pipes and screen readers.

pub mod console;
mod game;
mod study;

use std::io::Write;

use anyhow::Context;

use super::output::Output;
use crate::game::any::each_game;
use crate::game::controller::Controller;
use crate::launch::{Launch, OpenFile, Opened, Opening};
use crate::storage::folder;
use crate::storage::saver::Saver;
use console::Console;
use game::{Exit, PlainGame};

/// Plays until the player quits or the input ends.
pub fn run(launch: Launch, out: &mut Output) -> anyhow::Result<()> {
    let Launch { opening, mut saver, coach, remind, endings, .. } = launch;
    let unfinished = saver.folder.as_deref().filter(|_| remind).and_then(folder::to_continue);
    if let Some(game) = &unfinished {
        writeln!(out, "{}: type continue to go on with it.", folder::reminder(game))?;
    }
    let mut console = Console::new(out);
    let (any, source) = match opening {
        Opening::Play(any) => (*any, None),
        Opening::Browse(_, Some(opened)) => (opened.session, Some(opened.source)),
        Opening::Browse(file, None) => match pick(&file, &mut console)? {
            Some(opened) => (opened.session, Some(opened.source)),
            None => return Ok(()),
        },
    };
    let mut play = |any, source, saver: &mut Saver, can_continue| {
        each_game!(any, session => {
            PlainGame { controller: Controller::new(session, source, &endings), saver, coach, can_continue, console: &mut console }.run()
        })
    };
    if play(any, source, &mut saver, unfinished.is_some())? == Exit::Continue
        && let Some(game) = unfinished
    {
        play(saver.adopt(game), None, &mut saver, false)?;
    }
    Ok(())
}

/// Lists the file's games and asks for one. `None` if the player leaves instead.
fn pick(file: &OpenFile, console: &mut Console) -> anyhow::Result<Option<Opened>> {
    super::games::list(file.collection.summaries().map(|game| (game, None)), false, console.out)?;
    let count = file.collection.count;
    writeln!(console.out, "Type a game's number, 1 to {count}, or quit.")?;
    while let Some(line) = console.read("Game")?.filter(|line| !console::is_quit(line)) {
        let number =
            line.parse().ok().context(format!("Give a number from 1 to {count}, or quit."));
        match number.and_then(|number| file.open(number)) {
            Ok(opened) => return Ok(Some(opened)),
            Err(why) => console.out.warn(&format!("{why:#}")),
        }
    }
    Ok(None)
}
