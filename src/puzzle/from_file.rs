//! Making a problem of a game in a file: reading what it asks for, and checking that with the solver.

use plyboard::{History, Limit, Outcome, Side, Verdict};

use super::problem::Problem;
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::rules::Playable;
use crate::text::clipped;

impl<G: Playable> Problem<G> {
    /// The problem that `session` sets as game `number` of a file. There is one only if the game
    /// begins with a set-up that leaves something to play. So far its task is only its title.
    pub fn of(session: &Session<G>, number: usize) -> Option<Self> {
        // Its solution would be help in a game that a friend is still playing.
        if session.is_friends_game_on() {
            return None;
        }
        let record = session.record();
        let start = record.start();
        if *start == start.fresh() || start.outcome().is_some() {
            return None;
        }
        let event = record.tag("Event").filter(|event| !matches!(event.trim(), "" | "?"));
        let mut texts = event.into_iter().chain(record.annotation(NodeId::START).texts());
        let stated = texts.find_map(|text| stated_terms(text, start));
        let (side, goal) = match terms(session.result(), stated, start.turn()) {
            Some((side, goal)) => (side, Some(goal)),
            None => (start.turn(), None),
        };
        let task = event.map_or(format!("Problem {number}"), |event| clipped(event, 60));
        let solution = record.history_to(record.line_end(NodeId::START));
        Some(Problem {
            number,
            kind: None,
            task,
            side,
            goal,
            solution,
            authors_record: Some(record.clone()),
            mistake: None,
            proof: None,
            rating: None,
        })
    }

    /// Checks the goal of this problem from a file with the solver, and adds the terms to its task.
    /// A goal that is missing or proved too high gives way to the one that is proved.
    pub(super) fn check_terms(&mut self, endings: &Endings) {
        let start = *self.start();
        let game = History::new(start);
        let proved = Analyst::new(endings, &game, &Limit::default()).bounds(&game, self.side);
        let at_least = *proved.start();
        let at_most = *proved.end();
        let name = start.side_name(self.side);
        let terms = match self.goal {
            None if at_least == at_most && at_most != Verdict::Loss => {
                self.goal = Some(at_most);
                format!("{}.", self.terms_in_words(at_most))
            }
            None => format!("{} to play. Find the best moves.", start.mover()),
            Some(goal) if at_most < goal => {
                // The file's solution cannot be right either.
                self.solution = game;
                self.authors_record = None;
                let truth = if at_most == Verdict::Draw {
                    self.goal = Some(Verdict::Draw);
                    "cannot win. Hold the draw"
                } else {
                    self.goal = None;
                    "loses. Hold out as long as you can"
                };
                let claim = self.terms_in_words(goal);
                format!("the file says {claim}, but that is proved wrong: {name} {truth}.")
            }
            Some(goal) if at_least > goal => {
                let claim = self.terms_in_words(goal);
                format!("{claim}, says the file, but {name} has a proved win.")
            }
            Some(goal) => format!("{}.", self.terms_in_words(goal)),
        };
        self.task = format!("{}: {terms}", self.task);
    }

    /// The words that ask the player's side to reach `goal`, such as `White to play and win`.
    fn terms_in_words(&self, goal: Verdict) -> String {
        let start = self.start();
        let verb = if goal == Verdict::Win { "win" } else { "draw" };
        if self.side == start.turn() {
            format!("{} to play and {verb}", start.mover())
        } else {
            format!("{} to play, and {} {verb}s", start.mover(), start.side_name(self.side))
        }
    }
}

/// The side that the player takes in a problem, and its goal. The game's `result` counts for more than
/// the terms that are `stated` in words. A drawn result names no side, so the words may, or else it
/// is the `mover`.
fn terms(
    result: Option<Outcome>,
    stated: Option<(Side, Verdict)>,
    mover: Side,
) -> Option<(Side, Verdict)> {
    match result {
        Some(Outcome::Win(winner)) => Some((winner, Verdict::Win)),
        Some(Outcome::Draw) => match stated {
            Some((side, Verdict::Draw)) => Some((side, Verdict::Draw)),
            _ => Some((mover, Verdict::Draw)),
        },
        None => stated,
    }
}

/// The side and the goal that `text` asks for, as in `White to play and draw` or `Black to move,
/// White wins`. The side is the last one named before the goal, or else the mover at `start`.
///
/// A title has few words, so it scans them for the first goal: O(w) time and space for w words.
fn stated_terms<G: Playable>(text: &str, start: &G) -> Option<(Side, Verdict)> {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    for (index, &word) in words.iter().enumerate() {
        let goal = match word {
            "win" | "wins" => Verdict::Win,
            "draw" | "draws" => Verdict::Draw,
            _ => continue,
        };
        // The words just before tell a task from a remark such as "a famous win".
        let earlier = &words[..index];
        let is_task = match earlier {
            [.., "play" | "plays" | "move" | "moves", "and" | "to"] => true,
            [.., who, "to"] | [.., who] => side_named(who, start).is_some(),
            [] => false,
        };
        if is_task {
            let named = earlier.iter().rev().find_map(|word| side_named(word, start));
            return Some((named.unwrap_or(start.turn()), goal));
        }
    }
    None
}

/// The side that the lower-case `word` names in the game of `position`, if it names one.
fn side_named<G: Playable>(word: &str, position: &G) -> Option<Side> {
    for side in Side::BOTH {
        if position.side_name(side).eq_ignore_ascii_case(word) {
            return Some(side);
        }
    }
    // On 8x8, players also call the first side Red.
    if word == "red" { Some(Side::First) } else { None }
}
