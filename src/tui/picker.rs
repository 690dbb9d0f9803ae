//! Choosing one game of a file.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::text::Line;

use super::canvas::{Canvas, first_shown};
use super::input::{Input, scrolled};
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
        match (input, input.command()) {
            (Input::Item(index), _) if index != self.selected => self.selected = index,
            (Input::Item(_), _) | (_, Some(Enter | Char(' '))) => {
                match self.file.open(self.selected + 1) {
                    Ok(opened) => return Flow::Study(Box::new(opened)),
                    Err(why) => self.error = Some(why.to_string()),
                }
            }
            (_, Some(Esc | Char('q'))) => return Flow::Quit,
            (_, Some(Char(digit @ '0'..='9'))) => {
                let digit = digit as usize - '0' as usize;
                self.typed = Some(10 * typed + digit)
                    .filter(|&number| number <= self.games.len())
                    .unwrap_or(digit);
                self.selected = self.typed.clamp(1, self.games.len()) - 1;
            }
            (_, Some(key)) => self.selected = scrolled(key, self.selected, self.games.len() - 1),
            _ => {}
        }
        Flow::Stay
    }

    /// Draws the games around the selected one, and that one's error.
    fn draw(&self, canvas: &mut Canvas) {
        let [title, heading, list, problem, keys] =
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
        canvas.keys(
            keys,
            &[
                ("↑↓", "choose", Down),
                ("0-9", "go to a number", Char('1')),
                ("enter", "open", Enter),
                ("q", "quit", Char('q')),
            ],
        );
    }
}
