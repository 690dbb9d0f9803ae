//! What a front end is started with.

use std::sync::Arc;

use anyhow::anyhow;
use plyboard::{Level, Side};

use crate::analysis::endings::Endings;
use crate::game::any::{AnySession, each_game};
use crate::game::opponent::{Opponent, RunningBot};
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::study::Source;
use crate::pdn::collection::Collection;
use crate::pdn::replay::ReadGame;
use crate::pdn::result::result_text;
use crate::rules::Playable;
use crate::storage::saver::Saver;
use crate::text::clipped;

/// The command line is wrong, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Everything that the command line decided about playing.
pub struct Launch {
    pub opening: Opening,
    pub saver: Saver,
    pub endings: Endings,
    pub coach: bool,
    /// Whether to mention an unfinished saved game.
    pub remind: bool,
    /// Things to tell the player at the start.
    pub warnings: Vec<String>,
}

/// What the player sees first.
pub enum Opening {
    Play(Box<AnySession>),
    /// A file, and the game to show from it unless the player is to pick one.
    Browse(OpenFile, Option<Box<Opened>>),
}

/// The settings that were given as flags. They overrule those of a saved game.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub level: Option<Level>,
    /// `first`, `second`, or a side's name.
    pub side: Option<String>,
    pub seating: Option<Seating>,
    pub seed: Option<u64>,
    /// Changes to the weights, as text.
    pub weights: Option<String>,
    pub bot: Option<Arc<RunningBot>>,
}

impl Overrides {
    /// Changes the settings of `session`, or says which flag does not fit its game.
    pub fn apply<G: Playable>(&self, session: &mut Session<G>) -> Result<(), Usage> {
        let position = *session.position();
        let [first, second] = Side::BOTH.map(|side| position.side_name(side).to_lowercase());
        let side = match self.side.as_ref().map(|name| name.to_lowercase()) {
            None => None,
            Some(name) if name == "first" || name == first => Some(Side::First),
            Some(name) if name == "second" || name == second => Some(Side::Second),
            Some(name) => {
                let (name, game) = (clipped(&name, 32), position.title());
                return Err(Usage(format!(
                    "--side {name} does not apply to {game}: choose first, second, {first} or {second}"
                )));
            }
        };
        let saved = session.settings();
        session.set_settings(Settings {
            level: self.level.unwrap_or(saved.level),
            seating: self.seating.or(side.map(Seating::Versus)).unwrap_or(saved.seating),
            seed: self.seed.unwrap_or(saved.seed),
        });
        if let Some(text) = &self.weights {
            if session.settings().level == Level::Random {
                return Err(Usage(
                    "--weights does not apply to random, which evaluates nothing".into(),
                ));
            }
            session.set_opponent(Opponent::Weighted(
                text.parse().map_err(|why| Usage(format!("--weights: {why}")))?,
            ));
        } else if self.bot.is_some() {
            session.set_opponent(Opponent::Bot(self.bot.clone()));
        } else if session.opponent.is_bot()
            && (self.level.is_some() || self.seating.is_some() || session.is_copy())
        {
            session.set_opponent(Opponent::Level);
        }
        session.check_opponent().map_err(|why| Usage(why.to_string()))
    }
}

/// A file of games, and how to play on from them.
pub struct OpenFile {
    pub collection: Collection,
    pub overrides: Overrides,
}

/// A game from a file, ready to step through.
pub struct Opened {
    pub session: AnySession,
    pub source: Source,
}

impl OpenFile {
    /// Game `number` as far as it can be read, at the end of its main line.
    pub fn open(&self, number: usize) -> anyhow::Result<Opened> {
        let ReadGame { session, title, result, is_ours, error, warnings, .. } =
            self.collection.game(number)?;
        let mut session = session.ok_or_else(|| anyhow!(error.clone().unwrap_or_default()))?;
        let any_side = each_game!(&mut session, session => {
            let unseated = !is_ours || session.settings().seating == Seating::Watch;
            session.mark_as_copy();
            session.record.go_to(session.record.line_end(NodeId::START));
            self.overrides.apply(session)?;
            unseated && self.overrides.side.is_none() && self.overrides.seating.is_none()
        });
        let title =
            format!("Game {number} ({}) {title}", result_text(result)).trim_end().to_owned();
        let problems = error.into_iter().chain(warnings).collect();
        Ok(Opened { session, source: Source { title, problems, any_side } })
    }
}
