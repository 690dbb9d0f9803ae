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

/// A player as the command line describes it. Weights stay as text until the game is known.
#[derive(Clone, Debug)]
pub enum PlayerSpec {
    Computer { level: Level, weights: Option<String> },
    Bot(BotCommand),
}

/// Why some text does not describe a player.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("{0}. For another program, write cmd:COMMAND")]
    Level(#[from] SetupError),
    #[error("the level random does not evaluate positions, so it takes no weights")]
    WeightsForRandom,
    #[error(transparent)]
    Bot(#[from] BotError),
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    /// Reads a player such as `hard`, `4:king=20,mobility=-10`, `mcts:playouts=200` or
    /// `cmd:python3 bot.py`.
    fn from_str(text: &str) -> Result<Self, SpecError> {
        let Some((name, after_colon)) = text.split_once(':') else {
            return Ok(PlayerSpec::Computer { level: text.parse()?, weights: None });
        };
        if name == "cmd" {
            return Ok(PlayerSpec::Bot(after_colon.parse()?));
        }
        if name.eq_ignore_ascii_case("mcts") {
            // What follows the colon here is part of the level, and not a list of weights.
            return Ok(PlayerSpec::Computer { level: text.parse()?, weights: None });
        }
        let level = name.parse()?;
        if level == Level::Random {
            return Err(SpecError::WeightsForRandom);
        }
        Ok(PlayerSpec::Computer { level, weights: Some(after_colon.into()) })
    }
}

impl fmt::Display for PlayerSpec {
    /// Writes the player's name, such as `hard` or `cmd:python3 bot.py`.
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
    /// Whether this player is given a time for each move. Only `expert` and bots are.
    pub fn is_timed(&self) -> bool {
        matches!(self, PlayerSpec::Bot(_) | PlayerSpec::Computer { level: Level::Expert(_), .. })
    }

    /// A copy of this player. If it is `expert` and a `time` is given, the copy has that time for each move.
    pub fn with_time(&self, time: Option<Duration>) -> PlayerSpec {
        if let PlayerSpec::Computer { level: Level::Expert(_), weights } = self
            && let Some(time) = time
        {
            PlayerSpec::Computer { level: Level::Expert(time), weights: weights.clone() }
        } else {
            self.clone()
        }
    }

    /// Makes this player ready to play from the position `start`, with any `time` for each move.
    /// A bot's program is started, and its crashes are reported to `notices`.
    pub fn start<G: Playable>(
        &self,
        start: &G,
        time: Option<Duration>,
        endings: &Endings,
        notices: Sender<String>,
    ) -> anyhow::Result<Box<dyn Player<G>>> {
        match self.with_time(time) {
            PlayerSpec::Bot(command) => {
                let bot = Bot::start(command, time.unwrap_or(Bot::TIME), notices)?;
                Ok(Box::new(bot))
            }
            PlayerSpec::Computer { level, weights: None } => {
                Ok(Box::new(endings.computer(level, start)))
            }
            PlayerSpec::Computer { level, weights: Some(text) } => {
                let weights: Weights<G> =
                    text.parse().map_err(|why| Usage(format!("{self}: {why}")))?;
                Ok(Box::new(endings.computer(level, start).with_evaluator(weights)))
            }
        }
    }
}
