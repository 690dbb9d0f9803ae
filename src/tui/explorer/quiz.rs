//! The quiz on a typed tree, with the picture filling in as it is answered.

use std::mem;

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::drawing;
use super::folds::{MOST_ROWS, rows_near};
use super::marks::Marks;
use super::surround::WIDEST_TEXT;
use crate::classroom::picture::figures;
use crate::classroom::quiz::Quiz;
use crate::tui::canvas::Canvas;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::keys::{HelpPage, Keys};
use crate::tui::screen::{Flow, Screen, Shared};
use crate::tui::style::{BAD, GOOD, NOTICE, PLAIN, STRONG};

/// What a key does in the quiz.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Answer,
    Close,
}

/// The quiz's screen.
pub struct QuizScreen {
    quiz: Quiz,
    title: String,
    /// The answer that is being typed.
    field: Field,
    /// What was said about the last answer, or before the first what the task is.
    remark: Remark,
}

/// Something that is said to the student.
struct Remark {
    text: String,
    style: Style,
}

impl QuizScreen {
    /// A screen that asks the first question of `quiz`.
    pub fn new(quiz: Quiz, title: &str) -> Self {
        let remark = Remark { text: Quiz::TASK.into(), style: PLAIN };
        QuizScreen { quiz, title: title.into(), field: Field::default(), remark }
    }

    /// Whether every question has been answered.
    fn is_finished(&self) -> bool {
        self.quiz.moment().is_none()
    }

    /// The keys of the quiz, and what each does.
    #[rustfmt::skip]
    fn keys(&self) -> Keys<Action> {
        Keys::new()
            .key(Enter, Action::Answer, "give the typed answer").bar_if(!self.is_finished(), "answer")
            .key(Esc, Action::Close, "quit").or(Char('q')).bar("quit")
    }

    /// Has the typed answer marked, and empties the field for the next one.
    fn submit_answer(&mut self) {
        let answer = mem::take(&mut self.field);
        self.remark = match self.quiz.mark(answer.text()) {
            Ok((is_right, text)) => Remark { text, style: if is_right { GOOD } else { BAD } },
            Err(error) => Remark { text: error.to_string(), style: NOTICE },
        };
    }

    /// Draws the tree in `area`, with the node that is asked about selected.
    fn draw_tree(&self, area: Rect, canvas: &mut Canvas) {
        let tree = &self.quiz.whole;
        let near = self.quiz.moment().map(|moment| moment.path).unwrap_or_default();
        // A large tree is open only on the way to the question.
        let is_small = tree.nodes_searched() <= MOST_ROWS as u64;
        let rows = rows_near(tree, &near, |path| is_small || near.starts_with(path));
        let marks = Marks {
            looks: rows.iter().map(|row| Some(self.quiz.look(row))).collect(),
            selected: rows.iter().position(|row| Some(&row.path) == self.quiz.subject()),
            ..Marks::default()
        };
        drawing::draw(&figures(&rows, canvas.features.ascii), &marks, area, canvas);
    }
}

impl Screen for QuizScreen {
    /// Takes `input` as typing of an answer, as the giving of that answer, or as closing the quiz.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let action = self.keys().action(input);
        if action == Some(Action::Close) {
            return Flow::Close;
        }
        if self.is_finished() {
            return Flow::Stay;
        }
        if action == Some(Action::Answer) {
            self.submit_answer();
        } else {
            let _ = self.field.edit(input);
        }
        Flow::Stay
    }

    /// Puts pasted `text` into the answer, or says why it cannot.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        if let Err(reason) = self.field.paste(text) {
            self.remark = Remark { text: reason, style: NOTICE };
        }
        Flow::Stay
    }

    /// Draws the quiz: the tree, the remark on the last answer, and the next question.
    fn draw(&self, canvas: &mut Canvas) {
        let page = canvas.page();
        let score = self.quiz.score();
        let question = self.quiz.question().unwrap_or_else(|| format!("Finished: {score}."));
        let width = page.width.min(WIDEST_TEXT);
        let remark_lines = canvas.wrapped(&self.remark.text, width, self.remark.style);
        let question_lines = canvas.wrapped(&question, width, STRONG);

        // A fifth of the page is kept for the remark, so that the tree stays still as that changes.
        let remark_rows = (remark_lines.len() as u16).max(page.height / 5);
        let question_rows = question_lines.len() as u16;
        let heights =
            [Length(1), Fill(1), Length(remark_rows), Length(question_rows), Length(1), Length(1)];
        let [title, tree, remark, question, answer, keys] = Layout::vertical(heights).areas(page);

        canvas.title(title, &self.title, &score);
        self.draw_tree(tree, canvas);
        canvas.lines(remark, remark_lines);
        canvas.lines(question, question_lines);
        if !self.is_finished() {
            self.field.draw(answer, canvas);
        }
        canvas.key_bar(keys, &self.keys().hints());
    }

    /// The quiz's help, which states the task and lists the keys.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { about: vec![Quiz::TASK.into()], ..self.keys().help("quiz") })
    }
}
