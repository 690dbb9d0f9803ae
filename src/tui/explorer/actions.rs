//! The keys of the tree explorer.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::TreeSearch;

use crate::tui::keys::Keys;

/// What a key does in the explorer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Navigate,
    StepOn,
    StepBack,
    Deeper,
    Shallower,
    Pruning,
    Ordering,
    OtherPosition,
    StopStepping,
    Close,
}

/// The keys, labelled for a search with these `settings`.
#[rustfmt::skip]
pub fn keys(settings: TreeSearch, is_stepping: bool, has_other: bool) -> Keys<Action> {
    let keys = Keys::new()
        .keys(&[(Char('.'), Action::StepOn)], "step through the search").or(Char('>')).bar("step")
        .key(Char('p'), Action::Pruning, "switch pruning").bar(if settings.pruning() { "pruning: on" } else { "pruning: off" })
        .key(Char('o'), Action::Ordering, "switch move ordering").bar(if settings.ordering() { "ordering: on" } else { "ordering: off" })
        .key(Char('+'), Action::Deeper, "search a ply deeper").or(Char('=')).bar("deeper")
        .key(Char('-'), Action::Shallower, "search a ply less").or(Char('_')).bar("shallower")
        .key(Char(','), Action::StepBack, "step back").or(Char('<')).bar("step back")
        .keys(&[(Up, Action::Navigate), (Down, Action::Navigate)], "select a node").bar("select")
        .keys(&[(Left, Action::Navigate), (Right, Action::Navigate)], "close and open it").or(Enter).bar("close, open")
        .key(Char('w'), Action::OtherPosition, "last move, or this position").bar_if(has_other, "other position");
    match is_stepping {
        true => keys.key(Char('q'), Action::Close, "back to the game").or(Char('t')).key(Esc, Action::StopStepping, "stop stepping").bar("stop stepping"),
        false => keys.key(Esc, Action::Close, "back to the game").or(Char('q')).or(Char('t')).bar("back"),
    }
}
