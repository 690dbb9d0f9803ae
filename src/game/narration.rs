//! What happened in a game, as sentences that speak to the player.

use plyboard::{DrawRule, History, Outcome, Side};

use super::annotation::{Mark, after_move};
use super::facts::Conclusion;
use super::record::{NodeId, Record};
use super::session::{Played, Session};
use super::settings::{Opponent, Seating};
use super::talk::Carrier;
use crate::rules::Playable;
use crate::text::{counted, listed};

/// A list of `moves`, each with its side: `Red's A4-B3 and Green's B1-C2`.
fn moves_with_sides<G: Playable>(moves: &[Played<G>]) -> String {
    let mut names = Vec::new();
    for (before, mv) in moves {
        names.push(format!("{}'s {}", before.mover(), before.name_move(*mv)));
    }
    listed(&names, "and")
}

/// The sentence that says which `moves` an undo took back. With none, it took back a result.
pub fn took_back<G: Playable>(moves: &[Played<G>]) -> String {
    if moves.is_empty() {
        "Took back the result: the game goes on.".into()
    } else {
        format!("Took back {}.", moves_with_sides(moves))
    }
}

/// The sentence that says which `moves` a redo played again.
pub fn replayed<G: Playable>(moves: &[Played<G>]) -> String {
    format!("Replayed {}.", moves_with_sides(moves))
}

/// The sentence that says who made the move to `node`, with its marks and what they mean. The start
/// has a sentence only if it has marks.
pub fn played<G: Playable>(record: &Record<G>, node: NodeId) -> Option<String> {
    let marks = &record.annotation(node).marks;
    let mut text = match record.played(node) {
        Some((position, mv)) => format!("{} played {}", position.mover(), position.name_move(mv)),
        None if marks.is_empty() => return None,
        None => "The start is marked".into(),
    };
    text += &after_move(marks, |&mark| explained(mark, record.start()));
    // A mark such as ! or ? ends the sentence by itself.
    if !marks.last().is_some_and(|mark| mark.is_strength()) {
        text.push('.');
    }
    Some(text)
}

/// `mark` with any meaning in brackets after it. The sides are named as in the game of `position`.
fn explained<G: Playable>(mark: Mark, position: &G) -> String {
    let Some(meaning) = mark.meaning() else { return mark.to_string() };
    let [first, second] = position.pdn_colours();
    let meaning = meaning
        .replace(first, position.side_name(Side::First))
        .replace(second, position.side_name(Side::Second));
    format!("{mark} ({meaning})")
}

/// The turns of `game`, the latest first. A turn is all the moves that one side makes in a row.
pub fn turns<G: Playable>(game: &History<G>) -> Vec<Vec<Played<G>>> {
    let mut turns = Vec::new();
    let mut turn: Vec<Played<G>> = Vec::new();
    for (&before, &mv) in game.positions().iter().zip(game.moves()) {
        if !turn.is_empty() && side_of(&turn) != before.turn() {
            turns.push(turn);
            turn = Vec::new();
        }
        turn.push((before, mv));
    }
    if !turn.is_empty() {
        turns.push(turn);
    }
    turns.reverse();
    turns
}

/// The side that played `turn`, which has at least one move.
fn side_of<G: Playable>(turn: &[Played<G>]) -> Side {
    let (before, _) = turn[0];
    before.turn()
}

/// Whether `side` is spoken to as "you", because it is the only side that a person plays.
fn is_you<G: Playable>(session: &Session<G>, side: Side) -> bool {
    session.settings().you() == Some(side)
}

/// What a whole `turn` achieved, as phrases such as `took 2 pieces` and `got a king`.
fn achievements<G: Playable>(turn: &[Played<G>]) -> Vec<String> {
    let effects: Vec<_> = turn.iter().map(|(before, mv)| before.effects(*mv)).collect();
    let captured: usize = effects.iter().map(|effects| effects.captured).sum();
    let mut phrases = Vec::new();
    if captured == 1 {
        phrases.push(format!("took a {}", G::TOKEN));
    } else if captured > 1 {
        phrases.push(format!("took {}", counted(captured, G::TOKEN)));
    }
    if effects.iter().any(|effects| effects.crowns) {
        phrases.push("got a king".into());
    }
    if effects.last().is_some_and(|effects| effects.moves_again) {
        phrases.push("earned an extra move".into());
    }
    phrases
}

/// The phrase that names the moves of `turn`: `played B1-C2`, or `played holes 5 and 6`.
fn moves_phrase<G: Playable>(turn: &[Played<G>]) -> String {
    if let [(before, mv)] = turn {
        return format!("played {}", before.name_move(*mv));
    }
    let holes: Vec<String> = turn.iter().map(|(before, mv)| before.write_move(*mv)).collect();
    format!("played holes {}", listed(&holes, "and"))
}

/// The sentence that tells a whole `turn`, which has at least one move. The player is not told their
/// own moves if there is more to say.
fn turn_sentence<G: Playable>(session: &Session<G>, turn: &[Played<G>]) -> String {
    let side = side_of(turn);
    let is_yours = is_you(session, side);
    let mut phrases = achievements(turn);
    if !is_yours || phrases.is_empty() {
        phrases.insert(0, moves_phrase(turn));
    }
    let subject = if is_yours { "You" } else { session.position().side_name(side) };
    format!("{subject} {}.", listed(&phrases, "and"))
}

/// The sentence that says that `side` sweeps up the last `beans`, at the end of a game of Kalah.
fn sweep_sentence<G: Playable>(session: &Session<G>, side: Side, beans: u8) -> String {
    let what = if beans == 1 { G::TOKEN.into() } else { counted(beans, G::TOKEN) };
    if is_you(session, side) {
        format!("You sweep the last {what}.")
    } else {
        format!("{} sweeps the last {what}.", session.position().side_name(side))
    }
}

/// What has just happened in a game.
pub struct News {
    pub text: String,
    /// Whether a turn that it tells of achieved something, such as a capture.
    pub is_notable: bool,
}

/// The news of the last turn of `session`. The player's own turn before that is told too, if it
/// achieved something. There is no news before the first move.
pub fn news<G: Playable>(session: &Session<G>) -> Option<News> {
    let turns = turns(session.history());
    let last_turn = turns.first()?;
    let mut is_notable = !achievements(last_turn).is_empty();
    let mut sentences = Vec::new();
    if let Some(earlier_turn) = turns.get(1)
        && is_you(session, side_of(earlier_turn))
        && !achievements(earlier_turn).is_empty()
    {
        sentences.push(turn_sentence(session, earlier_turn));
        is_notable = true;
    }
    sentences.push(turn_sentence(session, last_turn));
    let (before, last_move) = last_turn.last()?;
    for (side, beans) in Side::BOTH.into_iter().zip(before.effects(*last_move).swept) {
        if beans > 0 {
            sentences.push(sweep_sentence(session, side, beans));
        }
    }
    Some(News { text: sentences.join(" "), is_notable })
}

/// How the game of `session` is played, such as `medium, ballot, 5+3`.
pub fn manner<G: Playable>(session: &Session<G>) -> String {
    let facts = session.facts();
    let settings = session.settings();
    let level = if settings.is_auto && facts.is_paired {
        format!("{} (auto)", settings.level)
    } else {
        settings.pairing().to_string()
    };
    let mut text = match settings.seating {
        Seating::TwoPlayer => "two players".into(),
        Seating::Watch => format!("watching {level}"),
        Seating::Versus(_) if facts.opponent == Opponent::Bot => "a bot".into(),
        Seating::Versus(_) if session.carrier() == Some(Carrier::Messages) => {
            "a friend by message".into()
        }
        Seating::Versus(_) if session.carrier().is_some() => "a friend".into(),
        Seating::Versus(_) => level,
    };
    if let Opponent::Weighted(_) = facts.opponent {
        text += " with your weights";
    }
    if session.ballot().is_some() {
        text += ", ballot";
    }
    if let Some(clock) = settings.clock {
        text += &format!(", {clock}");
    }
    let goes_on_after_its_result = session.result().is_some() && session.outcome().is_none();
    if facts.origin.is_players_own() && goes_on_after_its_result {
        text += ", another try";
    }
    text
}

/// How a game came out.
pub struct Ending {
    /// Such as `You win` or `Draw`.
    pub headline: String,
    /// Such as `all your pieces are captured`.
    pub reason: String,
    /// Such as `Green wins (Red cannot move)`, which programs read.
    pub announcement: String,
    /// Whether the reason says more than the announcement: that the loser's pieces are captured, or
    /// that they are blocked.
    pub has_detail: bool,
}

/// How the game of `session` came out, if it is over at `node`. If a bot gave up, `forfeit` says why.
pub fn ending<G: Playable>(session: &Session<G>, node: NodeId, forfeit: &str) -> Option<Ending> {
    let end = session.end_at(node);
    let game = session.record().history_to(node);
    let outcome = end.outcome(&game)?;
    let cause = match end.conclusion {
        Some(conclusion) => players_cause(session, conclusion, forfeit),
        None => rules_cause(&game),
    };
    match outcome {
        Outcome::Win(winner) => Some(win(session, game.position(), winner, end.conclusion, cause)),
        Outcome::Draw => Some(Ending {
            headline: "Draw".into(),
            announcement: format!("draw ({cause})"),
            reason: cause,
            has_detail: false,
        }),
    }
}

/// The words for the `conclusion` by which the players ended a game, such as `Red resigns`. If a bot
/// gave up, `forfeit` says why.
fn players_cause<G: Playable>(
    session: &Session<G>,
    conclusion: Conclusion,
    forfeit: &str,
) -> String {
    let name = |side| session.position().side_name(side);
    match conclusion {
        Conclusion::DrawAgreed => "agreed".into(),
        Conclusion::OutOfTime(side) => format!("{} ran out of time", name(side)),
        Conclusion::Resigned(side) => {
            let has_bot = session.facts().opponent == Opponent::Bot;
            if !has_bot || session.settings().is_human(side) {
                format!("{} resigns", name(side))
            } else if forfeit.is_empty() {
                format!("{} forfeits", name(side))
            } else {
                format!("{} forfeits: {forfeit}", name(side))
            }
        }
    }
}

/// The words for the rule that ended `game`, such as `Red cannot move`.
fn rules_cause<G: Playable>(game: &History<G>) -> String {
    if game.position().outcome().is_some() {
        game.position().ending()
    } else if game.draw_rule() == Some(DrawRule::Repetition) {
        "the same position three times".into()
    } else {
        game.position().stalling()
    }
}

/// The ending of a game that `winner` has won in `position`, for this `cause`. It has a `conclusion`
/// if the players ended it, and not the rules.
fn win<G: Playable>(
    session: &Session<G>,
    position: &G,
    winner: Side,
    conclusion: Option<Conclusion>,
    cause: String,
) -> Ending {
    let loser = winner.other();
    let you_lost = is_you(session, loser);
    let side_wins = format!("{} wins", position.side_name(winner));
    let announcement = format!("{side_wins} ({cause})");
    let headline = if is_you(session, winner) { "You win".into() } else { side_wins };

    if conclusion.is_none()
        && let Some(fate) = position.fate(loser)
    {
        let whose =
            if you_lost { "your".into() } else { format!("{}'s", position.side_name(loser)) };
        let reason = format!("all {whose} pieces are {fate}");
        return Ending { headline, reason, announcement, has_detail: true };
    }
    let reason = match conclusion {
        Some(Conclusion::OutOfTime(_)) if you_lost => "you ran out of time".into(),
        Some(Conclusion::Resigned(_)) if you_lost => "you resigned".into(),
        _ => cause,
    };
    Ending { headline, reason, announcement, has_detail: false }
}
