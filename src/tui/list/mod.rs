//! A list of games that narrows as you type: those of a file, or the player's saved ones.
//!
//! `source.rs` says where the games come from, `rows.rs` what is shown of each, and `table.rs` filters and sorts the games. This file
//! reads them on another thread, handles the keys and draws the list.

mod rows;
mod source;
mod table;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::KeyCode::{
    self, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use plyboard::Limit;
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::field::Field;
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, BAD, GOOD, MUTED, NOTICE};
use super::task::Task;
use crate::app::found::NAME_THE_FILE;
use crate::app::open_files::OpenFiles;
use crate::control::event::Placement;
use crate::pdn::find::SoughtPosition;
use crate::storage::folder;
use crate::text::{counted, sentence, with_commas};
use rows::{FILE_HEADINGS, Listed, SAVED_HEADINGS, SEVERAL_FILES_HEADINGS};
use source::{FileSource, Found};
use table::Table;

/// How many games the reader sends at a time.
const BATCH: usize = 500;
/// The blank cells after each column.
const COLUMN_GAP: usize = 2;

/// The list, which fills as the games are read.
pub struct GameList {
    title: String,
    /// The file that the games are in, unless they are the saved ones.
    source: Option<FileSource>,
    /// Sends the games in batches. It is dropped after the last one.
    reader: Option<Task<Vec<Listed>>>,
    table: Table,
    filter: Field,
    /// Whether the explorer may be opened from here.
    may_explore: bool,
    /// The number of the game to select again, while the file is being read afresh.
    reselect: Option<usize>,
    /// The name of the file to save the listed games in, while it is being typed.
    file_name: Option<Field>,
    /// What came of saving them.
    report: Option<String>,
    error: Option<String>,
    /// The error of a folder or a file that could not be read, and whose games are missing here.
    unreadable: Option<String>,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    SortByPrevious,
    SortByNext,
    Open,
    Save,
    Explore,
    Back,
}

/// Sends `games` in batches until `limit` is over. A batch that is not full is the last.
fn send_batches(
    mut games: impl Iterator<Item = Listed>,
    limit: &Limit,
    send: &dyn Fn(Vec<Listed>),
) {
    while !limit.is_over() {
        let batch: Vec<Listed> = games.by_ref().take(BATCH).collect();
        let is_last = batch.len() < BATCH;
        send(batch);
        if is_last {
            return;
        }
    }
}

impl GameList {
    /// Lists the games of `files`. If a position is `sought`, only those that reach it are listed.
    pub fn of_file(
        files: Arc<OpenFiles>,
        sought: Option<SoughtPosition>,
        shared: &Shared,
    ) -> GameList {
        let games = files.games();
        let unreadable = games.unreadable().next().cloned();
        let source = FileSource { files, listed: Arc::clone(&games), sought: sought.clone() };
        let title = source.title();
        let has_several_files = games.has_several_files();
        let headings = if has_several_files { SEVERAL_FILES_HEADINGS } else { FILE_HEADINGS };
        let reader = Task::spawn(&shared.waker, move |limit, send| {
            let games = games.reaching(sought);
            let rows = games.hits().map(|hit| Listed::of_hit(hit, has_several_files));
            send_batches(rows, limit, send);
        });
        GameList { source: Some(source), unreadable, ..GameList::new(title, headings, reader) }
    }

    /// Lists the saved games in `location`, the newest first, and lets the player explore them if they `may_explore`.
    pub fn of_saved(location: PathBuf, may_explore: bool, shared: &Shared) -> GameList {
        let (files, unreadable) = match folder::list(&location, "") {
            Ok(files) => (files, None),
            Err(why) => (Vec::new(), Some(format!("{why:#}"))),
        };
        let reader = Task::spawn(&shared.waker, move |limit, send| {
            let games = (1..).zip(files).map(|(number, saved)| Listed::of_saved(saved, number));
            send_batches(games, limit, send);
        });
        GameList {
            unreadable,
            may_explore,
            ..GameList::new("Your games".into(), SAVED_HEADINGS, reader)
        }
    }

    /// An empty list with these `headings`, which `reader` is to fill.
    fn new(title: String, headings: &[&'static str], reader: Task<Vec<Listed>>) -> GameList {
        GameList {
            title,
            source: None,
            reader: Some(reader),
            table: Table::new(headings),
            filter: Field::default(),
            may_explore: true,
            reselect: None,
            file_name: None,
            report: None,
            error: None,
            unreadable: None,
        }
    }

    /// The number of the selected game, unless no game fits the filter.
    fn selected_number(&self) -> Option<usize> {
        self.table.selected_game().map(|game| game.number)
    }

    /// Adds a `batch` of games that the reader has sent.
    fn take_batch(&mut self, batch: Vec<Listed>) {
        if batch.len() < BATCH {
            self.reader = None;
        }
        self.table.add(batch, self.filter.text());
        if let Some(number) = self.reselect {
            self.table.select_game(number);
        }
    }

    /// Starts reading the list's file again if it has been written to. The filter, the order and the
    /// selected game stay as they are.
    fn reread_if_changed(&mut self, shared: &Shared) {
        let Some(source) = &self.source else { return };
        if Arc::ptr_eq(&source.listed, &source.files.games()) {
            return;
        }
        let mut fresh = GameList::of_file(Arc::clone(&source.files), source.sought.clone(), shared);
        fresh.filter = self.filter.clone();
        fresh.table.sorted_by = self.table.sorted_by;
        fresh.reselect = self.selected_number();
        *self = fresh;
    }

    /// Waits until enough games have been read that `row` holds the game that it will hold in the
    /// end. A key that was typed ahead of the reading then does what it would have done afterwards.
    fn wait_for_row(&mut self, row: usize) {
        while let Some(reader) = &self.reader
            && !self.table.is_settled(row, self.filter.text())
        {
            let batch = reader.wait().unwrap_or_default();
            self.take_batch(batch);
        }
    }

    /// Moves the selection as `key` says, which is an arrow, a page key, Home or End.
    fn scroll(&mut self, key: KeyCode) {
        self.wait_for_row(self.table.selected);
        let wanted = scrolled(key, self.table.selected, usize::MAX);
        self.wait_for_row(wanted);
        self.table.selected = scrolled(key, self.table.selected, self.table.last_row());
    }

    /// Sorts the list by the column that is `steps` further to the right. After the last column comes
    /// the first.
    fn shift_sort(&mut self, steps: usize) {
        self.table.sorted_by = (self.table.sorted_by + steps) % self.table.columns.len();
        self.table.refilter(self.filter.text());
    }

    /// Narrows or widens the list after the filter has changed. Once the filter is empty, the game
    /// that it found stays selected.
    fn apply_filter(&mut self) {
        let found = self.selected_number();
        self.table.refilter(self.filter.text());
        if self.filter.text().is_empty()
            && let Some(number) = found
        {
            self.table.select_game(number);
        }
    }

    /// Gives `input` to the filter, and applies the filter if its text has changed.
    fn edit_filter(&mut self, input: Input) {
        let before = self.filter.text().to_owned();
        self.error = self.filter.edit(input).err();
        if self.filter.text() != before {
            self.apply_filter();
        }
    }

    /// Opens the selected game, or keeps the reason why it cannot be opened.
    fn open_selected(&mut self, shared: &mut Shared) -> Flow {
        self.wait_for_row(self.table.selected);
        let request = self.request_selected(shared);
        self.follow(request)
    }

    /// The flow of a `request`, or else no change, with the reason kept.
    fn follow(&mut self, request: anyhow::Result<Flow>) -> Flow {
        request.unwrap_or_else(|why| {
            self.error = Some(format!("{why:#}"));
            Flow::Stay
        })
    }

    /// All the games that fit the filter, once the last has been read.
    fn found(&mut self) -> Found {
        self.wait_for_row(usize::MAX);
        let rows: Vec<&Listed> =
            (0..self.table.row_count()).map(|row| self.table.game_in(row)).collect();
        Found::of(&rows, self.source.as_ref(), self.filter.text())
    }

    /// Opens the explorer on the games that fit the filter.
    fn explore(&mut self, shared: &Shared) -> Flow {
        if !self.may_explore {
            self.error = Some("a game against a friend has no help until it is over".into());
            return Flow::Stay;
        }
        let explorer = shared.app.explorer(self.found().files);
        self.follow(explorer.map(|game| Flow::Open(Box::new(game), Placement::OnTop)))
    }

    /// Gives `input` to the `name` of the file to save in. Enter saves the games, and Esc gives up.
    fn name_file(&mut self, mut name: Field, input: Input, shared: &Shared) {
        match input {
            Input::Key(Esc) => return,
            Input::Key(Enter) => {
                let found = self.found();
                match shared.app.save_games(&found.files.games(), &found.order, name.text()) {
                    Ok(report) => {
                        self.report = Some(report);
                        return;
                    }
                    Err(why) => self.error = Some(format!("{why:#}")),
                }
            }
            _ => self.error = name.edit(input).err(),
        }
        self.file_name = Some(name);
    }

    /// Asks for the selected game. A saved game replaces the list, and a file's game is studied on top.
    fn request_selected(&self, shared: &mut Shared) -> anyhow::Result<Flow> {
        let Some(selected) = self.table.selected_game() else { return Ok(Flow::Stay) };
        if let Some(saved) = &selected.saved {
            let game = shared.app.resume(saved.resume()?, None)?;
            return Ok(Flow::Open(Box::new(game), Placement::Alone));
        }
        let Some(source) = &self.source else { return Ok(Flow::Stay) };
        let game = shared.app.open(&source.files, selected.number, source.sought.as_ref())?;
        Ok(Flow::Open(Box::new(game), Placement::OnTop))
    }

    /// The keys of the list, and what each does.
    #[rustfmt::skip]
    fn keys(&self) -> Keys<Action> {
        if self.file_name.is_some() {
            return Keys::new()
                .key(Enter, Action::Save, "save the listed games").bar("save")
                .key(Esc, Action::Back, "back to the list").bar("cancel");
        }
        let escape_label = if self.is_writing() { "clear" } else { "leave" };
        Keys::new()
            .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game")
                .or(PageUp).or(PageDown).or(Home).or(End).bar("choose")
            .key(Enter, Action::Open, "open the game").bar("open")
            .key(F(2), Action::Save, "save the listed games").bar("save")
            .key(F(3), Action::Explore, "explore their openings").bar("openings")
            .keys(&[(Left, Action::SortByPrevious), (Right, Action::SortByNext)], "sort by another column")
                .or(Tab).bar("sort")
            .note("a-z 0-9", "filter, or go to a number")
            .note("white:smith", "look in one tag")
            .note("winner:smith", "or loser:, or player:")
            .key(Esc, Action::Back, "clear the filter, or leave").bar(escape_label)
    }

    /// How many games there are in all, whether or not they fit the filter or the sought position.
    fn total(&self) -> usize {
        match &self.source {
            Some(source) => source.listed.total(),
            None => self.table.game_count(),
        }
    }

    /// The count for the title row, such as `reading… 3 of 1,000 games`.
    fn count_text(&self) -> String {
        let mut text = String::new();
        if self.reader.is_some() {
            text += "reading… ";
        }
        if self.table.row_count() < self.total() {
            text += &format!("{} of ", with_commas(self.table.row_count() as u64));
        }
        text + &counted(self.total(), "game")
    }

    /// The headings of the columns, with a mark on the one that the list is sorted by.
    fn headings(&self) -> Line<'static> {
        let mut line = Line::default();
        for (index, column) in self.table.columns.iter().enumerate() {
            let width = column.width + COLUMN_GAP;
            if index == self.table.sorted_by {
                let marked = format!("{}▾", column.heading);
                line.push_span(Span::styled(format!("{marked:<width$}"), ACCENT));
            } else {
                line.push_span(Span::styled(format!("{:<width$}", column.heading), MUTED));
            }
        }
        line
    }

    /// The text of `row`, with each cell padded to the width of its column.
    fn row_text(&self, row: usize) -> String {
        let mut text = String::new();
        for (cell, column) in self.table.game_in(row).cells.iter().zip(&self.table.columns) {
            text += &format!("{:<width$}", cell.text, width = column.width);
            text += &" ".repeat(COLUMN_GAP);
        }
        text
    }

    /// Draws the rows around the selected one in `area`, or says why there are none.
    fn draw_rows(&self, area: Rect, canvas: &mut Canvas) {
        let count = self.table.row_count();
        if count > 0 || self.reader.is_some() {
            canvas.list(area, (self.table.selected, count), |row, style| {
                Line::styled(self.row_text(row), style)
            });
        } else if self.total() == 0 && self.unreadable.is_none() {
            canvas.paragraph(
                area,
                "No games yet. A game is saved once you have moved in it.",
                MUTED,
            );
        } else {
            canvas.paragraph(area, "No game fits.", MUTED);
        }
    }

    /// What is wrong with the last input, or else with the selected game, or else with the whole list.
    fn problem(&self) -> Option<&str> {
        if let Some(error) = &self.error {
            return Some(error);
        }
        let games_problem = self.table.selected_game().and_then(|game| game.problem.as_deref());
        games_problem.or(self.unreadable.as_deref())
    }
}

impl Screen for GameList {
    /// Moves through the list, sorts or filters it, saves or explores it, opens a game or leaves.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        self.error = None;
        self.report = None;
        self.reselect = None;
        if let Some(name) = self.file_name.take() {
            self.name_file(name, input, shared);
            return Flow::Stay;
        }
        // One click selects a game, and a second opens it.
        if let Input::Item(row) = input {
            if row == self.table.selected {
                return self.open_selected(shared);
            }
            self.table.selected = row.min(self.table.last_row());
            return Flow::Stay;
        }
        match self.keys().action(input) {
            Some(Action::Open) => return self.open_selected(shared),
            Some(Action::Explore) => return self.explore(shared),
            Some(Action::Save) => self.file_name = Some(Field::default()),
            Some(Action::Back) if !self.is_writing() => return Flow::Close,
            Some(Action::Back) => {
                self.filter = Field::default();
                self.apply_filter();
            }
            Some(Action::SortByNext) => self.shift_sort(1),
            Some(Action::SortByPrevious) => self.shift_sort(self.table.columns.len() - 1),
            Some(Action::Scroll) => {
                if let Some(key) = input.command() {
                    self.scroll(key);
                }
            }
            None => self.edit_filter(input),
        }
        Flow::Stay
    }

    /// Adds pasted `text` to the name of the file to save in, or else to the list's filter.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        if let Some(name) = &mut self.file_name {
            self.error = name.paste(text).err();
            return Flow::Stay;
        }
        self.error = self.filter.paste(text).err();
        self.table.refilter(self.filter.text());
        Flow::Stay
    }

    /// Draws the games around the selected one, any problem with that game, and the filter.
    fn draw(&self, canvas: &mut Canvas) {
        let heights = [Length(1), Length(1), Fill(1), Length(2), Length(1), Length(1)];
        let [title, headings, rows, problem, filter, bar] =
            Layout::vertical(heights).areas(canvas.page());
        canvas.title(title, &self.title, &self.count_text());
        canvas.line(headings, self.headings());
        self.draw_rows(rows, canvas);
        if let Some(report) = &self.report {
            canvas.paragraph(problem, report, GOOD);
        } else if self.file_name.is_some() && self.error.is_none() {
            canvas.paragraph(problem, NAME_THE_FILE, NOTICE);
        } else if let Some(why) = self.problem() {
            canvas.paragraph(problem, &sentence(why.trim_end_matches('.')), BAD);
        }
        if let Some(name) = &self.file_name {
            name.draw(filter, canvas);
        } else if self.is_writing() {
            self.filter.draw(filter, canvas);
        } else {
            canvas.line(
                filter,
                Line::styled(
                    "Type a name, a number, or words like white:smith winner:smith date:1994",
                    MUTED,
                ),
            );
        }
        canvas.key_bar(bar, &self.keys().hints());
    }

    /// The page of help with the keys of the list of games.
    fn help(&self) -> Option<HelpPage> {
        Some(self.keys().help("list of games"))
    }

    /// Whether a filter or a file's name is being typed, so that every letter belongs to it.
    fn is_writing(&self) -> bool {
        !self.filter.text().is_empty() || self.file_name.is_some()
    }

    /// Adds the games that have been read to the list. A file that has been written to is read again.
    fn advance(&mut self, _: Instant, shared: &mut Shared) {
        self.reread_if_changed(shared);
        while let Some(batch) = self.reader.as_ref().and_then(Task::poll) {
            self.take_batch(batch);
        }
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.reader.is_some()
    }
}
