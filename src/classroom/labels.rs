//! The words and symbols for the parts of a search tree: its nodes, moves, values and windows.

use plyboard::{Bound, Evaluate, Node, Score, Side, Ties};

use crate::rules::Playable;

/// A game whose search trees can be shown.
pub trait Labelled: Evaluate {
    /// Whether the game is a *bare* tree: just numbers, with no board, and a fixed depth and order.
    const IS_BARE: bool = false;

    /// The name of the root of the tree.
    fn root_name(&self) -> String {
        "root".into()
    }

    /// The name to draw beside this position's node, if it has one.
    fn own_name(&self) -> Option<&str> {
        None
    }

    /// What a search of this position does when α equals β.
    fn ties(&self) -> Ties {
        Ties::Cut
    }

    /// The name of `side`.
    fn side_text(&self, side: Side) -> &'static str;

    /// The move `mv` as it is written. Any position of the game can write any of its moves.
    fn move_text(&self, mv: Self::Move) -> String;

    /// The move `mv` as a sentence names it.
    fn move_name(&self, mv: Self::Move) -> String {
        self.move_text(mv)
    }

    /// A `score` as it is written.
    fn score_text(score: Score) -> String {
        score.to_string()
    }
}

impl<G: Playable> Labelled for G {
    /// The game's own name for `side`, such as `Green` or `South`.
    fn side_text(&self, side: Side) -> &'static str {
        self.side_name(side)
    }

    /// The move `mv` in the game's notation.
    fn move_text(&self, mv: G::Move) -> String {
        self.write_move(mv)
    }

    /// The move `mv` in the game's notation, with `hole` before it if that is only a number.
    fn move_name(&self, mv: G::Move) -> String {
        self.name_move(mv)
    }
}

/// The move that leads to `node`, as it is written. The root has none.
pub fn written_move<G: Labelled>(node: &Node<G>) -> Option<String> {
    node.last_move().map(|mv| node.position().move_text(mv))
}

/// What a sentence calls `node`: the move that leads to it, or the name of the root.
pub fn name<G: Labelled>(node: &Node<G>) -> String {
    match node.last_move() {
        Some(mv) => node.position().move_name(mv),
        None => node.position().root_name(),
    }
}

/// What an outline calls `node`. In a game, that is the side that it was `played_by` and the move:
/// `Green B1-A2`. A branch of a bare tree has the side that is to move there, and its name: `MIN B`.
pub fn title<G: Labelled>(node: &Node<G>, played_by: Option<Side>) -> String {
    if G::IS_BARE {
        if node.outcome().is_none() {
            return format!("{} {}", mover(node), name(node));
        }
    } else if let Some(side) = played_by
        && let Some(mv) = written_move(node)
    {
        return format!("{} {mv}", node.position().side_text(side));
    }
    name(node)
}

/// The name of the side to move at `node`.
pub fn mover<G: Labelled>(node: &Node<G>) -> &'static str {
    node.position().side_text(node.position().turn())
}

/// Whether the side to move at `node` is MAX: the first side, which wants the highest score.
pub fn is_max<G: Labelled>(node: &Node<G>) -> bool {
    node.position().turn() == Side::First
}

/// The symbol of `node`: ▲ where MAX is to move, ▼ where MIN is, and none once the game is over.
pub fn symbol<G: Labelled>(node: &Node<G>) -> Option<&'static str> {
    if node.outcome().is_some() {
        None
    } else if is_max(node) {
        Some("▲")
    } else {
        Some("▼")
    }
}

/// The sign that goes before a score with this `bound`: `=`, `≥` or `≤`.
pub fn bound_sign(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "=",
        Bound::Lower => "≥",
        Bound::Upper => "≤",
    }
}

/// The value of `node` with its sign, such as `≤ 2`, or the word `pruned`.
pub fn value_text<G: Labelled>(node: &Node<G>) -> String {
    match node.value() {
        Some((score, bound)) => format!("{} {}", bound_sign(bound), G::score_text(score)),
        None => "pruned".into(),
    }
}

/// The α of `node` as text, once `done` of its moves are searched. It is empty for a pruned node.
pub fn alpha_text<G: Labelled>(node: &Node<G>, done: usize) -> String {
    let Some(window) = node.window_after(done) else { return String::new() };
    window.alpha().map_or("-∞".into(), G::score_text)
}

/// The β of `node` as text, once `done` of its moves are searched. It is empty for a pruned node.
pub fn beta_text<G: Labelled>(node: &Node<G>, done: usize) -> String {
    let Some(window) = node.window_after(done) else { return String::new() };
    window.beta().map_or("+∞".into(), G::score_text)
}

/// The window of `node` as text, once `done` of its moves are searched: `α -∞  β +4`.
pub fn window_text<G: Labelled>(node: &Node<G>, done: usize) -> String {
    format!("α {}  β {}", alpha_text(node, done), beta_text(node, done))
}
