//! Agreed draws: when to suggest one, and when the computer accepts.

use plyboard::{History, Limit, Solver, Verdict};

use super::session::Session;
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
use crate::rules::Playable;

/// How many nodes the computer may search to make up its mind, while the player waits.
const EFFORT: u64 = 100_000;

/// What makes a draw worth suggesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawReason {
    /// Next to nothing is left on the board, and that is proved a draw.
    Dead,
    /// The same position keeps coming up.
    GoingRound,
    /// For some moves nothing has been captured and only kings have moved.
    ///
    /// This goes only by what the players can see. If it asked the solver, the suggestion would tell
    /// them that the game is drawn, and its absence that somebody can win.
    Stalled,
}

impl DrawReason {
    /// The words in which a draw is suggested for this reason.
    pub fn suggestion(self) -> &'static str {
        match self {
            DrawReason::Dead => "King against king is a dead draw here: draw offers it.",
            DrawReason::Stalled => "Only kings have moved for a while. Type draw to offer a draw.",
            DrawReason::GoingRound => {
                "This position has come up three times. Type draw to offer a draw."
            }
        }
    }
}

/// The reasons to suggest a draw in `game`, the stronger first.
pub fn reasons<G: Playable>(game: &History<G>) -> Vec<DrawReason> {
    let mut reasons = Vec::new();
    if is_dead(game) {
        reasons.push(DrawReason::Dead);
    }
    if is_going_round(game) {
        reasons.push(DrawReason::GoingRound);
    } else if is_stalled(game) {
        reasons.push(DrawReason::Stalled);
    }
    reasons
}

/// Whether either of the last two positions of `game` has come up three times.
///
/// A game is short, so its n positions are simply scanned: O(n) time and O(1) space.
fn is_going_round<G: Playable>(game: &History<G>) -> bool {
    let positions = game.positions();
    let times_seen =
        |sought: &G| positions.iter().filter(|seen| seen.key() == sought.key()).count();
    positions.iter().rev().take(2).any(|position| times_seen(position) >= 3)
}

/// Whether neither side has made progress in `game` for as many moves as its board allows.
fn is_stalled<G: Playable>(game: &History<G>) -> bool {
    let Some(moves_each) = game.position().stalled_moves() else { return false };
    let plies = game.moves().len();
    let Some(first) = plies.checked_sub(2 * moves_each) else { return false };
    (first..plies).all(|ply| !game.positions()[ply].is_progress(game.moves()[ply]))
}

/// Whether `game` has next to nothing left to play with, and is proved a draw.
fn is_dead<G: Playable>(game: &History<G>) -> bool {
    if !game.position().is_bare() || game.outcome().is_some() {
        return false;
    }
    is_proved_drawn(game)
}

/// Whether the solver quickly proves that `game` is a draw with best play.
fn is_proved_drawn<G: Playable>(game: &History<G>) -> bool {
    let limit = Limit::default().with_nodes(EFFORT);
    let value = Solver::default().value(game.position(), &limit);
    value.is_ok_and(|value| value.verdict() == Verdict::Draw)
}

/// Why the computer declines the player's offer of a draw, or `None` if it accepts.
///
/// It goes by the `thought` behind its last move if it has one, so that its answer agrees with
/// the view that it has shown. But it does not hold out for a lead that is going nowhere and is proved
/// not to win.
pub fn objection<G: Playable>(
    session: &Session<G>,
    thought: Option<&Thought<G>>,
    endings: &Endings,
) -> Option<&'static str> {
    let game = session.history();
    if is_dead(game) {
        return None;
    }
    let is_going_nowhere = is_stalled(game) || is_going_round(game);
    if is_going_nowhere && is_proved_drawn(game) {
        return None;
    }
    if !G::has_settled(game) && !is_going_nowhere {
        return Some("there is too much play left");
    }
    let last_move = session.record().played(session.facts().now.node);
    let leader = match thought {
        Some(thought) if last_move == Some((thought.position, thought.mv)) => thought.leader(),
        _ => {
            let mut computer = endings.computer(session.settings().level, game.position());
            let limit = Limit::default().with_nodes(EFFORT);
            Thought::of(&mut computer, game, &limit)?.leader()
        }
    };
    let computer_side = session.acting_side().other();
    if leader == Some(computer_side) { Some("it thinks that it is ahead") } else { None }
}

#[cfg(test)]
mod tests {
    use plyboard::{Checkers, Game, Notation, Side};

    use super::*;
    use crate::game::settings::{Seating, Settings};

    /// The game of 4x4 in which `moves` are played from the position `fen`.
    fn game_of(fen: &str, moves: &str) -> History<Checkers> {
        let mut game = History::new(Checkers::default().read(fen).unwrap());
        for text in moves.split_whitespace() {
            game.push(game.position().parse_move(text).unwrap()).unwrap();
        }
        game
    }

    /// Why `medium` declines a draw from the side to move in `game`, if it does.
    fn objection_in(game: &History<Checkers>) -> Option<&'static str> {
        let seating = Seating::Versus(game.position().turn());
        let session = Session::new(game, Settings { seating, ..Settings::default() });
        objection(&session, None, &Endings::default())
    }

    #[test]
    fn four_moves_each_by_kings_alone_suggest_a_draw() {
        let moves = "b1-c2 c4-d3 c2-b3 d3-c2 b3-c4 c2-b1 \
                     c4-b3 b1-c2 b3-c4 c2-d3 c4-b3 d3-c2 b3-c4 c2-d3";
        let mut game = game_of("B:Wa4,c4:Bb1,d1", moves);
        assert_eq!(reasons(&game), [DrawReason::Stalled]);
        assert_eq!(objection_in(&game), None);
        game.pop();
        assert_eq!(reasons(&game), []);
    }

    #[test]
    fn the_suggestion_is_the_same_in_a_lost_game_but_the_computer_declines() {
        let game = game_of("B:WKc2,d3:BKa4", "a4-b3 c2-b1 b3-a4 b1-a2 a4-b3 a2-b1 b3-a4 b1-a2");
        assert!(!is_proved_drawn(&game));
        assert_eq!(reasons(&game), [DrawReason::Stalled]);
        assert_eq!(objection_in(&game), Some("it thinks that it is ahead"));
    }

    #[test]
    fn the_computer_gives_up_a_lead_that_cannot_win() {
        let mut game = game_of("B:WKb1,c4:BKa4", "a4-b3 b1-a2 b3-a4 a2-b1 a4-b3 b1-a2 b3-c2 a2-b1");
        assert!(
            game.position().piece_count(Side::Second) > game.position().piece_count(Side::First)
        );
        assert_eq!(objection_in(&game), None);
        game.pop();
        game.pop();
        assert_eq!(objection_in(&game), Some("it thinks that it is ahead"));
    }
}
