//! The slow work that a game needs, handed out so that a front end can do it on any thread.

use std::sync::Arc;

use plyboard::{Level, Limit};

use super::controller::Controller;
use super::mode::Mode;
use crate::analysis::judgement::Judgement;
use crate::analysis::review::review;
use crate::app::App;
use crate::app::offer::{Offer, OfferSearch};
use crate::game::facts::Kept;
use crate::game::record::NodeId;
use crate::game::settings::Opponent;
use crate::game::thinker::{Pondering, Reply, scripted};
use crate::rules::Playable;

/// A node, and the review's judgement of the move to it.
pub type Judged<G> = (NodeId, Judgement<G>);

impl<G: Playable> Controller<G> {
    /// The work of choosing the computer's move or a bot's, if it is their turn.
    pub fn thinker(&self) -> Option<impl FnOnce(&Limit) -> Option<Reply<G>> + Send + use<G>> {
        if !self.is_computers_turn() {
            return None;
        }
        let session = self.session();
        let (think, time_control) = if let Some(mv) = self.scripted_move() {
            (scripted(mv), None)
        } else if session.facts().opponent == Opponent::Bot {
            (Arc::clone(self.bot.as_ref()?), None)
        } else {
            (self.computer.thinker(), session.time_control())
        };
        let game = session.history().clone();
        let time_left = self.time_left(game.position().turn());
        let now = self.stopwatch.now;
        Some(move |limit: &Limit| {
            let Some(time_control) = time_control else { return think(&game, limit) };
            let budget = time_control.budget(time_left);
            let began = now();
            let mut reply = think(&game, &limit.clone().with_time(budget))?;
            if let Reply::Computer(_, spent) = &mut reply {
                // Time beyond the budget is the machine's delay, and not the search's.
                *spent = (now() - began).min(budget);
            }
            Some(reply)
        })
    }

    /// Starts `expert` thinking on the player's time, if it is their turn and `app` allows that.
    pub fn ponder(&self, app: &App) -> Option<Pondering> {
        let session = self.session();
        let is_expert = matches!(session.settings().level, Level::Expert(_))
            && session.facts().opponent != Opponent::Bot;
        let is_waiting = self.mode() == Mode::AgainstComputer && session.awaits_human();
        if app.ponders && is_expert && is_waiting {
            Some(self.computer.ponder(session.history().clone()))
        } else {
            None
        }
    }

    /// The work of judging the moves of the study's line, unless all have been judged.
    pub fn judge(&self) -> Option<impl FnOnce(&Limit) -> Vec<Judged<G>> + Send + use<G>> {
        let study = self.study()?;
        let mut plies = study.unjudged();
        if plies.is_empty() {
            return None;
        }
        // Only the line that was played has a result.
        let finish = self.session().facts().finishing_line();
        let is_played_line = finish.is_some_and(|end| end.node == study.last_node());
        let result = if is_played_line { self.session().result() } else { None };
        if result.is_some() {
            // The turning point may lie among the moves that were judged before the game ended.
            plies = 0..study.length();
        }
        let endings = self.endings.clone();
        let game = study.game;
        let line = study.line;
        Some(move |limit: &Limit| {
            let judgements = review(&endings, &game, plies.start, result, limit);
            let wanted = judgements.into_iter().take(plies.len());
            wanted.map(|judgement| (line[judgement.ply + 1], judgement)).collect()
        })
    }

    /// Takes in what the work of [`judge`](Self::judge) has found.
    pub fn add_judgements(&mut self, judged: Vec<Judged<G>>) {
        self.judgements.extend(judged);
    }

    /// The search for the saved game that `continue` would open. In a study that was opened, it is
    /// for the player's earlier notes. In a game, it is for the newest other unfinished game.
    pub fn offer_search(&self, app: &App) -> Option<OfferSearch> {
        let folder = app.saver.folder.clone()?;
        if self.source.is_none() {
            return Some(OfferSearch::unfinished(folder, self.file.path(), self.bot.is_some()));
        }
        if self.is_entry() || self.is_explorer() || self.session().facts().kept != Kept::No {
            return None;
        }
        Some(OfferSearch::notes(folder, self.session()))
    }

    /// Takes in what an [`offer_search`](Self::offer_search) has found.
    pub fn set_offer(&mut self, offer: Option<Offer>) {
        // The search finds this very game, if that was first saved while the search ran.
        self.offer = offer.filter(|offer| Some(offer.game.path.as_path()) != self.file.path());
    }

    /// Looks for the saved game that `continue` would open, and waits for the answer.
    pub fn find_offer(&mut self, app: &App) {
        let offer = self.offer_search(app).and_then(OfferSearch::run);
        self.set_offer(offer);
    }
}
