//! Studying a game's record: a place in its tree of moves, and what is known about each move.

pub mod edit;
pub mod finding;
pub mod sheet;

use std::collections::HashMap;

use anyhow::{Context, ensure};
use plyboard::{History, Limit};

use super::record::{NodeId, Record};
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::analysis::note::Note;
use crate::rules::Playable;

/// A node, and what has been found about the move to it.
pub type Judged<G> = (NodeId, Note<G>);

/// Where to go in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Next,
    First,
    Last,
    /// To the position after this many plies of the line.
    To(usize),
    Node(NodeId),
    /// To just after the next mistake, going round from the last to the first.
    NextMistake,
    PreviousMistake,
    /// To the position in which the next mistake was made.
    BeforeMistake,
    /// Into this variation, from 1, of the next move.
    Variation(usize),
    /// To the next alternative to the last move, or else into the first one to the next move.
    Alternative,
    /// To the move that this variation replaces.
    Out,
    /// Out of every variation.
    MainLine,
}

/// What is known about a game from a file, besides its record.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Its number, names and result.
    pub title: String,
    /// Its error and its warnings.
    pub problems: Vec<String>,
    /// Whether the player takes over whichever side is to move, for want of a choice.
    pub any_side: bool,
}

/// A place in a record, and the line that it is on.
pub struct Study<G: Playable> {
    /// The file that the game was opened from, if it was.
    pub source: Option<Source>,
    /// The line's nodes, from the start.
    line: Vec<NodeId>,
    game: History<G>,
    /// The plies played up to the position shown.
    plies: usize,
    /// What is known so far about the move to each node.
    findings: HashMap<NodeId, Note<G>>,
}

impl<G: Playable> Study<G> {
    /// Shows the record's cursor. A file's game that begins with a set-up is a problem, so it is
    /// shown at its start.
    pub fn new(record: &Record<G>, source: Option<Source>) -> Self {
        let start = record.position(NodeId::START);
        let is_problem = source.is_some() && *start != start.fresh();
        let (line, game, findings) = (Vec::new(), History::new(*start), HashMap::new());
        let mut study = Study { source, line, game, plies: 0, findings };
        study.show(record, if is_problem { NodeId::START } else { record.cursor() });
        study
    }

    /// The whole line.
    pub fn game(&self) -> &History<G> {
        &self.game
    }

    /// The plies played up to the position shown.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The plies of the whole line.
    pub fn length(&self) -> usize {
        self.game.moves().len()
    }

    /// The node shown.
    pub fn node(&self) -> NodeId {
        self.line[self.plies]
    }

    /// The last node of the line.
    pub fn end(&self) -> NodeId {
        self.line[self.length()]
    }

    /// The position shown.
    pub fn position(&self) -> &G {
        &self.game.positions()[self.plies]
    }

    /// What is known about the move to `node`.
    pub fn finding(&self, node: NodeId) -> Option<&Note<G>> {
        self.findings.get(&node)
    }

    /// What is known about the line's move after `plies` plies.
    pub fn finding_after(&self, plies: usize) -> Option<&Note<G>> {
        self.finding(*self.line.get(plies + 1)?)
    }

    /// The same about the move to `node`, if it was a mistake.
    pub fn mistake(&self, node: NodeId) -> Option<&Note<G>> {
        self.finding(node).filter(|found| found.is_mistake())
    }

    /// The line's mistakes found so far, each as the plies before it.
    pub fn mistakes(&self) -> Vec<usize> {
        (0..self.length()).filter(|&ply| self.mistake(self.line[ply + 1]).is_some()).collect()
    }

    /// How many of the line's moves have not been judged.
    pub fn unjudged(&self) -> usize {
        self.line[1..].iter().filter(|&&node| self.finding(node).is_none()).count()
    }

    /// The work of judging those moves, for any thread. It reports each, from the last backward.
    pub fn judge(
        &self,
        endings: Endings,
    ) -> impl FnOnce(&Limit, &dyn Fn(Judged<G>)) + Send + use<G> {
        let is_open = |&ply: &usize| self.finding_after(ply).is_none();
        let mut open = (0..self.length()).filter(is_open);
        let plies = open.next().map_or(0..0, |first| first..open.next_back().unwrap_or(first) + 1);
        let (mut game, line) = (self.game.clone(), self.line.clone());
        move |limit, report| {
            while game.moves().len() > plies.end {
                game.pop();
            }
            for note in Analyst::new(&endings, &game, limit).review(game).take(plies.len()) {
                report((line[note.ply + 1], note));
            }
        }
    }

    /// Takes in what has been found about the moves to some nodes.
    pub fn add_findings(&mut self, found: impl IntoIterator<Item = Judged<G>>) {
        self.findings.extend(found);
    }

    /// Shows `node`, on the line that goes on from it.
    pub fn show(&mut self, record: &Record<G>, node: NodeId) {
        let end = record.line_end(node);
        (self.line, self.game) = (record.path(end), record.history_to(end));
        self.plies = record.path(node).len() - 1;
    }

    /// Shows another position. Stepping back past the head of a variation leaves it, unless it is
    /// the line that is being played.
    pub fn step(&mut self, record: &Record<G>, step: Step) -> anyhow::Result<()> {
        let node = self.destination(record, step)?;
        let is_played = record.line_end(record.cursor()) == self.end();
        match self.line.iter().position(|&other| other == node) {
            Some(plies) if is_played => self.plies = plies,
            _ => self.show(record, node),
        }
        Ok(())
    }

    /// The node that `step` leads to, or why there is none.
    fn destination(&self, record: &Record<G>, step: Step) -> anyhow::Result<NodeId> {
        let (now, last, node) = (self.plies, self.length(), self.node());
        let flawless = match self.unjudged() {
            0 => "there is no mistake in this game",
            _ => "no mistake has been found yet",
        };
        let mistake_from = |ply: usize| {
            let all = self.mistakes();
            all.iter().find(|&&other| other >= ply).or(all.first()).copied().context(flawless)
        };
        let mut heads = self.line[..=now].iter().filter(|&&node| record.is_variation(node));
        let replaced = |head: Option<&NodeId>| {
            head.map(|&head| record.alternatives(head)[0]).context("this is the main line")
        };
        Ok(match step {
            Step::Back => self.line[now.checked_sub(1).context("this is the start")?],
            Step::Next => *self.line.get(now + 1).context("this is the end")?,
            Step::First => NodeId::START,
            Step::Last => self.end(),
            Step::To(plies) => {
                *self.line.get(plies).with_context(|| format!("give a ply from 0 to {last}"))?
            }
            Step::Node(node) => node,
            Step::NextMistake => self.line[mistake_from(now)? + 1],
            Step::BeforeMistake => self.line[mistake_from(now + 1)?],
            Step::PreviousMistake => {
                let all = self.mistakes();
                let earlier = all.iter().rfind(|&&ply| ply + 1 < now);
                self.line[earlier.or(all.last()).context(flawless)? + 1]
            }
            Step::Variation(number) => {
                let others = self.variations(record);
                ensure!(!others.is_empty(), "no variation starts here");
                let chosen = number.checked_sub(1).and_then(|index| others.get(index));
                *chosen.with_context(|| format!("give a variation from 1 to {}", others.len()))?
            }
            Step::Alternative => match record.alternatives(node) {
                all @ [first, _, ..] => {
                    *all.iter().skip_while(|&&other| other != node).nth(1).unwrap_or(first)
                }
                _ => self.destination(record, Step::Variation(1))?,
            },
            Step::Out => replaced(heads.next_back())?,
            Step::MainLine => replaced(heads.next())?,
        })
    }

    /// The moves that the record has in place of the line's next one.
    pub fn variations(&self, record: &Record<G>) -> Vec<NodeId> {
        let is_other = |node: &NodeId| Some(node) != self.line.get(self.plies + 1);
        record.children(self.node()).iter().copied().filter(is_other).collect()
    }

    /// The first move of the innermost variation that the position shown is in.
    pub fn variation_head(&self, record: &Record<G>) -> Option<NodeId> {
        self.line[..=self.plies].iter().copied().rfind(|&node| record.is_variation(node))
    }
}
