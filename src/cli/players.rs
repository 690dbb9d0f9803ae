//! A PLAYER of the command line: a level, a level with its own weights, or another program.

use std::fmt;
use std::str::FromStr;
use std::sync::mpsc::Sender;
use std::time::Duration;

use plyboard::{Level, Player, SetupError, Weights};

use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::bot::command::BotCommand;
use crate::bot::{Bot, BotError};
use crate::rules::Playable;
use crate::text::printable;

/// A player as it was named. Weights stay text until the game is known.
#[derive(Clone, Debug)]
pub enum PlayerSpec {
    Computer { level: Level, weights: Option<String> },
    Bot(BotCommand),
}

/// Why some text names no player.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("{0}; another program is written cmd:COMMAND")]
    Level(#[from] SetupError),
    #[error("random evaluates nothing, so it takes no weights")]
    Unweighted,
    #[error(transparent)]
    Bot(#[from] BotError),
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    /// Reads `hard`, `4:king=20,mobility=-10`, `mcts:playouts=200` or `cmd:python3 bot.py`.
    fn from_str(text: &str) -> Result<Self, SpecError> {
        match text.split_once(':') {
            None => Ok(PlayerSpec::Computer { level: text.parse()?, weights: None }),
            Some(("cmd", command)) => Ok(PlayerSpec::Bot(command.parse()?)),
            Some((name, _)) if name.eq_ignore_ascii_case("mcts") => {
                Ok(PlayerSpec::Computer { level: text.parse()?, weights: None })
            }
            Some((level, weights)) => match level.parse()? {
                Level::Random => Err(SpecError::Unweighted),
                level => Ok(PlayerSpec::Computer { level, weights: Some(weights.into()) }),
            },
        }
    }
}

impl fmt::Display for PlayerSpec {
    /// Writes the player's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PlayerSpec::Computer { level, weights: None } => level.fmt(f),
            PlayerSpec::Computer { level, weights: Some(weights) } => {
                write!(f, "{level}:{}", printable(weights))
            }
            PlayerSpec::Bot(command) => write!(f, "cmd:{command}"),
        }
    }
}

impl PlayerSpec {
    /// Whether it plays by the clock.
    pub fn is_timed(&self) -> bool {
        matches!(self, PlayerSpec::Bot(_) | PlayerSpec::Computer { level: Level::Expert(_), .. })
    }

    /// This player, with `time` for each move if it is `expert`.
    pub fn with_time(&self, time: Option<Duration>) -> PlayerSpec {
        match (self.clone(), time) {
            (PlayerSpec::Computer { level: Level::Expert(_), weights }, Some(time)) => {
                PlayerSpec::Computer { level: Level::Expert(time), weights }
            }
            (player, _) => player,
        }
    }

    /// The player, ready to play from `start`. A bot is started, and given `time` for each move.
    /// Its crashes go to `notices`.
    pub fn start<G: Playable>(
        &self,
        start: &G,
        time: Option<Duration>,
        endings: &Endings,
        notices: Sender<String>,
    ) -> anyhow::Result<Box<dyn Player<G>>> {
        Ok(match self.with_time(time) {
            PlayerSpec::Bot(command) => {
                Box::new(Bot::start(command, time.unwrap_or(Bot::TIME), notices)?)
            }
            PlayerSpec::Computer { level, weights: None } => {
                Box::new(endings.computer(level, start))
            }
            PlayerSpec::Computer { level, weights: Some(weights) } => {
                let weights: Weights<G> =
                    weights.parse().map_err(|why| Usage(format!("{self}: {why}")))?;
                Box::new(endings.computer(level, start).with_evaluator(weights))
            }
        })
    }
}
