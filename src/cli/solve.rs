//! `plyboard solve`: exact results.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use plyboard::{Exact, Limit, Solver, Unsolved, Verdict};
use serde_json::{Value, json};

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::values::millis;
use crate::play::any::each_game;
use crate::play::games::Playable;
use crate::play::session::Session;
use crate::play::value::exact_outlook;
use crate::text::{counted, sentence};

#[derive(Args)]
pub struct SolveArgs {
    /// Find one best move, and skip the values of the others
    #[arg(long)]
    best_only: bool,
    /// Stop after this long, and say what is proved
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &SolveArgs, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.session()?, session => run_on(&session, args, out))
}

/// A value, or what was proved about it before the solver stopped.
type Answer = Result<Exact, Unsolved>;

/// Everything found.
struct Solution {
    value: Answer,
    best: Option<String>,
    moves: Vec<(String, Answer)>,
}

/// Solves the session's position, and prints what is proved.
fn run_on<G: Playable>(
    session: &Session<G>,
    args: &SolveArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = session.position();
    let solution = watch(position, args)?;
    if solution.value == Err(Unsolved::TooLarge) {
        let game = position.title();
        anyhow::bail!(
            "{game} is too large to solve. `plyboard analyze --time MS` gives an estimate"
        );
    }
    let complete = session.outcome().is_some()
        || (solution.best.is_some() && solution.moves.iter().all(|(_, answer)| answer.is_ok()));
    if args.json {
        let moves =
            solution.moves.iter().map(|(mv, answer)| with_fields(json!({ "move": mv }), *answer));
        let rest = json!({ "position": position.to_string(), "complete": complete, "best": solution.best, "moves": moves.collect::<Vec<_>>() });
        return out.json(&with_fields(rest, solution.value));
    }
    out.position(session)?;
    if session.outcome().is_some() {
        return Ok(());
    }
    let mover = position.side_name(position.turn());
    let outlook = solution.value.map_or_else(
        |_| format!("{mover} has a {}", describe(solution.value)),
        |value| exact_outlook(position, value),
    );
    writeln!(out, "{mover} to move. {}", sentence(&outlook))?;
    for (mv, answer) in &solution.moves {
        let mark = if *answer == solution.value && answer.is_ok() { "  (best)" } else { "" };
        writeln!(out, "  {mv:<6} {}{mark}", describe(*answer))?;
    }
    if !complete {
        writeln!(out, "Stopped before the end. What is shown is proved.")?;
    }
    Ok(())
}

/// Solves, while showing the progress and watching for Ctrl-C.
fn watch<G: Playable>(position: &G, args: &SolveArgs) -> anyhow::Result<Solution> {
    let limit = args.time.map_or_else(Limit::default, |time| Limit::default().with_time(time));
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))?;
    let known = Mutex::new(String::new());
    let report = |so_far: &Solution| {
        if let (Ok(_), Ok(mut known)) = (so_far.value, known.lock()) {
            let moves = counted(so_far.moves.len(), "move");
            *known = format!("; {}, {moves} valued", describe(so_far.value));
        }
    };
    let poll = || {
        if interrupted.load(Relaxed) {
            limit.stop();
        }
        known.lock().map(|known| known.clone()).unwrap_or_default()
    };
    Ok(progress::during(
        "Solving",
        &limit,
        || solve(position, args.best_only, &limit, report),
        poll,
    ))
}

/// Finds the value, then a best move, then every move's value, so that the most useful answers
/// come first and a stopped solve still has them. It reports what it has before each long step.
fn solve<G: Playable>(
    position: &G,
    best_only: bool,
    limit: &Limit,
    report: impl Fn(&Solution),
) -> Solution {
    let mut solver = Solver::default();
    let value = solver.value(position, limit);
    let mut solution = Solution { value, best: None, moves: Vec::new() };
    report(&solution);
    let best = value.ok().and_then(|_| solver.best_move(position, limit).ok().flatten());
    solution.best = best.map(|mv| position.write_move(mv));
    for mv in position.legal_moves().into_iter().filter(|&mv| !best_only || Some(mv) == best) {
        report(&solution);
        let answer = if Some(mv) == best { value } else { solver.move_value(position, mv, limit) };
        solution.moves.push((position.write_move(mv), answer));
    }
    solution
}

/// A result as one word.
fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}

/// An answer for people, from the mover's side.
fn describe(answer: Answer) -> String {
    match answer {
        Ok(exact) => match (word(exact.verdict()), exact.plies(), exact.margin()) {
            (result, Some(plies @ 1..), _) => format!("{result} in {}", counted(plies, "ply")),
            (result, _, Some(margin)) if margin != 0 => format!("{result} by {}", margin.abs()),
            (result, ..) => result.into(),
        },
        Err(Unsolved::Stopped { at_least, at_most }) => {
            format!("margin of at least {at_least} and at most {at_most}")
        }
        Err(other) => other.to_string(),
    }
}

/// `object` with the JSON fields of an answer added.
fn with_fields(mut object: Value, answer: Answer) -> Value {
    match answer {
        Ok(exact) => {
            object["result"] = json!(word(exact.verdict()));
            match exact.plies() {
                Some(plies) => object["plies"] = json!(plies),
                None => object["margin"] = json!(exact.margin()),
            }
        }
        Err(Unsolved::Stopped { at_least, at_most }) => {
            let [worst, best] = [at_least, at_most].map(Verdict::of_margin);
            object["result"] = json!((worst == best).then(|| word(worst)));
            object["margin"] = Value::Null;
            object["at_least"] = json!(at_least);
            object["at_most"] = json!(at_most);
        }
        Err(_) => {}
    }
    object
}
