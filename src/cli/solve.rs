//! `plyboard solve`: exact results.

use std::io::Write;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use plyboard::{BoardSize, Exact, History, Limit, Solvability, Solver, Unsolved, Verdict};
use serde_json::{Value, json};

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::values::{every_core, millis, threads, use_threads};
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
    /// Stop after this many milliseconds, and say what is proved so far
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Print JSON, for programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs `plyboard solve` on the game that its flags describe.
pub fn run(args: &SolveArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    use_threads(args.threads)?;
    each_game!(args.game.game()?, game => run_on(&game, args, endings, out))
}

/// The advice for a position that cannot be proved.
const TRY_AN_ESTIMATE: &str =
    "`plyboard analyze --time 5000` with the same flags gives an estimate.";

/// An exact value, or else what was proved about it before the solver stopped.
type Attempt = Result<Exact, Unsolved>;

/// Everything that the solver has found out about a position.
struct Solution {
    value: Attempt,
    best: Option<String>,
    moves: Vec<(String, Attempt)>,
    /// Whether the time or Ctrl-C ended the solving.
    was_stopped: bool,
}

impl Solution {
    /// Whether a best move was found, and every move that was tried has its value.
    fn is_complete(&self) -> bool {
        self.best.is_some() && self.moves.iter().all(|(_, attempt)| attempt.is_ok())
    }

    /// Whether the move whose value is `attempt` is proved to be one of the best.
    fn is_among_the_best(&self, attempt: Attempt) -> bool {
        let Ok(position_value) = self.value else { return false };
        let Ok(move_value) = attempt else { return false };
        let proved = self.moves.iter().filter_map(|(_, attempt)| attempt.ok());
        is_best(move_value, position_value.verdict(), proved)
    }
}

/// Solves the position that `game` has reached, and prints what is proved.
fn run_on<G: Playable>(
    game: &History<G>,
    args: &SolveArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = game.position();
    let solution = solve_with_progress(game, args, endings)?;
    if solution.value == Err(Unsolved::TooLarge) {
        anyhow::bail!(too_large(position, endings));
    }
    if args.json {
        return out.json(&solution_json(game, &solution));
    }
    out.position(game)?;
    if game.outcome().is_some() {
        return Ok(());
    }
    print_values(position, &solution, out)?;
    if !solution.is_complete() {
        let shortfall =
            if solution.was_stopped { stopped(args) } else { gave_up(position, endings) };
        writeln!(out, "{} What is shown is proved.", shortfall.reason)?;
        if let Some(command) = endings.helpful_command(position) {
            writeln!(out, "`{command}` builds a larger table, which may prove more.")?;
        }
        writeln!(out, "{}", shortfall.advice)?;
    }
    Ok(())
}

/// The error for a `position` that the solver will not try, with what to do instead.
fn too_large<G: Playable>(position: &G, endings: &Endings) -> String {
    let mut text = format!("{} is too large to solve", position.game_name());
    if let Some((kind, _)) = endings::board(position) {
        let most = kind.most_pieces().max(endings.tables.pieces(kind));
        text += &format!(" with more than {most} pieces");
    } else if let Some(rule) = position.unsolvable_rule() {
        text += &format!(" with {rule}");
    }
    text += ". ";
    if let Some(command) = endings.helpful_command(position) {
        text += &format!("`{command}` builds a larger table. ");
    }
    text + "`plyboard analyze --time MS` gives an estimate"
}

/// Prints the value of `position`, and then the value of each move that was tried.
fn print_values<G: Playable>(
    position: &G,
    solution: &Solution,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mover = position.mover();
    let outlook = match solution.value {
        Ok(value) => exact_outlook(position, value),
        Err(Unsolved::Stopped { .. }) => format!("{mover} has a {}", describe(solution.value)),
        Err(_) => format!("the result for {mover} is {}", describe(solution.value)),
    };
    writeln!(out, "{mover} to move. {}", sentence(&outlook))?;
    for (mv, attempt) in &solution.moves {
        let mark = if solution.is_among_the_best(*attempt) { "  (best)" } else { "" };
        writeln!(out, "  {mv:<6} {}{mark}", describe(*attempt))?;
    }
    Ok(())
}

/// Why a solution is not complete, and what the user can do about it, as sentences.
struct Shortfall {
    reason: String,
    advice: &'static str,
}

/// The shortfall of a solve that the time or Ctrl-C stopped.
fn stopped(args: &SolveArgs) -> Shortfall {
    let advice = if args.time.is_some() {
        "A longer --time would prove more."
    } else {
        "Left to run, it would prove more."
    };
    Shortfall { reason: "Stopped before the end.".into(), advice }
}

/// The shortfall of a solve of `position` that the solver itself gave up.
fn gave_up<G: Playable>(position: &G, endings: &Endings) -> Shortfall {
    let on_8x8 = endings::board(position).filter(|(kind, _)| kind.size() == BoardSize::Eight);
    let Some((kind, pieces)) = on_8x8 else {
        let reason = "Gave up: the win that was found takes longer than the draw rules allow, and \
                      no quicker one is proved.";
        return Shortfall { reason: reason.into(), advice: TRY_AN_ESTIMATE };
    };
    if pieces == MOST_PIECES && endings.tables.pieces(kind) == MOST_PIECES {
        return Shortfall {
            reason: "Gave up: the six-piece table has no answer here.".into(),
            advice: "If it is damaged, `plyboard tables --size 8 --pieces 6` mends it.",
        };
    }
    let reason = format!(
        "Gave up: this has {pieces} pieces, and beyond the endgame tables an 8x8 position gets \
         only a brief search for a proof."
    );
    Shortfall { reason, advice: TRY_AN_ESTIMATE }
}

/// Solves the position of `game` on another thread, while this one shows the progress. Ctrl-C stops the
/// solving and keeps what has been proved.
fn solve_with_progress<G: Playable>(
    game: &History<G>,
    args: &SolveArgs,
    endings: &Endings,
) -> anyhow::Result<Solution> {
    let limit = args.time.map_or_else(Limit::default, |time| Limit::default().with_time(time));
    progress::stop_on_ctrl_c(&limit)?;
    let position = game.position();
    let mut solver = Solver::default()
        .with_tables(endings.tables.clone())
        .with_threads(args.threads.unwrap_or_else(every_core));
    solver.follow(game);
    let is_in_reach = solver.solvability(position) != Solvability::TooLarge;
    let table_board = if is_in_reach { endings::board(position) } else { None };

    // The solving thread writes here what it knows so far, and this thread shows it.
    let known = Mutex::new(String::new());
    let report = |so_far: &Solution| {
        if so_far.value.is_ok()
            && let Ok(mut known) = known.lock()
        {
            let moves = counted(so_far.moves.len(), "move");
            *known = format!("; {}, {moves} valued", describe(so_far.value));
        }
    };
    let status = || match table_board.and_then(|(kind, _)| endings.tables.progress(kind)) {
        Some(share) => format!("; building endgame tables{}", progress::percent(share)),
        None => known.lock().map(|known| known.clone()).unwrap_or_default(),
    };
    let work = || {
        if let Some((kind, pieces)) = table_board {
            endings.load(kind, pieces.min(MOST_PIECES));
        }
        let solution = solve(solver, position, args.best_only, &limit, report);
        if let Some((kind, _)) = table_board {
            endings.store(kind);
        }
        solution
    };
    Ok(progress::during("Solving", &limit, work, status))
}

/// Asks the solver for the value of `position`, then a best move, then every move's value. The most
/// useful answers come first, so that a stopped solve still has them. Before each long step it passes
/// what it has to `report`.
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
    let best = if value.is_ok() { solver.best_move(position, limit).ok().flatten() } else { None };
    solution.best = best.map(|mv| position.write_move(mv));
    let moves = if best_only { Vec::from_iter(best) } else { position.legal_moves() };
    for mv in moves {
        report(&solution);
        let attempt = if Some(mv) == best { value } else { solver.move_value(position, mv, limit) };
        solution.moves.push((position.write_move(mv), attempt));
    }
    solution.was_stopped = limit.is_over();
    solution
}

/// A `verdict` as one word.
fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}

/// What `attempt` has proved for the side to move, in a few words.
fn describe(attempt: Attempt) -> String {
    match attempt {
        Ok(exact) => describe_exact(exact),
        Err(Unsolved::Stopped { at_least, at_most }) => {
            format!("margin of at least {at_least} and at most {at_most}")
        }
        Err(Unsolved::Open { at_least: Verdict::Draw, .. }) => "at least a draw".into(),
        Err(Unsolved::Open { at_most: Verdict::Draw, .. }) => "at most a draw".into(),
        Err(Unsolved::Open { .. } | Unsolved::TooLarge) => "not proved".into(),
        Err(other) => other.to_string(),
    }
}

/// An `exact` value in a few words, such as `win in 3 plies` or `loss by 4`.
fn describe_exact(exact: Exact) -> String {
    let result = verdict_word(exact.verdict());
    if let Some(plies) = exact.plies()
        && plies > 0
    {
        format!("{result} in {}", counted(plies, "ply"))
    } else if let Some(margin) = exact.margin()
        && margin != 0
    {
        format!("{result} by {}", margin.abs())
    } else {
        result.into()
    }
}

/// The `solution` of the position of `game`, as the JSON object that `--json` prints.
fn solution_json<G: Playable>(game: &History<G>, solution: &Solution) -> Value {
    let mut moves = Vec::new();
    for (mv, attempt) in &solution.moves {
        let mut object = json!({ "move": mv });
        add_value_fields(&mut object, *attempt);
        moves.push(object);
    }
    let mut object = json!({
        "position": game.position().to_string(),
        "complete": game.outcome().is_some() || solution.is_complete(),
        "best": solution.best,
        "moves": moves,
    });
    add_value_fields(&mut object, solution.value);
    object
}

/// Adds to a JSON `object` the fields that say what `attempt` has proved.
fn add_value_fields(object: &mut Value, attempt: Attempt) {
    match attempt {
        Ok(exact) => {
            object["result"] = json!(verdict_word(exact.verdict()));
            match exact.margin() {
                Some(margin) => object["margin"] = json!(margin),
                None => object["plies"] = json!(exact.plies()),
            }
        }
        Err(Unsolved::Stopped { at_least, at_most }) => {
            // The margin is not known, but the result is if both bounds give the same one.
            let worst = Verdict::of_margin(at_least);
            let best = Verdict::of_margin(at_most);
            object["result"] = if worst == best { json!(verdict_word(worst)) } else { Value::Null };
            object["margin"] = Value::Null;
            object["at_least"] = json!(at_least);
            object["at_most"] = json!(at_most);
        }
        Err(_) => {
            object["result"] = Value::Null;
            object["plies"] = Value::Null;
        }
    }
}
