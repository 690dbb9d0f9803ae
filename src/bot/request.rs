//! The line of JSON that asks a bot for a move.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use plyboard::{History, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::Playable;
use crate::rules::any::{any_game, map_game};
use crate::rules::catalog::GAMES;
use crate::rules::offer::MOVE_LIMIT;
use crate::rules::options::{GameKind, Rules};
use crate::text::listed;

/// Writes the request for a move in `game`, which the bot has to answer within `time`.
pub fn write<G: Playable>(game: &History<G>, time: Duration) -> String {
    let position = game.position();
    let mut request = json!({ "game": G::INFO.key });
    if let Some(size) = position.board().size {
        request["size"] = size.into();
    }
    let rules = position.game_rules();
    for (option, value) in rules.options() {
        // The position shows the other options that have no tag, and `plies_left` shows the move limit.
        let is_sent = if option.is_house {
            rules.is_unusual(option)
        } else {
            option.tag.is_some() && option.name != MOVE_LIMIT
        };
        if is_sent {
            request[option.name] = value;
        }
    }
    request["start"] = game.positions()[0].to_string().into();
    request["moves"] = game.moves().iter().map(|&mv| position.write_move(mv)).collect();
    request["position"] = position.to_string().into();
    request["side"] = if position.turn() == Side::First { "first" } else { "second" }.into();
    request["legal"] = position.written_moves().into();
    request["plies_left"] = position.plies_to_limit().into();
    request["time_ms"] = (time.as_millis() as u64).into();
    request.to_string()
}

/// The fields of a request that a bot needs. The other fields follow from these.
#[derive(Deserialize)]
pub struct Request {
    game: String,
    /// Every field that is not named here, which includes the size and the rule options.
    #[serde(flatten)]
    options: Value,
    start: String,
    moves: Vec<String>,
    plies_left: Option<u16>,
    pub time_ms: u32,
}

impl Request {
    /// The game that the request describes, with its moves played from its start.
    pub fn game(&self) -> anyhow::Result<any_game!(History)> {
        let rules = self.rules()?;
        Ok(map_game!(rules.start(), usual => self.played_under(&usual)?))
    }

    /// The game and the board that the request names.
    fn kind(&self) -> anyhow::Result<GameKind> {
        let Some(game) = GAMES.iter().find(|game| game.key == self.game) else {
            let keys: Vec<String> = GAMES.iter().map(|game| game.key.into()).collect();
            bail!("game is not {}", listed(&keys, "or"));
        };
        let sizes = game.sizes();
        if sizes.is_empty() {
            return Ok(game.usual_kind());
        }
        let size = self.options["size"].to_string();
        game.of_size(&size).with_context(|| format!("size is not {}", listed(&sizes, "or")))
    }

    /// The rules of the request. Any move limit is worked out from the plies played and those left.
    fn rules(&self) -> anyhow::Result<Rules> {
        let rules = Rules::usual(self.kind()?).with_all(&self.options)?;
        if let Some(plies_left) = self.plies_left
            && rules.get(MOVE_LIMIT).is_some()
        {
            let limit = (self.moves.len() + usize::from(plies_left)).div_ceil(2);
            return rules.with(MOVE_LIMIT, &limit.to_string()).context("plies_left");
        }
        Ok(rules)
    }

    /// Plays the request's moves from its start, under the rules of `usual`. The game must not be over.
    fn played_under<G: Playable>(&self, usual: &G) -> anyhow::Result<History<G>> {
        let start = usual.read(&self.start).context("start")?;
        let mut game = History::new(start);
        for (ply, text) in (1..).zip(&self.moves) {
            let played = game.position().parse_move(text).and_then(|mv| game.push(mv));
            played.with_context(|| format!("moves, ply {ply}"))?;
        }
        ensure!(game.outcome().is_none(), "the game is over");
        Ok(game)
    }
}
