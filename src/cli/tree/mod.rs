//! `plyboard tree`: search a typed or a random tree of numbers.
//!
//! The files beside this one print a search tree in several ways. `plyboard analyze` uses them too.

pub mod dot;
pub mod json;
pub mod outline;
mod picture;
pub mod printout;
mod quiz;
pub mod shape_flags;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, bail};
use clap::Args;
use plyboard::{Ties, Tree};
use serde::Serialize;

use super::output::Output;
use super::start::can_draw;
use super::values::ties;
use crate::app::Usage;
use crate::classroom::labels::written_move;
use crate::classroom::number_tree::NumberTree;
use crate::classroom::picture::{Look, Tone};
use crate::classroom::quiz::Quiz;
use crate::classroom::tree_position::TreePosition;
use crate::classroom::walk::Stage;
use crate::storage::file;
use crate::tui;
use json::JsonNode;
use printout::Printout;
use shape_flags::ShapeFlags;

/// The most leaves that a random tree may have.
const MOST_LEAVES: usize = 20_000;

#[derive(Args)]
pub struct TreeArgs {
    /// Leaves in brackets, such as "((3 12 8)(2 4 6)(14 5 2))" or "(left:(3 12) right:(2 4))", or - for
    /// standard input [default: a random tree]
    #[arg(conflicts_with_all = ["depth", "branching"])]
    tree: Option<String>,
    /// The same seed gives the same random tree
    #[arg(long, value_name = "N", conflicts_with = "tree")]
    seed: Option<u64>,
    #[command(flatten)]
    shape: ShapeFlags,
    /// Plain minimax: visit every node
    #[arg(long)]
    no_pruning: bool,
    /// Cut when α ≥ β, or search on until α > β
    #[arg(long, value_parser = ties(), default_value = "cut")]
    ties: Ties,
    /// Work the tree by hand, and have each answer marked
    #[arg(long, conflicts_with_all = ["worksheet", "dot"])]
    quiz: bool,
    /// Print an exercise: the leaves, and nothing filled in
    #[arg(long, conflicts_with = "json")]
    worksheet: bool,
    /// Print the tree for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Print for programs
    #[arg(long)]
    json: bool,
    /// Use plain text and not the full screen, even at a terminal
    #[arg(long)]
    plain: bool,
}

impl TreeArgs {
    /// Whether the tree is to be read from standard input.
    fn is_piped(&self) -> bool {
        self.tree.as_deref() == Some("-")
    }

    /// Whether the search prunes.
    fn pruning(&self) -> bool {
        !self.no_pruning
    }
}

/// The tree that the command works on.
struct ChosenTree {
    root: TreePosition,
    /// The seed that it was drawn from, if it is a random tree.
    seed: Option<u64>,
}

impl ChosenTree {
    /// The tree that was typed or piped, or else a random one.
    fn from_args(args: &TreeArgs) -> anyhow::Result<ChosenTree> {
        let text = match args.tree.as_deref() {
            Some("-") => file::standard_input().context("cannot read the tree")?,
            Some(text) => text.to_string(),
            None => {
                let seed = args.seed.unwrap_or_else(|| rand::random::<u16>().into());
                let tree = args.shape.tree_shape(MOST_LEAVES)?.random_tree(seed);
                return Ok(ChosenTree {
                    root: TreePosition::new(&tree).with_ties(args.ties),
                    seed: Some(seed),
                });
            }
        };
        let mut tree: NumberTree =
            text.parse().map_err(|why| Usage(format!("cannot read the tree {why}")))?;
        if let Some(mover) = args.shape.root() {
            tree.mover = Some(mover);
        }
        Ok(ChosenTree { root: TreePosition::new(&tree).with_ties(args.ties), seed: None })
    }

    /// What a heading calls this tree.
    fn title(&self) -> String {
        match self.seed {
            Some(seed) => format!("Random tree, seed {seed}"),
            None => "Your tree".into(),
        }
    }
}

/// What `plyboard tree --json` prints.
#[derive(Serialize)]
struct JsonReport<'a> {
    text: String,
    seed: Option<u64>,
    best: Option<String>,
    score: i32,
    nodes: u64,
    tree: JsonNode<'a, TreePosition>,
}

/// Runs `plyboard tree`: opens the tree on the full screen, or asks its quiz line by line, or prints it.
pub fn run(args: &TreeArgs, out: &mut Output) -> anyhow::Result<()> {
    let chosen = ChosenTree::from_args(args)?;
    let has_keyboard = if args.is_piped() { take_keyboard() } else { io::stdin().is_terminal() };
    let wants_text = args.plain || args.worksheet || args.dot || args.json;

    if has_keyboard && can_draw() && !wants_text {
        let title = chosen.title();
        tui::run_tree(chosen.root, &title, args.pruning(), args.quiz, out.theme, out.ascii)?;
    } else if args.quiz {
        if args.is_piped() && !has_keyboard {
            let why = "--quiz reads its answers from standard input";
            bail!(Usage(format!("{why}, so give the tree as an argument")));
        }
        writeln!(out, "{}: {}", chosen.title(), chosen.root.text())?;
        quiz::run(Quiz::new(chosen.root, args.pruning()), args.json, out)?;
    } else if args.json {
        print_json(&chosen, args, out)?;
    } else if args.worksheet {
        print_worksheet(&chosen, args, out)?;
    } else {
        print_key(&chosen, args, out)?;
    }
    Ok(())
}

/// Switches standard input from the pipe that held the tree to the keyboard. Returns whether the
/// program has a terminal to do that with.
fn take_keyboard() -> bool {
    if !io::stdout().is_terminal() {
        return false;
    }
    #[cfg(unix)]
    {
        let Ok(terminal) = std::fs::File::open("/dev/tty") else { return false };
        rustix::stdio::dup2_stdin(terminal).is_ok()
    }
    #[cfg(not(unix))]
    true
}

/// Searches the `chosen` tree, and prints the result as JSON.
fn print_json(chosen: &ChosenTree, args: &TreeArgs, out: &mut Output) -> anyhow::Result<()> {
    let tree = chosen.root.searched(args.pruning());
    out.json(&JsonReport {
        text: chosen.root.text(),
        seed: chosen.seed,
        best: best_move(&tree),
        score: tree.score().points(),
        nodes: tree.nodes_searched(),
        tree: JsonNode(tree.root()),
    })
}

/// Prints the `chosen` tree as an exercise, with only its leaves filled in.
fn print_worksheet(chosen: &ChosenTree, args: &TreeArgs, out: &mut Output) -> io::Result<()> {
    // The seed would give a student the key, so it goes to standard error and not on the worksheet.
    if let Some(seed) = chosen.seed
        && args.seed.is_none()
    {
        out.warn(&format!(
            "note: for the answers, run this again with --seed {seed} in place of --worksheet"
        ));
    }
    let whole = chosen.root.searched(false);
    if args.dot {
        return dot::print(&whole, Printout::Worksheet, out);
    }
    if chosen.seed.is_some() {
        writeln!(out, "Name: {}", "_".repeat(30))?;
    } else {
        print_heading(chosen, args, out)?;
    }
    picture::print(&whole, |node| Look::blank(node, "__", Tone::Done), out)?;
    outline::print(&whole, Printout::Worksheet, args.pruning(), out)
}

/// Searches the `chosen` tree, and prints it with every value, cut and window.
fn print_key(chosen: &ChosenTree, args: &TreeArgs, out: &mut Output) -> io::Result<()> {
    let tree = chosen.root.searched(args.pruning());
    if args.dot {
        return dot::print(&tree, Printout::Key, out);
    }
    print_heading(chosen, args, out)?;
    picture::print(&tree, |node| Look::of(node, Stage::Done, args.pruning()), out)?;
    let all_nodes = chosen.root.searched(false).nodes_searched();
    writeln!(out, "\nBest:     {}", best_move(&tree).unwrap_or_default())?;
    writeln!(out, "Score:    {}", tree.score().points())?;
    writeln!(out, "Searched: {} of {all_nodes} nodes", tree.nodes_searched())?;
    outline::print(&tree, Printout::Key, args.pruning(), out)
}

/// Prints the title of the `chosen` tree, and the tree as it could be typed. A piped tree may be
/// huge, so that one is not repeated.
fn print_heading(chosen: &ChosenTree, args: &TreeArgs, out: &mut Output) -> io::Result<()> {
    if args.is_piped() {
        writeln!(out, "{}", chosen.title())
    } else {
        writeln!(out, "{}: {}", chosen.title(), chosen.root.text())
    }
}

/// The name of the best move at the root of `tree`.
fn best_move(tree: &Tree<TreePosition>) -> Option<String> {
    written_move(&tree.root().best_child()?)
}
