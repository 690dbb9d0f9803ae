//! `plyboard analyze`: search a position.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use plyboard::{Limit, MAX_TREE_NODES, Outcome, Score, TimedSearch, Tree, TreeSearch};
use serde::Serialize;

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::tree_text::{self, JsonNode};
use super::values::{millis, plies};
use crate::play::any::each_game;
use crate::play::games::Playable;
use crate::play::session::Session;
use crate::play::value::outlook;
use crate::text::{counted, grouped};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Search this many plies, 1 to 64 [default: as medium does]
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "time")]
    depth: Option<u8>,
    /// Search deeper and deeper for this long
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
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
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &AnalyzeArgs, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.session()?, session => run_on(&session, args, out))
}

/// What either search found.
struct Found<G: Playable> {
    best: Option<G::Move>,
    score: Score,
    depth: u8,
    nodes: u64,
    tree: Option<Tree<G>>,
}

/// The JSON of `analyze`.
#[derive(Serialize)]
#[serde(bound = "")]
struct Report<'a, G: Playable> {
    position: String,
    outcome: Option<String>,
    legal: Vec<String>,
    best: Option<String>,
    score: i32,
    depth: u8,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree_depth: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<JsonNode<'a, G>>,
}

/// Searches the session's position and prints the answer.
fn run_on<G: Playable>(
    session: &Session<G>,
    args: &AnalyzeArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = session.position();
    let limit = args.time.map_or_else(Limit::default, |time| Limit::default().with_time(time));
    let found =
        progress::during("Searching", &limit, || search(session, args, &limit), String::new)?;
    let tree = found.tree.as_ref().filter(|_| args.tree || args.dot);
    if let Some(plies) = tree.and_then(Tree::trimmed_to) {
        let (most, plies) = (grouped(MAX_TREE_NODES as u64), counted(plies, "ply"));
        out.warn(&format!(
            "note: a tree keeps at most {most} nodes, so only its top {plies} are shown"
        ));
    }
    if let Some(tree) = tree.filter(|_| args.dot) {
        return Ok(tree_text::dot(tree, out)?);
    }
    let report = Report {
        position: position.to_string(),
        outcome: session.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => position.side_name(winner).to_lowercase(),
            Outcome::Draw => "draw".into(),
        }),
        legal: session.legal_moves(session.record.cursor()),
        best: found.best.map(|mv| position.write_move(mv)),
        score: found.score.points(),
        depth: found.depth,
        nodes: found.nodes,
        tree_depth: tree.map(|tree| tree.trimmed_to().unwrap_or(found.depth)),
        tree: tree.map(|tree| JsonNode(tree.root())),
    };
    if args.json {
        return out.json(&report);
    }
    out.position(session)?;
    if session.outcome().is_some() {
        return Ok(());
    }
    writeln!(out, "To move:  {}", position.side_name(position.turn()))?;
    writeln!(out, "Legal:    {}", report.legal.join(" "))?;
    writeln!(out, "Best:     {}", report.best.unwrap_or_default())?;
    writeln!(out, "Score:    {} ({})", found.score, outlook(position, found.score))?;
    writeln!(out, "Searched: {}, {}", counted(found.depth, "ply"), counted(found.nodes, "node"))?;
    Ok(tree.map_or(Ok(()), |tree| tree_text::indented(tree, out))?)
}

/// Runs the search that the flags ask for. The timed search keeps no tree and always prunes, so
/// a time with any flag about the tree deepens the tree search instead. Each states its own cost.
fn search<G: Playable>(
    session: &Session<G>,
    args: &AnalyzeArgs,
    limit: &Limit,
) -> anyhow::Result<Found<G>> {
    let game = session.history();
    if args.time.is_some() && !(args.tree || args.dot || args.no_pruning || args.no_ordering) {
        let found = TimedSearch::default().run(game, limit);
        return Ok(Found {
            best: found.best,
            score: found.score,
            depth: found.depth,
            nodes: found.nodes,
            tree: None,
        });
    }
    let [_, medium, _] = game.position().level_depths();
    let settings = TreeSearch::new(args.depth.unwrap_or(medium))
        .with_pruning(!args.no_pruning)
        .with_ordering(!args.no_ordering);
    let tree = match args.time {
        Some(_) => settings.with_depth(TreeSearch::MAX_DEPTH).deepen(game, limit),
        None => settings.run(game, limit).context("the search was stopped")?,
    };
    let (depth, nodes) = (tree.settings().depth(), tree.nodes_searched());
    Ok(Found { best: tree.best_move(), score: tree.score(), depth, nodes, tree: Some(tree) })
}
