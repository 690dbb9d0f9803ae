//! The flags that choose a game, its rules and its position.

use clap::{Args, value_parser};
use plyboard::{Checkers, History, Kalah};

use crate::app::Usage;
use crate::game::command::play_moves;
use crate::pdn::collection::Collection;
use crate::rules::Playable;
use crate::rules::any::{Any, each_game, map_game};
use crate::rules::options::{GameKind, Rules};

/// A game of any kind, from its start.
type AnyHistory = Any<History<Checkers>, History<Kalah>>;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    /// checkers (default) or kalah
    #[arg(long, value_parser = ["checkers", "kalah"], hide_possible_values = true, ignore_case = true)]
    game: Option<String>,
    /// Checkers board: 4 (default), 6 or 8
    #[arg(long, value_name = "N", value_parser = ["4", "6", "8"], hide_possible_values = true)]
    size: Option<String>,
    /// optional (default on 4x4) or forced
    #[arg(long, value_name = "RULE", value_parser = ["optional", "forced"], hide_possible_values = true, ignore_case = true)]
    captures: Option<String>,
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
    pub moves: Option<String>,
}

impl GameFlags {
    /// The game that the flags describe, with `--moves` played. If they name no game and would fit
    /// another one, the error says which.
    pub fn game(&self) -> Result<AnyHistory, Usage> {
        self.described().map_err(|Usage(why)| {
            let others = [
                ("--size 6", GameFlags { size: Some("6".into()), ..self.clone() }),
                ("--size 8", GameFlags { size: Some("8".into()), ..self.clone() }),
                ("--game kalah", GameFlags { game: Some("kalah".into()), ..self.clone() }),
            ];
            let fitting =
                others.iter().filter(|(_, other)| self.size.is_none() && other.described().is_ok());
            match fitting.map(|&(flag, _)| flag).collect::<Vec<_>>().join(" or ") {
                flags if flags.is_empty() => Usage(why),
                flags => Usage(format!("{why}\nThat would fit with {flags}.")),
            }
        })
    }

    /// Like [`game`](Self::game), but flags that name no game mean the first of `games` that they fit.
    pub fn game_of(&self, games: &Collection) -> Result<AnyHistory, Usage> {
        if self.game.is_some() || self.size.is_some() {
            return self.game();
        }
        let (mut tried, mut first_error) = (Vec::new(), None);
        for rules in games
            .games()
            .filter_map(|game| Some(each_game!(game.session?, it => it.position().game_rules())))
        {
            if !tried.contains(&rules) {
                tried.push(rules);
                match self.under(rules) {
                    Ok(game) => return Ok(game),
                    Err(why) => first_error = first_error.or(Some(why)),
                }
            }
        }
        first_error.map_or_else(|| self.game(), Err)
    }

    /// The game that the flags describe, or what is wrong with them.
    fn described(&self) -> Result<AnyHistory, Usage> {
        let is_kalah = self.game.as_ref().is_some_and(|game| game.eq_ignore_ascii_case("kalah"));
        let board = self.size.as_deref().and_then(GameKind::of_width);
        if is_kalah && board.is_some() {
            return Err(Usage("--size does not apply to Kalah; it is for checkers".into()));
        }
        self.under(Rules::usual(if is_kalah {
            GameKind::Kalah
        } else {
            board.unwrap_or(GameKind::ALL[0])
        }))
    }

    /// The game under `rules`, as the flags change them.
    fn under(&self, rules: Rules) -> Result<AnyHistory, Usage> {
        let options = serde_json::json!({
            "captures": self.captures, "move_limit": self.move_limit, "holes": self.holes,
            "beans": self.beans, "empty_capture": self.empty_capture.then_some(true),
        });
        let given = options.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        let foreign = given.map(|(name, _)| &**name).find(|name| rules.get(name).is_none());
        if let Some(name) = foreign {
            let game = if rules.kind() == GameKind::Kalah {
                "Kalah; it is for checkers"
            } else {
                "checkers; it is for Kalah"
            };
            return Err(Usage(format!("--{} does not apply to {game}", name.replace('_', "-"))));
        }
        let rules = rules.with_all(&options).map_err(|why| Usage(format!("{why:#}")))?;
        Ok(map_game!(rules.start(), usual => self.played_from(usual)?))
    }

    /// The game that has played `--moves` from `--position`, or else from the `usual` start.
    fn played_from<G: Playable>(&self, usual: G) -> Result<History<G>, Usage> {
        let start = self.position.as_ref().map_or(Ok(usual), |text| usual.read(text));
        let mut game = History::new(start.map_err(|why| Usage(format!("--position: {why}")))?);
        if let Some((holes, has)) = self.holes.zip(game.position().game_rules().get("holes"))
            && has != holes
        {
            return Err(Usage(format!("--holes {holes} does not fit --position, which has {has}")));
        }
        match play_moves(&mut game, self.moves.as_deref().unwrap_or_default()) {
            Ok(()) => Ok(game),
            Err(why) => Err(Usage(format!("--moves, ply {}: {why}", game.moves().len() + 1))),
        }
    }
}
