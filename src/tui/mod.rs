//! The full-screen game.
//!
//! An input updates a [`Screen`](screen::Screen)'s state, and the screen then draws itself from that
//! state alone. Slow work runs in tasks, which wake the loop of `main_loop.rs` when they have an answer.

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
mod main_loop;
mod new_game;
mod paste;
mod position_list;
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

use crate::app::App;
use crate::app::open_game::AnyOpenGame;
use crate::classroom::tree_position::TreePosition;
use crate::preferences::theme::Theme;
use crate::storage::folder;
use shell::Shell;

/// Plays on the whole terminal until the player quits, and puts the terminal back. With `ascii`, no
/// other characters are drawn.
pub fn run(app: App, first: Option<AnyOpenGame>, ascii: bool) -> io::Result<()> {
    main_loop::run(ascii, |features, waker| Shell::new(app, first, features, waker))
}

/// Shows a tree that the user has typed, on the whole terminal: in the explorer, or as a `quiz`.
pub fn run_tree(
    root: TreePosition,
    title: &str,
    pruning: bool,
    quiz: bool,
    theme: Option<&'static Theme>,
    ascii: bool,
) -> io::Result<()> {
    let app = App { theme, home: folder::location().ok(), ..App::default() };
    let screen = explorer::typed_screen(root, title, pruning, quiz);
    main_loop::run(ascii, |features, waker| Shell::showing(screen, app, features, waker))
}
