//! `plyboard grade`: mark a student's alpha-beta program.

use std::io::{self, Write};

use clap::Args;
use plyboard::Limit;
use serde_json::{Value, json};

use super::output::Output;
use crate::bot::Bot;
use crate::bot::command::BotCommand;
use crate::classroom::flawed_search::right_answer;
use crate::classroom::grading::protocol::{answer_json, read_answer, request};
use crate::classroom::grading::{self, Failure, Marks};
use crate::classroom::tree_position::TreePosition;
use crate::text::{clipped, counted};

/// The most characters of a program's wrong answer that are shown.
const LONGEST_ANSWER: usize = 200;

#[derive(Args)]
pub struct GradeArgs {
    /// The student's program, such as "cmd:python3 search.py"
    #[arg(value_name = "COMMAND")]
    command: BotCommand,
    /// The same seed gives the same trees
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print for programs
    #[arg(long)]
    json: bool,
}

/// Runs `plyboard grade`: asks the student's program about each test tree, and prints its marks.
pub fn run(args: &GradeArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut program = Bot::start(args.command.clone(), Bot::TIME, out.notices())?;
    let marks = grading::mark(seed, |tree| {
        program.ask(request(tree).to_string(), &Limit::default(), read_answer)
    });
    if args.json {
        return out.json(&marks_json(&marks, seed));
    }
    writeln!(out, "Passed {} of {}, seed {seed}.", marks.passed, counted(marks.total, "tree"))?;
    if let Some(failure) = &marks.failure {
        print_failure(failure, out)?;
    }
    Ok(())
}

/// Prints what is wrong with a program, how to mend it, and the smallest tree that shows it.
fn print_failure(failure: &Failure, out: &mut Output) -> io::Result<()> {
    let tree = &failure.tree;
    writeln!(out, "Diagnosis: {}", failure.diagnosis)?;
    writeln!(out, "{}", failure.advice)?;
    writeln!(out, "\nThe smallest tree that shows it:")?;
    writeln!(out, "  {}", request(tree))?;
    writeln!(out, "  Expected: {}", answer_json(&right_answer(tree)))?;
    if let Some(given) = &failure.given {
        writeln!(out, "  Given:    {}", clipped(&answer_json(given).to_string(), LONGEST_ANSWER))?;
    }
    writeln!(out, "To step through it: plyboard tree \"{}\"", TreePosition::new(tree).text())
}

/// The JSON of the `marks` that a program got on the trees of `seed`.
fn marks_json(marks: &Marks, seed: u64) -> Value {
    let failure = marks.failure.as_ref();
    json!({
        "passed": marks.passed,
        "total": marks.total,
        "diagnosis": failure.map(|failure| &failure.diagnosis),
        "advice": failure.map(|failure| &failure.advice),
        "smallest": failure.map(smallest_json),
        "seed": seed,
    })
}

/// The JSON of the smallest tree that shows a `failure`, with the right answer and the program's.
fn smallest_json(failure: &Failure) -> Value {
    json!({
        "request": request(&failure.tree),
        "expected": answer_json(&right_answer(&failure.tree)),
        "given": failure.given.as_ref().map(answer_json),
    })
}
