//! The problems of a file, to practise one after another.

use std::collections::VecDeque;

use plyboard::{History, Limit, Outcome, Side, Verdict};

use super::problem::Problem;
use super::progress::{Attempt, Ledger};
use super::series::Series;
use super::series::Standing;
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::rules::Playable;
use crate::text::clipped;

/// The side and the result that a title or an opening comment asks for, as in `White to play and
/// draw` or `Black to move, White wins`. The side is the one that is named last before, or else the mover.
fn stated_in<G: Playable>(text: &str, start: &G) -> Option<(Side, Verdict)> {
    // On 8x8, players also call the first side Red.
    let named = |word: &str| {
        let own = Side::BOTH.into_iter().find(|&it| start.side_name(it).eq_ignore_ascii_case(word));
        own.or((word == "red").then_some(Side::First))
    };
    let text = text.to_lowercase();
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    words.iter().enumerate().find_map(|(at, &word)| {
        let goal = match word {
            "win" | "wins" => Verdict::Win,
            "draw" | "draws" => Verdict::Draw,
            _ => return None,
        };
        let is_task = match words[..at] {
            [.., "play" | "plays" | "move" | "moves", "and" | "to"] => true,
            [.., who, "to"] | [.., who] => named(who).is_some(),
            [] => false,
        };
        let side = words[..at].iter().rev().find_map(|word| named(word));
        is_task.then_some((side.unwrap_or(start.turn()), goal))
    })
}

impl<G: Playable> Problem<G> {
    /// The problem that game `number` of a file sets, if it begins with a set-up that leaves
    /// something to play. Its terms are its result, or else what its title or first comment says.
    pub fn of(session: &Session<G>, number: usize) -> Option<Self> {
        let (record, start) = (session.record(), session.record().start());
        (*start != start.fresh() && start.outcome().is_none()).then_some(())?;
        let event = record.tag("Event").filter(|title| !matches!(title.trim(), "" | "?"));
        let mut texts = event.into_iter().chain(record.annotation(NodeId::START).texts());
        let (side, goal) = match (session.result(), texts.find_map(|text| stated_in(text, start))) {
            (Some(Outcome::Win(winner)), _) => (winner, Some(Verdict::Win)),
            (None, Some((side, goal))) | (_, Some((side, goal @ Verdict::Draw))) => {
                (side, Some(goal))
            }
            (result, _) => (start.turn(), result.map(|_| Verdict::Draw)),
        };
        let task = event.map_or(format!("Problem {number}"), |title| clipped(title, 60));
        let solution = record.history_to(record.line_end(NodeId::START));
        Some(Problem { number, kind: None, task, side, goal, solution, proof: None, rating: None })
    }

    /// This problem of a file with its terms after its title, once the solver has had its say on them.
    fn checked(mut self, endings: &Endings) -> Self {
        let (start, game) = (*self.start(), History::new(*self.start()));
        let proved = Analyst::new(endings, &game, &Limit::default()).bounds(&game, self.side);
        let (mover, name) = (start.mover(), start.side_name(self.side));
        let terms = |goal| match goal {
            Verdict::Win if self.side != start.turn() => {
                format!("{mover} to play, and {name} wins")
            }
            Verdict::Win => format!("{mover} to play and win"),
            _ if self.side != start.turn() => format!("{mover} to play, and {name} draws"),
            _ => format!("{mover} to play and draw"),
        };
        let told = match (self.goal, *proved.start(), *proved.end()) {
            (None, least, most) if least == most && most != Verdict::Loss => {
                self.goal = Some(least);
                format!("{}.", terms(least))
            }
            (None, ..) => format!("{mover} to play. Find the best moves."),
            (Some(goal), _, most) if most < goal => {
                self.goal = (most == Verdict::Draw).then_some(most);
                self.solution = game;
                let truth = if most == Verdict::Draw {
                    "cannot win. Hold the draw"
                } else {
                    "loses. Hold out as long as you can"
                };
                format!("the file says {}, but that is proved wrong: {name} {truth}.", terms(goal))
            }
            (Some(goal), least, _) if least > goal => {
                format!("{}, says the file, but {name} has a proved win.", terms(goal))
            }
            (Some(goal), ..) => format!("{}.", terms(goal)),
        };
        Problem { task: format!("{}: {told}", self.task), ..self }
    }
}

/// The problems of a file, and which of them the player has solved.
pub struct Book<G: Playable> {
    coming: VecDeque<Problem<G>>,
    /// The position of every one, by which it is known whatever becomes of its file.
    positions: Vec<String>,
    ledger: Ledger,
    endings: Endings,
}

impl<G: Playable> Book<G> {
    /// `problems` from game `number` on. With no number: the unsolved ones, starting after the last
    /// that is solved, or all of them again once there are none.
    pub fn new(
        problems: Vec<Problem<G>>,
        number: Option<usize>,
        ledger: Ledger,
        endings: &Endings,
    ) -> Self {
        let positions: Vec<_> =
            problems.iter().map(|problem| problem.start().to_string()).collect();
        let is_solved =
            |problem: &Problem<G>| ledger.progress.problems.contains(&problem.start().to_string());
        let mut coming = VecDeque::from(problems);
        match number {
            Some(number) => coming.retain(|problem| problem.number >= number),
            None if coming.iter().all(is_solved) => {}
            None => {
                coming.rotate_left(coming.iter().rposition(is_solved).map_or(0, |last| last + 1));
                coming.retain(|problem| !is_solved(problem));
            }
        }
        Book { coming, positions, ledger, endings: endings.clone() }
    }
}

impl<G: Playable> Series<G> for Book<G> {
    /// The next problem of the file.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        let next =
            self.coming.pop_front().ok_or(anyhow::anyhow!("that is the last problem of the file"));
        Ok(next?.checked(&self.endings))
    }

    /// Remembers a problem that was solved without help.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()> {
        if !matches!(attempt, Attempt::Clean | Attempt::Stumbled) {
            return Ok(());
        }
        self.ledger.change(&|progress| progress.problems.extend([problem.start().to_string()]))
    }

    /// How many of the file's problems are solved.
    fn standing(&self) -> Option<Standing> {
        let solved =
            self.positions.iter().filter(|it| self.ledger.progress.problems.contains(*it)).count();
        let brief = format!("{solved} of {} solved", self.positions.len());
        Some(Standing { sentences: vec![format!("In this file: {brief}.")], brief })
    }
}
