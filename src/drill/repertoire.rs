//! The lines that some games hold. A line runs from a game's start to the end of its moves or of a variation.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::ensure;
use plyboard::{History, Side};

use crate::game::annotation::Mark;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;
use crate::text::with_commas;

/// The most lines in one drill.
const MOST_LINES: usize = 2000;

/// One line to learn.
pub struct Line<G: Playable> {
    /// The game that the line is from.
    source: Rc<Record<G>>,
    /// The line's last node there.
    end: NodeId,
    pub game: History<G>,
    /// The name of the card of each of the player's moves.
    pub cards: Vec<String>,
}

impl<G: Playable> Line<G> {
    /// A record of just this line, with what its game says about these moves.
    pub fn record(&self) -> Record<G> {
        let mut record = Record::new(*self.source.start());
        record.tags = self.source.tags.clone();
        let mut copy = NodeId::START;
        for node in self.source.path(self.end) {
            if let Some((_, mv)) = self.source.played(node) {
                copy = record.add(copy, mv);
            }
            *record.annotate(copy) = self.source.annotation(node).clone();
        }
        record
    }

    /// The title of the game that the line is from.
    pub fn title(&self) -> String {
        self.source.title()
    }
}

/// The name of the card for playing `mv` in `position`.
pub fn card_name<G: Playable>(position: &G, mv: G::Move) -> String {
    format!("{} {}", position.restarted(), position.write_move(mv))
}

/// The lines that the player learns as one side.
pub struct Repertoire<G: Playable> {
    pub side: Side,
    pub lines: Vec<Line<G>>,
    /// The cards of each line, by which a repeat is recognised.
    seen: HashSet<Vec<String>>,
}

impl<G: Playable> Repertoire<G> {
    /// A repertoire for `side`, with no lines yet.
    pub fn new(side: Side) -> Self {
        Repertoire { side, lines: Vec::new(), seen: HashSet::new() }
    }

    /// Adds the lines of `record`, apart from those that ask the player nothing, or just what an
    /// earlier line does. Fails if there are then too many.
    pub fn add(&mut self, record: Record<G>) -> anyhow::Result<()> {
        let source = Rc::new(record);
        for end in line_ends(&source, self.side) {
            let end = first_ending(&source, end);
            let game = source.history_to(end);
            let played = game.positions().iter().zip(game.moves());
            let own_moves = played.filter(|(position, _)| position.turn() == self.side);
            let cards: Vec<String> =
                own_moves.map(|(position, &mv)| card_name(position, mv)).collect();
            if cards.is_empty() || !self.seen.insert(cards.clone()) {
                continue;
            }
            ensure!(
                self.lines.len() < MOST_LINES,
                "a drill has at most {} lines, so pick fewer games with --number or --find",
                with_commas(MOST_LINES as u64)
            );
            self.lines.push(Line { source: Rc::clone(&source), end, game, cards });
        }
        Ok(())
    }
}

/// The node on the way to `end` at which the game of `record` is first over, or else `end` itself. A file
/// may go on past a draw that nobody claimed, but a drill cannot.
fn first_ending<G: Playable>(record: &Record<G>, end: NodeId) -> NodeId {
    let path = record.path(end);
    let mut game = record.history_to(end);
    let mut first = end;
    while game.pop().is_some() {
        if game.outcome().is_some() {
            first = path[game.moves().len()];
        }
    }
    first
}

/// The last node of each line of `record` that `side` is to learn, the main line first.
///
/// The walk is depth-first, so that lines that start alike come together: O(n) time and space for n moves.
fn line_ends<G: Playable>(record: &Record<G>, side: Side) -> Vec<NodeId> {
    let mut ends = Vec::new();
    let mut stack = vec![NodeId::START];
    while let Some(node) = stack.pop() {
        let mut onward = record.children(node).to_vec();
        let has_mark = |child: &NodeId, is_meant: fn(Mark) -> bool| {
            record.annotation(*child).marks.iter().copied().any(is_meant)
        };
        // An author shows the player's poor moves only to warn of them.
        if record.position(node).turn() == side {
            onward.retain(|child| !has_mark(child, Mark::is_reproach));
            if onward.iter().any(|child| !has_mark(child, Mark::is_warning)) {
                onward.retain(|child| !has_mark(child, Mark::is_warning));
            }
        }
        if onward.is_empty() {
            ends.push(node);
        }
        stack.extend(onward.into_iter().rev());
    }
    ends
}
