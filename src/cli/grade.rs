//! `plyboard grade`: mark a student's alpha-beta.

use std::io::Write;

use clap::Args;
use plyboard::{Forfeit, Limit};
use serde_json::json;

use super::output::Output;
use crate::bot::{Bot, BotCommand};
use crate::lesson::faults::Answer;
use crate::lesson::grading::{self, request};
use crate::lesson::typed::{Shape, Typed};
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

/// What `bot` says of `tree`.
fn ask(bot: &mut Bot, tree: &Shape) -> Result<Answer, Forfeit> {
    bot.ask(request(tree).to_string(), &Limit::default(), |line| {
        grading::read(line).ok_or_else(|| {
            let line = clipped(line, 60);
            Forfeit::new(format!("its answer is not JSON with a value and leaves: {line}"))
        })
    })
}

/// An answer in words.
fn told(answer: &Answer) -> String {
    let number = |it: &f64| {
        if it.abs() < 1e299 {
            format!("{it:?}").trim_end_matches(".0").into()
        } else {
            format!("{}", it * f64::INFINITY)
        }
    };
    let leaves: Vec<String> = answer.leaves.iter().map(number).collect();
    format!("value {}, leaves [{}]", number(&answer.value), clipped(&leaves.join(", "), 200))
}

/// Asks about each tree from the smallest up, until the program gives no answer, and prints the marks.
pub fn run(args: &GradeArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let (trees, mut bot) =
        (grading::trees(seed), Bot::start(args.command.clone(), Bot::TIME, out.notices())?);
    let mut silence = None;
    let answers: Vec<_> = trees
        .iter()
        .map_while(|tree| {
            ask(&mut bot, tree)
                .map(|answer| (tree, answer))
                .map_err(|why| silence = Some((tree, why)))
                .ok()
        })
        .collect();
    let wrong: Vec<_> =
        answers.iter().filter(|(tree, given)| *given != Answer::of(tree, &[])).collect();
    let (passed, total) = (answers.len() - wrong.len(), trees.len());
    let failure = match (silence, wrong.first()) {
        (Some((tree, why)), _) => {
            let advice = "Answer each line with one such as {\"value\":3,\"leaves\":[3,12]}, and flush it. Leaves lie at any depth.";
            Some((format!("no answer: {why}"), advice.into(), tree, None))
        }
        (None, Some((tree, given))) => {
            let (names, advice): (Vec<_>, Vec<_>) = grading::diagnose(&answers)
                .into_iter()
                .map(|[name, remedy]| (name, remedy))
                .unzip();
            Some((names.join(", and "), advice.join(" "), *tree, Some(given)))
        }
        (None, None) => None,
    };
    if args.json {
        let smallest = failure.as_ref().map(|(_, _, tree, given)| json!({ "request": request(tree), "expected": Answer::of(tree, &[]), "given": given }));
        let (diagnosis, advice) =
            failure.map(|(diagnosis, advice, ..)| (diagnosis, advice)).unzip();
        return out.json(&json!({ "passed": passed, "total": total, "diagnosis": diagnosis, "advice": advice, "smallest": smallest, "seed": seed }));
    }
    writeln!(out, "Passed {passed} of {}, seed {seed}.", counted(total, "tree"))?;
    let Some((diagnosis, advice, tree, given)) = failure else { return Ok(()) };
    writeln!(
        out,
        "Diagnosis: {diagnosis}\n{advice}\n\nThe smallest tree that shows it:\n  {}",
        request(tree)
    )?;
    writeln!(out, "  Expected: {}", told(&Answer::of(tree, &[])))?;
    writeln!(out, "  Given:    {}", given.map_or("nothing".into(), told))?;
    Ok(writeln!(out, "To step through it: plyboard tree \"{}\"", Typed::new(tree).text())?)
}
