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

/// The table, once it has been read, and the row that is chosen.
pub struct Stats {
    reader: Task<(Vec<GameStats>, Vec<String>)>,
    /// The rules whose row is chosen at first.
    opened_from: Rules,
    all: Vec<GameStats>,
    selected: usize,
}

/// The keys, and whether each leaves.
fn keys() -> Keys<bool> {
    let keys = Keys::new().keys(&[(Up, false), (Down, false)], "choose a game").bar("game");
    keys.key(Esc, true, "go back").or(Char('q')).or(Enter).bar("close")
}

impl Stats {
    /// Starts reading the saved games.
    pub fn new(opened_from: Rules, shared: &Shared) -> Stats {
        let home = shared.app.home.clone();
        let reader =
            Task::spawn(&shared.waker, move |limit, send| send(gather(home.as_deref(), limit)));
        Stats { reader, opened_from, all: Vec::new(), selected: 0 }
    }
}

impl Screen for Stats {
    /// Chooses a game, or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        match (input, keys().action(input)) {
            (_, Some(true)) => return Flow::Close,
            (Input::Item(index), _) => self.selected = index,
            (Input::Key(key) | Input::Wheel(key), _) => {
                self.selected = scrolled(key, self.selected, self.all.len().saturating_sub(1))
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Draws the table, and below it the chosen game's graph.
    fn draw(&self, canvas: &mut Canvas) {
        let page = centred(canvas.page(), Size::new(78, 26));
        let details =
            self.all.get(self.selected).map_or("Reading your games…".into(), GameStats::details);
        let details = canvas.wrapped(&details, page.width, PLAIN);
        let rows = [
            Length(1),
            Length(self.all.len().min(6) as u16 + 1),
            Length(details.len() as u16),
            Fill(1),
            Length(1),
        ];
        let [title, table, text, graph, bar] =
            Layout::vertical(rows).spacing(u16::from(page.height >= 20)).areas(page);
        canvas.title(title, "Your record", "");
        // Half a number would be a wrong one.
        let is_narrow = usize::from(table.width) < GameStats::HEADING.len();
        let table =
            Rect { width: if is_narrow { GameStats::GAMES_WIDTH } else { table.width }, ..table };
        canvas.line(table, Line::styled(GameStats::HEADING, MUTED));
        let below = Rect { y: table.y + 1, height: table.height.saturating_sub(1), ..table };
        canvas.list(below, (self.selected, self.all.len()), |index, style| {
            Span::styled(self.all[index].row(), style).into()
        });
        canvas.lines(text, details);
        let lines = self
            .all
            .get(self.selected)
            .into_iter()
            .flat_map(|it| it.graph(graph.width.into(), graph.height.into()));
        canvas.lines(
            graph,
            lines.map(|(label, curve)| {
                vec![Span::styled(label, MUTED), Span::styled(curve, ACCENT)].into()
            }),
        );
        canvas.keys(bar, &keys().hints());
    }

    /// What counts, and the keys.
    fn help(&self) -> Option<HelpPage> {
        let about = "The table counts your finished games against the computer in which you had no help. Those against a level or a strength give your rating. The last two columns are your puzzle rating, and the puzzles that you have solved.";
        Some(HelpPage { about: vec![about.into()], ..keys().help("your record") })
    }

    /// Takes in the table.
    fn advance(&mut self, _: Instant, shared: &mut Shared) {
        if let Some((all, warnings)) = self.reader.poll() {
            self.selected = all.iter().position(|it| it.rules == self.opened_from).unwrap_or(0);
            (self.all, shared.app.warnings) = (all, warnings);
        }
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.all.is_empty()
    }
}
