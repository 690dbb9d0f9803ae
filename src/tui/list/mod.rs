//! A list of games that narrows as you type: those of a file, or the player's saved ones.

mod rows;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::KeyCode::{
    self, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::field::Field;
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, BAD, MUTED};
use super::task::Task;
use crate::app::open_file::OpenFile;
use crate::control::event::Placement;
use crate::pdn::collection::Collection;
use crate::pdn::query::{SoughtPosition, Words};
use crate::storage::folder;
use crate::text::{counted, grouped, sentence};
use rows::Listed;

/// How many games are read between two frames.
const BATCH: usize = 500;
/// The most cells that a column takes, however long its texts.
const WIDEST_COLUMN: usize = 200;

/// The list, which fills as the games are read.
#[derive(Default)]
pub struct GameList {
    title: String,
    /// The file that the games are in, unless they are the saved ones.
    file: Option<Arc<OpenFile>>,
    /// That file's games as they were listed.
    listed: Option<Arc<Collection>>,
    /// The position that the games have to reach, and open at.
    sought: Option<SoughtPosition>,
    /// The game to select again, once it has been read afresh.
    returning: Option<usize>,
    /// The heading and the width of each column.
    columns: Vec<(&'static str, usize)>,
    /// The column that the games are sorted by.
    sorted_by: usize,
    games: Vec<Listed>,
    /// Sends the games in batches, until a short one.
    reader: Option<Task<Vec<Listed>>>,
    filter: Field,
    /// The indices of the games that fit the filter, in the order of the list.
    fitting: Vec<usize>,
    /// An index into `fitting`.
    selected: usize,
    error: Option<String>,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    /// Sort by the next column, or with `false` the one before.
    Sort(bool),
    Open,
    Back,
}

/// Sends `games` in batches, the last of them short.
fn send_batches(
    mut games: impl Iterator<Item = Listed>,
    limit: &plyboard::Limit,
    send: &dyn Fn(Vec<Listed>),
) {
    let mut is_more = true;
    while is_more && !limit.is_over() {
        let batch: Vec<_> = games.by_ref().take(BATCH).collect();
        is_more = batch.len() == BATCH;
        send(batch);
    }
}

impl GameList {
    /// Lists the games of `file` that reach any `position`.
    pub fn of_file(
        file: Arc<OpenFile>,
        position: Option<SoughtPosition>,
        shared: &Shared,
    ) -> GameList {
        let (games, sought) = (file.games(), position.clone());
        let which = match position.as_ref().map(|it| &it.then) {
            Some(Some(mv)) => format!(": games with {mv} here"),
            Some(None) => ": games with this position".into(),
            None => String::new(),
        };
        let (title, read) = (format!("{}{which}", games.short_name()), Arc::clone(&games));
        let reader = Task::spawn(&shared.waker, move |limit, send| {
            send_batches(read.search(Words::default(), position).map(Listed::of_hit), limit, send);
        });
        GameList {
            file: Some(file),
            listed: Some(games),
            sought,
            ..GameList::new(title, &["  No.", "Plies", "Result", "Game"], reader)
        }
    }

    /// Lists the saved games in `location`, the newest first.
    pub fn of_saved(location: PathBuf, shared: &Shared) -> GameList {
        let reader = Task::spawn(&shared.waker, move |limit, send| {
            send_batches(
                folder::list(&location, "")
                    .unwrap_or_default()
                    .into_iter()
                    .zip(1..)
                    .map(Listed::of_saved),
                limit,
                send,
            );
        });
        GameList::new(
            "Your games".into(),
            &["Date", "Game", "Level", "Result", "Moves", "Remark"],
            reader,
        )
    }

    /// An empty list with these `headings`, which `reader` is to fill.
    fn new(title: String, headings: &[&'static str], reader: Task<Vec<Listed>>) -> GameList {
        let columns = headings.iter().map(|&heading| (heading, heading.len())).collect();
        GameList { title, columns, reader: Some(reader), ..GameList::default() }
    }

    /// Lists those of the games from index `first` on that fit the filter. A number fits the game
    /// that has it as well, and selects that.
    ///
    /// The texts are kept in lower case, so a scan keeps up with typing: O(n) time and space. Any
    /// other order than that of the first column takes a stable sort, in O(n log n) time.
    fn sift(&mut self, first: usize) {
        let (words, number) = (Words::of(self.filter.text()), self.filter.text().trim().parse());
        let fits = |game: &Listed| number == Ok(game.number) || words.are_in(&game.searchable);
        self.fitting.extend((first..self.games.len()).filter(|&index| fits(&self.games[index])));
        if self.sorted_by > 0 {
            self.fitting.sort_by_key(|&index| self.games[index].cells.get(self.sorted_by));
        }
        let numbered = self
            .fitting
            .iter()
            .position(|&index| index >= first && number == Ok(self.games[index].number));
        self.selected = numbered.unwrap_or(self.selected);
    }

    /// Applies a changed filter or order, from the top of the list.
    fn refilter(&mut self) {
        (self.selected, self.fitting) = (0, Vec::new());
        self.sift(0);
    }

    /// The selected game, unless none fits.
    fn chosen(&self) -> Option<&Listed> {
        Some(&self.games[*self.fitting.get(self.selected)?])
    }

    /// Studies the selected game of a file on top of the list, or goes on with a saved one.
    fn open(&self, shared: &mut Shared) -> anyhow::Result<Flow> {
        let Some(chosen) = self.chosen() else { return Ok(Flow::Stay) };
        if let Some(saved) = &chosen.saved {
            let game = shared.app.resume(saved.resume()?, None)?;
            return Ok(Flow::Open(Box::new(game), Placement::Alone));
        }
        let Some(file) = &self.file else { return Ok(Flow::Stay) };
        let game = shared.app.open(file, chosen.number, self.sought.as_ref())?;
        Ok(Flow::Open(Box::new(game), Placement::OnTop))
    }

    /// Adds a `batch` of games that have been read, and widens the columns for them.
    fn take_batch(&mut self, batch: Vec<Listed>) {
        if batch.len() < BATCH {
            self.reader = None;
        }
        for game in &batch {
            for ((_, width), (_, text)) in self.columns.iter_mut().zip(&game.cells) {
                *width = text.len().clamp(*width, WIDEST_COLUMN);
            }
        }
        let first = self.games.len();
        self.games.extend(batch);
        self.sift(first);
        let is_returned_to = |&index: &usize| Some(self.games[index].number) == self.returning;
        if let Some(row) = self.fitting.iter().position(is_returned_to) {
            self.selected = row;
        }
    }

    /// Waits until enough games have been read that `row` holds the game that it will hold in the
    /// end. A key that was typed ahead of the reading then does what it would have done afterwards.
    fn wait_for_row(&mut self, row: usize) {
        while let Some(reader) = &self.reader
            && !self.is_settled(row)
        {
            let batch = reader.wait().unwrap_or_default();
            self.take_batch(batch);
        }
    }

    /// Whether the games that are still to be read can change neither `row` nor the selection.
    fn is_settled(&self, row: usize) -> bool {
        let last_read = self.games.last().map_or(0, |game| game.number);
        let awaits_number = self.filter.text().trim().parse().is_ok_and(|n: usize| n > last_read);
        self.sorted_by == 0 && !awaits_number && row < self.fitting.len()
    }

    /// Moves the selection as the list `key` says.
    fn scroll(&mut self, key: KeyCode) {
        self.wait_for_row(self.selected);
        self.wait_for_row(scrolled(key, self.selected, usize::MAX));
        self.selected = scrolled(key, self.selected, self.fitting.len().saturating_sub(1));
    }

    /// The keys of this view, and what each does.
    #[rustfmt::skip]
    fn keys(&self) -> Keys<Action> {
        let keys = Keys::new().keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game").bar("choose");
        [PageUp, PageDown, Home, End].into_iter().fold(keys, Keys::or)
            .key(Enter, Action::Open, "open the game").bar("open")
            .keys(&[(Left, Action::Sort(false)), (Right, Action::Sort(true))], "sort by another column").or(Tab).bar("sort")
            .note("a-z 0-9", "filter, or go to a number").bar("filter")
            .key(Esc, Action::Back, "clear the filter, or leave").bar(if self.is_writing() { "clear" } else { "leave" })
    }
}

impl Screen for GameList {
    /// Moves through the list, sorts or filters it, opens a game or leaves.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let (last, before) = (self.fitting.len().saturating_sub(1), self.filter.text().to_owned());
        let kept = self.fitting.get(self.selected).copied();
        (self.error, self.returning) = (None, None);
        match (input, self.keys().action(input)) {
            (Input::Item(index), _) if index != self.selected => self.selected = index.min(last),
            (Input::Item(_), _) | (_, Some(Action::Open)) => {
                self.wait_for_row(self.selected);
                return self
                    .open(shared)
                    .map_err(|why| self.error = Some(format!("{why:#}")))
                    .unwrap_or(Flow::Stay);
            }
            (_, Some(Action::Back)) if before.is_empty() => return Flow::Close,
            (_, Some(Action::Back)) => self.filter = Field::default(),
            (_, Some(Action::Sort(is_next))) => {
                let count = self.columns.len();
                self.sorted_by = (self.sorted_by + if is_next { 1 } else { count - 1 }) % count;
                self.refilter();
            }
            (Input::Key(key) | Input::Wheel(key), Some(Action::Scroll)) => self.scroll(key),
            _ => self.error = self.filter.edit(input).err(),
        }
        if self.filter.text() != before {
            self.refilter();
            // Clearing the filter keeps the game that it found.
            if !self.is_writing() {
                self.selected =
                    self.fitting.iter().position(|&index| Some(index) == kept).unwrap_or(0);
            }
        }
        Flow::Stay
    }

    /// Adds the text to the filter.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        self.error = self.filter.paste(text).err();
        self.refilter();
        Flow::Stay
    }

    /// Draws the games around the selected one, that one's problem, and the filter.
    fn draw(&self, canvas: &mut Canvas) {
        let rows = [Length(1), Length(1), Fill(1), Length(2), Length(1), Length(1)];
        let [title, heading, list, problem, filter, bar] =
            Layout::vertical(rows).areas(canvas.page());
        let (fit, all) = (
            self.fitting.len(),
            self.file.as_ref().map_or(self.games.len(), |file| file.games().count),
        );
        let part = if fit < all { grouped(fit as u64) + " of " } else { String::new() };
        let reading = if self.reader.is_some() { "reading… " } else { "" };
        canvas.title(title, &self.title, &format!("{reading}{part}{}", counted(all, "game")));
        let head = |(index, &(name, width)): (usize, &(&str, usize))| match index == self.sorted_by
        {
            true => Span::styled(format!("{:<1$}", format!("{name}▾"), width + 2), ACCENT),
            false => Span::styled(format!("{name:<width$}  "), MUTED),
        };
        canvas.line(heading, self.columns.iter().enumerate().map(head).collect::<Line>());
        canvas.list(list, (self.selected, fit), |place, style| {
            let cells = self.games[self.fitting[place]].cells.iter().zip(&self.columns);
            let text = cells.map(|((_, text), (_, width))| format!("{text:<width$}  "));
            Line::styled(String::from_iter(text), style)
        });
        if fit == 0 && self.reader.is_none() {
            canvas.paragraph(
                list,
                if all == 0 {
                    "None yet. A game is saved once you have moved in it."
                } else {
                    "No game fits."
                },
                MUTED,
            );
        }
        if let Some(why) =
            self.error.as_ref().or(self.chosen().and_then(|game| game.problem.as_ref()))
        {
            canvas.paragraph(problem, &sentence(why.trim_end_matches('.')), BAD);
        }
        match self.is_writing() {
            true => self.filter.draw(filter, canvas),
            false => canvas.line(filter, Line::styled("Type a name, a result or a number.", MUTED)),
        }
        canvas.keys(bar, &self.keys().hints());
    }

    /// The page that lists the keys.
    fn help(&self) -> Option<HelpPage> {
        Some(self.keys().help("list of games"))
    }

    /// Once the filter has text, every letter belongs to it.
    fn is_writing(&self) -> bool {
        !self.filter.text().is_empty()
    }

    /// Takes in the games that have been read, and widens the columns for them. A file that has been
    /// written to is read again.
    fn advance(&mut self, _: Instant, shared: &mut Shared) {
        if let Some((file, listed)) = self.file.clone().zip(self.listed.as_ref())
            && !Arc::ptr_eq(listed, &file.games())
        {
            let (returning, filter) = (self.chosen().map(|game| game.number), self.filter.clone());
            *self = GameList {
                returning,
                filter,
                sorted_by: self.sorted_by,
                ..GameList::of_file(file, self.sought.clone(), shared)
            };
        }
        while let Some(batch) = self.reader.as_ref().and_then(Task::poll) {
            self.take_batch(batch);
        }
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.reader.is_some()
    }
}
