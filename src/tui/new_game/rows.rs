//! The rows of the new-game dialog, and the options in each.

use plyboard::{Level, Notation, Side};

use crate::game::choices::{Choices, Mode, Start};
use crate::game::rating::rungs;
use crate::game::settings::Pairing;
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
pub fn rows(&now: &Choices, custom: Option<Pairing>) -> Vec<ChoiceRow> {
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
        let is_rung = matches!(now.level, Pairing::At(Level::Strength(_)));
        let ladder = if is_rung { now.level } else { Pairing::At(Level::Strength(1)) };
        let levels = Level::NAMED.map(Pairing::At).into_iter().chain([Pairing::Auto]).chain(custom);
        let levels =
            levels.map(|level| (level.to_string(), level)).chain([("ladder".into(), ladder)]);
        rows.push(row("Level", levels.map(|(name, level)| (name, Choices { level, ..now }))));
        if is_rung {
            let rungs = (1..).zip(rungs().map(Pairing::At));
            rows.push(row("Strength", rungs.map(|(name, level)| (name, Choices { level, ..now }))));
        }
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
