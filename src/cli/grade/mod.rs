//! `plyboard grade`: mark the alpha-beta program of one student, or of each in a class.

mod report;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::ensure;
use clap::Args;
use plyboard::{Forfeit, Limit, Ties};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::class::entrants;
use super::output::Output;
use super::progress;
use super::values::{every_core, ties};
use crate::bot::Bot;
use crate::bot::command::BotCommand;
use crate::classroom::grading::protocol::{read_answer, request};
use crate::classroom::grading::{self, Marks};
use report::Report;

/// The fewest programs that run at once. It may be more than there are cores, so that a program that
/// hangs holds up no other.
const FEWEST_AT_ONCE: usize = 8;
/// How many trees in a row a program may fail to answer.
const MOST_FAILURES_IN_A_ROW: usize = 6;

#[derive(Args)]
pub struct GradeArgs {
    /// The student's program, such as "cmd:python3 search.py"
    #[arg(value_name = "COMMAND")]
    command: BotCommand,
    /// Mark a class: run the command once in each folder of DIR
    #[arg(long, value_name = "DIR")]
    each: Option<PathBuf>,
    /// The same seed gives the same trees
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Cut when α ≥ β, or search on until α > β
    #[arg(long, value_parser = ties(), default_value = "cut")]
    ties: Ties,
    /// Exit with status 1 unless every tree passed
    #[arg(long)]
    check: bool,
    /// Print the class's table for a spreadsheet
    #[arg(long, requires = "each", conflicts_with = "json")]
    csv: bool,
    /// Print for programs
    #[arg(long)]
    json: bool,
}

/// Runs `plyboard grade`: asks each program about the test trees, and prints its marks.
pub fn run(args: &GradeArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let has_passed = match &args.each {
        Some(class) => grade_class(class, seed, args, out)?,
        None => grade_one(seed, args, out)?,
    };
    ensure!(has_passed || !args.check, "not every tree passed");
    Ok(())
}

/// Marks one program on the trees of `seed`, and prints its report. Says whether it passed.
fn grade_one(seed: u64, args: &GradeArgs, out: &mut Output) -> anyhow::Result<bool> {
    let program = Bot::start(args.command.clone(), Bot::TIME, out.notices())?;
    let report = Report { marks: mark(program, seed, args.ties), seed, ties: args.ties };
    if args.json {
        out.json(&report.json())?;
    } else {
        writeln!(out, "{}", report.feedback())?;
    }
    Ok(report.marks.failure.is_none())
}

/// Marks the program in each folder of `class`, and prints the table. Says whether all of them passed.
fn grade_class(
    class: &Path,
    seed: u64,
    args: &GradeArgs,
    out: &mut Output,
) -> anyhow::Result<bool> {
    let entrants = entrants(class, &args.command, out)?;
    let bar = progress::bar(entrants.len());
    let threads = ThreadPoolBuilder::new().num_threads(every_core().max(FEWEST_AT_ONCE)).build()?;
    let reports: Vec<(&str, Report)> = threads.install(|| {
        let one_at_a_time = entrants.par_iter().with_max_len(1);
        let reports = one_at_a_time.map(|entrant| {
            let marks = mark_quietly(entrant.command.clone(), seed, args.ties);
            bar.inc(1);
            (entrant.name.as_str(), Report { marks, seed, ties: args.ties })
        });
        reports.collect()
    });
    bar.finish_and_clear();
    if reports.iter().all(|(_, report)| report.marks.values_right == 0) {
        out.warn("warning: no program gave a right value, so check the command");
    }
    if args.json {
        report::print_json(&reports, out)?;
    } else if args.csv {
        report::print_csv(&reports, out)?;
    } else {
        report::print_table(&reports, seed, out)?;
    }
    Ok(reports.iter().all(|(_, report)| report.marks.failure.is_none()))
}

/// Marks the program of `command`, without showing its error output. One that cannot start gives no answer.
fn mark_quietly(command: BotCommand, seed: u64, ties: Ties) -> Marks {
    let (notices, _) = mpsc::channel();
    match Bot::start(command, Bot::TIME, notices) {
        Ok(program) => mark(program, seed, ties),
        Err(why) => grading::mark(seed, ties, |_tree| Err(Forfeit::new(why.to_string()))),
    }
}

/// Marks a running `program` on the trees of `seed`, under this rule for `ties`. It is started again after
/// a crash, but is asked no more once it has hung or has failed too often in a row.
fn mark(mut program: Bot, seed: u64, ties: Ties) -> Marks {
    program.is_killed_when_late = true;
    let mut failures_in_a_row = 0;
    let mut has_hung = false;
    grading::mark(seed, ties, |tree| {
        if has_hung || failures_in_a_row == MOST_FAILURES_IN_A_ROW {
            return Err(Forfeit::new("it was given up"));
        }
        let asked = Instant::now();
        let answer = program.ask(request(tree).to_string(), &Limit::default(), read_answer);
        has_hung = answer.is_err() && asked.elapsed() >= 2 * Bot::TIME;
        failures_in_a_row = if answer.is_ok() { 0 } else { failures_in_a_row + 1 };
        answer
    })
}
