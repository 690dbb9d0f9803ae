//! The words and symbols for the parts of a tree.

use plyboard::{Bound, Evaluate, Node, Score, Side};

use crate::rules::Playable;

/// A game whose trees can be shown.
pub trait Labelled: Evaluate {
    /// Whether the tree is all that there is: it has no board, and its depth and order are given.
    const IS_BARE: bool = false;

    /// What the root is called.
    fn root_name(&self) -> String {
        "root".into()
    }

    /// The name to draw beside this position's node, if there is one.
    fn own_name(&self) -> Option<&str> {
        None
    }

    /// The name of `side`.
    fn side_text(&self, side: Side) -> &'static str;

    /// A move as it is written. Any position of the game can write it.
    fn move_text(&self, mv: Self::Move) -> String;

    /// A move as a sentence names it.
    fn move_name(&self, mv: Self::Move) -> String {
        self.move_text(mv)
    }

    /// A score as it is written.
    fn score_text(score: Score) -> String {
        score.to_string()
    }
}

impl<G: Playable> Labelled for G {
    /// The side's colour or seat.
    fn side_text(&self, side: Side) -> &'static str {
        self.side_name(side)
    }

    /// The game's notation.
    fn move_text(&self, mv: G::Move) -> String {
        self.write_move(mv)
    }

    /// The game's notation, with `hole` before a bare number.
    fn move_name(&self, mv: G::Move) -> String {
        self.name_move(mv)
    }
}

/// The move that leads to `node` as it is written, unless that is the root.
pub fn written<G: Labelled>(node: &Node<G>) -> Option<String> {
    node.last_move().map(|mv| node.position().move_text(mv))
}

/// What a sentence calls `node`: the move that leads to it.
pub fn name<G: Labelled>(node: &Node<G>) -> String {
    node.last_move().map_or_else(|| node.position().root_name(), |mv| node.position().move_name(mv))
}

/// What an outline calls `node`: the move to it and the side that `played` that, or in a bare tree
/// the side to move there and its name.
pub fn title<G: Labelled>(node: &Node<G>, played: Option<Side>) -> String {
    match (played.zip(written(node)), node.outcome()) {
        (_, None) if G::IS_BARE => format!("{} {}", mover(node), name(node)),
        (Some((side, mv)), _) if !G::IS_BARE => format!("{} {mv}", node.position().side_text(side)),
        _ => name(node),
    }
}

/// The name of the side to move at `node`.
pub fn mover<G: Labelled>(node: &Node<G>) -> &'static str {
    node.position().side_text(node.position().turn())
}

/// `max` if the first side is to move at `node`, and otherwise `min`.
pub fn by_turn<G: Labelled, T>(node: &Node<G>, max: T, min: T) -> T {
    if node.position().turn() == Side::First { max } else { min }
}

/// ▲ where MAX moves and ▼ where MIN does; nothing once the game is over.
pub fn symbol<G: Labelled>(node: &Node<G>) -> Option<&'static str> {
    node.outcome().is_none().then(|| by_turn(node, "▲", "▼"))
}

/// How a score relates to the true value.
pub fn relation(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "=",
        Bound::Lower => "≥",
        Bound::Upper => "≤",
    }
}

/// The value of `node` with `=`, `≤` or `≥`, or that it was pruned.
pub fn value_text<G: Labelled>(node: &Node<G>) -> String {
    let text = |(score, bound)| format!("{} {}", relation(bound), G::score_text(score));
    node.value().map_or("pruned".into(), text)
}

/// The α and the β of `node` once `done` of its moves are searched. A pruned node has none.
pub fn edges_after<G: Labelled>(node: &Node<G>, done: usize) -> [String; 2] {
    let Some(window) = node.window_after(done) else { return Default::default() };
    [(window.alpha(), "-∞"), (window.beta(), "+∞")]
        .map(|(edge, open)| edge.map_or(open.into(), G::score_text))
}

/// The window of `node` once `done` of its moves are searched, as `α -∞  β +4`.
pub fn window_text<G: Labelled>(node: &Node<G>, done: usize) -> String {
    let [alpha, beta] = edges_after(node, done);
    format!("α {alpha}  β {beta}")
}
