//! `plyboard analyze`: search a position, and print what was found.

mod accuracy;
mod compare;
mod findings;
pub mod monte_carlo;

use std::time::Duration;

use anyhow::{Context, bail};
use clap::{Args, value_parser};
use plyboard::{History, Limit, MAX_TREE_NODES, Tree, TreeSearch, Weights};

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::tree::printout::Printout;
use super::tree::{dot, outline};
use super::values::{every_core, millis, plies, positive, threads};
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, with_commas};
use findings::Findings;

/// How deep `--compare` counts if no depth is given.
const COMPARED_DEPTH: u8 = 8;

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Search this many plies, 1 to 64 [default: as deep as the medium level]
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Search deeper and deeper for this long
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// With --time: give the best N moves, each with its line
    #[arg(long, value_name = "N", value_parser = positive(), requires = "time", conflicts_with_all = ["depth", "no_pruning", "no_ordering", "tree", "dot", "worksheet", "compare"])]
    lines: Option<usize>,
    /// With --time: how many threads to search on [default: every core]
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
    /// Run Monte Carlo tree search with this many playouts; with --compare, show how often it is right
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

impl AnalyzeArgs {
    /// Whether the tree of the search is to be printed, in any form.
    fn shows_tree(&self) -> bool {
        self.tree || self.dot || self.worksheet
    }

    /// Whether these flags need the tree search. The engine keeps no tree, and always prunes and
    /// orders its moves.
    fn needs_tree_search(&self) -> bool {
        self.shows_tree() || self.no_pruning || self.no_ordering
    }
}

/// Runs `plyboard analyze` on the game that its flags describe.
pub fn run(args: &AnalyzeArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.game()?, game => analyze(&game, args, endings, out))
}

/// Runs the kind of analysis that `args` ask for on the position of `game`, and prints its result.
fn analyze<G: Playable>(
    game: &History<G>,
    args: &AnalyzeArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    if let Some(playouts) = args.mcts {
        let seed = args.seed.unwrap_or_else(|| rand::random::<u16>().into());
        if args.compare {
            return accuracy::run(*game.position(), playouts, seed, args.json, out);
        }
        return monte_carlo::run(game, playouts, seed, args.json, out);
    }
    if args.seed.is_some() {
        bail!(Usage("--seed applies only with --mcts".into()));
    }
    let changes = args.weights.as_deref().unwrap_or_default();
    let weights: Weights<G> = changes.parse().map_err(|why| Usage(format!("--weights: {why}")))?;
    if args.compare {
        let deepest = args.depth.unwrap_or(COMPARED_DEPTH);
        return compare::run(game, &weights, deepest, args.json, out);
    }

    let limit = Limit::default();
    let search = || match args.time {
        Some(time) if !args.needs_tree_search() => {
            Ok(search_with_engine(game, args, time, endings, &weights, &limit))
        }
        _ => search_tree(game, args, &weights, &limit).map(Findings::of_tree),
    };
    let mut findings = progress::during("Searching", &limit, search, String::new)?;
    if !args.shows_tree() {
        findings.tree = None;
    }
    print(game, &findings, args, out)
}

/// Searches the position of `game` with the engine, deeper and deeper for this much `time`.
///
/// The engine sees furthest in a given time: about O(b^(d/2)) for b moves a position and depth d, in
/// the fixed space of its table.
fn search_with_engine<G: Playable>(
    game: &History<G>,
    args: &AnalyzeArgs,
    time: Duration,
    endings: &Endings,
    weights: &Weights<G>,
    limit: &Limit,
) -> Findings<G> {
    endings.wait_for(game.position());
    let mut engine = endings.engine().with_threads(args.threads.unwrap_or_else(every_core));
    if args.weights.is_some() {
        engine = engine.with_evaluator(weights.clone());
    }
    let limit = limit.clone().with_time(time);
    let report = engine.search_lines(game, args.lines.unwrap_or(1), &limit, |_| {});
    Findings::of_engine(&report)
}

/// Searches the position of `game` with the tree search: to a fixed depth, or deeper and deeper if
/// `args` give a time.
///
/// This is the search that can show its work. It takes O(b^d) time and space at worst, for b moves
/// a position and depth d.
fn search_tree<G: Playable>(
    game: &History<G>,
    args: &AnalyzeArgs,
    weights: &Weights<G>,
    limit: &Limit,
) -> anyhow::Result<Tree<G>> {
    let [_, medium_depth, _] = game.position().level_depths();
    // A worksheet shows every node, so that its shape gives no cut away.
    let pruning = !args.no_pruning && !args.worksheet;
    let search = TreeSearch::new(args.depth.unwrap_or(medium_depth))
        .with_pruning(pruning)
        .with_ordering(!args.no_ordering);
    match args.time {
        Some(time) => {
            let limit = limit.clone().with_time(time);
            Ok(search.with_depth(TreeSearch::MAX_DEPTH).deepen_with(weights, game, &limit))
        }
        None => search.run_with(weights, game, limit).context("the search was stopped"),
    }
}

/// Prints the `findings` about `game`, and any tree that they have, in the form that `args` ask for.
fn print<G: Playable>(
    game: &History<G>,
    findings: &Findings<G>,
    args: &AnalyzeArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let printout = if args.worksheet { Printout::Worksheet } else { Printout::Key };
    if let Some(tree) = &findings.tree {
        check_size(tree, printout, out)?;
        if args.dot {
            return Ok(dot::print(tree, printout, out)?);
        }
    }
    if args.json {
        return findings.print_json(game, args.lines.is_some(), out);
    }
    out.position(game)?;
    if game.outcome().is_some() {
        return Ok(());
    }
    if printout == Printout::Key {
        findings.print_summary(game, out)?;
    }
    if args.lines.is_some() {
        findings.print_lines(game.position(), out)?;
    }
    if let Some(tree) = &findings.tree {
        outline::print(tree, printout, !args.no_pruning, out)?;
    }
    Ok(())
}

/// Warns if `tree` was too large to keep whole. For a worksheet that is an error, as it needs its leaves.
fn check_size<G: Playable>(
    tree: &Tree<G>,
    printout: Printout,
    out: &mut Output,
) -> anyhow::Result<()> {
    let Some(kept_plies) = tree.trimmed_to() else { return Ok(()) };
    let most = with_commas(MAX_TREE_NODES as u64);
    if printout == Printout::Worksheet {
        bail!("a worksheet of this depth would have more than {most} nodes: lower --depth");
    }
    let kept = counted(kept_plies, "ply");
    out.warn(&format!("note: a tree keeps at most {most} nodes, so only its top {kept} are shown"));
    Ok(())
}
