//! Choosing one game of a file, from a list that narrows as you type.

use std::sync::Arc;
use std::time::Instant;

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Home, PageDown, PageUp, Up};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::text::Line;

use super::canvas::{Canvas, first_shown};
use super::field::Field;
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use super::theme::{BAD, MUTED, PLAIN, SELECTED};
use crate::launch::OpenFile;
use crate::pdn::collection::Summary;
use crate::pdn::query::{Position, Words};
use crate::text::{counted, grouped, sentence, shown};

/// How many games are read between two frames.
const BATCH: usize = 500;

/// One game of the list.
struct Listed {
    summary: Summary,
    /// Its tags and its result, in lower case.
    searchable: String,
}

/// The list of a file's games.
pub struct Picker {
    file: Arc<OpenFile>,
    /// Whether it lists only the games that reach a position.
    is_by_position: bool,
    games: Vec<Listed>,
    /// Sends the games in batches, until a short one.
    reader: Option<Task<Vec<Listed>>>,
    filter: Field,
    /// The indices of the games that fit the filter.
    fitting: Vec<usize>,
    /// An index into `fitting`.
    selected: usize,
    error: Option<String>,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    Open,
    Back,
}

/// The games of `file` that reach any `position`, in order.
fn read(file: &OpenFile, position: Option<Position>) -> impl Iterator<Item = Listed> {
    file.collection.search(Words::default(), position).map(|found| {
        let summary = Summary::from(found.game);
        Listed { searchable: found.tags + summary.result, summary }
    })
}

impl Picker {
    /// Lists the games of `file` that reach any `position`. A long list grows while it is shown.
    pub fn new(file: Arc<OpenFile>, position: Option<Position>, shared: &Shared) -> Picker {
        let mut picker = Picker {
            file: Arc::clone(&file),
            is_by_position: position.is_some(),
            games: Vec::new(),
            reader: None,
            filter: Field::default(),
            fitting: Vec::new(),
            selected: 0,
            error: None,
        };
        if file.collection.count <= BATCH {
            picker.add(read(&file, position).collect());
            return picker;
        }
        picker.reader = Some(Task::spawn(&shared.waker, move |limit, send| {
            let mut games = read(&file, position);
            loop {
                let batch: Vec<_> = games.by_ref().take(BATCH).collect();
                let is_last = batch.len() < BATCH || limit.is_over();
                send(batch);
                if is_last {
                    return;
                }
            }
        }));
        picker
    }

    /// Adds `games` at the end of the list.
    fn add(&mut self, games: Vec<Listed>) {
        let first = self.games.len();
        self.games.extend(games);
        self.sift(first);
    }

    /// Lists those of the games from index `first` on that fit the filter. A number fits the game
    /// that has it as well, and selects that.
    ///
    /// The tags are kept in lower case, so a scan keeps up with typing: O(n) time and space.
    fn sift(&mut self, first: usize) {
        let (words, number) = (Words::of(self.filter.text()), self.filter.text().trim().parse());
        for (index, game) in self.games.iter().enumerate().skip(first) {
            let is_numbered = number == Ok(game.summary.number);
            if is_numbered {
                self.selected = self.fitting.len();
            }
            if is_numbered || words.are_in(&game.searchable) {
                self.fitting.push(index);
            }
        }
    }

    /// Applies a changed filter. An empty one keeps the selected game, and any other starts at the top.
    fn refilter(&mut self) {
        let kept = self.fitting.get(self.selected).filter(|_| self.filter.text().is_empty());
        self.selected = kept.copied().unwrap_or(0);
        self.fitting.clear();
        self.sift(0);
    }

    /// The selected game, unless none fits.
    fn chosen(&self) -> Option<&Summary> {
        Some(&self.games[*self.fitting.get(self.selected)?].summary)
    }

    /// The keys.
    #[rustfmt::skip]
    fn keys(&self) -> Keys<Action> {
        let way_out = match (self.filter.text(), self.is_by_position) {
            ("", false) => "quit",
            ("", true) => "back",
            _ => "clear",
        };
        let keys = Keys::new().keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game").bar("choose");
        [PageUp, PageDown, Home, End].into_iter().fold(keys, Keys::or)
            .note("a-z 0-9", "filter, or go to a number").bar("filter")
            .key(Enter, Action::Open, "open the game").bar("open")
            .key(Esc, Action::Back, "clear the filter, or leave").bar(way_out)
    }
}

impl Screen for Picker {
    /// Moves through the list, changes the filter, opens a game or leaves.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        self.error = None;
        let last = self.fitting.len().saturating_sub(1);
        match (input, self.keys().action(input)) {
            (Input::Item(index), _) if index != self.selected => self.selected = index.min(last),
            (Input::Item(_), _) | (_, Some(Action::Open)) => {
                match self.chosen().map(|game| self.file.open(game.number)) {
                    Some(Ok(opened)) => return Flow::Study(Box::new(opened)),
                    Some(Err(why)) => self.error = Some(why.to_string()),
                    None => {}
                }
            }
            (_, Some(Action::Back)) if self.filter.take().is_empty() => return Flow::Close,
            (_, Some(Action::Back)) => self.refilter(),
            (Input::Key(key) | Input::Wheel(key), Some(Action::Scroll)) => {
                self.selected = scrolled(key, self.selected, last)
            }
            _ => {
                let before = self.filter.text().to_owned();
                if self.filter.edit(input) && self.filter.text() != before {
                    self.refilter();
                }
            }
        }
        Flow::Stay
    }

    /// Adds the text to the filter.
    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.filter.paste(text);
        self.refilter();
    }

    /// Draws the games around the selected one, that one's error, and the filter.
    fn draw(&self, canvas: &mut Canvas) {
        let why = self.chosen().and_then(|game| game.error.as_ref().or(game.warnings.first()));
        let rows = [Length(1), Length(1), Fill(1), Length(2), Length(1), Length(1)];
        let [title, heading, list, problem, filter, bar] =
            Layout::vertical(rows).areas(canvas.page());
        let name = shown(self.file.collection.path.file_name().unwrap_or_default().as_ref());
        let name = name + if self.is_by_position { ": games with this position" } else { "" };
        let (fit, all) = (self.fitting.len(), self.file.collection.count);
        let part = if fit < all { grouped(fit as u64) + " of " } else { String::new() };
        let reading = if self.reader.is_some() { "reading… " } else { "" };
        canvas.title(title, &name, &format!("{reading}{part}{}", counted(all, "game")));
        canvas.line(heading, Line::styled(Summary::HEADING, MUTED));
        let first = first_shown(self.selected, fit, list.height);
        for (row, (place, &index)) in list.rows().zip(self.fitting.iter().enumerate().skip(first)) {
            let style = if place == self.selected { SELECTED } else { PLAIN };
            canvas.line(row, Line::styled(self.games[index].summary.row(), style));
            canvas.target(row, Input::Item(place));
        }
        if fit == 0 && self.reader.is_none() {
            canvas.line(list, Line::styled("  No game fits.", MUTED));
        }
        if let Some(why) = self.error.as_ref().or(why) {
            canvas.paragraph(problem, &sentence(why), BAD);
        }
        match self.filter.text() {
            "" => {
                canvas.line(filter, Line::styled("Type a player, event, result or number.", MUTED))
            }
            _ => self.filter.draw(filter, canvas),
        }
        canvas.keys(bar, &self.keys().hints());
    }

    /// The keys.
    fn help(&self) -> Option<HelpPage> {
        Some(self.keys().help("list of games"))
    }

    /// Takes in the games that have been read.
    fn advance(&mut self, _: Instant, _: &mut Shared) {
        while let Some(batch) = self.reader.as_ref().and_then(Task::poll) {
            self.reader.take_if(|_| batch.len() < BATCH);
            self.add(batch);
        }
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.reader.is_some()
    }
}
