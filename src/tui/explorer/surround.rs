//! What surrounds a tree on the screen, whichever search grew it: a board, and some sentences.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;

use crate::classroom::labels::Labelled;
use crate::classroom::tree_position::TreePosition;
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::style::MUTED;

/// The rows kept for sentences, so that the tree stays still as they change.
const TEXT_ROWS: u16 = 5;
/// The longest line of sentences that is still easy to read.
pub const WIDEST_TEXT: u16 = 100;
/// The columns between a board and the sentences beside it.
const TEXT_GAP: u16 = 2;
/// The smallest body that shows a board.
const SMALLEST_WITH_BOARD: Size = Size::new(56, 13);
/// The shortest body that has a dividing line under the tree.
const SHORTEST_WITH_DIVIDER: u16 = 19;

/// A position that may have a board to show beside its tree.
pub trait Pictured: Labelled {
    /// The size of the largest picture of the board that fits in `room`, or else of the smallest.
    /// It is `None` if there is no board.
    fn board_size(&self, _room: Size) -> Option<Size> {
        None
    }

    /// Draws the board of `scene` in `area`, whose size comes from [`board_size`](Self::board_size).
    fn draw_board(_scene: &Scene<Self>, _area: Rect, _canvas: &mut Canvas) {}
}

/// A typed tree has no board.
impl Pictured for TreePosition {}

impl<G: Board> Pictured for G {
    /// The size of the largest picture of the game's board that fits in `room`, or else of the smallest.
    fn board_size(&self, room: Size) -> Option<Size> {
        Some(self.picture_size(room))
    }

    /// Draws the board of `scene` in `area`, just as the game's own screen does.
    fn draw_board(scene: &Scene<G>, area: Rect, canvas: &mut Canvas) {
        G::draw(scene, area, canvas);
    }
}

/// The horizontal bands of a tree's screen, from the top.
pub struct Bands {
    pub title: Rect,
    /// For the tree, the board and the sentences.
    pub body: Rect,
    /// One row about the search as a whole, or none on a short page.
    pub summary: Rect,
    pub keys: Rect,
}

impl Bands {
    /// Cuts `page` into its bands.
    pub fn of(page: Rect) -> Bands {
        const SHORTEST_WITH_SUMMARY: u16 = 15;
        const SHORTEST_WITH_TWO_KEY_ROWS: u16 = 22;

        let summary_rows = if page.height >= SHORTEST_WITH_SUMMARY { 1 } else { 0 };
        let key_rows = if page.height >= SHORTEST_WITH_TWO_KEY_ROWS { 2 } else { 1 };
        let heights = [Length(1), Fill(1), Length(summary_rows), Length(key_rows)];
        let [title, body, summary, keys] = Layout::vertical(heights).areas(page);
        Bands { title, body, summary, keys }
    }
}

/// The room that is left for a tree.
pub struct TreeRoom {
    pub area: Rect,
    /// The height that the area has when the sentences are no longer than usual.
    pub usual_height: u16,
}

/// Draws some sentences and the board of `scene` in `body`, and returns the room that is left for
/// the tree. `text_for_width` gives the sentences, wrapped to a width.
///
/// The sentences go at the bottom. The board goes beside them if it fits, or else beside the tree.
pub fn draw_surround<G: Pictured>(
    scene: &Scene<G>,
    text_for_width: impl FnOnce(u16, &Canvas) -> Vec<Line<'static>>,
    body: Rect,
    canvas: &mut Canvas,
) -> TreeRoom {
    let has_board =
        body.width >= SMALLEST_WITH_BOARD.width && body.height >= SMALLEST_WITH_BOARD.height;
    let beside_text = if has_board { board_size_beside_text(&scene.position, body) } else { None };
    let indent = beside_text.map_or(0, |board| board.width + TEXT_GAP);
    let usual_text_rows = match beside_text {
        Some(board) => TEXT_ROWS.max(board.height),
        None => TEXT_ROWS.min(body.height / 2),
    };

    // The sentences get all the rows that they need: the tree can pan, but they cannot.
    let lines = text_for_width((body.width - indent).min(WIDEST_TEXT), canvas);
    let text_rows = usual_text_rows.max(lines.len() as u16);
    let divider_rows = if body.height >= SHORTEST_WITH_DIVIDER { 1 } else { 0 };
    let [mut tree, divider, below] =
        Layout::vertical([Fill(1), Length(divider_rows), Length(text_rows)]).areas(body);
    canvas.fill(divider, "─", MUTED);
    canvas.lines(Rect { x: below.x + indent, width: below.width - indent, ..below }, lines);

    if let Some(board) = beside_text {
        G::draw_board(scene, Rect::new(below.x, below.y, board.width, board.height), canvas);
    } else if has_board {
        tree = draw_board_beside_tree(scene, tree, canvas);
    }
    TreeRoom { area: tree, usual_height: body.height - divider_rows - usual_text_rows }
}

/// The size of the board of `position` beside the sentences, if that leaves room in `body` for them
/// and for the tree.
fn board_size_beside_text<G: Pictured>(position: &G, body: Rect) -> Option<Size> {
    const LEAST_TEXT_COLUMNS: u16 = 42;
    const LEAST_TREE_ROWS: u16 = 9;
    /// A board that is taller than its share is only worth it if the tree still has this many rows.
    const LEAST_TREE_ROWS_OVER_TALL_BOARD: u16 = 11;

    // The board's share is two fifths of the width, and a third of the height.
    let share = Size::new(body.width * 2 / 5, (body.height / 3).max(TEXT_ROWS));
    let board = position.board_size(share)?;
    let tree_rows =
        if board.height > share.height { LEAST_TREE_ROWS_OVER_TALL_BOARD } else { LEAST_TREE_ROWS };
    let text_fits = board.width + LEAST_TEXT_COLUMNS <= body.width;
    let tree_fits = board.height + tree_rows <= body.height;
    if text_fits && tree_fits { Some(board) } else { None }
}

/// Draws the smallest board of `scene` on the right of `area`, if it fits. Returns what is left of
/// the area for the tree.
fn draw_board_beside_tree<G: Pictured>(scene: &Scene<G>, area: Rect, canvas: &mut Canvas) -> Rect {
    let Some(board) = scene.position.board_size(Size::ZERO) else { return area };
    if board.height > area.height {
        return area;
    }
    let [left, right] = Layout::horizontal([Fill(1), Length(board.width)]).spacing(1).areas(area);
    G::draw_board(scene, centred(right, board), canvas);
    left
}
