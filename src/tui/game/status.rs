//! The rows below the board: what is said, the prompt, and the bar.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::prompt::Prompt;
use crate::control::mode::Mode;
use crate::control::word::Word;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED};

/// Some sentences, and their style.
pub type Styled = (String, Style);

/// What a page has to put in the status rows besides its own text.
pub struct Status<'a> {
    pub prompt: &'a Prompt,
    /// What has to be read before anything else: a question, or the answer to the last input.
    pub urgent: Vec<Styled>,
    /// The words on offer.
    pub words: &'a [Word],
    pub mode: Mode,
}

impl Status<'_> {
    /// Whether the prompt takes a row of `area`. In a small window it does so only when in use.
    fn has_prompt(&self, area: Rect) -> bool {
        area.height >= 4 || self.mode == Mode::Question || !self.prompt.text().is_empty()
    }

    /// The rows of `area` that are left for text.
    pub fn room(&self, area: Rect) -> u16 {
        area.height - 1 - u16::from(self.has_prompt(area))
    }

    /// Draws what is urgent and as much of `text` as fits, then the prompt, and then its suggestions
    /// or else the bar: what the `keys` do, and the first words on offer of those `wanted`. A menu
    /// that `is_on_card` is not drawn again.
    pub fn draw(
        &self,
        area: Rect,
        text: Vec<Styled>,
        (keys, wanted): (&str, &[Word]),
        is_on_card: bool,
        canvas: &mut Canvas,
    ) {
        if canvas.is_covered {
            return;
        }
        let room = self.room(area);
        // Only what goes at the next key may cover more of the board than its letters.
        let overflow = if self.urgent.is_empty() { room.min(1) } else { 3 };
        let wrap = |(text, style): &Styled| canvas.wrapped(text, area.width, *style);
        let mut lines: Vec<Line> = self.urgent.iter().flat_map(wrap).collect();
        for part in &text {
            let spare = if self.urgent.is_empty() { overflow } else { 0 };
            let more = wrap(part);
            if lines.is_empty() || lines.len() + more.len() <= usize::from(room + spare) {
                lines.extend(more);
            }
        }
        canvas.lines_growing_up(Rect { height: room, ..area }, overflow, lines);
        let row = |y| Rect { y, height: 1, ..area };
        if self.has_prompt(area) {
            self.prompt.field.draw(row(area.y + room), canvas);
        }
        let is_typing = !self.prompt.text().is_empty();
        match (self.prompt.suggestions.is_empty(), Word::read(self.prompt.text())) {
            (false, _) if is_typing || !is_on_card => {
                self.prompt.draw_suggestions(row(area.bottom() - 1), canvas)
            }
            (_, Some((word, _))) => canvas.line(
                row(area.bottom() - 1),
                Span::styled(format!("  enter: {}   esc: cancel", word.help(self.mode)), MUTED),
            ),
            _ => self.draw_bar(row(area.bottom() - 1), keys, wanted, canvas),
        }
    }

    /// Draws the `wanted` words that are on offer, each clickable, after the `keys` if those fit. In a
    /// narrow window it leaves words out, but never the last two.
    fn draw_bar(&self, row: Rect, keys: &str, wanted: &[Word], canvas: &mut Canvas) {
        let mut words: Vec<_> =
            wanted.iter().copied().filter(|word| self.words.contains(word)).collect();
        let width = |words: &[Word]| words.iter().map(|word| word.text().len() + 2).sum::<usize>();
        while words.len() > 2 && width(&words) > usize::from(row.width) + 2 {
            // `continue` and `new` are the choice at the start of a game, so they go last.
            let others = &words[..words.len() - 2];
            let spare = others.iter().rposition(|word| !matches!(word, Word::Continue | Word::New));
            words.remove(spare.unwrap_or(others.len() - 1));
        }
        let leads = [format!("{keys}    or type:  "), "type:  ".into(), String::new()];
        let fits = |lead: &String| {
            !lead.starts_with(' ')
                && lead.chars().count() + width(&words) <= usize::from(row.width) + 2
        };
        let lead = leads.into_iter().find(fits).unwrap_or_default();
        let mut x = row.x + lead.chars().count() as u16;
        canvas.line(row, Span::styled(lead, MUTED));
        for word in words {
            let place = Rect { x, width: word.text().len() as u16, ..row }.intersection(row);
            canvas.line(place, Span::styled(word.text(), ACCENT));
            canvas.target(place, Input::Word(word));
            x = place.right() + 2;
        }
    }
}
