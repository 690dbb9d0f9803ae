//! Choosing one game of a file.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Up};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::text::Line;

use super::canvas::{Canvas, first_shown};
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::theme::{BAD, MUTED, PLAIN, SELECTED};
use crate::launch::OpenFile;
use crate::record::collection::Summary;
use crate::text::{counted, sentence, shown};

/// The list of a file's games.
pub struct Picker {
    file: OpenFile,
    games: Vec<Summary>,
    selected: usize,
    /// The digits typed so far, which jump to that game.
    typed: usize,
    error: Option<String>,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    Open,
    Quit,
}

/// The keys.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game").bar("choose")
        .note("0-9", "go to a number").bar("go to a number")
        .key(Enter, Action::Open, "open the game").or(Char(' ')).bar("open")
        .key(Char('q'), Action::Quit, "quit").or(Esc).bar("quit")
}

impl Picker {
    /// Lists the games of `file`.
    pub fn new(file: OpenFile) -> Picker {
        Picker {
            games: file.collection.summaries().collect(),
            file,
            selected: 0,
            typed: 0,
            error: None,
        }
    }
}

impl Screen for Picker {
    /// Moves through the list, opens a game or quits.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let typed = std::mem::take(&mut self.typed);
        self.error = None;
        match (input, keys().action(input)) {
            (Input::Item(index), _) if index != self.selected => self.selected = index,
            (Input::Item(_), _) | (_, Some(Action::Open)) => {
                match self.file.open(self.selected + 1) {
                    Ok(opened) => return Flow::Study(Box::new(opened)),
                    Err(why) => self.error = Some(why.to_string()),
                }
            }
            (_, Some(Action::Quit)) => return Flow::Quit,
            (Input::Key(Char(digit @ '0'..='9')), _) => {
                let digit = digit as usize - '0' as usize;
                self.typed = Some(10 * typed + digit)
                    .filter(|&number| number <= self.games.len())
                    .unwrap_or(digit);
                self.selected = self.typed.clamp(1, self.games.len()) - 1;
            }
            (Input::Key(key) | Input::Wheel(key), _) => {
                self.selected = scrolled(key, self.selected, self.games.len() - 1)
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Draws the games around the selected one, and that one's error.
    fn draw(&self, canvas: &mut Canvas) {
        let [title, heading, list, problem, bar] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(2), Length(1)])
                .areas(canvas.page());
        let name = shown(self.file.collection.path.file_name().unwrap_or_default().as_ref());
        canvas.title(title, &name, &counted(self.games.len(), "game"));
        canvas.line(heading, Line::styled(Summary::HEADING, MUTED));
        let first = first_shown(self.selected, self.games.len(), list.height);
        for (row, (index, game)) in list.rows().zip(self.games.iter().enumerate().skip(first)) {
            canvas.line(
                row,
                Line::styled(game.row(), if index == self.selected { SELECTED } else { PLAIN }),
            );
            canvas.target(row, Input::Item(index));
        }
        let game = &self.games[self.selected];
        if let Some(why) = self.error.as_ref().or(game.error.as_ref()).or(game.warnings.first()) {
            canvas.paragraph(problem, &sentence(why), BAD);
        }
        canvas.keys(bar, &keys().hints());
    }

    /// The keys.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("list of games"))
    }
}
