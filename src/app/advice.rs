//! Advice counts as help in every game that it could be about, and not only in the one on show.
//!
//! - A game that lies beneath a study hears of the advice from its front end.
//! - A game that this run has left is only on disk, and this file marks it there.
//! - A game from an earlier run is checked against all of this run's advice when it is opened.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::game::session::Session;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::GameKind;
use crate::storage::folder::Resumable;
use crate::storage::saver::Saver;

/// Advice that the player has been shown.
pub struct Advice {
    /// The game that it is about, whatever the rules.
    pub game: GameKind,
    scope: Scope,
}

impl Advice {
    /// Advice about these `positions`, of which there is at least one.
    pub fn about<G: Playable>(positions: &[G]) -> Advice {
        let scope = Scope { positions: as_text(positions), roots: HashSet::new() };
        Advice { game: positions[0].kind(), scope }
    }

    /// The same advice, with the search trees that grow from `roots`.
    pub fn with_trees<G: Playable>(mut self, roots: &[G]) -> Advice {
        self.scope.roots = as_text(roots);
        self
    }
}

/// The positions that some advice is about, as text.
#[derive(Default)]
struct Scope {
    positions: HashSet<String>,
    /// The roots of search trees. A tree can be walked down, so it is also about all that follows them.
    roots: HashSet<String>,
}

impl Scope {
    /// Whether the advice tells of a game that has gone through the positions of `line`.
    fn covers(&self, line: &[String]) -> bool {
        let stands_there = line.last().is_some_and(|last| self.positions.contains(last));
        stands_there || line.iter().any(|position| self.roots.contains(position))
    }
}

/// Each of `positions` as text, which tells positions of different games apart too.
fn as_text<G: Playable, Texts: FromIterator<String>>(positions: &[G]) -> Texts {
    positions.iter().map(G::to_string).collect()
}

/// The saved games whose rating advice could still cost.
#[derive(Default)]
pub struct UnaidedGames {
    /// For each file that this run has saved such a game in, the positions of that game so far.
    waiting: HashMap<PathBuf, Vec<String>>,
    /// What all the advice of this run has been about.
    advised: Scope,
}

impl UnaidedGames {
    /// Takes note of how the game of `session` stands, now that it has been saved at `path`.
    pub fn update<G: Playable>(&mut self, path: &Path, session: &Session<G>) {
        if session.is_at_stake() {
            self.waiting.insert(path.into(), as_text(session.history().positions()));
        } else {
            self.waiting.remove(path);
        }
    }

    /// Whether an earlier run saved the game of `session` at `path`, and this run has given advice on it.
    pub fn was_advised<G: Playable>(&self, path: &Path, session: &Session<G>) -> bool {
        let line: Vec<String> = as_text(session.history().positions());
        session.is_at_stake() && !self.waiting.contains_key(path) && self.advised.covers(&line)
    }

    /// Saves as helped each game that `advice` is about. Returns what to tell the player.
    pub fn count_help(&mut self, advice: &Advice, saver: &Saver) -> Vec<String> {
        self.advised.positions.extend(advice.scope.positions.iter().cloned());
        self.advised.roots.extend(advice.scope.roots.iter().cloned());
        let mut messages = Vec::new();
        for (path, _) in self.waiting.extract_if(|_, line| advice.scope.covers(line)) {
            // A file that has since been removed or damaged holds no game to mark.
            let Ok(Resumable { path, text, session }) = Resumable::read(&path) else { continue };
            let mut file = saver.without_recording().saved_game(path, text);
            messages.push("Your unfinished game came here too, so it now counts as helped.".into());
            each_game!(session, mut session => {
                session.take_help();
                file.save(&session, &mut messages);
            });
        }
        messages
    }
}
