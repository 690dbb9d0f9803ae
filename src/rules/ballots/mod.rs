//! Ballots: starts that are fair to both sides, drawn by lot so that each game is a new one.

use std::collections::HashSet;

use anyhow::{Context, ensure};
use plyboard::{BoardSize, Engine, History, Limit, Side, Solver, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::Playable;
use super::options::{GameKind, Rules, are_usual};

/// The widest margin, in beans, of a Kalah game that is close.
const CLOSE: i32 = 2;

/// Why a game has no ballots.
const NONE: &str =
    "these rules leave no opening that is fair to both sides, so they have no ballots";

/// Fails if the rules of `position` are known to have no ballots. It does no search, so rules that
/// pass may still turn out to have no fair opening, as Kalah with one hole does.
pub fn check<G: Playable>(position: &G) -> anyhow::Result<()> {
    if let Rules::Checkers(rules) = position.game_rules() {
        let has_ballots = rules.size() != BoardSize::Six || are_usual(rules);
        ensure!(has_ballots, "6x6 has ballots only with forced captures");
    }
    Ok(())
}

/// The ballots under one set of rules.
pub struct Ballots<G: Playable> {
    candidates: Vec<History<G>>,
    /// Which of them are ballots. It may take a search, so it is asked only as needed.
    test: fn(&G, &mut Solver<G>) -> bool,
    solver: Solver<G>,
}

impl<G: Playable> Ballots<G> {
    /// The ballots under the rules of `position`. The list for 8x8 is the American Checker Federation's,
    /// and `examples/ballots.rs` proves the other lists.
    pub fn of(position: &G) -> anyhow::Result<Self> {
        check(position)?;
        let start = position.fresh();
        let list = match start.game_rules() {
            Rules::Checkers(rules) => match rules.size() {
                BoardSize::Four => {
                    let is_even = |it: &G| it.holdings(Side::First) == it.holdings(Side::Second);
                    let set_ups = start.set_ups(4..=6).into_iter().filter(is_even);
                    let candidates = set_ups.filter(|it| *it != start).map(History::new).collect();
                    return Ok(Ballots::among(candidates, is_testing_draw));
                }
                BoardSize::Six => include_str!("6x6.txt"),
                _ => include_str!("8x8.txt"),
            },
            Rules::Kalah { holes: 6, beans: 4, empty_capture: false } => include_str!("kalah.txt"),
            Rules::Kalah { holes: 6, beans: 4, .. } => include_str!("kalah-empty-capture.txt"),
            _ => return Ok(Ballots::among(random_openings(start), is_close)),
        };
        let played = |line: &str| {
            line.split_whitespace().try_fold(History::new(start), |mut game, text| {
                game.push(game.position().parse_move(text).ok()?).ok()?;
                game.outcome().is_none().then_some(game)
            })
        };
        Ok(Ballots::among(list.lines().filter_map(played).collect(), |_, _| true))
    }

    /// Those of the `candidates` that pass `test`.
    fn among(candidates: Vec<History<G>>, test: fn(&G, &mut Solver<G>) -> bool) -> Self {
        Ballots { candidates, test, solver: Solver::default() }
    }

    /// Every ballot; there is at least one.
    pub fn all(mut self) -> anyhow::Result<Vec<History<G>>> {
        self.candidates.retain(|opening| (self.test)(opening.position(), &mut self.solver));
        ensure!(!self.candidates.is_empty(), NONE);
        Ok(self.candidates)
    }

    /// The ballot whose name or whose number in the list is `text`. It scans them.
    pub fn find(self, text: &str) -> anyhow::Result<History<G>> {
        let (all, words) = (self.all()?, text.split([' ', ',']).filter(|word| !word.is_empty()));
        let words: Vec<_> = words.collect();
        let is_named = |ballot: &&History<G>| {
            [words.join(" "), text.into()].iter().any(|it| name(ballot).eq_ignore_ascii_case(it))
        };
        let numbered =
            text.parse::<usize>().ok().and_then(|number| all.get(number.checked_sub(1)?));
        let found = numbered.or(all.iter().find(is_named)).cloned();
        found.with_context(|| {
            format!(
                "give a ballot's moves, or its number from 1 to {}: ballots lists them",
                all.len()
            )
        })
    }

    /// The ballot that `seed` draws.
    pub fn draw(mut self, seed: u64) -> anyhow::Result<History<G>> {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        loop {
            let drawn = self.candidates.choose(&mut dice).context(NONE)?.clone();
            if (self.test)(drawn.position(), &mut self.solver) {
                return Ok(drawn);
            }
            self.candidates.retain(|other| other.position() != drawn.position());
        }
    }

    /// Whether `opening` comes to the position of a ballot.
    pub fn has(mut self, opening: &History<G>) -> bool {
        let is_it = |other: &History<G>| other.position().key() == opening.position().key();
        self.candidates.iter().any(is_it) && (self.test)(opening.position(), &mut self.solver)
    }
}

/// What `ballot` is called: its moves, or else its position.
pub fn name<G: Playable>(ballot: &History<G>) -> String {
    let position = ballot.position();
    if ballot.moves().is_empty() {
        position.to_string()
    } else {
        position.write_moves(ballot.moves())
    }
}

/// What the ballots of a game are, in a sentence.
pub fn description(game: GameKind) -> &'static str {
    match game {
        GameKind::Checkers(BoardSize::Four) => {
            "A new set-up each time: a draw, if both sides are careful."
        }
        GameKind::Checkers(BoardSize::Eight) => {
            "One of the three-move openings of tournament play."
        }
        GameKind::Checkers(_) => "A new opening each time, which is proved to be a draw.",
        GameKind::Kalah => "A new opening each time, which leaves the game close.",
    }
}

/// Whether `start` is a draw with nothing to capture yet, in which each side's first turn has a
/// losing move that is not punished at once.
///
/// It asks the solver about two plies: O(m^2) questions for m moves, in the space of one solve.
fn is_testing_draw<G: Playable>(start: &G, solver: &mut Solver<G>) -> bool {
    // The positions after the drawing moves, if no move wins and one loses slowly.
    let mut tested = |position: &G| {
        let (mut draws, mut has_trap) = (Vec::new(), false);
        for mv in position.legal_moves() {
            let value = solver.move_value(position, mv, &Limit::default()).ok()?;
            match value.verdict() {
                Verdict::Win => return None,
                Verdict::Draw => draws.push(position.play(mv)),
                Verdict::Loss => has_trap |= value.plies() >= Some(4),
            }
        }
        (has_trap && !draws.is_empty()).then_some(draws)
    };
    !start.can_capture()
        && tested(start).is_some_and(|replies| replies.iter().all(|it| tested(it).is_some()))
}

/// The different unfinished games among 200 of three random turns, the same ones in every run.
fn random_openings<G: Playable>(start: G) -> Vec<History<G>> {
    let (mut dice, mut seen) = (Xoshiro256PlusPlus::seed_from_u64(0), HashSet::new());
    let mut opening = || {
        let mut game = History::new(start);
        for side in [Side::First, Side::Second, Side::First] {
            while game.position().turn() == side {
                game.push(*game.position().legal_moves().choose(&mut dice)?).ok()?;
            }
        }
        (game.outcome().is_none() && seen.insert(game.position().key())).then_some(game)
    };
    (0..200).filter_map(|_| opening()).collect()
}

/// Whether a Kalah `position` is close: by proof if that comes quickly, and else by estimate. It has
/// its own solver, so that the answer does not depend on earlier questions.
fn is_close<G: Playable>(position: &G, _: &mut Solver<G>) -> bool {
    let limit = Limit::default().with_nodes(50_000);
    let proved = Solver::default().value(position, &limit).ok().and_then(|value| value.margin());
    let estimate = || Engine::default().search(&History::new(*position), &limit, |_| {}).score();
    proved.unwrap_or_else(|| estimate().points()).abs() <= CLOSE
}
