//! `plyboard tree`: search a typed or a random tree.

pub mod dot;
pub mod json;
pub mod outline;
pub mod shape_flags;

use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use clap::Args;
use plyboard::{Node, Tree};
use serde::Serialize;
use serde_json::json;

use super::output::Output;
use super::plain::console::{Console, is_quit};
use super::start::can_draw;
use crate::app::Usage;
use crate::lesson::labels::{Labelled, written};
use crate::lesson::picture::{Look, Picture, Tone, figures};
use crate::lesson::quiz::Quiz;
use crate::lesson::typed::{Shape, Typed};
use crate::lesson::walk::{Stage, all_rows};
use crate::storage::file;
use crate::tui;
use json::JsonNode;
use outline::Sheet;
use shape_flags::ShapeFlags;

/// The widest picture that is printed.
const WIDEST: usize = 100;
/// The most leaves of a random tree.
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
    /// Work the tree by hand, and be marked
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

/// The tree that was typed, or else a random one and its seed.
fn chosen(args: &TreeArgs) -> anyhow::Result<(Shape, Option<u64>)> {
    let text = match args.tree.as_deref() {
        Some("-") => file::standard_input().context("cannot read the tree")?,
        Some(text) => text.into(),
        None => {
            let seed = args.seed.unwrap_or_else(|| rand::random::<u16>().into());
            let form = args.shape.form(MOST_LEAVES)?.unwrap_or_default();
            return Ok((form.exercise(seed), Some(seed)));
        }
    };
    let mut shape: Shape = text.parse().map_err(|why| Usage(format!("the tree, {why}")))?;
    shape.mover = args.shape.root().or(shape.mover);
    Ok((shape, None))
}

/// Turns standard input from the pipe that held the tree to the terminal, and says whether there is one.
fn take_keyboard() -> bool {
    let is_shown = io::stdout().is_terminal();
    #[cfg(unix)]
    return is_shown
        && std::fs::File::open("/dev/tty").is_ok_and(|tty| rustix::stdio::dup2_stdin(tty).is_ok());
    #[cfg(not(unix))]
    is_shown
}

/// Opens the explorer or the quiz, or prints the tree.
pub fn run(args: &TreeArgs, out: &mut Output) -> anyhow::Result<()> {
    let (shape, seed) = chosen(args)?;
    let (root, pruning) = (Typed::new(&shape), !args.no_pruning);
    let title = seed.map_or("Your tree".into(), |seed| format!("Random tree, seed {seed}"));
    let is_piped = args.tree.as_deref() == Some("-");
    let has_keyboard = if is_piped { take_keyboard() } else { io::stdin().is_terminal() };
    if has_keyboard && can_draw() && !(args.plain || args.worksheet || args.dot || args.json) {
        return Ok(tui::run_tree(root, &title, pruning, args.quiz, out.theme, out.ascii)?);
    } else if args.quiz && is_piped && !has_keyboard {
        return Err(Usage(
            "--quiz reads its answers from standard input, so give the tree as an argument".into(),
        )
        .into());
    } else if args.quiz {
        writeln!(out, "{title}: {}", root.text())?;
        return ask(Quiz::new(root, pruning), args.json, out);
    }
    // The seed gives the key, so it is not on a sheet.
    if let Some(seed) = seed
        && args.worksheet
        && args.seed.is_none()
    {
        out.warn(&format!("note: --seed {seed} gives this tree again, for its key"));
    }
    let sheet = if args.worksheet { Sheet::Exercise } else { Sheet::Key };
    let tree = root.searched(pruning && !args.worksheet);
    let (score, best) = (tree.score(), tree.root().best_child().as_ref().and_then(written));
    if args.dot {
        return Ok(dot::print(&tree, sheet, out)?);
    }
    if args.json {
        let (text, score, nodes) = (root.text(), score.points(), tree.nodes_searched());
        return out.json(&TreeReport {
            text,
            seed,
            best,
            score,
            nodes,
            tree: JsonNode(tree.root()),
        });
    }
    match (sheet, seed) {
        (Sheet::Exercise, Some(_)) => writeln!(out, "Name: {}", "_".repeat(30))?,
        _ if is_piped => writeln!(out, "{title}")?,
        _ => writeln!(out, "{title}: {}", root.text())?,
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
    Ok(outline::print(&tree, sheet, pruning, out)?)
}

/// Prints `tree` top-down with each node's `look`, unless it is too wide for a page.
fn print_picture(
    tree: &Tree<Typed>,
    out: &mut Output,
    look: impl Fn(&Node<Typed>) -> Look,
) -> anyhow::Result<()> {
    let rows: Vec<_> = all_rows(tree).collect();
    let figures = figures(&rows, out.ascii);
    let picture = Picture::fitted(&figures, WIDEST * 4 / 5, 0, out.ascii);
    if picture.width <= WIDEST {
        let looks: Vec<_> = rows.iter().map(|row| Some(look(&row.node))).collect();
        writeln!(out, "\n{}", picture.lines(&looks).join("\n"))?;
    }
    Ok(())
}

/// Puts the questions of `quiz` line by line, until they or the input end. The marks may be `as_json`.
fn ask(mut quiz: Quiz, as_json: bool, out: &mut Output) -> anyhow::Result<()> {
    print_picture(&quiz.whole, out, |node| Look::blank(node, "?", Tone::Done))?;
    writeln!(out, "\n{}", Quiz::TASK)?;
    let mut console = Console::new(out);
    while let Some(question) = quiz.question() {
        writeln!(console.out, "\n{question}")?;
        let Some(answer) = console.read("Answer")?.filter(|line| !is_quit(line)) else { break };
        if !io::stdin().is_terminal() {
            quiz.pass_over_windows(&answer);
        }
        let numbered = quiz.question().filter(|next| *next != question);
        numbered.iter().try_for_each(|next| writeln!(console.out, "\n{next}"))?;
        let remark = quiz.mark(&answer).map_or_else(|why| why.to_string(), |(_, verdict)| verdict);
        writeln!(console.out, "{remark}")?;
    }
    if as_json {
        return console
            .out
            .json(&json!({ "right": quiz.right, "asked": quiz.asked(), "total": quiz.total() }));
    }
    Ok(writeln!(console.out, "\nMarks: {}.", quiz.score())?)
}
