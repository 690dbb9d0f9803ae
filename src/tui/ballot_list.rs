//! The list of a game's ballots, to choose one from.

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Home, PageDown, PageUp, Up};
use plyboard::History;
use ratatui::layout::Rect;
use ratatui::text::Span;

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

/// The ballots, and which of those that fit the filter is chosen.
pub struct BallotList<G: Board> {
    all: Vec<History<G>>,
    settings: Settings,
    filter: Field,
    selected: usize,
}

/// What a key does in the list.
#[derive(Clone, Copy)]
enum Action {
    Scroll,
    Play,
    Back,
}

/// The keys of this view, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    let keys = Keys::new().keys(&[(Up, Action::Scroll), (Down, Action::Scroll)], "choose a ballot").bar("choose");
    [PageUp, PageDown, Home, End].into_iter().fold(keys, Keys::or)
        .key(Enter, Action::Play, "play it").bar("play")
        .note("0-9", "keep those that start with these moves").bar("filter")
        .key(Esc, Action::Back, "go back").bar("back")
}

impl<G: Board> BallotList<G> {
    /// The list of `all` a game's ballots. The chosen one is played with `settings`.
    pub fn new(all: Vec<History<G>>, settings: Settings) -> Self {
        BallotList { all, settings, filter: Field::default(), selected: 0 }
    }

    /// The ballots whose names start with the filter, whatever stands between the squares, after their numbers.
    fn fitting(&self) -> Vec<(usize, &History<G>)> {
        let bare = |text: &str| {
            text.to_lowercase().replace(|c: char| !c.is_alphanumeric() || c == 'x', "")
        };
        let typed = bare(self.filter.text());
        (1..).zip(&self.all).filter(|(_, ballot)| bare(&name(ballot)).starts_with(&typed)).collect()
    }
}

impl<G: Board> Screen for BallotList<G> {
    /// Moves through the list, narrows it, plays a ballot or leaves.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let fitting = self.fitting();
        match (input, keys().action(input)) {
            (Input::Item(index), _) if index != self.selected => self.selected = index,
            (Input::Item(_), _) | (_, Some(Action::Play)) => {
                let Some((_, ballot)) = fitting.get(self.selected) else { return Flow::Stay };
                let game = shared.app.start(Session::after_ballot(ballot, self.settings));
                return Flow::Open(Box::new(game), Placement::Alone);
            }
            (_, Some(Action::Back)) => return Flow::Close,
            (Input::Key(key) | Input::Wheel(key), Some(Action::Scroll)) => {
                self.selected = scrolled(key, self.selected, fitting.len().saturating_sub(1));
            }
            _ => (self.selected, _) = (0, self.filter.edit(input)),
        }
        Flow::Stay
    }

    /// Draws the chosen ballot's board beside the list, or in a small window the list alone.
    fn draw(&self, canvas: &mut Canvas) {
        let (fitting, start) = (self.fitting(), self.all[0].position().fresh());
        let areas = Areas::new(&start, canvas.page());
        canvas.title(areas.title, &start.kind().to_string(), &counted(fitting.len(), "ballot"));
        let has_room = areas.panels.width >= 24 && areas.panels.height >= 4;
        if has_room {
            let position =
                fitting.get(self.selected).map_or(start, |(_, ballot)| *ballot.position());
            G::draw(&Scene::of(position), areas.board, canvas);
        }
        let list = if has_room { areas.panels } else { areas.board.union(areas.panels) };
        canvas.list(list, (self.selected, fitting.len()), |index, style| {
            let (number, ballot) = fitting[index];
            vec![Span::styled(format!("{number:>3} "), MUTED), Span::styled(name(ballot), style)]
                .into()
        });
        let row = |up| Rect { y: areas.status.bottom() - up, height: 1, ..areas.status };
        self.filter.draw(row(2), canvas);
        canvas.keys(row(1), &keys().hints());
    }

    /// The page that lists the keys.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("ballots"))
    }
}
