//! The prompt of a game, a puzzle or a study: its text, and what each key does to that.
//!
//! `matching.rs` finds what the text could be the start of, and `row.rs` draws those suggestions.

mod matching;
mod row;
mod suggestion;

use crossterm::event::KeyCode::{self, Down, Enter, Left, Right, Tab, Up};
use ratatui::layout::Rect;

use crate::control::mode::Mode;
use crate::control::word::Word;
use crate::preferences::theme::Theme;
use crate::tui::canvas::Canvas;
use crate::tui::field::Field;
use crate::tui::input::Input;
use suggestion::OnEnter;
pub use suggestion::Suggestion;

/// The text being typed, and the suggestions for it. With no text, they are the items of any menu.
#[derive(Default)]
pub struct Prompt {
    pub field: Field,
    pub suggestions: Vec<Suggestion>,
    /// The index of the suggestion that the arrows have come to.
    chosen: Option<usize>,
    /// The file that was last named to `save`, to suggest again.
    last_file: Option<String>,
}

impl Prompt {
    /// The text that has been typed at the prompt.
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Replaces the prompt's text, and forgets which suggestion was chosen.
    pub fn set(&mut self, text: &str) {
        self.field = Field::holding(text);
        self.chosen = None;
    }

    /// Works out the suggestions from the `words` on offer, the legal `moves` and any `menu`.
    pub fn suggest(
        &mut self,
        words: &[Word],
        mode: Mode,
        moves: Vec<String>,
        menu: Vec<Suggestion>,
    ) {
        let typed = self.text().trim_start();
        self.suggestions = if typed.is_empty() {
            menu
        } else if typed.contains(' ')
            && let Some((word, argument)) = Word::read(self.text())
            && word.takes_argument()
        {
            matching::arguments(word, argument, self.last_file.as_deref())
        } else {
            matching::moves_and_words(typed, moves, words, mode)
        };
        if self.chosen.is_some_and(|chosen| chosen >= self.suggestions.len()) {
            self.chosen = None;
        }
    }

    /// Adds its cost to each suggestion that gives one of the `costly_words`.
    pub fn warn_of(&mut self, costly_words: &[Word]) {
        for suggestion in &mut self.suggestions {
            if Word::read(&suggestion.line).is_some_and(|(word, _)| costly_words.contains(&word)) {
                suggestion.help = format!("{} (unrated)", suggestion.help).trim().into();
            }
        }
    }

    /// The index of the suggestion that Enter would take, if there is one.
    pub fn highlighted(&self) -> Option<usize> {
        if self.chosen.is_some() {
            return self.chosen;
        }
        let first = self.suggestions.first()?;
        if first.on_enter == OnEnter::Ignores { None } else { Some(0) }
    }

    /// The theme that Enter would choose, to show before it is chosen.
    pub fn previewed(&self) -> Option<&'static Theme> {
        let line = match self.highlighted() {
            Some(index) => &self.suggestions[index].line,
            None => self.text(),
        };
        let (Word::Theme, name) = Word::read(line)? else { return None };
        Theme::named(name).ok()
    }

    /// Takes in `input`, and returns the line that it enters, if it enters one. Text that
    /// `is_whole` as it stands is never taken for the start of something else.
    pub fn handle(&mut self, input: Input, is_whole: bool) -> Result<Option<String>, String> {
        let can_complete = !self.suggestions.is_empty() && !self.text().is_empty();
        match input {
            Input::Key(Enter) => return Ok(self.press_enter(is_whole)),
            Input::Choice(index) => return Ok(self.take_suggestion(index)),
            Input::Key(Tab) if can_complete => {
                let line = self.suggestions[self.highlighted().unwrap_or(0)].line.clone();
                self.set(&line);
            }
            Input::Key(key) if self.moves_highlight(key) => self.move_highlight(key),
            _ => {
                self.chosen = None;
                self.field.edit(input)?;
            }
        }
        Ok(None)
    }

    /// Whether `key` moves among the suggestions just now, and not within the text.
    fn moves_highlight(&self, key: KeyCode) -> bool {
        let (_, after_caret) = self.field.halves();
        if self.suggestions.is_empty() || !after_caret.is_empty() {
            return false;
        }
        match key {
            Up | Down | Right | Tab => true,
            // Left goes back into any text, unless the player is already among the suggestions.
            Left => self.chosen.is_some() || self.text().is_empty(),
            _ => false,
        }
    }

    /// Chooses the suggestion before the highlighted one for Up or Left, and else the one after it.
    /// After the last comes the first.
    fn move_highlight(&mut self, key: KeyCode) {
        let count = self.suggestions.len();
        let chosen = match self.highlighted() {
            None => 0,
            Some(index) if matches!(key, Up | Left) => (index + count - 1) % count,
            Some(index) => (index + 1) % count,
        };
        self.chosen = Some(chosen);
    }

    /// Does what Enter does at the prompt, and returns any line that it enters. Text that `is_whole` is
    /// entered as it stands, unless the arrows have chosen a suggestion.
    fn press_enter(&mut self, is_whole: bool) -> Option<String> {
        if let Some(chosen) = self.chosen {
            return self.take_suggestion(chosen);
        }
        if is_whole || self.highlighted().is_none() {
            return Some(self.enter(self.text().to_owned()));
        }
        let first = &self.suggestions[0];
        if first.on_enter == OnEnter::Completes {
            self.set(&first.line.clone());
            return None;
        }
        self.take_suggestion(0)
    }

    /// Enters the suggestion at `index`, and returns its line. A folder is only put in the prompt, since
    /// a file's name has to follow it.
    fn take_suggestion(&mut self, index: usize) -> Option<String> {
        let Some(suggestion) = self.suggestions.get(index) else {
            return Some(self.enter(self.text().to_owned()));
        };
        let line = suggestion.line.clone();
        if line.ends_with('/') {
            self.set(&line);
            return None;
        }
        Some(self.enter(line))
    }

    /// Empties the prompt now that `line` is entered, remembers any file that it saves to, and returns it.
    fn enter(&mut self, line: String) -> String {
        self.set("");
        if let Some((Word::Save, name)) = Word::read(&line)
            && !name.is_empty()
        {
            self.last_file = Some(name.into());
        }
        line
    }

    /// Draws the prompt's suggestions along the row `area`.
    pub fn draw_suggestions(&self, area: Rect, canvas: &mut Canvas) {
        row::draw(&self.suggestions, self.highlighted(), area, canvas);
    }
}
