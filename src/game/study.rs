//! Studying a game: a place in its record, the line that the place is on, and the ways to step.

use std::collections::HashMap;
use std::ops::Range;

use plyboard::{History, Side};

use super::record::{NodeId, Record};
use super::refusal::Refusal;
use super::scoresheet::rounds;
use super::session::Session;
use crate::analysis::judgement::Judgement;
use crate::rules::Playable;
use crate::text::counted;

/// Where to go in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Next,
    Last,
    /// To the position after this many plies of the line.
    To(usize),
    /// To the position after this side's move of this number.
    Move(usize, Side),
    Node(NodeId),
    /// To the position in which the next mistake was made. After the last comes the first again.
    NextMistake,
    PreviousMistake,
    /// To the player's own first mistake, or else anyone's.
    FirstMistake,
    /// Into this variation of the next move, counted from 1.
    Variation(usize),
    /// To the next alternative to the last move, or else into the first variation of the next move.
    Alternative,
    /// To the move that this variation replaces.
    Out,
    /// Out of every variation.
    MainLine,
}

/// The node that a study shows, and the line that it follows from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub node: NodeId,
    /// A node at or after `node`, which the line passes through.
    toward: NodeId,
}

impl Place {
    /// The place at `node`, on the line that goes on from it.
    pub fn at(node: NodeId) -> Place {
        Place { node, toward: node }
    }

    /// This place, or the nearest one before it that `record` still has.
    pub fn within<G: Playable>(self, record: &Record<G>) -> Place {
        Place { node: record.surviving(self.node), toward: record.surviving(self.toward) }
    }
}

/// A place in a game, and what is known about the moves of its line.
pub struct Study<'a, G: Playable> {
    pub session: &'a Session<G>,
    /// What is known so far about the move to each node.
    judgements: &'a HashMap<NodeId, Judgement<G>>,
    /// The line's nodes, from the start.
    pub line: Vec<NodeId>,
    /// The whole line as a game.
    pub game: History<G>,
    /// How many plies of the line lead to the position shown.
    pub plies: usize,
}

impl<'a, G: Playable> Study<'a, G> {
    /// The study of `session` at `place`.
    pub fn new(
        session: &'a Session<G>,
        judgements: &'a HashMap<NodeId, Judgement<G>>,
        place: Place,
    ) -> Self {
        let record = session.record();
        let end = record.line_end(place.toward);
        let plies = record.path(place.node).len() - 1;
        Study { session, judgements, line: record.path(end), game: record.history_to(end), plies }
    }

    /// How many plies the whole line has.
    pub fn length(&self) -> usize {
        self.game.moves().len()
    }

    /// The node that the study shows.
    pub fn node(&self) -> NodeId {
        self.line[self.plies]
    }

    /// The last node of the study's line.
    pub fn last_node(&self) -> NodeId {
        self.line[self.length()]
    }

    /// The position that the study shows.
    pub fn position(&self) -> &G {
        &self.game.positions()[self.plies]
    }

    /// What is known about the move to `node`.
    pub fn judgement(&self, node: NodeId) -> Option<&'a Judgement<G>> {
        self.judgements.get(&node)
    }

    /// What is known about the move that the line has after `plies` plies.
    pub fn judgement_after(&self, plies: usize) -> Option<&'a Judgement<G>> {
        let node = self.line.get(plies + 1)?;
        self.judgement(*node)
    }

    /// The judgement of the move after `plies` plies, if that move is a mistake or a doubt.
    fn mistake_after(&self, plies: usize) -> Option<&'a Judgement<G>> {
        self.judgement_after(plies).filter(|judgement| judgement.is_named())
    }

    /// The judgement of the line's next move, if that move is a mistake or a doubt.
    pub fn coming_mistake(&self) -> Option<&'a Judgement<G>> {
        self.mistake_after(self.plies)
    }

    /// The mistake or doubt that is about to be made, or else the last one before it.
    pub fn mistake(&self) -> Result<&'a Judgement<G>, Refusal> {
        let latest = (0..=self.plies).rev().find_map(|plies| self.mistake_after(plies));
        latest.ok_or("No mistake was found here: mistake goes to the next one.".into())
    }

    /// The line's mistakes and doubts found so far, each as the number of plies before it.
    pub fn named_plies(&self) -> Vec<usize> {
        (0..self.length()).filter(|&plies| self.mistake_after(plies).is_some()).collect()
    }

    /// The stretch of the line from its first unjudged ply to its last unjudged one.
    pub fn unjudged(&self) -> Range<usize> {
        let is_unjudged = |ply: &usize| self.judgement_after(*ply).is_none();
        let Some(first) = (0..self.length()).find(is_unjudged) else { return 0..0 };
        let last = (first..self.length()).rfind(is_unjudged).unwrap_or(first);
        first..last + 1
    }

    /// The moves that the record has in place of the line's next one.
    pub fn variations(&self) -> Vec<NodeId> {
        let next = self.line.get(self.plies + 1);
        let children = self.session.record().children(self.node());
        children.iter().filter(|&child| Some(child) != next).copied().collect()
    }

    /// The first move of each variation that the position shown is in, the innermost last.
    pub fn heads(&self) -> Vec<NodeId> {
        let path = self.line[..=self.plies].iter().copied();
        path.filter(|&node| self.session.record().is_variation(node)).collect()
    }

    /// The place that `step` leads to. Stepping back past the first move of a variation leaves that
    /// variation, unless it is the line that is being played.
    pub fn step(&self, step: Step) -> Result<Place, Refusal> {
        let node = self.destination(step)?;
        let record = self.session.record();
        let now = self.session.facts().now.node;
        let follows_play = record.line_end(now) == self.last_node();
        if follows_play && record.leads_to(node, now) {
            Ok(Place { node, toward: now })
        } else {
            Ok(Place::at(node))
        }
    }

    /// The node that `step` leads to, or why there is none.
    fn destination(&self, step: Step) -> Result<NodeId, Refusal> {
        match step {
            Step::Back if self.plies == 0 => Err("This is the start.".into()),
            Step::Back => Ok(self.line[self.plies - 1]),
            Step::Next if self.plies == self.length() => Err("This is the end.".into()),
            Step::Next => Ok(self.line[self.plies + 1]),
            Step::Last => Ok(self.last_node()),
            Step::To(plies) if plies <= self.length() => Ok(self.line[plies]),
            Step::To(_) => Err(Refusal(format!(
                "Give a ply from 0 to {}, or a move such as 1. or 1...",
                self.length()
            ))),
            Step::Move(number, side) => self.after_move(number, side),
            Step::Node(node) => Ok(node),
            Step::NextMistake | Step::PreviousMistake | Step::FirstMistake => self.to_mistake(step),
            Step::Variation(number) => self.variation(number),
            Step::Alternative => self.alternative(),
            Step::Out => self.replaced_by(self.heads().last()),
            Step::MainLine => self.replaced_by(self.heads().first()),
        }
    }

    /// The node after the move of this `number` by `side`. Of a turn with several plies, it is the first.
    fn after_move(&self, number: usize, side: Side) -> Result<NodeId, Refusal> {
        let rounds = rounds(&self.game);
        let round = number.checked_sub(1).and_then(|index| rounds.get(index));
        match round.map(|round| &round[side as usize]) {
            Some(turn) if !turn.is_empty() => Ok(self.line[turn.start + 1]),
            _ => Err(Refusal(format!(
                "{} has no move {number} in this line, which has {}.",
                self.position().side_name(side),
                counted(rounds.len(), "move")
            ))),
        }
    }

    /// The node before the mistake that `step` asks for, or why there is none.
    fn to_mistake(&self, step: Step) -> Result<NodeId, Refusal> {
        let mistakes = self.named_plies();
        let is_yours =
            |ply: usize| self.session.settings().is_human(self.game.positions()[ply].turn());
        let found = match step {
            Step::NextMistake => mistakes.iter().find(|&&ply| ply > self.plies),
            Step::PreviousMistake => {
                mistakes.iter().rfind(|&&ply| ply < self.plies).or(mistakes.last())
            }
            _ => mistakes.iter().find(|&&ply| is_yours(ply)),
        };
        match found.or(mistakes.first()) {
            Some(&ply) => Ok(self.line[ply]),
            None if self.unjudged().is_empty() => Err("There is no mistake in this game.".into()),
            None => Err("No mistake has been found yet.".into()),
        }
    }

    /// The first node of variation `number` of the next move, counted from 1.
    fn variation(&self, number: usize) -> Result<NodeId, Refusal> {
        let variations = self.variations();
        if variations.is_empty() {
            Err("No variation starts here.".into())
        } else if (1..=variations.len()).contains(&number) {
            Ok(variations[number - 1])
        } else {
            Err(Refusal(format!("Give a variation from 1 to {}.", variations.len())))
        }
    }

    /// The next alternative to the last move, or else the first variation of the next move.
    fn alternative(&self) -> Result<NodeId, Refusal> {
        let alternatives = self.session.record().alternatives(self.node());
        if alternatives.len() < 2 {
            return self.variation(1);
        }
        let index = alternatives.iter().position(|&node| node == self.node()).unwrap_or(0);
        Ok(alternatives[(index + 1) % alternatives.len()])
    }

    /// The move that the variation starting at `head` replaces. The main line has no head.
    fn replaced_by(&self, head: Option<&NodeId>) -> Result<NodeId, Refusal> {
        let head = head.ok_or("This is the main line.")?;
        Ok(self.session.record().alternatives(*head)[0])
    }
}
