//! Deciding which legal move each move of a record stands for.

use std::borrow::Cow;

use plyboard::MoveError;

use super::game_type::GameType;
use super::lexer::is_sign;
use super::movetext::MoveText;
use super::tags::Fault;
use crate::game::scoresheet::next_number;
use crate::rules::Playable;
use crate::text::clipped;

/// The most readings of short captures that are followed at once.
const MOST_READINGS: usize = 32;

/// One way to read the moves so far.
struct MoveReading<G: Playable> {
    position: G,
    /// The path that it chose at each fork: the ply, and the move. Forks are captures, so there
    /// are fewer of them than pieces.
    choices: Vec<(usize, G::Move)>,
}

impl<G: Playable> MoveReading<G> {
    /// The path that this reading chose at `ply`, if it met a fork there.
    fn choice(&self, ply: usize) -> Option<G::Move> {
        self.choices.iter().find(|(at, _)| *at == ply).map(|&(_, mv)| mv)
    }
}

/// The index of a move's first text, what it says, and the move itself where there was no doubt.
type Ply<'a, M> = (usize, Cow<'a, str>, Option<M>);

/// A record being read, move by move.
struct Resolver<'a, G: Playable> {
    /// Every reading that is still legal; never empty.
    readings: Vec<MoveReading<G>>,
    played: Vec<Ply<'a, G::Move>>,
    /// The plies at which a move fitted several paths, and what to say if that is never settled.
    forks: Vec<(usize, Fault)>,
    /// The current move's number.
    number: usize,
    game_type: GameType,
    warnings: &'a mut Vec<Fault>,
}

/// What a run of texts stands for.
pub struct Resolved<M> {
    /// Each move, after the index of its text.
    pub moves: Vec<(usize, M)>,
    /// Why the rest was not read, after the index of its first text.
    pub fault: Option<(usize, Fault)>,
}

/// The moves that `texts` stand for, up to the first that is illegal or stays ambiguous. The
/// first is part of move `number`.
///
/// A short capture may fit several paths. Following every reading side by side, and dropping
/// those in which a later move is illegal, never backtracks: O(r n) time and O(r + n) space for n
/// moves and r readings, and r is capped.
pub fn resolve<G: Playable>(
    start: G,
    number: usize,
    texts: &[MoveText],
    game_type: GameType,
    warnings: &mut Vec<Fault>,
) -> Resolved<G::Move> {
    let readings = vec![MoveReading { position: start, choices: Vec::new() }];
    let (played, forks) = (Vec::with_capacity(texts.len()), Vec::new());
    let mut resolver = Resolver { readings, played, forks, number, game_type, warnings };
    let has_signs = texts.iter().any(|text| !is_digits(text.text));
    let (mut index, mut illegal) = (0, None);
    while let (Some(text), None) = (texts.get(index), &illegal) {
        let (is_bare, number) = (!G::MOVES_ARE_NUMBERS && is_digits(text.text), resolver.number);
        let read = match is_bare {
            // A move number without its dot.
            true if text.text.parse() == Ok(number) && (has_signs || !text.is_numbered) => Ok(1),
            // Among moves with signs, one or two digits are more likely half of a damaged move.
            true if (has_signs && text.text.len() < 3) || !game_type.is_usual() => {
                Err(fault_at(text, number, "a move needs two squares with a sign between them"))
            }
            _ => resolver.read_legs(index, &texts[index..]),
        };
        match read {
            Ok(count) => index += count,
            Err(fault) => illegal = Some((index, fault)),
        }
    }
    let fault = resolver.cut_at_doubt().or(illegal);
    let mut position = start;
    let replay = |(ply, (index, text, certain)): (usize, &Ply<G::Move>)| {
        let mv = certain
            .or(resolver.readings[0].choice(ply))
            .or_else(|| position.parse_move(text).ok())?;
        position = position.play(mv);
        Some((*index, mv))
    };
    Resolved { moves: resolver.played.iter().enumerate().map_while(replay).collect(), fault }
}

impl<'a, G: Playable> Resolver<'a, G> {
    /// Plays the move that `texts` start with, the first being text `index`, and returns how many
    /// it takes. A jump may be written leg by leg, each starting where the last one landed.
    fn read_legs(&mut self, index: usize, texts: &[MoveText<'a>]) -> Result<usize, Fault> {
        const MOST_LEGS: usize = 9;
        let mut joined = self.game_type.squares(texts[0].text);
        let Err(fault) = self.read(index, &texts[0], joined.clone()) else {
            return Ok(1);
        };
        for (count, legs) in (2..=MOST_LEGS)
            .zip(texts.windows(2))
            .take_while(|(_, legs)| is_next_leg(legs[0].text, legs[1].text))
        {
            joined = format!("{joined} {}", self.game_type.squares(legs[1].text)).into();
            if self.read(index, &texts[0], joined.clone()).is_ok() {
                return Ok(count);
            }
        }
        Err(fault)
    }

    /// Plays the move that `text` stands for, and that we would write as `ours`, in every reading
    /// that allows it.
    fn read(&mut self, index: usize, text: &MoveText, ours: Cow<'a, str>) -> Result<(), Fault> {
        let (ply, number) = (self.played.len(), self.number);
        let fault = |cause: &str| fault_at(text, number, cause);
        let mut next: Vec<MoveReading<G>> = Vec::with_capacity(1);
        let (mut refusal, mut certain) = (None, None);
        for reading in &self.readings {
            let moves = match reading.position.matching_moves(&ours) {
                Ok(moves) => moves,
                Err(error) => {
                    refusal = refusal.or_else(|| Some(broken_rule(&error)));
                    continue;
                }
            };
            let is_fork = moves.len() > 1;
            if is_fork && let Err(paths) = reading.position.parse_move(&ours) {
                self.forks
                    .push((ply, fault(&format!("{paths}, and the later moves do not settle it"))));
            }
            certain = (!is_fork && self.readings.len() == 1).then(|| moves[0]);
            for mv in moves {
                let position = reading.position.play(mv);
                if next.iter().all(|other| other.position != position) {
                    let mut choices = reading.choices.clone();
                    choices.extend(is_fork.then_some((ply, mv)));
                    next.push(MoveReading { position, choices });
                } else if !is_fork {
                    let cause = "two paths of an earlier capture both lead here; the first is used";
                    self.warnings.push(fault(cause));
                }
            }
        }
        let after = next.first().ok_or_else(|| fault(&refusal.unwrap_or_default()))?;
        if next.len() > MOST_READINGS {
            return Err(fault("too many short captures are in doubt"));
        }
        self.number = next_number(number, &self.readings[0].position, &after.position);
        self.played.push((index, ours, certain));
        self.readings = next;
        Ok(())
    }

    /// Drops the moves from the first fork at which the readings still differ, and names it.
    fn cut_at_doubt(&mut self) -> Option<(usize, Fault)> {
        let first = &self.readings[0];
        let is_open =
            |ply| self.readings.iter().any(|other| other.choice(ply) != first.choice(ply));
        let (ply, fault) = self.forks.iter().find(|(ply, _)| is_open(*ply))?;
        let (index, ..) = self.played.drain(*ply..).next()?;
        Some((index, fault.clone()))
    }
}

/// What `error` says, without the move that it may start with: a fault names that as the file does.
fn broken_rule(error: &MoveError) -> String {
    let message = error.to_string();
    match message.split_once(": ") {
        Some((path, rule)) if !path.contains(' ') => rule.into(),
        _ => message,
    }
}

/// A fault in move `number`.
fn fault_at(text: &MoveText, number: usize, cause: &str) -> Fault {
    Fault { line: text.line, cause: format!("move {number} ({}): {cause}", clipped(text.text, 32)) }
}

/// Whether `text` is bare digits.
fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `next` starts on the square where `leg` ends.
fn is_next_leg(leg: &str, next: &str) -> bool {
    let name = |text: &str| text.trim().trim_start_matches('0').to_ascii_lowercase();
    let (end, start) = (leg.rsplit_once(is_sign), next.split_once(is_sign));
    end.zip(start).is_some_and(|((_, end), (start, _))| name(end) == name(start))
}
