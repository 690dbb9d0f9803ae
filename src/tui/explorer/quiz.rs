//! The quiz on a typed tree, with the picture filling in as it is answered.

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout};
use ratatui::style::Style;

use super::folds::{MOST_ROWS, rows_near};
use super::listing::Listing;
use crate::lesson::quiz::Quiz;
use crate::tui::canvas::Canvas;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::keys::{HelpPage, Keys};
use crate::tui::screen::{Flow, Screen, Shared};
use crate::tui::style::{BAD, GOOD, NOTICE, PLAIN, STRONG};

/// What a key does here.
#[derive(Clone, Copy)]
enum Action {
    Answer,
    Close,
}

/// The quiz's screen.
pub struct QuizScreen {
    quiz: Quiz,
    title: String,
    field: Field,
    /// What was said about the last answer.
    remark: (String, Style),
}

impl QuizScreen {
    /// Asks the first question.
    pub fn new(quiz: Quiz, title: &str) -> Self {
        let remark = (Quiz::TASK.into(), PLAIN);
        QuizScreen { quiz, title: title.into(), field: Field::default(), remark }
    }

    /// The keys of this view, and what each does.
    fn keys(&self) -> Keys<Action> {
        let keys = Keys::new().key(Enter, Action::Answer, "give the typed answer");
        let keys = keys.bar_if(self.quiz.moment().is_some(), "answer");
        keys.key(Esc, Action::Close, "quit").or(Char('q')).bar("quit")
    }
}

impl Screen for QuizScreen {
    /// Types, answers or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        match self.keys().action(input) {
            Some(Action::Close) => return Flow::Close,
            _ if self.quiz.moment().is_none() => {}
            Some(Action::Answer) => {
                self.remark = match self.quiz.mark(std::mem::take(&mut self.field).text()) {
                    Ok((is_right, verdict)) => (verdict, if is_right { GOOD } else { BAD }),
                    Err(why) => (why.to_string(), NOTICE),
                }
            }
            None => _ = self.field.edit(input),
        }
        Flow::Stay
    }

    /// Types the text.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        if let Err(why) = self.field.paste(text) {
            self.remark = (why, NOTICE);
        }
        Flow::Stay
    }

    /// Draws the tree, the last mark, and the next question.
    fn draw(&self, canvas: &mut Canvas) {
        let page = canvas.page();
        let question =
            self.quiz.question().unwrap_or_else(|| format!("Finished: {}.", self.quiz.score()));
        let [remark, question] = [(&self.remark.0, self.remark.1), (&question, STRONG)]
            .map(|(text, style)| canvas.wrapped(text, page.width.min(100), style));
        let said = Length((remark.len() as u16).max(page.height / 5));
        let rows = [Length(1), Fill(1), said, Length(question.len() as u16), Length(1), Length(1)];
        let [title, tree, above, below, field, keys] = Layout::vertical(rows).areas(page);
        canvas.title(title, &self.title, &self.quiz.score());
        // A large tree is open only on the way to the question.
        let near = self.quiz.moment().map(|moment| moment.path).unwrap_or_default();
        let asked = self.quiz.subject();
        let is_small = self.quiz.whole.nodes_searched() <= MOST_ROWS as u64;
        let rows = rows_near(&self.quiz.whole, &near, |path| is_small || near.starts_with(path));
        let looks: Vec<_> = rows.iter().map(|row| Some(self.quiz.look(row))).collect();
        let selected = rows.iter().position(|row| Some(&row.path) == asked);
        Listing { rows, looks, selected, windows: Vec::new() }.draw_picture(tree, canvas);
        canvas.lines(above, remark);
        canvas.lines(below, question);
        if selected.is_some() {
            self.field.draw(field, canvas);
        }
        canvas.keys(keys, &self.keys().hints());
    }

    /// The task and the keys.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { about: vec![Quiz::TASK.into()], ..self.keys().help("quiz") })
    }
}
