//! The card at the end of a game or a puzzle: the result, the player's record, and a menu of ways on.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::page::{PlayPage, ShownEnding};
use crate::control::word::Word;
use crate::text::sentence;
use crate::tui::board::Board;
use crate::tui::canvas::{Canvas, labelled, wrapped};
use crate::tui::game::panels::{BOX_COLUMNS, BOX_ROWS};
use crate::tui::game::prompt::{Prompt, Suggestion};
use crate::tui::game::status::Status;
use crate::tui::game::wording;
use crate::tui::input::Input;
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::style::{ACCENT, MUTED, PLAIN, SELECTED, STRONG};

/// What lies between the edge of a card and its contents.
const PADDING: Margin = Margin::new(BOX_COLUMNS / 2, BOX_ROWS / 2);

/// Where the parts of a card go.
struct Places {
    card: Rect,
    text: Rect,
    menu: Rect,
}

impl<G: Board> PlayPage<'_, G> {
    /// Draws the card at the top of `area`, and returns the room that is left below it. Returns `None`
    /// if the game goes on, or if the card does not fit.
    pub(super) fn draw_card(
        &self,
        area: Rect,
        status: &Status,
        canvas: &mut Canvas,
    ) -> Option<Rect> {
        let ending = self.ending()?;
        let least_width = if G::IS_WIDE { 2 * PANEL_WIDTH } else { PANEL_WIDTH };
        if area.width < least_width {
            return None;
        }
        // The answers to a question are shown below the prompt instead.
        let has_question = self.controller.question().is_some();
        let menu =
            if has_question { Vec::new() } else { wording::menu(self.controller, status.words) };

        let menu_width = if G::IS_WIDE { PANEL_WIDTH } else { 0 };
        let text_width = area.width - BOX_COLUMNS - menu_width;
        let lines = self.card_text(&ending, text_width);
        let places = if G::IS_WIDE {
            menu_beside_text(area, text_width, menu.len() as u16)?
        } else {
            menu_under_text(area, lines.len() as u16, menu.len() as u16)?
        };

        canvas.clear(places.card);
        canvas.outline(places.card, ending.style);
        canvas.lines(places.text, lines);
        draw_menu(&menu, status.prompt, places.menu, canvas);
        Some(Rect { y: places.card.bottom(), height: area.height - places.card.height, ..area })
    }

    /// The text of the card, in lines of at most `width` cells: the `ending`, and then what it means for
    /// the player's record.
    fn card_text(&self, ending: &ShownEnding, width: u16) -> Vec<Line<'static>> {
        let headline = format!("  {}  ", ending.headline.to_uppercase());
        let mut lines = vec![Line::from(Span::styled(headline, ending.style.reversed()))];
        lines.extend(wrapped(&sentence(&ending.reason), width, PLAIN));
        if let Some(aftermath) = self.aftermath() {
            if let Some(rating) = &aftermath.rating {
                lines.extend(labelled(rating, width, STRONG));
            }
            for text in &aftermath.record {
                lines.extend(labelled(text, width, MUTED));
            }
        }
        if let Some(puzzles) = self.controller.puzzles()
            && let Some(standing) = puzzles.standing()
        {
            for text in &standing.sentences {
                lines.extend(wrapped(text, width, PLAIN));
            }
        }
        lines
    }
}

/// Lays out a card that fills `area`, with text of `text_width` on the left and a menu of `menu_rows`
/// on the right. Returns `None` if the menu does not fit.
fn menu_beside_text(area: Rect, text_width: u16, menu_rows: u16) -> Option<Places> {
    const GAP: u16 = 2;

    if area.height < menu_rows + BOX_ROWS {
        return None;
    }
    let inside = area.inner(PADDING);
    let text = Rect { width: text_width, ..inside };
    let menu = Rect { x: text.right() + GAP, width: inside.width - text_width - GAP, ..inside };
    Some(Places { card: area, text, menu })
}

/// Lays out a card at the top of `area`, with up to `text_rows` of text, a blank row, and a menu of
/// `menu_rows`. Returns `None` if the menu leaves no row for the text.
fn menu_under_text(area: Rect, text_rows: u16, menu_rows: u16) -> Option<Places> {
    let other_rows = BOX_ROWS + 1 + menu_rows;
    if area.height <= other_rows {
        return None;
    }
    let text_rows = text_rows.min(area.height - other_rows);
    let card = Rect { height: text_rows + other_rows, ..area };
    let inside = card.inner(PADDING);
    let text = Rect { height: text_rows, ..inside };
    let menu = Rect { y: text.bottom() + 1, height: menu_rows, ..inside };
    Some(Places { card, text, menu })
}

/// Draws the items of `menu` down `area`, each clickable, with a pointer at the one that Enter would
/// take at `prompt`.
fn draw_menu(menu: &[Suggestion], prompt: &Prompt, area: Rect, canvas: &mut Canvas) {
    // Once something is typed, the prompt's suggestions are no longer the menu's items.
    let chosen = if prompt.text().is_empty() { prompt.highlighted() } else { None };
    for (index, (item, row)) in menu.iter().zip(area.rows()).enumerate() {
        let is_chosen = chosen == Some(index);
        let pointer = Span::styled(if is_chosen { "▸ " } else { "  " }, ACCENT);
        let label = sentence(&item.help);
        let style = if is_chosen { SELECTED } else { PLAIN };
        canvas.line(row, vec![pointer, Span::styled(label.trim_end_matches('.'), style)]);
        if let Some((word, _)) = Word::read(&item.name) {
            canvas.target(row, Input::Word(word));
        }
    }
}
