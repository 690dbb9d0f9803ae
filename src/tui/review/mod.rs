//! Stepping through a game with a graph of its value, and playing on from any point.

mod graph;

use std::time::Instant;

use crossterm::event::KeyCode::{Char, Down, End, Enter, Esc, Home, Left, Right, Up};
use plyboard::Side;
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::Line;

use super::board::{Board, Scene};
use super::canvas::{Canvas, first_shown, wrapped};
use super::input::Input;
use super::layout::{Areas, PANEL_WIDTH};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use super::theme::{BAD, MUTED, NOTICE, PLAIN, SELECTED};
use crate::launch::{Caption, Opened};
use crate::play::games::each_game;
use crate::play::review::{Note, notes};
use crate::play::session::{Seating, Session};
use crate::play::turns::{move_number, rounds};
use crate::text::sentence;

/// A game under review.
pub struct Review<G: Board> {
    session: Session<G>,
    caption: Caption,
    /// The plies played up to the position shown.
    plies: usize,
    /// The notes that have come so far, from the last move backward.
    notes: Vec<Note<G>>,
    task: Task<Note<G>>,
}

/// The review of a game from a file, whichever game that is.
pub fn of_file(opened: Opened, shared: &Shared) -> Box<dyn Screen> {
    each_game!(opened.session, session => Box::new(Review::new(session, opened.caption, shared)))
}

impl<G: Board> Review<G> {
    /// Shows the end of the game, and starts judging its moves.
    pub fn new(session: Session<G>, caption: Caption, shared: &Shared) -> Self {
        let game = session.history.clone();
        let plies = game.moves().len();
        let task = Task::spawn(&shared.waker, move |limit, send| notes(game, limit).for_each(send));
        Review { session, caption, plies, notes: Vec::new(), task }
    }

    /// The plies of the whole game.
    fn length(&self) -> usize {
        self.session.history.moves().len()
    }

    /// The note on the move played after `plies` plies, once it has come.
    fn note(&self, plies: usize) -> Option<&Note<G>> {
        self.notes.get(self.length().checked_sub(plies + 1)?)
    }

    /// The mistakes found so far, in the order of play.
    fn mistakes(&self) -> impl DoubleEndedIterator<Item = &Note<G>> + Clone {
        self.notes.iter().rev().filter(|note| note.fault().is_some())
    }

    /// What to say about the position shown.
    fn commentary(&self, area: Rect, canvas: &Canvas) -> Vec<Line<'static>> {
        let game = &self.session.history;
        let position = game.positions()[self.plies];
        let (text, style) = match (self.note(self.plies), game.moves().get(self.plies)) {
            (Some(note), _) => {
                (note.comment(), if note.fault().is_some() { NOTICE } else { PLAIN })
            }
            (_, Some(&mv)) => (position.played(mv), PLAIN),
            _ if !self.caption.problems.is_empty() => {
                (sentence(&self.caption.problems.join("; ")), BAD)
            }
            _ => (
                sentence(
                    &self
                        .session
                        .result()
                        .unwrap_or(format!("{} to move", position.side_name(position.turn()))),
                ),
                PLAIN,
            ),
        };
        let mut lines = wrapped(&canvas.allowed(&text), area.width, style);
        let has_room = lines.len() < area.height.into();
        let legend = self
            .note(self.plies)
            .filter(|_| has_room)
            .map(|note| format!("Values are {}.", note.best.1.legend::<G>()));
        lines.extend(legend.map(|legend| Line::styled(legend, MUTED)));
        lines
    }

    /// Draws the list of mistakes, each clickable.
    fn draw_mistakes(&self, area: Rect, canvas: &mut Canvas) {
        let left = self.length() - self.notes.len();
        let title =
            if left > 0 { format!("Mistakes ({left} to check)") } else { "Mistakes".into() };
        let inside = canvas.panel(area, &title);
        let rounds = rounds(&self.session.history);
        let mistakes: Vec<_> = self.mistakes().collect();
        if mistakes.is_empty() && left == 0 {
            canvas.line(inside, Line::styled("None found.", MUTED));
        }
        let first = first_shown(
            mistakes.partition_point(|note| note.ply < self.plies),
            mistakes.len(),
            inside.height,
        );
        for (row, note) in inside.rows().zip(&mistakes[first..]) {
            let (position, (mv, value)) = (note.position, note.played);
            let text = format!(
                "{:>2}. {} {} {}",
                move_number(&rounds, note.ply),
                position.side_name(position.turn()),
                position.write_move(mv),
                value.label::<G>()
            );
            canvas.line(
                row,
                Line::styled(text, if note.ply == self.plies { SELECTED } else { PLAIN }),
            );
            canvas.target(row, Input::Item(note.ply));
        }
    }
}

impl<G: Board> Screen for Review<G> {
    /// Steps, jumps between mistakes, plays on or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let mut mistakes = self.mistakes().map(|note| note.ply);
        let target = match (input, input.command()) {
            (Input::Item(plies), _) => Some(plies),
            (Input::Wheel(Up), _) | (_, Some(Left)) => self.plies.checked_sub(1),
            (Input::Wheel(Down), _) | (_, Some(Right | Char(' '))) => Some(self.plies + 1),
            (_, Some(Home)) => Some(0),
            (_, Some(End)) => Some(self.length()),
            (_, Some(Down)) => mistakes.clone().find(|&ply| ply > self.plies).or(mistakes.next()),
            (_, Some(Up)) => {
                mistakes.clone().rfind(|&ply| ply < self.plies).or(mistakes.next_back())
            }
            (_, Some(Char('q'))) if !self.caption.title.is_empty() => return Flow::Quit,
            (_, Some(Esc | Char('q' | 'v'))) => return Flow::Close,
            (_, Some(Enter)) if self.caption.title.is_empty() && self.plies == self.length() => {
                return Flow::Close;
            }
            (_, Some(Enter)) => {
                return Flow::Start(Box::new(G::wrap(
                    self.caption.play_on(&self.session, self.plies),
                )));
            }
            _ => None,
        };
        drop(mistakes);
        self.plies = target.unwrap_or(self.plies).min(self.length());
        Flow::Stay
    }

    /// Draws the board before the move in question, with the better move marked.
    fn draw(&self, canvas: &mut Canvas) {
        let game = &self.session.history;
        let position = game.positions()[self.plies];
        let areas = Areas::new(&position, canvas.page());
        let subject = if self.caption.title.is_empty() { "Review" } else { &self.caption.title };
        canvas.title(areas.title, subject, &format!("ply {} of {}", self.plies, self.length()));
        let scene = Scene {
            flipped: self.session.settings.seating == Seating::Versus(Side::Second),
            last: self.plies.checked_sub(1).map(|ply| (game.positions()[ply], game.moves()[ply])),
            suggestion: self
                .note(self.plies)
                .filter(|note| note.fault().is_some())
                .map(|note| note.best.0),
            ..Scene::of(position)
        };
        G::draw(&scene, areas.board, canvas);

        let panels = areas.panels;
        if panels.width >= PANEL_WIDTH && panels.height >= 6 {
            let layout = if G::IS_WIDE {
                Layout::horizontal([Fill(3), Fill(2)])
            } else {
                Layout::vertical([Length((panels.height / 2 + 1) | 1), Fill(1)])
            };
            let [graph, mistakes] = layout.areas(panels);
            let inside = canvas.panel(graph, "Who is ahead");
            self.draw_graph(inside, canvas);
            self.draw_mistakes(mistakes, canvas);
        } else if panels.width >= 10 && panels.height >= 3 {
            self.draw_graph(panels, canvas);
        }

        let floor = areas.status.bottom() - 1;
        let text_area = Rect { height: floor - areas.status.y, ..areas.status };
        canvas.rising(text_area, 2, self.commentary(text_area, canvas));
        let keys = [
            ("←→", "step", Left),
            ("↑↓", "mistakes", Down),
            ("home", "start", Home),
            ("enter", "play on", Enter),
            ("esc", "back", Esc),
        ];
        canvas.keys(Rect { y: floor, height: 1, ..areas.status }, &keys);
    }

    /// Takes in the notes that have come.
    fn advance(&mut self, _: Instant, _: &mut Shared) {
        self.notes.extend(std::iter::from_fn(|| self.task.poll()));
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.notes.len() < self.length()
    }
}
