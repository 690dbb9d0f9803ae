//! Ballots: starts that are fair to both sides, drawn by lot so that each game is a new one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, ensure};
use plyboard::{Engine, History, Limit, Side, Solver, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::offer::{ABOUT_CLOSE_OPENINGS, BallotSource, NO_BALLOTS};
use super::playable::Playable;

/// How many random openings are played to find the close ones.
const RANDOM_OPENINGS: usize = 200;
/// The positions that may be searched to judge whether one opening is close.
const NODES_PER_OPENING: u64 = 50_000;
/// A losing move is a trap if the loss takes at least this many plies.
const TRAP_PLIES: u16 = 4;

/// Fails if the rules of `position` are known to have no ballots. It does no search, so rules that
/// pass may still turn out to have no fair opening, as Kalah with one hole does.
pub fn check<G: Playable>(position: &G) -> anyhow::Result<()> {
    position.ballot_source()?;
    Ok(())
}

/// The ballots under one set of rules.
pub struct Ballots<G: Playable> {
    source: BallotSource,
    /// The starts that may be fair. Telling can take a search, so each is judged only when needed.
    candidates: Vec<History<G>>,
    solver: Solver<G>,
}

impl<G: Playable> Ballots<G> {
    /// The ballots under the rules of `position`.
    pub fn of(position: &G) -> anyhow::Result<Self> {
        let start = position.fresh();
        let source = start.ballot_source()?;
        let candidates = match &source {
            BallotSource::Listed(list) => {
                list.lines().filter_map(|line| listed_opening(start, line)).collect()
            }
            BallotSource::DrawnSetUps { pieces, .. } => even_set_ups(start, pieces.clone()),
            BallotSource::CloseOpenings { .. } => random_openings(start),
        };
        Ok(Ballots { source, candidates, solver: Solver::default() })
    }

    /// Whether the candidate that ends in `position` is fair, and so is a ballot.
    fn is_fair(&mut self, position: &G) -> bool {
        match self.source {
            BallotSource::Listed(_) => true,
            BallotSource::DrawnSetUps { needs_traps: true, .. } => {
                is_testing_draw(position, &mut self.solver)
            }
            BallotSource::DrawnSetUps { .. } => is_quiet_draw(position, &mut self.solver),
            BallotSource::CloseOpenings { margin } => lead_in(position).abs() <= margin,
        }
    }

    /// Every ballot. It fails if there is none.
    pub fn all(mut self) -> anyhow::Result<Vec<History<G>>> {
        let mut ballots = std::mem::take(&mut self.candidates);
        ballots.retain(|opening| self.is_fair(opening.position()));
        ensure!(!ballots.is_empty(), NO_BALLOTS);
        Ok(ballots)
    }

    /// The ballot whose name, or whose number in the list, is `text`.
    ///
    /// The list is made for this one question, so it is scanned: O(b) time and space for b ballots.
    pub fn find(self, text: &str) -> anyhow::Result<History<G>> {
        let all = self.all()?;
        if let Ok(number) = text.parse::<usize>()
            && (1..=all.len()).contains(&number)
        {
            return Ok(all[number - 1].clone());
        }
        // Moves may be typed with commas between them, but the commas of a position are its own.
        let moves: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let moves = moves.join(" ");
        let count = all.len();
        let named = all.into_iter().find(|ballot| {
            let name = name(ballot);
            name.eq_ignore_ascii_case(&moves) || name.eq_ignore_ascii_case(text)
        });
        named.with_context(|| {
            format!("give a ballot's moves, or its number from 1 to {count}: ballots lists them")
        })
    }

    /// The ballot that `seed` draws by lot.
    pub fn draw(mut self, seed: u64) -> anyhow::Result<History<G>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        loop {
            let drawn = self.candidates.choose(&mut rng).context(NO_BALLOTS)?.clone();
            if self.is_fair(drawn.position()) {
                return Ok(drawn);
            }
            self.candidates.retain(|other| other.position() != drawn.position());
        }
    }

    /// Whether `opening` comes to the position of a ballot.
    pub fn has(mut self, opening: &History<G>) -> bool {
        let position = opening.position();
        let is_candidate =
            self.candidates.iter().any(|candidate| candidate.position().key() == position.key());
        is_candidate && self.is_fair(position)
    }
}

/// What `ballot` is called: its moves, or its position if it has no moves.
pub fn name<G: Playable>(ballot: &History<G>) -> String {
    let position = ballot.position();
    if ballot.moves().is_empty() {
        position.to_string()
    } else {
        position.write_moves(ballot.moves())
    }
}

/// What the ballots under the rules of `position` are, in a sentence.
pub fn description<G: Playable>(position: &G) -> &'static str {
    match position.ballot_source() {
        Ok(BallotSource::CloseOpenings { .. }) => ABOUT_CLOSE_OPENINGS,
        _ => position.board().about_ballots,
    }
}

/// The game that plays the moves of `line` from `start`, unless a move limit ends it on the way.
fn listed_opening<G: Playable>(start: G, line: &str) -> Option<History<G>> {
    let mut game = History::new(start);
    for text in line.split_whitespace() {
        let mv = game.position().parse_move(text).ok()?;
        game.push(mv).ok()?;
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}

/// A game from each set-up but the usual `start` that shares this many `pieces` evenly.
fn even_set_ups<G: Playable>(start: G, pieces: RangeInclusive<usize>) -> Vec<History<G>> {
    let mut games = Vec::new();
    for set_up in start.set_ups(pieces) {
        let is_even = set_up.holdings(Side::First) == set_up.holdings(Side::Second);
        if is_even && set_up != start {
            games.push(History::new(set_up));
        }
    }
    games
}

/// Whether `start` is a draw with nothing to capture yet, and a choice of moves.
fn is_quiet_draw<G: Playable>(start: &G, solver: &mut Solver<G>) -> bool {
    let value = solver.value(start, &Limit::default());
    let is_draw = value.is_ok_and(|value| value.verdict() == Verdict::Draw);
    is_draw && !start.can_capture() && start.legal_moves().len() > 1
}

/// Whether `start` is a draw with nothing to capture yet, in which each side's first turn has a trap.
///
/// Only the solver can prove a draw, so it is asked about each move and each reply. For m moves that
/// is O(m^2) questions, in the space of one solve.
fn is_testing_draw<G: Playable>(start: &G, solver: &mut Solver<G>) -> bool {
    if start.can_capture() {
        return false;
    }
    let Some(draws) = draws_beside_a_trap(start, solver) else {
        return false;
    };
    draws.iter().all(|position| draws_beside_a_trap(position, solver).is_some())
}

/// The positions after the drawing moves of `position`, if it is a draw and another of its moves is a
/// trap: a move that loses, but not at once.
fn draws_beside_a_trap<G: Playable>(position: &G, solver: &mut Solver<G>) -> Option<Vec<G>> {
    let mut draws = Vec::new();
    let mut has_trap = false;
    for mv in position.legal_moves() {
        let value = solver.move_value(position, mv, &Limit::default()).ok()?;
        match value.verdict() {
            Verdict::Win => return None,
            Verdict::Draw => draws.push(position.play(mv)),
            Verdict::Loss => {
                if value.plies().is_some_and(|plies| plies >= TRAP_PLIES) {
                    has_trap = true;
                }
            }
        }
    }
    if has_trap && !draws.is_empty() { Some(draws) } else { None }
}

/// Random openings from `start` that leave the game unfinished, each in a different position. They
/// are the same ones in every run.
fn random_openings<G: Playable>(start: G) -> Vec<History<G>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut seen = HashSet::new();
    let mut openings = Vec::new();
    for _ in 0..RANDOM_OPENINGS {
        if let Some(game) = three_random_turns(start, &mut rng)
            && game.outcome().is_none()
            && seen.insert(game.position().key())
        {
            openings.push(game);
        }
    }
    openings
}

/// The game after three random turns from `start`, unless it runs out of moves first.
fn three_random_turns<G: Playable>(start: G, rng: &mut Xoshiro256PlusPlus) -> Option<History<G>> {
    let mut game = History::new(start);
    for side in [Side::First, Side::Second, Side::First] {
        // A turn may be several moves.
        while game.position().turn() == side {
            let mv = *game.position().legal_moves().choose(rng)?;
            game.push(mv).ok()?;
        }
    }
    Some(game)
}

/// The points by which one side leads in `position`: proved if that comes quickly, and else estimated.
/// It uses a new solver, so that the answer does not depend on earlier questions.
fn lead_in<G: Playable>(position: &G) -> i32 {
    let limit = Limit::default().with_nodes(NODES_PER_OPENING);
    if let Ok(value) = Solver::default().value(position, &limit)
        && let Some(margin) = value.margin()
    {
        return margin;
    }
    Engine::default().search(&History::new(*position), &limit, |_| {}).score().points()
}
