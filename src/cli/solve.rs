//! `plyboard solve`: exact results.

use std::io::Write;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use plyboard::{BoardSize, Exact, History, Limit, Solvability, Solver, Tables, Unsolved, Verdict};
use serde_json::{Value, json};

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::values::millis;
use crate::analysis::endings::{self, Endings, MOST_PIECES};
use crate::analysis::value::{exact_outlook, is_best};
use crate::rules::Playable;
use crate::rules::any::each_game;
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
pub fn run(args: &SolveArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.game()?, game => run_on(&game, args, endings, out))
}

/// What to do about a position that is not proved.
const ESTIMATE: &str = "`plyboard analyze --time 5000` with the same flags gives an estimate.";

/// A value, or what was proved about it before the solver stopped.
type Attempt = Result<Exact, Unsolved>;

/// Everything found.
struct Solution {
    value: Attempt,
    best: Option<String>,
    moves: Vec<(String, Attempt)>,
    /// Whether the time or Ctrl-C ended it.
    was_stopped: bool,
}

/// Solves the game's position, and prints what is proved.
fn run_on<G: Playable>(
    game: &History<G>,
    args: &SolveArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = game.position();
    let solution = watch(game, args, endings)?;
    if solution.value == Err(Unsolved::TooLarge) {
        let game = position.kind();
        let unless = match endings::board(position) {
            Some((size, _)) => {
                let stored = endings.tables.pieces(size);
                format!("with more than {} pieces", Tables::most_pieces(size).max(stored))
            }
            None => "with optional captures".into(),
        };
        let larger = endings
            .helpful_command(position)
            .map(|command| format!("`{command}` builds a larger table. "));
        anyhow::bail!(
            "{game} is too large to solve {unless}. {}`plyboard analyze --time MS` gives an estimate",
            larger.unwrap_or_default()
        );
    }
    let complete = game.outcome().is_some()
        || (solution.best.is_some() && solution.moves.iter().all(|(_, answer)| answer.is_ok()));
    if args.json {
        let moves =
            solution.moves.iter().map(|(mv, answer)| with_fields(json!({ "move": mv }), *answer));
        let rest = json!({ "position": position.to_string(), "complete": complete, "best": solution.best, "moves": moves.collect::<Vec<_>>() });
        return out.json(&with_fields(rest, solution.value));
    }
    out.position(game)?;
    if game.outcome().is_some() {
        return Ok(());
    }
    let mover = position.mover();
    let outlook = match solution.value {
        Ok(value) => exact_outlook(position, value),
        Err(Unsolved::Stopped { .. }) => format!("{mover} has a {}", describe(solution.value)),
        open => format!("the result for {mover} is {}", describe(open)),
    };
    writeln!(out, "{mover} to move. {}", sentence(&outlook))?;
    for (mv, answer) in &solution.moves {
        let all = solution.moves.iter().filter_map(|(_, answer)| answer.ok());
        let both = answer.ok().zip(solution.value.ok());
        let is_best = both.is_some_and(|(answer, value)| is_best(answer, value.verdict(), all));
        let mark = if is_best { "  (best)" } else { "" };
        writeln!(out, "  {mv:<6} {}{mark}", describe(*answer))?;
    }
    if !complete {
        let (why, help) = match (solution.was_stopped, args.time, endings::board(position)) {
            (true, Some(_), _) => ("Stopped before the end.".into(), "A longer --time would prove more."),
            (true, ..) => ("Stopped before the end.".into(), "Left to run, it would prove more."),
            (_, _, Some((BoardSize::Eight, MOST_PIECES))) if endings.tables.pieces(BoardSize::Eight) == MOST_PIECES => (
                "Gave up: the six-piece table has no answer here.".into(),
                "If it is damaged, `plyboard tables --size 8 --pieces 6` mends it.",
            ),
            (_, _, Some((BoardSize::Eight, pieces))) => (
                format!("Gave up: this has {pieces} pieces, and beyond the endgame tables an 8x8 position gets only a brief search for a proof."),
                ESTIMATE,
            ),
            _ => ("Gave up: the win that was found takes longer than the draw rules allow, and no quicker one is proved.".into(), ESTIMATE),
        };
        writeln!(out, "{why} What is shown is proved.")?;
        if let Some(command) = endings.helpful_command(position) {
            writeln!(out, "`{command}` builds a larger table, which may prove more.")?;
        }
        writeln!(out, "{help}")?;
    }
    Ok(())
}

/// Solves, while showing the progress and watching for Ctrl-C.
fn watch<G: Playable>(
    game: &History<G>,
    args: &SolveArgs,
    endings: &Endings,
) -> anyhow::Result<Solution> {
    let limit = args.time.map_or_else(Limit::default, |time| Limit::default().with_time(time));
    progress::stop_on_ctrl_c(&limit)?;
    let known = Mutex::new(String::new());
    let report = |so_far: &Solution| {
        if let (Ok(_), Ok(mut known)) = (so_far.value, known.lock()) {
            let moves = counted(so_far.moves.len(), "move");
            *known = format!("; {}, {moves} valued", describe(so_far.value));
        }
    };
    let mut solver = Solver::default().with_tables(endings.tables.clone());
    solver.follow(game);
    let position = game.position();
    let is_in_reach = solver.solvability(position) != Solvability::TooLarge;
    let board = if is_in_reach { endings::board(position) } else { None };
    let poll = || match board.and_then(|(size, _)| endings.tables.progress(size)) {
        Some(share) => format!("; building endgame tables{}", progress::percent(share)),
        None => known.lock().map(|known| known.clone()).unwrap_or_default(),
    };
    let work = || {
        board.inspect(|&(size, pieces)| endings.load(size, pieces.min(MOST_PIECES)));
        let solution = solve(solver, position, args.best_only, &limit, report);
        board.inspect(|&(size, _)| endings.store(size));
        solution
    };
    Ok(progress::during("Solving", &limit, work, poll))
}

/// Finds the value, then a best move, then every move's value, so that the most useful answers
/// come first and a stopped solve still has them. It reports what it has before each long step.
fn solve<G: Playable>(
    mut solver: Solver<G>,
    position: &G,
    best_only: bool,
    limit: &Limit,
    report: impl Fn(&Solution),
) -> Solution {
    let value = solver.value(position, limit);
    let mut solution = Solution { value, best: None, moves: Vec::new(), was_stopped: false };
    report(&solution);
    let best = value.ok().and_then(|_| solver.best_move(position, limit).ok().flatten());
    solution.best = best.map(|mv| position.write_move(mv));
    for mv in position.legal_moves().into_iter().filter(|&mv| !best_only || Some(mv) == best) {
        report(&solution);
        let answer = if Some(mv) == best { value } else { solver.move_value(position, mv, limit) };
        solution.moves.push((position.write_move(mv), answer));
    }
    Solution { was_stopped: limit.is_over(), ..solution }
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
fn describe(answer: Attempt) -> String {
    match answer {
        Ok(exact) => match (word(exact.verdict()), exact.plies(), exact.margin()) {
            (result, Some(plies @ 1..), _) => format!("{result} in {}", counted(plies, "ply")),
            (result, _, Some(margin)) if margin != 0 => format!("{result} by {}", margin.abs()),
            (result, ..) => result.into(),
        },
        Err(Unsolved::Stopped { at_least, at_most }) => {
            format!("margin of at least {at_least} and at most {at_most}")
        }
        Err(Unsolved::Open { at_least: Verdict::Draw, .. }) => "at least a draw".into(),
        Err(Unsolved::Open { at_most: Verdict::Draw, .. }) => "at most a draw".into(),
        Err(Unsolved::Open { .. } | Unsolved::TooLarge) => "not proved".into(),
        Err(other) => other.to_string(),
    }
}

/// `object` with the JSON fields of an answer added.
fn with_fields(mut object: Value, answer: Attempt) -> Value {
    match answer {
        Ok(exact) => {
            object["result"] = json!(word(exact.verdict()));
            match exact.margin() {
                Some(margin) => object["margin"] = json!(margin),
                None => object["plies"] = json!(exact.plies()),
            }
        }
        Err(Unsolved::Stopped { at_least, at_most }) => {
            let [worst, best] = [at_least, at_most].map(Verdict::of_margin);
            object["result"] = json!((worst == best).then(|| word(worst)));
            object["margin"] = Value::Null;
            object["at_least"] = json!(at_least);
            object["at_most"] = json!(at_most);
        }
        Err(_) => {
            object["result"] = Value::Null;
            object["plies"] = Value::Null;
        }
    }
    object
}
