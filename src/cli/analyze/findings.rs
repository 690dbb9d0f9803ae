//! What the search of `analyze` found, and how that is printed: as a summary, or as JSON.

use std::io::{self, Write};

use plyboard::{History, Outcome, Report, Score, Tree};
use serde::Serialize;

use crate::analysis::certainty::{best_moves, confirmed_value};
use crate::analysis::value::{exact_outlook, outlook};
use crate::cli::output::Output;
use crate::cli::tree::json::JsonNode;
use crate::rules::Playable;
use crate::text::counted;

/// A move and the play that is expected to follow it, with their score.
struct ScoredLine<G: Playable> {
    score: Score,
    /// There is at least one.
    moves: Vec<G::Move>,
}

/// What either the engine or the tree search found in a position.
pub struct Findings<G: Playable> {
    /// The best lines, the best first. There are none if the game is over.
    lines: Vec<ScoredLine<G>>,
    score: Score,
    depth: u8,
    nodes: u64,
    /// The tree of the search. The engine keeps none.
    pub tree: Option<Tree<G>>,
}

/// What `plyboard analyze --json` prints.
#[derive(Serialize)]
#[serde(bound = "")]
struct JsonReport<'a, G: Playable> {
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

/// One of the `lines` of a [`JsonReport`].
#[derive(Serialize)]
struct JsonLine {
    #[serde(rename = "move")]
    mv: String,
    score: i32,
    line: Vec<String>,
}

impl<G: Playable> Findings<G> {
    /// The findings in the engine's `report`.
    pub fn of_engine(report: &Report<G::Move>) -> Self {
        let mut lines = Vec::new();
        for line in report.lines() {
            lines.push(ScoredLine { score: line.score(), moves: line.moves().to_vec() });
        }
        Findings {
            lines,
            score: report.score(),
            depth: report.depth(),
            nodes: report.nodes(),
            tree: None,
        }
    }

    /// The findings of the search that left this `tree`.
    pub fn of_tree(tree: Tree<G>) -> Self {
        let score = tree.score();
        let moves = best_moves(&tree);
        Findings {
            lines: if moves.is_empty() { Vec::new() } else { vec![ScoredLine { score, moves }] },
            score,
            depth: tree.settings().depth(),
            nodes: tree.nodes_searched(),
            tree: Some(tree),
        }
    }

    /// Prints the best move of `game`, its score and its line, and how much was searched.
    pub fn print_summary(&self, game: &History<G>, out: &mut Output) -> io::Result<()> {
        let Some(best) = self.lines.first() else { return Ok(()) };
        let position = game.position();
        let outlook = match confirmed_value(game, best.score, &best.moves) {
            Some(exact) => exact_outlook(position, exact),
            None => outlook(position, self.score),
        };
        writeln!(out, "To move:  {}", position.mover())?;
        writeln!(out, "Legal:    {}", position.written_moves().join(" "))?;
        writeln!(out, "Best:     {}", position.write_move(best.moves[0]))?;
        writeln!(out, "Score:    {} ({outlook})", self.score)?;
        writeln!(out, "Line:     {}", position.write_moves(&best.moves))?;
        writeln!(out, "Searched: {}, {}", counted(self.depth, "ply"), counted(self.nodes, "node"))
    }

    /// Prints a numbered list of the best lines from `position`, each with its score.
    pub fn print_lines(&self, position: &G, out: &mut Output) -> io::Result<()> {
        writeln!(out)?;
        for (index, line) in self.lines.iter().enumerate() {
            let moves = position.write_moves(&line.moves);
            writeln!(out, "{:>2}. {:>6}  {moves}", index + 1, line.score)?;
        }
        Ok(())
    }

    /// Prints these findings about `game` as JSON. That has any tree, and all the lines if it is
    /// asked to be `with_lines`.
    pub fn print_json(
        &self,
        game: &History<G>,
        with_lines: bool,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        let position = game.position();
        let is_over = game.outcome().is_some();
        let lines: Vec<JsonLine> = self.lines.iter().map(|line| line.to_json(position)).collect();
        let tree = self.tree.as_ref();
        out.json(&JsonReport {
            position: position.to_string(),
            outcome: game.outcome().map(|outcome| outcome_name(position, outcome)),
            legal: if is_over { Vec::new() } else { position.written_moves() },
            best: lines.first().map(|best| best.mv.clone()),
            score: self.score.points(),
            depth: self.depth,
            nodes: self.nodes,
            line: lines.first().map(|best| best.line.clone()).unwrap_or_default(),
            lines: if with_lines { Some(lines) } else { None },
            tree_depth: tree.map(|tree| tree.trimmed_to().unwrap_or(self.depth)),
            tree: tree.map(|tree| JsonNode(tree.root())),
        })
    }
}

impl<G: Playable> ScoredLine<G> {
    /// This line from `position`, as the JSON has it.
    fn to_json(&self, position: &G) -> JsonLine {
        JsonLine {
            mv: position.write_move(self.moves[0]),
            score: self.score.points(),
            line: self.moves.iter().map(|&mv| position.write_move(mv)).collect(),
        }
    }
}

/// The JSON's word for the `outcome` of `position`: the winner's name in lower case, or `draw`.
fn outcome_name<G: Playable>(position: &G, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => position.side_name(winner).to_lowercase(),
        Outcome::Draw => "draw".into(),
    }
}
