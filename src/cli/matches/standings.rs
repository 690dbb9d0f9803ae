//! The table of a tournament, as text and as JSON.

use std::io::Write;

use plyboard::Tally;
use serde_json::{Value, json};
use textwrap::core::display_width;

use crate::cli::output::Output;

/// The heading of the column of names.
const NAME_HEADING: &str = "Player";

/// One player's results in a tournament.
pub struct Standing {
    pub name: String,
    pub tally: Tally,
}

impl Standing {
    /// How many games this player has forfeited.
    pub fn forfeits(&self) -> u32 {
        let [own, _opponents] = self.tally.forfeits();
        own
    }

    /// This player's results as JSON.
    pub fn json(&self) -> Value {
        json!({
            "name": self.name,
            "score": self.tally.score(),
            "interval": self.tally.interval(),
            "distinct": self.tally.distinct(),
            "wins": self.tally.wins(),
            "draws": self.tally.draws(),
            "losses": self.tally.losses(),
            "forfeits": self.forfeits(),
        })
    }
}

/// Sorts `standings` by score, the highest first.
///
/// The sort is stable, so players with equal scores stay in the order in which they were named. It
/// takes O(p log p) time and O(p) space for p players.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by(|a, b| b.tally.score().total_cmp(&a.tally.score()));
}

/// Prints a table with a row for each of the ranked `standings`. Equal scores share a place.
pub fn print_table(standings: &[Standing], out: &mut Output) -> anyhow::Result<()> {
    let name_widths = standings.iter().map(|standing| display_width(&standing.name));
    let width = name_widths.fold(NAME_HEADING.len(), usize::max);
    writeln!(
        out,
        "     {NAME_HEADING:width$}   Score  95% interval    Won  Drawn   Lost  Forfeits"
    )?;
    for standing in standings {
        let score = standing.tally.score();
        let place = 1 + standings.iter().filter(|other| other.tally.score() > score).count();
        // `{:width$}` counts characters, but on a terminal some characters are two columns wide.
        let padding = " ".repeat(width - display_width(&standing.name));
        writeln!(out, "{place:>3}. {}{padding}  {}", standing.name, figures(standing))?;
    }
    Ok(())
}

/// The columns of the table that follow the name in the row of `standing`.
fn figures(standing: &Standing) -> String {
    let tally = &standing.tally;
    let score = 100.0 * tally.score();
    let [low, high] = tally.interval().map(|share| 100.0 * share);
    format!(
        "{score:>5.1}%  {low:>3.0}% to {high:>3.0}%  {:>5}  {:>5}  {:>5}  {:>8}",
        tally.wins(),
        tally.draws(),
        tally.losses(),
        standing.forfeits(),
    )
}
