//! The explorer of a Monte Carlo search: its tree with visits and means, a stage or a hundred playouts at a time.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::{Limit, MonteCarlo, MonteCarloNode, Solver};
use ratatui::layout::Rect;

use super::listing::Drawing;
use super::surround::{bands, draw_keys, draw_surround};
use crate::lesson::accuracy::right_moves;
use crate::lesson::picture::{Figure, Look, Picture, Tone};
use crate::lesson::playouts::{Lesson, Phase, bounds, node_after, ranked};
use crate::text::{counted, grouped};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::keys::{HelpPage, Keys};
use crate::tui::screen::{Flow, Screen, Shared};
use crate::tui::style::{BAD, GOOD, PLAIN, STRONG};

/// The most plies that are opened without being asked for.
const MOST_PLIES: usize = 6;
/// The most playouts that are made again to step back into the one before.
const MOST_REPLAYED: u32 = 3000;

/// What the marks mean.
const LEGEND: &str = "12×0.58 is 12 visits with a mean of 0.58 for the side that made that move: 1 is a win, 0.5 a draw \
    and 0 a loss. At the root it is for the side to move. ▲ and ▼ say who moves next, and + has more below.";

/// What a key does here.
#[derive(Clone, Copy)]
enum Action {
    StepOn,
    StepBack,
    Run(u32),
    Restart,
    Parent,
    Child,
    Sibling(isize),
    Close,
}

/// A node on show: the moves to it, and its position.
type PathAndPosition<G> = (Vec<<G as plyboard::Game>::Move>, G);

/// The view's state.
pub struct Playouts<G: Board> {
    start: G,
    search: MonteCarlo<G>,
    /// The newest playout while it is stepped through, and which of its phases is on show.
    lesson: Option<(Lesson<G>, usize)>,
    selected: Vec<G::Move>,
    /// The moves that the solver calls right, if it can tell.
    right: Option<Vec<G::Move>>,
    flipped: bool,
    /// The nodes of the last frame, for a click.
    shown: std::cell::RefCell<Vec<PathAndPosition<G>>>,
}

impl<G: Board> Playouts<G> {
    /// Shows `search`, which is of the position `start`.
    pub fn new(start: G, search: MonteCarlo<G>, flipped: bool) -> Self {
        let (right, (lesson, selected, shown)) =
            (right_moves(&start, &mut Solver::default()), Default::default());
        Playouts { start, search, lesson, selected, right, flipped, shown }
    }

    /// The keys of this view, and what each does.
    #[rustfmt::skip]
    fn keys() -> Keys<Action> {
        Keys::new()
            .key(Char('.'), Action::StepOn, "the next stage of a playout").or(Char('>')).or(Char(' ')).bar("step")
            .key(Char('n'), Action::Run(1), "one whole playout").or(Enter).bar("playout")
            .key(Char('h'), Action::Run(100), "a hundred playouts").bar("a hundred")
            .key(Char(','), Action::StepBack, "step back, within the first 3,000 playouts").or(Char('<')).bar("back")
            .key(Char('r'), Action::Restart, "start again, with the same dice").bar("reset")
            .keys(&[(Left, Action::Sibling(-1)), (Up, Action::Parent), (Down, Action::Child), (Right, Action::Sibling(1))], "select a node").bar("select")
            .key(Esc, Action::Close, "close").or(Char('q')).or(Char('m')).or(Char('t')).bar("close")
    }

    /// The playout that is stepped through, and its phase on show.
    fn phase(&self) -> Option<(&Lesson<G>, Phase)> {
        self.lesson.as_ref().map(|(lesson, at)| (lesson, lesson.phases()[*at]))
    }

    /// The search whose numbers are on show: a playout counts once it is backed up.
    fn counted(&self) -> &MonteCarlo<G> {
        self.phase()
            .filter(|&(_, phase)| phase != Phase::BackUp)
            .map_or(&self.search, |(lesson, _)| &lesson.before)
    }

    /// Makes a playout, and shows its first phase.
    fn begin(&mut self) {
        let before = self.search.clone();
        self.lesson =
            Some((Lesson { start: self.start, before, playout: self.search.playout() }, 0));
    }

    /// Shows the next phase, or the one `before`, of this playout or the one beside it.
    fn step(&mut self, is_back: bool) {
        let done = self.search.root().visits().saturating_sub(self.lesson.is_some().into());
        match (&mut self.lesson, is_back) {
            (Some((lesson, at)), false) if *at + 1 < lesson.phases().len() => *at += 1,
            (_, false) => self.begin(),
            (Some((_, at @ 1..)), true) => *at -= 1,
            (_, true) if done > MOST_REPLAYED => {}
            (_, true) => {
                // The dice repeat, so an earlier playout is found by starting again.
                (self.search, self.lesson) = (self.search.restarted(), None);
                if let Some(earlier) = done.checked_sub(1) {
                    self.search.run(earlier, &Limit::default());
                    self.begin();
                    self.lesson.iter_mut().for_each(|(lesson, at)| *at = lesson.phases().len() - 1);
                }
            }
        }
        self.selected =
            self.phase().map(|(lesson, phase)| lesson.reached(phase)).unwrap_or_default();
    }

    /// The moves from the node after `moves` that have a node on show, in the order of their notation.
    fn moves_from(&self, moves: &[G::Move]) -> Vec<G::Move> {
        let is_grown = !matches!(self.phase(), Some((_, Phase::Select(_))));
        let node = node_after(if is_grown { &self.search } else { self.counted() }, moves);
        let mut legal =
            moves.iter().fold(self.start, |position, &mv| position.play(mv)).legal_moves();
        legal.retain(|&mv| {
            node.is_some_and(|it| it.children().iter().any(|child| child.last_move() == Some(mv)))
        });
        legal
    }

    /// The counted node after `moves`, unless it is the one that is being added.
    fn node(&self, moves: &[G::Move]) -> Option<&MonteCarloNode<G::Move>> {
        node_after(self.counted(), moves)
    }

    /// The nodes down to `plies`, and those beside the way to the selected one, parents first.
    ///
    /// Depth first, as a picture wants them: O(r d) time and space for r nodes at depth d.
    fn listed(&self, plies: usize) -> Vec<PathAndPosition<G>> {
        let (mut stack, mut nodes) = (vec![(Vec::new(), self.start)], Vec::new());
        while let Some((moves, position)) = stack.pop() {
            if moves.len() < plies
                || self.selected.strip_prefix(&moves[..]).is_some_and(|rest| !rest.is_empty())
            {
                let below = self.moves_from(&moves).into_iter().rev();
                stack.extend(below.map(|mv| ([&moves[..], &[mv]].concat(), position.play(mv))));
            }
            nodes.push((moves, position));
        }
        nodes
    }

    /// The drawing of these `nodes`. A playout's way is marked, or else the move that would be played.
    fn drawing(&self, nodes: &[PathAndPosition<G>]) -> Drawing {
        let way = self.phase().map(|(lesson, phase)| lesson.reached(phase));
        let part = |(at, (moves, position)): (usize, &PathAndPosition<G>)| {
            let symbol = position.outcome().map_or(["▲", "▼"][position.turn() as usize], |_| "");
            let text = match self.node(moves).filter(|node| node.visits() > 0) {
                Some(node) => format!("{symbol}{}×{:.2}", node.visits(), node.mean()),
                None => format!("{symbol}new"),
            };
            let tone = match &way {
                Some(way) if way.starts_with(moves) => Tone::Open,
                None if Vec::from_iter(self.search.best_move()).starts_with(moves) => Tone::Best,
                _ => Tone::Done,
            };
            let is_open = nodes.get(at + 1).is_some_and(|(next, _)| next.len() > moves.len());
            let figure = Figure {
                ply: moves.len(),
                caption: moves.last().map(|&mv| position.write_move(mv)),
                width: text.chars().count().max(7) + 1,
                is_folded: !is_open && !self.moves_from(moves).is_empty(),
                ..Figure::default()
            };
            (figure, Some(Look { text, tone }))
        };
        let (figures, looks) = nodes.iter().enumerate().map(part).unzip();
        Drawing {
            figures,
            looks,
            selected: nodes.iter().position(|(moves, _)| *moves == self.selected),
            windows: Vec::new(),
        }
    }

    /// Draws as many whole plies as fit in `area`, and at least one.
    fn draw_tree(&self, area: Rect, canvas: &mut Canvas) {
        let fits = |nodes: &Vec<PathAndPosition<G>>| {
            let figures = self.drawing(nodes).figures;
            let picture = Picture::tight(&figures, false);
            picture.width <= area.width.into() && picture.height() <= area.height.into()
        };
        let deeper = (2..=MOST_PLIES).map(|plies| self.listed(plies)).take_while(fits).last();
        let nodes = deeper.unwrap_or_else(|| self.listed(1));
        self.drawing(&nodes).draw(area, canvas);
        self.shown.replace(nodes);
    }

    /// A heading and the sentences for the phase on show, or else for the selected node at `position`.
    fn told(&self, position: &G, last: Option<(G, G::Move)>) -> (String, String) {
        if let Some((lesson, phase)) =
            self.phase().filter(|(lesson, phase)| lesson.reached(*phase) == self.selected)
        {
            let (stage, text) = lesson.told(phase);
            return (
                format!("Playout {}: {stage}", grouped(self.search.root().visits().into())),
                text,
            );
        }
        let (name, who) = last.map_or(("root".into(), position.mover()), |(before, mv)| {
            (before.name_move(mv), before.mover())
        });
        let Some(node) = self.node(&self.selected).filter(|node| node.visits() > 0) else {
            return (name, "No playout has come through here yet. Each has four stages: select, expand, simulate and back up.".into());
        };
        let heading = format!(
            "{name}: {}, mean {:.2} for {who}",
            counted(node.visits(), "visit"),
            node.mean()
        );
        (
            heading,
            match position.legal_moves().len() - node.children().len() {
                0 if node.children().is_empty() => "The game is over.".into(),
                0 => format!(
                    "{}'s UCB, as mean + bonus: {}.",
                    position.mover(),
                    bounds(position, node).join(", ")
                ),
                untried => format!(
                    "{} has {} still to try here.",
                    position.mover(),
                    counted(untried, "move")
                ),
            },
        )
    }
}

impl<G: Board> Screen for Playouts<G> {
    /// Steps, runs playouts, moves about the tree or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        match (Self::keys().action(input), input) {
            (Some(Action::Close), _) => return Flow::Close,
            (Some(Action::StepOn), _) => self.step(false),
            (Some(Action::StepBack), _) => self.step(true),
            (Some(Action::Run(more)), _) => {
                self.search.run(self.counted().root().visits() + more, &Limit::default());
                (self.lesson, self.selected) = (None, Vec::new());
            }
            (Some(Action::Restart), _) => {
                *self = Playouts::new(self.start, self.search.restarted(), self.flipped)
            }
            (Some(Action::Parent), _) => _ = self.selected.pop(),
            (Some(Action::Child), _) => {
                let most = self.node(&self.selected).and_then(|node| Some(ranked(node).first()?.0));
                self.selected.extend(most);
            }
            (Some(Action::Sibling(offset)), _) => {
                if let Some(mv) = self.selected.pop() {
                    let all = self.moves_from(&self.selected);
                    let at = all
                        .iter()
                        .position(|&it| it == mv)
                        .and_then(|at| at.checked_add_signed(offset));
                    self.selected.push(*at.and_then(|at| all.get(at)).unwrap_or(&mv));
                }
            }
            (None, Input::Item(at)) => self
                .shown
                .take()
                .into_iter()
                .nth(at)
                .into_iter()
                .for_each(|(moves, _)| self.selected = moves),
            (None, _) => {}
        }
        Flow::Stay
    }

    /// Draws the tree, the board and the sentences, and what the solver says of the move that leads.
    fn draw(&self, canvas: &mut Canvas) {
        let [title, body, verdict, keys] = bands(canvas.page());
        canvas.title(
            title,
            "Monte Carlo tree search",
            &counted(self.counted().root().visits(), "playout"),
        );
        let simulated = match self.phase() {
            Some((lesson, phase @ Phase::Simulate)) if lesson.reached(phase) == self.selected => {
                &lesson.playout.simulated[..]
            }
            _ => &[],
        };
        let moves = self.selected.iter().chain(simulated);
        let (position, last) = moves.fold((self.start, None), |(position, _), &mv| {
            (position.play(mv), Some((position, mv)))
        });
        let told = |width, canvas: &Canvas| {
            let (heading, text) = self.told(&position, last);
            [(heading, STRONG), (text, PLAIN)]
                .iter()
                .flat_map(|(text, style)| canvas.wrapped(text, width, *style))
                .collect()
        };
        let (area, _) = draw_surround((position, last, self.flipped), told, body, canvas);
        self.draw_tree(area, canvas);
        let ranks = ranked(self.counted().root());
        let is_tied =
            matches!(ranks[..], [(_, first), (_, second), ..] if first.visits() == second.visits());
        if let Some(best) = self.counted().best_move()
            && ranks.len() > 1
            && !is_tied
        {
            let (truth, style) = match self.right.as_ref().map(|right| right.contains(&best)) {
                Some(true) => (" The solver proves that right.", GOOD),
                Some(false) => (" The solver proves that wrong.", BAD),
                None => ("", PLAIN),
            };
            canvas.paragraph(
                verdict,
                &format!("Most visited: {}.{truth}", self.start.name_move(best)),
                style,
            );
        }
        draw_keys(&Self::keys().hints(), keys, canvas);
    }

    /// The keys and the marks.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { legend: LEGEND, ..Self::keys().help("Monte Carlo tree search") })
    }
}
