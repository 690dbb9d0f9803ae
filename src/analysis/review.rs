//! The review of a whole game.
//!
//! The game is itself a line far deeper than any search. So where nothing is proved, only each move's
//! best rival is searched, and the played move gets the value that minimax backs up along the game.

use std::cmp::Reverse;

use plyboard::{History, Limit, Outcome, Side};
use rayon::prelude::*;

use super::analyst::{Analyst, PLIES, Valued};
use super::endings::{self, Endings};
use super::judgement::Judgement;
use super::value::{Value, cost};
use crate::rules::Playable;

/// The nodes of the first look at a position, and of the looks that follow up a suspicion.
const EFFORTS: [u64; 3] = [25_000, 200_000, 1_500_000];
/// The nodes after which a suspicion is followed up only if it would be named as a mistake.
const BUDGET: u64 = 6_000_000;
/// The looks that are chosen at a time. It is the same on any machine, and so is the review.
const AT_ONCE: usize = 2;

/// What is known about one move of the game.
struct Turn<G: Playable> {
    /// The game before the move.
    game: History<G>,
    played: Valued<G>,
    /// The best other move, or if there is a proof the best of all.
    rival: Option<Valued<G>>,
    /// How many of the [`EFFORTS`] have been spent on it.
    looks: usize,
}

impl<G: Playable> Turn<G> {
    /// The side that moves.
    fn mover(&self) -> Side {
        self.game.position().turn()
    }

    /// The better of the played move and its rival.
    fn best(&self) -> Valued<G> {
        let is_better = |rival: &Valued<G>| {
            rival.1.is_exact() || rival.1.unclamped() > self.played.1.unclamped()
        };
        self.rival.filter(is_better).unwrap_or(self.played)
    }

    /// Whether the move would be named as a mistake.
    fn is_mistake(&self) -> bool {
        self.played.1.fault::<G>(self.best().1).is_some()
    }

    /// The points that the move gave up beside its rival; negative if it was the better.
    fn cost(&self) -> i32 {
        self.rival.map_or(0, |rival| cost::<G>(self.played.1.points::<G>(), rival.1.points::<G>()))
    }

    /// How much of the mover's chances the move gave up, in thousandths. A point counts most in a level game.
    fn drop(&self) -> i32 {
        let chance =
            |value: Value| 500 * value.points::<G>() / (value.points::<G>().abs() + G::MARGIN);
        chance(self.best().1) - chance(self.played.1)
    }

    /// The best other move by the next of the [`EFFORTS`], and the played one's own value if the game ends there.
    /// A fresh engine gives the same answer on any thread. O(e) time and space for e nodes.
    fn look(
        &self,
        is_last: bool,
        endings: &Endings,
        limit: &Limit,
    ) -> (Option<Valued<G>>, Option<Value>) {
        let (limit, mut engine) = (limit.clone().with_nodes(EFFORTS[self.looks]), endings.engine());
        let value = |score| Value::estimate(score, self.mover());
        let rival = engine.search_without(&self.game, self.played.0, &limit, |_| {});
        let mut next = self.game.clone();
        let own = (is_last && next.push(self.played.0).is_ok())
            .then(|| engine.search(&next, &limit, |_| {}).score());
        (rival.and_then(|found| Some((found.best_move()?, value(found.score())))), own.map(value))
    }
}

/// Judges the moves of `game` from the ply `first` on, in order. There are none if `limit` is stopped.
/// If the `result` on record is a win, the loser's turning point is named, as a doubt unless it is a mistake.
pub fn review<G: Playable>(
    endings: &Endings,
    game: &History<G>,
    first: usize,
    result: Option<Outcome>,
    limit: &Limit,
) -> Vec<Judgement<G>> {
    let mut analyst = Analyst::new(endings, game, limit);
    let mut turns = prove(&mut analyst, game.clone(), first);
    estimate(&mut turns, endings, limit);
    let doubted = match result {
        Some(Outcome::Win(winner)) if first == 0 => doubt(&turns, winner.other()),
        _ => None,
    };
    let judge = |(index, turn): (usize, &Turn<G>)| {
        let is_doubt = doubted == Some(index);
        Judgement {
            ply: first + index,
            position: *turn.game.position(),
            played: turn.played,
            // A doubt is about a move that the game itself showed up, so it is set beside its rival in any case.
            best: if is_doubt && let Some(rival) = turn.rival { rival } else { turn.best() },
            is_doubt,
            better: Vec::new(),
            punished: Vec::new(),
        }
    };
    let mut notes: Vec<_> = turns.iter().enumerate().map(judge).collect();
    let named: Vec<_> = (0..notes.len()).filter(|&index| notes[index].is_named()).collect();
    let sources: Vec<_> = named.iter().map(|&index| source(&turns, index)).collect();
    let lines = analyst.lines(named.iter().zip(&sources).flat_map(|(&index, &(end, mv))| {
        [(&turns[index].game, notes[index].best), (&turns[end].game, mv)]
    }));
    for ((index, (end, _)), pair) in named.into_iter().zip(sources).zip(lines.chunks(2)) {
        let played = turns[index..end].iter().map(|turn| turn.played.0);
        notes[index].better = pair[0].clone();
        notes[index].punished = played.chain(pair[1].iter().copied()).take(PLIES).collect();
    }
    if limit.is_over() { Vec::new() } else { notes }
}

/// The turns of `game` from the ply `first` on, with whatever the solver settles.
///
/// Going backward lets it reuse the endings that it has proved. Once several positions in a row are too
/// hard, it is not asked again. O(p) proofs for p plies, in the solver's space and O(p^2) for the turns.
fn prove<G: Playable>(
    analyst: &mut Analyst<G>,
    mut game: History<G>,
    first: usize,
) -> Vec<Turn<G>> {
    // In checkers a position can be hard to prove though the one before it is easy.
    let patience = if endings::board(game.position()).is_some() { 6 } else { 1 };
    let (mut turns, mut failures) = (Vec::new(), 0);
    while game.moves().len() > first
        && let Some(mv) = game.pop()
    {
        // A record may play on past a draw that nobody claimed; judge that as a fresh position.
        let game = game
            .outcome()
            .map_or_else(|| game.clone(), |_| History::new(game.position().restarted()));
        let proved = if failures < patience { analyst.by_proof(&game, mv) } else { None };
        failures = if proved.is_some() { 0 } else { failures + 1 };
        turns.push(match proved {
            Some([played, best]) => Turn { game, played, rival: Some(best), looks: EFFORTS.len() },
            None => Turn {
                game,
                played: (mv, Value::Estimate { points: 0, forced: false }),
                rival: None,
                looks: 0,
            },
        });
    }
    turns.reverse();
    turns
}

/// Looks at every turn that is not proved, and then again and again at the most suspect.
///
/// This is a best-first search: a rival that fails under a deeper look passes the blame to an earlier move,
/// which is then looked at in its turn. O(p + b) searches' time for p plies and the budget b, on every
/// core, each in the space of one search.
fn estimate<G: Playable>(turns: &mut [Turn<G>], endings: &Endings, limit: &Limit) {
    let mut chosen: Vec<_> = (0..turns.len()).filter(|&index| turns[index].looks == 0).collect();
    let mut spent = 0;
    while !chosen.is_empty() && !limit.is_over() {
        let look = |&index: &usize| turns[index].look(index + 1 == turns.len(), endings, limit);
        let found: Vec<_> = chosen.par_iter().map(look).collect();
        for (index, (rival, own)) in chosen.into_iter().zip(found) {
            let turn = &mut turns[index];
            spent += if turn.looks > 0 { EFFORTS[turn.looks] } else { 0 };
            (turn.rival, turn.played.1, turn.looks) =
                (rival, own.unwrap_or(turn.played.1), turn.looks + 1);
        }
        back_up(turns);
        chosen = suspects(turns, spent < BUDGET);
    }
}

/// Gives each played move that is not proved the value of the best move after it: O(p) time, O(1) space.
fn back_up<G: Playable>(turns: &mut [Turn<G>]) {
    for index in (1..turns.len()).rev() {
        let (sign, later) =
            (turns[index].mover().sign() * turns[index - 1].mover().sign(), turns[index].best().1);
        if let Value::Estimate { points, forced } = &mut turns[index - 1].played.1 {
            (*points, *forced) = (sign * later.unclamped(), later.is_forced());
        }
    }
}

/// The turn and the move that the value of the move at `index` was backed up from. The game's own moves up to there are
/// its punishment, which a search may not find. One scan, of no more plies than are shown: O(1) time and space.
fn source<G: Playable>(turns: &[Turn<G>], index: usize) -> (usize, Valued<G>) {
    let (mut end, mut mv) = (index, turns[index].played);
    while !mv.1.is_exact()
        && mv.0 == turns[end].played.0
        && end + 1 < turns.len().min(index + PLIES)
    {
        end += 1;
        mv = turns[end].best();
    }
    (end, mv)
}

/// The turns that most need another look: by what they gave up, or the mover's turn before did, since a
/// defence there may have been missed. Unless there `is_time`, only mistakes do: none is named before its last look.
/// All have had the same number of looks, so they take about equally long.
/// A stable sort of the p turns: O(p log p) time and O(p) space.
fn suspects<G: Playable>(turns: &[Turn<G>], is_time: bool) -> Vec<usize> {
    const LEAST: i32 = 25;
    let suspicion = |index: usize| {
        let (turn, mut earlier) = (&turns[index], turns[..index].iter().rev());
        let before = earlier.find(|other| other.mover() == turn.mover()).map_or(0, Turn::drop);
        turn.drop().max(2 * before / 5) >> (2 * (turn.looks - 1))
    };
    let is_open = |&index: &usize| {
        let turn = &turns[index];
        let can_change =
            turn.looks < EFFORTS.len() && (turn.rival.is_some() || index + 1 == turns.len());
        can_change && (is_time && suspicion(index) > LEAST || turn.is_mistake())
    };
    let mut open: Vec<_> = (0..turns.len()).filter(is_open).collect();
    open.sort_by_key(|&index| Reverse(suspicion(index)));
    let looks = open.first().map(|&index| turns[index].looks);
    open.retain(|&index| Some(turns[index].looks) == looks);
    open.truncate(AT_ONCE);
    open
}

/// The turning point of a lost game, where no mistake tells it: the `loser`'s worst slip after it was last level, or
/// from the start if it never was, and before its next mistake. With no slip and no mistake, it is the move that
/// gave up most. A move that is proved to be sound is never doubted.
///
/// Only one move is wanted, so scans do without a sort: O(p) time and space for p turns.
fn doubt<G: Playable>(turns: &[Turn<G>], loser: Side) -> Option<usize> {
    let is_open = |turn: &Turn<G>| {
        turn.mover() == loser
            && turn.rival.is_some()
            && (turn.is_mistake() || !turn.played.1.is_exact())
    };
    let is_behind = |value: Value| 8 * value.points::<G>() < -3 * G::MARGIN;
    let is_slip =
        |turn: &Turn<G>| turn.looks > 1 && is_behind(turn.played.1) && turn.cost() >= G::MARGIN / 4;
    let own: Vec<_> = turns.iter().enumerate().filter(|(_, turn)| is_open(turn)).collect();
    let last_level = own.iter().rposition(|(_, turn)| !is_behind(turn.best().1));
    let slide = own[last_level.unwrap_or(0)..].iter().take_while(|(_, turn)| !turn.is_mistake());
    let mut blamed: Vec<_> = slide.filter(|(_, turn)| is_slip(turn)).copied().collect();
    if blamed.is_empty() && !own.iter().any(|(_, turn)| turn.is_mistake()) {
        blamed = own;
    }
    blamed.into_iter().max_by_key(|(_, turn)| (turn.drop(), turn.cost())).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use plyboard::{Checkers, Game};

    use super::*;

    /// A turn of the first side after two looks, with the points of its move and of the rival.
    fn turn((played, rival): (i32, i32)) -> Turn<Checkers> {
        let game = History::new(Checkers::default());
        let moves = game.position().legal_moves();
        let valued = |at: usize, points| (moves[at], Value::Estimate { points, forced: false });
        Turn { played: valued(0, played), rival: Some(valued(1, rival)), game, looks: 2 }
    }

    #[test]
    fn a_mistake_gets_its_last_look_even_in_a_game_that_was_going_badly() {
        assert_eq!(suspects(&[(-60, -50), (-210, -60)].map(turn), false), [1]);
    }

    #[test]
    fn looks_that_run_side_by_side_are_equally_long() {
        let mut turns = [(-200, 0), (-20, 0), (-100, 0)].map(turn);
        turns[1].looks = 1;
        assert_eq!(suspects(&turns, true), [1]);
        turns[1].looks = 2;
        assert_eq!(suspects(&turns, true), [0, 2]);
    }

    #[test]
    fn a_punishment_follows_the_game_until_a_rival_was_better() {
        let turns = [(-150, 0), (150, 40), (-200, -150), (200, 0)].map(turn);
        assert_eq!(source(&turns, 0), (2, turns[2].rival.unwrap()));
        assert_eq!(source(&turns, 2), (3, turns[3].played));
    }

    /// The doubt in a game that the first side lost by these turns.
    fn doubted<const N: usize>(turns: [(i32, i32); N]) -> Option<usize> {
        doubt(&turns.map(turn), Side::First)
    }

    #[test]
    fn a_move_that_cost_next_to_nothing_is_not_doubted_beside_a_mistake() {
        assert_eq!(doubted([(-30, -26), (-150, -30)]), None);
        assert_eq!(doubted([(-30, 10), (-150, -30)]), Some(0));
    }

    #[test]
    fn a_slow_slide_turns_at_its_worst_step_and_not_in_the_level_opening() {
        assert_eq!(doubted([(-13, 2), (-29, -25), (-39, -29), (-118, -63), (-198, -118)]), Some(3));
    }

    #[test]
    fn a_slip_that_was_made_good_is_no_turning_point() {
        assert_eq!(doubted([(-60, 0), (0, 0), (-40, -10)]), Some(2));
        assert_eq!(doubted([(-35, 35), (0, 0), (-140, -20)]), None);
    }

    #[test]
    fn a_first_look_is_no_ground_for_a_doubt_beside_a_mistake() {
        let mut turns = [(-45, -27), (-150, -45)].map(turn);
        assert_eq!(doubt(&turns, Side::First), Some(0));
        turns[0].looks = 1;
        assert_eq!(doubt(&turns, Side::First), None);
    }
}
