//! Sentences that explain a node of the tree.

use plyboard::{Bound, History, Node, Outcome, Score, Side, Window};

use super::walk::Stage;
use crate::play::games::Playable;
use crate::play::value::bounded;

/// The move that leads to `node`, as a sentence would name it.
pub fn move_text<G: Playable>(node: &Node<G>) -> String {
    node.last_move().map_or("root".into(), |mv| node.position().name_move(mv))
}

/// The name of the side to move at `node`.
fn mover<G: Playable>(node: &Node<G>) -> &'static str {
    node.position().side_name(node.position().turn())
}

/// A window as `α -∞  β +4`.
pub fn window_text(window: Window) -> String {
    let edge =
        |score: Option<Score>, open: &str| score.map_or(open.into(), |score| score.to_string());
    format!("α {}  β {}", edge(window.alpha(), "-∞"), edge(window.beta(), "+∞"))
}

/// The best score for its mover among the first `done` children of `node`.
///
/// One scan of those children: O(m).
pub fn best_so_far<G: Playable>(node: &Node<G>, done: usize) -> Option<Score> {
    let scores =
        node.children().take(done).filter_map(|child| child.value()).map(|(score, _)| score);
    scores.max_by_key(|score| node.position().turn().sign() * score.points())
}

/// The outcome at the end of `trail`, whose root is the current position of `game`. A node alone
/// does not know of a draw by repetition.
pub fn outcome<G: Playable>(game: &History<G>, trail: &[Node<G>]) -> Option<Outcome> {
    let mut line = game.clone();
    trail.iter().filter_map(Node::last_move).try_for_each(|mv| line.push(mv)).ok()?;
    line.outcome()
}

/// Explains the last node of `trail`, which runs from the root, at its `stage` of the search.
pub fn explain<G: Playable>(trail: &[Node<G>], stage: Stage, outcome: Option<Outcome>) -> String {
    let [above @ .., node] = trail else {
        return String::new();
    };
    let (name, wants) =
        (mover(node), if node.position().turn() == Side::First { "highest" } else { "lowest" });
    match (stage, node.value()) {
        (Stage::Waiting, _) => "The search has not got here yet.".into(),
        (Stage::Open(0), _) => format!(
            "The search enters this position. {name} will try each move in turn, and keep the {wants} score."
        ),
        (Stage::Open(done), _) => format!(
            "{name} has tried {done} of {} moves here, and keeps the {wants} score.",
            node.children().len()
        ),
        (Stage::Done, None) => format!("Pruned. {}", cut_off(above)),
        (Stage::Done, Some((score, _))) if node.is_leaf() => match outcome {
            Some(Outcome::Win(winner)) => {
                let ranked = if score.forced_win().is_some() {
                    " A nearer win scores further from zero."
                } else {
                    ""
                };
                format!("The game is over: {} wins.{ranked}", node.position().side_name(winner))
            }
            Some(Outcome::Draw) => "The game is over: it is a draw.".into(),
            None => format!(
                "A leaf. The search looks no further, so {score} is an estimate from the position alone."
            ),
        },
        (Stage::Done, value) if node.children().len() == 0 => {
            format!(
                "The search went on from here and found {}, but the tree was too large to keep that part.",
                bounded(value)
            )
        }
        (Stage::Done, Some((score, Bound::Exact))) => {
            let by = node
                .best_child()
                .map_or(String::new(), |child| format!(", by {}", move_text(&child)));
            format!(
                "{name} takes the {wants} of the scores below: {score}{by}. This is the exact minimax value at this depth."
            )
        }
        (Stage::Done, Some((score, bound))) => {
            let (side, least) = if bound == Bound::Upper {
                (Side::First, "at most")
            } else {
                (Side::Second, "at least")
            };
            format!(
                "This is worth {least} {score}. That is enough to know, since {} and gains nothing by coming here.",
                guarantee(trail, side)
            )
        }
    }
}

/// Why the remaining moves of the last node of `trail` need no search.
fn cut_off<G: Playable>(trail: &[Node<G>]) -> String {
    let Some((parent, (score, _))) =
        trail.last().and_then(|parent| Some((parent, parent.value()?)))
    else {
        return String::new();
    };
    let rival = parent.position().turn().other();
    let further = if rival == Side::Second { "more" } else { "less" };
    let by = parent.best_child().map_or(String::new(), |child| move_text(&child));
    format!(
        "{}'s {by} already makes the position above worth {score} or {further}. But {}, so it need never allow that position, whatever this move is worth.",
        mover(parent),
        guarantee(trail, rival)
    )
}

/// What `side` is already sure of when the search reaches the end of `trail`, and by which move.
///
/// That move is an earlier child of one of the side's nodes on the trail, so this scans them from
/// the root: O(d m) for depth d and m moves.
fn guarantee<G: Playable>(trail: &[Node<G>], side: Side) -> String {
    let window = trail.last().and_then(|node| node.window_after(0));
    let (edge, score) = if side == Side::First {
        ("α", window.and_then(Window::alpha))
    } else {
        ("β", window.and_then(Window::beta))
    };
    let source =
        trail.windows(2).filter(|pair| pair[0].position().turn() == side).find_map(|pair| {
            let mut earlier =
                pair[0].children().take_while(|child| child.last_move() != pair[1].last_move());
            earlier.find(|child| child.value().map(|(value, _)| value) == score)
        });
    let by = source.map_or(String::new(), |node| format!(" by {}", move_text(&node)));
    format!(
        "{} is sure of {} ({edge}){by} higher up",
        trail[0].position().side_name(side),
        score.unwrap_or_default()
    )
}
