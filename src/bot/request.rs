//! The line of JSON that asks a bot for a move.

use std::time::Duration;

use anyhow::{Context, ensure};
use plyboard::{Checkers, History, Kalah, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::Playable;
use crate::rules::any::{Any, map_game};
use crate::rules::options::{GameKind, Rules};

/// The request for a move in `game`, within `time`.
pub fn write<G: Playable>(game: &History<G>, time: Duration) -> String {
    let position = game.position();
    let mut request = match position.kind() {
        GameKind::Checkers(size) => json!({ "game": "checkers", "size": size.width() }),
        GameKind::Kalah => json!({ "game": "kalah" }),
    };
    // The position shows the options that have no tag, and `plies_left` the move limit.
    for (option, value) in position.game_rules().options() {
        if option.tag.is_some() && option.name != "move_limit" {
            request[option.name] = value;
        }
    }
    let written = |moves: &[G::Move]| moves.iter().map(|&mv| position.write_move(mv)).collect();
    request["start"] = game.positions()[0].to_string().into();
    request["moves"] = written(game.moves());
    request["position"] = position.to_string().into();
    request["side"] = if position.turn() == Side::First { "first" } else { "second" }.into();
    request["legal"] = written(&position.legal_moves());
    request["plies_left"] =
        if let Any::Checkers(board) = position.any() { board.plies_left() } else { None }.into();
    request["time_ms"] = (time.as_millis() as u64).into();
    request.to_string()
}

/// What a bot needs of a request. The rest follows from it.
#[derive(Deserialize)]
pub struct Request {
    game: String,
    #[serde(flatten)]
    options: Value,
    start: String,
    moves: Vec<String>,
    plies_left: Option<u16>,
    pub time_ms: u32,
}

impl Request {
    /// Plays the request's moves from its start.
    pub fn game(&self) -> anyhow::Result<Any<History<Checkers>, History<Kalah>>> {
        let size = &self.options["size"];
        let kind = match &*self.game {
            "kalah" => GameKind::Kalah,
            "checkers" => GameKind::of_width(&size.to_string()).context("size is not 4, 6 or 8")?,
            _ => anyhow::bail!("game is not checkers or kalah"),
        };
        let mut rules = Rules::usual(kind).with_all(&self.options)?;
        if let (Some(left), GameKind::Checkers(_)) = (self.plies_left, kind) {
            let moves = (usize::from(left) + self.moves.len()).div_ceil(2);
            rules = rules.with("move_limit", &moves.to_string()).context("plies_left")?;
        }
        Ok(
            map_game!(rules.start(), usual => self.played_from(usual.read(&self.start).context("start")?)?),
        )
    }

    /// The game after the request's moves, which must not be over.
    fn played_from<G: Playable>(&self, start: G) -> anyhow::Result<History<G>> {
        let mut game = History::new(start);
        for (ply, text) in (1..).zip(&self.moves) {
            let played = game.position().parse_move(text).and_then(|mv| game.push(mv));
            played.with_context(|| format!("moves, ply {ply}"))?;
        }
        ensure!(game.outcome().is_none(), "the game is over");
        Ok(game)
    }
}
