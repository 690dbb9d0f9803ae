//! The rig that the tests of the screens use: it presses keys, and reads what is drawn.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use plyboard::{History, Level, Side};
use proptest::sample::Index;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use crate::analysis::endings::Endings;
use crate::app::open_files::OpenFiles;
use crate::app::open_game::OpenGame;
use crate::app::{App, Interface};
use crate::control::event::Placement;
use crate::control::word::Word;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::pdn::collection::Collection;
use crate::tui::board::Board;
use crate::tui::input::{Event, Input, Targets};
use crate::tui::screen::Screen;
use crate::tui::shell::Shell;
use crate::tui::style::Features;

/// Without colour, everything on a screen shows in its text.
pub const MONO: Features = Features { colour: false, ascii: false, eighths: true };

/// The window that a test has unless it asks for another.
pub const USUAL_WINDOW: Rect = Rect::new(0, 0, 80, 24);

/// An app that saves nothing. The tables are shared, so that they are built once.
pub fn app() -> App {
    static ENDINGS: LazyLock<Endings> = LazyLock::new(Endings::default);
    App { endings: ENDINGS.clone(), interface: Interface::FullScreen, ..App::default() }
}

/// The key that a test means by `key`: arrows are written as such, and Escape as `~`.
pub fn key_code(key: char) -> KeyCode {
    match key {
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '\n' => KeyCode::Enter,
        '~' => KeyCode::Esc,
        '\t' => KeyCode::Tab,
        letter => KeyCode::Char(letter),
    }
}

/// The full screen without a terminal.
pub struct Rig {
    pub(super) shell: Shell,
    wakes: Receiver<Event>,
    /// The screens' clock, which the tests move.
    now: Instant,
    /// What could be clicked in the last frame.
    targets: Targets,
}

impl Rig {
    /// A rig for the shell that `make_shell` makes, with its first frame drawn.
    fn of(make_shell: impl FnOnce(Sender<Event>) -> Shell) -> Rig {
        let (waker, wakes) = channel();
        let shell = make_shell(waker);
        let mut rig = Rig { shell, wakes, now: Instant::now(), targets: Vec::new() };
        rig.text();
        rig
    }

    /// A rig that has opened a file with this `name` and `text`: on its one game, or else on its list.
    pub fn open(name: &str, text: &str, features: Features) -> Rig {
        let collection = Collection::of_text(name.into(), text.into()).unwrap();
        let file = Arc::new(OpenFiles::of(collection));
        let app = App { files: Some(Arc::clone(&file)), ..app() };
        let has_one_game = file.games().total() == 1;
        let first = if has_one_game { Some(app.open(&file, 1, None).unwrap()) } else { None };
        Rig::of(|waker| Shell::new(app, first, features, waker))
    }

    /// A rig that shows just `screen`.
    pub fn showing(screen: Box<dyn Screen>, features: Features) -> Rig {
        Rig::of(|waker| Shell::showing(screen, app(), features, waker))
    }

    /// A rig with a game from `start`, under these `settings`.
    pub fn with<G: Board>(start: G, settings: Settings, features: Features) -> Rig {
        let session = Session::new(&History::new(start), settings);
        Rig::playing(app().start(session), features)
    }

    /// A rig with `game` open, in an app that saves nothing.
    pub fn playing<G: Board>(game: OpenGame<G>, features: Features) -> Rig {
        Rig::playing_in(game, app(), features)
    }

    /// A rig with `game` open in `app`.
    pub fn playing_in<G: Board>(game: OpenGame<G>, app: App, features: Features) -> Rig {
        Rig::of(|waker| {
            let mut shell = Shell::new(app, None, features, waker);
            shell.open(Box::new(game), Placement::Alone);
            shell
        })
    }

    /// A rig with a game from `start`, in which any computer plays at `level`.
    pub fn seated<G: Board>(start: G, seating: Seating, level: Level) -> Rig {
        Rig::with(start, Settings { seating, level, seed: 1, ..Settings::default() }, MONO)
    }

    /// A rig with a game from `start`, in which the player has the first side against `medium`.
    pub fn new<G: Board>(start: G) -> Rig {
        Rig::seated(start, Seating::Versus(Side::First), Level::Medium)
    }

    /// Gives one `input` to the screen on top.
    pub fn input(&mut self, input: Input) -> &mut Rig {
        let _ = self.shell.handle(input);
        self
    }

    /// Presses `keys`, as [`key_code`] reads them, and lets no time pass.
    pub fn press(&mut self, keys: &str) -> &mut Rig {
        for key in keys.chars() {
            self.input(Input::Key(key_code(key)));
        }
        self
    }

    /// Presses `keys`, and waits for all that follows from them.
    pub fn play(&mut self, keys: &str) -> &mut Rig {
        self.press(keys);
        while self.tick().shell.is_busy() {
            let _ = self.wakes.recv_timeout(Duration::from_millis(2));
        }
        self
    }

    /// Pastes `text` into the screen on top.
    pub fn pasted(&mut self, text: &str) -> &mut Rig {
        self.shell.paste(text);
        self
    }

    /// Clicks something in the last frame, as long as that cannot lead to a file being written.
    pub fn click_any(&mut self, which: Index) {
        self.targets.retain(|&(_, input)| input != Input::Word(Word::Save));
        if !self.targets.is_empty() {
            let &(_, input) = which.get(&self.targets);
            self.input(input);
        }
    }

    /// Moves the screens' clock on by a second.
    pub fn tick(&mut self) -> &mut Rig {
        self.now = self.now.max(Instant::now()) + Duration::from_secs(1);
        self.shell.advance(self.now);
        self
    }

    /// The text of the screen in a window of this size.
    pub fn screen(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let (targets, _) = self.shell.draw(&mut buffer);
        self.targets = targets;
        let mut rows = Vec::new();
        for cells in buffer.content.chunks(width.into()) {
            let row: String = cells.iter().map(Cell::symbol).collect();
            rows.push(row.trim_end().to_owned());
        }
        rows.join("\n")
    }

    /// The text of the screen in the usual window.
    pub fn text(&mut self) -> String {
        self.screen(USUAL_WINDOW.width, USUAL_WINDOW.height)
    }

    /// The text of the screen, then a letter for the style of each of its cells, then what those mean.
    pub fn painted(&mut self) -> String {
        let mut buffer = Buffer::empty(USUAL_WINDOW);
        self.shell.draw(&mut buffer);
        let letters: Vec<char> = ['.'].into_iter().chain('a'..='z').chain('A'..='Z').collect();
        let mut styles = vec!["Reset on Reset NONE".to_owned()];
        let mut lines = vec![self.text()];
        for cells in buffer.content.chunks(USUAL_WINDOW.width.into()) {
            let mut line = String::new();
            for cell in cells {
                let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
                if !styles.contains(&style) {
                    styles.push(style.clone());
                }
                let index = styles.iter().position(|known| *known == style).unwrap();
                line.push(letters[index]);
            }
            lines.push(line);
        }
        for (letter, style) in letters.iter().zip(styles) {
            lines.push(format!("{letter} {style}"));
        }
        lines.join("\n")
    }

    /// Fails the test unless the screen shows `part`.
    #[track_caller]
    pub fn expect(&mut self, part: &str) -> &mut Rig {
        let text = self.text();
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
        self
    }

    /// Fails the test if the screen shows `part`.
    #[track_caller]
    pub fn lacks(&mut self, part: &str) -> &mut Rig {
        let text = self.text();
        assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
        self
    }
}
