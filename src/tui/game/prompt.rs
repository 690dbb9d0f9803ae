//! The prompt of a game, a puzzle or a study: its text, and what that text could be the start of.

use crossterm::event::KeyCode::{Down, Enter, Left, Right, Tab, Up};
use plyboard::Level;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::control::mode::Mode;
use crate::control::word::{Effect, Word};
use crate::preferences::theme::Theme;
use crate::puzzle::problem::Kind;
use crate::storage::typed_name;
use crate::tui::canvas::Canvas;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED, SELECTED};

/// What Enter does with the first suggestion, until the arrows have chosen one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnEnter {
    Runs,
    /// It only completes the text, since half a word may be another word: `red` is no `redo`.
    Completes,
    /// The text is taken as it stands.
    Nothing,
}

/// A line that the player could give.
pub struct Suggestion {
    /// The whole line.
    line: String,
    /// What is shown of it, and what it does.
    pub name: String,
    pub help: String,
    on_enter: OnEnter,
}

impl Suggestion {
    /// An item of a menu, which gives `word`.
    pub fn of(word: Word, help: impl Into<String>) -> Suggestion {
        Suggestion {
            line: word.text().into(),
            name: word.text().into(),
            help: help.into(),
            on_enter: OnEnter::Runs,
        }
    }
}

/// The text being typed, and the suggestions for it: with no text, those of any menu.
#[derive(Default)]
pub struct Prompt {
    pub field: Field,
    pub suggestions: Vec<Suggestion>,
    /// The one that the arrows have come to.
    chosen: Option<usize>,
    /// The file that was last named to `save`, to suggest again.
    last_file: Option<String>,
}

impl Prompt {
    /// What has been typed.
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Replaces the text.
    pub fn set(&mut self, text: &str) {
        (self.field, self.chosen) = (Field::holding(text), None);
    }

    /// Works out the suggestions from the `words` on offer, the legal `moves` and any `menu`.
    pub fn suggest(
        &mut self,
        words: &[Word],
        mode: Mode,
        moves: Vec<String>,
        menu: Vec<Suggestion>,
    ) {
        let typed = self.text().trim_start().to_lowercase();
        let argument = if typed.contains(' ') { Word::read(self.text()) } else { None };
        self.suggestions = match argument {
            _ if typed.is_empty() => menu,
            Some((word, begun)) if word.takes_argument() => self.arguments(word, begun),
            _ => {
                // The squares of a move may have any sign between them, or none.
                let signed = |text: &str| text.trim().to_lowercase().replace(['x', ':', ' '], "-");
                let fits = |mv: &String| {
                    [signed(mv), signed(mv).replace('-', "")]
                        .iter()
                        .any(|it| it.starts_with(&signed(&typed)))
                };
                let moves = moves.into_iter().filter(fits).map(|line| Suggestion {
                    name: line.clone(),
                    line,
                    help: String::new(),
                    on_enter: OnEnter::Completes,
                });
                let words = words.iter().filter(|word| word.text().starts_with(typed.trim())).map(
                    |&word| {
                        let is_initial = typed.trim().len() == 1 && Word::COMMONEST.contains(&word);
                        let is_safe = is_initial || word.effect() == Effect::Shows;
                        Suggestion {
                            on_enter: if is_safe { OnEnter::Runs } else { OnEnter::Completes },
                            ..Suggestion::of(word, word.help(mode))
                        }
                    },
                );
                let mut all: Vec<_> = moves.chain(words).collect();
                let whole = all.iter().position(|it| it.line.eq_ignore_ascii_case(typed.trim()));
                all[..whole.map_or(0, |at| at + 1)].rotate_right(whole.map_or(0, |_| 1));
                all
            }
        };
        self.chosen = self.chosen.filter(|&chosen| chosen < self.suggestions.len());
    }

    /// The arguments of `word` that start with what has `begun`.
    fn arguments(&self, word: Word, begun: &str) -> Vec<Suggestion> {
        let names = match word {
            Word::Level => {
                Level::NAMED.iter().map(Level::to_string).chain(["auto".into()]).collect()
            }
            Word::Strength => ["auto".into()]
                .into_iter()
                .chain((1..=Level::STRENGTHS).map(|it| it.to_string()))
                .collect(),
            Word::Puzzle => {
                ["daily".into()].into_iter().chain(Kind::ALL.map(|kind| kind.to_string())).collect()
            }
            Word::Theme => Theme::ALL.map(|theme| theme.name.into()).into(),
            Word::Mark => "! ? !! ?? !? ?! = += =+ +- -+ -".split(' ').map(String::from).collect(),
            Word::Save if begun.is_empty() => {
                vec![self.last_file.clone().unwrap_or("game.pdn".into())]
            }
            Word::Diagram if begun.is_empty() => vec!["position.svg".into()],
            Word::Save | Word::Diagram => typed_name::completions(begun),
            _ => Vec::new(),
        };
        let on_enter = match (word, begun) {
            (Word::Level | Word::Puzzle | Word::Strength | Word::Theme, "") | (Word::Mark, _) => {
                OnEnter::Nothing
            }
            (Word::Level | Word::Puzzle | Word::Strength | Word::Theme, _) | (_, "") => {
                OnEnter::Runs
            }
            _ => OnEnter::Nothing,
        };
        let suggestion = |name: String| Suggestion {
            line: format!("{} {name}", word.text()),
            help: Theme::named(&name).map_or("", |theme| theme.about).into(),
            name,
            on_enter,
        };
        names.into_iter().filter(|name| name.starts_with(begun)).map(suggestion).collect()
    }

    /// The suggestion that Enter would take, if there is one.
    pub fn highlighted(&self) -> Option<usize> {
        self.chosen.or(self
            .suggestions
            .first()
            .filter(|first| first.on_enter != OnEnter::Nothing)
            .map(|_| 0))
    }

    /// The theme that Enter would choose, to show before it is chosen.
    pub fn previewed(&self) -> Option<&'static Theme> {
        let line = self.highlighted().map_or(self.text(), |at| &self.suggestions[at].line);
        let (Word::Theme, name) = Word::read(line)? else { return None };
        Theme::named(name).ok()
    }

    /// Takes in `input`, and returns the line that it enters, if it enters one. Text that
    /// `is_whole` as it stands is never taken for the start of something else.
    pub fn handle(&mut self, input: Input, is_whole: bool) -> Result<Option<String>, String> {
        let (count, at) = (self.suggestions.len(), self.highlighted());
        let is_at_end = self.field.halves().1.is_empty();
        let taken = match input {
            Input::Choice(index) => self.suggestions.get(index),
            Input::Key(Enter) if self.chosen.is_some() || !is_whole => {
                at.map(|at| &self.suggestions[at])
            }
            Input::Key(Enter) => None,
            Input::Key(Tab) if count > 0 && !self.text().is_empty() => {
                self.set(&self.suggestions[at.unwrap_or(0)].line.clone());
                return Ok(None);
            }
            Input::Key(key @ (Up | Down | Tab | Left | Right))
                if count > 0
                    && is_at_end
                    && (key != Left || self.chosen.is_some() || self.text().is_empty()) =>
            {
                let step = if matches!(key, Up | Left) { count - 1 } else { 1 };
                self.chosen = Some(at.map_or(0, |at| (at + step) % count));
                return Ok(None);
            }
            _ => {
                self.chosen = None;
                return self.field.edit(input).map(|()| None);
            }
        };
        let line = taken.map_or(self.text(), |taken| &taken.line).to_owned();
        let is_unchosen = input == Input::Key(Enter) && self.chosen.is_none();
        let waits = taken.is_some_and(|taken| {
            (is_unchosen && taken.on_enter == OnEnter::Completes) || line.ends_with('/')
        });
        self.set(if waits { &line } else { "" });
        if let Some((Word::Save, name)) = Word::read(&line)
            && !name.is_empty()
        {
            self.last_file = Some(name.into());
        }
        Ok((!waits).then_some(line))
    }

    /// Draws the suggestions along `row`, from as early as leaves the highlighted one in sight.
    /// Each has its help if there is room for all of that, and otherwise only the highlighted one.
    pub fn draw_suggestions(&self, row: Rect, canvas: &mut Canvas) {
        let cell = |(index, it): (usize, &Suggestion), has_help: bool| {
            let is_highlighted = Some(index) == self.highlighted();
            let help = if (has_help || is_highlighted) && !it.help.is_empty() {
                format!(" {}", it.help.trim_start_matches(&it.name).trim_start())
            } else {
                String::new()
            };
            Line::from(vec![
                Span::styled(it.name.clone(), if is_highlighted { SELECTED } else { ACCENT }),
                Span::styled(help, MUTED),
                Span::raw("   "),
            ])
        };
        let cells = |has_help| {
            self.suggestions.iter().enumerate().map(|it| cell(it, has_help)).collect::<Vec<_>>()
        };
        let fits = |cells: &[Line]| {
            cells.iter().map(Line::width).sum::<usize>() <= usize::from(row.width) + 1
        };
        let (cells, last) = (cells(fits(&cells(true))), self.highlighted().unwrap_or(0));
        let first = (0..last).find(|&first| fits(&cells[first..=last])).unwrap_or(last);
        let mut x = row.x + 2;
        for (index, cell) in cells.into_iter().enumerate().skip(first) {
            let place = Rect { x, width: cell.width().min(200) as u16, ..row };
            if index > first && place.right() > row.right() + 3 {
                return canvas.put(x.min(row.right() - 1), row.y, "›", MUTED);
            }
            canvas.line(place.intersection(row), cell);
            canvas.target(place, Input::Choice(index));
            x = place.right();
        }
    }
}
