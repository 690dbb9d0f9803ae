//! Drawing a study: the board, the moves, the comment, the engine's lines, and what is said below.

use ratatui::layout::{Constraint::Fill, Constraint::Length, Layout, Rect};
use ratatui::text::Line;

use super::graph;
use super::move_list;
use super::picking::Picking;
use super::status::{Status, Styled};
use super::studying::Studying;
use super::wording;
use crate::analysis::analyst::LINES;
use crate::control::controller::Controller;
use crate::control::word::Word;
use crate::game::clock::Reading;
use crate::game::narration::played;
use crate::game::scoresheet::{move_number, rounds};
use crate::game::study::Study;
use crate::text::{counted, sentence};
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::layout::{Areas, PANEL_WIDTH};
use crate::tui::style::{ACCENT, BAD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// The fewest rows of a useful panel, with its edges.
const LEAST: u16 = 5;

/// A study and the state of its screen, to draw from.
pub struct StudyPage<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub study: Study<'a, G>,
    pub studying: &'a Studying<G>,
    pub picking: &'a Picking,
}

impl<G: Board> StudyPage<'_, G> {
    /// Draws the whole screen, with any offer of the player's notes.
    pub fn draw(&self, status: Status, canvas: &mut Canvas) {
        use Word::*;
        let areas = Areas::new(self.study.position(), canvas.page());
        canvas.title(
            areas.title,
            &self
                .controller
                .source()
                .map_or("Review".into(), |source| source.title(self.study.session)),
            &self.controller.time_to_move().map_or(self.place(), |left| {
                format!("{}  clock {}", self.place(), Reading::of(left))
            }),
        );
        G::draw(&self.scene(), areas.board, canvas);
        let mut text = self.told();
        // Without panels, the text takes in what they show.
        if !self.draw_panels(areas.panels, canvas) {
            match self.engine_lines().into_iter().find(|(_, is_chosen)| *is_chosen) {
                Some((line, _)) => text = vec![(line, PLAIN)],
                None => text
                    .iter_mut()
                    .zip(self.comment())
                    .for_each(|(first, comment)| first.0 += &format!(" {comment}")),
            }
        }
        if let Some(exploring) = &self.studying.exploring {
            text = vec![(exploring.told(self.study.position()), STRONG)];
        }
        text.splice(0..0, wording::offer(self.controller).map(|text| (text, ACCENT)));
        let keys =
            match (self.is_entering(), self.studying.is_engine_on, self.study.coming_mistake()) {
                (true, ..) => "←↑↓→ enter move",
                _ if self.studying.exploring.is_some() => "↑↓ enter step in  ← back  tab games",
                (_, true, _) => "↑↓ enter step in",
                (.., Some(_)) => "←→ step  enter retry",
                _ => "←→ step  ↓ mistake",
            };
        let wanted: &[Word] = match self.study.coming_mistake() {
            _ if self.studying.exploring.is_some() => &[Continue, Openings, Help, Close],
            Some(_) => &[Continue, Retry, Better, Why, Engine, Help, Close],
            None if self.controller.source().is_some_and(|it| it.is_entry) => {
                &[Undo, Tag, Save, Update, Help, Close]
            }
            None if !self.study.heads().is_empty() => {
                &[Continue, Out, Play, Engine, Openings, Help, Close]
            }
            None => &[Continue, Play, Engine, Openings, Comment, Help, Close],
        };
        status.draw(areas.status, text, (keys, wanted), false, canvas);
    }

    /// Whether a move is being picked on the board.
    fn is_entering(&self) -> bool {
        self.studying.has_cursor || !self.picking.picked.is_empty()
    }

    /// How far into the line the position is, in moves.
    fn place(&self) -> String {
        match self.study.plies.checked_sub(1).map(|ply| move_number(&self.study.game, ply)) {
            None => "start".into(),
            Some(number) if !self.study.heads().is_empty() => format!("variation, move {number}"),
            Some(number) => format!("move {number} of {}", rounds(&self.study.game).len()),
        }
    }

    /// The position with the move that led to it marked, and any coming mistake and the better move.
    fn scene(&self) -> Scene<'_, G> {
        let is_calm =
            !self.is_entering() && !self.studying.is_engine_on && self.studying.exploring.is_none();
        let mistake = if is_calm { self.study.coming_mistake() } else { None };
        Scene {
            flipped: self.controller.is_flipped(),
            cursor: self.is_entering().then_some(self.picking.cursor),
            picked: &self.picking.picked,
            last: self.study.session.record().played(self.study.node()),
            blunder: mistake.map(|note| note.played.0),
            suggestion: mistake
                .map(|note| note.best.0)
                .or(self
                    .studying
                    .exploring
                    .as_ref()
                    .and_then(|it| Some(it.moves(self.study.position()).get(it.chosen)?.mv)))
                .or(self.studying.chosen_line().map(|moves| moves[0])),
            ..Scene::of(*self.study.position())
        }
    }

    /// What is wrong with the next move, or else the last move and how the game stands.
    fn told(&self) -> Vec<Styled> {
        let (study, ending) = (&self.study, self.controller.ending());
        let problems = self.controller.source().map_or(&[][..], |source| &source.problems);
        let has_problems = !problems.is_empty() && [0, study.length()].contains(&study.plies);
        let mut parts = Vec::from_iter(has_problems.then(|| (sentence(&problems.join("; ")), BAD)));
        if let Some(mistake) = study.coming_mistake() {
            parts.push((format!("Next, {}", mistake.comment()), NOTICE));
            return parts
                .into_iter()
                .chain(mistake.punishment().map(|text| (text, MUTED)))
                .collect();
        }
        let standing = match &ending {
            Some(ending) => format!("{} ({}).", ending.headline, ending.reason),
            None => format!("{} to move.", study.position().mover()),
        };
        let told = played(study.session.record(), study.node()).into_iter().chain([standing]);
        parts.push((told.collect::<Vec<_>>().join(" "), STRONG));
        // The value counts the move itself, so it would be out of place on a finished board.
        if let (Some(note), None) = (study.judgement(study.node()), ending) {
            let (mv, value) = (note.position.name_move(note.played.0), note.played.1);
            parts.push((
                sentence(&format!(
                    "{mv}: {}. Values are {}",
                    value.label::<G>(),
                    value.legend::<G>()
                )),
                MUTED,
            ));
        }
        parts
    }

    /// Draws the moves, and the engine, the comment and the graph as far as there is room for them
    /// in that order. Says whether there was room for panels at all.
    fn draw_panels(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let is_tall = area.height >= 2 * LEAST;
        if area.width < PANEL_WIDTH || area.height < LEAST || !(is_tall || G::IS_WIDE) {
            if area.width >= 10 && area.height > 0 {
                move_list::draw(&self.study, area, canvas);
            }
            return false;
        }
        if let Some(exploring) = &self.studying.exploring {
            let [moves, openings] = match G::IS_WIDE {
                true => Layout::horizontal([Fill(1), Fill(1)]).areas(area),
                false => Layout::vertical([Fill(2), Fill(3)]).areas(area),
            };
            let inside = canvas.panel(moves, "Moves");
            move_list::draw(&self.study, inside, canvas);
            exploring.draw(self.study.position(), openings, canvas);
            return true;
        }
        let [beside, shared] = Layout::horizontal([Fill(1), Fill(1)]).areas(area);
        let shared = if G::IS_WIDE { shared } else { area };
        let mut spare = shared.height - if G::IS_WIDE { 0 } else { LEAST };
        let mut claim = |rows: u16, least: u16| {
            let given = if spare >= least { rows.min(spare) } else { 0 };
            spare -= given;
            given
        };
        let text = self.comment().map(|text| canvas.wrapped(&text, shared.width - 4, PLAIN));
        let text_rows = text.as_ref().map_or(0, |lines| lines.len().min(100) as u16 + 2);
        let lines = self.study.position().legal_moves().len().clamp(1, LINES) as u16;
        let engine = claim(if self.studying.is_engine_on { lines + 2 } else { 0 }, LEAST);
        let comment = claim(text_rows, 3);
        let graph = claim(if area.height >= 20 || G::IS_WIDE { 9 } else { 7 }, LEAST);
        let graph = if G::IS_WIDE || graph < LEAST { graph } else { (graph - 1) | 1 };
        // Beside the moves, what is left over goes to the comment, or else to the engine.
        let (comment, engine) = match comment {
            _ if !G::IS_WIDE => (comment, engine),
            0 if engine > 0 => (0, engine + spare),
            0 => (0, 0),
            _ => (comment + spare, engine),
        };
        let rows = [Fill(1), Length(comment), Length(engine), Length(graph)];
        let [rest, comment, engine, graph] = Layout::vertical(rows).areas(shared);
        let inside = canvas.panel(if G::IS_WIDE { beside } else { rest }, "Moves");
        move_list::draw(&self.study, inside, canvas);
        if let Some(mut lines) = text
            && comment.height > 0
        {
            let inside = canvas.panel(comment, "Comment");
            if lines.len() > inside.height.into() {
                lines[usize::from(inside.height) - 1] = Line::styled("… board shows it all", MUTED);
            }
            canvas.lines(inside, lines);
        }
        if engine.height > 0 {
            self.draw_engine(engine, canvas);
        }
        if graph.height > 0 {
            let inside = canvas.panel(graph, &self.graph_title(graph.width));
            graph::draw(&self.study, inside, canvas);
        }
        true
    }

    /// What is written about the current move.
    fn comment(&self) -> Option<String> {
        let texts = self.study.session.record().annotation(self.study.node()).texts();
        texts.map(String::from).reduce(|all, text| all + " " + &text)
    }

    /// How many mistakes there are in the graph, and in a wide panel what the graph is.
    fn graph_title(&self, width: u16) -> String {
        let state = match self.study.unjudged().len() {
            0 => {
                let named = self.study.named_plies();
                let notes = named.iter().filter_map(|&ply| self.study.judgement_after(ply));
                match notes.filter(|note| !note.is_doubt).count() {
                    0 if !named.is_empty() => counted(named.len(), "doubt"),
                    mistakes => counted(mistakes, "mistake"),
                }
            }
            left => format!("{left} to check"),
        };
        if width >= 32 { format!("Who is ahead: {state}") } else { state }
    }

    /// The engine's lines after their values, and whether each is the chosen one.
    fn engine_lines(&self) -> Vec<(String, bool)> {
        let Some(analysing) = &self.studying.analysing else { return Vec::new() };
        let lines = analysing.latest.as_ref().map_or(&[][..], |latest| &latest.lines);
        let width = lines.iter().map(|(_, value)| value.label::<G>().len()).max().unwrap_or(0);
        let told = lines.iter().enumerate().map(|(index, (moves, value))| {
            let (value, moves) = (value.label::<G>(), self.study.position().write_line(moves));
            (format!("{value:<width$}  {moves}"), index == analysing.chosen)
        });
        told.collect()
    }

    /// Draws the engine's lines, each clickable and cut after a whole move.
    fn draw_engine(&self, area: Rect, canvas: &mut Canvas) {
        let mover = self.study.position().mover();
        let latest =
            self.studying.analysing.as_ref().and_then(|analysing| analysing.latest.as_ref());
        let title = match latest.map(|latest| (latest.lines.len(), latest.depth)) {
            None => "Engine: thinking…".into(),
            Some((0, _)) => "Engine: the game is over".into(),
            Some((_, None)) => format!("Best for {mover}: exact"),
            Some((_, Some(depth))) => format!("Best for {mover}: depth {depth}"),
        };
        let inside = canvas.panel(area, &title);
        for (row, (index, (text, is_chosen))) in
            inside.rows().zip(self.engine_lines().into_iter().enumerate())
        {
            let whole = text.get(..=row.width.into()).and_then(|start| start.rsplit_once(' '));
            let text = whole.map_or(&*text, |(fits, _)| fits.trim_end_matches(','));
            canvas.line(row, Line::styled(text, if is_chosen { SELECTED } else { PLAIN }));
            canvas.target(row, Input::Item(index));
        }
    }
}
