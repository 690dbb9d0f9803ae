//! What the controller knows of a game against a friend, and how it keeps the friend informed.

use super::controller::Controller;
use crate::friend::{self, Letter, Pasted, Report};
use crate::game::facts::Conclusion;
use crate::game::talk::{Carrier, Proposal};
use crate::rules::Playable;

/// What to do with an invitation.
pub const INVITATION_ADVICE: &str =
    "Send this to a friend on your network. For any other, type invite message.";

/// What to do in a live game that has no link to the friend.
pub(super) const CUT_OFF: &str = "To play on here, paste this game's invitation again.";

impl<G: Playable> Controller<G> {
    /// Has `wake` called, on another thread, whenever there is news for
    /// [`hear_friend`](Self::hear_friend).
    pub fn wake_with(&self, wake: impl Fn() + Send + 'static) {
        if let Some(link) = &self.link {
            link.wake_with(Box::new(wake));
        }
    }

    /// Whether the game has a link to a friend, over which news may come at any time.
    pub fn has_link(&self) -> bool {
        self.link.is_some()
    }

    /// Whether the game is a live one against a friend who is not connected. Its clocks then stand still.
    pub fn is_friend_away(&self) -> bool {
        let is_connected = self.link.as_ref().is_some_and(|link| link.is_connected);
        self.session().carrier() == Some(Carrier::Connection) && !is_connected
    }

    /// Whether the game is an unfinished live one that has no link. It may be going on somewhere else.
    pub(super) fn is_cut_off(&self) -> bool {
        self.session().is_friends_game_on() && self.is_friend_away() && !self.has_link()
    }

    /// Takes note of whether the friend `is_connected`.
    pub(super) fn set_connected(&mut self, is_connected: bool) {
        if let Some(link) = &mut self.link {
            link.is_connected = is_connected;
        }
    }

    /// Sends the game to a friend who is connected, if it has changed since they last heard.
    pub(super) fn tell_friend(&mut self) {
        if let Some(link) = &mut self.link {
            link.tell(Report::of(&self.state.session));
        }
    }

    /// The friend's proposal that waits for the player's answer, as a question.
    pub(super) fn friends_offer(&self) -> Option<String> {
        let question = match friend::open_proposal(self.session())? {
            Proposal::Draw => "Your friend offers a draw. Do you accept?",
            Proposal::TakeBack => "Your friend asks to take a move back. Do you agree?",
            Proposal::Rematch => "Your friend asks for a rematch. Do you agree?",
        };
        Some(question.into())
    }

    /// The text of the invitation, while the player is the host and waits for the friend.
    pub fn invitation(&self) -> Option<&str> {
        if self.is_friend_away() { self.link.as_ref()?.own_invitation() } else { None }
    }

    /// The line that gives the message to send, while the friend needs one from the player.
    pub fn message_line(&self) -> Option<String> {
        let session = self.session();
        if session.carrier() != Some(Carrier::Messages) || !self.has_acted_last() {
            return None;
        }
        Some(format!("Send: {}", Pasted::Letter(Letter::of(session)).text()))
    }

    /// Whether the game waits for the friend, or has just been ended by the player and not by the friend.
    fn has_acted_last(&self) -> bool {
        let session = self.session();
        let facts = session.facts();
        let you = session.acting_side();
        let Some(end) = facts.finishing_line() else { return !session.awaits_human() };
        if facts.now != end {
            return false;
        }
        match end.conclusion {
            Some(Conclusion::Resigned(side) | Conclusion::OutOfTime(side)) => side == you,
            Some(Conclusion::DrawAgreed) => facts.talk.mine != Some(Proposal::Draw),
            None => {
                session.record().played(end.node).is_some_and(|(before, _)| before.turn() == you)
            }
        }
    }

    /// What the player is waiting for, if the game is against a friend who has to move or to come.
    pub fn wait_for_friend(&self) -> Option<&'static str> {
        let session = self.session();
        if !session.is_friends_game_on() {
            None
        } else if self.invitation().is_some() {
            Some("Waiting for your friend to join.")
        } else if self.is_cut_off() {
            Some(CUT_OFF)
        } else if self.is_friend_away() {
            Some("Calling your friend. The game goes on when they answer.")
        } else if session.awaits_human() {
            None
        } else if session.carrier() == Some(Carrier::Messages) {
            Some("Send that to your friend, and paste their answer here.")
        } else {
            Some("Waiting for your friend's move.")
        }
    }
}
