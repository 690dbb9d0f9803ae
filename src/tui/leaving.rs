//! The question that is asked before unsaved work is lost.

use crossterm::event::KeyCode::{Char, Esc};
use ratatui::layout::Size;

use super::canvas::{Canvas, centred};
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::theme::NOTICE;

/// A dialog that holds back what a screen has asked for.
pub struct Leaving(pub Option<Flow>);

/// The keys, and whether each says to leave.
fn keys() -> Keys<bool> {
    Keys::new().key(Char('y'), true, "").bar("leave").key(Char('n'), false, "").or(Esc).bar("stay")
}

impl Screen for Leaving {
    /// Lets the request go ahead, or drops it.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        match keys().action(input) {
            Some(true) => self.0.take().map_or(Flow::Close, |flow| Flow::Confirmed(Box::new(flow))),
            Some(false) => Flow::Close,
            None => Flow::Stay,
        }
    }

    /// Draws the question.
    fn draw(&self, canvas: &mut Canvas) {
        let area = centred(canvas.area(), Size::new(44, 6));
        let inside = canvas.panel(area, "Unsaved work");
        let text = "Your changes to this game are not saved. Leave without them? To keep them, stay and press s.";
        canvas.paragraph(inside, text, NOTICE);
        canvas.edge_keys(area, &keys().own_hints());
    }

    /// It explains itself.
    fn help(&self) -> Option<HelpPage> {
        None
    }

    /// The game shows around it.
    fn is_dialog(&self) -> bool {
        true
    }
}
