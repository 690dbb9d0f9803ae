//! The line of JSON that asks a bot for a move.

use std::any::Any;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use plyboard::{BoardSize, Captures, Checkers, CheckersRules, History, Kalah, Side};
use serde::Deserialize;
use serde_json::json;

use crate::rules::Playable;

/// The request for a move in `game`, within `time`.
pub fn write<G: Playable>(game: &History<G>, time: Duration) -> String {
    let position = game.position();
    let checkers = (position as &dyn Any).downcast_ref::<Checkers>();
    let kalah = (position as &dyn Any).downcast_ref::<Kalah>();
    let mut request = match (checkers.map(Checkers::rules), kalah) {
        (Some(rules), _) => json!({
            "game": "checkers",
            "size": rules.size().width(),
            "captures": if rules.captures() == Captures::Forced { "forced" } else { "optional" },
        }),
        (_, Some(kalah)) => json!({ "game": "kalah", "empty_capture": kalah.empty_capture() }),
        _ => json!({ "game": position.title() }),
    };
    let written = |moves: &[G::Move]| moves.iter().map(|&mv| position.write_move(mv)).collect();
    request["start"] = game.positions()[0].to_string().into();
    request["moves"] = written(game.moves());
    request["position"] = position.to_string().into();
    request["side"] = if position.turn() == Side::First { "first" } else { "second" }.into();
    request["legal"] = written(&position.legal_moves());
    request["plies_left"] = checkers.and_then(Checkers::plies_left).into();
    request["time_ms"] = (time.as_millis() as u64).into();
    request.to_string()
}

/// The game that a request names, with its rules.
#[derive(Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
enum Rules {
    Checkers { size: u8, captures: CaptureRule },
    Kalah { empty_capture: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum CaptureRule {
    Optional,
    Forced,
}

/// What a bot needs of a request. The rest follows from it.
#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    rules: Rules,
    start: String,
    moves: Vec<String>,
    plies_left: Option<u16>,
    pub time_ms: u32,
}

/// The game of a request.
pub enum Asked {
    Checkers(History<Checkers>),
    Kalah(History<Kalah>),
}

impl Request {
    /// Plays the request's moves from its start.
    pub fn game(&self) -> anyhow::Result<Asked> {
        match &self.rules {
            Rules::Kalah { empty_capture } => {
                let start: Kalah = self.start.parse().context("start")?;
                self.played_from(start.with_empty_capture(*empty_capture)).map(Asked::Kalah)
            }
            Rules::Checkers { size, captures } => {
                let size = match size {
                    4 => BoardSize::Four,
                    6 => BoardSize::Six,
                    8 => BoardSize::Eight,
                    _ => bail!("size is {size}, not 4, 6 or 8"),
                };
                let mut rules = CheckersRules::new(size).with_captures(match captures {
                    CaptureRule::Optional => Captures::Optional,
                    CaptureRule::Forced => Captures::Forced,
                });
                if let Some(left) = self.plies_left {
                    let moves = (usize::from(left) + self.moves.len()).div_ceil(2);
                    let moves = u8::try_from(moves).unwrap_or(u8::MAX);
                    rules = rules.with_move_limit(moves).context("plies_left")?;
                }
                let start = Checkers::from_fen(rules, &self.start).context("start")?;
                self.played_from(start).map(Asked::Checkers)
            }
        }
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
