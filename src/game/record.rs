//! A game record: tags, and a tree of moves with their annotations.

use std::iter::successors;

use plyboard::{Game, History};

use super::annotation::Annotation;
use crate::rules::Playable;
use crate::text::clipped;

/// The deepest nesting of variations that is read, and so the deepest that may be made.
pub const MOST_NESTING: usize = 100;

/// The most characters of one tag that go into a title.
const LONGEST_TITLE_PART: usize = 255;

/// The title of a game, made of its event and its players: `Club night: Ann v Bo`. `tag` gives the
/// value of a tag from its name. What is not known is left out. The tags of the first and the second
/// player are named by their `colours`.
pub fn title(colours: [&str; 2], tag: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = Vec::new();
    if let Some(event) = tag("Event") {
        parts.push(event);
    }
    if let Some(first) = tag(colours[0])
        && let Some(second) = tag(colours[1])
    {
        parts.push(format!("{first} v {second}"));
    }
    parts.join(": ")
}

/// Names one node of a [`Record`]'s tree. A node stands for a position and the move that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position.
    pub const START: NodeId = NodeId(0);
}

/// What a record holds about one position.
#[derive(Clone, Debug, PartialEq)]
struct RecordNode<G: Game> {
    /// The node before this one, and the move from there to here. The start has none.
    parent_and_move: Option<(NodeId, G::Move)>,
    position: G,
    /// The nodes after this one. The first continues the line, and the others start variations.
    children: Vec<NodeId>,
    annotation: Annotation,
}

/// A tree of moves, with everything that is written about them.
///
/// A line is a run of moves that follows the first child of each node. A variation is a line that
/// starts with one of the other children.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G: Game> {
    /// Names and values that describe the game, such as its players. The rules are not among them.
    pub tags: Vec<(String, String)>,
    /// Whether the result is written with two points for a win, as in `2-0`.
    pub has_two_point_result: bool,
    /// Every node, at the index in its id. A node that leaves the tree stays here, so that no
    /// id ever changes its meaning.
    nodes: Vec<RecordNode<G>>,
}

impl<G: Game> Record<G> {
    /// A record that starts at `position`, with no tags and no moves.
    pub fn new(position: G) -> Self {
        let start = RecordNode {
            parent_and_move: None,
            position,
            children: Vec::new(),
            annotation: Annotation::default(),
        };
        Record { tags: Vec::new(), has_two_point_result: false, nodes: vec![start] }
    }

    /// The value of the first tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The record's [`title`], made from its tags as they are now.
    pub fn title(&self) -> String
    where
        G: Playable,
    {
        title(self.start().pdn_colours(), |name| {
            let value = self.tag(name)?.trim();
            let is_unknown = value.is_empty() || value == "?";
            if is_unknown { None } else { Some(clipped(value, LONGEST_TITLE_PART)) }
        })
    }

    /// Gives the first tag called `name` a new `value`, or adds such a tag after the others.
    pub fn set_tag(&mut self, name: &str, value: String) {
        match self.tags.iter_mut().find(|(other, _)| other.eq_ignore_ascii_case(name)) {
            Some((_, old_value)) => *old_value = value,
            None => self.tags.push((name.into(), value)),
        }
    }

    /// Removes every tag called `name`, in any letter case.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// Takes over the nodes that a `later` state of this record has added, without putting them in the
    /// tree. After an undo, no new move can then get an id that once meant another move.
    pub fn reserve_ids(&mut self, later: Self) {
        self.nodes.extend(later.nodes.into_iter().skip(self.nodes.len()));
    }

    /// The position at `node`.
    pub fn position(&self, node: NodeId) -> &G {
        &self.nodes[node.0].position
    }

    /// The starting position.
    pub fn start(&self) -> &G {
        self.position(NodeId::START)
    }

    /// The node before `node`, and the move between them.
    pub fn parent_and_move(&self, node: NodeId) -> Option<(NodeId, G::Move)> {
        self.nodes[node.0].parent_and_move
    }

    /// The position before `node`, and the move that leads from there to `node`.
    pub fn played(&self, node: NodeId) -> Option<(G, G::Move)> {
        self.parent_and_move(node).map(|(before, mv)| (*self.position(before), mv))
    }

    /// The nodes after `node`: first the one that continues its line, and then those that start variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// `node` and the nodes of the other moves from the position before it, the main one first.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        match self.parent_and_move(node) {
            Some((before, _)) => self.children(before),
            None => &[],
        }
    }

    /// Whether the move to `node` starts a variation.
    pub fn is_variation(&self, node: NodeId) -> bool {
        self.alternatives(node).first().is_some_and(|&main| main != node)
    }

    /// What is written about the move to `node`.
    pub fn annotation(&self, node: NodeId) -> &Annotation {
        &self.nodes[node.0].annotation
    }

    /// The annotation of the move to `node`, for the caller to change.
    pub fn annotate(&mut self, node: NodeId) -> &mut Annotation {
        &mut self.nodes[node.0].annotation
    }

    /// `node` and the rest of the line that it is on.
    pub fn line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).first().copied())
    }

    /// The last node of the line that `node` is on.
    pub fn line_end(&self, node: NodeId) -> NodeId {
        self.line(node).last().unwrap_or(node)
    }

    /// The nodes from the start to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path = vec![node];
        let mut current = node;
        while let Some((before, _)) = self.parent_and_move(current) {
            path.push(before);
            current = before;
        }
        path.reverse();
        path
    }

    /// Whether `node` is on the way from the start to `end`, or is `end` itself.
    pub fn leads_to(&self, node: NodeId, end: NodeId) -> bool {
        self.path(end).contains(&node)
    }

    /// The game from the start to `node`.
    pub fn history_to(&self, node: NodeId) -> History<G> {
        let mut game = History::new(*self.start());
        for (_, mv) in self.path(node).into_iter().filter_map(|node| self.parent_and_move(node)) {
            game.push(mv).expect("a record holds only legal moves");
        }
        game
    }

    /// The last node on the way to `node` that has not been removed.
    pub fn surviving(&self, node: NodeId) -> NodeId {
        let mut last_kept = NodeId::START;
        for next in self.path(node).into_iter().skip(1) {
            if !self.children(last_kept).contains(&next) {
                break;
            }
            last_kept = next;
        }
        last_kept
    }

    /// The node that `mv` leads to from `node`, if the record has that move.
    pub fn child(&self, node: NodeId, mv: G::Move) -> Option<NodeId> {
        self.children(node)
            .iter()
            .copied()
            .find(|&child| self.parent_and_move(child) == Some((node, mv)))
    }

    /// The node that `moves` lead to from the start, if the record has them all.
    pub fn follow(&self, moves: &[G::Move]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::START, |node, &mv| self.child(node, mv))
    }

    /// Adds the legal move `mv` after `node`, and returns the new node. If the line already goes on
    /// from `node`, the move starts a variation.
    pub fn add(&mut self, node: NodeId, mv: G::Move) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(RecordNode {
            parent_and_move: Some((node, mv)),
            position: self.position(node).play(mv),
            children: Vec::new(),
            annotation: Annotation::default(),
        });
        self.nodes[node.0].children.push(child);
        child
    }

    /// Follows the legal `moves` from `node`, adding those that are new, and returns the last node.
    pub fn extend(&mut self, node: NodeId, moves: &[G::Move]) -> NodeId {
        let mut current = node;
        for &mv in moves {
            current = match self.child(current, mv) {
                Some(child) => child,
                None => self.add(current, mv),
            };
        }
        current
    }

    /// Makes the move to `node` the main one of its alternatives.
    pub fn promote(&mut self, node: NodeId) {
        if let Some((before, _)) = self.parent_and_move(node) {
            self.remove(node);
            self.nodes[before.0].children.insert(0, node);
        }
    }

    /// Takes the move to `node` out of the tree, with all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((before, _)) = self.parent_and_move(node) {
            self.nodes[before.0].children.retain(|&child| child != node);
        }
    }
}
