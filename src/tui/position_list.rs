//! A list of positions to choose one from: a game's ballots, a file's problems, or a drill's lines.

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Home, PageDown, PageUp, Up};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::board::{Board, Scene};
use super::canvas::Canvas;
use super::field::Field;
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::layout::Areas;
use super::screen::{Flow, Screen, Shared};
use super::style::MUTED;
use crate::control::event::Positions;
use crate::game::exercise::Entry;
use crate::text::counted;

/// The least room that the list needs. With less beside the board, the board is left out.
const LEAST_LIST_SIZE: Size = Size::new(24, 4);

/// The positions, and which of those that fit the filter is chosen.
pub struct PositionList<G: Board> {
    positions: Positions<G>,
    filter: Field,
    /// The selected row, among the entries that fit the filter.
    selected: usize,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    Play,
    Back,
}

/// The keys of the list, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose one")
            .or(PageUp).or(PageDown).or(Home).or(End).bar("choose")
        .key(Enter, Action::Play, "play it").bar("play")
        .note("a-z 0-9", "keep those that start with this").bar("filter")
        .key(Esc, Action::Back, "go back").bar("back")
}

/// The squares that `moves` names, in lower case and with nothing between them: `11-15 23x14` gives
/// `11152314`.
fn squares_only(moves: &str) -> String {
    moves.to_lowercase().replace(|sign: char| !sign.is_alphanumeric() || sign == 'x', "")
}

/// Whether `entry` starts with the `typed` text, which is in [`squares_only`] form. One that has a status
/// is also found by that, and by its number.
fn fits<G>(entry: &Entry<G>, typed: &str) -> bool {
    let starts_with_typed = |text: &str| squares_only(text).starts_with(typed);
    let is_named = starts_with_typed(&entry.status) || entry.number.to_string() == typed;
    starts_with_typed(&entry.text) || (!entry.status.is_empty() && is_named)
}

impl<G: Board> PositionList<G> {
    /// The list of `positions`, with the one that is being played selected.
    pub fn new(positions: Positions<G>) -> Self {
        let is_current = |entry: &Entry<G>| Some(entry.number) == positions.current;
        let selected = positions.entries.iter().position(is_current).unwrap_or(0);
        PositionList { positions, filter: Field::default(), selected }
    }

    /// The entries that fit the filter.
    ///
    /// There are few, so all are scanned: O(n) time and space for n of them.
    fn fitting(&self) -> Vec<&Entry<G>> {
        let typed = squares_only(self.filter.text());
        self.positions.entries.iter().filter(|entry| fits(entry, &typed)).collect()
    }

    /// Hands the selected entry to the game beneath, unless none fits the filter.
    fn play_selected(&self) -> Flow {
        match self.fitting().get(self.selected) {
            Some(entry) => Flow::PassOn(Input::Numbered(self.positions.word, entry.number)),
            None => Flow::Stay,
        }
    }
}

impl<G: Board> Screen for PositionList<G> {
    /// Moves through the list, narrows it, plays an entry or leaves.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        // One click selects an entry, and a second plays it.
        if let Input::Item(row) = input {
            if row == self.selected {
                return self.play_selected();
            }
            self.selected = row;
            return Flow::Stay;
        }
        match keys().action(input) {
            Some(Action::Play) => return self.play_selected(),
            Some(Action::Back) => return Flow::Close,
            Some(Action::Scroll) => {
                if let Some(key) = input.command() {
                    let last = self.fitting().len().saturating_sub(1);
                    self.selected = scrolled(key, self.selected, last);
                }
            }
            None => {
                // A filter that is full fits no entry, which the list shows already.
                let _ = self.filter.edit(input);
                self.selected = 0;
            }
        }
        Flow::Stay
    }

    /// Draws the selected entry's board beside the list, or in a small window the list alone.
    fn draw(&self, canvas: &mut Canvas) {
        let fitting = self.fitting();
        let start = self.positions.entries[0].position.fresh();
        let areas = Areas::with_panel_width(&start, canvas.page(), LEAST_LIST_SIZE.width);
        canvas.title(areas.title, &start.game_name(), &counted(fitting.len(), self.positions.noun));

        let has_room_for_board = areas.panels.width >= LEAST_LIST_SIZE.width
            && areas.panels.height >= LEAST_LIST_SIZE.height;
        if has_room_for_board {
            let position = match fitting.get(self.selected) {
                Some(entry) => entry.position,
                None => start,
            };
            G::draw(&Scene::of(position), areas.board, canvas);
        }
        let list = if has_room_for_board { areas.panels } else { areas.board.union(areas.panels) };
        canvas.list(list, (self.selected, fitting.len()), |row, style| {
            let entry = fitting[row];
            let number = Span::styled(format!("{:>3} ", entry.number), MUTED);
            Line::from(vec![number, Span::styled(entry.short_label(), style)])
        });

        let bar = Rect { y: areas.status.bottom() - 1, height: 1, ..areas.status };
        if let Some(standing) = &self.positions.standing {
            let mut lines =
                Vec::from_iter(fitting.get(self.selected).map(|entry| Line::raw(entry.label())));
            lines.push(Line::styled(standing.sentences.join(" "), MUTED));
            let above_filter =
                Rect { height: areas.status.height.saturating_sub(2), ..areas.status };
            canvas.lines(above_filter, lines);
        }
        self.filter.draw(Rect { y: bar.y - 1, ..bar }, canvas);
        canvas.key_bar(bar, &keys().hints());
    }

    /// The page of help with the keys of the list.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help(&format!("{}s", self.positions.noun)))
    }
}
