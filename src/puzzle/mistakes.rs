//! The player's own mistakes, found in their saved games and set as puzzles.

use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use plyboard::{History, Limit};

use super::problem::{Kind, Problem};
use super::progress::{Ledger, OwnMistake, Progress};
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::analysis::review::review;
use crate::analysis::value::Value;
use crate::game::session::{AnySession, Session};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::clipped;

/// The player's finished games, the newest first, each after a name that tells it from the others.
pub type OwnGames = Box<dyn Iterator<Item = (String, AnySession)> + Send>;

/// The mistakes that the review finds by the player of `session`. A puzzle knows nothing of the
/// moves before it, so those that are mistakes only in their light are left out.
fn mistakes_in<G: Playable>(
    session: &Session<G>,
    endings: &Endings,
    limit: &Limit,
) -> Vec<OwnMistake> {
    let Some((end, _)) = session.facts().finish else { return Vec::new() };
    let (game, settings) = (session.record().history_to(end.node), session.settings());
    let mut analyst = Analyst::new(endings, &game, limit);
    let notes = review(endings, &game, session.facts().opening, None, limit).into_iter().rev();
    let own = notes.filter(|note| note.is_mistake() && settings.is_human(note.position.turn()));
    own.filter(|it| analyst.refute(&History::new(it.position.restarted()), it.played.0).is_some())
        .map(|note| OwnMistake {
            position: note.position.to_string(),
            rules: note.position.game_rules().to_string(),
            date: session.record().tag("Date").unwrap_or_default().into(),
        })
        .collect()
}

/// The player's mistakes under one set of rules. Another thread keeps one find ahead.
pub struct Mistakes<G: Playable> {
    origin: G,
    endings: Endings,
    /// Some games that have been looked through, and the mistakes of the last of them.
    finds: Receiver<(Vec<String>, Vec<OwnMistake>)>,
    limit: Limit,
}

impl<G: Playable> Mistakes<G> {
    /// Starts on the first `most` of `games` that are under the rules of `origin` and new to `progress`.
    pub fn new(
        origin: G,
        games: OwnGames,
        most: usize,
        progress: &Progress,
        endings: &Endings,
    ) -> Self {
        let ((sender, finds), limit) = (sync_channel(0), Limit::default());
        let (reviewed, own_endings, own_limit) =
            (progress.reviewed.clone(), endings.clone(), limit.clone());
        thread::spawn(move || {
            let games = games.take_while(|_| !own_limit.is_over()).filter(|(name, game)| {
                let rules = each_game!(game, session => session.position().game_rules());
                !reviewed.contains(name) && rules == origin.game_rules()
            });
            let mut names = Vec::new();
            for (name, game) in games.take(most) {
                names.push(name);
                let found =
                    each_game!(&game, session => mistakes_in(session, &own_endings, &own_limit));
                if !found.is_empty() {
                    sender.send((std::mem::take(&mut names), found))?;
                }
            }
            sender.send((names, Vec::new()))
        });
        Mistakes { origin, endings: endings.clone(), finds, limit }
    }

    /// The positions and days of the mistakes of `progress` that are under these rules, in order.
    fn due<'a>(&self, progress: &'a Progress) -> impl Iterator<Item = (G, &'a str)> {
        let own =
            progress.mistakes.iter().filter(|it| it.rules == self.origin.game_rules().to_string());
        own.filter_map(|it| Some((self.origin.read(&it.position).ok()?, &*it.date)))
    }

    /// The next mistake as a puzzle, after any new find has joined the `ledger`. If it `is_patient`, it
    /// waits for one sooner than set a recent puzzle again.
    pub fn next(&self, ledger: &mut Ledger, is_patient: bool) -> Option<Problem<G>> {
        let is_recent = |progress: &Progress, position: &G| {
            progress
                .recent
                .iter()
                .rev()
                .take(3)
                .any(|line| line.first() == Some(&position.to_string()))
        };
        let mut take_find = || {
            let waits = is_patient
                && self.due(&ledger.progress).all(|it| is_recent(&ledger.progress, &it.0));
            let (names, found) =
                if waits { self.finds.recv().ok()? } else { self.finds.try_recv().ok()? };
            // What cannot be stored is found again, and the next result tells of the failure.
            let _ = (!names.is_empty()).then(|| {
                ledger.change(&|progress| {
                    progress.reviewed.extend(names.clone());
                    for mistake in &found {
                        progress.mistakes.retain(|old| {
                            (&old.position, &old.rules) != (&mistake.position, &mistake.rules)
                        });
                        progress.mistakes.insert(0, mistake.clone());
                    }
                })
            });
            waits.then_some(())
        };
        while take_find().is_some() {}
        let (position, date) = self.due(&ledger.progress).next()?;
        let game = History::new(position);
        let (best, value) =
            *Analyst::new(&self.endings, &game, &self.limit).advise(&game).first()?;
        let proof = if let Value::Exact(exact) = value { Some(exact) } else { None };
        let doubt = if proof.is_some() { "" } else { ", as the engine judges" };
        let task = format!(
            "You went wrong here on {}{doubt}. Find a better move for {}.",
            clipped(date, 10),
            position.mover()
        );
        Some(Problem { proof, ..Problem::new(Kind::Mistakes, task, position, &[best]) })
    }
}

impl<G: Playable> Drop for Mistakes<G> {
    /// Stops the other thread.
    fn drop(&mut self) {
        self.limit.stop();
    }
}
