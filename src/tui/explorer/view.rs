//! Drawing the explorer: the tree above, and the selected node's board and sentences below.

use ratatui::layout::{Rect, Size};

use super::focus::Focus;
use super::folds::{View, Viewport, rows_near};
use super::state::Explorer;
use super::subject::Explored;
use super::surround::{Bands, draw_surround};
use super::{actions, commentary, counts, drawing, outline};
use crate::classroom::picture::{Picture, figures};
use crate::classroom::variants::Variant;
use crate::classroom::walk;
use crate::text::counted;
use crate::tui::board::Scene;
use crate::tui::canvas::Canvas;
use crate::tui::style::{MUTED, NOTICE};

/// Draws the whole screen of `explorer`.
pub fn draw<G: Explored>(explorer: &Explorer<G>, canvas: &mut Canvas) {
    let bands = Bands::of(canvas.page());
    draw_title(explorer, bands.title, canvas);
    counts::draw(explorer, bands.summary, canvas);
    match &explorer.focus {
        Some(focus) => draw_body(explorer, focus, bands.body, canvas),
        None => canvas.paragraph(
            bands.body,
            "Searching… Press - for a shallower search, which is quicker.",
            MUTED,
        ),
    }
    match &explorer.leaf_edit {
        Some(edit) => edit.field.draw(Rect { height: 1, ..bands.keys }, canvas),
        None => canvas.keys_on_two_rows(bands.keys, &actions::keys(explorer).hints()),
    }
}

/// Draws the title row, which says what the tree is of and how it was searched.
fn draw_title<G: Explored>(explorer: &Explorer<G>, area: Rect, canvas: &mut Canvas) {
    let subject = &explorer.subject;
    let mut title = subject.title.clone();
    if subject.original.is_some() && subject.reusable_tree().is_none() {
        title.push_str(", searched again");
    }
    let status = search_description(explorer);
    // A title that is cut short could pass a new tree off as the computer's own.
    let fits = title.len() + status.len() < area.width.into();
    canvas.title(area, if fits { &title } else { "Search tree" }, &status);
}

/// A few words on how the tree was searched: its depth, or for a typed tree the algorithm.
fn search_description<G: Explored>(explorer: &Explorer<G>) -> String {
    let settings = explorer.subject.settings;
    if G::IS_BARE {
        return Variant::of(settings).name().into();
    }
    let plies_kept = explorer.focus.as_ref().and_then(|focus| focus.tree.trimmed_to());
    match plies_kept {
        Some(plies) => format!("depth {}, top {} kept", settings.depth(), counted(plies, "ply")),
        None => format!("depth {}", settings.depth()),
    }
}

/// Draws the sentences, the board and the tree in `body`, and tells `explorer` how the tree was shown.
fn draw_body<G: Explored>(
    explorer: &Explorer<G>,
    focus: &Focus<G>,
    body: Rect,
    canvas: &mut Canvas,
) {
    let scene = Scene { flipped: explorer.flipped, ..selected_scene(focus) };
    let text_for_width = |width, canvas: &Canvas| match &explorer.leaf_edit {
        Some(edit) => canvas.wrapped(&edit.prompt, width, NOTICE),
        None => commentary::lines(focus, &explorer.weights, width, canvas),
    };
    let room = draw_surround(&scene, text_for_width, body, canvas);

    let mut viewport = explorer.viewport.get();
    // The tree is folded for its usual height, so that a long sentence only makes it pan.
    viewport.size = Size::new(room.area.width, room.usual_height);
    viewport.ascii = canvas.features.ascii;
    if !explorer.is_view_chosen {
        viewport.view = default_view(focus, viewport);
    }
    explorer.viewport.set(viewport);

    let rows = focus.rows(viewport);
    let marks = focus.marks(&rows);
    match viewport.view {
        View::Drawing => drawing::draw(&figures(&rows, viewport.ascii), &marks, room.area, canvas),
        View::Outline => outline::draw(&rows, &marks, room.area, canvas),
    }
}

/// The position of the selected node, with the move that leads to it marked.
fn selected_scene<G: Explored>(focus: &Focus<G>) -> Scene<'static, G> {
    let node = walk::node_at(&focus.drawn, &focus.selected);
    let mut scene = Scene::of(*node.position());
    if let Some((_, parent_path)) = focus.selected.split_last()
        && let Some(mv) = node.last_move()
    {
        let parent = walk::node_at(&focus.drawn, parent_path);
        scene.last = Some((*parent.position(), mv));
    }
    scene
}

/// The view to use until the user chooses one: the drawing, if all the root's children fit side by
/// side in `viewport`.
fn default_view<G: Explored>(focus: &Focus<G>, viewport: Viewport) -> View {
    let root_and_children = rows_near(&focus.drawn, &[], |path| path.is_empty());
    let figures = figures(&root_and_children, viewport.ascii);
    let width = Picture::tight(&figures, viewport.ascii).width;
    if width <= viewport.size.width.into() { View::Drawing } else { View::Outline }
}
