//! The tree explorer: the search behind a move, open to inspection.

mod actions;
mod explain;
mod view;
mod walk;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::KeyCode::{self, Char, Enter, Left, Right};
use plyboard::{Basis, History, Tree, TreeSearch};

use super::board::Board;
use super::canvas::Canvas;
use super::input::{Input, scrolled};
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use crate::play::session::Session;
use crate::play::thought::Thought;
use actions::Action;
use walk::{Path, Step};

/// The most nodes visited just to compare a count.
const MOST_COUNTED: u64 = 3_000_000;

/// The searches whose node counts are compared: a name, pruning and ordering.
const VARIANTS: [(&str, bool, bool); 3] =
    [("minimax", false, false), ("alpha-beta", true, false), ("with ordering", true, true)];

/// An answer of the explorer's task.
enum Found<G: Board> {
    Tree(Arc<Tree<G>>),
    /// The nodes of the next of the [`VARIANTS`]; `None` if they are too many to count.
    Count(Option<u64>),
}

/// A position whose tree can be shown.
struct Subject<G: Board> {
    game: History<G>,
    title: String,
    settings: TreeSearch,
    /// The very tree that the computer chose its move from, if it used one.
    original: Option<Arc<Tree<G>>>,
}

/// The explorer's state.
pub struct Explorer<G: Board> {
    /// The one shown comes first: the computer's last move if there is one, and the current position.
    subjects: Vec<Subject<G>>,
    flipped: bool,
    tree: Option<Arc<Tree<G>>>,
    counts: Vec<Option<u64>>,
    task: Option<Task<Found<G>>>,
    expanded: HashSet<Path>,
    selected: Path,
    /// The moment of the search that is shown, while stepping through it.
    step: Option<Step>,
}

impl<G: Board> Explorer<G> {
    /// Opens the tree behind `thought`, or else one for the session's position.
    pub fn new(session: &Session<G>, thought: Option<&Thought<G>>, flipped: bool) -> Self {
        let [_, medium, _] = session.position().level_depths();
        let fresh = |game, title| Subject {
            game,
            title,
            settings: TreeSearch::new(medium),
            original: None,
        };
        let mut subjects = vec![fresh(session.history().clone(), "Tree of this position".into())];
        if let Some(thought) = thought {
            let mut game = session.history().clone();
            while game.pop().is_some() && *game.position() != thought.position {}
            let mv = format!(
                "{}'s {}",
                thought.position.side_name(thought.position.turn()),
                thought.position.name_move(thought.mv)
            );
            subjects.insert(
                0,
                match &thought.basis {
                    Basis::Tree(tree) => Subject {
                        game,
                        title: format!("Tree behind {mv}"),
                        settings: tree.settings(),
                        original: Some(Arc::clone(tree)),
                    },
                    _ => fresh(game, format!("New tree ({mv} used none)")),
                },
            );
        }
        let mut explorer = Explorer {
            subjects,
            flipped,
            tree: None,
            counts: Vec::new(),
            task: None,
            expanded: HashSet::new(),
            selected: Path::new(),
            step: None,
        };
        explorer.reset();
        explorer
    }

    /// The keys.
    fn keys(&self) -> Keys<Action> {
        actions::keys(self.subjects[0].settings, self.step.is_some(), self.subjects.len() > 1)
    }

    /// The computer's own tree, if the settings are still those that built it.
    fn original(&self) -> Option<&Arc<Tree<G>>> {
        let subject = &self.subjects[0];
        subject.original.as_ref().filter(|tree| tree.settings() == subject.settings)
    }

    /// Drops the tree and the counts, so that they are worked out again.
    fn reset(&mut self) {
        (self.tree, self.task, self.step) = (None, None, None);
        self.counts.clear();
        if let Some(tree) = self.original().cloned() {
            self.show(tree);
        }
    }

    /// Shows `tree` with its best line open.
    fn show(&mut self, tree: Arc<Tree<G>>) {
        self.expanded = walk::prefixes(&walk::best_line(&tree)).collect();
        self.selected.clear();
        self.tree = Some(tree);
    }

    /// Searches again with changed settings.
    fn change(&mut self, change: impl FnOnce(TreeSearch) -> TreeSearch) {
        self.subjects[0].settings = change(self.subjects[0].settings);
        self.reset();
    }

    /// Moves one step through the search; the first step starts at the selected node.
    fn take_step(&mut self, tree: &Tree<G>, forward: bool) {
        let step = match self.step.take() {
            None => Step::reaching(tree, self.selected.clone()),
            Some(step) => {
                if forward { step.next(tree) } else { step.previous(tree) }.unwrap_or(step)
            }
        };
        self.expanded = walk::prefixes(&step.path).collect();
        self.selected = step.path.clone();
        self.step = Some(step);
    }

    /// Moves the selection, and opens and closes nodes.
    fn navigate(&mut self, tree: &Tree<G>, input: Input, key: Option<KeyCode>) {
        let rows = walk::rows(tree, &self.expanded);
        let index = rows.iter().position(|row| row.path == self.selected).unwrap_or(0);
        let has_children = rows[index].node.children().len() > 0;
        let is_open = has_children && self.expanded.contains(&self.selected);
        match (input, key) {
            (Input::Item(clicked), _) if clicked != index => {
                self.selected = rows[clicked.min(rows.len() - 1)].path.clone()
            }
            (Input::Item(_), _) | (_, Some(Enter | Char(' ') | Left)) if is_open => {
                self.expanded.remove(&self.selected);
            }
            (_, Some(Left)) => drop(self.selected.pop()),
            (_, Some(Right)) if is_open => self.selected.push(0),
            (Input::Item(_), _) | (_, Some(Enter | Char(' ') | Right)) => {
                self.expanded.insert(self.selected.clone());
            }
            (_, Some(key)) => {
                self.selected = rows[scrolled(key, index, rows.len() - 1)].path.clone()
            }
            _ => {}
        }
    }
}

impl<G: Board> Screen for Explorer<G> {
    /// Changes the search, steps through it, moves about the tree or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        match (self.keys().action(input), self.tree.clone()) {
            (Some(Action::StopStepping), Some(tree)) => {
                self.step = None;
                self.expanded.extend(walk::prefixes(&walk::best_line(&tree)));
            }
            (Some(Action::Close), _) => return Flow::Close,
            (Some(Action::Deeper), _) => {
                self.change(|search| search.with_depth(search.depth() + 1))
            }
            (Some(Action::Shallower), _) => {
                self.change(|search| search.with_depth(search.depth() - 1))
            }
            (Some(Action::Pruning), _) => {
                self.change(|search| search.with_pruning(!search.pruning()))
            }
            (Some(Action::Ordering), _) => {
                self.change(|search| search.with_ordering(!search.ordering()))
            }
            (Some(Action::OtherPosition), _) => {
                self.subjects.rotate_left(1);
                self.reset();
            }
            (Some(step @ (Action::StepOn | Action::StepBack)), Some(tree)) => {
                self.take_step(&tree, step == Action::StepOn)
            }
            (_, Some(tree)) => self.navigate(&tree, input, input.command()),
            (_, None) => {}
        }
        Flow::Stay
    }

    /// Draws the tree, the selected node and the counts.
    fn draw(&self, canvas: &mut Canvas) {
        self.view(canvas);
    }

    /// The keys.
    fn help(&self) -> Option<HelpPage> {
        Some(self.keys().help("search tree"))
    }

    /// Starts the searches that are needed, and takes in their answers.
    fn advance(&mut self, _: Instant, shared: &mut Shared) {
        let (subject, known) = (&self.subjects[0], self.tree.clone());
        let task = self.task.take().unwrap_or_else(|| {
            let (game, settings) = (subject.game.clone(), subject.settings);
            Task::spawn(&shared.waker, move |limit, send| {
                let built = || {
                    settings
                        .run(&game, limit)
                        .map(Arc::new)
                        .inspect(|tree| send(Found::Tree(Arc::clone(tree))))
                };
                let Some(shown) = known.or_else(built) else { return };
                for (_, pruning, ordering) in VARIANTS {
                    let variant = settings.with_pruning(pruning).with_ordering(ordering);
                    let counted = || {
                        variant
                            .run(&game, &limit.clone().with_nodes(MOST_COUNTED))
                            .map(|tree| tree.nodes_searched())
                    };
                    send(Found::Count(if is_variant(settings, pruning, ordering) {
                        Some(shown.nodes_searched())
                    } else {
                        counted()
                    }));
                }
            })
        });
        while let Some(found) = task.poll() {
            match found {
                Found::Tree(tree) => self.show(tree),
                Found::Count(count) => self.counts.push(count),
            }
        }
        self.task = Some(task);
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.counts.len() < VARIANTS.len()
    }
}

/// Whether `settings` visit the same nodes as a variant. Without pruning, the order changes nothing.
fn is_variant(settings: TreeSearch, pruning: bool, ordering: bool) -> bool {
    settings.pruning() == pruning && (!pruning || settings.ordering() == ordering)
}
