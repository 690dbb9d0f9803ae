//! The stack of screens. The top one gets the input, and asks for others to be opened or closed.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::input::{Event, Input, Targets};
use super::list::GameList;
use super::screen::{Flow, Request, RunningClock, Screen, Shared};
use super::style::{BAD, Features, NOTICE, PLAIN};
use crate::app::App;
use crate::app::open_game::AnyOpenGame;
use crate::control::event::Placement;
use crate::friend;
use crate::game::clock::{Reading, until_next_reading};

/// The smallest window that can be played in.
const SMALLEST: Size = Size::new(40, 12);

/// The whole full-screen program, apart from the terminal.
pub struct Shell {
    /// The last screen is on top.
    screens: Vec<Box<dyn Screen>>,
    shared: Shared,
    features: Features,
    /// Whether the last input was a paste from a friend. It needs no Enter, though people press that by habit.
    ignores_enter: bool,
}

impl Shell {
    /// Opens the list of the app's file if that has several games, and on top of it the `first` game.
    pub fn new(
        mut app: App,
        first: Option<AnyOpenGame>,
        features: Features,
        waker: Sender<Event>,
    ) -> Shell {
        app.load_choices();
        let file = app.files.clone();
        let shared = Shared { app, waker, size: SMALLEST };
        let mut shell = Shell { screens: Vec::new(), shared, features, ignores_enter: false };
        if let Some(file) = file
            && file.games().total() > 1
        {
            shell.screens.push(Box::new(GameList::of_file(file, None, &shell.shared)));
        }
        if let Some(game) = first {
            shell.open(Box::new(game), Placement::OnTop);
        }
        shell
    }

    /// Opens one `screen`, with no game.
    pub fn showing(
        screen: Box<dyn Screen>,
        app: App,
        features: Features,
        waker: Sender<Event>,
    ) -> Shell {
        let mut shell = Shell::new(app, None, features, waker);
        shell.screens.push(screen);
        shell
    }

    /// Whether the window is too small to show a screen.
    fn is_cramped(&self) -> bool {
        self.shared.size.width < SMALLEST.width || self.shared.size.height < SMALLEST.height
    }

    /// Gives an input to the top screen, and breaks when the program should end.
    pub fn handle(&mut self, input: Input) -> ControlFlow<()> {
        if self.is_cramped() {
            let quits = input.command() == Some(KeyCode::Char('q'));
            return if quits { Break(()) } else { Continue(()) };
        }
        if std::mem::take(&mut self.ignores_enter) && input == Input::Key(KeyCode::Enter) {
            return Continue(());
        }
        self.shared.app.warnings.clear();
        let Some(top) = self.screens.last_mut() else { return Break(()) };
        // A terminal sends the same for Alt with a key as for Esc and then that key.
        if let Input::Alt(key) = input
            && !top.is_writing()
        {
            self.handle(Input::Key(KeyCode::Esc))?;
            return self.handle(Input::Key(key));
        }
        let wants_help = input == Input::Key(KeyCode::F(1))
            || (input == Input::Key(KeyCode::Char('?')) && !top.is_writing());
        let flow = if wants_help && let Some(page) = top.help() {
            Flow::Open(Box::new(page), Placement::OnTop)
        } else {
            top.handle(input, &mut self.shared)
        };
        self.follow(flow)
    }

    /// Gives pasted text to the top screen.
    pub fn paste(&mut self, text: &str) {
        if let Some(top) = self.screens.last_mut() {
            let flow = top.paste(text, &mut self.shared);
            self.ignores_enter = matches!(flow, Flow::Open(..)) && friend::has_marker(text);
            // A paste is never a command, so it does not end the program.
            let _ = self.follow(flow);
        }
    }

    /// Opens and closes screens as `flow` asks, and breaks when none is left.
    fn follow(&mut self, flow: Flow) -> ControlFlow<()> {
        self.spread_advice();
        let count = self.screens.len();
        match flow {
            Flow::Stay => {}
            Flow::Open(request, placement) => self.open(request, placement),
            Flow::Close => self.close_down_to(count - 1),
            Flow::PassOn(input) => {
                self.close_down_to(count - 1);
                if self.screens.last().is_some_and(|top| top.has_prompt()) {
                    return self.handle(input);
                }
            }
            Flow::Quit => self.close_down_to(0),
        }
        if self.screens.is_empty() { Break(()) } else { Continue(()) }
    }

    /// Opens the view of `request`, after closing those that its `placement` leaves no room for.
    pub fn open(&mut self, request: Box<dyn Request>, placement: Placement) {
        self.close_down_to(placement.kept_of(self.screens.len()));
        self.screens.push(request.open(&mut self.shared));
        self.spread_advice();
    }

    /// Closes screens from the top, until `count` are left.
    fn close_down_to(&mut self, count: usize) {
        for mut screen in self.screens.split_off(count).into_iter().rev() {
            screen.close(&mut self.shared);
        }
    }

    /// Passes on any advice that the top screen has just shown to the games that wait.
    fn spread_advice(&mut self) {
        let Some(advice) = self.shared.app.advice.take() else { return };
        for screen in self.screens.iter_mut().rev().skip(1) {
            screen.overhear(&advice, &mut self.shared);
        }
        let news = self.shared.app.help_left_games(&advice);
        self.shared.app.warnings.extend(news);
    }

    /// Brings the top screen up to `now`, and those beneath it as far as they cannot wait.
    pub fn advance(&mut self, now: Instant) {
        if let Some((top, covered)) = self.screens.split_last_mut() {
            for screen in covered {
                screen.advance_covered(now, &mut self.shared);
            }
            top.advance(now, &mut self.shared);
        }
        self.spread_advice();
    }

    /// When the next frame is needed even if nothing happens: for the top screen, or for a clock
    /// beneath it.
    pub fn next_wake(&self) -> Option<Instant> {
        let for_screen = self.screens.last()?.next_wake();
        let for_clock = match self.hidden_clock() {
            Some(clock) if !clock.left.is_zero() => {
                Some(Instant::now() + until_next_reading(clock.left))
            }
            _ => None,
        };
        [for_screen, for_clock].into_iter().flatten().min()
    }

    /// A clock that is running out of the player's sight, if there is one.
    fn hidden_clock(&self) -> Option<RunningClock> {
        let mut from_the_top = self.screens.iter().rev().enumerate();
        from_the_top.find_map(|(depth, screen)| screen.hidden_clock(depth > 0))
    }

    /// Draws a frame. Returns what can be clicked in it, and where any caret is.
    pub fn draw(&mut self, buffer: &mut Buffer) -> (Targets, Option<Position>) {
        let window = buffer.area;
        self.shared.size = window.as_size();
        if self.is_cramped() {
            let Size { width, height } = SMALLEST;
            let notice = format!("Enlarge the window to {width}x{height} to play. q quits.");
            let mut canvas = self.canvas(buffer);
            canvas.paragraph(window, &notice, PLAIN);
            return (canvas.finish(), None);
        }
        let Some(clock) = self.hidden_clock() else { return self.draw_top(buffer) };
        // The clock takes the bottom row. The smallest window has none to spare, so there it takes
        // the place of the title.
        let has_spare_row = window.height > SMALLEST.height;
        let clock_row = if has_spare_row { window.bottom() - 1 } else { window.top() };
        if has_spare_row {
            self.shared.size.height -= 1;
        }
        let mut screen = Buffer::empty(Rect { height: self.shared.size.height, ..window });
        let drawn = self.draw_top(&mut screen);
        buffer.merge(&screen);
        buffer.merge(&self.draw_clock(&clock, Rect { y: clock_row, height: 1, ..window }));
        drawn
    }

    /// A canvas on `buffer`, with the theme and the numbers of this run.
    fn canvas<'a>(&self, buffer: &'a mut Buffer) -> Canvas<'a> {
        let mut canvas = Canvas::new(buffer, self.features);
        canvas.theme = self.shared.app.theme();
        canvas.hides_numbers = self.shared.app.hides_numbers;
        canvas
    }

    /// Draws the top screen, and then any warnings.
    fn draw_top(&self, buffer: &mut Buffer) -> (Targets, Option<Position>) {
        let mut canvas = self.canvas(buffer);
        if let Some(top) = self.screens.last() {
            top.draw(&mut canvas);
        }
        let page = canvas.page();
        let mut lines = Vec::new();
        for warning in &self.shared.app.warnings {
            lines.extend(canvas.wrapped(warning, page.width, BAD));
        }
        let above_bar = Rect { y: page.bottom() - 1, height: 0, ..page };
        canvas.lines_growing_up(above_bar, page.height / 2, lines);
        let caret = canvas.caret;
        (canvas.finish(), caret)
    }

    /// A picture of `row` with the `clock` in its middle.
    fn draw_clock(&self, clock: &RunningClock, row: Rect) -> Buffer {
        let reading = Reading::of(clock.left);
        let text = if clock.left.is_zero() {
            format!(" {} has run out of time. ", clock.side)
        } else {
            format!(" {}'s clock is running: {reading} ", clock.side)
        };
        let style = if reading.is_low() { BAD } else { NOTICE };
        let mut buffer = Buffer::empty(row);
        let mut canvas = self.canvas(&mut buffer);
        canvas.line(row, Line::from(Span::styled(text, style.reversed())).centered());
        canvas.finish();
        buffer
    }

    /// Whether the top screen waits for a task or a timer.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_busy())
    }
}

impl Drop for Shell {
    /// Closes every screen, however the program ends, so that each saves what it holds.
    fn drop(&mut self) {
        self.close_down_to(0);
    }
}
