//! Monte Carlo tree search: grow a tree toward the moves that win most in random games.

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
    game: History<G>,
    seed: u64,
    root: MonteCarloNode<G::Move>,
}

/// A position in the tree of a [`MonteCarlo`] search, with the results of the playouts through it.
#[derive(Clone, Debug)]
pub struct MonteCarloNode<M> {
    mv: Option<M>,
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
        let (start, mut rng) =
            (self.game.moves().len(), nth_rng(self.seed, self.root.visits as usize));
        let (mut node, mut path, mut expanded) = (&mut self.root, Vec::new(), None);

        while expanded.is_none() && self.game.outcome().is_none() {
            let mut untried = self.game.position().legal_moves();
            untried.retain(|&mv| node.children.iter().all(|child| child.mv != Some(mv)));
            expanded = untried.choose(&mut rng).copied();
            let index = if expanded.is_some() {
                // 2. Expand: the first node with an untried move gets a child for it.
                node.children.push(MonteCarloNode::new(expanded));
                node.children.len() - 1
            } else {
                // 1. Select: until then, go to the child with the highest upper confidence bound.
                node.most_promising()
            };
            // Ask whose turn it is: in Kalah the same side may move twice.
            path.push((index, self.game.position().turn()));
            node = &mut node.children[index];
            self.game.push_legal(node.mv.expect("only the root has no move"));
        }

        // 3. Simulate: play on at random to the end.
        let outcome = play_out(&mut self.game, &mut rng);

        // 4. Back up: each node on the way scores the result for the side that chose it.
        let mut node = &mut self.root;
        node.count(outcome, self.game.positions()[start].turn());
        for &(index, chooser) in &path {
            node = &mut node.children[index];
            node.count(outcome, chooser);
        }

        let (within, simulated) = self.game.moves()[start..].split_at(path.len());
        let selected = within[..path.len() - usize::from(expanded.is_some())].to_vec();
        let playout = Playout { selected, expanded, simulated: simulated.to_vec(), outcome };
        (start..self.game.moves().len()).for_each(|_| _ = self.game.pop());
        playout
    }

    /// Makes playouts until there are `total`, or there is one and `limit` is over. For n of them
    /// that takes O(n b l) time and O(n) space.
    pub fn run(&mut self, total: u32, limit: &Limit) {
        while self.root.visits < total && (self.root.visits == 0 || !limit.is_over()) {
            self.playout();
        }
    }

    /// This search as it was before its first playout.
    #[must_use]
    pub fn restarted(&self) -> Self {
        MonteCarlo::new(self.game.clone(), self.seed)
    }

    /// The node of the searched position.
    pub fn root(&self) -> &MonteCarloNode<G::Move> {
        &self.root
    }

    /// The move to play: the most visited, as a high mean may rest on a few lucky games. One scan
    /// of the b moves: O(b) time and O(1) space.
    pub fn best_move(&self) -> Option<G::Move> {
        let rank = |child: &&MonteCarloNode<_>| (child.visits, (2.0 * child.points) as u64);
        self.root.children.iter().max_by_key(rank)?.mv
    }
}

/// Adds random moves to `game` until it ends, and says how it did.
fn play_out<G: Game>(game: &mut History<G>, rng: &mut Rng) -> Outcome {
    for _ in 0..LONGEST_GAME {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let moves = game.position().legal_moves();
        game.push_legal(*moves.choose(rng).expect("a game that is not over has a move"));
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
            Outcome::Win(winner) => f64::from(winner == side),
            Outcome::Draw => 0.5,
        };
    }

    /// Which child has the highest mean plus bonus. One scan of the b children: O(b) time and O(1) space.
    fn most_promising(&self) -> usize {
        let bound =
            |&index: &usize| self.children[index].mean() + self.bonus(&self.children[index]);
        (0..self.children.len()).max_by(|a, b| bound(a).total_cmp(&bound(b))).unwrap_or(0)
    }

    /// What UCB1 adds to the mean of `child` for being little tried: √(2 ln N / n), for its n
    /// visits and this node's N.
    pub fn bonus(&self, child: &Self) -> f64 {
        (2.0 * f64::from(self.visits).ln() / f64::from(child.visits)).sqrt()
    }

    /// The mean result from 0 to 1, for the side that moved here; at the root, for the side to move.
    pub fn mean(&self) -> f64 {
        self.points / f64::from(self.visits.max(1))
    }

    /// The playouts that went through this node.
    pub fn visits(&self) -> u32 {
        self.visits
    }

    /// The move that leads here, or `None` at the root.
    pub fn last_move(&self) -> Option<M> {
        self.mv
    }

    /// The nodes of the moves that have been tried, in the order that they were.
    pub fn children(&self) -> &[Self] {
        &self.children
    }
}
