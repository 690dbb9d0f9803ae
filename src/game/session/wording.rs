//! What is said about a game: its heading, how it opened and how it ended.

use plyboard::{DrawRule, Outcome};

use super::Session;
use crate::game::opponent::Opponent;
use crate::game::record::{Conclusion, NodeId};
use crate::game::settings::Seating;
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        let how = match (&self.puzzle, self.settings.seating) {
            (Some(puzzle), _) => format!("puzzle {}", puzzle.number),
            (_, Seating::TwoPlayer) => "two players".into(),
            (_, Seating::Watch) => format!("watching {}", self.settings.level),
            _ if self.opponent.is_bot() => "a bot".into(),
            (_, Seating::Versus(_)) => self.settings.level.to_string(),
        };
        let weighted =
            if let Opponent::Weighted(_) = self.opponent { " with your weights" } else { "" };
        let ballot = if self.is_ballot { ", ballot" } else { "" };
        format!("{}, {how}{weighted}{ballot}", self.position().title())
    }

    /// What to know before the first move: a puzzle's task, or the moves that were drawn by lot.
    pub fn briefing(&self) -> Option<String> {
        let game = self.history();
        let moves = game.moves().iter().take(3).map(|&mv| game.position().write_move(mv));
        let ballot = moves.reduce(|line, mv| line + " " + &mv).filter(|_| self.is_ballot);
        let task = self.puzzle.as_ref().map(|puzzle| puzzle.task.clone());
        task.or(ballot.map(|moves| format!("The ballot is {moves}.")))
    }

    /// Who won and why, such as `Green wins (Red cannot move)`.
    pub fn result(&self) -> Option<String> {
        self.result_at(self.record.cursor())
    }

    /// The same for a game that stands at `node`.
    pub fn result_at(&self, node: NodeId) -> Option<String> {
        let why = self.reason_at(node);
        Some(match self.record.outcome(node)? {
            Outcome::Win(winner) => format!("{} wins ({why})", self.position().side_name(winner)),
            Outcome::Draw => format!("draw ({why})"),
        })
    }

    /// Why the game is over at `node`.
    pub fn reason_at(&self, node: NodeId) -> String {
        let position = self.record.position(node);
        match (self.record.conclusion(node), position.outcome()) {
            (Some(Conclusion::Resigned(loser)), _)
                if self.opponent.is_bot() && !self.settings.is_human(loser) =>
            {
                let why = self.forfeit.as_ref().map_or(String::new(), |why| format!(": {why}"));
                format!("{} forfeits{why}", position.side_name(loser))
            }
            (Some(Conclusion::Resigned(loser)), _) => {
                format!("{} resigns", position.side_name(loser))
            }
            (Some(Conclusion::DrawAgreed), _) => "agreed".into(),
            (_, Some(_)) => position.ending(),
            _ if self.record.history_to(node).draw_rule() == Some(DrawRule::Repetition) => {
                "the same position three times".into()
            }
            _ => "40 moves each with no capture and no move by a man".into(),
        }
    }
}
