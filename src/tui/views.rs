//! The view that each kind of request opens. Only this file knows all the views.

use super::board::Board;
use super::editor::Editor;
use super::explorer;
use super::game::GameScreen;
use super::help::Help;
use super::keys::HelpPage;
use super::list::GameList;
use super::new_game::NewGame;
use super::position_list::PositionList;
use super::screen::{Request, Screen, Shared};
use super::stats::Stats;
use crate::app::open_game::{AnyOpenGame, OpenGame};
use crate::control::event::{Show, TreeSubject};
use crate::rules::any::each_game;

impl<G: Board> Request for OpenGame<G> {
    /// Opens the screen of a game, a puzzle or a study.
    fn open(self: Box<Self>, shared: &mut Shared) -> Box<dyn Screen> {
        Box::new(GameScreen::new(*self, shared))
    }
}

impl Request for AnyOpenGame {
    /// Opens the screen of a game, whichever game it is.
    fn open(self: Box<Self>, shared: &mut Shared) -> Box<dyn Screen> {
        each_game!(*self, game => Box::new(game).open(shared))
    }
}

impl Request for Box<dyn Screen> {
    /// Opens a screen that a view has made from its own parts, as the explorer does for playouts.
    fn open(self: Box<Self>, _: &mut Shared) -> Box<dyn Screen> {
        *self
    }
}

impl Request for HelpPage {
    /// Opens a page to read.
    fn open(self: Box<Self>, _: &mut Shared) -> Box<dyn Screen> {
        Box::new(Help::new(*self))
    }
}

impl<G: Board> Request for Show<G> {
    /// Opens the view of what a command has to show.
    fn open(self: Box<Self>, shared: &mut Shared) -> Box<dyn Screen> {
        match *self {
            Show::Tree(subject) => {
                let TreeSubject { game, level, weights, thought, is_flipped } = *subject;
                explorer::game_screen(game, (level, weights), thought.as_ref(), is_flipped)
            }
            Show::Games(file, sought) => Box::new(GameList::of_file(file, sought, shared)),
            Show::SavedGames { folder, may_explore } => {
                Box::new(GameList::of_saved(folder, may_explore, shared))
            }
            Show::Positions(positions) => Box::new(PositionList::new(positions)),
            Show::Stats(rules) => Box::new(Stats::new(rules, shared)),
            Show::NewGame(current) => Box::new(NewGame::new(&current, shared)),
            Show::Editor(position, settings) => Box::new(Editor::new(position, settings)),
        }
    }
}
