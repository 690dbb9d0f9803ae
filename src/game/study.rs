//! Studying a game: a place in its record, the line that the place is on, and the ways to move it.

use std::collections::HashMap;

use plyboard::History;

use super::command::Refusal;
use super::record::{NodeId, Record};
use super::result_text::read_result;
use super::session::Session;
use super::tags::stated_result;
use crate::analysis::judgement::Judgement;
use crate::rules::Playable;

/// Where to go in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Next,
    Last,
    /// To the position after this many plies of the line.
    To(usize),
    Node(NodeId),
    /// To the position in which the next mistake was made, going round from the last to the first.
    NextMistake,
    PreviousMistake,
    /// To the player's own first mistake, or else anyone's.
    FirstMistake,
    /// Into this variation, from 1, of the next move.
    Variation(usize),
    /// To the next alternative to the last move, or else into the first one to the next move.
    Alternative,
    /// To the move that this variation replaces.
    Out,
    /// Out of every variation.
    MainLine,
}

/// Where a game that opens as a study came from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// What to call it, such as `Game 3`.
    pub name: String,
    /// Its number in the opened file, if it is from there.
    pub number: Option<usize>,
    /// Whether its result, event and players follow that in its title.
    pub is_described: bool,
    /// Whether it is being entered, so that a bare move is added and not played on from.
    pub is_entry: bool,
    /// Its error and its warnings.
    pub problems: Vec<String>,
    /// Whether the player takes over whichever side is to move, for want of a choice.
    pub any_side: bool,
}

impl Source {
    /// A game that is not from a file, called `name`.
    pub fn named(name: impl Into<String>) -> Source {
        Source { name: name.into(), any_side: true, ..Source::default() }
    }

    /// The title of its `session`, by the tags as they are now.
    pub fn title<G: Playable>(&self, session: &Session<G>) -> String {
        let result = read_result(stated_result(session.record(), session.result())).unwrap_or("*");
        let whole = format!("{} ({result}) {}", self.name, session.record().title());
        if self.is_described { whole.trim_end().into() } else { self.name.clone() }
    }
}

/// The node that a study shows, and one further on the line that it follows from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub node: NodeId,
    toward: NodeId,
}

impl Place {
    /// `node`, on the line that goes on from it.
    pub fn at(node: NodeId) -> Place {
        Place { node, toward: node }
    }

    /// This place, or the nearest before it that `record` still has.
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
    /// The plies played up to the position shown.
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
        let (end, plies) = (record.line_end(place.toward), record.path(place.node).len() - 1);
        Study { session, judgements, line: record.path(end), game: record.history_to(end), plies }
    }

    /// The plies of the whole line.
    pub fn length(&self) -> usize {
        self.game.moves().len()
    }

    /// The node shown.
    pub fn node(&self) -> NodeId {
        self.line[self.plies]
    }

    /// The position shown.
    pub fn position(&self) -> &G {
        &self.game.positions()[self.plies]
    }

    /// What is known about the move to `node`.
    pub fn judgement(&self, node: NodeId) -> Option<&'a Judgement<G>> {
        self.judgements.get(&node)
    }

    /// What is known about the line's move after `plies` plies.
    pub fn judgement_after(&self, plies: usize) -> Option<&'a Judgement<G>> {
        self.judgement(*self.line.get(plies + 1)?)
    }

    /// The note on the line's next move, if that is a mistake or a doubt.
    pub fn coming_mistake(&self) -> Option<&'a Judgement<G>> {
        self.judgement_after(self.plies).filter(|note| note.is_named())
    }

    /// The mistake or doubt that is about to be made, or else the last one before the position shown.
    pub fn mistake(&self) -> Result<&'a Judgement<G>, Refusal> {
        let mut judgements = (0..=self.plies).rev().filter_map(|ply| self.judgement_after(ply));
        judgements
            .find(|note| note.is_named())
            .ok_or("No mistake was found here: mistake goes to the next one.".into())
    }

    /// The line's mistakes and doubts found so far, each as the plies before it.
    pub fn named_plies(&self) -> Vec<usize> {
        (0..self.length())
            .filter(|&ply| self.judgement_after(ply).is_some_and(Judgement::is_named))
            .collect()
    }

    /// The plies of the line from the first that has not been judged to the last.
    pub fn unjudged(&self) -> std::ops::Range<usize> {
        let mut open = (0..self.length()).filter(|&ply| self.judgement_after(ply).is_none());
        open.next().map_or(0..0, |first| first..open.next_back().unwrap_or(first) + 1)
    }

    /// The moves that the record has in place of the line's next one.
    pub fn variations(&self) -> Vec<NodeId> {
        let is_other = |node: &NodeId| Some(node) != self.line.get(self.plies + 1);
        self.session.record().children(self.node()).iter().copied().filter(is_other).collect()
    }

    /// The first move of each variation that the position shown is in, the innermost last.
    pub fn heads(&self) -> Vec<NodeId> {
        let line = self.line[..=self.plies].iter().copied();
        line.filter(|&node| self.session.record().is_variation(node)).collect()
    }

    /// The place that `step` leads to. Stepping back past the head of a variation leaves it,
    /// unless it is the line that is being played.
    pub fn step(&self, step: Step) -> Result<Place, Refusal> {
        let (node, toward) = (self.destination(step)?, self.session.facts().now.node);
        let record = self.session.record();
        let is_played = record.line_end(toward) == self.line[self.length()];
        Ok(if is_played && record.path(toward).contains(&node) {
            Place { node, toward }
        } else {
            Place::at(node)
        })
    }

    /// The node that `step` leads to, or why there is none.
    fn destination(&self, step: Step) -> Result<NodeId, Refusal> {
        let (record, now, node) = (self.session.record(), self.plies, self.node());
        let all = self.named_plies();
        let before = |ply: Option<&usize>| match (ply, self.unjudged().is_empty()) {
            (Some(&ply), _) => Ok(self.line[ply]),
            (None, true) => Err("There is no mistake in this game."),
            (None, false) => Err("No mistake has been found yet."),
        };
        let is_yours =
            |&&ply: &&usize| self.session.settings().is_human(self.game.positions()[ply].turn());
        let replaced = |head: Option<&NodeId>| {
            head.map(|&it| record.alternatives(it)[0]).ok_or("This is the main line.")
        };
        Ok(match step {
            Step::Back => self.line[now.checked_sub(1).ok_or("This is the start.")?],
            Step::Next => *self.line.get(now + 1).ok_or("This is the end.")?,
            Step::Last => self.line[self.length()],
            Step::To(plies) => *self
                .line
                .get(plies)
                .ok_or(Refusal(format!("Give a ply from 0 to {}.", self.length())))?,
            Step::Node(node) => node,
            Step::NextMistake => before(all.iter().find(|&&ply| ply > now).or(all.first()))?,
            Step::PreviousMistake => before(all.iter().rfind(|&&ply| ply < now).or(all.last()))?,
            Step::FirstMistake => before(all.iter().find(is_yours).or(all.first()))?,
            Step::Variation(number) => match self.variations() {
                others if others.is_empty() => return Err("No variation starts here.".into()),
                others => *others
                    .get(number.wrapping_sub(1))
                    .ok_or(Refusal(format!("Give a variation from 1 to {}.", others.len())))?,
            },
            Step::Alternative => match record.alternatives(node) {
                all @ [first, _, ..] => {
                    *all.iter().skip_while(|&&other| other != node).nth(1).unwrap_or(first)
                }
                _ => self.destination(Step::Variation(1))?,
            },
            Step::Out => replaced(self.heads().last())?,
            Step::MainLine => replaced(self.heads().first())?,
        })
    }
}
