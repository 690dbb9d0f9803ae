//! `plyboard tree`: search a typed or a random tree.

use std::io::Write;

use clap::Args;
use plyboard::{Node, Tree};
use serde::Serialize;

use super::output::Output;
use super::plain::console::{Console, is_quit};
use super::start::has_screen;
use super::tree_dot;
use super::tree_json::JsonNode;
use super::tree_text::{self, Sheet};
use crate::desk::Usage;
use crate::lesson::labels::{Labelled, written};
use crate::lesson::picture::{Look, Picture, Tone};
use crate::lesson::quiz::Quiz;
use crate::lesson::typed::{Shape, Typed};
use crate::lesson::walk::{Stage, all_rows};
use crate::tui;

/// The widest picture that is printed.
const WIDEST: usize = 100;

#[derive(Args)]
pub struct TreeArgs {
    /// Leaves in brackets, such as "((3 12 8)(2 4 6)(14 5 2))" [default: a random tree]
    tree: Option<String>,
    /// The same seed gives the same random tree
    #[arg(long, value_name = "N", conflicts_with = "tree")]
    seed: Option<u64>,
    /// Plain minimax: visit every node
    #[arg(long)]
    no_pruning: bool,
    /// Work the tree by hand, and be marked
    #[arg(long, conflicts_with_all = ["worksheet", "dot", "json"])]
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
    /// Print, or ask line by line, even at a terminal
    #[arg(long)]
    plain: bool,
}

/// The JSON of `tree`.
#[derive(Serialize)]
struct TreeReport<'a> {
    text: String,
    seed: Option<u64>,
    best: Option<String>,
    score: i32,
    nodes: u64,
    tree: JsonNode<'a, Typed>,
}

/// Opens the explorer or the quiz, or prints the tree.
pub fn run(args: &TreeArgs, out: &mut Output) -> anyhow::Result<()> {
    let drawn = args.seed.unwrap_or_else(|| rand::random::<u16>().into());
    let typed = args.tree.as_deref().map(str::parse).transpose();
    let (shape, seed, title) = match typed.map_err(|why| Usage(format!("the tree, {why}")))? {
        Some(shape) => (shape, None, "Your tree".into()),
        None => (Shape::random(drawn), Some(drawn), format!("Random tree, seed {drawn}")),
    };
    let (root, pruning) = (Typed::new(&shape), !args.no_pruning);
    if has_screen() && !(args.plain || args.worksheet || args.dot || args.json) {
        return Ok(tui::run_tree(root, &title, pruning, args.quiz, out.theme, out.ascii)?);
    }
    let sheet = if args.worksheet { Sheet::Exercise } else { Sheet::Key };
    let tree = root.searched(pruning && !args.worksheet);
    let (score, best) = (tree.score(), tree.root().best_child().as_ref().and_then(written));
    if args.dot {
        return Ok(tree_dot::print(&tree, sheet, out)?);
    }
    if args.json {
        let (text, score, nodes) = (shape.to_string(), score.points(), tree.nodes_searched());
        return out.json(&TreeReport {
            text,
            seed,
            best,
            score,
            nodes,
            tree: JsonNode(tree.root()),
        });
    }
    writeln!(out, "{title}: {shape}")?;
    if args.quiz {
        return ask(Quiz::new(root, pruning), out);
    }
    print_picture(&tree, out, |node| match sheet {
        Sheet::Exercise => Look::blank(node, "__", Tone::Done),
        Sheet::Key => Look::of(node, Stage::Done, pruning),
    })?;
    if sheet == Sheet::Key {
        let (score, all) = (Typed::score_text(score), root.searched(false).nodes_searched());
        writeln!(out, "\nBest:     {}\nScore:    {score}", best.unwrap_or_default())?;
        writeln!(out, "Searched: {} of {all} nodes", tree.nodes_searched())?;
    }
    Ok(tree_text::print(&tree, sheet, pruning, out)?)
}

/// Prints `tree` top-down with each node's `look`, unless it is too wide for a page.
fn print_picture(
    tree: &Tree<Typed>,
    out: &mut Output,
    look: impl Fn(&Node<Typed>) -> Look,
) -> anyhow::Result<()> {
    let rows: Vec<_> = all_rows(tree).collect();
    let picture = Picture::fitted(&rows, WIDEST * 4 / 5, 0, out.ascii);
    if picture.width <= WIDEST {
        let looks: Vec<_> = rows.iter().map(|row| Some(look(&row.node))).collect();
        writeln!(out, "\n{}", picture.lines(&looks).join("\n"))?;
    }
    Ok(())
}

/// Puts the questions of `quiz` line by line, until they or the input end.
fn ask(mut quiz: Quiz, out: &mut Output) -> anyhow::Result<()> {
    print_picture(&quiz.whole, out, |node| Look::blank(node, "?", Tone::Done))?;
    writeln!(out, "\n{}", Quiz::TASK)?;
    let mut console = Console::new(out);
    while let Some(question) = quiz.question() {
        writeln!(console.out, "\n{question}")?;
        let Some(answer) = console.read("Answer")?.filter(|line| !is_quit(line)) else { break };
        let remark = quiz.mark(&answer).map_or_else(|why| why.to_string(), |(_, verdict)| verdict);
        writeln!(console.out, "{remark}")?;
    }
    Ok(writeln!(console.out, "\nMarks: {}.", quiz.score())?)
}
