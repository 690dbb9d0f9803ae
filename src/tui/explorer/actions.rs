//! The explorer's keys, and what each one does.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::TreeSearch;

use super::folds::View;
use super::motion::Motion;
use super::state::Explorer;
use super::subject::Explored;
use crate::tui::input::Input;
use crate::tui::keys::Keys;

/// What a key does in the explorer.
#[derive(Clone, Copy)]
pub enum Action {
    Move(Motion),
    /// Search again with these settings.
    Search(TreeSearch),
    Show(View),
    /// Open every node, or go back to opening only what fits.
    ExpandAll,
    /// Start or stop taking steps automatically.
    PlayOrPause,
    /// Turn from the position of the computer's last move to the current one, or back.
    OtherPosition,
    /// Open a Monte Carlo search of the position.
    MonteCarlo,
    EditLeaf,
    Close,
}

/// The keys that work in `explorer` just now, in the order in which they are listed.
pub fn keys<G: Explored>(explorer: &Explorer<G>) -> Keys<Action> {
    let mut keys = stepping_keys(explorer);
    // A typed tree has one depth and one order, but its leaves can be edited.
    if G::IS_BARE {
        keys = with_exercise_keys(keys, explorer.is_stepping());
    } else {
        keys = with_search_keys(keys, explorer.subject.settings);
    }
    keys = with_viewing_keys(keys, explorer);
    with_leaving_keys(keys, explorer)
}

/// The keys that step through the search, and the one that switches its pruning.
#[rustfmt::skip]
fn stepping_keys<G: Explored>(explorer: &Explorer<G>) -> Keys<Action> {
    let search = explorer.subject.settings;
    let switched = Action::Search(search.with_pruning(!search.pruning()));
    let pruning_label = if search.pruning() { "pruning: on" } else { "pruning: off" };
    let play_label = if explorer.next_step_at.is_some() { "pause" } else { "play" };
    Keys::new()
        .key(Char('.'), Action::Move(Motion::StepOn), "step through the search").or(Char('>')).or(Char(' ')).bar("step")
        .key(Char('n'), Action::Move(Motion::NextCut), "go to the next cut-off").bar_if(search.pruning(), "next cut")
        .key(Char('p'), switched, "switch pruning on or off").bar(pruning_label)
        .key(Char('a'), Action::PlayOrPause, "step automatically, or pause").bar(play_label)
}

/// Adds to `keys` those that change the order and the depth of a game's `search`.
#[rustfmt::skip]
fn with_search_keys(keys: Keys<Action>, search: TreeSearch) -> Keys<Action> {
    let switched = Action::Search(search.with_ordering(!search.ordering()));
    let ordering_label = if search.ordering() { "ordering: on" } else { "ordering: off" };
    let shallower = Action::Search(search.with_depth(search.depth() - 1));
    let deeper = Action::Search(search.with_depth(search.depth() + 1));
    keys.key(Char('o'), switched, "switch move ordering on or off").bar(ordering_label)
        .keys(&[(Char('-'), shallower), (Char('+'), deeper)], "search one ply shallower, or deeper").or(Char('=')).bar("depth")
}

/// Adds to `keys` those that solve and edit a typed tree.
#[rustfmt::skip]
fn with_exercise_keys(keys: Keys<Action>, is_stepping: bool) -> Keys<Action> {
    let motion = if is_stepping { Motion::StopStepping } else { Motion::Rewind };
    let label = if is_stepping { "solve" } else { "start again" };
    keys.key(Char('s'), Action::Move(motion), "show the solution, or start again").bar(label)
        .key(Char('e'), Action::EditLeaf, "change a leaf's score; typing a number does too").bar("edit leaf")
}

/// Adds to `keys` those that move about the tree and change how it is shown.
#[rustfmt::skip]
fn with_viewing_keys<G: Explored>(keys: Keys<Action>, explorer: &Explorer<G>) -> Keys<Action> {
    let select = |arrow| Action::Move(Motion::Select(Input::Key(arrow)));
    let arrows = [Left, Up, Down, Right].map(|arrow| (arrow, select(arrow)));
    let (other_view, view_label) = match explorer.viewport.get().view {
        View::Drawing => (View::Outline, "outline"),
        View::Outline => (View::Drawing, "drawing"),
    };
    keys.key(Char(','), Action::Move(Motion::StepBack), "step back").or(Char('<')).bar_if(explorer.is_stepping(), "back")
        .keys(&arrows, "select a node").bar("select")
        .key(Char('v'), Action::Show(other_view), "show the tree as a drawing, or as an outline").bar(view_label)
        .key(Char('x'), Action::ExpandAll, "unfold every node, or only those that fit").bar("expand all")
        .key(Enter, Action::Move(Motion::Fold), "fold or unfold a node").bar("fold")
}

/// Adds to `keys` those that leave this tree: for another search, another position or the game.
#[rustfmt::skip]
fn with_leaving_keys<G: Explored>(mut keys: Keys<Action>, explorer: &Explorer<G>) -> Keys<Action> {
    if G::IS_BARE {
        return keys.key(Esc, Action::Close, "quit").or(Char('q')).or(Char('t')).bar("quit");
    }
    keys = keys.key(Char('m'), Action::MonteCarlo, "Monte Carlo tree search of this position").bar("mcts");
    if explorer.other_subject.is_some() {
        keys = keys.key(Char('w'), Action::OtherPosition, "show the last move's tree, or this position's").bar("other position");
    }
    if explorer.is_stepping() {
        keys.key(Char('q'), Action::Close, "back to the game").or(Char('t'))
            .key(Esc, Action::Move(Motion::StopStepping), "stop stepping").bar("stop")
    } else {
        keys.key(Esc, Action::Close, "back to the game").or(Char('q')).or(Char('t')).bar("close")
    }
}
