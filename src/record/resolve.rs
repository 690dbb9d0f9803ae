//! Deciding which legal move each move of a record stands for.

use plyboard::MoveError;

use super::movetext::MoveText;
use super::tags::Fault;
use crate::play::games::Playable;
use crate::play::turns::next_number;
use crate::text::clipped;

/// The most readings of short captures that are followed at once.
const MOST_READINGS: usize = 32;

/// One way to read the moves so far.
struct Reading<G: Playable> {
    position: G,
    /// The path that it chose at each fork: the ply, and the move. Forks are captures, so there
    /// are fewer of them than pieces.
    choices: Vec<(usize, G::Move)>,
}

impl<G: Playable> Reading<G> {
    /// The path that this reading chose at `ply`, if it met a fork there.
    fn choice(&self, ply: usize) -> Option<G::Move> {
        self.choices.iter().find(|(at, _)| *at == ply).map(|&(_, mv)| mv)
    }
}

/// A record being read, move by move.
struct Resolver<G: Playable> {
    /// Every reading that is still legal; never empty.
    readings: Vec<Reading<G>>,
    /// The index of each move's text, and the move itself where there was no doubt.
    played: Vec<(usize, Option<G::Move>)>,
    /// The plies at which a move fitted several paths, and what to say if that is never settled.
    forks: Vec<(usize, Fault)>,
    /// The current move's number.
    number: usize,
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
    warnings: &mut Vec<Fault>,
) -> Resolved<G::Move> {
    let mut resolver = Resolver {
        readings: vec![Reading { position: start, choices: Vec::new() }],
        played: Vec::with_capacity(texts.len()),
        forks: Vec::new(),
        number,
    };
    let illegal = texts
        .iter()
        .enumerate()
        .find_map(|(index, text)| Some((index, resolver.read(index, text, warnings).err()?)));
    let fault = resolver.cut_at_doubt().or(illegal);
    let mut position = start;
    let replay = |(ply, &(index, certain)): (usize, &(usize, Option<G::Move>))| {
        let mv = certain
            .or(resolver.readings[0].choice(ply))
            .or_else(|| position.parse_move(texts[index].text).ok())?;
        position = position.play(mv);
        Some((index, mv))
    };
    Resolved { moves: resolver.played.iter().enumerate().map_while(replay).collect(), fault }
}

impl<G: Playable> Resolver<G> {
    /// Plays one move in every reading that allows it.
    fn read(
        &mut self,
        index: usize,
        text: &MoveText,
        warnings: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let (ply, number) = (self.played.len(), self.number);
        let fault = |cause: &str| fault_at(text, number, cause);
        let mut next: Vec<Reading<G>> = Vec::with_capacity(1);
        let (mut refusal, mut certain) = (None, None);
        for reading in &self.readings {
            let moves = match matching(&reading.position, text.text) {
                Ok(moves) => moves,
                // A move number without its dot.
                Err(MoveError::Malformed(_)) if text.text.parse() == Ok(number) => return Ok(()),
                Err(error) => {
                    refusal = refusal
                        .or_else(|| reading.position.broken_rule(text.text))
                        .or(Some(error.to_string()));
                    continue;
                }
            };
            let is_fork = moves.len() > 1;
            if is_fork && let Err(paths) = reading.position.parse_move(text.text) {
                self.forks
                    .push((ply, fault(&format!("{paths}, and the later moves do not settle it"))));
            }
            certain = (!is_fork && self.readings.len() == 1).then(|| moves[0]);
            for mv in moves {
                let position = reading.position.play(mv);
                if next.iter().all(|other| other.position != position) {
                    let choices = reading
                        .choices
                        .iter()
                        .copied()
                        .chain(is_fork.then_some((ply, mv)))
                        .collect();
                    next.push(Reading { position, choices });
                } else if !is_fork {
                    warnings.push(fault(
                        "two paths of an earlier capture both lead here; the first is used",
                    ));
                }
            }
        }
        match (next.first(), refusal) {
            (None, refusal) => {
                return Err(fault(&refusal.unwrap_or_default()));
            }
            _ if next.len() > MOST_READINGS => {
                return Err(fault("too many short captures are in doubt"));
            }
            (Some(after), _) => {
                self.number = next_number(number, &self.readings[0].position, &after.position);
            }
        }
        self.played.push((index, certain));
        self.readings = next;
        Ok(())
    }

    /// Drops the moves from the first fork at which the readings still differ, and names it.
    fn cut_at_doubt(&mut self) -> Option<(usize, Fault)> {
        let first = &self.readings[0];
        let is_open =
            |ply| self.readings.iter().any(|other| other.choice(ply) != first.choice(ply));
        let (ply, fault) = self.forks.iter().find(|(ply, _)| is_open(*ply))?;
        let (index, _) = self.played.drain(*ply..).next()?;
        Some((index, fault.clone()))
    }
}

/// A fault in move `number`.
fn fault_at(text: &MoveText, number: usize, cause: &str) -> Fault {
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
