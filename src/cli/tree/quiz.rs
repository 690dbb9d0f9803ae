//! The quiz on a typed tree, asked line by line.

use std::io::{self, IsTerminal, Write};

use serde_json::json;

use super::picture;
use crate::classroom::picture::{Look, Tone};
use crate::classroom::quiz::Quiz;
use crate::cli::output::Output;
use crate::cli::plain::console::{Console, is_quit};

/// Prints the tree of `quiz`, asks its questions, and prints the marks, perhaps `as_json`.
pub fn run(mut quiz: Quiz, as_json: bool, out: &mut Output) -> anyhow::Result<()> {
    picture::print(&quiz.whole, |node| Look::blank(node, "?", Tone::Done), out)?;
    writeln!(out, "\n{}", Quiz::TASK)?;
    ask_questions(&mut quiz, &mut Console::new(out))?;
    if as_json {
        return out
            .json(&json!({ "right": quiz.right, "asked": quiz.asked(), "total": quiz.total() }));
    }
    writeln!(out, "\nMarks: {}.", quiz.score())?;
    Ok(())
}

/// Asks and marks the questions of `quiz`, until they end, the input ends, or the student quits.
fn ask_questions(quiz: &mut Quiz, console: &mut Console) -> io::Result<()> {
    while let Some(question) = quiz.question() {
        writeln!(console.out, "\n{question}")?;
        let Some(answer) = console.read("Answer")? else { break };
        if is_quit(&answer) {
            break;
        }
        // Piped answers may leave out α and β. This one is then for a later question, so show that.
        if !io::stdin().is_terminal() {
            quiz.skip_windows_for(&answer);
            if let Some(later) = quiz.question()
                && later != question
            {
                writeln!(console.out, "\n{later}")?;
            }
        }
        match quiz.mark(&answer) {
            Ok((_, verdict)) => writeln!(console.out, "{verdict}")?,
            Err(why) => writeln!(console.out, "{why}")?,
        }
    }
    Ok(())
}
