//! Printing a list of positions to choose from: a file's problems, a drill's lines, or the ballots.

use std::io::Write;

use serde_json::{Value, json};

use super::output::Output;
use crate::game::exercise::{Entry, Standing};
use crate::rules::Playable;

/// Prints `entries` as JSON, or else one to a line and then any `standing`.
pub fn print_list<G: Playable>(
    entries: &[Entry<G>],
    standing: Option<Standing>,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    if as_json {
        let entries: Vec<Value> = entries.iter().map(json_entry).collect();
        return out.json(&entries);
    }
    for entry in entries {
        writeln!(out, "{:>3}  {}", entry.number, entry.label())?;
    }
    if let Some(standing) = standing {
        writeln!(out, "{}", standing.sentences.join(" "))?;
    }
    Ok(())
}

/// The JSON object for one `entry`.
fn json_entry<G: Playable>(entry: &Entry<G>) -> Value {
    json!({
        "number": entry.number,
        "status": entry.status,
        "due": entry.due,
        "text": entry.text,
        "position": entry.position.to_string(),
    })
}
