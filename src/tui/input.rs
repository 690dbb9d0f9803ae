//! From what the terminal reports to what the player meant.

use crossterm::event::{
    Event as Raw, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use crate::control::word::Word;
use crate::game::study::Step;

/// What wakes the main loop.
pub enum Event {
    Terminal(Raw),
    /// Pasted text, which is never taken for commands.
    Paste(String),
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
    Suspend,
    Repaint,
    /// A task has an answer, or a moment that a screen waits for has come.
    Wake,
    /// There will be no more input.
    Closed,
}

impl Event {
    /// Wraps a terminal event. Ctrl-C, Ctrl-Z and Ctrl-L mean the same in every view.
    pub fn of(raw: Raw) -> Event {
        match raw
            .as_key_press_event()
            .filter(|key| key.modifiers == KeyModifiers::CONTROL)
            .map(|key| key.code)
        {
            Some(KeyCode::Char('c')) => Event::Closed,
            Some(KeyCode::Char('z')) => Event::Suspend,
            Some(KeyCode::Char('l')) => Event::Repaint,
            _ if raw.is_resize() => Event::Wake,
            _ => raw
                .as_paste_event()
                .map(|text| Event::Paste(text.trim().into()))
                .unwrap_or(Event::Terminal(raw)),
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
    /// A click on a move or on the graph of a study.
    Step(Step),
    /// The wheel, as the arrow key that it stands for in a list.
    Wheel(KeyCode),
}

impl Input {
    /// The key as a command: letters in lower case, and the wheel as arrows.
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
    /// The input that `event` stands for, if any.
    ///
    /// A frame has a few dozen targets, so a click is found by scanning them: O(t) time, O(1) space.
    pub fn input(&mut self, event: Raw) -> Option<Input> {
        match event {
            // Windows reports releases too.
            Raw::Key(key) if key.kind == KeyEventKind::Release => None,
            Raw::Key(key) => match (key.modifiers - KeyModifiers::SHIFT, key.code) {
                (KeyModifiers::CONTROL, KeyCode::Char('j')) => Some(Input::Key(KeyCode::Enter)),
                (KeyModifiers::CONTROL, KeyCode::Char('h')) => Some(Input::Key(KeyCode::Backspace)),
                (KeyModifiers::CONTROL, code) => Some(Input::Control(code)),
                (KeyModifiers::ALT, code) => Some(Input::Alt(code)),
                (_, code) => Some(Input::Key(code)),
            },
            Raw::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let under = self
                    .targets
                    .iter()
                    .rev()
                    .find(|(area, _)| area.contains(at))
                    .map(|&(_, input)| input);
                match (mouse.kind, self.pressed, under) {
                    (MouseEventKind::Down(MouseButton::Left), ..) => {
                        self.pressed = under;
                        under
                    }
                    // Letting go over another square finishes a drag.
                    (MouseEventKind::Up(_), Some(Input::Spot(from)), Some(Input::Spot(to)))
                        if from != to =>
                    {
                        Some(Input::Dropped(to))
                    }
                    (MouseEventKind::Down(MouseButton::Right), ..) => {
                        Some(Input::Key(KeyCode::Esc))
                    }
                    (MouseEventKind::ScrollUp, ..) => Some(Input::Wheel(KeyCode::Up)),
                    (MouseEventKind::ScrollDown, ..) => Some(Input::Wheel(KeyCode::Down)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// The index that a list key leads to from `index`, in a list whose last index is `last`.
pub fn scrolled(key: KeyCode, index: usize, last: usize) -> usize {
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
