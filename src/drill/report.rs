//! A drill in words: the task, how the lines stand, and their list.

use super::cards::LineStatus;
use super::sitting::Drill;
use crate::game::exercise::{Entry, Standing};
use crate::game::scoresheet::{move_number, number_prefix};
use crate::rules::Playable;
use crate::text::counted;

impl<G: Playable> Drill<G> {
    /// The present line's place in the repertoire, such as `line 2 of 8`.
    pub fn place(&self) -> String {
        format!("line {} of {}", self.number(), self.lines.len())
    }

    /// What the player is to do in the present line.
    pub fn task(&self) -> String {
        let line = &self.lines[self.index];
        let side = line.game.position().side_name(self.side);
        let task = match self.statuses[self.index] {
            LineStatus::New => {
                format!("A new line. Play {side}'s moves, or type solution to see one.")
            }
            LineStatus::Missed => format!("You missed this line. Play {side}'s moves again."),
            LineStatus::Due => format!("This line is due. Play {side}'s moves."),
            LineStatus::Waiting(_) => {
                format!("This line is not due yet. Play {side}'s moves for practice.")
            }
        };
        let title = line.title();
        if title.is_empty() { task } else { format!("{title}. {task}") }
    }

    /// How the try at the present line went, in words that follow `Done`.
    pub fn verdict(&self) -> String {
        match self.missed.len() {
            0 => "no move was missed".into(),
            count => format!("you missed {}, which will come back", counted(count, "move")),
        }
    }

    /// How many lines are due, new and learnt, and when more will be due.
    pub fn standing(&self) -> Standing {
        let count =
            |wanted: LineStatus| self.statuses.iter().filter(|&&status| status == wanted).count();
        let due = count(LineStatus::Missed) + count(LineStatus::Due);
        let new = count(LineStatus::New);
        let learnt = self.lines.len() - due - new;
        let brief = format!("{due} due, {new} new");
        let mut sentences =
            vec![format!("{}: {brief}, {learnt} learnt.", counted(self.lines.len(), "line"))];
        let waiting =
            self.statuses.iter().filter(|status| matches!(status, LineStatus::Waiting(_)));
        if let Some(&LineStatus::Waiting(day)) = waiting.min() {
            let lines = counted(count(LineStatus::Waiting(day)), "line");
            sentences.push(format!("Next: {lines} on {day}."));
        }
        Standing { brief, sentences }
    }

    /// Every line, with its status, its moves and its last position.
    pub fn entries(&self) -> Vec<Entry<G>> {
        (0..self.lines.len()).map(|index| self.entry(index)).collect()
    }

    /// The line at `index` as a row of the list. Its short text starts where it leaves the line before it.
    fn entry(&self, index: usize) -> Entry<G> {
        let game = &self.lines[index].game;
        let moves = game.moves();
        let earlier = index.checked_sub(1).map_or(&[][..], |index| self.lines[index].game.moves());
        let shared = moves.iter().zip(earlier).take_while(|(one, other)| one == other).count();
        let branch = shared.min(moves.len() - 1);
        let rest = game.positions()[branch].write_moves(&moves[branch..]);
        let prefix = number_prefix(move_number(game, branch), game.positions()[branch].turn());
        let status = self.statuses[index];
        Entry {
            number: index + 1,
            status: status.to_string(),
            due: if let LineStatus::Waiting(day) = status { Some(day) } else { None },
            text: game.positions()[0].write_moves(moves),
            short_text: Some(prefix + &rest),
            position: *game.position(),
        }
    }
}
