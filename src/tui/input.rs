//! From what the terminal reports to what the player meant.

use crossterm::event::{
    Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use crate::control::word::Word;
use crate::game::study::Step;

/// What wakes the main loop.
pub enum Event {
    /// A key or the mouse.
    Terminal(TerminalEvent),
    /// Pasted text, which is never taken for commands.
    Paste(String),
    /// The system has asked the program to end, with the signal of this number.
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
    /// The program is to hand the terminal back to the shell for a while.
    Suspend,
    /// The whole screen is to be written again.
    Repaint,
    /// A task has an answer, or a moment that a screen waits for has come.
    Wake,
    /// There will be no more input.
    Closed,
}

impl Event {
    /// The event that the terminal's `event` stands for. Ctrl-C, Ctrl-Z and Ctrl-L mean the same in
    /// every view.
    pub fn of(event: TerminalEvent) -> Event {
        if let Some(key) = event.as_key_press_event()
            && key.modifiers == KeyModifiers::CONTROL
        {
            match key.code {
                KeyCode::Char('c') => return Event::Closed,
                KeyCode::Char('z') => return Event::Suspend,
                KeyCode::Char('l') => return Event::Repaint,
                _ => {}
            }
        }
        match event {
            TerminalEvent::Resize(..) => Event::Wake,
            TerminalEvent::Paste(text) => Event::Paste(text.trim().into()),
            other => Event::Terminal(other),
        }
    }
}

/// A place that the cursor can be on: a square's file and row, or a hole's index and side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub column: u8,
    pub row: u8,
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    /// A key with Ctrl held.
    Control(KeyCode),
    /// A key with Alt held, or straight after Esc: a terminal sends the same for both.
    Alt(KeyCode),
    /// A click on a square or a hole.
    Spot(Spot),
    /// A drag that ended on another square than it began on.
    Dropped(Spot),
    /// A click on this item of a list.
    Item(usize),
    /// A click on this one of a prompt's suggestions.
    Choice(usize),
    /// A click on a word of the bar or a menu.
    Word(Word),
    /// A choice from a list, as the word and the number that ask for it.
    Numbered(Word, usize),
    /// A click on a move or on the graph of a study.
    Step(Step),
    /// The wheel, as the arrow key that it stands for in a list.
    Wheel(KeyCode),
}

impl Input {
    /// The key to look up in a view's table of keys, if this input is a key. Letters are put in lower
    /// case, and the wheel counts as the arrows.
    pub fn command(self) -> Option<KeyCode> {
        match self {
            Input::Key(KeyCode::Char(letter)) => Some(KeyCode::Char(letter.to_ascii_lowercase())),
            Input::Key(key) | Input::Wheel(key) => Some(key),
            _ => None,
        }
    }
}

/// The clickable areas of a frame, and what a click on each means. Later ones lie on top.
pub type Targets = Vec<(Rect, Input)>;

/// Turns terminal events into inputs.
#[derive(Default)]
pub struct Translator {
    pub targets: Targets,
    /// What the mouse button went down on.
    pressed: Option<Input>,
}

impl Translator {
    /// The input that the terminal's `event` stands for, if any.
    pub fn input(&mut self, event: TerminalEvent) -> Option<Input> {
        match event {
            // Windows reports releases too.
            TerminalEvent::Key(key) if key.kind == KeyEventKind::Release => None,
            TerminalEvent::Key(key) => Some(key_input(key)),
            TerminalEvent::Mouse(mouse) => self.mouse_input(mouse),
            _ => None,
        }
    }

    /// The input that an action of the `mouse` stands for, if any. A right click is Esc.
    fn mouse_input(&mut self, mouse: MouseEvent) -> Option<Input> {
        let pointed_at = self.target_at(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.pressed = pointed_at;
                pointed_at
            }
            MouseEventKind::Up(_) => {
                // Letting go over another square finishes a drag.
                let Some(Input::Spot(from)) = self.pressed else { return None };
                let Some(Input::Spot(to)) = pointed_at else { return None };
                if from == to { None } else { Some(Input::Dropped(to)) }
            }
            MouseEventKind::Down(MouseButton::Right) => Some(Input::Key(KeyCode::Esc)),
            MouseEventKind::ScrollUp => Some(Input::Wheel(KeyCode::Up)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(KeyCode::Down)),
            _ => None,
        }
    }

    /// What a click at `position` means: the input of the topmost target there, if there is one.
    fn target_at(&self, position: Position) -> Option<Input> {
        let &(_, input) = self.targets.iter().rfind(|(area, _)| area.contains(position))?;
        Some(input)
    }
}

/// The input that a pressed `key` stands for. Shift makes no difference, beyond the letter it gives.
fn key_input(key: KeyEvent) -> Input {
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    if modifiers == KeyModifiers::CONTROL {
        // Some terminals send Ctrl-J for Enter, and Ctrl-H for Backspace.
        match key.code {
            KeyCode::Char('j') => Input::Key(KeyCode::Enter),
            KeyCode::Char('h') => Input::Key(KeyCode::Backspace),
            code => Input::Control(code),
        }
    } else if modifiers == KeyModifiers::ALT {
        Input::Alt(key.code)
    } else {
        Input::Key(key.code)
    }
}

/// The index that `key` leads to from `index`, in a list whose last index is `last`. Up, Down, the
/// page keys, Home and End move through a list, and other keys do not.
pub fn scrolled(key: KeyCode, index: usize, last: usize) -> usize {
    /// How many items a page key moves by.
    const PAGE: usize = 10;

    let target = match key {
        KeyCode::Up => index.saturating_sub(1),
        KeyCode::Down => index + 1,
        KeyCode::PageUp => index.saturating_sub(PAGE),
        KeyCode::PageDown => index + PAGE,
        KeyCode::Home => 0,
        KeyCode::End => last,
        _ => index,
    };
    target.min(last)
}
