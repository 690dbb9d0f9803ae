//! Monte Carlo tree search: grow a tree toward the moves that win most in random games.
//!
//! The tree starts as its root, and grows by one node in each *playout*. A playout has four steps:
//!
//! 1. **Select** a line down the tree, to a node that has a move that was never tried.
//! 2. **Expand** the tree by a node for that move.
//! 3. **Simulate** the rest of the game with random moves.
//! 4. **Back up** the result, by counting it in each node on the line.

use rand::seq::IndexedRandom;

use crate::core::{Game, History, Outcome, Side};
use crate::search::limit::Limit;
use crate::search::random::{Rng, nth_rng};

/// The plies after which a random game counts as drawn, in case its rules let it go on for ever.
const LONGEST_GAME: usize = 1000;

/// A Monte Carlo tree search. It needs the rules of a game, and no evaluation.
///
/// ```
/// use plyboard::{Checkers, History, Limit, MonteCarlo};
///
/// let mut search = MonteCarlo::new(History::new(Checkers::default()), 1);
/// search.run(200, &Limit::default());
/// assert_eq!(search.root().visits(), 200);
/// assert!(search.best_move().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct MonteCarlo<G: Game> {
    /// The game so far. A playout adds its moves to this, and then takes them back.
    game: History<G>,
    seed: u64,
    root: MonteCarloNode<G::Move>,
}

/// A position in the tree of a [`MonteCarlo`] search, with the results of the playouts through it.
#[derive(Clone, Debug)]
pub struct MonteCarloNode<M> {
    /// The move that leads to this node, or `None` at the root.
    mv: Option<M>,
    /// The playouts that went through this node.
    visits: u32,
    /// For the side that made `mv`: 1 for each win and a half for each draw.
    points: f64,
    children: Vec<MonteCarloNode<M>>,
}

/// What one playout did, from the root down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playout<M> {
    /// The moves that were chosen within the tree.
    pub selected: Vec<M>,
    /// The move whose node was added, unless the game was over already.
    pub expanded: Option<M>,
    /// The random moves from there on.
    pub simulated: Vec<M>,
    /// How that game ended.
    pub outcome: Outcome,
}

/// One step of a playout down the tree.
struct Step {
    /// Which of the node's children was taken.
    child: usize,
    /// The side that chose it. The sides need not alternate: in Kalah the same side may move twice.
    chooser: Side,
}

impl<G: Game> MonteCarlo<G> {
    /// A search of the game's current position, with no playouts yet. The `seed` fixes them all.
    pub fn new(game: History<G>, seed: u64) -> Self {
        MonteCarlo { game, seed, root: MonteCarloNode::new(None) }
    }

    /// Makes one playout, which adds at most one node.
    ///
    /// Random games need no knowledge, and the tree sends more and more of them down the lines that
    /// both sides do best in, so the means tend to the minimax values. This is Kocsis and
    /// Szepesvári's UCT. With b moves a position and games of l plies, a playout takes O(b l) time
    /// and O(l) space.
    pub fn playout(&mut self) -> Playout<G::Move> {
        let mut rng = nth_rng(self.seed, self.root.visits as usize);
        let root_ply = self.game.moves().len();
        let root_mover = self.game.position().turn();

        let (path, expanded) = self.select_and_expand(&mut rng);
        let mut selected = self.game.moves()[root_ply..].to_vec();
        if expanded.is_some() {
            selected.pop();
        }

        let outcome = simulate(&mut self.game, &mut rng);
        let simulated = self.game.moves()[root_ply + path.len()..].to_vec();

        self.back_up(outcome, root_mover, &path);

        while self.game.moves().len() > root_ply {
            self.game.pop();
        }
        Playout { selected, expanded, simulated, outcome }
    }

    /// Goes down the tree by the most promising children, playing their moves, and adds a node for
    /// the first untried move that it meets. It returns the steps taken, and that move unless the
    /// game ended first.
    ///
    /// A node has few moves, so they are scanned: O(b^2 d) time and O(b + d) space for b moves and
    /// d steps.
    fn select_and_expand(&mut self, rng: &mut Rng) -> (Vec<Step>, Option<G::Move>) {
        let mut node = &mut self.root;
        let mut path = Vec::new();
        while self.game.outcome().is_none() {
            let chooser = self.game.position().turn();
            let mut untried = self.game.position().legal_moves();
            untried.retain(|&mv| !node.has_child_for(mv));

            if let Some(&mv) = untried.choose(rng) {
                path.push(Step { child: node.children.len(), chooser });
                node.children.push(MonteCarloNode::new(Some(mv)));
                self.game.push_legal(mv);
                return (path, Some(mv));
            }

            let child = node.most_promising_child();
            path.push(Step { child, chooser });
            node = &mut node.children[child];
            self.game.push_legal(node.mv.expect("only the root has no move"));
        }
        (path, None)
    }

    /// Counts a playout's `outcome` in the root and in each node on its `path`, for the side that
    /// chose that node.
    fn back_up(&mut self, outcome: Outcome, root_mover: Side, path: &[Step]) {
        let mut node = &mut self.root;
        node.count(outcome, root_mover);
        for step in path {
            node = &mut node.children[step.child];
            node.count(outcome, step.chooser);
        }
    }

    /// Makes playouts until the search has `total` of them or `limit` is over. The limit never
    /// stops the first.
    ///
    /// Each is one [`playout`](Self::playout), so n of them take O(n b l) time and O(n) space, for
    /// b moves a position and games of l plies.
    pub fn run(&mut self, total: u32, limit: &Limit) {
        while self.root.visits < total {
            if self.root.visits > 0 && limit.is_over() {
                break;
            }
            self.playout();
        }
    }

    /// This search as it was before its first playout.
    #[must_use]
    pub fn restarted(&self) -> Self {
        MonteCarlo::new(self.game.clone(), self.seed)
    }

    /// The root of the tree: the node of the position that is being searched.
    pub fn root(&self) -> &MonteCarloNode<G::Move> {
        &self.root
    }

    /// The move to play: the most visited one, as a high mean may rest on a few lucky games. Of
    /// moves with equal visits, it is the one with more points.
    ///
    /// One scan of the root's b moves finds it: O(b) time and O(1) space.
    pub fn best_move(&self) -> Option<G::Move> {
        let best = self
            .root
            .children
            .iter()
            .max_by(|a, b| a.visits.cmp(&b.visits).then(a.points.total_cmp(&b.points)));
        best?.mv
    }
}

/// Adds random moves to `game` until it ends, and gives its outcome.
fn simulate<G: Game>(game: &mut History<G>, rng: &mut Rng) -> Outcome {
    for _ in 0..LONGEST_GAME {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let moves = game.position().legal_moves();
        let mv = moves.choose(rng).expect("a game that is not over has a move");
        game.push_legal(*mv);
    }
    Outcome::Draw
}

impl<M: Copy> MonteCarloNode<M> {
    /// The node after `mv`, with no playout yet.
    fn new(mv: Option<M>) -> Self {
        MonteCarloNode { mv, visits: 0, points: 0.0, children: Vec::new() }
    }

    /// Counts a playout that ended in `outcome`, from the view of `side`.
    fn count(&mut self, outcome: Outcome, side: Side) {
        self.visits += 1;
        self.points += match outcome {
            Outcome::Win(winner) if winner == side => 1.0,
            Outcome::Win(_) => 0.0,
            Outcome::Draw => 0.5,
        };
    }

    /// Whether the move `mv` has been tried from this node.
    fn has_child_for(&self, mv: M) -> bool
    where
        M: PartialEq,
    {
        self.children.iter().any(|child| child.mv == Some(mv))
    }

    /// The index of the child with the highest mean plus bonus, or of the last such child if there
    /// is a tie.
    ///
    /// The bonuses change with every playout, so the b children are scanned: O(b) time and O(1)
    /// space.
    fn most_promising_child(&self) -> usize {
        let mut best_index = 0;
        let mut best_promise = f64::NEG_INFINITY;
        for (index, child) in self.children.iter().enumerate() {
            let promise = child.mean() + self.bonus(child);
            if promise >= best_promise {
                best_index = index;
                best_promise = promise;
            }
        }
        best_index
    }

    /// The bonus that is added to the mean of `child` for being little tried. By the rule called
    /// UCB1 it is √(2 ln N / n), where the child has n visits and this node has N.
    pub fn bonus(&self, child: &Self) -> f64 {
        (2.0 * f64::from(self.visits).ln() / f64::from(child.visits)).sqrt()
    }

    /// The mean result of this node's playouts, from 0 for losses to 1 for wins. It is for the side
    /// that moved to this node, and at the root for the side to move.
    pub fn mean(&self) -> f64 {
        self.points / f64::from(self.visits.max(1))
    }

    /// How many playouts went through this node.
    pub fn visits(&self) -> u32 {
        self.visits
    }

    /// The move that leads to this node, or `None` at the root.
    pub fn last_move(&self) -> Option<M> {
        self.mv
    }

    /// This node's children, one for each move that has been tried, in the order of their first
    /// tries.
    pub fn children(&self) -> &[Self] {
        &self.children
    }
}
