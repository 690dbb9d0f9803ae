//! The player's saved games, to browse and open.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Instant;

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Tab, Up};
use plyboard::{Level, Outcome};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, first_shown};
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use super::theme::{ACCENT, BAD, MUTED, PLAIN, SELECTED};
use crate::game::any::each_game;
use crate::game::session::Session;
use crate::game::settings::Seating;
use crate::game::turns::rounds;
use crate::rules::Playable;
use crate::storage::folder::{self, Resumable, Saved};
use crate::text::{counted, sentence, timestamp};

/// The heading and the width of each column. A narrow window leaves out the last ones.
const COLUMNS: [(&str, usize); 5] =
    [("Date", 11), ("Game", 7), ("Level", 10), ("Result", 12), ("Moves", 6)];

/// One saved game in the list.
struct Row {
    file: Saved,
    cells: [String; 5],
    /// Where its level and its length come in order, which their text does not show.
    ranks: [usize; 2],
    is_helped: bool,
}

/// The list, which fills as the files are read.
pub struct SavedGames {
    rows: Vec<Row>,
    task: Task<Option<Vec<Row>>>,
    is_complete: bool,
    /// The column that the rows are sorted by.
    column: usize,
    selected: usize,
    error: Option<String>,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    /// Sort by the column this many further on.
    Sort(usize),
    Open,
    Close,
}

/// The keys.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .key(Enter, Action::Open, "open the game").or(Char(' ')).bar("open")
        .keys(&[(Left, Action::Sort(COLUMNS.len() - 1)), (Right, Action::Sort(1))], "sort by another column").or(Tab).bar("sort")
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game").bar("choose")
        .key(Esc, Action::Close, "back").or(Char('q')).or(Char('y')).bar("back")
}

impl Row {
    /// The row of the game in `file`.
    fn of<G: Playable>(file: Saved, session: &Session<G>) -> Row {
        let (settings, position) = (session.settings(), session.position());
        let result = match (session.record.result(), settings.you()) {
            (None, _) => "unfinished".into(),
            (Some(Outcome::Draw), _) => "drawn".into(),
            (Some(Outcome::Win(winner)), Some(you)) => {
                if winner == you { "won" } else { "lost" }.into()
            }
            (Some(Outcome::Win(winner)), None) => format!("{} won", position.side_name(winner)),
        };
        let level = Some(settings.level).filter(|_| settings.seating != Seating::TwoPlayer);
        let rank = Level::NAMED
            .iter()
            .position(|&named| Some(named) == level)
            .unwrap_or(Level::NAMED.len());
        let (date, moves) = (timestamp(file.modified), rounds(session.history()).len());
        let game = position.kind().short_name();
        let level = level.map_or("2 players".into(), |level| level.to_string());
        let level = if session.opponent.is_bot() { "a bot".into() } else { level };
        let cells = [date[..10].into(), game, level, result, moves.to_string()];
        Row { file, cells, ranks: [rank, moves], is_helped: session.is_helped }
    }

    /// The game, if it can go on.
    fn open(&self) -> anyhow::Result<Resumable> {
        let game = self.file.resume()?;
        each_game!(&game.session, session => session.check_opponent()).map(|()| game)
    }

    /// The row of `file`, whether or not that is sound.
    fn read(file: Saved) -> Row {
        match file.resume() {
            Ok(game) => each_game!(&game.session, session => Row::of(file, session)),
            Err(_) => Row {
                file,
                cells: ["", "", "", "damaged", ""].map(String::from),
                ranks: [0; 2],
                is_helped: false,
            },
        }
    }
}

impl SavedGames {
    /// Starts reading the games in `location`, the newest first.
    pub fn new(location: PathBuf, shared: &Shared) -> Self {
        let task = Task::spawn(&shared.waker, move |limit, send| {
            let mut files = folder::list(&location).unwrap_or_default().into_iter().peekable();
            while files.peek().is_some() && !limit.is_over() {
                send(Some(files.by_ref().take(500).map(Row::read).collect()));
            }
            send(None);
        });
        SavedGames {
            rows: Vec::new(),
            task,
            is_complete: false,
            column: 0,
            selected: 0,
            error: None,
        }
    }

    /// Sorts by the chosen column, and then newest first, with the standard sort: O(n log n) time
    /// and O(n) space for n games.
    fn sort(&mut self) {
        let column = self.column;
        self.rows.sort_by_cached_key(|row| {
            let rank = [0, 0, row.ranks[0], 0, row.ranks[1]][column];
            (rank, (column > 0).then(|| row.cells[column].clone()), Reverse(row.file.modified))
        });
    }
}

impl Screen for SavedGames {
    /// Moves through the list, sorts it, opens a game or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        self.error = None;
        match (input, keys().action(input)) {
            (Input::Item(index), _) if index != self.selected => self.selected = index,
            (Input::Item(_), _) | (_, Some(Action::Open)) => {
                match self.rows.get(self.selected).map(Row::open) {
                    Some(Ok(game)) => return Flow::Resume(Box::new(game)),
                    Some(Err(why)) => self.error = Some(sentence(&format!("{why:#}"))),
                    None => {}
                }
            }
            (_, Some(Action::Close)) => return Flow::Close,
            (_, Some(Action::Sort(step))) => {
                (self.column, self.selected) = ((self.column + step) % COLUMNS.len(), 0);
                self.sort();
            }
            (Input::Key(key) | Input::Wheel(key), _) => {
                self.selected = scrolled(key, self.selected, self.rows.len().saturating_sub(1))
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Draws the games around the selected one.
    fn draw(&self, canvas: &mut Canvas) {
        let trouble = Length(if self.error.is_some() { 3 } else { 0 });
        let [title, heading, list, problem, bar] =
            Layout::vertical([Length(1), Length(1), Fill(1), trouble, Length(1)])
                .areas(canvas.page());
        canvas.title(
            title,
            "Your games",
            &(counted(self.rows.len(), "game") + if self.is_complete { "" } else { "…" }),
        );
        let head = |(index, (name, width)): (usize, (&str, usize))| match index == self.column {
            true => Span::styled(format!("{:<width$}", format!("{name}▾")), ACCENT),
            false => Span::styled(format!("{name:<width$}"), MUTED),
        };
        canvas.line(heading, COLUMNS.into_iter().enumerate().map(head).collect::<Line>());
        if self.rows.is_empty() && self.is_complete {
            canvas.paragraph(list, "None yet. A game is saved once you have moved in it.", MUTED);
        }
        let first = first_shown(self.selected, self.rows.len(), list.height);
        for (place, (index, row)) in list.rows().zip(self.rows.iter().enumerate().skip(first)) {
            let cells: String = row
                .cells
                .iter()
                .zip(COLUMNS)
                .map(|(cell, (_, width))| format!("{cell:<0$.0$} ", width - 1))
                .collect();
            let text = cells + if row.is_helped { "with help" } else { "" };
            canvas.line(
                place,
                Line::styled(text, if index == self.selected { SELECTED } else { PLAIN }),
            );
            canvas.target(place, Input::Item(index));
        }
        canvas.paragraph(problem, self.error.as_deref().unwrap_or(""), BAD);
        canvas.keys(bar, &keys().hints());
    }

    /// The keys.
    fn help(&self) -> Option<HelpPage> {
        let about = "An unfinished game goes on where it stood. A finished one opens at its end, where v reviews it.";
        Some(HelpPage { about: vec![about.into()], ..keys().help("your games") })
    }

    /// Takes in the games that have been read.
    fn advance(&mut self, _: Instant, _: &mut Shared) {
        while let Some(batch) = self.task.poll() {
            self.is_complete = batch.is_none();
            self.rows.extend(batch.into_iter().flatten());
            if self.column > 0 {
                self.sort();
            }
        }
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        !self.is_complete
    }
}
