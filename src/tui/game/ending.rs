//! The card that marks the end of a game.

use crossterm::event::KeyCode::Char;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::GameScreen;
use crate::game::telling;
use crate::text::sentence;
use crate::tui::canvas::{Canvas, labelled, wrapped};
use crate::tui::input::Input;
use crate::tui::layout::PANEL_WIDTH;
use crate::tui::screen::Shown;
use crate::tui::theme::{ACCENT, MUTED, PLAIN};

impl<G: Shown> GameScreen<G> {
    /// Each way on from a finished game, by its key.
    fn ways_on(&self) -> Vec<(char, String)> {
        let settings = self.session().settings();
        if self.session().puzzle.is_some() {
            return vec![('p', "next puzzle".into())];
        }
        let again = match settings.you() {
            Some(side) => {
                ('w', format!("rematch as {}", self.session().position().side_name(side.other())))
            }
            None => ('p', "play again".into()),
        };
        let harder = settings.next_level().map(|level| ('+', format!("next level: {level}")));
        [again, ('v', "review the game".into())].into_iter().chain(harder).collect()
    }

    /// Draws the result, its reason, the player's record and the ways on, at the top of
    /// `area`. A window too small for that has them in the status rows and the key bar.
    /// Returns the rows that it leaves free below.
    pub(super) fn draw_ending(&self, area: Rect, canvas: &mut Canvas) -> Option<Rect> {
        let ending = telling::ending(self.session()).filter(|_| self.animation.is_none());
        let ending = ending.filter(|_| area.width >= PANEL_WIDTH && area.height >= 6)?;
        // Below a wide board, the keys stand beside the text and not under it.
        let text_width =
            area.width - 4 - if G::IS_WIDE { PANEL_WIDTH.min(area.width / 2) } else { 0 };
        let headline = format!("  {}  ", ending.headline.to_uppercase());
        let mut lines = vec![Line::from(Span::styled(headline, self.result_style().reversed()))];
        lines.extend(wrapped(&sentence(&ending.reason), text_width, PLAIN));
        let record = self.results.as_ref().and_then(|results| results.get());
        let record = record.map(|results| {
            results.against(self.session().position().kind(), self.session().settings().level)
        });
        lines.extend(record.iter().flatten().flat_map(|text| labelled(text, text_width, MUTED)));

        let ways = self.ways_on();
        let (across, down) =
            if G::IS_WIDE { (text_width + 2, 0) } else { (0, lines.len() as u16 + 1) };
        let height = (lines.len() as u16).max(down + ways.len() as u16) + 2;
        let card = match G::IS_WIDE {
            true => area,
            false => Rect { height, ..area }.intersection(area),
        };
        canvas.clear(card);
        canvas.outline(card, self.result_style());
        let inside = card.inner(ratatui::layout::Margin::new(2, 1));
        canvas.lines(Rect { width: text_width, ..inside }, lines);
        for (y, (key, action)) in (inside.y + down..).zip(ways) {
            let row =
                Rect::new(inside.x + across, y, inside.width - across, 1).intersection(inside);
            canvas.line(row, vec![Span::styled(format!("{key} "), ACCENT), Span::raw(action)]);
            canvas.target(row, Input::Key(Char(key)));
        }
        Some(Rect { y: card.bottom(), height: area.bottom() - card.bottom(), ..area })
    }
}
