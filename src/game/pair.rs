//! The score of a pair of games: one ballot, played once from each side.

use plyboard::{Outcome, Verdict};

use super::session::Session;
use crate::rules::Playable;

/// How the game of `session` ended for the player, if it has ended and they played one side.
pub fn own_verdict<G: Playable>(session: &Session<G>) -> Option<Verdict> {
    let you = session.settings().you()?;
    Some(match session.result()? {
        Outcome::Win(winner) if winner == you => Verdict::Win,
        Outcome::Win(_) => Verdict::Loss,
        Outcome::Draw => Verdict::Draw,
    })
}

/// How the game of `session` ended for the player, if it is the finished first game of a pair.
pub fn first_verdict<G: Playable>(session: &Session<G>) -> Option<Verdict> {
    let facts = session.facts();
    let is_first = facts.is_own() && session.ballot().is_some() && facts.first_of_pair.is_none();
    if is_first { own_verdict(session) } else { None }
}

/// The sentence that gives the score of the pair, if the game of `session` is a finished one of a pair.
pub fn score<G: Playable>(session: &Session<G>) -> Option<String> {
    if let Some(first) = first_verdict(session) {
        return Some(format!("Pair so far: {}.", points(&[first])));
    }
    let both = [session.facts().first_of_pair?, own_verdict(session)?];
    let outcome = match both {
        [Verdict::Win, Verdict::Loss] | [Verdict::Loss, Verdict::Win] => "The pair is drawn",
        [Verdict::Win, _] | [_, Verdict::Win] => "You win the pair",
        [Verdict::Loss, _] | [_, Verdict::Loss] => "You lose the pair",
        [Verdict::Draw, Verdict::Draw] => "The pair is drawn",
    };
    Some(format!("{outcome}: {}.", points(&both)))
}

/// The player's points and their opponent's after games with these `verdicts`, such as `you 1.5, opponent 0.5`.
fn points(verdicts: &[Verdict]) -> String {
    let mut own = 0.0;
    for verdict in verdicts {
        own += match verdict {
            Verdict::Win => 1.0,
            Verdict::Draw => 0.5,
            Verdict::Loss => 0.0,
        };
    }
    format!("you {own}, opponent {}", verdicts.len() as f64 - own)
}
