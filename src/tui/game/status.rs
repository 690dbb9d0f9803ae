//! The rows below the board: what is said, the prompt, and the bar.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::prompt::Prompt;
use crate::control::mode::Mode;
use crate::control::word::Word;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::layout::Areas;
use crate::tui::style::{ACCENT, MUTED};

/// The fewest status rows in which an empty prompt has a row of its own.
const ROWS_WITH_PROMPT: u16 = 4;
/// The rows of the board that urgent text may cover. It goes away at the next key.
const URGENT_OVERFLOW: u16 = 3;
/// The blank columns after each word of the bar.
const GAP: u16 = 2;
/// How many words at the end of the bar are never left out. They are the help and the way out.
const ALWAYS_SHOWN: usize = 2;

/// The sign after a word of the bar that would cost the game its rating, and what the bar says of it.
const COST_SIGN: &str = "*";
const COST_LEGEND: &str = "*unrated";

/// Some sentences, and their style.
pub type Styled = (String, Style);

/// What the status rows show on every page of the game screen.
pub struct Status<'a> {
    pub prompt: &'a Prompt,
    /// What has to be read before anything else: a question, or the answer to the last input.
    pub urgent: Vec<Styled>,
    /// The words on offer.
    pub words: &'a [Word],
    /// Those of them that would cost the game its rating.
    pub costly_words: &'a [Word],
    pub mode: Mode,
}

/// What a page would like the last row to show.
pub struct Bar<'a> {
    /// What the keys do, such as `←→ step`.
    pub keys: &'a str,
    /// The words to show, as far as they are on offer.
    pub words: &'a [Word],
    /// Whether the page shows the menu itself, so that the last row need not.
    pub is_menu_on_card: bool,
}

impl Status<'_> {
    /// Whether the prompt takes a row of `area`. In a small window it does so only when in use.
    fn has_prompt(&self, area: Rect) -> bool {
        let is_in_use = self.mode == Mode::Question || !self.prompt.text().is_empty();
        is_in_use || area.height >= ROWS_WITH_PROMPT
    }

    /// The rows of `area` that the prompt and the bar leave for text.
    pub fn room(&self, area: Rect) -> u16 {
        if self.has_prompt(area) { area.height - 2 } else { area.height - 1 }
    }

    /// Draws the status rows of `areas`: the page's `text`, the prompt, and the page's `bar`.
    pub fn draw(&self, areas: &Areas, text: &[Styled], bar: &Bar, canvas: &mut Canvas) {
        let area = areas.status;
        let text_rows = Rect { height: self.room(area), ..area };
        self.draw_text(text_rows, areas.has_spare_row, text, canvas);
        if self.has_prompt(area) {
            self.prompt.field.draw(Rect { y: text_rows.bottom(), height: 1, ..area }, canvas);
        }
        self.draw_last_row(Rect { y: area.bottom() - 1, height: 1, ..area }, bar, canvas);
    }

    /// Draws what is urgent in `area`, and after it each part of `text` that fits whole.
    fn draw_text(&self, area: Rect, has_spare_row: bool, text: &[Styled], canvas: &mut Canvas) {
        // Text that stays may cover one row above the area. Unless that row is spare, only the first part may.
        let lasting_overflow = area.height.min(1);
        let is_urgent = !self.urgent.is_empty();
        let most_lines =
            if has_spare_row && !is_urgent { area.height + lasting_overflow } else { area.height };

        let mut lines: Vec<Line> = Vec::new();
        for (part, style) in &self.urgent {
            lines.extend(canvas.wrapped(part, area.width, *style));
        }
        for (part, style) in text {
            let more = canvas.wrapped(part, area.width, *style);
            if lines.is_empty() || lines.len() + more.len() <= usize::from(most_lines) {
                lines.extend(more);
            }
        }
        let overflow = if is_urgent { URGENT_OVERFLOW } else { lasting_overflow };
        canvas.lines_growing_up(area, overflow, lines);
    }

    /// Draws the last `row`: the prompt's suggestions, or what the typed word will do, or else the `bar`.
    fn draw_last_row(&self, row: Rect, bar: &Bar, canvas: &mut Canvas) {
        let are_on_card = bar.is_menu_on_card && self.prompt.text().is_empty();
        if !self.prompt.suggestions.is_empty() && !are_on_card {
            self.prompt.draw_suggestions(row, canvas);
        } else if let Some((word, _)) = Word::read(self.prompt.text()) {
            let text = format!("  enter: {}   esc: cancel", word.help(self.mode));
            canvas.line(row, Span::styled(text, MUTED));
        } else {
            self.draw_bar(row, bar, canvas);
        }
    }

    /// Draws the words of `bar` in `row`, each clickable, after what the keys do if that fits too.
    fn draw_bar(&self, row: Rect, bar: &Bar, canvas: &mut Canvas) {
        // The gap after the last word need not fit.
        let room = usize::from(row.width + GAP);
        let words = self.words_that_fit(bar.words, room);
        let lead = lead_in(bar.keys, room.saturating_sub(self.width_of(&words)));
        let mut x = row.x + lead.chars().count() as u16;
        canvas.line(row, Span::styled(lead, MUTED));
        for &word in &words {
            let label = self.label(word);
            let place = Rect { x, width: label.len() as u16, ..row }.intersection(row);
            canvas.line(place, Span::styled(label, ACCENT));
            canvas.target(place, Input::Word(word));
            x = place.right() + GAP;
        }
        if self.has_costly(&words) {
            canvas.put(x, row.y, COST_LEGEND, MUTED);
        }
    }

    /// `word` as the bar shows it, with a sign if it would cost the game its rating.
    fn label(&self, word: Word) -> String {
        let sign = if self.costly_words.contains(&word) { COST_SIGN } else { "" };
        format!("{}{sign}", word.text())
    }

    /// Whether any of `words` would cost the game its rating.
    fn has_costly(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.costly_words.contains(word))
    }

    /// The columns that `words` take in the bar with any legend, and with a gap after each.
    fn width_of(&self, words: &[Word]) -> usize {
        let mut labels: Vec<String> = words.iter().map(|&word| self.label(word)).collect();
        if self.has_costly(words) {
            labels.push(COST_LEGEND.into());
        }
        labels.iter().map(|label| label.len() + usize::from(GAP)).sum()
    }

    /// The `wanted` words that are on offer, as many as fit in `room` columns. The later ones are left
    /// out first, but the last two always stay.
    fn words_that_fit(&self, wanted: &[Word], room: usize) -> Vec<Word> {
        let mut words = wanted.to_vec();
        words.retain(|word| self.words.contains(word));
        while words.len() > ALWAYS_SHOWN && self.width_of(&words) > room {
            let optional = &words[..words.len() - ALWAYS_SHOWN];
            // `continue` and `new` are the choice at the start of a game, so they are kept longest.
            let least_needed =
                optional.iter().rposition(|word| !matches!(word, Word::Continue | Word::New));
            words.remove(least_needed.unwrap_or(optional.len() - 1));
        }
        words
    }
}

/// The text before the words of the bar, within `room` columns. It says what the `keys` do if that fits.
fn lead_in(keys: &str, room: usize) -> String {
    let long = format!("{keys}    or type:  ");
    let short = "type:  ";
    if !keys.is_empty() && long.chars().count() <= room {
        long
    } else if short.len() <= room {
        short.into()
    } else {
        String::new()
    }
}
