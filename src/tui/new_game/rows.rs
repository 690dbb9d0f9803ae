//! The rows of the new-game dialog, and the options in each.
//!
//! Throughout, `now` is the choices as they stand, and `opened` the choices that the dialog opened with.

use plyboard::{Level, Notation, Side};

use crate::game::clock::TimeControl;
use crate::game::rating::{newcomers_rung, rungs};
use crate::game::settings::Pairing;
use crate::preferences::choices::{Choices, Mode, Start};
use crate::rules::any::each_game;
use crate::rules::offer::RuleOption;
use crate::rules::options::GameKind;

/// The time controls that are always on offer, as minutes and the seconds that each move adds.
const CLOCKS: [&str; 5] = ["1+0", "3+2", "5+3", "10+5", "30+0"];

/// The name of the row that stands for the folded rows, and unfolds into them once it is reached.
pub const MORE: &str = "More";

/// One row of the dialog: a question and its answers.
pub struct ChoiceRow {
    pub name: &'static str,
    /// The label of each answer, and the choices as they would be with it.
    pub options: Vec<(String, Choices)>,
}

impl ChoiceRow {
    /// A row of this `name`, with no answers yet.
    fn new(name: &'static str) -> ChoiceRow {
        ChoiceRow { name, options: Vec::new() }
    }

    /// Adds an answer that is shown as `label` and would give these `choices`.
    fn offer(&mut self, label: impl ToString, choices: Choices) {
        self.options.push((label.to_string(), choices));
    }

    /// The index of the answer that gives the choices as they are `now`.
    pub fn chosen(&self, now: &Choices) -> usize {
        self.options.iter().position(|(_, choices)| choices == now).unwrap_or(0)
    }
}

/// The rows of the dialog that are never folded away.
pub fn main_rows(now: &Choices, opened: &Choices) -> Vec<ChoiceRow> {
    let mut rows = vec![game_row(now), mode_row(now)];
    if matches!(now.mode, Mode::Computer | Mode::Watch) {
        rows.push(level_row(now, opened));
        if is_rung(now.level) {
            rows.push(strength_row(now));
        }
    }
    if now.mode == Mode::Computer {
        rows.push(side_row(now));
    }
    if now.mode != Mode::Puzzle {
        rows.push(start_row(now));
    }
    rows
}

/// The rows of the dialog that are folded away until they are wanted: the clock and the rules.
pub fn further_rows(now: &Choices, opened: &Choices) -> Vec<ChoiceRow> {
    let mut rows = Vec::new();
    if now.mode != Mode::Puzzle {
        rows.push(clock_row(now, opened));
    }
    for option in now.game.game().options {
        if !option.offers.is_empty() {
            rows.push(option_row(now, option));
        }
    }
    rows
}

/// The row that stands for the [`further_rows`] while they are folded away.
pub fn more_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new(MORE);
    row.offer(if now.mode == Mode::Puzzle { "rules" } else { "clock and rules" }, *now);
    row
}

/// The row that chooses the game and its board.
fn game_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new("Game");
    for game in GameKind::ALL {
        row.offer(game, Choices { game, ..*now });
    }
    row
}

/// The row that chooses the way to play.
fn mode_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new("Play");
    row.offer("computer", Choices { mode: Mode::Computer, ..*now });
    row.offer("two players", Choices { mode: Mode::TwoPlayers, ..*now });
    row.offer("watch", Choices { mode: Mode::Watch, ..*now });
    row.offer("puzzle", Choices { mode: Mode::Puzzle, ..*now });
    row
}

/// Whether `pairing` is a rung of the ladder, which is the strengths from 1 to 10.
fn is_rung(pairing: Pairing) -> bool {
    matches!(pairing, Pairing::At(Level::Strength(_)))
}

/// The row that chooses the computer's level. An unusual level that the dialog opened with, such as a
/// fixed depth, stays on offer.
fn level_row(now: &Choices, opened: &Choices) -> ChoiceRow {
    let mut levels = Vec::from(Level::NAMED.map(Pairing::At));
    levels.push(Pairing::Auto);
    if !levels.contains(&opened.level) && !is_rung(opened.level) {
        levels.push(opened.level);
    }
    let mut row = ChoiceRow::new("Level");
    for level in levels {
        row.offer(level, Choices { level, ..*now });
    }
    let first_rung = Pairing::At(newcomers_rung(now.rules().kind()));
    let rung = if is_rung(now.level) { now.level } else { first_rung };
    row.offer("ladder", Choices { level: rung, ..*now });
    row
}

/// The row that chooses a rung of the ladder.
fn strength_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new("Strength");
    for (number, rung) in (1..).zip(rungs()) {
        row.offer(number, Choices { level: Pairing::At(rung), ..*now });
    }
    row
}

/// The row that chooses the player's side.
fn side_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new("Side");
    for (side, order) in [(Side::First, "first"), (Side::Second, "second")] {
        let name = each_game!(now.rules().start(), start => start.side_name(side));
        row.offer(format!("{name} ({order})"), Choices { side, ..*now });
    }
    row
}

/// The row that chooses where the game begins.
fn start_row(now: &Choices) -> ChoiceRow {
    let mut row = ChoiceRow::new("Start");
    row.offer("usual", Choices { start: Start::Usual, ..*now });
    row.offer("ballot", Choices { start: Start::Ballot, ..*now });
    row.offer("set up a position", Choices { start: Start::SetUp, ..*now });
    row
}

/// The row that chooses a time control. An unusual one that the dialog opened with stays on offer.
fn clock_row(now: &Choices, opened: &Choices) -> ChoiceRow {
    let mut clocks: Vec<TimeControl> = CLOCKS.iter().filter_map(|text| text.parse().ok()).collect();
    if let Some(clock) = opened.clock
        && !clocks.contains(&clock)
    {
        clocks.push(clock);
    }
    let mut row = ChoiceRow::new("Clock");
    row.offer("none", Choices { clock: None, ..*now });
    for clock in clocks {
        row.offer(clock, Choices { clock: Some(clock), ..*now });
    }
    row
}

/// The row that chooses the value of a rule `option`.
fn option_row(now: &Choices, option: &RuleOption) -> ChoiceRow {
    let mut row = ChoiceRow::new(option.label);
    for offer in option.offers {
        // An offer is `value:label`, or a value that is its own label.
        let (value, label) = offer.split_once(':').unwrap_or((offer, offer));
        if let Ok(rules) = now.rules().with(option.name, value) {
            row.offer(label, now.with_rules(rules));
        }
    }
    row
}
