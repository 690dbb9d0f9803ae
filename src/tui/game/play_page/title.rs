//! The title row of a game: what is being played, and how far it has come.

use plyboard::Side;

use super::page::PlayPage;
use crate::game::origin::Origin;
use crate::game::scoresheet::move_number;
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::game::panels::PLAYER_ROWS;
use crate::tui::game::panels::players::{self, CLOCK_WIDTH};
use crate::tui::layout::Areas;

/// The narrowest title row that has two parts of a puzzle's standing, and not just one.
const WIDE_TITLE: u16 = 60;

impl<G: Board> PlayPage<'_, G> {
    /// Draws the title row. If the panels have no room for the game's clocks, the row ends with those.
    pub(super) fn draw_title(&self, areas: &Areas, canvas: &mut Canvas) {
        let mut heading = self.heading();
        if !canvas.features.ascii {
            heading = heading.replace(", ", " · ");
        }
        let panels_show_clocks =
            areas.panels.width >= CLOCK_WIDTH && areas.panels.height >= PLAYER_ROWS;
        let status = match self.clocks() {
            Some(clocks) if !panels_show_clocks => clocks,
            _ => self.progress(areas.title.width),
        };
        canvas.title(areas.title, &heading, &status);
    }

    /// What is being played, followed by any rules that are not the usual ones.
    fn heading(&self) -> String {
        let rules = self.controller.session().position().game_rules();
        // The text of the rules starts with the game's name, which the heading has already.
        let options = rules.to_string().replacen(&rules.name(), "", 1);
        self.controller.heading() + &options
    }

    /// Both clocks, each after its side's initial, if the game has clocks: `G 4:58  R 5:00`.
    fn clocks(&self) -> Option<String> {
        let position = self.controller.session().position();
        let mut clocks = Vec::new();
        for side in Side::BOTH {
            let initial = &position.side_name(side)[..1];
            clocks.push(format!("{initial} {}", players::clock(self.controller, side)?));
        }
        Some(clocks.join("  "))
    }

    /// The number of the move being made, or of the last one once the game is over. An exercise has the
    /// player's standing instead, cut to suit a row of this `width`.
    fn progress(&self, width: u16) -> String {
        if self.controller.session().facts().origin == Origin::Exercise {
            let Some(standing) = self.controller.standing() else { return String::new() };
            let count = if width >= WIDE_TITLE { 2 } else { 1 };
            let parts: Vec<&str> = standing.brief.split(", ").take(count).collect();
            return parts.join(", ");
        }
        let game = self.controller.session().history();
        if let Some((now, most)) = game.position().move_count() {
            return format!("move {now} of {most}");
        }
        let played = game.moves().len();
        let is_over = self.controller.ending().is_some();
        let ply = if is_over { played.saturating_sub(1) } else { played };
        format!("move {}", move_number(game, ply))
    }
}
