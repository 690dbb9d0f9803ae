//! The full-screen game.
//!
//! An input updates a [`Screen`]'s state, and the screen then draws itself from that state alone.
//! Slow work runs in tasks, which wake the loop when they have an answer.

mod ballot_list;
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
mod paste;
mod screen;
mod shell;
mod stats;
mod style;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod views;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

use crate::app::App;
use crate::app::open_game::AnyOpenGame;
use crate::lesson::typed::Typed;
use crate::preferences::theme::Theme;
use crate::storage::folder;
use input::{Event, Translator};
use shell::Shell;
use style::Features;
use terminal::Guard;

/// Plays on the whole terminal until the player quits, and puts the terminal back.
pub fn run(app: App, first: Option<AnyOpenGame>, ascii: bool) -> io::Result<()> {
    drive(ascii, |features, waker| Shell::new(app, first, features, waker))
}

/// Shows a typed tree on the whole terminal: in the explorer, or as a quiz.
pub fn run_tree(
    root: Typed,
    title: &str,
    pruning: bool,
    quiz: bool,
    theme: Option<&'static Theme>,
    ascii: bool,
) -> io::Result<()> {
    let app = App { theme, home: folder::location().ok(), ..App::default() };
    let screen = explorer::typed_screen(root, title, pruning, quiz);
    drive(ascii, |features, waker| Shell::showing(screen, app, features, waker))
}

/// Does the `work` of one input. If that outlasts a frame, as reading a long file or judging a
/// puzzle's answer can, another thread shows the `last` frame with a word of that. Later keys wait their turn.
fn patiently<T>(guard: &mut Guard, last: &Buffer, work: impl FnOnce() -> T) -> T {
    const FRAME: Duration = Duration::from_millis(30);
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if ended.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                let _ = guard.draw(|buffer| {
                    let area = buffer.area;
                    if area == last.area && !area.is_empty() {
                        *buffer = last.clone();
                        let notice = format!("{:<1$}", " Working...", area.width.into());
                        buffer.set_string(
                            0,
                            area.bottom() - 1,
                            notice,
                            ratatui::style::Style::reset(),
                        );
                    }
                    None
                });
            }
        });
        let _hangs_up_at_the_end = working;
        work()
    })
}

/// Feeds events to the shell that `open` makes, and draws it, until it ends.
fn drive(ascii: bool, open: impl FnOnce(Features, Sender<Event>) -> Shell) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("CLICOLOR").is_none_or(|value| value != "0");
    let eighths = std::env::var_os("TERM").is_none_or(|term| term != "linux");
    let mut shell = open(Features { colour, ascii, eighths }, sender.clone());
    let mut guard = Guard::enter(&sender)?;
    let mut translator = Translator::default();
    let (mut stale, mut frame) = (true, Buffer::default());
    loop {
        // Everything that is waiting is handled before a frame is drawn; with nothing waiting and
        // nothing changed, nothing is written.
        let event = match events.try_recv() {
            Ok(event) => event,
            Err(_) if stale => {
                shell.advance(Instant::now());
                guard.draw(|buffer| {
                    let (targets, caret) = shell.draw(buffer);
                    (translator.targets, frame) = (targets, buffer.clone());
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
            Event::Paste(text) => patiently(&mut guard, &frame, || shell.paste(&text)),
            Event::Terminal(event) => match translator.input(event) {
                Some(input) if patiently(&mut guard, &frame, || shell.handle(input)).is_break() => {
                    return Ok(());
                }
                Some(_) => {}
                None => continue,
            },
        }
        stale = true;
    }
}
