//! Where the parts of a view with a board go, at any window size.
//!
//! From the top there are a title, a body and a status. The body holds the board and the panels:
//! side by side for checkers, and one above the other for a wide board such as Kalah's.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::board::Board;
use super::canvas::centred;

/// The narrowest that boxed panels beside a board may be.
pub const PANEL_WIDTH: u16 = 26;
/// The width of the panels in a small window, where they have no boxes.
const BARE_PANEL_WIDTH: u16 = 16;
/// The columns between a board and the panels beside it.
const PANEL_GAP: u16 = 2;
/// The width that a view takes, if the page has it, however small its board is.
const LEAST_VIEW_WIDTH: u16 = 78;
const TITLE_ROWS: u16 = 1;
/// A status needs one row for text, and one for the key bar.
const FEWEST_STATUS_ROWS: u16 = 2;

/// The areas of a view.
pub struct Areas {
    pub title: Rect,
    pub board: Rect,
    /// Beside or below the board. It may be too small for anything.
    pub panels: Rect,
    /// The rows for messages, with the key bar last.
    pub status: Rect,
    /// Whether the row above the status has none of the board's squares, so that text may cover it.
    pub has_spare_row: bool,
}

/// The size of a board, and of the body that holds it and its panels.
struct Sizes {
    board: Size,
    body: Size,
}

impl Areas {
    /// Lays out `page` with as large a picture of `position` as the other parts leave room for.
    pub fn new<G: Board>(position: &G, page: Rect) -> Areas {
        Areas::with_panel_width(position, page, BARE_PANEL_WIDTH)
    }

    /// Lays out `page` as [`new`](Self::new) does, for panels that need `panel_width` columns beside
    /// the board even in a small window.
    pub fn with_panel_width<G: Board>(position: &G, page: Rect, panel_width: u16) -> Areas {
        let room_above = |status_rows: u16| {
            Size::new(page.width, page.height.saturating_sub(TITLE_ROWS + status_rows))
        };
        let sizes_above = |status_rows: u16| {
            if G::IS_WIDE {
                sizes_with_panels_below(position, room_above(status_rows))
            } else {
                sizes_with_panels_beside(position, room_above(status_rows), panel_width)
            }
        };
        let mut status_rows = usual_status_rows(page.height);
        // The status gives up a row if that doubles the board, as it does for 8x8 in 20 rows.
        let usual_height = sizes_above(status_rows).board.height;
        if status_rows > FEWEST_STATUS_ROWS
            && sizes_above(status_rows - 1).board.height >= 2 * usual_height
        {
            status_rows -= 1;
        }
        let room = room_above(status_rows);
        let sizes = sizes_above(status_rows);

        // A blank row goes above the body and another below it, if there is room for both.
        let gap = if sizes.body.height + 2 <= room.height { 1 } else { 0 };
        let width = sizes.body.width.max(LEAST_VIEW_WIDTH);
        let height = TITLE_ROWS + gap + sizes.body.height + gap + status_rows;
        let view = centred(page, Size::new(width, height));
        let rows = Layout::vertical([Length(TITLE_ROWS), Fill(1), Length(status_rows)]);
        let [title, body, status] = rows.spacing(gap).areas(view);

        let parts = if G::IS_WIDE {
            Layout::vertical([Length(sizes.board.height), Fill(1)])
        } else {
            Layout::horizontal([Length(sizes.board.width), Fill(1)]).spacing(PANEL_GAP)
        };
        let [around_board, panels] = parts.areas(body);
        let board = centred(around_board, sizes.board);
        // A board without square numbers ends with a row of labels.
        let has_spare_row = board.bottom() < status.top() || !position.has_square_numbers();
        Areas { title, board, panels, status, has_spare_row }
    }
}

/// The rows for the status, on a page of this height.
fn usual_status_rows(page_height: u16) -> u16 {
    match page_height {
        0..15 => FEWEST_STATUS_ROWS,
        15..20 => 3,
        20.. => 4,
    }
}

/// The sizes of the board of `position` and of a body that has panels below that, within `room`.
fn sizes_with_panels_below<G: Board>(position: &G, room: Size) -> Sizes {
    const MOST_PANEL_ROWS: u16 = 10;

    let rows_kept_for_panels = match room.height {
        0..14 => 0,
        14..17 => 4,
        17..24 => 7,
        24.. => 9,
    };
    let board = position.picture_size(Size::new(room.width, room.height - rows_kept_for_panels));
    let panel_rows = room.height.saturating_sub(board.height).min(MOST_PANEL_ROWS);
    Sizes { board, body: Size::new(board.width, board.height + panel_rows) }
}

/// The sizes of the board of `position` and of a body that has panels beside that, within `room`.
/// Where there is no room for their boxes, the panels get `bare_width` columns.
fn sizes_with_panels_beside<G: Board>(position: &G, room: Size, bare_width: u16) -> Sizes {
    const MOST_PANEL_COLUMNS: u16 = 44;
    /// The panels may be this tall even when the board is shorter.
    const USUAL_PANEL_ROWS: u16 = 17;

    let columns_kept_for_panels = match room.width {
        0..58 => 0,
        58..70 => PANEL_GAP + bare_width,
        70.. => PANEL_GAP + PANEL_WIDTH,
    };
    let board = position.picture_size(Size::new(room.width - columns_kept_for_panels, room.height));
    let panel_columns = room.width.saturating_sub(board.width + PANEL_GAP).min(MOST_PANEL_COLUMNS);
    let panel_rows = room.height.min(USUAL_PANEL_ROWS);
    let body = Size::new(board.width + PANEL_GAP + panel_columns, board.height.max(panel_rows));
    Sizes { board, body }
}
