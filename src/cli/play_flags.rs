//! The flags that say who plays a game, and where it is saved.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use plyboard::Level;

use super::game_flags::NOT_FOR_FILES;
use super::values::{NamedLevel, millis, plies, positive, threads};
use crate::app::Usage;
use crate::app::overrides::Overrides;
use crate::bot::command::BotCommand;
use crate::game::clock::TimeControl;
use crate::game::settings::{Pairing, Seating};

/// The heading in `--help` of the flags for saved games.
const SAVED_GAMES: &str = "Saved games";

// The group `source` is `--resume` and `--open`.
#[derive(Args)]
#[command(next_help_heading = "Play")]
pub struct PlayFlags {
    /// The computer's level: random, easy, medium, hard, expert, or mcts (Monte Carlo) [default: medium, or on the full screen of 4x4 your last choice, at first --strength auto]
    #[arg(long, value_parser = NamedLevel, hide_possible_values = true, ignore_case = true)]
    #[arg(conflicts_with = "depth")]
    level: Option<Level>,
    /// Instead of a level, a strength from 1 to 10, or auto to match your rating
    #[arg(long, value_name = "N", value_parser = Pairing::strength)]
    #[arg(conflicts_with_all = ["level", "depth", "time", "bot", "two_player"])]
    strength: Option<Pairing>,
    /// Instead of a level, search this many plies (single moves) ahead, 1 to 64
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Play against expert, and give it this many milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = millis())]
    pub time: Option<Duration>,
    /// How many threads expert thinks on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<usize>,
    /// Make expert search from its first move, without its opening book
    #[arg(long)]
    pub no_book: bool,
    /// Change how the computer scores a position, as in king=20,mobility=-10
    #[arg(long, value_name = "LIST", conflicts_with = "two_player")]
    weights: Option<String>,
    /// Play against another program, such as "python3 bot.py". --time sets its time for a move
    #[arg(long, value_name = "COMMAND")]
    #[arg(conflicts_with_all = ["level", "depth", "weights", "two_player", "watch"])]
    pub bot: Option<BotCommand>,
    /// Your side: first (default), second, or a side's name, such as red
    #[arg(long, conflicts_with_all = ["two_player", "watch"])]
    side: Option<String>,
    /// Play against another person at this keyboard
    #[arg(long, conflicts_with = "watch")]
    two_player: bool,
    /// Watch the computer play against itself
    #[arg(long)]
    watch: bool,
    /// Fix the computer's random choices: the same seed and moves give the same game, unless expert runs out of time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from a fair opening picked at random, or from the one that --moves gives
    #[arg(long, conflicts_with = "source")]
    pub ballot: bool,
    /// Play with clocks: 5+3 gives each side 5 minutes, and 3 more seconds each turn
    #[arg(long, value_name = "M+S", conflicts_with_all = ["source", "bot"])]
    pub clock: Option<TimeControl>,
    /// Start with the value of every move shown
    #[arg(long)]
    pub coach: bool,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    pub plain: bool,
    /// Continue your newest unfinished game
    #[arg(long, help_heading = SAVED_GAMES, group = "source")]
    #[arg(conflicts_with = "rules", conflicts_with_all = NOT_FOR_FILES)]
    pub resume: bool,
    /// Open one or more game files (PDN), to step through a game or play on from it
    #[arg(long, help_heading = SAVED_GAMES, value_name = "FILE", num_args = 1..)]
    #[arg(group = "source", conflicts_with_all = NOT_FOR_FILES)]
    pub open: Vec<PathBuf>,
    /// Which game to open or resume, by its number in `plyboard games`
    #[arg(long, help_heading = SAVED_GAMES, value_name = "N", value_parser = positive())]
    #[arg(requires = "source")]
    pub number: Option<usize>,
    /// Also record the game in this new file
    #[arg(long, help_heading = SAVED_GAMES, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Do not keep the game among your saved games
    #[arg(long, help_heading = SAVED_GAMES)]
    pub no_save: bool,
}

impl PlayFlags {
    /// The settings that these flags ask for, which overrule those of a saved game.
    pub fn overrides(&self) -> Result<Overrides, Usage> {
        if let Some(level) = self.level
            && level != Level::EXPERT
            && self.time.is_some()
        {
            let why = format!("--time does not apply to --level {level}; only expert is timed");
            return Err(Usage(why));
        }
        Ok(Overrides {
            level: self.pairing(),
            side: self.side.clone(),
            seating: self.seating(),
            seed: self.game_seed(),
            weights: self.weights.clone(),
            has_bot: self.bot.is_some(),
        })
    }

    /// How strongly the computer is to play, if a flag says so.
    fn pairing(&self) -> Option<Pairing> {
        if let Some(time) = self.time {
            Some(Pairing::At(Level::Expert(time)))
        } else if let Some(depth) = self.depth {
            Some(Pairing::At(Level::Depth(depth)))
        } else if let Some(level) = self.level {
            Some(Pairing::At(level))
        } else {
            self.strength
        }
    }

    /// Who is to play, if a flag says that it is not one person against the computer.
    fn seating(&self) -> Option<Seating> {
        if self.watch {
            Some(Seating::Watch)
        } else if self.two_player {
            Some(Seating::TwoPlayer)
        } else {
            None
        }
    }

    /// The seed of `--seed`, or else a random one. A resumed game gets none, and so keeps its own.
    fn game_seed(&self) -> Option<u64> {
        if self.seed.is_some() || self.resume { self.seed } else { Some(rand::random()) }
    }

    /// Whether these flags give a seed, so that the game should come out the same each time.
    pub fn is_seeded(&self) -> bool {
        self.seed.is_some()
    }

    /// Whether these flags ask for an ordinary game: one person against the computer with its usual
    /// weights, and with no seed that should make the game repeat.
    pub fn is_ordinary_game(&self) -> bool {
        self.seating().is_none()
            && self.bot.is_none()
            && self.weights.is_none()
            && !self.is_seeded()
    }
}
