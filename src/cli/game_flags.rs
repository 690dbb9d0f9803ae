//! The flags that choose a game, its rules and its position.

use clap::{Args, ValueEnum, value_parser};
use plyboard::{BoardSize, Captures, Checkers, CheckersRules, Kalah, SetupError};

use crate::game::any::{AnySession, Offered};
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::launch::Usage;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GameName {
    Checkers,
    Kalah,
}

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, ValueEnum)]
enum CaptureRule {
    Optional,
    Forced,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    /// checkers (default) or kalah
    #[arg(long, hide_possible_values = true, ignore_case = true)]
    game: Option<GameName>,
    /// Checkers board: 4 (default), 6 or 8
    #[arg(long, value_name = "N", hide_possible_values = true)]
    size: Option<Size>,
    /// optional (default on 4x4) or forced
    #[arg(long, value_name = "RULE", hide_possible_values = true, ignore_case = true)]
    captures: Option<CaptureRule>,
    /// Moves each before a draw, 1 to 200 (20 on 4x4)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=200))]
    move_limit: Option<u8>,
    /// Kalah: holes a side, 1 to 8 (default 6)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    holes: Option<u8>,
    /// Kalah: beans a hole, 1 to 12 (default 4)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=12), conflicts_with = "position")]
    beans: Option<u8>,
    /// Kalah: capture even opposite an empty hole
    #[arg(long)]
    empty_capture: bool,
    /// Start here, such as B:Wa4,c4:Bb1,d1
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Play these first, such as "B1-C2 A4-B3"
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
}

/// Blames `--position` for an error.
fn bad_position(error: SetupError) -> Usage {
    Usage(format!("--position: {error}"))
}

impl GameFlags {
    /// The game that the flags describe, with `--moves` played and the usual settings. If they
    /// name no game and would fit another one, the error says which.
    pub fn session(&self) -> Result<AnySession, Usage> {
        self.described().map_err(|Usage(why)| {
            let others = [
                ("--size 6", GameFlags { size: Some(Size::Six), ..self.clone() }),
                ("--size 8", GameFlags { size: Some(Size::Eight), ..self.clone() }),
                ("--game kalah", GameFlags { game: Some(GameName::Kalah), ..self.clone() }),
            ];
            let fits = |(flag, other): (&'static str, GameFlags)| {
                (self.size.is_none() && other.described().is_ok()).then_some(flag)
            };
            match others.into_iter().filter_map(fits).collect::<Vec<_>>().join(" or ") {
                flags if flags.is_empty() => Usage(why),
                flags => Usage(format!("{why}\nThat would fit with {flags}.")),
            }
        })
    }

    /// The same, without that advice.
    fn described(&self) -> Result<AnySession, Usage> {
        match self.game.unwrap_or(GameName::Checkers) {
            GameName::Checkers => self.checkers().and_then(|start| self.played_from(start)),
            GameName::Kalah => self.kalah().and_then(|start| self.played_from(start)),
        }
    }

    /// The starting position of checkers.
    fn checkers(&self) -> Result<Checkers, Usage> {
        let foreign = [
            ("--holes", self.holes.is_some()),
            ("--beans", self.beans.is_some()),
            ("--empty-capture", self.empty_capture),
        ];
        refuse(foreign, "checkers; it is for Kalah")?;
        let mut rules = CheckersRules::new(match self.size {
            None | Some(Size::Four) => BoardSize::Four,
            Some(Size::Six) => BoardSize::Six,
            Some(Size::Eight) => BoardSize::Eight,
        });
        rules = rules.with_captures(match self.captures {
            None => rules.captures(),
            Some(CaptureRule::Optional) => Captures::Optional,
            Some(CaptureRule::Forced) => Captures::Forced,
        });
        if let Some(moves) = self.move_limit {
            rules = rules.with_move_limit(moves).map_err(|error| Usage(error.to_string()))?;
        }
        self.position.as_ref().map_or(Ok(Checkers::new(rules)), |fen| {
            Checkers::from_fen(rules, fen).map_err(bad_position)
        })
    }

    /// The starting position of Kalah.
    fn kalah(&self) -> Result<Kalah, Usage> {
        let foreign = [
            ("--size", self.size.is_some()),
            ("--captures", self.captures.is_some()),
            ("--move-limit", self.move_limit.is_some()),
        ];
        refuse(foreign, "Kalah; it is for checkers")?;
        let start = match &self.position {
            Some(text) => text.parse().map_err(bad_position)?,
            None => Kalah::new(self.holes.unwrap_or(6), self.beans.unwrap_or(4))
                .map_err(|error| Usage(error.to_string()))?,
        };
        match self.holes.map(usize::from) {
            Some(holes) if holes != start.holes().len() => Err(Usage(format!(
                "--holes {holes} does not fit --position, which has {}",
                start.holes().len()
            ))),
            _ => Ok(start.with_empty_capture(self.empty_capture)),
        }
    }

    /// A session that has played `--moves` from `start`.
    fn played_from<G: Offered>(&self, start: G) -> Result<AnySession, Usage> {
        let mut session = Session::new(start, Settings::default());
        let words = self
            .moves
            .iter()
            .flat_map(|moves| moves.split(|c: char| c == ',' || c.is_whitespace()));
        for (index, word) in
            words.map(without_move_number).filter(|word| !word.is_empty()).enumerate()
        {
            let played =
                session.read_move(session.record.cursor(), word).and_then(|mv| session.play(mv));
            played.map_err(|why| Usage(format!("--moves, ply {}: {why}", index + 1)))?;
        }
        session.is_helped = self.moves.is_some();
        Ok(G::wrap(session))
    }
}

/// Fails on the first of `flags` that was given, since it belongs to another game.
fn refuse(flags: [(&str, bool); 3], game: &str) -> Result<(), Usage> {
    flags
        .iter()
        .find(|(_, given)| *given)
        .map_or(Ok(()), |(flag, _)| Err(Usage(format!("{flag} does not apply to {game}"))))
}

/// `word` without a leading `12.` or `12...`.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word }
}
