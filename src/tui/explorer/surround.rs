//! What surrounds a tree on the screen, whichever search grew it: a board, sentences and keys.

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::text::Line;

use crate::game::session::Played;
use crate::lesson::labels::Labelled;
use crate::lesson::typed::Typed;
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keys::KeyHint;
use crate::tui::style::MUTED;

/// The rows kept for sentences, so that the tree stays still as they change.
const TEXT_ROWS: u16 = 5;

/// A position that may have a board to show beside its tree.
pub trait Pictured: Labelled {
    /// The size of the largest board that fits in `room`, or else of the smallest, if it has one.
    fn board_size(&self, _room: Size) -> Option<Size> {
        None
    }

    /// Draws the board, with the `last` move, in an `area` of that size.
    fn draw_board(&self, _last: Option<Played<Self>>, _flipped: bool, _area: Rect, _: &mut Canvas) {
    }
}

/// A typed tree has no board.
impl Pictured for Typed {}

impl<G: Board> Pictured for G {
    /// The size of the game's own picture.
    fn board_size(&self, room: Size) -> Option<Size> {
        Some(self.picture_size(room))
    }

    /// Draws the game's own picture.
    fn draw_board(&self, last: Option<Played<G>>, flipped: bool, area: Rect, canvas: &mut Canvas) {
        G::draw(&Scene { flipped, last, ..Scene::of(*self) }, area, canvas);
    }
}

/// The rows of a `page` for the title, the body, the counts and the keys.
pub fn bands(page: Rect) -> [Rect; 4] {
    let count_rows = if page.height >= 15 { 1 } else { 0 };
    let key_rows = if page.height >= 22 { 2 } else { 1 };
    Layout::vertical([Length(1), Fill(1), Length(count_rows), Length(key_rows)]).areas(page)
}

/// Draws the board at `position` after the `last` move, and the lines that `told` gives for a width.
/// Returns what is left of `body` for the tree, and its height when those lines are as few as usual.
/// The board goes beside the sentences where that leaves room for them and the tree, or else beside the tree.
pub fn draw_surround<G: Pictured>(
    (position, last, flipped): (G, Option<Played<G>>, bool),
    told: impl FnOnce(u16, &Canvas) -> Vec<Line<'static>>,
    body: Rect,
    canvas: &mut Canvas,
) -> (Rect, u16) {
    let has_board = body.width >= 56 && body.height >= 13;
    let beside_text = if has_board { board_beside_text(&position, body) } else { None };
    let (indent, usual_rows) = match beside_text {
        Some(board) => (board.width + 2, board.height.max(TEXT_ROWS)),
        None => (0, TEXT_ROWS.min(body.height / 2)),
    };
    // The sentences come first: the tree can pan, but they cannot.
    let lines = told((body.width - indent).min(100), canvas);
    let rule_rows = if body.height >= 19 { 1 } else { 0 };
    let text_rows = usual_rows.max(lines.len() as u16);
    let [mut tree, rule, below] =
        Layout::vertical([Fill(1), Length(rule_rows), Length(text_rows)]).areas(body);
    canvas.fill(rule, "─", MUTED);
    canvas.lines(Rect { x: below.x + indent, width: below.width - indent, ..below }, lines);
    if let Some(board) = beside_text {
        position.draw_board(last, flipped, (below.as_position(), board).into(), canvas);
    } else if has_board
        && let Some(board) = position.board_size(Size::ZERO)
        && board.height <= tree.height
    {
        let [left, right] =
            Layout::horizontal([Fill(1), Length(board.width)]).spacing(1).areas(tree);
        position.draw_board(last, flipped, centred(right, board), canvas);
        tree = left;
    }
    (tree, body.height - rule_rows - usual_rows)
}

/// The size of the board of `position` beside the sentences, if that leaves room in `body` for them
/// and for the tree.
fn board_beside_text<G: Pictured>(position: &G, body: Rect) -> Option<Size> {
    const TEXT_COLUMNS: u16 = 42;
    let wanted = Size::new(body.width * 2 / 5, (body.height / 3).max(TEXT_ROWS));
    let board = position.board_size(wanted)?;
    let tree_rows = if board.height > wanted.height { 11 } else { 9 };
    let fits = board.width + TEXT_COLUMNS <= body.width && board.height + tree_rows <= body.height;
    if fits { Some(board) } else { None }
}

/// Draws the keys. With two rows, what does not fit in the first goes in the second.
pub fn draw_keys(hints: &[KeyHint], area: Rect, canvas: &mut Canvas) {
    let in_first_row = if area.height < 2 { hints.len() } else { fitting(hints, area.width) };
    let (first, second) = hints.split_at(in_first_row);
    for (row, hints) in area.rows().zip([first, second]) {
        canvas.keys(row, hints);
    }
}

/// How many of `hints`, from the first, fit in a row of this `width`.
fn fitting(hints: &[KeyHint], width: u16) -> usize {
    const GAP: usize = 2;
    let mut used = 0;
    for (index, KeyHint { name, label, .. }) in hints.iter().enumerate() {
        used += name.chars().count() + " ".len() + label.len();
        if used > width.into() {
            return index;
        }
        used += GAP;
    }
    hints.len()
}
