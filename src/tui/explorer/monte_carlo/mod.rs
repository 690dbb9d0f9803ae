//! The explorer of a Monte Carlo search: its tree with visits and means, grown by a phase of one
//! playout at a time, or by many playouts.
//!
//! `stepper` holds the search and steps through it. This file has the keys and the screen, which is
//! made of the `tree` and its `commentary`.

mod commentary;
mod stepper;
mod tree;

use std::cell::RefCell;

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::{MonteCarlo, Solver};

use super::surround::{Bands, draw_surround};
use crate::classroom::accuracy::right_moves;
use crate::text::counted;
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::keys::{HelpPage, Keys};
use crate::tui::screen::{Flow, Screen, Shared};
use stepper::Stepper;
use tree::ListedNode;

/// What the marks in the tree mean.
const LEGEND: &str = "\
    A playout goes down the tree, and then plays at random until the game ends.\n\
    12×0.58 says that 12 playouts have visited a node, with a mean result of 0.58. A win counts 1, a draw 0.5 and a loss 0, for the side that moved to the node. At the root they count for the side to move.\n\
    The first side moves at ▲, and the second at ▼. A + has more nodes below it.";

/// What a key does on the Monte Carlo screen.
#[derive(Clone, Copy)]
enum Action {
    StepOn,
    StepBack,
    /// Make this many whole playouts.
    Run(u32),
    Restart,
    SelectParent,
    SelectChild,
    /// Select the sibling that is this many places to the right.
    SelectSibling(isize),
    Close,
}

/// The keys of the Monte Carlo screen, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    let arrows = [
        (Left, Action::SelectSibling(-1)),
        (Up, Action::SelectParent),
        (Down, Action::SelectChild),
        (Right, Action::SelectSibling(1)),
    ];
    Keys::new()
        .key(Char('.'), Action::StepOn, "show the next stage of a playout").or(Char('>')).or(Char(' ')).bar("step")
        .key(Char('n'), Action::Run(1), "make one whole playout").or(Enter).bar("playout")
        .key(Char('h'), Action::Run(100), "make a hundred playouts").bar("a hundred")
        .key(Char(','), Action::StepBack, "step back, within the first 3,000 playouts").or(Char('<')).bar("back")
        .key(Char('r'), Action::Restart, "start again, with the same random moves").bar("reset")
        .keys(&arrows, "select a node").bar("select")
        .key(Esc, Action::Close, "close").or(Char('q')).or(Char('m')).or(Char('t')).bar("close")
}

/// The screen of a Monte Carlo search.
pub struct MonteCarloScreen<G: Board> {
    stepper: Stepper<G>,
    /// The moves at the root that keep the best result, if the solver can tell.
    right_moves: Option<Vec<G::Move>>,
    /// Whether the board has the second side at the bottom.
    flipped: bool,
    /// The nodes of the last frame, to look a click up in. Drawing a frame sets them.
    drawn_nodes: RefCell<Vec<ListedNode<G>>>,
}

impl<G: Board> MonteCarloScreen<G> {
    /// A screen that shows `search`, which is of the position `start`.
    pub fn new(start: G, search: MonteCarlo<G>, flipped: bool) -> Self {
        MonteCarloScreen {
            stepper: Stepper::new(start, search),
            right_moves: right_moves(&start, &mut Solver::default()),
            flipped,
            drawn_nodes: RefCell::default(),
        }
    }

    /// The board to show: that of the selected node, or the end of a random game from there.
    fn scene(&self) -> Scene<'static, G> {
        let mut scene = Scene { flipped: self.flipped, ..Scene::of(self.stepper.start) };
        for &mv in self.stepper.selected.iter().chain(self.stepper.random_moves_on_show()) {
            scene.last = Some((scene.position, mv));
            scene.position = scene.position.play(mv);
        }
        scene
    }
}

impl<G: Board> Screen for MonteCarloScreen<G> {
    /// Does what `input` asks of the Monte Carlo search: steps, runs playouts, moves about the tree
    /// or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        if let Input::Item(index) = input
            && let Some(clicked) = self.drawn_nodes.take().get(index)
        {
            self.stepper.selected = clicked.moves.clone();
        }
        let Some(action) = keys().action(input) else { return Flow::Stay };
        match action {
            Action::Close => return Flow::Close,
            Action::StepOn => self.stepper.step_on(),
            Action::StepBack => self.stepper.step_back(),
            Action::Run(playouts) => self.stepper.run(playouts),
            Action::Restart => self.stepper.restart(),
            Action::SelectParent => self.stepper.select_parent(),
            Action::SelectChild => self.stepper.select_most_visited_child(),
            Action::SelectSibling(offset) => self.stepper.select_sibling(offset),
        }
        Flow::Stay
    }

    /// Draws the Monte Carlo screen: the tree, the board, the sentences and the most visited move.
    fn draw(&self, canvas: &mut Canvas) {
        let bands = Bands::of(canvas.page());
        let playouts = counted(self.stepper.search_on_show().root().visits(), "playout");
        canvas.title(bands.title, "Monte Carlo tree search", &playouts);

        let scene = self.scene();
        let text_for_width =
            |width, canvas: &Canvas| commentary::lines(&self.stepper, &scene, width, canvas);
        let room = draw_surround(&scene, text_for_width, bands.body, canvas);
        let nodes = tree::nodes_that_fit(&self.stepper, room.area.as_size());
        tree::draw(&self.stepper, &nodes, room.area, canvas);
        self.drawn_nodes.replace(nodes);

        let right_moves = self.right_moves.as_deref();
        commentary::draw_most_visited(&self.stepper, right_moves, bands.summary, canvas);
        canvas.keys_on_two_rows(bands.keys, &keys().hints());
    }

    /// The Monte Carlo screen's help, which lists its keys and explains its marks.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { legend: LEGEND, ..keys().help("Monte Carlo tree search") })
    }
}
