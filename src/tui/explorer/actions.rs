//! The keys of the tree explorer.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::TreeSearch;

use super::folds::View;
use crate::tui::keys::Keys;

/// What a key does in the explorer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Navigate,
    Fold,
    ExpandAll,
    OtherView,
    StepOn,
    StepBack,
    NextCut,
    Play,
    Deeper,
    Shallower,
    Pruning,
    Ordering,
    OtherPosition,
    StopStepping,
    Close,
}

/// What decides which keys there are, and their labels.
pub struct Situation {
    pub settings: TreeSearch,
    pub view: View,
    pub is_stepping: bool,
    pub is_playing: bool,
    pub has_other: bool,
    /// Whether the tree was typed, and so has one depth and one order.
    pub is_bare: bool,
}

/// What the marks in the explorer mean.
pub const LEGEND: &str = "▲ MAX moves, and ▼ MIN. = is exact, ≤ and ≥ are bounds, ✗ was cut, and + has more below. \
    α is what MAX is already sure of, and β what MIN is. The best line is green, or has a ★. \
    While stepping, △ and ▽ are not reached yet, and plain minimax shows its best score so far in brackets.";

/// The keys in this situation.
#[rustfmt::skip]
pub fn keys(now: &Situation) -> Keys<Action> {
    let pruning = now.settings.pruning();
    let mut keys = Keys::new()
        .key(Char('.'), Action::StepOn, "step through the search").or(Char('>')).or(Char(' ')).bar("step")
        .key(Char('n'), Action::NextCut, "go to the next cut-off").bar_if(pruning, "next cut")
        .key(Char('p'), Action::Pruning, "switch pruning").bar(if pruning { "pruning: on" } else { "pruning: off" })
        .key(Char('a'), Action::Play, "play the steps, or pause").bar(if now.is_playing { "pause" } else { "play" });
    if !now.is_bare {
        keys = keys
            .key(Char('o'), Action::Ordering, "switch move ordering").bar(if now.settings.ordering() { "ordering: on" } else { "ordering: off" })
            .keys(&[(Char('-'), Action::Shallower), (Char('+'), Action::Deeper)], "search a ply less, or more").or(Char('=')).bar("depth");
    }
    let keys = keys
        .key(Char(','), Action::StepBack, "step back").or(Char('<')).bar_if(now.is_stepping, "back")
        .keys(&[Left, Up, Down, Right].map(|arrow| (arrow, Action::Navigate)), "select a node").bar("select")
        .key(Char('v'), Action::OtherView, "drawing or outline").bar(if now.view == View::Drawn { "outline" } else { "drawing" })
        .key(Char('x'), Action::ExpandAll, "expand all, or fit again").bar("expand all")
        .key(Enter, Action::Fold, "fold or unfold a node").bar("fold");
    let keys = match now.has_other {
        true => keys.key(Char('w'), Action::OtherPosition, "last move, or this position").bar("other position"),
        false => keys,
    };
    let (leave, label) = if now.is_bare { ("quit", "quit") } else { ("back to the game", "close") };
    match now.is_stepping {
        true => keys.key(Char('q'), Action::Close, leave).or(Char('t')).key(Esc, Action::StopStepping, "stop stepping").bar("stop"),
        false => keys.key(Esc, Action::Close, leave).or(Char('q')).or(Char('t')).bar(label),
    }
}
