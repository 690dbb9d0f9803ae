//! `plyboard review`: the mistakes of a recorded game.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use plyboard::{History, Limit, Side, Verdict};
use serde_json::json;

use super::output::Output;
use super::progress;
use super::values::{positive, threads, use_threads};
use crate::analysis::endings::Endings;
use crate::analysis::judgement::Judgement;
use crate::analysis::review::review;
use crate::analysis::value::{Value, exact_outlook};
use crate::app::App;
use crate::app::open_file::OpenFile;
use crate::app::overrides::Overrides;
use crate::game::annotation::Mark;
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::move_number;
use crate::pdn::write::record_pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::opened::Opened;
use crate::text::{counted, sentence};

#[derive(Args)]
pub struct ReviewArgs {
    /// A PDN file
    file: PathBuf,
    /// Which of its games [default: 1]
    #[arg(long, value_name = "N", value_parser = positive())]
    number: Option<usize>,
    /// The threads that search; the review is the same on any number [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    /// Print the game as PDN, with each mistake marked and the better line as a variation
    #[arg(long, conflicts_with = "json")]
    pdn: bool,
}

/// Reviews one game of a file, as far as it can be read.
pub fn run(args: &ReviewArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let file = OpenFile { opened: Opened::read(&args.file)?, overrides: Overrides::default() };
    if args.number.is_none() && file.games().count > 1 {
        out.warn(&format!(
            "note: this is game 1 of {}; --number picks another",
            file.games().count
        ));
    }
    let (number, limit) = (args.number.unwrap_or(1), Limit::default());
    use_threads(args.threads)?;
    each_game!(App::default().open(&file, number, None)?, opened => {
        let session = &opened.session;
        let (source, _) = opened.study.as_ref().context("the game did not open as a study")?;
        out.warnings(&source.problems);
        let game = session.history();
        let result = session.result();
        let notes = progress::during("Reviewing", &limit, || review(endings, game, 0, result, &limit), String::new);
        if args.pdn {
            return Ok(write!(out, "{}", record_pdn(&annotated(session.record(), &notes), session.result(), Vec::new()))?);
        } else if args.json {
            let mistakes: Vec<_> = notes.iter().filter(|note| note.is_mistake()).map(|note| note_json(game, note)).collect();
            let doubt = notes.iter().find(|note| note.is_doubt).map(|note| note_json(game, note));
            return out.json(&json!({ "number": number, "plies": notes.len(), "mistakes": mistakes, "doubt": doubt, "warnings": source.problems }));
        }
        writeln!(out, "{}", source.title(session))?;
        Ok(print(game, &notes, out)?)
    })
}

/// `record` with each mistake or doubt among the `notes` on its main line marked and explained, and its
/// better line as a variation.
fn annotated<G: Playable>(record: &Record<G>, notes: &[Judgement<G>]) -> Record<G> {
    let (line, mut marked) = (Vec::from_iter(record.line(NodeId::START)), record.clone());
    for note in notes.iter().filter(|note| note.is_named()) {
        let (annotation, why) = (marked.annotate(line[note.ply + 1]), note.comment());
        let mark = Mark::of(note);
        if !annotation.marks.iter().any(|&other| other == mark || other.is_reproach()) {
            annotation.marks.insert(0, mark);
        }
        if !annotation.comment.text().is_some_and(|text| text.contains(&why)) {
            // After the file's own words, the review's must say whose they are.
            let why =
                if annotation.comment.text().is_some() { format!("Review: {why}") } else { why };
            [why].into_iter().chain(note.punishment()).for_each(|it| annotation.comment.add(&it));
        }
        marked.extend(line[note.ply], &note.better);
    }
    marked
}

/// Prints each mistake and any doubt, and what the values mean.
pub fn print<G: Playable>(
    game: &History<G>,
    notes: &[Judgement<G>],
    out: &mut Output,
) -> io::Result<()> {
    let mistakes = notes.iter().filter(|note| note.is_mistake()).count();
    for note in notes.iter().filter(|note| note.is_named()) {
        writeln!(out, "Move {}: {}", move_number(game, note.ply), note.comment())?;
    }
    writeln!(out, "{} in {}.", counted(mistakes, "mistake"), counted(notes.len(), "ply"))?;
    if let Some(note) = notes.iter().find(|note| note.is_doubt) {
        writeln!(
            out,
            "1 doubt: the game may have turned at move {}.",
            move_number(game, note.ply)
        )?;
    }
    if let (0, Some(Value::Exact(value))) = (mistakes, notes.first().map(|note| note.best.1))
        && value.verdict() != Verdict::Draw
    {
        let outlook = exact_outlook(&notes[0].position, value);
        writeln!(out, "It did not start level: from there {outlook}.")?;
    }
    if !notes.is_empty() {
        let first = game.position().side_name(Side::First);
        writeln!(
            out,
            "{first} after each ply: {}",
            notes.iter().map(standing).collect::<String>()
        )?;
        writeln!(out, "(+ winning, = drawing, - losing; by estimate, > ahead, ~ level, < behind)")?;
    }
    for (exact, subject) in [(true, "values without ~"), (false, "values with ~")] {
        if let Some(note) = notes.iter().find(|note| note.best.1.is_exact() == exact) {
            writeln!(out, "{}", sentence(&format!("{subject} are {}", note.best.1.legend::<G>())))?;
        }
    }
    Ok(())
}

/// How the first side stands after a move, as one character of a graph.
fn standing<G: Playable>(note: &Judgement<G>) -> char {
    let points = note.position.turn().sign() * note.played.1.points::<G>();
    let (signs, level) = match note.played.1.is_exact() {
        true => (['-', '=', '+'], 0),
        false => (['<', '~', '>'], 4 * G::MARGIN / 5),
    };
    signs[usize::from(points >= -level) + usize::from(points > level)]
}

/// A mistake or a doubt for programs.
fn note_json<G: Playable>(game: &History<G>, note: &Judgement<G>) -> serde_json::Value {
    let position = note.position;
    json!({
        "ply": note.ply + 1,
        "move_number": move_number(game, note.ply),
        "side": position.mover().to_lowercase(),
        "position": position.to_string(),
        "move": position.write_move(note.played.0),
        "better": position.write_move(note.best.0),
        "exact": note.best.1.is_exact(),
        "comment": note.comment(),
    })
}
