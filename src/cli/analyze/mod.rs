//! `plyboard analyze`: search a position.

mod compare;
pub mod monte_carlo;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use plyboard::{History, Limit, MAX_TREE_NODES, Outcome, Score, Tree, TreeSearch, Weights};
use serde::Serialize;

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::tree::dot;
use super::tree::json::JsonNode;
use super::tree::outline::{self, Sheet};
use super::values::{every_core, millis, plies, positive, threads};
use crate::analysis::certainty::confirmed_value;
use crate::analysis::endings::Endings;
use crate::analysis::value::{exact_outlook, outlook};
use crate::app::Usage;
use crate::lesson::walk::best_moves;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, grouped};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Search this many plies, 1 to 64 [default: as medium does]
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Search deeper and deeper for this long
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// With --time: give the best N moves, each with its line
    #[arg(long, value_name = "N", value_parser = positive(), requires = "time", conflicts_with_all = ["depth", "no_pruning", "no_ordering", "tree", "dot", "worksheet", "compare"])]
    lines: Option<usize>,
    /// With --time: the threads to search on [default: every core]
    #[arg(long, value_name = "N", value_parser = threads(), requires = "time", conflicts_with_all = ["depth", "no_pruning", "no_ordering", "tree", "dot", "worksheet", "compare", "mcts"])]
    threads: Option<usize>,
    /// Change the evaluation, such as king=20,mobility=-10
    #[arg(long, value_name = "LIST")]
    weights: Option<String>,
    /// Plain minimax: visit the whole game tree
    #[arg(long)]
    no_pruning: bool,
    /// Try moves in the order of their notation
    #[arg(long)]
    no_ordering: bool,
    /// Print the tree too
    #[arg(long)]
    tree: bool,
    /// Print only the tree, for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Print the tree as an exercise: the leaves, and nothing filled in
    #[arg(long, conflicts_with_all = ["json", "time"])]
    worksheet: bool,
    /// Count nodes by depth, with and without pruning and ordering [default depth: 8]
    #[arg(long, conflicts_with_all = ["time", "no_pruning", "no_ordering", "tree", "dot", "worksheet"])]
    compare: bool,
    /// Monte Carlo tree search with this many playouts; with --compare, how often it is right
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000), conflicts_with_all = ["depth", "time", "lines", "weights", "no_pruning", "no_ordering", "tree", "dot", "worksheet"])]
    mcts: Option<u32>,
    /// With --mcts: the same seed gives the same playouts
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &AnalyzeArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.game()?, game => run_on(&game, args, endings, out))
}

/// What either search found.
struct SearchSummary<G: Playable> {
    /// The best moves first, each with its score and the play that is expected to follow.
    lines: Vec<(Score, Vec<G::Move>)>,
    score: Score,
    depth: u8,
    nodes: u64,
    tree: Option<Tree<G>>,
}

/// One of the `lines` of the JSON.
#[derive(Serialize)]
struct JsonLine {
    #[serde(rename = "move")]
    mv: String,
    score: i32,
    line: Vec<String>,
}

/// The JSON of `analyze`.
#[derive(Serialize)]
#[serde(bound = "")]
struct JsonAnalysis<'a, G: Playable> {
    position: String,
    outcome: Option<String>,
    legal: Vec<String>,
    best: Option<String>,
    score: i32,
    depth: u8,
    nodes: u64,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<JsonLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree_depth: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<JsonNode<'a, G>>,
}

/// Searches the game's position and prints the answer.
fn run_on<G: Playable>(
    game: &History<G>,
    args: &AnalyzeArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    const COMPARED_DEPTH: u8 = 8;
    let seed = args.seed.unwrap_or_else(|| rand::random::<u16>().into());
    match (args.mcts, args.compare) {
        (Some(most), true) => {
            return monte_carlo::compare(*game.position(), most, seed, args.json, out);
        }
        (Some(playouts), false) => return monte_carlo::run(game, playouts, seed, args.json, out),
        (None, _) if args.seed.is_some() => {
            return Err(Usage("--seed applies only with --mcts".into()).into());
        }
        (None, _) => {}
    }
    let weights: Weights<G> = (args.weights.as_deref().unwrap_or_default().parse())
        .map_err(|why| Usage(format!("--weights: {why}")))?;
    if args.compare {
        let deepest = args.depth.unwrap_or(COMPARED_DEPTH);
        return compare::run(game, &weights, deepest, args.json, out);
    }
    let limit = Limit::default();
    let searched = || search(game, args, endings, &weights, &limit);
    let found = progress::during("Searching", &limit, searched, String::new)?;
    let tree = found.tree.as_ref().filter(|_| args.tree || args.dot || args.worksheet);
    if let Some(plies) = tree.and_then(Tree::trimmed_to) {
        let (most, plies) = (grouped(MAX_TREE_NODES as u64), counted(plies, "ply"));
        ensure!(!args.worksheet, "a worksheet of this depth would have more than {most} nodes");
        out.warn(&format!(
            "note: a tree keeps at most {most} nodes, so only its top {plies} are shown"
        ));
    }
    let sheet = if args.worksheet { Sheet::Exercise } else { Sheet::Key };
    if let Some(tree) = tree
        && args.dot
    {
        return Ok(dot::print(tree, sheet, out)?);
    }
    let report = report(game, &found, args.lines.is_some(), tree);
    if args.json {
        return out.json(&report);
    }
    out.position(game)?;
    if game.outcome().is_some() {
        return Ok(());
    }
    if sheet == Sheet::Key {
        print_summary(game, &found, &report, out)?;
    }
    Ok(tree.map_or(Ok(()), |tree| outline::print(tree, sheet, !args.no_pruning, out))?)
}

/// What was `found`, in the words of the game.
fn report<'a, G: Playable>(
    game: &History<G>,
    found: &SearchSummary<G>,
    has_lines: bool,
    tree: Option<&'a Tree<G>>,
) -> JsonAnalysis<'a, G> {
    let position = game.position();
    let choice = |(score, moves): &(Score, Vec<G::Move>)| {
        let line: Vec<_> = moves.iter().map(|&mv| position.write_move(mv)).collect();
        Some(JsonLine { mv: line.first()?.clone(), score: score.points(), line })
    };
    let lines: Vec<_> = found.lines.iter().filter_map(choice).collect();
    JsonAnalysis {
        position: position.to_string(),
        outcome: game.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => position.side_name(winner).to_lowercase(),
            Outcome::Draw => "draw".into(),
        }),
        legal: game.outcome().map_or(position.written_moves(), |_| Vec::new()),
        best: lines.first().map(|best| best.mv.clone()),
        score: found.score.points(),
        depth: found.depth,
        nodes: found.nodes,
        line: lines.first().map(|best| best.line.clone()).unwrap_or_default(),
        lines: has_lines.then_some(lines),
        tree_depth: tree.map(|tree| tree.trimmed_to().unwrap_or(found.depth)),
        tree: tree.map(|tree| JsonNode(tree.root())),
    }
}

/// Prints the result of searching the position of `game`.
fn print_summary<G: Playable>(
    game: &History<G>,
    found: &SearchSummary<G>,
    report: &JsonAnalysis<G>,
    out: &mut Output,
) -> io::Result<()> {
    let position = game.position();
    let exact = found.lines.first().and_then(|(score, line)| confirmed_value(game, *score, line));
    let outlook = exact
        .map_or_else(|| outlook(position, found.score), |exact| exact_outlook(position, exact));
    writeln!(out, "To move:  {}", position.mover())?;
    writeln!(out, "Legal:    {}", report.legal.join(" "))?;
    writeln!(out, "Best:     {}", report.best.as_deref().unwrap_or_default())?;
    writeln!(out, "Score:    {} ({outlook})", found.score)?;
    writeln!(out, "Line:     {}", report.line.join(" "))?;
    writeln!(out, "Searched: {}, {}", counted(found.depth, "ply"), counted(found.nodes, "node"))?;
    for (rank, choice) in (1..).zip(report.lines.iter().flatten()) {
        let gap = if rank == 1 { "\n" } else { "" };
        writeln!(
            out,
            "{gap}{rank:>2}. {:>6}  {}",
            Score::new(choice.score),
            choice.line.join(" ")
        )?;
    }
    Ok(())
}

/// Runs the search that the flags ask for. The engine keeps no tree and always prunes, so a time
/// with any flag about the tree deepens the tree search instead. Each states its own cost.
fn search<G: Playable>(
    game: &History<G>,
    args: &AnalyzeArgs,
    endings: &Endings,
    weights: &Weights<G>,
    limit: &Limit,
) -> anyhow::Result<SearchSummary<G>> {
    let timed = |time| limit.clone().with_time(time);
    let wants_tree = args.tree || args.dot || args.no_pruning || args.no_ordering;
    if let Some(time) = args.time
        && !wants_tree
    {
        endings.wait_for(game.position());
        let engine = endings.engine().with_threads(args.threads.unwrap_or_else(every_core));
        let mut engine =
            if args.weights.is_some() { engine.with_evaluator(weights.clone()) } else { engine };
        let found = engine.search_lines(game, args.lines.unwrap_or(1), &timed(time), |_| {});
        let lines = found.lines().iter().map(|line| (line.score(), line.moves().into())).collect();
        let (score, depth, nodes) = (found.score(), found.depth(), found.nodes());
        return Ok(SearchSummary { lines, score, depth, nodes, tree: None });
    }
    let [_, medium, _] = game.position().level_depths();
    let settings = TreeSearch::new(args.depth.unwrap_or(medium))
        .with_pruning(!args.no_pruning && !args.worksheet)
        .with_ordering(!args.no_ordering);
    let tree = match args.time {
        Some(time) => {
            settings.with_depth(TreeSearch::MAX_DEPTH).deepen_with(weights, game, &timed(time))
        }
        None => settings.run_with(weights, game, limit).context("the search was stopped")?,
    };
    let (score, depth, nodes) = (tree.score(), tree.settings().depth(), tree.nodes_searched());
    Ok(SearchSummary {
        lines: vec![(score, best_moves(&tree))],
        score,
        depth,
        nodes,
        tree: Some(tree),
    })
}
