//! Drawing the tree explorer.

use plyboard::{MAX_TREE_NODES, Node, Side, Tree};
use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::explain::{best_so_far, explain, move_text, outcome, window_text};
use super::walk::{self, Row, Stage};
use super::{Explorer, MOST_COUNTED, VARIANTS, is_variant};
use crate::play::value::bounded;
use crate::text::{counted, grouped};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::{Canvas, centred, first_shown, wrapped};
use crate::tui::input::Input;
use crate::tui::theme::{ACCENT, GOOD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// The rows below the node's board that its facts need.
const FACT_ROWS: u16 = 7;

impl<G: Board> Explorer<G> {
    /// Draws the whole screen. A narrow window gets the facts in a line, and no board.
    pub(super) fn view(&self, canvas: &mut Canvas) {
        let page = canvas.page();
        let (is_wide, is_tall) = (page.width >= 70 && page.height >= 18, page.height >= 18);
        let rows = [
            Length(1),
            Fill(1),
            Length(if is_tall { 3 } else { 4 }),
            Length(u16::from(is_tall)),
            Length(1 + u16::from(is_tall)),
        ];
        let [title, body, sentence, counts, keys] = Layout::vertical(rows).areas(page);
        let subject = &self.subjects[0];
        let is_changed = subject.original.is_some() && self.original().is_none();
        let heading =
            format!("{}{}", subject.title, if is_changed { ", searched again" } else { "" });
        canvas.title(title, &heading, &format!("depth {}", subject.settings.depth()));
        self.draw_counts(counts, canvas);
        self.draw_keys(keys, canvas);
        let Some(tree) = &self.tree else {
            return canvas.paragraph(body, "Searching… A smaller depth (-) is quicker.", MUTED);
        };

        let trail = walk::trail(tree, &self.selected);
        let stage = self.stage(&self.selected);
        let outcome = outcome(&subject.game, &trail);
        canvas.paragraph(sentence, &explain(&trail, stage, outcome), PLAIN);
        if !is_wide {
            let [list, facts] = Layout::vertical([Fill(1), Length(1)]).areas(body);
            self.draw_rows(tree, list, canvas);
            let window = trail.last().and_then(|node| window_at(node, stage));
            return canvas.line(facts, Line::styled(window.unwrap_or_default(), ACCENT));
        }
        let [list, detail] = Layout::horizontal([Fill(1), Length((body.width * 9 / 20).max(36))])
            .spacing(1)
            .areas(body);
        let name = match (&self.step, tree.trimmed_to()) {
            (Some(_), _) => "Stepping through the search".into(),
            (_, Some(plies)) => format!(
                "Top {} ({} nodes at most)",
                counted(plies, "ply"),
                grouped(MAX_TREE_NODES as u64)
            ),
            _ => "★ marks the best line".into(),
        };
        let inside = canvas.panel(list, &name);
        self.draw_rows(tree, inside, canvas);
        self.draw_node(&trail, stage, outcome.is_some(), detail, canvas);
    }

    /// How far the search has got with the node at `path`; all the way unless stepping.
    fn stage(&self, path: &[usize]) -> Stage {
        self.step.as_ref().map_or(Stage::Done, |step| step.stage(path))
    }

    /// Draws the rows around the selected one, shifted left if that is deep in the tree.
    fn draw_rows(&self, tree: &Tree<G>, area: Rect, canvas: &mut Canvas) {
        const TEXT_WIDTH: u16 = 22;
        let (rows, best) = (walk::rows(tree, &self.expanded), walk::best_line(tree));
        let selected = rows.iter().position(|row| row.path == self.selected).unwrap_or(0);
        let shift = self
            .selected
            .len()
            .saturating_sub(usize::from(area.width.saturating_sub(TEXT_WIDTH) / 2));
        let first = first_shown(selected, rows.len(), area.height);
        for (place, (index, row)) in area.rows().zip(rows.iter().enumerate().skip(first)) {
            let is_best = self.stage(&[]) == Stage::Done && best.starts_with(&row.path);
            let mut line = self.row_line(row, shift, is_best);
            if index == selected {
                line.spans.iter_mut().skip(1).for_each(|span| span.style = SELECTED.bold());
            }
            canvas.line(place, line);
            canvas.target(place, Input::Item(index));
        }
    }

    /// One row: its branch lines less the first `shift` plies, its move and its value.
    fn row_line(&self, row: &Row<G>, shift: usize, is_best: bool) -> Line<'static> {
        let branch = |(ply, &has_more): (usize, &bool)| match (ply + 1 == row.path.len(), has_more)
        {
            (true, true) => "├─",
            (true, false) => "└─",
            (false, true) => "│ ",
            (false, false) => "  ",
        };
        let branches: String = row.has_more.iter().enumerate().skip(shift).map(branch).collect();
        let stage = self.stage(&row.path);
        let handle = match row.node.children().len() {
            0 => " ",
            _ if self.expanded.contains(&row.path) => "▾",
            _ => "▸",
        };
        let style = match (stage, row.node.value()) {
            (Stage::Open(_), _) => NOTICE,
            (Stage::Waiting, _) | (_, None) => MUTED,
            _ if is_best => GOOD,
            _ => PLAIN,
        };
        let window = window_at(&row.node, stage).filter(|_| matches!(stage, Stage::Open(_)));
        let value = window.unwrap_or_else(|| {
            if stage == Stage::Done { bounded(row.node.value()) } else { String::new() }
        });
        let text = format!(
            "{handle} {}  {value}{}",
            move_text(&row.node),
            if is_best { " ★" } else { "" }
        );
        Line::from(vec![Span::styled(branches, MUTED), Span::styled(text, style)])
    }

    /// Draws the board of the last node of `trail`, and the facts about it.
    fn draw_node(
        &self,
        trail: &[Node<G>],
        stage: Stage,
        is_over: bool,
        area: Rect,
        canvas: &mut Canvas,
    ) {
        let [above @ .., node] = trail else { return };
        let position = *node.position();
        let size = position
            .picture_size(Size::new(area.width, area.height.saturating_sub(FACT_ROWS).min(25)));
        let [board, facts] =
            Layout::vertical([Length(size.height + u16::from(G::IS_WIDE)), Fill(1)]).areas(area);
        let last = above.last().map(|parent| *parent.position()).zip(node.last_move());
        G::draw(
            &Scene { flipped: self.flipped, last, ..Scene::of(position) },
            centred(board, size),
            canvas,
        );

        let fact = |name: &str, text: String| {
            Line::from(vec![Span::styled(format!("{name:<8}"), MUTED), Span::styled(text, STRONG)])
        };
        let mover = position.turn();
        let aim =
            if mover == Side::First { " to move, maximising" } else { " to move, minimising" };
        let value = match stage {
            Stage::Done => bounded(node.value()),
            Stage::Open(done) => best_so_far(node, done)
                .map_or("not known yet".into(), |score| format!("{score} so far")),
            Stage::Waiting => "not known yet".into(),
        };
        let mut lines = vec![
            Line::from(vec![
                Span::styled(position.side_name(mover), position.hue(mover).style()),
                Span::raw(aim),
            ]),
            fact("Value", value),
        ];
        lines.extend(window_at(node, stage).map(|window| fact("Window", window)));
        if let Some((score, _)) =
            node.value().filter(|_| node.is_leaf() && stage == Stage::Done && !is_over)
        {
            let mut terms: Vec<_> =
                position.terms().into_iter().map(|(name, score)| (name, score.points())).collect();
            terms.extend(
                Some(("noise", score.points() - position.evaluate().points()))
                    .filter(|(_, noise)| *noise != 0),
            );
            // An underscore keeps each term on one line while wrapping.
            let items: Vec<_> = terms
                .iter()
                .map(|(name, points)| format!("{name} {points:+}").replace(' ', "_"))
                .collect();
            lines.extend(
                wrapped(&items.join(", "), facts.width, PLAIN)
                    .iter()
                    .map(|line| Line::from(line.to_string().replace('_', " "))),
            );
        }
        canvas.lines(facts, lines);
    }

    /// Draws the node counts side by side, with the search on show in brackets.
    fn draw_counts(&self, area: Rect, canvas: &mut Canvas) {
        let mut spans = vec![Span::styled("Nodes ", MUTED)];
        for (index, (name, pruning, ordering)) in VARIANTS.into_iter().enumerate() {
            let count = match self.counts.get(index) {
                None => "…".into(),
                Some(None) => format!(">{}M", MOST_COUNTED / 1_000_000),
                Some(Some(count)) => grouped(*count),
            };
            spans.push(match is_variant(self.subjects[0].settings, pruning, ordering) {
                true => Span::styled(format!("[{name} {count}]"), ACCENT),
                false => Span::raw(format!(" {name} {count} ")),
            });
        }
        canvas.line(area, spans);
    }

    /// Draws the keys, on two rows if there are two.
    fn draw_keys(&self, area: Rect, canvas: &mut Canvas) {
        let hints = self.keys().hints();
        let (searching, moving) = hints.split_at(if area.height < 2 { hints.len() } else { 6 });
        for (row, hints) in area.rows().zip([searching, moving]) {
            canvas.keys(row, hints);
        }
    }
}

/// The window of `node` at `stage`: as it stands while the node is open, and as it began once done.
fn window_at<G: Board>(node: &Node<G>, stage: Stage) -> Option<String> {
    match stage {
        Stage::Waiting => None,
        Stage::Open(done) => node.window_after(done).map(window_text),
        Stage::Done => node.window_after(0).map(window_text),
    }
}
