//! Taking in a friend's letter: what it may change in the player's own game, and what it may not.
//!
//! Letters can cross, and both sides must then come to the same game. So an ending undoes any move or
//! take-back that crosses it, and of two endings the earlier stands.

use std::cmp::Ordering;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use plyboard::{History, Side};

use super::letter::{Letter, Report};
use crate::game::facts::Conclusion;
use crate::game::session::{Played, Session};
use crate::game::talk::{Carrier, Proposal};
use crate::rules::Playable;

/// Something new that a letter has brought.
#[derive(Debug, PartialEq)]
pub enum Tiding<G: Playable> {
    Moved(Played<G>),
    /// The friend has let the player take a turn back.
    TookBack,
    /// The game has ended by the players' word or by the clock.
    Concluded,
    /// The friend has made a proposal, which waits for an answer.
    Proposed,
    /// The friend has turned down this proposal of the player's.
    Declined(Proposal),
}

/// Takes what is new in `letter` into `session`, and returns that. An old letter brings nothing. After
/// an error the session may be half changed.
pub fn hear<G: Playable>(
    session: &mut Session<G>,
    letter: &Letter,
) -> anyhow::Result<Vec<Tiding<G>>> {
    hear_with_clock(session, letter, None)
}

/// Does what [`hear`] does for the letter of a `report`, and sets the friend's clock by it. Each
/// player's own program times their moves, so that the network costs nobody any time.
pub fn hear_report<G: Playable>(
    session: &mut Session<G>,
    report: &Report,
) -> anyhow::Result<Vec<Tiding<G>>> {
    ensure!(
        report.time_control() == session.settings().clock,
        "your friend's game has other clocks"
    );
    let friends_time = report.time_left()[report.letter.sender() as usize];
    hear_with_clock(session, &report.letter, Some(friends_time))
}

/// Takes in `letter`, after which the friend has any `friends_time` that is given on their clock.
fn hear_with_clock<G: Playable>(
    session: &mut Session<G>,
    letter: &Letter,
    friends_time: Option<Duration>,
) -> anyhow::Result<Vec<Tiding<G>>> {
    ensure!(
        letter.sender() != session.acting_side(),
        "that message is your own: send it to your friend"
    );
    let start = *session.record().start();
    ensure!(letter.rules()? == start.game_rules(), "your friend's game has other rules than yours");
    let theirs = letter.history(&start)?;
    ensure!(theirs.positions()[0] == start, "your friend's game has another start than yours");

    let mut tidings = Vec::new();
    if letter.take_backs < session.facts().talk.take_backs {
        let has_ended = letter.conclusion().is_some() || theirs.outcome().is_some();
        if !has_ended || session.result().is_some() {
            return Ok(tidings);
        }
        session.cancel_take_back().map_err(|refusal| anyhow!(refusal.0))?;
    }
    if has_earlier_ending(session, letter, &theirs) {
        session.cancel_finish();
    }
    if session.result().is_none() {
        tidings.extend(hear_take_back(session, letter, &theirs)?);
        tidings.extend(hear_moves(session, &theirs, friends_time)?);
        tidings.extend(hear_conclusion(session, letter, &theirs)?);
    } else {
        check_earlier_moves(&session.played_line(), &theirs)?;
    }
    if let Some(time) = friends_time {
        session.set_clock(letter.sender(), time);
    }
    tidings.extend(hear_talk(session, letter));
    Ok(tidings)
}

/// Whether the player and the friend have each ended the game in their own way, and the friend's way
/// stands. At the same ply, the first side's does. `theirs` is the game of the friend's `letter`.
fn has_earlier_ending<G: Playable>(
    session: &Session<G>,
    letter: &Letter,
    theirs: &History<G>,
) -> bool {
    let Some(our_end) = session.facts().finishing_line() else { return false };
    let friend = letter.sender();
    let has_friend_lost = [Conclusion::Resigned(friend), Conclusion::OutOfTime(friend)]
        .map(Some)
        .contains(&our_end.conclusion);
    if letter.conclusion().is_none() || has_friend_lost {
        return false;
    }
    match theirs.moves().len().cmp(&session.played_line().moves().len()) {
        Ordering::Less => true,
        Ordering::Equal => friend == Side::First && letter.conclusion() != our_end.conclusion,
        Ordering::Greater => false,
    }
}

/// Fails unless one of the two games is the other, or goes on from it.
fn check_earlier_moves<G: Playable>(ours: &History<G>, theirs: &History<G>) -> anyhow::Result<()> {
    let first_difference = ours.moves().iter().zip(theirs.moves()).position(|(a, b)| a != b);
    let Some(ply) = first_difference else { return Ok(()) };
    let position = ours.positions()[ply];
    let played = position.write_move(ours.moves()[ply]);
    let claimed = position.write_move(theirs.moves()[ply]);
    bail!("your friend's game changes an earlier move: it has {claimed} where {played} was played")
}

/// Takes back the player's last turn, if `letter` grants that. `theirs` is the letter's game.
fn hear_take_back<G: Playable>(
    session: &mut Session<G>,
    letter: &Letter,
    theirs: &History<G>,
) -> anyhow::Result<Option<Tiding<G>>> {
    let talk = session.facts().talk;
    if letter.take_backs == talk.take_backs {
        return Ok(None);
    }
    let plies = theirs.moves().len();
    let is_as_asked = talk.mine == Some(Proposal::TakeBack)
        && session.history().moves().starts_with(theirs.moves())
        && plies >= session.facts().opening
        && theirs.position().turn() == session.acting_side();
    ensure!(is_as_asked, "your friend's game takes back a move that you did not ask to");
    session.take_back_to(plies);
    session.talk_mut().take_backs = letter.take_backs;
    session.talk_mut().mine = None;
    Ok(Some(Tiding::TookBack))
}

/// Plays the moves that the friend's game `theirs` has beyond ours. They must all be the friend's own.
fn hear_moves<G: Playable>(
    session: &mut Session<G>,
    theirs: &History<G>,
    friends_time: Option<Duration>,
) -> anyhow::Result<Vec<Tiding<G>>> {
    check_earlier_moves(session.history(), theirs)?;
    let friend = session.acting_side().other();
    let mut tidings = Vec::new();
    for &mv in theirs.moves().iter().skip(session.history().moves().len()) {
        let before = *session.position();
        if before.turn() != friend {
            bail!(
                "your friend's game moves for you: it has {}, which you did not play",
                before.write_move(mv)
            );
        }
        if let Some(time) = friends_time
            && let Some(control) = session.time_control()
        {
            // The time that was sent has the increment already, and playing the move adds that.
            let has_turn_ended = theirs.position().turn() != friend;
            let increment = if has_turn_ended { control.increment } else { Duration::ZERO };
            session.set_clock(friend, time.saturating_sub(increment));
        }
        session.play(mv).map_err(|refusal| anyhow!(refusal.0))?;
        tidings.push(Tiding::Moved((before, mv)));
    }
    Ok(tidings)
}

/// Ends the game as `letter` says, if it says so and the friend may. `theirs` is the letter's game.
fn hear_conclusion<G: Playable>(
    session: &mut Session<G>,
    letter: &Letter,
    theirs: &History<G>,
) -> anyhow::Result<Option<Tiding<G>>> {
    let Some(conclusion) = letter.conclusion() else { return Ok(None) };
    let is_allowed = match conclusion {
        Conclusion::Resigned(side) | Conclusion::OutOfTime(side) => side == letter.sender(),
        Conclusion::DrawAgreed => session.facts().talk.mine == Some(Proposal::Draw),
    };
    ensure!(is_allowed, "your friend's game ends in a way that you did not agree to");
    let plies = theirs.moves().len();
    let game = session.history();
    let crossed = &game.positions()[plies..game.moves().len()];
    let are_players_own = crossed.iter().all(|position| position.turn() != letter.sender());
    ensure!(are_players_own, "your friend's game ends before moves that they have sent");
    if session.result().is_some() {
        return Ok(None);
    }
    session.take_back_to(plies);
    session.conclude(conclusion);
    Ok(Some(Tiding::Concluded))
}

/// Takes in any answer that `letter` gives to the player's proposal, and any proposal that it makes.
fn hear_talk<G: Playable>(session: &mut Session<G>, letter: &Letter) -> Vec<Tiding<G>> {
    let mut tidings = Vec::new();
    let is_over = session.result().is_some();
    let talk = session.talk_mut();
    if let Some(proposal) = talk.mine
        && letter.answered >= talk.made
        && (proposal == Proposal::Rematch) == is_over
    {
        talk.mine = None;
        tidings.push(Tiding::Declined(proposal));
    }
    if letter.made > talk.heard {
        talk.heard = letter.made;
        talk.theirs = letter.proposal;
        if open_proposal(session).is_some() {
            tidings.push(Tiding::Proposed);
        }
    }
    tidings
}

/// The friend's proposal that the player could accept now, if there is one.
pub fn open_proposal<G: Playable>(session: &Session<G>) -> Option<Proposal> {
    let talk = session.facts().talk;
    let proposal = talk.theirs?;
    let is_live = session.carrier() == Some(Carrier::Connection);
    let is_over = session.result().is_some();
    let fits = match proposal {
        Proposal::Draw => !is_over,
        Proposal::Rematch => is_live && is_over,
        // If both asked at once and both agreed, their games would go back to different moves.
        Proposal::TakeBack => {
            let point = take_back_point(session, session.acting_side().other());
            is_live && !is_over && point.is_some() && talk.mine != Some(Proposal::TakeBack)
        }
    };
    if fits { Some(proposal) } else { None }
}

/// How many plies of the game are left if `side` takes back its last move, and any reply to that. There
/// is no such point before it has moved.
///
/// That move is near the end, so it scans backward: O(u) time and O(1) space for u plies to take back.
pub fn take_back_point<G: Playable>(session: &Session<G>, side: Side) -> Option<usize> {
    let game = session.history();
    (session.facts().opening..game.moves().len()).rfind(|&ply| game.positions()[ply].turn() == side)
}
