//! Where the parts of a view with a board go, at any window size.

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};

use super::board::Board;
use super::canvas::centred;

/// The narrowest that boxed panels beside a board may be.
pub const PANEL_WIDTH: u16 = 26;

/// The areas of a view.
pub struct Areas {
    pub title: Rect,
    pub board: Rect,
    /// Beside or below the board; it may be too small for anything.
    pub panels: Rect,
    /// The rows for messages, with the key bar last.
    pub status: Rect,
}

impl Areas {
    /// Gives the board what the title, the status and the panels can spare.
    pub fn new<G: Board>(position: &G, page: Rect) -> Areas {
        let status_rows = if page.height >= 20 { 4 } else { 2 + u16::from(page.height >= 15) };
        let spare = page.height.saturating_sub(1 + status_rows);
        let (board, panels, width) = if G::IS_WIDE {
            let for_board = if spare >= 14 {
                spare - 7 + u16::from(spare == 14) - 2 * u16::from(spare >= 24)
            } else {
                spare
            };
            let board = position.picture_size(Size::new(page.width, for_board));
            (
                board,
                Size::new(board.width.max(78), spare.saturating_sub(board.height).min(10)),
                board.width.max(78),
            )
        } else {
            let beside = if page.width >= 70 { PANEL_WIDTH + 2 } else { 0 };
            let board = position.picture_size(Size::new(page.width - beside, spare));
            let panels = Size::new(
                page.width.saturating_sub(board.width + 2).min(44),
                board.height.max(spare.min(17)),
            );
            (board, panels, (board.width + 2 + panels.width).max(78))
        };
        let body_rows = if G::IS_WIDE { board.height + panels.height } else { panels.height };
        let gap = (spare.saturating_sub(body_rows) / 2).min(1);
        let used = centred(page, Size::new(width, 1 + body_rows + 2 * gap + status_rows));
        let [title, body, status] =
            Layout::vertical([Length(1), Fill(1), Length(status_rows)]).spacing(gap).areas(used);
        let (board_room, panels) = if G::IS_WIDE {
            let [above, below] = Layout::vertical([Length(board.height), Fill(1)]).areas(body);
            (above, below)
        } else {
            let [left, right] =
                Layout::horizontal([Length(board.width), Fill(1)]).spacing(2).areas(body);
            (left, right)
        };
        Areas { title, board: centred(board_room, board), panels, status }
    }
}
