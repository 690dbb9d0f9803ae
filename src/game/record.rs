//! A game record: tags, and a tree of moves with their annotations.

use std::iter::successors;

use plyboard::{Game, History};

use super::annotation::Annotation;
use crate::text::clipped;

/// The deepest nesting of variations that is read, and so the deepest that may be made.
pub const MOST_NESTING: usize = 100;

/// The tags that name the first and the second mover, in every game.
pub const PLAYER_TAGS: [&str; 2] = ["Black", "White"];

/// A game's event and players, as far as `tag` gives them by name: `Club night: Ann v Bo`.
pub fn title(tag: impl Fn(&str) -> Option<String>) -> String {
    let players =
        tag("Black").zip(tag("White")).map(|(first, second)| format!("{first} v {second}"));
    Vec::from_iter(tag("Event").into_iter().chain(players)).join(": ")
}

/// A position of a [`Record`], and the move that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position.
    pub const START: NodeId = NodeId(0);
}

/// What a record holds about one position.
#[derive(Clone, Debug, PartialEq)]
struct RecordNode<G: Game> {
    /// The position before, and the move from it.
    origin: Option<(NodeId, G::Move)>,
    position: G,
    /// The first continues the line, and the others are variations.
    children: Vec<NodeId>,
    annotation: Annotation,
}

/// Moves, with everything that is written about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G: Game> {
    /// Names and values that describe the game, such as its players. The rules are not among them.
    pub tags: Vec<(String, String)>,
    /// A node that leaves the tree stays here, so that no id ever changes its meaning.
    nodes: Vec<RecordNode<G>>,
}

impl<G: Game> Record<G> {
    /// A record with no tags and no moves.
    pub fn new(position: G) -> Self {
        let start = RecordNode {
            origin: None,
            position,
            children: Vec::new(),
            annotation: Annotation::default(),
        };
        Record { tags: Vec::new(), nodes: vec![start] }
    }

    /// The value of the first tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| &*tag.1)
    }

    /// Its [`title`], by its tags as they are now.
    pub fn title(&self) -> String {
        let given =
            |name: &str| self.tag(name).map(str::trim).filter(|it| !matches!(*it, "" | "?"));
        title(|name| given(name).map(|it| clipped(it, 255)))
    }

    /// Gives the first tag called `name` a new `value`, or adds one after the others.
    pub fn set_tag(&mut self, name: &str, value: String) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value,
            None => self.tags.push((name.into(), value)),
        }
    }

    /// Removes every tag called `name`, in any letter case.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// Keeps out of use the ids that a `later` state of this record has given out.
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
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, G::Move)> {
        self.nodes[node.0].origin
    }

    /// The move to `node`, after the position that it is played in.
    pub fn played(&self, node: NodeId) -> Option<(G, G::Move)> {
        self.origin(node).map(|(before, mv)| (*self.position(before), mv))
    }

    /// The node that continues the line at `node`, and then its variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// `node` and the nodes of the other moves from the position before it, the main one first.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        self.origin(node).map_or(&[], |(before, _)| self.children(before))
    }

    /// Whether the move to `node` starts a variation.
    pub fn is_variation(&self, node: NodeId) -> bool {
        self.alternatives(node).first().is_some_and(|&main| main != node)
    }

    /// What is written about the move to `node`.
    pub fn annotation(&self, node: NodeId) -> &Annotation {
        &self.nodes[node.0].annotation
    }

    /// What is written about the move to `node`, to write in.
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
        let mut path: Vec<_> = successors(Some(node), |&node| Some(self.origin(node)?.0)).collect();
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
        for (_, mv) in self.path(node).into_iter().filter_map(|node| self.origin(node)) {
            game.push(mv).expect("a record holds only legal moves");
        }
        game
    }

    /// The last node on the way to `node` that has not been removed.
    pub fn surviving(&self, node: NodeId) -> NodeId {
        let kept = self
            .path(node)
            .into_iter()
            .skip(1)
            .take_while(|it| self.alternatives(*it).contains(it));
        kept.last().unwrap_or(NodeId::START)
    }

    /// The node that `mv` leads to from `node`, if the record has that move.
    pub fn child(&self, node: NodeId, mv: G::Move) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self.origin(child) == Some((node, mv)))
    }

    /// Adds the legal move `mv` after `node`: as a variation, if the line there already goes on.
    pub fn add(&mut self, node: NodeId, mv: G::Move) -> NodeId {
        let (child, position) = (NodeId(self.nodes.len()), self.position(node).play(mv));
        let (children, annotation) = Default::default();
        self.nodes.push(RecordNode { origin: Some((node, mv)), position, children, annotation });
        self.nodes[node.0].children.push(child);
        child
    }

    /// Follows the legal `moves` from `node`, adding those that are new, and returns the last node.
    pub fn extend(&mut self, node: NodeId, moves: &[G::Move]) -> NodeId {
        moves
            .iter()
            .fold(node, |node, &mv| self.child(node, mv).unwrap_or_else(|| self.add(node, mv)))
    }

    /// Makes the move to `node` the main one of its alternatives.
    pub fn promote(&mut self, node: NodeId) {
        if let Some((before, _)) = self.origin(node) {
            self.remove(node);
            self.nodes[before.0].children.insert(0, node);
        }
    }

    /// Takes the move to `node` out of the tree, with all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((before, _)) = self.origin(node) {
            self.nodes[before.0].children.retain(|&child| child != node);
        }
    }
}
