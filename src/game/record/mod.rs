//! A game record: tags, a tree of moves with their annotations, and a cursor.

mod variations;

use std::iter::successors;

use plyboard::{Game, History, MoveError, Outcome, Side};

use super::annotation::Annotation;

/// A position of a [`Record`], and the move that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position.
    pub const START: NodeId = NodeId(0);
}

/// How the players ended a game that the rules had not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Resigned(Side),
    DrawAgreed,
}

/// What a record holds about one position.
#[derive(Clone, Debug)]
struct Node<G: Game> {
    /// The position before, and the move from it.
    origin: Option<(NodeId, G::Move)>,
    position: G,
    /// The first continues the line, and the others are variations.
    children: Vec<NodeId>,
    annotation: Annotation,
    conclusion: Option<Conclusion>,
    /// Whether the move has only been tried in a study, so that one that is played goes before it.
    is_analysis: bool,
}

/// One game with everything that is written about it.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    /// Names and values that describe the game, such as its players. The rules are not among them.
    tags: Vec<(String, String)>,
    /// The result that a file gave, where the main line does not show it.
    stated_result: Option<Outcome>,
    /// A node that leaves the tree may stay here, so that no other's id changes.
    nodes: Vec<Node<G>>,
    /// The nodes before this index stay in the tree when their moves are taken back.
    kept: usize,
    cursor: NodeId,
    /// The game from the start to the cursor.
    history: History<G>,
    /// Moves taken back, the next to redo last.
    undone: Vec<G::Move>,
}

impl<G: Game> Node<G> {
    /// A position with nothing after it and nothing written.
    fn bare(origin: Option<(NodeId, G::Move)>, position: G) -> Self {
        Node {
            origin,
            position,
            children: Vec::new(),
            annotation: Annotation::default(),
            conclusion: None,
            is_analysis: false,
        }
    }
}

impl<G: Game> Record<G> {
    /// A record with no tags and no moves.
    pub fn new(start: G) -> Self {
        Record {
            tags: Vec::new(),
            stated_result: None,
            nodes: vec![Node::bare(None, start)],
            kept: 1,
            cursor: NodeId::START,
            history: History::new(start),
            undone: Vec::new(),
        }
    }

    /// Each tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Adds a tag after the others.
    pub fn add_tag(&mut self, name: &str, value: String) {
        self.tags.push((name.into(), value));
    }

    /// Gives the tag `name` a `new` value, if it still has the `old` one.
    pub fn replace_tag(&mut self, name: &str, old: &str, new: String) {
        if let Some(tag) = self.tags.iter_mut().find(|tag| tag.0 == name && tag.1 == old) {
            tag.1 = new;
        }
    }

    /// The position at `node`.
    pub fn position(&self, node: NodeId) -> &G {
        &self.nodes[node.0].position
    }

    /// The node before `node`, and the move between them.
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, G::Move)> {
        self.nodes[node.0].origin
    }

    /// The node that continues the line at `node`, and then its variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// What is written about the move to `node`.
    pub fn annotation(&self, node: NodeId) -> &Annotation {
        &self.nodes[node.0].annotation
    }

    /// The same, to write in.
    pub fn annotate(&mut self, node: NodeId) -> &mut Annotation {
        &mut self.nodes[node.0].annotation
    }

    /// How the players ended the game at `node`, if they did.
    pub fn conclusion(&self, node: NodeId) -> Option<Conclusion> {
        self.nodes[node.0].conclusion
    }

    /// Ends the game at `node`, or with `None` lets it go on.
    pub fn conclude(&mut self, node: NodeId, conclusion: Option<Conclusion>) {
        self.nodes[node.0].conclusion = conclusion;
    }

    /// Adds the legal move `mv` after `node`: as a variation, if the line there already goes on.
    pub fn add(&mut self, node: NodeId, mv: G::Move) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(Node::bare(Some((node, mv)), self.position(node).play(mv)));
        self.nodes[node.0].children.push(child);
        child
    }

    /// The last node of the line that `node` is on.
    pub fn line_end(&self, node: NodeId) -> NodeId {
        successors(Some(node), |&node| self.children(node).first().copied()).last().unwrap_or(node)
    }

    /// The nodes from the start to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| Some(self.origin(node)?.0)).collect();
        path.reverse();
        path
    }

    /// The game from the start to `node`.
    pub fn history_to(&self, node: NodeId) -> History<G> {
        let mut game = History::new(*self.position(NodeId::START));
        for (_, mv) in self.path(node).into_iter().filter_map(|node| self.origin(node)) {
            game.push(mv).expect("a record holds only legal moves");
        }
        game
    }

    /// How the game stands at `node`: ended by the players, by the rules, or not at all.
    pub fn outcome(&self, node: NodeId) -> Option<Outcome> {
        match self.conclusion(node) {
            Some(Conclusion::Resigned(loser)) => Some(Outcome::Win(loser.other())),
            Some(Conclusion::DrawAgreed) => Some(Outcome::Draw),
            None if node == self.cursor => self.history.outcome(),
            None => self.history_to(node).outcome(),
        }
    }

    /// The result of the main line.
    pub fn result(&self) -> Option<Outcome> {
        self.stated_result.or_else(|| self.outcome(self.line_end(NodeId::START)))
    }

    /// Takes a file's word for the result.
    pub fn state_result(&mut self, result: Outcome) {
        let shown = self.outcome(self.line_end(NodeId::START));
        self.stated_result = Some(result).filter(|_| shown != Some(result));
    }

    /// Makes the moves so far permanent: once taken back they stay, and other moves are variations.
    pub fn keep_moves(&mut self) {
        self.kept = self.nodes.len();
    }

    /// Where play stands.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The game from the start to the cursor.
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// Moves the cursor. If that changes it, there is nothing left to redo.
    pub fn go_to(&mut self, node: NodeId) {
        if node != self.cursor {
            (self.cursor, self.history, self.undone) = (node, self.history_to(node), Vec::new());
        }
    }

    /// Plays `mv` at the cursor, along the line that has it already or else as a new one.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.history.push(mv)?;
        self.cursor = self.child(self.cursor, mv).unwrap_or_else(|| self.add(self.cursor, mv));
        if self.nodes[self.alternatives(self.cursor)[0].0].is_analysis {
            self.promote(self.cursor);
        }
        self.nodes[self.cursor.0].is_analysis = false;
        self.undone.clear();
        Ok(())
    }

    /// Takes back the move before the cursor, and keeps it for [`redo`](Self::redo). It leaves the
    /// tree, unless it is permanent or something depends on it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let (child, (parent, mv)) = (self.cursor, self.origin(self.cursor)?);
        let is_bare =
            self.children(child).is_empty() && *self.annotation(child) == Annotation::default();
        let mut later = self.children(parent).iter().skip_while(|&&other| other != child).skip(1);
        if is_bare && child.0 >= self.kept && later.all(|other| self.nodes[other.0].is_analysis) {
            self.nodes[parent.0].children.retain(|&other| other != child);
            if child.0 + 1 == self.nodes.len() {
                self.nodes.pop();
            }
        }
        self.cursor = parent;
        self.undone.extend(self.history.pop());
        Some(mv)
    }

    /// Plays the move that was last taken back.
    pub fn redo(&mut self) -> Option<G::Move> {
        let mv = self.undone.pop()?;
        let later = std::mem::take(&mut self.undone);
        self.play(mv).ok()?;
        self.undone = later;
        Some(mv)
    }

    /// The moves that [`redo`](Self::redo) would play, in order.
    pub fn undone(&self) -> impl Iterator<Item = G::Move> {
        self.undone.iter().rev().copied()
    }

    /// Sets those moves.
    pub fn set_undone(&mut self, moves: impl DoubleEndedIterator<Item = G::Move>) {
        self.undone = moves.rev().collect();
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{Checkers, Outcome};

    use super::Record;

    #[test]
    fn a_result_that_is_stated_again_stays() {
        let mut record = Record::new(Checkers::default());
        for _ in 0..2 {
            record.state_result(Outcome::Draw);
            assert_eq!(record.result(), Some(Outcome::Draw));
        }
    }
}
