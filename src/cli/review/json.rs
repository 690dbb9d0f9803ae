//! The review of a game as JSON.

use plyboard::History;
use serde_json::{Value, json};

use crate::analysis::judgement::{Doubt, Judgement};
use crate::game::scoresheet::move_number;
use crate::rules::Playable;

/// The JSON of the review of `game`, which has this `number` in its file and was read with these `warnings`.
pub fn review_json<G: Playable>(
    game: &History<G>,
    judgements: &[Judgement<G>],
    number: usize,
    warnings: &[String],
) -> Value {
    let mistakes = judgements.iter().filter(|judgement| judgement.is_mistake());
    let mistakes: Vec<Value> = mistakes.map(|mistake| judgement_json(game, mistake)).collect();
    let doubts = judgements.iter().filter(|judgement| judgement.is_doubt());
    let doubts: Vec<Value> = doubts.map(|doubt| judgement_json(game, doubt)).collect();
    let turning_point =
        judgements.iter().find(|judgement| judgement.doubt == Some(Doubt::TurningPoint));
    json!({
        "number": number,
        "plies": judgements.len(),
        "mistakes": mistakes,
        "doubt": turning_point.map(|doubt| judgement_json(game, doubt)),
        "doubts": doubts,
        "warnings": warnings,
    })
}

/// The JSON of one mistake or doubt of `game`.
fn judgement_json<G: Playable>(game: &History<G>, judgement: &Judgement<G>) -> Value {
    let position = judgement.position;
    let (played_move, _) = judgement.played;
    let (best_move, best_value) = judgement.best;
    json!({
        "ply": judgement.ply + 1,
        "move_number": move_number(game, judgement.ply),
        "side": position.mover().to_lowercase(),
        "position": position.to_string(),
        "move": position.write_move(played_move),
        "better": position.write_move(best_move),
        "exact": best_value.is_exact(),
        "comment": judgement.comment(),
    })
}
