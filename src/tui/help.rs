//! The help: the rules and every key.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::board::Board;
use super::canvas::{Canvas, centred, wrapped};
use super::input::{Input, scrolled};
use super::screen::{Flow, Screen, Shared};
use super::theme::{ACCENT, MUTED, PLAIN, STRONG};

/// The keys of the game screen. The other views list theirs along the bottom.
const KEYS: [(&str, &str); 18] = [
    ("arrows", "move the cursor"),
    ("enter", "pick (space too)"),
    ("mouse", "click, or drag a piece"),
    ("a-h 0-9", "type a move, then enter"),
    ("esc", "cancel"),
    ("u r", "undo, redo"),
    ("i", "hint"),
    ("o", "coach: value every move"),
    ("t", "open the search tree"),
    ("v", "review the game"),
    ("m", "make the computer move now"),
    ("p", "play again; pause watching"),
    ("n", "new game or puzzle"),
    ("s", "save to a file"),
    ("l", "turn the board round"),
    ("z", "resign"),
    ("q", "quit (ctrl-z suspends)"),
    ("?", "this help"),
];

/// The help for one game, scrolled to some line.
pub struct Help {
    title: String,
    rules: Vec<String>,
    legend: &'static str,
    scroll: usize,
}

/// The help's box in a window of `size`.
fn frame(size: Size) -> Rect {
    centred(Rect::new(0, 0, size.width, size.height), Size::new(80, 30))
}

impl Help {
    /// The help for the rules of `position`.
    pub fn new<G: Board>(position: &G) -> Help {
        Help {
            title: format!("Help: {}", position.title()),
            rules: position.rules_text(),
            legend: G::legend(),
            scroll: 0,
        }
    }

    /// The text in a box of this size, and the furthest that it scrolls.
    fn lines(&self, frame: Rect) -> (Vec<Line<'static>>, usize) {
        let width = frame.width.saturating_sub(4);
        let mut lines = vec![Line::styled("Rules", STRONG)];
        lines.extend(self.rules.iter().flat_map(|rule| wrapped(rule, width, PLAIN)));
        lines.extend([Line::default(), Line::styled("Keys", STRONG)]);
        let rows = KEYS.len().div_ceil(if width >= 72 { 2 } else { 1 });
        let cell = |&(key, action): &(&str, &str)| {
            [Span::styled(format!("{key:<9}"), ACCENT), Span::raw(format!("{action:<28}"))]
        };
        lines.extend(
            (0..rows).map(|row| KEYS.iter().skip(row).step_by(rows).flat_map(cell).collect()),
        );
        lines.push(Line::default());
        lines.extend(wrapped(self.legend, width, MUTED));
        let furthest = lines.len().saturating_sub(frame.height.saturating_sub(2).into());
        (lines, furthest)
    }
}

impl Screen for Help {
    /// Scrolls or closes.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let (_, furthest) = self.lines(frame(shared.size));
        match input.command() {
            Some(Esc | Enter | Char('q' | '?' | ' ')) => return Flow::Close,
            Some(key) => self.scroll = scrolled(key, self.scroll.min(furthest), furthest),
            None => {}
        }
        Flow::Stay
    }

    /// Draws the box, with its keys on the bottom edge.
    fn draw(&self, canvas: &mut Canvas) {
        let most = frame(canvas.area().as_size());
        let (lines, furthest) = self.lines(most);
        let area = centred(most, Size::new(most.width, lines.len() as u16 + 2));
        let inside = canvas.panel(area, &self.title);
        canvas.lines(inside, lines.into_iter().skip(self.scroll.min(furthest)));
        let keys = [("↑↓", "scroll", Down), ("esc", "close", Esc)];
        canvas.edge_keys(area, &keys[usize::from(furthest == 0)..]);
    }
}
