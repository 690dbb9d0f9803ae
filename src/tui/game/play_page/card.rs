//! The card at the end of a game or a puzzle: the result, the player's record, and a menu of ways on.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use textwrap::Options;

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
/// The fewest rows of text on a card: its headline and its reason.
const LEAST_TEXT_ROWS: u16 = 2;
/// The columns before a label of the menu, in which the pointer stands.
const POINTER_WIDTH: u16 = 2;
/// The columns between the text and a menu beside it.
const MENU_GAP: u16 = 2;

/// Some lines that are shown whole or not at all.
type Paragraph = Vec<Line<'static>>;

/// What came of drawing a card.
pub(super) struct DrawnCard {
    /// The room that is left below the card.
    pub below: Rect,
    /// Whether there was room for the whole menu. If not, the card has none of it.
    pub has_menu: bool,
}

/// Where the parts of a card go.
struct Places {
    card: Rect,
    text: Rect,
    menu: Option<Rect>,
}

impl<G: Board> PlayPage<'_, G> {
    /// Draws the card at the top of `area`. Returns `None` if the game goes on, or if the card does not fit.
    pub(super) fn draw_card(
        &self,
        area: Rect,
        status: &Status,
        canvas: &mut Canvas,
    ) -> Option<DrawnCard> {
        let ending = self.ending()?;
        let least_width = if G::IS_WIDE { 2 * PANEL_WIDTH } else { PANEL_WIDTH };
        if area.width < least_width || area.height < LEAST_TEXT_ROWS + BOX_ROWS {
            return None;
        }
        // The answers to a question are shown below the prompt instead.
        let has_question = self.controller.question().is_some();
        let menu =
            if has_question { Vec::new() } else { wording::menu(self.controller, status.words) };

        let places = if G::IS_WIDE {
            menu_beside_text(area, &menu)
        } else {
            let inside = area.inner(PADDING);
            let text = self.card_text(&ending, inside.width).concat();
            menu_under_text(area, text.len() as u16, &menu)
        };
        canvas.clear(places.card);
        canvas.outline(places.card, ending.style);
        draw_text(self.card_text(&ending, places.text.width), places.text, canvas);
        if let Some(place) = places.menu {
            draw_menu(&menu, status.prompt, place, canvas);
        }
        let below =
            Rect { y: places.card.bottom(), height: area.height - places.card.height, ..area };
        Some(DrawnCard { below, has_menu: places.menu.is_some() })
    }

    /// The text of the card, in lines of at most `width` cells: the `ending`, and then what it means for
    /// the player's record.
    fn card_text(&self, ending: &ShownEnding, width: u16) -> Vec<Paragraph> {
        let headline = format!("  {}  ", ending.headline.to_uppercase());
        let mut paragraphs =
            vec![vec![Line::from(Span::styled(headline, ending.style.reversed()))]];
        paragraphs.push(wrapped(&sentence(&ending.reason), width, PLAIN));
        if let Some(aftermath) = self.aftermath() {
            if let Some(rating) = &aftermath.rating {
                paragraphs.push(labelled(rating, width, STRONG));
            }
            for text in &aftermath.record {
                paragraphs.push(labelled(text, width, MUTED));
            }
        }
        if let Some(puzzles) = self.controller.puzzles()
            && let Some(standing) = puzzles.standing()
        {
            for text in &standing.sentences {
                paragraphs.push(wrapped(text, width, PLAIN));
            }
        }
        paragraphs
    }
}

/// Lays out a card that fills `area`, with the text on the left and the `menu` on the right if that fits.
fn menu_beside_text(area: Rect, menu: &[Suggestion]) -> Places {
    let inside = area.inner(PADDING);
    let longest_label = menu.iter().map(|item| label(item).chars().count()).max().unwrap_or(0);
    let menu_width = (POINTER_WIDTH + longest_label as u16).min(inside.width / 2);
    if menu_rows(menu, menu_width) > inside.height {
        return Places { card: area, text: inside, menu: None };
    }
    let text = Rect { width: inside.width - menu_width - MENU_GAP, ..inside };
    let menu = Rect { x: text.right() + MENU_GAP, width: menu_width, ..inside };
    Places { card: area, text, menu: Some(menu) }
}

/// Lays out a card at the top of `area`, with up to `text_rows` of text, and then the `menu` if that
/// fits. A blank row parts the two, if one is left over.
fn menu_under_text(area: Rect, text_rows: u16, menu: &[Suggestion]) -> Places {
    let room = area.inner(PADDING);
    let rows_wanted = menu_rows(menu, room.width);
    let has_menu = LEAST_TEXT_ROWS + rows_wanted <= room.height;
    let menu_rows = if has_menu { rows_wanted } else { 0 };

    let height = (text_rows + 1 + menu_rows).min(room.height);
    let text = Rect { height: height - menu_rows, ..room };
    let menu = Rect { y: text.bottom(), height: menu_rows, ..room };
    let card = Rect { height: height + BOX_ROWS, ..area };
    Places { card, text, menu: if has_menu { Some(menu) } else { None } }
}

/// What the menu says for `item`.
fn label(item: &Suggestion) -> String {
    sentence(&item.help).trim_end_matches('.').into()
}

/// The lines of the label of `item` in a menu of this `width`. Any line after the first is indented.
fn label_lines(item: &Suggestion, width: u16) -> Vec<String> {
    let options = Options::new((width - POINTER_WIDTH).into()).subsequent_indent("  ");
    textwrap::wrap(&label(item), options).into_iter().map(String::from).collect()
}

/// The rows that `menu` takes at this `width`.
fn menu_rows(menu: &[Suggestion], width: u16) -> u16 {
    menu.iter().map(|item| label_lines(item, width).len() as u16).sum()
}

/// Draws as many whole `paragraphs` as fit in `area`.
fn draw_text(mut paragraphs: Vec<Paragraph>, area: Rect, canvas: &mut Canvas) {
    while paragraphs.concat().len() > area.height.into() {
        paragraphs.pop();
    }
    canvas.lines(area, paragraphs.concat());
}

/// Draws the items of `menu` down `area`, each clickable, with a pointer at the one that Enter would
/// take at `prompt`.
fn draw_menu(menu: &[Suggestion], prompt: &Prompt, area: Rect, canvas: &mut Canvas) {
    // Once something is typed, the prompt's suggestions are no longer the menu's items.
    let chosen = if prompt.text().is_empty() { prompt.highlighted() } else { None };
    let mut y = area.y;
    for (index, item) in menu.iter().enumerate() {
        let lines = label_lines(item, area.width);
        let place = Rect { y, height: lines.len() as u16, ..area };
        let is_chosen = chosen == Some(index);
        if is_chosen {
            canvas.put(place.x, place.y, "▸", ACCENT);
        }
        let style = if is_chosen { SELECTED } else { PLAIN };
        for (row, line) in place.rows().zip(lines) {
            canvas.put(row.x + POINTER_WIDTH, row.y, &line, style);
        }
        if let Some((word, _)) = Word::read(&item.name) {
            canvas.target(place, Input::Word(word));
        }
        y = place.bottom();
    }
}
