//! The explorer's screen: the tree above, and the selected node's board and sentences below.

use plyboard::{Tree, Weights};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::focus::Focus;
use super::folds::{Room, View, rows_near};
use super::subject::{Explored, Subject};
use super::{drawing, facts, outline};
use crate::lesson::variants::Variant;
use crate::lesson::walk::{self, Stage};
use crate::text::{counted, grouped};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keys::KeyHint;
use crate::tui::theme::{ACCENT, MUTED, PLAIN};

/// The rows kept for sentences, so that the tree stays still as they change.
const TEXT_ROWS: u16 = 5;

/// Everything that one frame shows.
pub struct Frame<'a, G: Explored> {
    pub subject: &'a Subject<G>,
    pub tree: Option<&'a Tree<G>>,
    pub weights: &'a Weights<G>,
    pub focus: &'a Focus,
    pub counts: &'a [Option<u64>],
    pub view: Option<View>,
    pub flipped: bool,
}

/// Where the board goes.
enum BoardPlace {
    BesideText(Size),
    BesideTree(Size),
    Nowhere,
}

/// The rows of the title, the body, the counts and the keys.
fn bands(page: Rect) -> [Rect; 4] {
    let (counts, keys) = (u16::from(page.height >= 15), 1 + u16::from(page.height >= 22));
    Layout::vertical([Length(1), Fill(1), Length(counts), Length(keys)]).areas(page)
}

/// Draws the keys. With two rows, what does not fit in the first goes in the second.
pub fn draw_keys(hints: &[KeyHint], canvas: &mut Canvas) {
    let [.., area] = bands(canvas.page());
    let widths = hints.iter().scan(0, |used, (name, label, _)| {
        *used += name.chars().count() + label.len() + 3;
        Some(*used)
    });
    let fitting = widths.take_while(|&used| used <= usize::from(area.width) + 2).count();
    let (first, second) = hints.split_at(if area.height < 2 { hints.len() } else { fitting });
    for (row, hints) in area.rows().zip([first, second]) {
        canvas.keys(row, hints);
    }
}

impl<G: Explored> Frame<'_, G> {
    /// Draws all but the keys, and returns where the tree went, if there is one yet.
    pub fn draw(&self, canvas: &mut Canvas) -> Option<Room> {
        let [title, body, counts, _] = bands(canvas.page());
        self.draw_title(title, canvas);
        self.draw_counts(counts, canvas);
        let Some(tree) = self.tree else {
            canvas.paragraph(body, "Searching… A smaller depth (-) is quicker.", MUTED);
            return None;
        };
        let place = self.board_place(body);
        let (indent, least) = match place {
            BoardPlace::BesideText(board) => (board.width + 2, board.height.max(TEXT_ROWS)),
            _ => (0, TEXT_ROWS.min(body.height / 2)),
        };
        // The sentences come first: the tree can pan, but they cannot.
        let lines =
            facts::lines(tree, self.focus, self.weights, (body.width - indent).min(100), canvas);
        let rule = u16::from(body.height >= 19);
        let [above, line, below] =
            Layout::vertical([Fill(1), Length(rule), Length(least.max(lines.len() as u16))])
                .areas(body);
        canvas.fill(line, "─", MUTED);
        let [left, text] = Layout::horizontal([Length(indent), Fill(1)]).areas(below);
        canvas.lines(text, lines);
        let (area, board) = match place {
            BoardPlace::BesideText(board) => {
                (above, Some(Rect { width: board.width, height: board.height, ..left }))
            }
            BoardPlace::BesideTree(board) if board.height <= above.height => {
                let [area, side] =
                    Layout::horizontal([Fill(1), Length(board.width)]).spacing(1).areas(above);
                (area, Some(centred(side, board)))
            }
            _ => (above, None),
        };
        if let (Some(board), [earlier @ .., node]) =
            (board, &walk::trail(tree, &self.focus.selected)[..])
        {
            let last = earlier.last().map(|parent| *parent.position()).zip(node.last_move());
            node.position().draw_board(last, self.flipped, board, canvas);
        }
        Some(self.draw_tree(tree, area, body.height - rule - least, canvas))
    }

    /// Puts the board beside the sentences, where that leaves room for them and for the tree.
    fn board_place(&self, body: Rect) -> BoardPlace {
        let room = Size::new(body.width * 2 / 5, (body.height / 3).max(TEXT_ROWS));
        let position = self.subject.game.position();
        match position.board_size(room).zip(position.board_size(Size::ZERO)) {
            _ if body.width < 56 || body.height < 13 => BoardPlace::Nowhere,
            Some((board, _))
                if board.width + 42 <= body.width
                    && board.height + 9 + 2 * u16::from(board.height > room.height)
                        <= body.height =>
            {
                BoardPlace::BesideText(board)
            }
            Some((_, smallest)) => BoardPlace::BesideTree(smallest),
            None => BoardPlace::Nowhere,
        }
    }

    /// Draws the tree in `area`: as the user chose, or else top-down if the root's children fit.
    /// It is folded for its `usual_height`, so that a long sentence only makes it pan.
    fn draw_tree(
        &self,
        tree: &Tree<G>,
        area: Rect,
        usual_height: u16,
        canvas: &mut Canvas,
    ) -> Room {
        let drawn = Room {
            view: View::Drawn,
            size: Size::new(area.width, usual_height),
            ascii: canvas.theme.ascii,
        };
        let (width, _) = drawn.needed(&rows_near(tree, &[], Vec::is_empty));
        let usual = if width <= area.width.into() { View::Drawn } else { View::Outline };
        let room = Room { view: self.view.unwrap_or(usual), ..drawn };
        let rows = self.focus.rows(tree, room);
        let looks = self.focus.looks(tree, &rows);
        let selected = rows.iter().position(|row| row.path == self.focus.selected).unwrap_or(0);
        let open = rows.iter().enumerate().filter_map(|(index, row)| {
            let stage = Some(self.focus.stage(&row.path))
                .filter(|stage| matches!(stage, Stage::Open(_)))?;
            Some((index, facts::window(tree, &row.node, stage)?))
        });
        let asides: Vec<_> = open.collect();
        match room.view {
            View::Drawn => drawing::draw(&rows, &looks, Some(selected), &asides, area, canvas),
            View::Outline => outline::draw(&rows, &looks, selected, &asides, area, canvas),
        }
        room
    }

    /// Draws what the tree is of, and how it was searched.
    fn draw_title(&self, area: Rect, canvas: &mut Canvas) {
        let Subject { title, settings, original, .. } = self.subject;
        let is_changed = original.is_some() && self.subject.unchanged().is_none();
        let status = match self.tree.and_then(Tree::trimmed_to) {
            _ if G::IS_BARE => if settings.pruning() { "alpha-beta" } else { "minimax" }.into(),
            Some(plies) => {
                format!("depth {}, top {} kept", settings.depth(), counted(plies, "ply"))
            }
            None => format!("depth {}", settings.depth()),
        };
        let headings = [
            format!("{title}{}", if is_changed { ", searched again" } else { "" }),
            "New tree".into(),
        ];
        let fits = |heading: &&String| heading.len() + status.len() < area.width.into();
        canvas.title(area, headings.iter().find(fits).unwrap_or(&headings[1]), &status);
    }

    /// Draws the node counts side by side, with the search on show in brackets.
    fn draw_counts(&self, area: Rect, canvas: &mut Canvas) {
        let counts = Subject::<G>::variants().iter().enumerate().map(|(index, &variant)| {
            let count = match self.counts.get(index) {
                None => "…".into(),
                Some(None) => format!(">{}M", Variant::MOST_COUNTED / 1_000_000),
                Some(Some(count)) => grouped(*count),
            };
            match variant == Variant::of(self.subject.settings) {
                true => Span::styled(format!("[{} {count}]", variant.name()), ACCENT),
                false => Span::styled(format!(" {} {count} ", variant.name()), PLAIN),
            }
        });
        let (counts, label): (Vec<_>, _) = (counts.collect(), Span::styled("Nodes ", MUTED));
        let shown = counts.iter().filter(|span| span.style == ACCENT).cloned();
        let choices = [
            [vec![label.clone()], counts.clone()].concat(),
            counts.clone(),
            [label].into_iter().chain(shown).collect(),
        ];
        let fitting =
            choices.into_iter().map(Line::from).find(|line| line.width() <= area.width.into());
        canvas.line(area, fitting.unwrap_or_default());
    }
}
