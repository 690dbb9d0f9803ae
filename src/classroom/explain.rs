//! Sentences that explain a node of a search tree, and each step of the search.

use plyboard::{Bound, Node, Outcome, Score, Side, Tree};

use super::labels::{Labelled, alpha_text, beta_text, is_max, mover, name, symbol, value_text};
use super::walk::{self, Stage, Step, best_so_far, pruned_count, searched_count};
use crate::text::counted;

/// A heading for `node`: its name, and who is to move there.
pub fn heading<G: Labelled>(node: &Node<G>) -> String {
    let name = name(node);
    let Some(symbol) = symbol(node) else {
        let ending = if G::IS_BARE { "a leaf" } else { "game over" };
        return format!("{name}: {ending}");
    };
    let mover = mover(node);
    if G::IS_BARE {
        format!("{name}: {symbol} {mover} to move")
    } else {
        let role = if is_max(node) { "MAX" } else { "MIN" };
        format!("{name}: {symbol} {mover} ({role}) to move")
    }
}

/// Explains the node at `path` in `tree`, when the search of it has reached this `stage`.
pub fn node<G: Labelled>(tree: &Tree<G>, path: &[usize], stage: Stage) -> String {
    let node = walk::node_at(tree, path);
    match stage {
        Stage::Waiting => "The search has not got here yet.".into(),
        Stage::Open(0) => entered_node(&node, tree.settings().pruning()),
        Stage::Open(done) => format!(
            "{} has tried {done} of {} here, and keeps the {} score.",
            mover(&node),
            counted(node.children().len(), "move"),
            highest_or_lowest(&node)
        ),
        Stage::Done => finished_node(&walk::trail(tree, path)),
    }
}

/// The word for the score that the side to move at `node` wants.
fn highest_or_lowest<G: Labelled>(node: &Node<G>) -> &'static str {
    if is_max(node) { "highest" } else { "lowest" }
}

/// Explains a `node` that the search has just entered. Only a search with `pruning` has a window.
fn entered_node<G: Labelled>(node: &Node<G>, pruning: bool) -> String {
    let is_root = node.last_move().is_none();
    let goes = if is_root { "starts".into() } else { format!("goes down to {}", name(node)) };
    let window = if pruning { with_window(node) } else { String::new() };
    format!(
        "The search {goes}{window}. {} will keep the {} score that comes back.",
        mover(node),
        highest_or_lowest(node)
    )
}

/// The window that `node` was entered with, as the end of a sentence: ` with α = 3 and β = +∞`.
pub fn with_window<G: Labelled>(node: &Node<G>) -> String {
    format!(" with α = {} and β = {}", alpha_text(node, 0), beta_text(node, 0))
}

/// Explains a node that the search has finished with. The `trail` leads to it from the root.
fn finished_node<G: Labelled>(trail: &[Node<G>]) -> String {
    let Some((node, ancestors)) = trail.split_last() else { return String::new() };
    let Some((score, bound)) = node.value() else {
        return format!("Pruned, so never searched. {}", cut_off(ancestors, "at the node above"));
    };
    if node.is_leaf() {
        leaf(node, score)
    } else if node.children().len() == 0 {
        format!(
            "The search went on from here and found {}, but the tree was too large to keep that part.",
            value_text(node)
        )
    } else if pruned_count(node) > 0 {
        cut_off(trail, "here")
    } else {
        whole_branch(node, score, bound)
    }
}

/// Explains where the `score` of the leaf `node` comes from.
fn leaf<G: Labelled>(node: &Node<G>, score: Score) -> String {
    if G::IS_BARE {
        return format!("This leaf scores {}.", G::score_text(score));
    }
    match node.outcome() {
        None => format!("The search looks no further, and estimates {score}."),
        Some(Outcome::Draw) => "The game is over: it is a draw.".into(),
        Some(Outcome::Win(winner)) => {
            let mut text = format!("The game is over: {} wins.", node.position().side_text(winner));
            if score.forced_win().is_some() {
                text += " The sooner a win comes, the further its score is from zero.";
            }
            text
        }
    }
}

/// Explains the `score` of a `node` whose moves were all searched, and why it may be only a `bound`.
fn whole_branch<G: Labelled>(node: &Node<G>, score: Score, bound: Bound) -> String {
    let score = G::score_text(score);
    let best = node.best_child().map(|child| name(&child)).unwrap_or_default();
    let choice =
        format!("{} takes the {} score, {score}, by {best}.", mover(node), highest_or_lowest(node));
    match bound {
        Bound::Exact => choice,
        Bound::Upper => format!(
            "{choice} That is not above {}, so {} gains nothing here. The value is marked as a bound: at most {score}.",
            assured_score(node, Side::First),
            node.position().side_text(Side::First)
        ),
        Bound::Lower => format!(
            "{choice} That is not below {}, so {} gains nothing here. The value is marked as a bound: at least {score}.",
            assured_score(node, Side::Second),
            node.position().side_text(Side::Second)
        ),
    }
}

/// The score that `side` was already sure of as the search entered `node`: `α = 3` for MAX, or
/// `β = 5` for MIN.
fn assured_score<G: Labelled>(node: &Node<G>, side: Side) -> String {
    match side {
        Side::First => format!("α = {}", alpha_text(node, 0)),
        Side::Second => format!("β = {}", beta_text(node, 0)),
    }
}

/// Explains why the last moves of a node were cut. The `trail` leads to it from the root, and
/// `place` is how the sentence refers to it, such as `here`.
pub fn cut_off<G: Labelled>(trail: &[Node<G>], place: &str) -> String {
    let Some(node) = trail.last() else { return String::new() };
    let alpha = alpha_text(node, searched_count(node));
    let beta = beta_text(node, searched_count(node));

    let mover = mover(node);
    let found = if is_max(node) {
        format!("{mover} can get {alpha} {place}, so α = {alpha}.")
    } else {
        format!("{mover} can get {beta} {place}, so β = {beta}.")
    };

    let opponent = node.position().turn().other();
    let opponent_name = node.position().side_text(opponent);
    let mut assured = format!("{opponent_name} already has {}", assured_score(node, opponent));
    if let Some(source) = source_of_assured_score(trail, opponent) {
        assured += &format!(" by {}", name(&source));
    }

    let rest = match pruned_count(node) {
        1 => "the last move is".into(),
        count => format!("the other {count} moves are"),
    };
    let sign = node.position().ties().sign();
    format!("{found} {assured}. As α {sign} β ({alpha} {sign} {beta}), {rest} cut.")
}

/// The node higher up that gave `side` the α or β that it has at the end of `trail`.
///
/// That node is an earlier child of one of the side's nodes on the trail, so those are scanned from
/// the root: O(d m) time and O(1) space for depth d and m moves.
fn source_of_assured_score<'a, G: Labelled>(
    trail: &[Node<'a, G>],
    side: Side,
) -> Option<Node<'a, G>> {
    let window = trail.last()?.window_after(0)?;
    let assured = if side == Side::First { window.alpha()? } else { window.beta()? };
    for (ancestor, next_on_trail) in trail.iter().zip(&trail[1..]) {
        if ancestor.position().turn() != side {
            continue;
        }
        for child in ancestor.children() {
            if child.last_move() == next_on_trail.last_move() {
                break;
            }
            if child.value().is_some_and(|(score, _)| score == assured) {
                return Some(child);
            }
        }
    }
    None
}

/// Explains one `step` of the search of `tree`. If it finishes a node, that includes what the node's
/// score changes in its parent.
pub fn step<G: Labelled>(tree: &Tree<G>, step: &Step) -> String {
    let text = node(tree, &step.path, step.stage(&step.path));
    if !step.is_done {
        return text;
    }
    let Some((&index, parent_path)) = step.path.split_last() else {
        return format!("{text} The search is over.");
    };
    let parent = walk::node_at(tree, parent_path);
    let pruning = tree.settings().pruning();
    let effect = effect_on_parent(&parent, index, pruning);

    // A bare tree is for a class, so it asks what will happen before the next step shows that.
    let is_last_child = index + 1 == parent.children().len();
    let can_be_cut = pruning && !parent_path.is_empty();
    if G::IS_BARE && is_last_child {
        format!("{text} What does {} return from {}?", mover(&parent), name(&parent))
    } else if G::IS_BARE && can_be_cut {
        format!("{text} {effect} Is the rest of {} cut?", name(&parent))
    } else {
        format!("{text} {effect}")
    }
}

/// Explains what the score of child number `index` does to the best score and the window of `parent`.
fn effect_on_parent<G: Labelled>(parent: &Node<G>, index: usize, pruning: bool) -> String {
    let best_before = best_so_far(parent, index);
    let best_after = best_so_far(parent, index + 1);
    let has_window_changed = parent.window_after(index) != parent.window_after(index + 1);

    let mover = mover(parent);
    let best = G::score_text(best_after.unwrap_or_default());
    let letter = if is_max(parent) { "α" } else { "β" };
    if has_window_changed {
        format!("Above, {mover}'s best is now {best}, so {letter} = {best}.")
    } else if best_before == best_after {
        format!("Above, {mover}'s best stays {best}.")
    } else if pruning {
        format!("Above, {mover}'s best is now {best}, but {letter} does not change.")
    } else {
        format!("Above, {mover}'s best so far is now {best}.")
    }
}
