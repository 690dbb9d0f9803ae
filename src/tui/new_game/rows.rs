//! The rows of the new-game dialog, and the options in each.

use plyboard::{Level, Notation, Side};

use crate::game::choices::{Choices, Mode, Start};
use crate::rules::any::each_game;
use crate::rules::options::GameKind;

/// One question, with each answer and the choices that it would give.
pub struct ChoiceRow {
    pub name: &'static str,
    pub options: Vec<(String, Choices)>,
}

/// The row of this `name`.
fn row(
    name: &'static str,
    options: impl IntoIterator<Item = (impl ToString, Choices)>,
) -> ChoiceRow {
    ChoiceRow {
        name,
        options: options.into_iter().map(|(text, to)| (text.to_string(), to)).collect(),
    }
}

/// The rows that apply to the choices `now`. A `custom` level, given by flag, stays on offer.
pub fn rows(&now: &Choices, custom: Option<Level>) -> Vec<ChoiceRow> {
    let modes = [
        ("computer", Mode::Computer),
        ("two players", Mode::TwoPlayers),
        ("watch", Mode::Watch),
        ("puzzle", Mode::Puzzle),
    ];
    let mut rows = vec![
        row("Game", GameKind::ALL.map(|game| (game, Choices { game, ..now }))),
        row("Play", modes.map(|(name, mode)| (name, Choices { mode, ..now }))),
    ];
    if matches!(now.mode, Mode::Computer | Mode::Watch) {
        let levels = Level::NAMED.into_iter().chain(custom);
        rows.push(row("Level", levels.map(|level| (level, Choices { level, ..now }))));
    }
    if now.mode == Mode::Computer {
        let name = |side| each_game!(now.rules().start(), start => start.side_name(side));
        let sides = [(Side::First, "first"), (Side::Second, "second")];
        rows.push(row(
            "Side",
            sides.map(|(side, when)| (format!("{} ({when})", name(side)), Choices { side, ..now })),
        ));
    }
    for (option, _) in now.rules().options().filter(|(option, _)| !option.offers.is_empty()) {
        let offers = option.offers.iter().filter_map(|offer| {
            let (value, name) = offer.split_once(':').unwrap_or((offer, offer));
            Some((name, now.with_rules(now.rules().with(option.name, value).ok()?)))
        });
        rows.push(row(option.label, offers));
    }
    if now.mode != Mode::Puzzle {
        let starts = [
            ("usual", Start::Usual),
            ("ballot", Start::Ballot),
            ("set up a position", Start::SetUp),
        ];
        rows.push(row("Start", starts.map(|(name, start)| (name, Choices { start, ..now }))));
    }
    rows
}
