//! What is particular to a game against a friend on another machine.

use std::time::Duration;

use plyboard::{History, Side};

use super::Session;
use crate::game::identity::GameId;
use crate::game::refusal::Refusal;
use crate::game::settings::{Opponent, Settings};
use crate::game::talk::{Carrier, Talk};
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// A new game with this `id` that goes on from `opening`, against a friend who is reached by `carrier`.
    pub fn against_friend(
        opening: &History<G>,
        settings: Settings,
        id: GameId,
        carrier: Carrier,
    ) -> Self {
        let mut session = Session::new(opening, settings);
        session.seat(settings, Opponent::Friend(carrier));
        session.facts.id = Some(id);
        // An opening that both friends play from helps neither.
        session.facts.is_helped = false;
        session
    }

    /// How the friend is reached, if the game is against one.
    pub fn carrier(&self) -> Option<Carrier> {
        if let Opponent::Friend(carrier) = self.facts.opponent { Some(carrier) } else { None }
    }

    /// Whether this is an unfinished game against a friend, in which the player may have no help.
    pub fn is_friends_game_on(&self) -> bool {
        self.carrier().is_some() && self.result().is_none()
    }

    /// The game as it was played: up to its finish, or else up to where play stands.
    pub fn played_line(&self) -> History<G> {
        let end = self.facts.finishing_line().unwrap_or(self.facts.now);
        self.record.history_to(end.node)
    }

    /// What the friends have proposed, to be changed.
    pub fn talk_mut(&mut self) -> &mut Talk {
        &mut self.facts.talk
    }

    /// Puts `time` on the clock of `side`. Only that side's own program says that it has run out.
    pub fn set_clock(&mut self, side: Side, time: Duration) {
        self.facts.time_left[side as usize] = time;
    }

    /// Takes moves back until this many `plies` are left. The clocks go back with them.
    pub fn take_back_to(&mut self, plies: usize) {
        if self.history.moves().len() <= plies {
            return;
        }
        self.facts.undone.clear();
        while self.history.moves().len() > plies {
            self.take_back();
        }
        self.rewind_clocks();
    }

    /// Plays the moves of the last take-back again, as if there had been none.
    pub fn cancel_take_back(&mut self) -> Result<(), Refusal> {
        self.facts.talk.take_backs = self.facts.talk.take_backs.saturating_sub(1);
        let undone = std::mem::take(&mut self.facts.undone);
        undone.into_iter().rev().try_for_each(|mv| self.play(mv))
    }

    /// Takes away the game's finish, and lets play stand there. The record keeps all its moves.
    pub fn cancel_finish(&mut self) {
        let Some(end) = self.facts.finishing_line() else { return };
        self.go_to(end.node);
        self.plies_kept_on_undo = self.history.moves().len();
        self.facts.finish = None;
        self.facts.now.conclusion = None;
    }
}
