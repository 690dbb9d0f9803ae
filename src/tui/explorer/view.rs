//! The explorer's screen: the tree above, and the selected node's board and sentences below.

use plyboard::{Evaluator, Node, Weights};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::actions;
use super::focus::Focus;
use super::folds::{Room, View, rows_near};
use super::state::Explorer;
use super::subject::{Explored, Subject};
use super::surround::{bands, draw_keys, draw_surround};
use crate::lesson::walk::{self, Stage};
use crate::lesson::{explain, picture::Picture, picture::figures, variants::Variant};
use crate::text::{counted, grouped};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::style::{ACCENT, MUTED, NOTICE, PLAIN, STRONG};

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
        None => draw_keys(&actions::keys(explorer).hints(), keys, canvas),
    }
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
