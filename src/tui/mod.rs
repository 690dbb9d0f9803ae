//! The full-screen game.
//!
//! An input updates a [`Screen`]'s state, and the screen then draws itself from that state alone.
//! Slow work runs in tasks, which wake the loop when they have an answer.

mod board;
mod canvas;
mod editor;
mod escape;
mod explorer;
mod field;
mod game;
mod help;
mod input;
mod keys;
mod layout;
mod list;
mod new_game;
mod screen;
mod shell;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Instant;

use crate::desk::Desk;
use crate::game::controller::AnyController;
use crate::lesson::typed::Typed;
use input::{Event, Translator};
use shell::Shell;
use terminal::Guard;
use theme::Theme;

/// Plays on the whole terminal until the player quits, and puts the terminal back.
pub fn run(desk: Desk, first: Option<AnyController>, ascii: bool) -> io::Result<()> {
    drive(ascii, |theme, waker| Shell::new(desk, first, theme, waker))
}

/// Shows a typed tree on the whole terminal: in the explorer, or as a quiz.
pub fn run_tree(
    root: Typed,
    title: &str,
    pruning: bool,
    quiz: bool,
    ascii: bool,
) -> io::Result<()> {
    let screen = explorer::typed_screen(root, title, pruning, quiz);
    drive(ascii, |theme, waker| Shell::showing(screen, Desk::default(), theme, waker))
}

/// Feeds events to the shell that `open` makes, and draws it, until it ends.
fn drive(ascii: bool, open: impl FnOnce(Theme, Sender<Event>) -> Shell) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("CLICOLOR").is_none_or(|value| value != "0");
    let eighths = std::env::var_os("TERM").is_none_or(|term| term != "linux");
    let mut shell = open(Theme { colour, ascii, eighths }, sender.clone());
    let mut guard = Guard::enter(&sender)?;
    let mut translator = Translator::default();
    let mut stale = true;
    loop {
        // Everything that is waiting is handled before a frame is drawn; with nothing waiting and
        // nothing changed, nothing is written.
        let event = match events.try_recv() {
            Ok(event) => event,
            Err(_) if stale => {
                shell.advance(Instant::now());
                guard.draw(|buffer| {
                    let (targets, caret) = shell.draw(buffer);
                    translator.targets = targets;
                    caret
                })?;
                stale = false;
                continue;
            }
            Err(_) => match shell
                .next_wake()
                .map(|at| events.recv_timeout(at.saturating_duration_since(Instant::now())))
            {
                Some(Ok(event)) => event,
                Some(Err(RecvTimeoutError::Timeout)) => Event::Wake,
                Some(Err(RecvTimeoutError::Disconnected)) => Event::Closed,
                None => events.recv().unwrap_or(Event::Closed),
            },
        };
        match event {
            Event::Closed => return Ok(()),
            Event::Wake => {}
            Event::Signal(signal) => {
                // Any bot ends with the screens.
                drop(shell);
                return guard.obey(signal);
            }
            Event::Suspend => guard.suspend()?,
            Event::Repaint => guard.wipe()?,
            Event::Paste(text) => shell.paste(&text),
            Event::Terminal(event) => match translator.input(event) {
                Some(input) if shell.handle(input).is_break() => return Ok(()),
                Some(_) => {}
                None => continue,
            },
        }
        stale = true;
    }
}
