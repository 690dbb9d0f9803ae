//! The stack of screens.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, wrapped};
use super::game::GameScreen;
use super::help::Help;
use super::input::{Event, Input, Targets};
use super::leaving::Leaving;
use super::picker::Picker;
use super::screen::{Flow, Screen, Shared};
use super::theme::{BAD, PLAIN, Theme};
use crate::game::any::{AnySession, each_game};
use crate::game::controller::Controller;
use crate::game::store::Store;
use crate::game::study::Source;
use crate::launch::{Launch, Opened, Opening};

/// The smallest window that can be played in.
const SMALLEST: Size = Size::new(40, 12);

/// The whole full-screen program, apart from the terminal.
pub struct Shell {
    /// The last is on top.
    screens: Vec<Box<dyn Screen>>,
    shared: Shared,
    theme: Theme,
}

impl Shell {
    /// Opens the first screens.
    pub fn new(launch: Launch, theme: Theme, waker: Sender<Event>) -> Shell {
        let Launch { opening, saver, endings, coach, remind, warnings } = launch;
        let mut shell = Shell {
            screens: Vec::new(),
            shared: Shared {
                saver,
                endings,
                waker,
                coach,
                file: None,
                size: SMALLEST,
                warnings,
                remind,
            },
            theme,
        };
        match opening {
            Opening::Play(any) => shell.push_game(*any, None),
            Opening::Browse(file, opened) => {
                let file = Arc::new(file);
                shell.shared.file = Some(Arc::clone(&file));
                if file.collection.count > 1 {
                    shell.screens.push(Box::new(Picker::new(file, None, &shell.shared)));
                }
                opened
                    .into_iter()
                    .for_each(|game| shell.push_game(game.session, Some(game.source)));
            }
        }
        shell
    }

    /// Opens one screen that has no game to save.
    pub fn showing(screen: Box<dyn Screen>, theme: Theme, waker: Sender<Event>) -> Shell {
        let (saver, endings, warnings) = Default::default();
        let shared = Shared {
            saver,
            endings,
            waker,
            coach: false,
            file: None,
            size: SMALLEST,
            warnings,
            remind: false,
        };
        Shell { screens: vec![screen], shared, theme }
    }

    /// Puts the screen of a game on top.
    fn push_game(&mut self, any: AnySession, source: Option<Source>) {
        self.screens.push(each_game!(any, session => {
            Box::new(GameScreen::new(Controller::new(session, source, &self.shared.endings), &mut self.shared))
        }));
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
        self.shared.warnings.clear();
        let Some(top) = self.screens.last_mut() else { return Break(()) };
        let wants_help = input == Input::Key(KeyCode::F(1))
            || (input == Input::Key(KeyCode::Char('?')) && !top.is_writing());
        let help = wants_help.then(|| top.help()).flatten();
        let flow = help.map_or_else(
            || top.handle(input, &mut self.shared),
            |page| Flow::Open(Box::new(Help::new(page))),
        );
        let closed = match flow {
            Flow::Close => &self.screens[self.screens.len() - 1..],
            Flow::Start(_) | Flow::Resume(_) | Flow::Quit => &self.screens[..],
            _ => &[],
        };
        let must_ask = closed.iter().any(|screen| screen.has_unsaved_work());
        self.follow(if must_ask { Flow::Open(Box::new(Leaving(Some(flow)))) } else { flow });
        if self.screens.is_empty() { Break(()) } else { Continue(()) }
    }

    /// Opens and closes screens as `flow` asks.
    fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay => {}
            Flow::Confirmed(flow) => {
                self.screens.pop();
                self.follow(*flow);
            }
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Close => drop(self.screens.pop()),
            Flow::Start(any) => {
                self.shared.saver.next_game();
                self.screens.clear();
                self.push_game(*any, None);
            }
            Flow::Resume(game) => {
                let any = self.shared.saver.adopt(*game);
                self.screens.clear();
                self.push_game(any, None);
            }
            Flow::Study(opened) => {
                let Opened { session, source } = *opened;
                self.shared.saver.next_game();
                self.push_game(session, Some(source));
            }
            Flow::Quit => self.screens.clear(),
        }
    }

    /// Gives pasted text to the top screen.
    pub fn paste(&mut self, text: &str) {
        if let Some(top) = self.screens.last_mut() {
            top.paste(text, &mut self.shared);
        }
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

    /// Draws the top screen, over those below it if it is a dialog, and returns what can be clicked.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Targets {
        self.shared.size = buffer.area.as_size();
        let mut canvas = Canvas::new(buffer, self.theme);
        if self.is_cramped() {
            let notice = format!(
                "Enlarge the window to {}x{} to play. q quits.",
                SMALLEST.width, SMALLEST.height
            );
            canvas.paragraph(canvas.area(), &notice, PLAIN);
            return canvas.finish();
        }
        let lowest = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[lowest..] {
            canvas.forget_targets();
            screen.draw(&mut canvas);
        }
        let page = canvas.page();
        let lines: Vec<_> = self
            .shared
            .warnings
            .iter()
            .flat_map(|why| wrapped(&canvas.allowed(why), page.width, BAD))
            .collect();
        canvas.lines_growing_up(
            Rect { y: page.bottom() - 1, height: 0, ..page },
            page.height / 2,
            lines,
        );
        canvas.finish()
    }

    /// Whether the top screen waits for a task or a timer.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_busy())
    }
}
