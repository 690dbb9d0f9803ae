//! `plyboard grade`: mark a student's alpha-beta.

use std::io::Write;

use clap::Args;
use plyboard::Limit;
use serde_json::json;

use super::output::Output;
use crate::bot::Bot;
use crate::bot::command::BotCommand;
use crate::lesson::grading::{self, Failure, Marks, request, written};
use crate::lesson::mistakes::Model;
use crate::lesson::typed::Typed;
use crate::text::{clipped, counted};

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

/// Asks the program about each tree, and prints its marks.
pub fn run(args: &GradeArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut bot = Bot::start(args.command.clone(), Bot::TIME, out.notices())?;
    let Marks { passed, total, failure } = grading::mark(seed, |tree| {
        bot.ask(request(tree).to_string(), &Limit::default(), grading::read)
    });
    if args.json {
        let smallest = failure.as_ref().map(|it| {
            json!({ "request": request(&it.tree), "expected": written(&Model::RIGHT.answer(&it.tree)), "given": it.given.as_ref().map(written) })
        });
        let (diagnosis, advice) = failure.map(|it| (it.diagnosis, it.advice)).unzip();
        return out.json(&json!({
            "passed": passed, "total": total, "diagnosis": diagnosis, "advice": advice, "smallest": smallest, "seed": seed,
        }));
    }
    writeln!(out, "Passed {passed} of {}, seed {seed}.", counted(total, "tree"))?;
    let Some(Failure { diagnosis, advice, tree, given }) = failure else { return Ok(()) };
    writeln!(
        out,
        "Diagnosis: {diagnosis}\n{advice}\n\nThe smallest tree that shows it:\n  {}",
        request(&tree)
    )?;
    writeln!(out, "  Expected: {}", written(&Model::RIGHT.answer(&tree)))?;
    if let Some(given) = given {
        writeln!(out, "  Given:    {}", clipped(&written(&given).to_string(), 200))?;
    }
    Ok(writeln!(out, "To step through it: plyboard tree \"{}\"", Typed::new(&tree).text())?)
}
