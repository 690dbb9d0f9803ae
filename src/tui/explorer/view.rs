//! The explorer's screen: the tree above, and the selected node's board and sentences below.

use plyboard::{Evaluator, Node, Weights};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::Explorer;
use super::focus::Focus;
use super::folds::{Room, View, rows_near};
use super::subject::{Explored, Subject};
use crate::game::session::Played;
use crate::lesson::walk::{self, Stage};
use crate::lesson::{explain, picture::Picture, picture::figures, variants::Variant};
use crate::text::{counted, grouped};
use crate::tui::canvas::{Canvas, centred, wrapped};
use crate::tui::keys::KeyHint;
use crate::tui::style::{ACCENT, MUTED, NOTICE, PLAIN, STRONG};

/// The rows kept for sentences, so that the tree stays still as they change.
const TEXT_ROWS: u16 = 5;

/// The rows of a `page` for the title, the body, the counts and the keys.
pub fn bands(page: Rect) -> [Rect; 4] {
    let (counts, keys) = (u16::from(page.height >= 15), 1 + u16::from(page.height >= 22));
    Layout::vertical([Length(1), Fill(1), Length(counts), Length(keys)]).areas(page)
}

/// Draws the whole screen, and tells `explorer` where the tree went.
pub fn draw<G: Explored>(explorer: &Explorer<G>, canvas: &mut Canvas) {
    let [title, body, counts, keys] = bands(canvas.page());
    draw_title(explorer, title, canvas);
    draw_counts(explorer, counts, canvas);
    match &explorer.focus {
        Some(focus) => draw_body(explorer, focus, body, canvas),
        None => canvas.paragraph(body, "Searching… A smaller depth (-) is quicker.", MUTED),
    }
    match &explorer.edit {
        Some((field, _)) => field.draw(Rect { height: 1, ..keys }, canvas),
        None => draw_keys(&explorer.keys().hints(), keys, canvas),
    }
}

/// Draws the board at `position` after the `last` move, and the lines that `told` gives for a width.
/// Returns what is left of `body` for the tree, and its height when those lines are as few as usual.
/// The board goes beside the sentences where that leaves room for them and the tree, or else beside the tree.
pub fn draw_surround<G: Explored>(
    (position, last, flipped): (G, Option<Played<G>>, bool),
    told: impl FnOnce(u16, &Canvas) -> Vec<Line<'static>>,
    body: Rect,
    canvas: &mut Canvas,
) -> (Rect, u16) {
    let has_board = body.width >= 56 && body.height >= 13;
    let board_in = |room| if has_board { position.board_size(room) } else { None };
    let wanted = Size::new(body.width * 2 / 5, (body.height / 3).max(TEXT_ROWS));
    let beside_text = board_in(wanted).filter(|board| {
        let tree_rows = if board.height > wanted.height { 11 } else { 9 };
        board.width + 42 <= body.width && board.height + tree_rows <= body.height
    });
    let (indent, least) = match beside_text {
        Some(board) => (board.width + 2, board.height.max(TEXT_ROWS)),
        None => (0, TEXT_ROWS.min(body.height / 2)),
    };
    // The sentences come first: the tree can pan, but they cannot.
    let lines = told((body.width - indent).min(100), canvas);
    let (rule, said) = (u16::from(body.height >= 19), least.max(lines.len() as u16));
    let [mut area, line, below] =
        Layout::vertical([Fill(1), Length(rule), Length(said)]).areas(body);
    canvas.fill(line, "─", MUTED);
    canvas.lines(Rect { x: below.x + indent, width: below.width - indent, ..below }, lines);
    if let Some(board) = beside_text {
        position.draw_board(last, flipped, (below.as_position(), board).into(), canvas);
    } else if let Some(board) = board_in(Size::ZERO).filter(|board| board.height <= area.height) {
        let side;
        [area, side] = Layout::horizontal([Fill(1), Length(board.width)]).spacing(1).areas(area);
        position.draw_board(last, flipped, centred(side, board), canvas);
    }
    (area, body.height - rule - least)
}

/// Draws the sentences, the board and the tree.
fn draw_body<G: Explored>(
    explorer: &Explorer<G>,
    focus: &Focus<G>,
    body: Rect,
    canvas: &mut Canvas,
) {
    let trail = walk::trail(&focus.drawn, &focus.selected);
    let [earlier @ .., node] = &trail[..] else { return };
    let last = earlier.last().map(|parent| *parent.position()).zip(node.last_move());
    let told = |width, canvas: &Canvas| match &explorer.edit {
        Some((_, prompt)) => canvas.wrapped(prompt, width, NOTICE),
        None => sentences(focus, &explorer.weights, width, canvas),
    };
    let (area, height) =
        draw_surround((*node.position(), last, explorer.flipped), told, body, canvas);
    // The tree is folded for its usual height, so that a long sentence only makes it pan.
    let size = Size::new(area.width, height);
    let mut room = Room { size, ascii: canvas.features.ascii, ..explorer.room.get() };
    if !explorer.is_view_chosen {
        let top = Picture::tight(
            &figures(&rows_near(&focus.drawn, &[], Vec::is_empty), room.ascii),
            room.ascii,
        )
        .width;
        room.view = if top <= area.width.into() { View::Drawn } else { View::Outline };
    }
    match room.view {
        View::Drawn => focus.listing(room).draw_picture(area, canvas),
        View::Outline => focus.listing(room).draw_outline(area, canvas),
    }
    explorer.room.set(room);
}

/// A heading that names the selected node and its mover, and the sentences about it, `width` wide.
fn sentences<G: Explored>(
    focus: &Focus<G>,
    weights: &Weights<G>,
    width: u16,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let Focus { tree, selected, .. } = focus;
    let (node, stage) = (walk::node_at(tree, selected), focus.stage(selected));
    let told = explain::node(tree, selected, stage);
    let text = match focus.selected_step() {
        Some(step) => explain::step(tree, step),
        None if stage != Stage::Done || node.value().is_none() => told,
        None if node.is_leaf() => told + &terms(&node, weights).unwrap_or_default(),
        None if selected.is_empty() || !tree.settings().pruning() => told,
        None => format!("{told} It was entered{}.", explain::with_window(&node)),
    };
    // A formula stays on one line: while wrapping, its spaces are no-break ones.
    let glue =
        |text: String, sign| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"));
    let text = ["=", "≥", ">="].into_iter().fold(canvas.allowed(&text), glue);
    let unglue = |line: Line| Line::from(line.to_string().replace('\u{a0}', " "));
    let heading =
        canvas.wrapped(&explain::heading(&walk::node_at(&focus.drawn, selected)), width, STRONG);
    heading.into_iter().chain(wrapped(&text, width, PLAIN).into_iter().map(unglue)).collect()
}

/// The parts of the score of `leaf`, if that is an estimate.
fn terms<G: Explored>(leaf: &Node<G>, weights: &Weights<G>) -> Option<String> {
    let ((score, _), None) = (leaf.value()?, leaf.outcome()) else { return None };
    let noise = score - weights.score(leaf.position());
    let mut terms = weights.terms(leaf.position());
    terms.extend((noise.points() != 0).then_some(("noise", noise)));
    let terms: Vec<_> = terms.iter().map(|(name, score)| format!("{name}\u{a0}{score}")).collect();
    Some(format!(" That is {}.", terms.join(", ")))
}

/// Draws what the tree is of, and how it was searched.
fn draw_title<G: Explored>(explorer: &Explorer<G>, area: Rect, canvas: &mut Canvas) {
    let subject @ Subject { title, settings, original, .. } = &explorer.subjects[0];
    let status = match explorer.focus.as_ref().and_then(|focus| focus.tree.trimmed_to()) {
        _ if G::IS_BARE => Variant::of(*settings).name().into(),
        Some(plies) => format!("depth {}, top {} kept", settings.depth(), counted(plies, "ply")),
        None => format!("depth {}", settings.depth()),
    };
    let is_changed = original.is_some() && subject.unchanged().is_none();
    let heading = format!("{title}{}", if is_changed { ", searched again" } else { "" });
    let fits = heading.len() + status.len() < area.width.into();
    canvas.title(area, if fits { &heading } else { "New tree" }, &status);
}

/// Draws the node counts side by side, with the search on show in brackets. A narrow `area`
/// loses the label, and then the other searches.
fn draw_counts<G: Explored>(explorer: &Explorer<G>, area: Rect, canvas: &mut Canvas) {
    let label = Span::styled("Nodes ", MUTED);
    let is_solved =
        |focus: &Focus<G>| focus.tree.settings().pruning() && focus.stage(&[]) == Stage::Done;
    let is_unsolved = G::IS_BARE && !explorer.focus.as_ref().is_some_and(is_solved);
    let (mut all, mut own) = (vec![label.clone()], vec![label]);
    for (index, &variant) in Subject::<G>::variants().iter().enumerate() {
        let count = match explorer.counts.get(index) {
            _ if variant != Variant::Minimax && is_unsolved => "?".into(),
            None => "…".into(),
            Some(None) => format!(">{}M", Variant::MOST_COUNTED / 1_000_000),
            Some(Some(count)) => grouped(*count),
        };
        if variant == Variant::of(explorer.subjects[0].settings) {
            own.push(Span::styled(format!("[{} {count}]", variant.name()), ACCENT));
            all.extend(own.last().cloned());
        } else {
            all.push(Span::styled(format!(" {} {count} ", variant.name()), PLAIN));
        }
    }
    let mut choices = [all.clone(), all.split_off(1), own].into_iter().map(Line::from);
    canvas.line(area, choices.find(|line| line.width() <= area.width.into()).unwrap_or_default());
}

/// Draws the keys. With two rows, what does not fit in the first goes in the second.
pub fn draw_keys(hints: &[KeyHint], area: Rect, canvas: &mut Canvas) {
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
