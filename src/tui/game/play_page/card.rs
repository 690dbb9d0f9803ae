//! The card at the end of a game or a puzzle: the result, the player's record, and a menu of ways on.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use textwrap::Options;

use super::page::{PlayPage, ShownEnding};
use crate::control::word::Word;
use crate::game::pair;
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
/// The narrowest that the text may be made by a menu beside it.
const LEAST_TEXT_WIDTH: u16 = 22;
/// The blank space before each column of a menu beside the text.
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
    /// The place of each item of the menu. There are none if they do not all fit.
    menu: Vec<Rect>,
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
        draw_menu(&menu, status.prompt, &places.menu, canvas);
        let below =
            Rect { y: places.card.bottom(), height: area.height - places.card.height, ..area };
        Some(DrawnCard { below, has_menu: !places.menu.is_empty() })
    }

    /// The text of the card, in lines of at most `width` cells: the `ending`, and then what it means for
    /// the player's record.
    fn card_text(&self, ending: &ShownEnding, width: u16) -> Vec<Paragraph> {
        let headline = format!("  {}  ", ending.headline.to_uppercase());
        let mut paragraphs =
            vec![vec![Line::from(Span::styled(headline, ending.style.reversed()))]];
        paragraphs.push(wrapped(&sentence(&ending.reason), width, PLAIN));
        if let Some(score) = pair::score(self.controller.session()) {
            paragraphs.push(labelled(&score, width, STRONG));
        }
        if let Some(aftermath) = self.aftermath() {
            if let Some(rating) = &aftermath.rating {
                paragraphs.push(labelled(rating, width, STRONG));
            }
            for text in &aftermath.record {
                paragraphs.push(labelled(text, width, MUTED));
            }
        }
        if let Some(standing) = self.controller.standing() {
            for text in &standing.sentences {
                paragraphs.push(wrapped(text, width, PLAIN));
            }
        }
        paragraphs
    }
}

/// Lays out a card that fills `area`, with the text on the left. The `menu` goes on the right, in as
/// many columns as it needs, if that fits.
fn menu_beside_text(area: Rect, menu: &[Suggestion]) -> Places {
    let inside = area.inner(PADDING);
    let columns: Vec<&[Suggestion]> = menu.chunks(inside.height.into()).collect();
    let menu_width: u16 = columns.iter().map(|items| MENU_GAP + unwrapped_width(items)).sum();
    if LEAST_TEXT_WIDTH + menu_width > inside.width {
        return Places { card: area, text: inside, menu: Vec::new() };
    }
    let text = Rect { width: inside.width - menu_width, ..inside };
    let mut places = Vec::new();
    let mut column = text;
    for items in columns {
        column = Rect { x: column.right() + MENU_GAP, width: unwrapped_width(items), ..inside };
        places.extend(stacked(items, column));
    }
    Places { card: area, text, menu: places }
}

/// Lays out a card at the top of `area`, with up to `text_rows` of text, and then the `menu` if that
/// fits. A blank row parts the two, if one is left over.
fn menu_under_text(area: Rect, text_rows: u16, menu: &[Suggestion]) -> Places {
    let room = area.inner(PADDING);
    let rows_wanted: u16 = stacked(menu, room).iter().map(|place| place.height).sum();
    let has_menu = LEAST_TEXT_ROWS + rows_wanted <= room.height;
    let menu_rows = if has_menu { rows_wanted } else { 0 };

    let height = (text_rows + 1 + menu_rows).min(room.height);
    let card = Rect { height: height + BOX_ROWS, ..area };
    let text = Rect { height: height - menu_rows, ..room };
    let below_text = Rect { y: text.bottom(), height: menu_rows, ..room };
    Places { card, text, menu: if has_menu { stacked(menu, below_text) } else { Vec::new() } }
}

/// The places of `items`, one under another from the top of `column`.
fn stacked(items: &[Suggestion], column: Rect) -> Vec<Rect> {
    let mut places = Vec::new();
    let mut y = column.y;
    for item in items {
        let height = label_lines(item, column.width).len() as u16;
        places.push(Rect { y, height, ..column });
        y += height;
    }
    places
}

/// The width at which each of `items` takes only one row.
fn unwrapped_width(items: &[Suggestion]) -> u16 {
    let longest_label = items.iter().map(|item| label(item).chars().count()).max().unwrap_or(0);
    POINTER_WIDTH + longest_label as u16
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

/// Draws as many whole `paragraphs` as fit in `area`.
fn draw_text(mut paragraphs: Vec<Paragraph>, area: Rect, canvas: &mut Canvas) {
    while paragraphs.concat().len() > area.height.into() {
        paragraphs.pop();
    }
    canvas.lines(area, paragraphs.concat());
}

/// Draws the items of `menu` in their `places`, each clickable, with a pointer at the one that Enter would
/// take at `prompt`.
fn draw_menu(menu: &[Suggestion], prompt: &Prompt, places: &[Rect], canvas: &mut Canvas) {
    // Once something is typed, the prompt's suggestions are no longer the menu's items.
    let chosen = if prompt.text().is_empty() { prompt.highlighted() } else { None };
    for (index, (item, &place)) in menu.iter().zip(places).enumerate() {
        let is_chosen = chosen == Some(index);
        if is_chosen {
            canvas.put(place.x, place.y, "▸", ACCENT);
        }
        let style = if is_chosen { SELECTED } else { PLAIN };
        for (row, line) in place.rows().zip(label_lines(item, place.width)) {
            canvas.put(row.x + POINTER_WIDTH, row.y, &line, style);
        }
        if let Some((word, _)) = Word::read(&item.name) {
            canvas.target(place, Input::Word(word));
        }
    }
}
