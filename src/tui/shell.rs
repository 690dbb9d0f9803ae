//! The stack of screens.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::canvas::Canvas;
use super::game;
use super::help::Help;
use super::input::{Event, Input, Targets};
use super::list::GameList;
use super::screen::{Flow, Screen, Shared};
use super::style::{BAD, Features, PLAIN};
use crate::app::App;
use crate::game::controller::AnyController;

/// The smallest window that can be played in.
const SMALLEST: Size = Size::new(40, 12);

/// The whole full-screen program, apart from the terminal.
pub struct Shell {
    /// The last is on top. They come first, so that they stop thinking before the app ends any bot.
    screens: Vec<Box<dyn Screen>>,
    shared: Shared,
    features: Features,
}

impl Shell {
    /// Opens the list of the app's file, if that has several games, and on top of it the `first` game.
    pub fn new(
        app: App,
        first: Option<AnyController>,
        features: Features,
        waker: Sender<Event>,
    ) -> Shell {
        let mut shared = Shared { theme: app.theme(), app, waker, size: SMALLEST };
        let file = shared.app.file.clone().filter(|file| file.games().count > 1);
        let list =
            file.map(|file| Box::new(GameList::of_file(file, None, &shared)) as Box<dyn Screen>);
        let screens =
            list.into_iter().chain(first.map(|any| game::screen(any, &mut shared))).collect();
        Shell { screens, shared, features }
    }

    /// Opens one screen.
    pub fn showing(
        screen: Box<dyn Screen>,
        app: App,
        features: Features,
        waker: Sender<Event>,
    ) -> Shell {
        Shell { screens: vec![screen], ..Shell::new(app, None, features, waker) }
    }

    /// Whether the window is too small to show a screen.
    fn is_cramped(&self) -> bool {
        self.shared.size.width < SMALLEST.width || self.shared.size.height < SMALLEST.height
    }

    /// Gives an input to the top screen, and breaks when the program should end.
    pub fn handle(&mut self, input: Input) -> ControlFlow<()> {
        if self.is_cramped() {
            return if input.command() == Some(KeyCode::Char('q')) {
                Break(())
            } else {
                Continue(())
            };
        }
        self.shared.app.warnings.clear();
        let Some(top) = self.screens.last_mut() else { return Break(()) };
        if let (Input::Alt(key), false) = (input, top.is_writing()) {
            self.handle(Input::Key(KeyCode::Esc))?;
            return self.handle(Input::Key(key));
        }
        let wants_help = input == Input::Key(KeyCode::F(1))
            || (input == Input::Key(KeyCode::Char('?')) && !top.is_writing());
        let flow = match wants_help.then(|| top.help()).flatten() {
            Some(page) => Flow::Open(Box::new(Help::new(page))),
            None => top.handle(input, &mut self.shared),
        };
        self.follow(flow)
    }

    /// Gives pasted text to the top screen.
    pub fn paste(&mut self, text: &str) {
        if let Some(flow) = self.screens.last_mut().map(|top| top.paste(text, &mut self.shared)) {
            let _ = self.follow(flow);
        }
    }

    /// Opens and closes screens as `flow` asks, and breaks when none is left.
    fn follow(&mut self, flow: Flow) -> ControlFlow<()> {
        let count = self.screens.len();
        let (kept, opened) = match flow {
            Flow::Stay => (count, None),
            Flow::Open(screen) => (count, Some(screen)),
            Flow::Close => (count - 1, None),
            Flow::PassOn(input) => {
                self.follow(Flow::Close)?;
                let is_wanted = self.screens.last().is_some_and(|top| top.has_prompt());
                return if is_wanted { self.handle(input) } else { Continue(()) };
            }
            Flow::Replace(screen) => (count - 1, Some(screen)),
            Flow::Start(screen) => (0, Some(screen)),
            Flow::Quit => (0, None),
        };
        self.screens.splice(kept.., opened);
        if self.screens.is_empty() { Break(()) } else { Continue(()) }
    }

    /// Brings the top screen up to `now`.
    pub fn advance(&mut self, now: Instant) {
        if let Some(top) = self.screens.last_mut() {
            top.advance(now, &mut self.shared);
        }
    }

    /// When the top screen next needs [`advance`](Self::advance).
    pub fn next_wake(&self) -> Option<Instant> {
        self.screens.last()?.next_wake()
    }

    /// Draws the top screen, over those below it if it is a dialog, and returns what can be clicked
    /// and where any caret is.
    pub fn draw(&mut self, buffer: &mut Buffer) -> (Targets, Option<Position>) {
        self.shared.size = buffer.area.as_size();
        let mut canvas = Canvas::new(buffer, self.features);
        canvas.theme = self.shared.theme;
        if self.is_cramped() {
            let notice = format!(
                "Enlarge the window to {}x{} to play. q quits.",
                SMALLEST.width, SMALLEST.height
            );
            canvas.paragraph(canvas.area(), &notice, PLAIN);
            return (canvas.finish(), None);
        }
        let lowest = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for (index, screen) in self.screens.iter().enumerate().skip(lowest) {
            canvas.is_covered = index + 1 < self.screens.len();
            screen.draw(&mut canvas);
        }
        let page = canvas.page();
        let lines: Vec<_> = self
            .shared
            .app
            .warnings
            .iter()
            .flat_map(|why| canvas.wrapped(why, page.width, BAD))
            .collect();
        canvas.lines_growing_up(
            Rect { y: page.bottom() - 1, height: 0, ..page },
            page.height / 2,
            lines,
        );
        let caret = canvas.caret;
        (canvas.finish(), caret)
    }

    /// Whether the top screen waits for a task or a timer.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_busy())
    }
}
