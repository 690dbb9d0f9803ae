//! The player's record and ratings, with the graph of one of them.

use std::time::Instant;

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Up};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred};
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, MUTED, PLAIN};
use super::task::Task;
use crate::app::stats::{GameStats, gather};
use crate::rules::options::Rules;

/// The most of a window that the view uses.
const LARGEST: Size = Size::new(78, 26);
/// The most games that the table shows at once. It scrolls to any others.
const MOST_TABLE_ROWS: usize = 6;
/// The least height at which blank rows stand between the parts of the view.
const ROOMY_HEIGHT: u16 = 20;

/// The table of the player's record in each game, once it has been read, and the row that is chosen.
pub struct Stats {
    /// Sends the table, and warnings about any files that could not be read.
    reader: Task<(Vec<GameStats>, Vec<String>)>,
    /// The rules whose row is chosen at first.
    opened_from: Rules,
    all: Vec<GameStats>,
    selected: usize,
}

/// What a key does in the view.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Scroll,
    Close,
}

/// The keys of the view of the player's record, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a game").bar("game")
        .key(Esc, Action::Close, "go back").or(Char('q')).or(Enter).bar("close")
}

impl Stats {
    /// Starts reading the saved games, for a table that opens on the row of the rules `opened_from`.
    pub fn new(opened_from: Rules, shared: &Shared) -> Stats {
        let home = shared.app.home.clone();
        let reader =
            Task::spawn(&shared.waker, move |limit, send| send(gather(home.as_deref(), limit)));
        Stats { reader, opened_from, all: Vec::new(), selected: 0 }
    }

    /// Draws the table's heading in `area`, and below that the rows around the selected one.
    fn draw_table(&self, mut area: Rect, canvas: &mut Canvas) {
        // A narrow window leaves out the puzzles' columns, since half a number would be a wrong one.
        if usize::from(area.width) < GameStats::HEADING.len() {
            area.width = GameStats::GAMES_WIDTH;
        }
        canvas.line(area, Line::styled(GameStats::HEADING, MUTED));
        let rows = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        canvas.list(rows, (self.selected, self.all.len()), |index, style| {
            Span::styled(self.all[index].row(), style).into()
        });
    }

    /// Draws the graph of the player's rating in the selected game.
    fn draw_graph(&self, area: Rect, canvas: &mut Canvas) {
        let Some(stats) = self.all.get(self.selected) else { return };
        let mut lines = Vec::new();
        for (label, curve) in stats.graph(area.width.into(), area.height.into()) {
            lines.push(Line::from(vec![Span::styled(label, MUTED), Span::styled(curve, ACCENT)]));
        }
        canvas.lines(area, lines);
    }
}

impl Screen for Stats {
    /// Chooses a row of the table, or closes the view.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        if keys().action(input) == Some(Action::Close) {
            return Flow::Close;
        }
        if let Input::Item(index) = input {
            self.selected = index;
        } else if let Some(key) = input.command() {
            self.selected = scrolled(key, self.selected, self.all.len().saturating_sub(1));
        }
        Flow::Stay
    }

    /// Draws the table of the player's record, and below it the chosen game's details and graph.
    fn draw(&self, canvas: &mut Canvas) {
        let page = centred(canvas.page(), LARGEST);
        let details = match self.all.get(self.selected) {
            Some(stats) => stats.details(),
            None => "Reading your games…".into(),
        };
        let details = canvas.wrapped(&details, page.width, PLAIN);
        let table_height = 1 + self.all.len().min(MOST_TABLE_ROWS) as u16;
        let heights =
            [Length(1), Length(table_height), Length(details.len() as u16), Fill(1), Length(1)];
        let gap = if page.height >= ROOMY_HEIGHT { 1 } else { 0 };
        let [title, table, text, graph, bar] = Layout::vertical(heights).spacing(gap).areas(page);

        canvas.title(title, "Your record", "");
        self.draw_table(table, canvas);
        canvas.lines(text, details);
        self.draw_graph(graph, canvas);
        canvas.key_bar(bar, &keys().hints());
    }

    /// The page of help that says which games the table counts, and lists the keys.
    fn help(&self) -> Option<HelpPage> {
        let about = "The table counts your finished games against the computer in which you had no \
            help. Those against a level or a strength give your rating. The last two columns are \
            your puzzle rating, and the puzzles that you have solved.";
        Some(HelpPage { about: vec![about.into()], ..keys().help("your record") })
    }

    /// Fills the table once the saved games have been read.
    fn advance(&mut self, _: Instant, shared: &mut Shared) {
        let Some((all, warnings)) = self.reader.poll() else { return };
        self.selected = all.iter().position(|stats| stats.rules == self.opened_from).unwrap_or(0);
        self.all = all;
        shared.app.warnings = warnings;
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.all.is_empty()
    }
}
