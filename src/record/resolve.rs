//! Deciding which legal move each move of a record stands for.

use plyboard::{MoveError, Side};

use super::split::MoveText;
use super::tags::Fault;
use crate::play::games::Playable;
use crate::text::clipped;

/// The most readings of short captures that are followed at once.
const MOST_READINGS: usize = 32;

/// One way to read the moves so far.
#[derive(Clone)]
struct Reading<G: Playable> {
    position: G,
    /// The path that it chose at each fork: the ply, and the move. Forks are captures, so there
    /// are fewer of them than pieces.
    choices: Vec<(usize, G::Move)>,
}

/// A move that fits several paths.
struct Fork {
    ply: usize,
    fault: Fault,
}

/// The moves that `texts` stand for, up to the first that is illegal or stays ambiguous.
///
/// A short capture may fit several paths. Following every reading side by side, and dropping
/// those in which a later move is illegal, never backtracks: O(r n) for n moves and r readings,
/// and r is capped.
pub fn resolve<G: Playable>(
    start: G,
    texts: &[MoveText],
    warnings: &mut Vec<Fault>,
) -> (Vec<G::Move>, Option<Fault>) {
    let mut readings = vec![Reading { position: start, choices: Vec::new() }];
    let mut next: Vec<Reading<G>> = Vec::new();
    let mut forks = Vec::new();
    // A move's text stands for the same move in every reading, except at a fork.
    let mut played = Vec::with_capacity(texts.len());
    let (mut number, mut fault) = (1, None);
    for text in texts {
        let at = |cause: &dyn ToString| fault_at(text, number, &cause.to_string());
        let first = readings[0].position;
        let mut refusal = None;
        for reading in &readings {
            let moves = matching(&reading.position, text.text).unwrap_or_else(|error| {
                refusal.get_or_insert(error);
                Vec::new()
            });
            if moves.len() > 1 && forks.last().is_none_or(|fork: &Fork| fork.ply < played.len()) {
                forks.extend(
                    reading
                        .position
                        .parse_move(text.text)
                        .err()
                        .map(|error| Fork { ply: played.len(), fault: at(&error) }),
                );
            }
            for &mv in &moves {
                let position = reading.position.play(mv);
                if next.len() <= MOST_READINGS
                    && next.iter().all(|other| other.position != position)
                {
                    let choice = (moves.len() > 1).then_some((played.len(), mv));
                    next.push(Reading {
                        position,
                        choices: reading.choices.iter().copied().chain(choice).collect(),
                    });
                } else if moves.len() == 1 {
                    warnings.push(at(&"an earlier capture fits two paths that lead here alike; the first is used"));
                }
            }
        }
        match refusal {
            Some(MoveError::Malformed(_)) if text.text.parse() == Ok(number) => continue, // A move number without its dot.
            Some(error) if next.is_empty() => fault = Some(at(&error)),
            _ if next.len() > MOST_READINGS => {
                fault = Some(at(&"too many short captures are in doubt"))
            }
            _ => {}
        }
        if fault.is_some() {
            break;
        }
        number +=
            usize::from((first.turn(), next[0].position.turn()) == (Side::Second, Side::First));
        played.push(text.text);
        readings.clear();
        std::mem::swap(&mut readings, &mut next);
    }

    // What the later moves never settled is an error, at the first fork where readings differ.
    let choice = |reading: &Reading<G>, ply| {
        reading.choices.iter().find(|(at, _)| *at == ply).map(|&(_, mv)| mv)
    };
    let open = forks.into_iter().find(|fork| {
        readings.iter().any(|other| choice(other, fork.ply) != choice(&readings[0], fork.ply))
    });
    if let Some(Fork { ply, fault: Fault { line, cause } }) = open {
        played.truncate(ply);
        fault = Some(Fault { line, cause: cause + ", and the later moves do not settle it" });
    }
    let mut position = start;
    let replay = |(ply, text): (usize, &&str)| {
        let mv = choice(&readings[0], ply).or_else(|| position.parse_move(text).ok())?;
        position = position.play(mv);
        Some(mv)
    };
    (played.iter().enumerate().map_while(replay).collect(), fault)
}

/// A fault in move `number`. The cause need not name the move a second time.
fn fault_at(text: &MoveText, number: usize, cause: &str) -> Fault {
    let cause =
        cause.strip_prefix(text.text).and_then(|rest| rest.strip_prefix(": ")).unwrap_or(cause);
    Fault { line: text.line, cause: format!("move {number} ({}): {cause}", clipped(text.text, 32)) }
}

/// The moves that `text` may mean in a file, where bare digits are a move only if the game
/// writes its moves that way.
fn matching<G: Playable>(position: &G, text: &str) -> Result<Vec<G::Move>, MoveError> {
    if !G::MOVES_ARE_NUMBERS && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(MoveError::Malformed(
            "a move needs two squares with a sign between them".into(),
        ));
    }
    position.matching_moves(text)
}
