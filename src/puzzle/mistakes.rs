//! The player's own mistakes, found in their saved games and set as puzzles.
//!
//! Reviewing games is slow, so another thread does it while the player solves puzzles. It hands over
//! the mistakes of one game at a time, and they join the queue in the player's progress.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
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

/// A mistake is too fresh to set again if it was one of this many latest puzzles.
const FRESH: usize = 3;

/// The player's finished games, the newest first, each with a checksum that tells it from the others.
pub type OwnGames = Box<dyn Iterator<Item = (String, AnySession)> + Send>;

/// What the reviewing thread hands over.
#[derive(Default)]
struct Findings {
    /// The checksums of the games that it has reviewed since it last handed anything over.
    reviewed: Vec<String>,
    /// The player's mistakes in those games.
    mistakes: Vec<OwnMistake>,
}

/// The supply of the player's mistakes under one set of rules.
pub struct Mistakes<G: Playable> {
    /// A position under those rules.
    origin: G,
    endings: Endings,
    findings: Receiver<Findings>,
    /// Stopping this ends the reviewing thread.
    limit: Limit,
}

impl<G: Playable> Mistakes<G> {
    /// Starts a thread that reviews up to `most_games` of `games`. It passes over those that are not
    /// under the rules of `origin`, and those that `progress` says have been reviewed.
    pub fn new(
        origin: G,
        games: OwnGames,
        most_games: usize,
        progress: &Progress,
        endings: &Endings,
    ) -> Self {
        // The channel holds nothing, so the thread waits with each find until it is taken.
        let (sender, findings) = sync_channel(0);
        let limit = Limit::default();
        let supply = Mistakes { origin, endings: endings.clone(), findings, limit: limit.clone() };

        let reviewed = progress.reviewed.clone();
        let endings = endings.clone();
        thread::spawn(move || {
            let games = games.take_while(|_| !limit.is_over());
            let new_games = games.filter(|(checksum, game)| {
                let rules = each_game!(game, session => session.position().game_rules());
                rules == origin.game_rules() && !reviewed.contains(checksum)
            });
            review_games(new_games.take(most_games), &sender, &endings, &limit);
        });
        supply
    }

    /// The next mistake as a puzzle, if one has been found by now.
    pub fn next_if_ready(&self, ledger: &mut Ledger) -> Option<Problem<G>> {
        if let Ok(findings) = self.findings.try_recv() {
            add_findings(&findings, ledger);
        }
        let queue = self.queue(&ledger.progress);
        queue.into_iter().find_map(|(position, mistake)| self.problem(position, mistake))
    }

    /// The next mistake as a puzzle, if there is any. It waits for more games to be reviewed rather
    /// than set a mistake again that the player has only just seen.
    pub fn wait_for_next(&self, ledger: &mut Ledger) -> Option<Problem<G>> {
        while self.has_only_fresh_mistakes(&ledger.progress)
            && let Ok(findings) = self.findings.recv()
        {
            add_findings(&findings, ledger);
        }
        self.next_if_ready(ledger)
    }

    /// The mistakes in `progress` that are under these rules, each with its position, the next first.
    fn queue<'a>(&self, progress: &'a Progress) -> Vec<(G, &'a OwnMistake)> {
        let rules = self.origin.game_rules().to_string();
        let mut queue = Vec::new();
        for mistake in &progress.mistakes {
            if mistake.rules == rules
                && let Ok(position) = self.origin.read(&mistake.position)
            {
                queue.push((position, mistake));
            }
        }
        queue
    }

    /// Whether every mistake in the queue of `progress` was one of the last few puzzles.
    fn has_only_fresh_mistakes(&self, progress: &Progress) -> bool {
        // A puzzle's first fingerprint is its position.
        let latest_puzzles = progress.recent.iter().rev().take(FRESH);
        let fresh: Vec<&String> = latest_puzzles.filter_map(|texts| texts.first()).collect();
        self.queue(progress).iter().all(|(position, _)| fresh.contains(&&position.to_string()))
    }

    /// The puzzle of a `mistake` that was made in `position`. There is none if the analyst now finds
    /// no better move, as may happen once it has larger endgame tables.
    fn problem(&self, position: G, mistake: &OwnMistake) -> Option<Problem<G>> {
        let game = History::new(position);
        let advice = Analyst::new(&self.endings, &game, &self.limit).advise(&game);
        let &(best, value) = advice.first()?;
        let played = position.parse_move(&mistake.played).ok();
        if played == Some(best) {
            return None;
        }
        let proof = if let Value::Exact(exact) = value { Some(exact) } else { None };
        let claim = if proof.is_some() { "You went" } else { "The computer thinks that you went" };
        let date = clipped(&mistake.date, 10);
        let task =
            format!("{claim} wrong here on {date}. Find a better move for {}.", position.mover());
        let problem = Problem::new(Kind::Mistakes, task, position, &[best]);
        Some(Problem { mistake: played, proof, ..problem })
    }
}

impl<G: Playable> Drop for Mistakes<G> {
    /// Stops the thread that is reviewing games.
    fn drop(&mut self) {
        self.limit.stop();
    }
}

/// Puts the mistakes of `findings` at the front of the queue in `ledger`, and notes their games as
/// reviewed.
fn add_findings(findings: &Findings, ledger: &mut Ledger) {
    if findings.reviewed.is_empty() {
        return;
    }
    // If this cannot be stored, a later run finds it again. The player hears of the failure when
    // the result of a puzzle cannot be stored either.
    let _ = ledger.change(&|progress| {
        progress.reviewed.extend(findings.reviewed.clone());
        for new in &findings.mistakes {
            progress.mistakes.retain(|old| old.position != new.position || old.rules != new.rules);
            progress.mistakes.insert(0, new.clone());
        }
    });
}

/// Reviews `games` in turn, and sends the findings after each that has a mistake, and after the last.
fn review_games(
    games: impl Iterator<Item = (String, AnySession)>,
    sender: &SyncSender<Findings>,
    endings: &Endings,
    limit: &Limit,
) {
    let mut findings = Findings::default();
    for (checksum, game) in games {
        findings.reviewed.push(checksum);
        findings.mistakes = each_game!(&game, session => mistakes_in(session, endings, limit));
        if !findings.mistakes.is_empty() {
            if sender.send(findings).is_err() {
                // The series has ended, and nobody is listening.
                return;
            }
            findings = Findings::default();
        }
    }
    let _ = sender.send(findings);
}

/// The mistakes that the player made in the finished game of `session`, the last first.
fn mistakes_in<G: Playable>(
    session: &Session<G>,
    endings: &Endings,
    limit: &Limit,
) -> Vec<OwnMistake> {
    let Some(end) = session.facts().finishing_line() else { return Vec::new() };
    let game = session.record().history_to(end.node);
    let judgements = review(endings, &game, session.facts().opening, None, limit);
    let mut mistakes = Vec::new();
    for judgement in judgements.into_iter().rev() {
        let position = judgement.position;
        if !judgement.is_mistake() || !session.settings().is_human(position.turn()) {
            continue;
        }
        // The move has to be a mistake to the puzzle's judge too. That is a new analyst, who knows
        // nothing of the earlier moves, and so nothing of a repetition or the move limit.
        let (played, _) = judgement.played;
        let puzzle = History::new(position.restarted());
        if Analyst::new(endings, &puzzle, limit).refute(&puzzle, played).is_some() {
            mistakes.push(OwnMistake {
                position: position.to_string(),
                rules: position.game_rules().to_string(),
                date: session.record().tag("Date").unwrap_or_default().into(),
                played: position.write_move(played),
            });
        }
    }
    mistakes
}
