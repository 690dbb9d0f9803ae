//! The list of a game's ballots, to choose one from. A ballot is a set opening to play on from.

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Home, PageDown, PageUp, Up};
use plyboard::History;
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
use crate::control::event::Placement;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::rules::ballots::name;
use crate::text::counted;

/// The least room that the list needs. With less beside the board, the board is left out.
const LEAST_LIST_SIZE: Size = Size::new(24, 4);

/// The ballots, and which of those that fit the filter is chosen.
pub struct BallotList<G: Board> {
    all: Vec<History<G>>,
    settings: Settings,
    filter: Field,
    /// The selected row, among the ballots that fit the filter.
    selected: usize,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    Play,
    Back,
}

/// The keys of the list of ballots, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a ballot")
            .or(PageUp).or(PageDown).or(Home).or(End).bar("choose")
        .key(Enter, Action::Play, "play it").bar("play")
        .note("0-9", "keep those that start with these moves").bar("filter")
        .key(Esc, Action::Back, "go back").bar("back")
}

/// The squares that `moves` names, in lower case and with nothing between them: `11-15 23x14` gives
/// `11152314`.
fn squares_only(moves: &str) -> String {
    moves.to_lowercase().replace(|sign: char| !sign.is_alphanumeric() || sign == 'x', "")
}

impl<G: Board> BallotList<G> {
    /// The list of `all` a game's ballots. The chosen one is played with `settings`.
    pub fn new(all: Vec<History<G>>, settings: Settings) -> Self {
        BallotList { all, settings, filter: Field::default(), selected: 0 }
    }

    /// The ballots whose moves start with those of the filter, each with its number.
    ///
    /// A game has few ballots, so all are scanned: O(n) time and space for n of them.
    fn fitting(&self) -> Vec<(usize, &History<G>)> {
        let typed = squares_only(self.filter.text());
        let mut fitting = Vec::new();
        for (number, ballot) in (1..).zip(&self.all) {
            if squares_only(&name(ballot)).starts_with(&typed) {
                fitting.push((number, ballot));
            }
        }
        fitting
    }

    /// Asks for a game from the selected ballot, unless none fits the filter.
    fn play_selected(&self, shared: &mut Shared) -> Flow {
        let Some(&(_, ballot)) = self.fitting().get(self.selected) else { return Flow::Stay };
        let game = shared.app.start(Session::after_ballot(ballot, self.settings));
        Flow::Open(Box::new(game), Placement::Alone)
    }
}

impl<G: Board> Screen for BallotList<G> {
    /// Moves through the list of ballots, narrows it, plays a ballot or leaves.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        // One click selects a ballot, and a second plays it.
        if let Input::Item(row) = input {
            if row == self.selected {
                return self.play_selected(shared);
            }
            self.selected = row;
            return Flow::Stay;
        }
        match keys().action(input) {
            Some(Action::Play) => return self.play_selected(shared),
            Some(Action::Back) => return Flow::Close,
            Some(Action::Scroll) => {
                if let Some(key) = input.command() {
                    let last = self.fitting().len().saturating_sub(1);
                    self.selected = scrolled(key, self.selected, last);
                }
            }
            None => {
                // A filter that is full fits no ballot, which the list shows already.
                let _ = self.filter.edit(input);
                self.selected = 0;
            }
        }
        Flow::Stay
    }

    /// Draws the selected ballot's board beside the list, or in a small window the list alone.
    fn draw(&self, canvas: &mut Canvas) {
        let fitting = self.fitting();
        let start = self.all[0].position().fresh();
        let areas = Areas::with_panel_width(&start, canvas.page(), LEAST_LIST_SIZE.width);
        canvas.title(areas.title, &start.game_name(), &counted(fitting.len(), "ballot"));

        let has_room_for_board = areas.panels.width >= LEAST_LIST_SIZE.width
            && areas.panels.height >= LEAST_LIST_SIZE.height;
        if has_room_for_board {
            let position = match fitting.get(self.selected) {
                Some((_, ballot)) => *ballot.position(),
                None => start,
            };
            G::draw(&Scene::of(position), areas.board, canvas);
        }
        let list = if has_room_for_board { areas.panels } else { areas.board.union(areas.panels) };
        canvas.list(list, (self.selected, fitting.len()), |row, style| {
            let (number, ballot) = fitting[row];
            let number = Span::styled(format!("{number:>3} "), MUTED);
            Line::from(vec![number, Span::styled(name(ballot), style)])
        });

        let bar = Rect { y: areas.status.bottom() - 1, height: 1, ..areas.status };
        self.filter.draw(Rect { y: bar.y - 1, ..bar }, canvas);
        canvas.key_bar(bar, &keys().hints());
    }

    /// The page of help with the keys of the list of ballots.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("ballots"))
    }
}
