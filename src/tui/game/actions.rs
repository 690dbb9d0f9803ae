//! The keys of the game screen.

use crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};

use super::GameScreen;
use crate::game::draw::is_going_round;
use crate::game::settings::{Rematch, Seating};
use crate::game::words::Word;
use crate::tui::keys::Keys;
use crate::tui::screen::Shown;

/// What a key does on the game screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Cursor(KeyCode),
    Pick,
    Cancel,
    Rematch(Rematch),
    Continue,
    Saved,
    Help,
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

impl Action {
    /// The action of a typed word, if it has one on the screen.
    pub fn of(word: Word) -> Option<Action> {
        Some(match word {
            Word::Hint => Action::Hint,
            Word::Coach => Action::Coach,
            Word::Undo => Action::Undo,
            Word::Redo => Action::Redo,
            Word::Review => Action::Review,
            Word::Save => Action::Save,
            Word::Draw => Action::Draw,
            Word::Resign => Action::Resign,
            Word::Again => Action::Rematch(Rematch::Same),
            Word::Swap => Action::Rematch(Rematch::Swapped),
            Word::Harder => Action::Rematch(Rematch::Harder),
            Word::Continue => Action::Continue,
            Word::Help => Action::Help,
            Word::Quit => Action::Quit,
            Word::Board => Action::Cancel,
            Word::Moves => return None,
        })
    }
}

impl<G: Shown> GameScreen<G> {
    /// The keys, with those that matter now in the bar.
    #[rustfmt::skip]
    pub(super) fn keys(&self) -> Keys<Action> {
        let (session, settings) = (self.session(), self.session().settings());
        let (is_choosing, is_over) = (session.awaits_human(), session.outcome().is_some());
        let has_ended = is_over && session.puzzle.is_none();
        let arrows = if G::IS_WIDE { &[Left, Right][..] } else { &[Left, Up, Down, Right] };
        let arrows: Vec<_> = arrows.iter().map(|&arrow| (arrow, Action::Cursor(arrow))).collect();
        let keys = Keys::new()
            .key(Char('k'), Action::Continue, "continue an unfinished game").bar_if(self.unfinished().is_some(), "continue")
            .key(Char('='), Action::Draw, "offer a draw").bar_if(is_going_round(session), "draw")
            .keys(&arrows, "move the cursor").bar_if(is_choosing, "move")
            .key(Enter, Action::Pick, "pick (space too)").or(Char(' ')).bar_if(is_choosing, "pick")
            .note("mouse", "click, or drag a piece")
            .note("a-h 0-9", "type a move, then enter")
            .key(Esc, Action::Cancel, "cancel")
            .key(Char('w'), Action::Rematch(Rematch::Swapped), "rematch, sides swapped").bar_if(has_ended && settings.you().is_some(), "swap")
            .key(Char('v'), Action::Review, "review the game").bar_if(has_ended, "review").bar_if(self.controller.can_return(), "study")
            .key(Char('+'), Action::Rematch(Rematch::Harder), "rematch, a level up").bar_if(has_ended && settings.next_level().is_some(), "up");
        let keys = match (settings.seating, &session.puzzle) {
            (Seating::Watch, _) if !is_over => keys.key(Char('p'), Action::Pause, "pause, or go on").bar(if self.paused { "go on" } else { "pause" }),
            (_, Some(_)) => keys.key(Char('p'), Action::Rematch(Rematch::Same), "next puzzle").bar(if is_over || session.is_solved() { "next puzzle" } else { "skip" }),
            _ => keys.key(Char('p'), Action::Rematch(Rematch::Same), "play again").bar_if(is_over, "play again"),
        };
        keys.key(Char('m'), Action::Hurry, "make the computer move now").bar_if(session.awaits_computer(), "move now")
            .key(Char('u'), Action::Undo, "undo").bar("undo")
            .key(Char('r'), Action::Redo, "redo")
            .key(Char('i'), Action::Hint, "hint").bar_if(is_choosing, "hint")
            .key(Char('t'), Action::Tree, "open the search tree").bar("tree")
            .key(Char('n'), Action::New, "new game, puzzle or set-up").bar("new")
            .key(Char('o'), Action::Coach, "coach: value every move").bar_if(is_choosing, "coach")
            .key(Char('y'), Action::Saved, "your saved games").bar_if(is_over, "your games")
            .key(Char('s'), Action::Save, "save to a file")
            .key(Char('l'), Action::Turn, "turn the board round")
            .key(Char('z'), Action::Resign, "resign")
            .key(Char('q'), Action::Quit, "quit (ctrl-z suspends)").bar("quit")
    }
}
