//! The flags that choose a game, its rules and its position.

use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use plyboard::{History, Variant};
use serde_json::{Map, Value};

use super::values::variant;
use crate::app::Usage;
use crate::game::typed_moves::play_moves;
use crate::pdn::find::Selection;
use crate::rules::Playable;
use crate::rules::any::{any_game, each_game, map_game};
use crate::rules::catalog::{GAMES, game_with_key};
use crate::rules::offer::{GameInfo, MOVE_LIMIT, VARIANT};
use crate::rules::options::{GameKind, Rules};
use crate::text::listed;

/// A game of any kind, from its start.
type AnyHistory = any_game!(History);

/// The flags that cannot go with a game from a file. That is all but `--rules`.
pub const NOT_FOR_FILES: [&str; 12] = [
    "game",
    "size",
    "captures",
    "flying_kings",
    "backward_captures",
    "giveaway",
    "move_limit",
    "holes",
    "beans",
    "empty_capture",
    "position",
    "moves",
];

// A rule option has a field here, a name in the list above, and a row in `given_options` below.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    #[arg(long, help = game_help(), value_parser = game_keys(), hide_possible_values = true, ignore_case = true)]
    game: Option<String>,
    /// Checkers: the width of the board, 4 (default), 6 or 8
    #[arg(long, value_name = "N", value_parser = ["4", "6", "8"], hide_possible_values = true)]
    size: Option<String>,
    /// Checkers: english, pool, russian or brazilian, on 8x8 unless --size is given. With a file, the rules of its games that name none
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true)]
    pub rules: Option<Variant>,
    /// Checkers: whether captures are optional (default on 4x4), forced, or forced and the longest
    #[arg(long, value_name = "RULE", value_parser = ["optional", "forced", "longest"], hide_possible_values = true, ignore_case = true)]
    captures: Option<String>,
    /// Checkers: kings move and capture at any distance
    #[arg(long)]
    flying_kings: bool,
    /// Checkers: men also capture backward
    #[arg(long)]
    backward_captures: bool,
    /// Checkers: the side that cannot move wins
    #[arg(long)]
    giveaway: bool,
    /// Checkers: a draw after this many moves by each side, 1 to 200 (default 20 on 4x4)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=200))]
    move_limit: Option<u8>,
    /// Kalah: holes on each side, 1 to 8 (default 6)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    holes: Option<u8>,
    /// Kalah: beans in each hole, 1 to 12 (default 4)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=12), conflicts_with = "position")]
    beans: Option<u8>,
    /// Kalah: capture even when the opposite hole is empty
    #[arg(long)]
    empty_capture: bool,
    /// Start from this position, such as B:Wa4,c4:Bb1,d1
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Play these moves first, such as "B1-C2 A4-B3"
    #[arg(long, value_name = "TEXT")]
    pub moves: Option<String>,
}

/// The help of `--game`, which lists the games.
fn game_help() -> String {
    let mut keys: Vec<String> = GAMES.iter().map(|game| game.key.into()).collect();
    keys[0] += " (default)";
    listed(&keys, "or")
}

/// The reader of `--game`, which accepts the key of any game.
fn game_keys() -> PossibleValuesParser {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.key))
}

/// The refusal of the flag `name` for `game`. It names the games that the flag `is_for`.
fn does_not_apply(name: &str, game: &GameInfo, is_for: impl Fn(&GameInfo) -> bool) -> Usage {
    let flag = name.replace('_', "-");
    let owners: Vec<String> =
        GAMES.iter().filter(|other| is_for(other)).map(|other| other.name.into()).collect();
    Usage(format!("--{flag} does not apply to {}; it is for {}", game.name, listed(&owners, "and")))
}

impl GameFlags {
    /// The game that the flags describe, with `--moves` played. If the flags are wrong but would fit
    /// another game or board, the error says which.
    pub fn game(&self) -> Result<AnyHistory, Usage> {
        self.described().map_err(|Usage(why)| {
            let remedies = self.remedies();
            if remedies.is_empty() {
                Usage(why)
            } else {
                Usage(format!("{why}\nThat would fit with {}.", remedies.join(" or ")))
            }
        })
    }

    /// The game that the flags describe. If they name no game, its rules are those of the first of
    /// `games` that the other flags fit.
    pub fn game_of(&self, games: &Selection) -> Result<AnyHistory, Usage> {
        if self.names_game() {
            return self.game();
        }
        let mut tried = Vec::new();
        let mut errors = Vec::new();
        for session in games.hits().filter_map(|hit| hit.game.session) {
            let rules = each_game!(session, session => session.position().game_rules());
            if tried.contains(&rules) {
                continue;
            }
            tried.push(rules);
            match self.under(rules) {
                Ok(game) => return Ok(game),
                Err(why) => errors.push(why),
            }
        }
        match errors.into_iter().next() {
            Some(first_error) => Err(first_error),
            None => self.game(),
        }
    }

    /// These flags, with a board of this `size` if they name no game, board or rules.
    pub fn or_size(&self, size: &str) -> GameFlags {
        if self.names_game() {
            self.clone()
        } else {
            GameFlags { size: Some(size.into()), ..self.clone() }
        }
    }

    /// Whether these flags name a game, a board or a kind of draughts.
    fn names_game(&self) -> bool {
        self.game.is_some() || self.size.is_some() || self.rules.is_some()
    }

    /// Each `--size` or `--game` that would make these flags right. There is none if they give a size.
    fn remedies(&self) -> Vec<String> {
        let mut remedies = Vec::new();
        if self.size.is_some() {
            return remedies;
        }
        for size in GameKind::DEFAULT.game().sizes().into_iter().skip(1) {
            let flags = GameFlags { size: Some(size.clone()), ..self.clone() };
            if flags.described().is_ok() {
                remedies.push(format!("--size {size}"));
            }
        }
        for game in &GAMES[1..] {
            let flags = GameFlags { game: Some(game.key.into()), ..self.clone() };
            if flags.described().is_ok() {
                remedies.push(format!("--game {}", game.key));
            }
        }
        remedies
    }

    /// The game that the flags describe, or what is wrong with them.
    fn described(&self) -> Result<AnyHistory, Usage> {
        self.under(Rules::usual(self.kind()?))
    }

    /// The game and the board that `--game`, `--size` and `--rules` choose.
    fn kind(&self) -> Result<GameKind, Usage> {
        let game = self.game.as_deref().and_then(game_with_key).unwrap_or(GameKind::DEFAULT.game());
        let Some(size) = &self.size else {
            let board_of_variant = self.rules.and_then(|_| game.of_size("8"));
            return Ok(board_of_variant.unwrap_or(game.usual_kind()));
        };
        game.of_size(size)
            .ok_or_else(|| does_not_apply("size", game, |other| other.of_size(size).is_some()))
    }

    /// The rule options that the flags set, by their names.
    fn given_options(&self) -> Map<String, Value> {
        let switch = |is_given| if is_given { Value::Bool(true) } else { Value::Null };
        let all = [
            (VARIANT, Value::from(self.rules.map(Variant::key))),
            ("captures", self.captures.clone().into()),
            ("flying_kings", switch(self.flying_kings)),
            ("backward_captures", switch(self.backward_captures)),
            ("giveaway", switch(self.giveaway)),
            (MOVE_LIMIT, self.move_limit.into()),
            ("holes", self.holes.into()),
            ("beans", self.beans.into()),
            ("empty_capture", switch(self.empty_capture)),
        ];
        let given = all.into_iter().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| (name.into(), value)).collect()
    }

    /// The game under `rules`, with the options, the position and the moves that the flags give.
    fn under(&self, rules: Rules) -> Result<AnyHistory, Usage> {
        let options = self.given_options();
        for name in options.keys() {
            let has_option =
                |game: &GameInfo| game.options.iter().any(|option| option.name == name);
            if !has_option(rules.kind().game()) {
                return Err(does_not_apply(name, rules.kind().game(), has_option));
            }
        }
        let rules = rules.with_all(&options.into()).map_err(|why| Usage(format!("{why:#}")))?;
        Ok(map_game!(rules.start(), usual => self.played_from(usual)?))
    }

    /// The game that has played `--moves` from `--position`, or else from the `usual` start.
    fn played_from<G: Playable>(&self, usual: G) -> Result<History<G>, Usage> {
        let mut game = History::new(self.start(usual)?);
        match play_moves(&mut game, self.moves.as_deref().unwrap_or_default()) {
            Ok(()) => Ok(game),
            Err(why) => Err(Usage(format!("--moves, ply {}: {why}", game.moves().len() + 1))),
        }
    }

    /// The position that `--position` gives under the rules of `usual`, or else `usual` itself.
    fn start<G: Playable>(&self, usual: G) -> Result<G, Usage> {
        let Some(text) = &self.position else {
            return Ok(usual);
        };
        let start = usual.read(text).map_err(|why| Usage(format!("--position: {why}")))?;
        // The text of a position shows the options that have no tag, and their flags have to agree.
        let given = self.given_options();
        for (option, shown) in start.game_rules().options() {
            if option.tag.is_none()
                && let Some(wanted) = given.get(option.name)
                && *wanted != shown
            {
                let flag = option.name.replace('_', "-");
                let why = format!("--{flag} {wanted} does not fit --position, which has {shown}");
                return Err(Usage(why));
            }
        }
        Ok(start)
    }
}
