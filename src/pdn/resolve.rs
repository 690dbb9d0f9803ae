//! Deciding which legal move each written move stands for.
//!
//! That is usually plain, but a capture may be written by its two ends, and `2x18` can fit both
//! `2x9x18` and `2x11x18`. Such a place is a *fork*. Each path through the forks is a *reading* of the
//! game, and a reading is dropped once a later move is illegal in it.

use std::borrow::Cow;

use plyboard::MoveError;

use super::game_type::GameType;
use super::move_lexer::is_separator;
use super::movetext::WrittenMove;
use super::tags::Fault;
use crate::game::scoresheet::next_number;
use crate::rules::Playable;
use crate::text::clipped;

/// The most readings that are followed at once.
const MOST_READINGS: usize = 32;

/// The most jumps that one move can have.
const MOST_LEGS: usize = 12;

/// What a run of written moves stands for.
pub struct Resolved<M> {
    /// Each legal move, after the index of the written move that it starts at. The indices may skip,
    /// since a jump can be written leg by leg, and a bare number can be a move number.
    pub moves: Vec<(usize, M)>,
    /// The index of the first written move that was not read, and the reason.
    pub fault: Option<(usize, Fault)>,
}

/// One way to read the moves so far.
struct Reading<G: Playable> {
    position: G,
    /// The ply of each fork, and the move that this reading chose there. Forks are captures, so there
    /// are fewer of them than pieces.
    choices: Vec<(usize, G::Move)>,
}

impl<G: Playable> Reading<G> {
    /// The move that this reading chose at `ply`, if it met a fork there.
    fn choice(&self, ply: usize) -> Option<G::Move> {
        self.choices.iter().find(|(fork, _)| *fork == ply).map(|&(_, mv)| mv)
    }
}

/// One move that has been read.
struct Ply<'a, M> {
    /// The index of the written move that it starts at.
    index: usize,
    /// Its text, with our names for the squares.
    text: Cow<'a, str>,
    /// The move itself, if there was no doubt about it.
    certain: Option<M>,
}

/// The state of a line of moves while it is being read.
struct Resolver<'a, G: Playable> {
    /// Every reading that is still legal. There is always at least one.
    readings: Vec<Reading<G>>,
    plies: Vec<Ply<'a, G::Move>>,
    /// The ply of each fork, and the fault to report if the later moves do not settle it.
    forks: Vec<(usize, Fault)>,
    /// The number of the move that is being read.
    number: usize,
    game_type: GameType,
    /// Whether any move of the line is more than bare digits.
    has_separators: bool,
    warnings: &'a mut Vec<Fault>,
}

/// Finds the legal moves from `start` that the `written` ones stand for, up to the first that is illegal
/// or stays in doubt. The first of them is a part of move `number`.
///
/// Following every reading side by side needs no backtracking: O(r n) time and O(r + n) space for n
/// moves and r readings, and r is capped.
pub fn resolve<G: Playable>(
    start: G,
    number: usize,
    written: &[WrittenMove],
    game_type: GameType,
    warnings: &mut Vec<Fault>,
) -> Resolved<G::Move> {
    let mut resolver = Resolver {
        readings: vec![Reading { position: start, choices: Vec::new() }],
        plies: Vec::with_capacity(written.len()),
        forks: Vec::new(),
        number,
        game_type,
        has_separators: written.iter().any(|mv| !is_digits(mv.text)),
        warnings,
    };
    let mut index = 0;
    let mut illegal = None;
    while index < written.len() && illegal.is_none() {
        match resolver.read_next(index, &written[index..]) {
            Ok(count) => index += count,
            Err(fault) => illegal = Some((index, fault)),
        }
    }
    let unsettled = resolver.cut_at_unsettled_fork();
    Resolved { moves: resolver.moves_of_first_reading(start), fault: unsettled.or(illegal) }
}

impl<'a, G: Playable> Resolver<'a, G> {
    /// Reads the move or the move number that `rest` starts with, which is written move `index` of the
    /// line. Returns how many written moves that used up.
    fn read_next(&mut self, index: usize, rest: &[WrittenMove<'a>]) -> Result<usize, Fault> {
        let first = &rest[0];
        if !G::MOVES_ARE_NUMBERS && is_digits(first.text) {
            let could_be_move = first.is_numbered && !self.has_separators;
            let is_move_number = first.text.parse() == Ok(self.number) && !could_be_move;
            if is_move_number {
                return Ok(1);
            }
            // Among moves with separators, one or two digits are most likely half of a damaged move.
            let is_half_a_move = self.has_separators && first.text.len() < 3;
            // Squares that run together, as in `1115`, cannot be renamed.
            if is_half_a_move || !self.game_type.is_usual() {
                return Err(self.fault(first, "a move needs two squares with - or x between them"));
            }
        }
        self.read_move(index, rest)
    }

    /// Plays the move that `rest` starts with, and returns how many written moves that used up. It is
    /// more than one if a jump is written leg by leg, as in `9x18 18x27`.
    fn read_move(&mut self, index: usize, rest: &[WrittenMove<'a>]) -> Result<usize, Fault> {
        let first = &rest[0];
        let mut joined = self.game_type.squares(first.text);
        let Err(fault) = self.play(index, first, joined.clone()) else {
            return Ok(1);
        };
        for leg in 1..rest.len().min(MOST_LEGS) {
            if !is_next_leg(rest[leg - 1].text, rest[leg].text) {
                break;
            }
            joined = format!("{joined} {}", self.game_type.squares(rest[leg].text)).into();
            if self.play(index, first, joined.clone()).is_ok() {
                return Ok(leg + 1);
            }
        }
        Err(fault)
    }

    /// Plays the move `text` in every reading that allows it, and drops the other readings. The move
    /// starts at `written`, which has this `index`. If no reading allows it, they all stay.
    fn play(
        &mut self,
        index: usize,
        written: &WrittenMove,
        text: Cow<'a, str>,
    ) -> Result<(), Fault> {
        let ply = self.plies.len();
        let mut next_readings: Vec<Reading<G>> = Vec::with_capacity(1);
        let mut first_refusal = None;
        let mut certain = None;
        for reading in &self.readings {
            let moves = match reading.position.matching_moves(&text) {
                Ok(moves) => moves,
                Err(error) => {
                    first_refusal.get_or_insert(error);
                    continue;
                }
            };
            let is_fork = moves.len() > 1;
            if is_fork && let Err(paths) = reading.position.parse_move(&text) {
                let cause = format!("{paths}, and the later moves do not settle it");
                self.forks.push((ply, self.fault(written, &cause)));
            }
            if !is_fork && self.readings.len() == 1 {
                certain = Some(moves[0]);
            }
            for mv in moves {
                let position = reading.position.play(mv);
                let is_new = next_readings.iter().all(|other| other.position != position);
                if is_new {
                    let mut choices = reading.choices.clone();
                    if is_fork {
                        choices.push((ply, mv));
                    }
                    next_readings.push(Reading { position, choices });
                } else if !is_fork {
                    let cause = "two paths of an earlier capture both lead here; the first is used";
                    self.warnings.push(self.fault(written, cause));
                }
            }
        }

        let Some(after) = next_readings.first() else {
            let cause = first_refusal.as_ref().map(broken_rule).unwrap_or_default();
            return Err(self.fault(written, &cause));
        };
        if next_readings.len() > MOST_READINGS {
            let cause = "too many captures up to here fit more than one path: write them in full";
            return Err(self.fault(written, cause));
        }
        self.number = next_number(self.number, &self.readings[0].position, &after.position);
        self.plies.push(Ply { index, text, certain });
        self.readings = next_readings;
        Ok(())
    }

    /// Drops the moves from the first fork at which the readings still differ, if there is one. Returns
    /// the index of its written move, and its fault.
    fn cut_at_unsettled_fork(&mut self) -> Option<(usize, Fault)> {
        let first = &self.readings[0];
        for &(ply, ref fault) in &self.forks {
            if self.readings.iter().any(|other| other.choice(ply) != first.choice(ply)) {
                let index = self.plies.get(ply)?.index;
                self.plies.truncate(ply);
                return Some((index, fault.clone()));
            }
        }
        None
    }

    /// The moves from `start` as the first reading has them, each after the index of its written move.
    fn moves_of_first_reading(&self, start: G) -> Vec<(usize, G::Move)> {
        let mut moves = Vec::with_capacity(self.plies.len());
        let mut position = start;
        for (ply, read) in self.plies.iter().enumerate() {
            let known = read.certain.or(self.readings[0].choice(ply));
            // A move that was played in several readings was not kept, so it is read again.
            let Some(mv) = known.or_else(|| position.parse_move(&read.text).ok()) else { break };
            position = position.play(mv);
            moves.push((read.index, mv));
        }
        moves
    }

    /// A fault with this `cause` in the move that is being read, which starts at `written`.
    fn fault(&self, written: &WrittenMove, cause: &str) -> Fault {
        let text = clipped(written.text, 32);
        Fault { line: written.line, cause: format!("move {} ({text}): {cause}", self.number) }
    }
}

/// What `error` says, without any move at its start. A fault names the move itself, as the file has it.
fn broken_rule(error: &MoveError) -> String {
    let message = error.to_string();
    match message.split_once(": ") {
        Some((path, rule)) if !path.contains(' ') => rule.into(),
        _ => message,
    }
}

/// Whether `text` is bare digits.
fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the written move `next` starts on the square where `leg` ends.
fn is_next_leg(leg: &str, next: &str) -> bool {
    let Some((_, landing)) = leg.rsplit_once(is_separator) else { return false };
    let Some((start, _)) = next.split_once(is_separator) else { return false };
    let landing = landing.trim().trim_start_matches('0');
    let start = start.trim().trim_start_matches('0');
    landing.eq_ignore_ascii_case(start)
}
