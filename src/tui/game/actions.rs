//! The keys of the game screen.

use crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};

use crate::play::session::Session;
use crate::play::settings::Seating;
use crate::tui::board::Board;
use crate::tui::keys::Keys;

/// What a key does on the game screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Cursor(KeyCode),
    Pick,
    Cancel,
    Again,
    Pause,
    Hurry,
    Review,
    Undo,
    Redo,
    Hint,
    Coach,
    Tree,
    New,
    Save,
    Turn,
    Draw,
    Resign,
    Quit,
}

/// The keys, with those that matter now in the bar.
#[rustfmt::skip]
pub fn keys<G: Board>(session: &Session<G>, paused: bool) -> Keys<Action> {
    let (is_choosing, is_over) = (session.awaits_human(), session.outcome().is_some());
    let arrows = if G::IS_WIDE { &[Left, Right][..] } else { &[Left, Up, Down, Right] };
    let arrows: Vec<_> = arrows.iter().map(|&arrow| (arrow, Action::Cursor(arrow))).collect();
    let keys = Keys::new()
        .keys(&arrows, "move the cursor").bar_if(is_choosing, "move")
        .key(Enter, Action::Pick, "pick (space too)").or(Char(' ')).bar_if(is_choosing, "pick")
        .note("mouse", "click, or drag a piece")
        .note("a-h 0-9", "type a move, then enter")
        .key(Esc, Action::Cancel, "cancel");
    let keys = match session.settings().seating {
        Seating::Watch if !is_over => {
            keys.key(Char('p'), Action::Pause, "pause, or go on").bar(if paused { "go on" } else { "pause" })
        }
        _ => keys
            .key(Char('p'), Action::Again, "play again, after a game")
            .bar_if(is_over, if session.puzzle.is_some() { "next puzzle" } else { "play again" }),
    };
    keys.key(Char('m'), Action::Hurry, "make the computer move now").bar_if(session.awaits_computer(), "move now")
        .key(Char('v'), Action::Review, "review the game").bar_if(is_over, "review")
        .key(Char('u'), Action::Undo, "undo").bar("undo")
        .key(Char('r'), Action::Redo, "redo")
        .key(Char('i'), Action::Hint, "hint").bar_if(is_choosing, "hint")
        .key(Char('t'), Action::Tree, "open the search tree").bar("tree")
        .key(Char('n'), Action::New, "new game or puzzle").bar("new")
        .key(Char('o'), Action::Coach, "coach: value every move").bar_if(is_choosing, "coach")
        .key(Char('s'), Action::Save, "save to a file")
        .key(Char('l'), Action::Turn, "turn the board round")
        .key(Char('='), Action::Draw, "offer a draw")
        .key(Char('z'), Action::Resign, "resign")
        .key(Char('q'), Action::Quit, "quit (ctrl-z suspends)").bar("quit")
}
