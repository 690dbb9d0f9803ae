//! The table of a tournament, as text, as CSV and as JSON.

use std::collections::BTreeMap;
use std::io::Write;

use plyboard::{Forfeit, Game, MatchGame, Outcome, Tally};
use serde_json::{Value, json};
use textwrap::core::display_width;

use crate::cli::output::Output;
use crate::text::padded;

/// The heading of the column of names.
const NAME_HEADING: &str = "Player";

/// One player's results in a tournament.
pub struct Standing {
    pub name: String,
    pub tally: Tally,
    /// The results against each opponent, by name.
    against: BTreeMap<String, Tally>,
    /// Why the player first forfeited a game, if they have.
    pub first_forfeit: Option<Forfeit>,
}

impl Standing {
    /// The standing of the player with this `name`, before any game.
    pub fn new(name: &str) -> Standing {
        Standing {
            name: name.into(),
            tally: Tally::default(),
            against: BTreeMap::new(),
            first_forfeit: None,
        }
    }

    /// Counts a `game` of this player's against `opponent`.
    pub fn add<G: Game>(&mut self, game: &MatchGame<G>, opponent: &str) {
        self.tally.add(game);
        self.against.entry(opponent.into()).or_default().add(game);
        if self.first_forfeit.is_none() && game.outcome != Outcome::Win(game.side) {
            self.first_forfeit = game.forfeit.clone();
        }
    }

    /// This player's share of the points against `opponent`, if they have met.
    fn score_against(&self, opponent: &Standing) -> Option<f64> {
        self.against.get(&opponent.name).map(Tally::score)
    }

    /// This player's place among all the `standings`. Equal scores share a place.
    fn place(&self, standings: &[Standing]) -> usize {
        1 + standings.iter().filter(|other| other.tally.score() > self.tally.score()).count()
    }

    /// How many games this player has forfeited.
    pub fn forfeits(&self) -> u32 {
        let [own, _opponents] = self.tally.forfeits();
        own
    }

    /// This player's results as JSON.
    pub fn json(&self) -> Value {
        let against: BTreeMap<&String, f64> =
            self.against.iter().map(|(name, tally)| (name, tally.score())).collect();
        json!({
            "name": self.name,
            "score": self.tally.score(),
            "interval": self.tally.interval(),
            "distinct": self.tally.distinct(),
            "wins": self.tally.wins(),
            "draws": self.tally.draws(),
            "losses": self.tally.losses(),
            "forfeits": self.forfeits(),
            "against": against,
            "first_forfeit": self.first_forfeit.as_ref().map(Forfeit::to_string),
        })
    }
}

/// Sorts `standings` by score, the highest first.
///
/// The sort is stable, so players with equal scores stay in the order of their names. It
/// takes O(p log p) time and O(p) space for p players.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by(|a, b| b.tally.score().total_cmp(&a.tally.score()));
}

/// The width of the column of names.
fn name_width(standings: &[Standing]) -> usize {
    let widths = standings.iter().map(|standing| display_width(&standing.name));
    widths.fold(NAME_HEADING.len(), usize::max)
}

/// Prints a table with a row for each of the ranked `standings`.
pub fn print_table(standings: &[Standing], out: &mut Output) -> anyhow::Result<()> {
    let width = name_width(standings);
    writeln!(
        out,
        "     {NAME_HEADING:width$}   Score  95% interval    Won  Drawn   Lost  Forfeits"
    )?;
    for standing in standings {
        let place = standing.place(standings);
        writeln!(out, "{place:>3}. {}  {}", padded(&standing.name, width), figures(standing))?;
    }
    Ok(())
}

/// Prints each player's score against each other, if there are more than two.
pub fn print_head_to_head(standings: &[Standing], out: &mut Output) -> anyhow::Result<()> {
    if standings.len() <= 2 {
        return Ok(());
    }
    let width = name_width(standings);
    let numbers: String = (1..=standings.len()).map(|number| format!("{number:>4}")).collect();
    writeln!(out, "\nEach row's score in per cent against each numbered player:")?;
    writeln!(out, "     {:width$}{numbers}", "")?;
    for (number, standing) in (1..).zip(standings) {
        write!(out, "{number:>3}  {}", padded(&standing.name, width))?;
        for opponent in standings {
            match standing.score_against(opponent) {
                Some(score) => write!(out, "{:>4.0}", 100.0 * score)?,
                None => write!(out, "   -")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Prints a row of CSV for each of the ranked `standings`, under headings. Scores are from 0 to 1.
pub fn print_csv(standings: &[Standing], out: &mut Output) -> anyhow::Result<()> {
    let headings = [
        "name",
        "place",
        "score",
        "low",
        "high",
        "wins",
        "draws",
        "losses",
        "forfeits",
        "first_forfeit",
    ];
    let opponents = standings.iter().map(|opponent| format!("against {}", opponent.name));
    out.csv_row(headings.map(String::from).into_iter().chain(opponents))?;
    let share = |share: f64| format!("{share:.3}");
    for standing in standings {
        let tally = &standing.tally;
        let mut cells = vec![
            standing.name.clone(),
            standing.place(standings).to_string(),
            share(tally.score()),
        ];
        cells.extend(tally.interval().map(share));
        cells.extend(
            [tally.wins(), tally.draws(), tally.losses(), standing.forfeits()]
                .map(|count| count.to_string()),
        );
        cells.push(standing.first_forfeit.as_ref().map(Forfeit::to_string).unwrap_or_default());
        cells.extend(
            standings
                .iter()
                .map(|opponent| standing.score_against(opponent).map(share).unwrap_or_default()),
        );
        out.csv_row(cells)?;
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
