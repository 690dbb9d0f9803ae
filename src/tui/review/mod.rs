//! Stepping through a game with a graph of its value, and playing on from any point.

mod graph;

use crossterm::event::KeyCode::{Char, Down, End, Enter, Esc, Home, Left, Right, Up};
use plyboard::Side;
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::Line;

use super::board::Scene;
use super::canvas::{Canvas, first_shown, wrapped};
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::layout::{Areas, PANEL_WIDTH};
use super::screen::{Flow, Shared, Shown};
use super::task::Task;
use super::theme::{BAD, MUTED, NOTICE, PLAIN, SELECTED};
use crate::play::controller::{Command, Controller, StudyCommand};
use crate::play::review::{Note, notes};
use crate::play::session::Session;
use crate::play::settings::Seating;
use crate::play::study::{Step, Study};
use crate::play::turns::{move_number, rounds};
use crate::text::sentence;

/// What a key does in the review.
#[derive(Clone, Copy)]
enum Action {
    Study(StudyCommand),
    LeaveFile,
    Quit,
}

/// The keys. A game from a file has no game behind it to go back to.
#[rustfmt::skip]
fn keys<G: Shown>(study: Option<&Study<G>>) -> Keys<Action> {
    let step = |step| Action::Study(StudyCommand::Step(step));
    let keys = Keys::new()
        .keys(&[(Left, step(Step::Back)), (Right, step(Step::Next))], "a move back, or on").or(Char(' ')).bar("step")
        .keys(&[(Up, step(Step::PreviousMistake)), (Down, step(Step::NextMistake))], "jump between mistakes").bar("mistakes")
        .key(Home, step(Step::First), "go to the start").bar("start")
        .key(End, step(Step::Last), "go to the end")
        .key(Enter, Action::Study(StudyCommand::PlayOn), "play on from here").bar("play on");
    match study.and_then(|study| study.source.as_ref()) {
        Some(_) => keys.key(Char('q'), Action::Quit, "quit").key(Esc, Action::LeaveFile, "leave this game").or(Char('v')).bar("back"),
        None => keys.key(Esc, Action::Study(StudyCommand::Close), "back to the game").or(Char('q')).or(Char('v')).bar("back"),
    }
}

/// The view of a controller's study.
pub struct Review<G: Shown> {
    task: Task<Note<G>>,
}

impl<G: Shown> Review<G> {
    /// Starts judging the moves of `study`.
    pub fn new(study: &Study<G>, shared: &Shared) -> Self {
        let game = study.game().clone();
        Review {
            task: Task::spawn(&shared.waker, move |limit, send| notes(game, limit).for_each(send)),
        }
    }

    /// Steps, jumps between mistakes, plays on or closes.
    pub fn handle(
        &mut self,
        input: Input,
        controller: &mut Controller<G>,
        shared: &mut Shared,
    ) -> Flow {
        let command = match (input, keys(controller.study()).action(input)) {
            (Input::Item(plies), _) => StudyCommand::Step(Step::To(plies)),
            (Input::Wheel(key), _) => {
                StudyCommand::Step(if key == Up { Step::Back } else { Step::Next })
            }
            (_, Some(Action::Study(command))) => command,
            (_, Some(Action::LeaveFile)) => return Flow::Close,
            (_, Some(Action::Quit)) => return Flow::Quit,
            (_, None) => return Flow::Stay,
        };
        // A step past either end just stays there.
        let _ = controller.apply(Command::Study(command), &mut shared.saver);
        Flow::Stay
    }

    /// What the graph shows, and the keys.
    pub fn help(&self, controller: &Controller<G>) -> HelpPage {
        let about = "The board shows the position before each move. In the graph, solid bars are exact and shaded ones are estimates, and × marks a mistake.";
        HelpPage { about: vec![about.into()], ..keys(controller.study()).help("review") }
    }

    /// Draws the study.
    pub fn draw(&self, controller: &Controller<G>, canvas: &mut Canvas) {
        if let Some(study) = controller.study() {
            Page { session: controller.session(), study }.draw(canvas);
        }
    }

    /// Takes in the notes that have come.
    pub fn advance(&mut self, controller: &mut Controller<G>) {
        if let Some(study) = controller.study_mut() {
            study.add_notes(std::iter::from_fn(|| self.task.poll()));
        }
    }

    #[cfg(test)]
    pub fn is_busy(&self, controller: &Controller<G>) -> bool {
        controller.study().is_some_and(|study| study.notes().len() < study.length())
    }
}

/// What is drawn.
struct Page<'a, G: Shown> {
    session: &'a Session<G>,
    study: &'a Study<G>,
}

impl<G: Shown> Page<'_, G> {
    /// What to say about the position shown.
    fn commentary(&self, area: Rect, canvas: &Canvas) -> Vec<Line<'static>> {
        let game = self.study.game();
        let position = game.positions()[self.study.plies()];
        let problems = self.study.source.as_ref().map_or(&[][..], |source| &source.problems);
        let (text, style) =
            match (self.study.note(self.study.plies()), game.moves().get(self.study.plies())) {
                (Some(note), _) => {
                    (note.comment(), if note.fault().is_some() { NOTICE } else { PLAIN })
                }
                (_, Some(&mv)) => (position.played(mv), PLAIN),
                _ if !problems.is_empty() => (sentence(&problems.join("; ")), BAD),
                _ => (
                    sentence(
                        &self
                            .session
                            .result_at(self.study.node())
                            .unwrap_or(format!("{} to move", position.side_name(position.turn()))),
                    ),
                    PLAIN,
                ),
            };
        let mut lines = wrapped(&canvas.allowed(&text), area.width, style);
        let has_room = lines.len() < area.height.into();
        let legend = self
            .study
            .note(self.study.plies())
            .filter(|_| has_room)
            .map(|note| format!("Values are {}.", note.best.1.legend::<G>()));
        lines.extend(legend.map(|legend| Line::styled(legend, MUTED)));
        lines
    }

    /// Draws the list of mistakes, each clickable.
    fn draw_mistakes(&self, area: Rect, canvas: &mut Canvas) {
        let left = self.study.length() - self.study.notes().len();
        let title =
            if left > 0 { format!("Mistakes ({left} to check)") } else { "Mistakes".into() };
        let inside = canvas.panel(area, &title);
        let rounds = rounds(self.study.game());
        let mistakes: Vec<_> = self.study.mistakes().collect();
        if mistakes.is_empty() && left == 0 {
            canvas.line(inside, Line::styled("None found.", MUTED));
        }
        let first = first_shown(
            mistakes.partition_point(|note| note.ply < self.study.plies()),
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
                Line::styled(text, if note.ply == self.study.plies() { SELECTED } else { PLAIN }),
            );
            canvas.target(row, Input::Item(note.ply));
        }
    }

    /// Draws the board before the move in question, with the better move marked.
    fn draw(&self, canvas: &mut Canvas) {
        let game = self.study.game();
        let position = game.positions()[self.study.plies()];
        let areas = Areas::new(&position, canvas.page());
        let subject = self.study.source.as_ref().map_or("Review", |source| &source.title);
        canvas.title(
            areas.title,
            subject,
            &format!("ply {} of {}", self.study.plies(), self.study.length()),
        );
        let scene = Scene {
            flipped: self.session.settings().seating == Seating::Versus(Side::Second),
            last: self
                .study
                .plies()
                .checked_sub(1)
                .map(|ply| (game.positions()[ply], game.moves()[ply])),
            suggestion: self
                .study
                .note(self.study.plies())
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
        canvas.lines_growing_up(text_area, 2, self.commentary(text_area, canvas));
        canvas.keys(Rect { y: floor, height: 1, ..areas.status }, &keys(Some(self.study)).hints());
    }
}
