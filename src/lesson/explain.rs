//! Sentences that explain a node of the tree, and a step of its search.

use plyboard::{Bound, Node, Outcome, Side, Tree, Window};

use super::labels::{Labelled, by_turn, edges_after, mover, name, symbol, value_text};
use super::walk::{self, Stage, Step, best_so_far, pruned, searched};

/// The name of `node`, and who is to move there.
pub fn heading<G: Labelled>(node: &Node<G>) -> String {
    let (name, who) = (name(node), mover(node));
    match symbol(node) {
        None => format!("{name}: {}", if G::IS_BARE { "a leaf" } else { "game over" }),
        Some(symbol) if G::IS_BARE => format!("{name}: {symbol} {who} to move"),
        Some(symbol) => format!("{name}: {symbol} {who} ({}) to move", by_turn(node, "MAX", "MIN")),
    }
}

/// Explains the node at `path`, at its `stage` of the search.
pub fn node<G: Labelled>(tree: &Tree<G>, path: &[usize], stage: Stage) -> String {
    let trail = walk::trail(tree, path);
    let [above @ .., node] = &trail[..] else { return String::new() };
    let (who, moves) = (mover(node), node.children().len());
    let wants = by_turn(node, "highest", "lowest");
    match (stage, node.value()) {
        (Stage::Waiting, _) => "The search has not got here yet.".into(),
        (Stage::Open(0), _) => {
            let down = format!("goes down to {}", name(node));
            let goes = if above.is_empty() { "starts" } else { &down };
            let with = if tree.settings().pruning() { &with_window(node) } else { "" };
            format!("The search {goes}{with}. {who} will keep the {wants} score that comes back.")
        }
        (Stage::Open(done), _) => {
            format!("{who} has tried {done} of {moves} moves here, and keeps the {wants} score.")
        }
        (Stage::Done, None) => format!("Pruned, so never searched. {}", cut_off(above, "above")),
        (Stage::Done, Some((score, _))) if node.is_leaf() => match node.outcome() {
            _ if G::IS_BARE => format!("This leaf scores {}.", G::score_text(score)),
            Some(Outcome::Win(winner)) => {
                let ranked =
                    score.forced_win().map_or("", |_| " A nearer win scores further from zero.");
                format!("The game is over: {} wins.{ranked}", node.position().side_text(winner))
            }
            Some(Outcome::Draw) => "The game is over: it is a draw.".into(),
            None => format!("The search looks no further, and estimates {score}."),
        },
        (Stage::Done, _) if moves == 0 => format!(
            "The search went on from here and found {}, but the tree was too large to keep that part.",
            value_text(node)
        ),
        (Stage::Done, _) if pruned(node) > 0 => cut_off(&trail, "here"),
        (Stage::Done, Some((score, bound))) => {
            let (score, by) = (G::score_text(score), node.best_child().map(|child| name(&child)));
            let taken =
                format!("{who} takes the {wants} score, {score}, by {}.", by.unwrap_or_default());
            let (side, test, limit) = match bound {
                Bound::Exact => return taken,
                Bound::Upper => (Side::First, "not above", "at most"),
                Bound::Lower => (Side::Second, "not below", "at least"),
            };
            let (rival, edge) = (node.position().side_text(side), edge_of(node, side));
            format!(
                "{taken} That is {test} {edge}, so {rival} gains nothing here, and only \"{limit} {score}\" is claimed."
            )
        }
    }
}

/// The window that `node` was entered with, to go on a sentence: ` with α = 3 and β = +∞`.
pub fn with_window<G: Labelled>(node: &Node<G>) -> String {
    let [alpha, beta] = edges_after(node, 0);
    format!(" with α = {alpha} and β = {beta}")
}

/// Says what happened at `step`, and what that changed one ply up.
pub fn step<G: Labelled>(tree: &Tree<G>, step: &Step) -> String {
    let told = node(tree, &step.path, step.stage(&step.path));
    match step.path.split_last() {
        _ if !step.is_done => told,
        None => told + " The search is over.",
        Some((&index, above)) => {
            let parent = walk::node_at(tree, above);
            let (who, name, effect) = (mover(&parent), name(&parent), effect(tree, &parent, index));
            // A bare tree is for a class, which is asked before the next step tells.
            match (G::IS_BARE, index + 1 < parent.children().len()) {
                (true, false) => format!("{told} What does {who} return from {name}?"),
                (true, true) if tree.settings().pruning() && !above.is_empty() => {
                    format!("{told} {effect} Is the rest of {name} cut?")
                }
                _ => format!("{told} {effect}"),
            }
        }
    }
}

/// What the score of child number `index` does to `parent`.
fn effect<G: Labelled>(tree: &Tree<G>, parent: &Node<G>, index: usize) -> String {
    let [before, after] = [index, index + 1].map(|done| best_so_far(parent, done));
    let (who, best) = (mover(parent), G::score_text(after.unwrap_or_default()));
    let edge = by_turn(parent, "α", "β");
    match before {
        _ if parent.window_after(index) != parent.window_after(index + 1) => {
            format!("Above, {who}'s best is now {best}, so {edge} = {best}.")
        }
        _ if before == after => format!("Above, {who}'s best stays {best}."),
        _ if tree.settings().pruning() => {
            format!("Above, {who}'s best is now {best}; {edge} stays.")
        }
        _ => format!("Above, {who}'s best so far is now {best}."),
    }
}

/// The edge of the window that belongs to `side` as `node` was entered, such as `α = 3`.
fn edge_of<G: Labelled>(node: &Node<G>, side: Side) -> String {
    let [alpha, beta] = edges_after(node, 0);
    if side == Side::First { format!("α = {alpha}") } else { format!("β = {beta}") }
}

/// The test that cut the last moves of the node at the end of `trail`, which is `there`.
pub fn cut_off<G: Labelled>(trail: &[Node<G>], there: &str) -> String {
    let Some(node) = trail.last() else { return String::new() };
    let [alpha, beta] = edges_after(node, searched(node));
    let (own, score) = by_turn(node, ("α", &alpha), ("β", &beta));
    let rival = node.position().turn().other();
    let rest = match pruned(node) {
        1 => "the last move is".into(),
        count => format!("the other {count} moves are"),
    };
    let (who, other, edge) = (mover(node), node.position().side_text(rival), edge_of(node, rival));
    let by = source(trail, rival).map_or(String::new(), |node| format!(" by {}", name(&node)));
    format!(
        "{who} can get {score} {there}, so {own} = {score}. {other} already has {edge}{by}. As α ≥ β ({alpha} ≥ {beta}), {rest} cut."
    )
}

/// The move higher up that gave `side` what it is sure of at the end of `trail`.
///
/// It is an earlier child of one of the side's nodes on the trail, so this scans them from the
/// root: O(d m) time and O(1) space for depth d and m moves.
fn source<'a, G: Labelled>(trail: &[Node<'a, G>], side: Side) -> Option<Node<'a, G>> {
    let edge = if side == Side::First { Window::alpha } else { Window::beta };
    let score = edge(trail.last()?.window_after(0)?);
    trail.windows(2).filter(|pair| pair[0].position().turn() == side).find_map(|pair| {
        let mut earlier =
            pair[0].children().take_while(|child| child.last_move() != pair[1].last_move());
        earlier.find(|child| child.value().map(|(value, _)| value) == score)
    })
}
