//! Advice counts as help in every game that it could be about, and not only in the one on show.
//!
//! A game that lies beneath a study hears of the advice from its front end. A game that was left
//! for another is only on disk, and this file marks it there.

use std::collections::HashMap;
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
    /// The positions that it is about, as text.
    positions: Vec<String>,
}

impl Advice {
    /// Advice about these `positions`, of which there is at least one.
    pub fn about<G: Playable>(positions: &[G]) -> Advice {
        let game = positions[0].kind();
        Advice { game, positions: positions.iter().map(G::to_string).collect() }
    }
}

/// The rated games of this run that are unfinished and unaided, by the files that they are in.
#[derive(Default)]
pub struct UnaidedGames {
    /// Each file's game, and the position in which that stands.
    waiting: HashMap<PathBuf, (GameKind, String)>,
}

impl UnaidedGames {
    /// Takes note of how the game of `session` stands, now that it has been saved at `path`.
    pub fn update<G: Playable>(&mut self, path: &Path, session: &Session<G>) {
        let is_at_stake = session.is_rated() && session.result().is_none();
        if is_at_stake && !session.facts().is_helped {
            let position = session.position();
            self.waiting.insert(path.into(), (position.kind(), position.to_string()));
        } else {
            self.waiting.remove(path);
        }
    }

    /// Saves as helped each game that stands in a position of `advice`. Returns what to tell the player.
    pub fn count_help(&mut self, advice: &Advice, saver: &Saver) -> Vec<String> {
        let mut messages = Vec::new();
        let advised = self.waiting.extract_if(|_, (game, position)| {
            *game == advice.game && advice.positions.contains(position)
        });
        for (path, _) in advised {
            // A file that has since been removed or damaged holds no game to mark.
            let Ok(Resumable { path, text, session }) = Resumable::read(&path) else { continue };
            let mut file = saver.without_recording().saved_game(path, text);
            messages
                .push("Your unfinished game stands here too, so it now counts as helped.".into());
            each_game!(session, mut session => {
                session.take_help();
                file.save(&session, &mut messages);
            });
        }
        messages
    }
}
