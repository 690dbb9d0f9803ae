//! The rows of the new-game dialog, and the options in each.

use plyboard::{Level, Notation, Side};

use crate::game::clock::TimeControl;
use crate::game::rating::{NEWCOMER, Rating, rungs};
use crate::game::settings::Pairing;
use crate::preferences::choices::{Choices, Mode, Start};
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

/// The rows that always show for the choices `now`. A level that the dialog `opened` on stays on offer.
pub fn main_rows(&now: &Choices, opened: &Choices) -> Vec<ChoiceRow> {
    let is_custom =
        matches!(opened.level, Pairing::At(level) if Rating::of(now.game, level).is_none());
    let custom = is_custom.then_some(opened.level);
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
        let ladder = if is_rung { now.level } else { Pairing::At(NEWCOMER) };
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

/// The rows that are folded away until they are wanted: the clock and the rules.
pub fn further_rows(&now: &Choices, opened: &Choices) -> Vec<ChoiceRow> {
    let mut rows = Vec::new();
    if now.mode != Mode::Puzzle {
        let usual = ["", "1+0", "3+2", "5+3", "10+5", "30+0"].map(|text| text.parse().ok());
        let clocks =
            usual.into_iter().chain((!usual.contains(&opened.clock)).then_some(opened.clock));
        let name = |clock: Option<TimeControl>| clock.map_or("none".into(), |it| it.to_string());
        rows.push(row("Clock", clocks.map(|clock| (name(clock), Choices { clock, ..now }))));
    }
    for (option, _) in now.rules().options().filter(|(option, _)| !option.offers.is_empty()) {
        let offers = option.offers.iter().filter_map(|offer| {
            let (value, name) = offer.split_once(':').unwrap_or((offer, offer));
            Some((name, now.with_rules(now.rules().with(option.name, value).ok()?)))
        });
        rows.push(row(option.label, offers));
    }
    rows
}
