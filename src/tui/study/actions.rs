//! The keys of the study view, and what can be clicked in it.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, Right, Tab, Up,
};

use super::Page;
use crate::game::study::Step;
use crate::tui::input::Input;
use crate::tui::keys::Keys;
use crate::tui::screen::Shown;

/// What a key does in the study.
#[derive(Clone, Copy)]
pub enum Action {
    Step(Step),
    PlayOn,
    Retry,
    Better,
    Why,
    Engine,
    /// Choose the engine's line above, or below.
    Choose(KeyCode),
    Follow,
    Move,
    Cursor(KeyCode),
    Pick,
    Cancel,
    Promote,
    Delete,
    Comment,
    Mark,
    Save,
    Details,
    Search,
    Tree,
    Turn,
    Leave,
    Quit,
}

/// What a click is on.
#[derive(Clone, Copy)]
pub enum Click {
    /// This move of the sheet.
    Move(usize),
    /// The graph, after this many plies.
    Ply(usize),
    /// This one of the engine's lines.
    Line(usize),
}

impl Click {
    /// The click as an item of one list, in which the three kinds take turns.
    pub fn input(self) -> Input {
        Input::Item(match self {
            Click::Move(index) => 3 * index,
            Click::Ply(plies) => 3 * plies + 1,
            Click::Line(index) => 3 * index + 2,
        })
    }

    /// The click that became this `item`.
    pub fn of(item: usize) -> Click {
        [Click::Move, Click::Ply, Click::Line][item % 3](item / 3)
    }
}

impl<G: Shown> Page<'_, G> {
    /// The keys, with those that matter now in the bar. Of two rows with one key, the first has it.
    #[rustfmt::skip]
    pub(super) fn keys(&self) -> Keys<Action> {
        let (view, study, record) = (self.view, self.study, &self.session.record);
        let is_entering = view.is_moving || !view.entry.picked.is_empty();
        if is_entering {
            let arrows = [Left, Up, Down, Right].map(|arrow| (arrow, Action::Cursor(arrow)));
            return Keys::new()
                .keys(&arrows, "move the cursor").bar("move")
                .key(Enter, Action::Pick, "pick (space too)").or(Char(' ')).bar("pick")
                .key(Esc, Action::Cancel, "cancel, or step again").or(Char('m')).bar("done");
        }
        let (step, mistake) = (Action::Step, study.mistake(study.node()));
        let is_variation = study.variation_head(record).is_some();
        let has_choice = record.alternatives(study.node()).len() > 1 || record.children(study.node()).len() > 1;
        let is_calm = mistake.is_none() && !view.is_engine_on;
        let keys = Keys::new().keys(&[(Left, step(Step::Back)), (Right, step(Step::Next))], "a move back, or on").or(Char(' ')).bar("step");
        let keys = if view.is_engine_on {
            keys.keys(&[(Up, Action::Choose(Up)), (Down, Action::Choose(Down))], "choose an engine line").bar("choose")
                .key(Enter, Action::Follow, "step into that line").bar("step in")
                .key(Char('i'), Action::Engine, "switch the engine off").bar("engine off")
                .key(Char('p'), Action::PlayOn, "play on from here").bar("play on")
        } else {
            keys.keys(&[(Up, step(Step::PreviousMistake)), (Down, step(Step::NextMistake))], "jump between mistakes").bar("mistakes")
                .key(Enter, Action::PlayOn, "play on from here").or(Char('p')).bar_if(is_calm, "play on")
        };
        let keys = keys
            .key(Char('r'), Action::Retry, "retry: play this move again").bar_if(mistake.is_some(), "retry")
            .key(Char('y'), Action::Better, "step into the better line").bar_if(mistake.is_some(), "better")
            .key(Char('w'), Action::Why, "step into the punishment").bar_if(mistake.is_some_and(|it| it.punished.len() > 1), "why")
            .key(Char('o'), step(Step::Out), "out of this variation").bar_if(is_variation, "out")
            .key(Tab, step(Step::Alternative), "into the next variation").bar_if(has_choice, "variation");
        let keys = if view.is_engine_on { keys } else { keys.key(Char('i'), Action::Engine, "the engine's best lines").bar("engine") };
        let keys = keys
            .key(Char('m'), Action::Move, "move, with the cursor").bar("move")
            .note("a-h 0-9", "type a move; or click one")
            .keys(&[(Home, step(Step::First)), (End, step(Step::Last))], "the start, or the end")
            .key(Char('j'), step(Step::MainLine), "back to the main line").or(Backspace)
            .key(Char('+'), Action::Promote, "promote this variation").bar_if(is_variation, "promote")
            .key(Char('z'), Action::Delete, "delete from this move on").or(Delete)
            .key(Char('n'), Action::Comment, "write a comment").bar("comment")
            .key(Char('!'), Action::Mark, "mark: ! ? !! ?? !? ?!")
            .key(Char('s'), Action::Save, "save to a file").bar("save")
            .key(Char('k'), Action::Details, "FEN, tags and whole comment").bar("FEN")
            .note("paste", "study a FEN or PDN")
            .key(Char('/'), Action::Search, "games with this position")
            .key(Char('t'), Action::Tree, "open the search tree")
            .key(Char('l'), Action::Turn, "turn the board round");
        match study.source {
            Some(_) => keys.key(Char('q'), Action::Quit, "quit").key(Esc, Action::Leave, "leave this game").bar("back"),
            None => keys.key(Esc, Action::Leave, "back to the game").or(Char('q')).or(Char('v')).bar("back"),
        }
    }
}
