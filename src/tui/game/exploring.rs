//! The openings explorer of a study: its index in the making, and its panel.

use std::sync::Arc;

use plyboard::Side;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::pdn::collection::Collection;
use crate::pdn::openings::{Continuation, Openings};
use crate::preferences::theme::Paint;
use crate::text::{counted, grouped, sentence};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Shared;
use crate::tui::style::{MUTED, PLAIN, painted};
use crate::tui::task::Task;

/// How far the index has come.
enum Indexing {
    /// This many games of that many.
    Reading(usize, usize),
    Ready(Arc<Collection>, Arc<Openings>),
    Failed(String),
}

/// The explorer, while it is open.
pub struct Exploring {
    task: Task<Indexing>,
    state: Indexing,
    /// The row that Enter would step into.
    pub chosen: usize,
}

impl Exploring {
    /// Starts indexing the opened file, or else the player's saved games.
    pub fn new(shared: &Shared) -> Exploring {
        let library = shared.app.library();
        let task = Task::spawn(&shared.waker, move |limit, send| {
            match library.read().map(|file| file.games()) {
                Ok(games) => {
                    let index =
                        games.openings(limit, |done| send(Indexing::Reading(done, games.count)));
                    index
                        .into_iter()
                        .for_each(|index| send(Indexing::Ready(Arc::clone(&games), index)));
                }
                Err(why) => send(Indexing::Failed(sentence(&format!("{why:#}")))),
            }
        });
        Exploring { task, state: Indexing::Reading(0, 0), chosen: 0 }
    }

    /// Takes in the index, and starts it again if a game has been written to its file.
    pub fn advance(&mut self, shared: &Shared) {
        while let Some(state) = self.task.poll() {
            self.state = state;
        }
        if let (Indexing::Ready(games, _), Some(file)) = (&self.state, &shared.app.file)
            && !Arc::ptr_eq(games, &file.games())
        {
            *self = Exploring::new(shared);
        }
    }

    /// Whether the index is still being made.
    pub fn is_reading(&self) -> bool {
        matches!(self.state, Indexing::Reading(..))
    }

    /// The moves that were played in `position`, the commonest first.
    pub fn moves<G: Board>(&self, position: &G) -> Vec<Continuation<G>> {
        if let Indexing::Ready(_, index) = &self.state { index.after(position) } else { Vec::new() }
    }

    /// The chosen move in `position` with its results, or else why there is none.
    pub fn told<G: Board>(&self, position: &G) -> String {
        match (&self.state, self.moves(position).get(self.chosen)) {
            (_, Some(it)) => {
                sentence(&format!("{}, {}", position.name_move(it.mv), it.told(position)))
            }
            (Indexing::Reading(_, 0), _) => "Reading…".into(),
            (Indexing::Reading(done, all), _) => {
                format!("Reading game {} of {}…", grouped(*done as u64), grouped(*all as u64))
            }
            (Indexing::Ready(games, _), _) => {
                format!("No game of {} goes on from here.", games.short_name())
            }
            (Indexing::Failed(why), _) => why.clone(),
        }
    }

    /// Draws each move of `position`, clickable, with its count and a bar of its results: the first
    /// side's wins, the draws, and the second side's wins, in the colours of the pieces and the board.
    pub fn draw<G: Board>(&self, position: &G, area: Rect, canvas: &mut Canvas) {
        let moves = self.moves(position);
        let total = counted(moves.iter().map(|it| it.games).sum::<usize>(), "game");
        let inside = canvas.panel(
            area,
            &if self.is_reading() { "Openings".into() } else { format!("Openings: {total}") },
        );
        let Some(most) = moves.first().map(|it| grouped(it.games as u64).len()) else {
            return canvas.paragraph(inside, &self.told(position), MUTED);
        };
        let longest = moves.iter().map(|it| position.label_move(it.mv).len()).max().unwrap_or(0);
        let room = usize::from(inside.width).saturating_sub(longest + most + 4);
        let looks =
            match (canvas.features.colour && !canvas.features.ascii, canvas.features.eighths) {
                (true, eighths) => {
                    let block = if eighths { "▆" } else { "▄" };
                    let board = PLAIN.bg(painted(Paint::DarkSquare));
                    let [first, second] = Side::BOTH
                        .map(|side| (block, board.fg(painted(position.hue(side).paint()))));
                    [first, (" ", board), second]
                }
                _ => [("█", PLAIN), ("═", PLAIN), ("░", PLAIN)],
            };
        // The board shows at both ends, so that a dark side stands out on a dark terminal.
        let rim = Span::styled(" ", looks[1].1);
        canvas.list(inside, (self.chosen, moves.len()), |index, style| {
            let Continuation { mv, games, results } = moves[index];
            let text =
                format!("{:<longest$} {:>most$}", position.label_move(mv), grouped(games as u64));
            // Each part ends where the games so far reach, so the rounding never adds up.
            let end =
                |parts: usize| (room * results[..parts].iter().sum::<usize>() + games / 2) / games;
            let bar = looks.into_iter().enumerate().map(|(part, (sign, style))| {
                Span::styled(sign.repeat(end(part + 1) - end(part)), style)
            });
            let name = [Span::styled(text, style), Span::raw(" "), rim.clone()];
            name.into_iter().chain(bar).chain([rim.clone()]).collect()
        });
    }
}
