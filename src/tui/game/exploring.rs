//! The openings explorer of a study. It shows which moves other games played in the position shown, and
//! how those games ended, beside the engine's value of each move. It first makes an index of the games, on another thread.

use std::sync::Arc;

use plyboard::Side;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::analyst::{Analyst, Valued};
use crate::control::controller::Controller;
use crate::pdn::find::Selection;
use crate::pdn::openings::{Continuation, Openings, add_values};
use crate::preferences::theme::Paint;
use crate::text::{counted, sentence, with_commas};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Shared;
use crate::tui::style::{Features, MUTED, PLAIN, painted};
use crate::tui::task::{Awaited, Task};

/// The cells of a row besides its texts and its bar: three spaces and the two ends of the bar.
const PADDING: usize = 5;
/// The cells of an estimate, which are kept free so that the bars stay put when the values come.
const USUAL_LABEL_WIDTH: usize = "~+0.00".len();

/// How far the index has come.
enum Indexing {
    /// The `total` is 0 until the games have been counted.
    Reading {
        done: usize,
        total: usize,
    },
    Ready {
        games: Arc<Selection>,
        index: Arc<Openings>,
    },
    Failed(String),
}

/// The openings explorer, while it is open.
pub struct Exploring<G: Board> {
    task: Task<Indexing>,
    state: Indexing,
    /// The position that the engine was last asked about, and its value of every move there.
    advice: Option<(G, Awaited<Vec<Valued<G>>>)>,
    /// The row that Enter would step into.
    pub chosen: usize,
}

impl<G: Board> Exploring<G> {
    /// Starts indexing the games that the study of `controller` explores.
    pub fn new(controller: &Controller<G>, shared: &Shared) -> Self {
        let library = controller.library(&shared.app);
        let task = Task::spawn(&shared.waker, move |limit, send| {
            let games = match library.read() {
                Ok(file) => file.games(),
                Err(why) => return send(Indexing::Failed(sentence(&format!("{why:#}")))),
            };
            let report = |done| send(Indexing::Reading { done, total: games.total() });
            if let Some(index) = games.openings(limit, report) {
                send(Indexing::Ready { games, index });
            }
        });
        Exploring { task, state: Indexing::Reading { done: 0, total: 0 }, advice: None, chosen: 0 }
    }

    /// Takes in how far the index has come, and starts it again if its file has been written to. It keeps
    /// the engine at work on the position that `controller` shows.
    pub fn advance(&mut self, controller: &Controller<G>, shared: &mut Shared) {
        while let Some(state) = self.task.poll() {
            if let Indexing::Ready { games, .. } = &state {
                shared.app.warnings.extend(games.unreadable().cloned());
            }
            self.state = state;
        }
        if let Indexing::Ready { games, .. } = &self.state
            && let Some(file) = controller.library(&shared.app).files
            && !Arc::ptr_eq(games, &file.games())
        {
            *self = Exploring::new(controller, shared);
        }
        let position = *controller.shown_position();
        if self.advice.as_ref().is_none_or(|(asked, _)| *asked != position) {
            let game = controller.shown_game();
            let endings = shared.app.endings.clone();
            let work = move |limit: &_| Analyst::new(&endings, &game, limit).advise(&game);
            self.advice = Some((position, Awaited::spawn(&shared.waker, work)));
        }
    }

    /// The engine's value of every move in `position`, once that has come.
    pub fn advice(&self, position: &G) -> Option<&[Valued<G>]> {
        let (asked, advice) = self.advice.as_ref()?;
        if asked == position { Some(advice.get()?) } else { None }
    }

    /// Whether the index of the games is still being made.
    pub fn is_reading(&self) -> bool {
        matches!(self.state, Indexing::Reading { .. })
    }

    /// The moves that were played in `position`, the commonest first. There are none until the index is ready.
    pub fn moves(&self, position: &G) -> Vec<Continuation<G>> {
        let Indexing::Ready { index, .. } = &self.state else { return Vec::new() };
        let mut moves = index.after(position);
        add_values(&mut moves, position, self.advice(position).unwrap_or_default());
        moves
    }

    /// A sentence with the chosen move in `position` and the results of its games, or with why there is
    /// no such move.
    pub fn summary(&self, position: &G) -> String {
        let moves = self.moves(position);
        if let Some(chosen) = moves.get(self.chosen)
            && (moves[0].games > 0 || chosen.book_value.is_some())
        {
            let name = position.name_move(chosen.mv);
            let mut text = sentence(&format!("{name}, {}", chosen.told(position)));
            if let Some(value) = chosen.book_value {
                text += &format!(" *Book: {}.", value.label::<G>());
            }
            if let Some(value) = chosen.value {
                text += &format!(" Engine: {} for {}.", value.label::<G>(), position.mover());
            }
            return text;
        }
        match &self.state {
            Indexing::Reading { total: 0, .. } => "Reading…".into(),
            Indexing::Reading { done, total } => {
                format!(
                    "Reading game {} of {}…",
                    with_commas(*done as u64),
                    with_commas(*total as u64)
                )
            }
            Indexing::Ready { games, .. } => {
                format!("No game in {} goes on from this position.", games.name)
            }
            Indexing::Failed(why) => why.clone(),
        }
    }

    /// Draws the panel of openings in `area`. Each move that was played in `position` has a clickable row,
    /// with its count of games, a bar of their results, and the engine's value.
    pub fn draw(&self, position: &G, area: Rect, canvas: &mut Canvas) {
        let moves = self.moves(position);
        let mut title = "Openings".to_owned();
        if !self.is_reading() {
            let games: usize = moves.iter().map(|played| played.games).sum();
            title += &format!(": {}", counted(games, "game"));
        }
        let inside = canvas.panel(area, &title);
        let Some(commonest) = moves.first() else {
            canvas.paragraph(inside, &self.summary(position), MUTED);
            return;
        };

        let count_width = with_commas(commonest.games as u64).len();
        let names: Vec<String> = moves.iter().map(|played| move_label(position, played)).collect();
        let move_width = names.iter().map(String::len).max().unwrap_or(0);
        let labels: Vec<String> = moves.iter().map(value_label).collect();
        let label_width = labels.iter().map(String::len).fold(USUAL_LABEL_WIDTH, usize::max);
        let texts_width = move_width + count_width + label_width;
        let bar_width = usize::from(inside.width).saturating_sub(texts_width + PADDING);
        let look = BarLook::new(position, canvas.features);
        canvas.list(inside, (self.chosen, moves.len()), |index, style| {
            let played = &moves[index];
            let name = &names[index];
            let count = with_commas(played.games as u64);
            let mut row = Line::default();
            row.push_span(Span::styled(
                format!("{name:<move_width$} {count:>count_width$}"),
                style,
            ));
            row.push_span(" ");
            row.extend(look.bar(played, bar_width));
            row.push_span(Span::styled(format!(" {:>label_width$}", labels[index]), MUTED));
            row
        });
    }
}

/// The move that was `played` in `position`, with a star if it is among the opening book's best.
fn move_label<G: Board>(position: &G, played: &Continuation<G>) -> String {
    let star = if played.book_value.is_some() { "*" } else { "" };
    format!("{}{star}", position.label_move(played.mv))
}

/// The engine's value of the move that was `played`, or nothing until that has come.
fn value_label<G: Board>(played: &Continuation<G>) -> String {
    played.value.map(|value| value.label::<G>()).unwrap_or_default()
}

/// How a bar of results is drawn.
struct BarLook {
    /// The symbol and the style of the first side's wins, of the draws, and of the second side's wins.
    parts: [(&'static str, Style); 3],
    /// The style of the blank cell at either end.
    ends: Style,
}

impl BarLook {
    /// The look that suits a terminal with these `features`. With colour, wins look like the pieces of
    /// `position`, and draws like its board.
    fn new<G: Board>(position: &G, features: Features) -> BarLook {
        if !features.colour || features.ascii {
            return BarLook {
                parts: [("█", PLAIN), ("═", PLAIN), ("░", PLAIN)], ends: PLAIN
            };
        }
        let block = if features.eighths { "▆" } else { "▄" };
        let board = PLAIN.bg(painted(Paint::DarkSquare));
        let wins = |side| (block, board.fg(painted(position.hue(side).paint())));
        // The board shows at both ends, so that a dark side stands out on a dark terminal.
        BarLook { parts: [wins(Side::First), (" ", board), wins(Side::Second)], ends: board }
    }

    /// The bar for the games in which a move was `played`. All of them together would fill `width` cells.
    fn bar<G: Board>(&self, played: &Continuation<G>, width: usize) -> Vec<Span<'static>> {
        if played.games == 0 {
            return vec![Span::raw(" ".repeat(width + 2))];
        }
        let mut spans = vec![Span::styled(" ", self.ends)];
        let mut games_so_far = 0;
        let mut cells_so_far = 0;
        for (games, (symbol, style)) in played.results.into_iter().zip(self.parts) {
            // Each part ends at the cell nearest to the games so far, so rounding never adds up.
            games_so_far += games;
            let end = (width * games_so_far + played.games / 2) / played.games;
            spans.push(Span::styled(symbol.repeat(end - cells_so_far), style));
            cells_so_far = end;
        }
        spans.push(Span::styled(" ", self.ends));
        // Unfinished games leave a gap.
        spans.push(Span::raw(" ".repeat(width - cells_so_far)));
        spans
    }
}
