//! Changing who plays a game, whose game it is, and whether they have had help.

use plyboard::{Level, Side, Verdict};

use super::Session;
use crate::game::facts::{Kept, UNNAMED_PLAYER};
use crate::game::identity::GameId;
use crate::game::origin::Origin;
use crate::game::record::NodeId;
use crate::game::settings::{Opponent, Seating, Settings};
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// This game as one of another `origin` than play, standing at the end of its main line.
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.facts.origin = origin;
        self.facts.kept = Kept::No;
        self.go_to(self.record.line_end(NodeId::START));
        Session::of(self.record, self.facts)
    }

    /// This game, marked as one that was played elsewhere.
    pub fn played_elsewhere(mut self) -> Self {
        self.facts.is_standard = true;
        self
    }

    /// Makes this the second game of a pair, whose first game had this `verdict` for the player.
    pub fn follow_in_pair(&mut self, verdict: Verdict) {
        self.facts.first_of_pair = Some(verdict);
    }

    /// Gives this game the identity `id`, unless it has one already.
    pub fn identify(&mut self, id: GameId) {
        self.facts.id.get_or_insert(id);
    }

    /// Changes who plays. In the middle of a game that counts as help. A finished game stops being
    /// the player's own, so that its result stays with those who played it.
    pub fn seat(&mut self, settings: Settings, opponent: Opponent<G>) {
        let before = self.facts.clone();
        let has_same_players = settings.level == before.settings.level
            && settings.seating == before.settings.seating
            && opponent == before.opponent;
        self.facts.settings = settings;
        self.facts.opponent = opponent;
        if !settings.is_auto {
            self.facts.is_paired = false;
        }
        if has_same_players || !before.origin.is_players_own() {
            return;
        }
        if before.finish.is_some() && before.kept == Kept::AsPlayed {
            self.facts.origin = Origin::Reseated;
            self.facts.kept = Kept::No;
            return;
        }
        if self.history.moves().len() > self.ballot_plies() {
            self.facts.is_helped = true;
        }
        // A name that a person has given stays, and goes with them to the other side.
        let colours = self.position().pdn_colours();
        if let Some(old_side) = before.settings.you()
            && settings.you() == Some(old_side.other())
            && let Some(name) = self.record.tag(colours[old_side as usize]).map(String::from)
        {
            self.record.set_tag(colours[old_side.other() as usize], name);
            self.record.set_tag(colours[old_side as usize], self.facts.player_name(old_side));
        }
        for (side, tag) in Side::BOTH.into_iter().zip(colours) {
            if self.record.tag(tag) == Some(&before.player_name(side)) {
                self.record.set_tag(tag, self.facts.player_name(side));
            }
        }
    }

    /// Changes the player's name from `old` to `new`, if this is their own game against one
    /// opponent. A name that they have typed for just this game stays.
    pub fn rename_player(&mut self, old: &str, new: &str) {
        let Some(you) = self.settings().you() else { return };
        let tag = self.position().pdn_colours()[you as usize];
        let is_own = self.facts.origin.is_players_own();
        if is_own && self.record.tag(tag).is_some_and(|name| name == old || name == UNNAMED_PLAYER)
        {
            self.record.set_tag(tag, new.into());
        }
    }

    /// Gives the player the side that is to move, against the computer.
    pub fn take_side_to_move(&mut self) {
        self.facts.settings.seating = Seating::Versus(self.position().turn());
        if self.facts.origin.is_players_own() {
            self.facts.origin = Origin::Reseated;
        }
    }

    /// Whether the level `auto` has still to find its rung. The computer does not move until then.
    pub fn needs_pairing(&self) -> bool {
        self.settings().is_auto && !self.facts.is_paired && self.outcome().is_none()
    }

    /// Lets the computer play at the `level` that `auto` has found. Before the computer's first
    /// turn, that change of level is not help.
    pub fn pair(&mut self, level: Level) {
        let settings = self.settings();
        let was_helped = self.facts.is_helped;
        self.seat(Settings { level, ..settings }, self.facts.opponent.clone());
        self.facts.is_paired = true;
        let has_moved = settings.you().is_some_and(|you| self.turns_taken(you.other()) > 0);
        if !has_moved {
            self.facts.is_helped = was_helped;
        }
    }

    /// Counts the game as helped, unless it has finished.
    pub fn take_help(&mut self) {
        if self.facts.finish.is_none() {
            self.facts.is_helped = true;
        }
    }

    /// Makes the game one of the player's saved games, unless it is a puzzle or is only watched. A game
    /// that was given up before a move never counts as played, so later moves in it are kept as notes.
    pub fn keep_as_played(&mut self) {
        if self.facts.origin == Origin::Exercise || self.settings().seating == Seating::Watch {
            return;
        }
        if self.was_ended_unplayed() {
            self.keep_for_notes();
        } else {
            self.facts.kept = Kept::AsPlayed;
        }
    }

    /// Makes the game one of the player's saved games, for what has been written about it.
    pub fn keep_for_notes(&mut self) {
        if self.facts.kept == Kept::No {
            self.facts.kept = Kept::ForNotes;
        }
    }
}
