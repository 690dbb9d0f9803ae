//! The rows of the new-game dialog, and the options in each.

use plyboard::{BoardSize, Level, Notation, Side};

use crate::game::any::each_game;
use crate::game::choices::{Choices, Mode, Start};
use crate::rules::GameKind;

/// One question, with each answer and the choices that it would give.
pub struct Row {
    pub name: &'static str,
    pub options: Vec<(String, Choices)>,
}

/// The rows that apply to `choices`. A `custom` level, given by flag, stays on offer.
pub fn rows(choices: &Choices, custom: Option<Level>) -> Vec<Row> {
    /// A row whose `options` are each applied to `base` by `set`.
    fn row<T>(
        name: &'static str,
        base: &Choices,
        options: impl IntoIterator<Item = (impl ToString, T)>,
        set: impl Fn(&mut Choices, T),
    ) -> Row {
        let chosen = |value| {
            let mut choices = base.clone();
            set(&mut choices, value);
            choices
        };
        Row {
            name,
            options: options
                .into_iter()
                .map(|(text, value)| (text.to_string(), chosen(value)))
                .collect(),
        }
    }
    let modes = [
        ("computer", Mode::Computer),
        ("two players", Mode::TwoPlayers),
        ("watch", Mode::Watch),
        ("puzzle", Mode::Puzzle),
    ];
    let mut rows = vec![
        row("Game", choices, GameKind::ALL.map(|game| (game, game)), |to, game| to.game = game),
        row("Play", choices, modes, |to, mode| to.mode = mode),
    ];
    if matches!(choices.mode, Mode::Computer | Mode::Watch) {
        let levels = Level::NAMED.into_iter().chain(custom).map(|level| (level, level));
        rows.push(row("Level", choices, levels, |to, level| to.level = level));
    }
    if let (Mode::Computer, Ok(any)) = (choices.mode, choices.session(0)) {
        let [first, second] =
            Side::BOTH.map(|side| each_game!(&any, session => session.position().side_name(side)));
        let sides = [(format!("{first} (first)"), true), (format!("{second} (second)"), false)];
        rows.push(row("Side", choices, sides, |to, is_first| to.plays_first = is_first));
    }
    match choices.game {
        GameKind::Checkers(size) => {
            let rules = [("optional", false), ("forced", true)];
            rows.push(row("Captures", choices, rules, |to, is_forced| {
                to.forced_captures[size as usize] = is_forced
            }));
        }
        GameKind::Kalah => rows.extend([
            row("Holes", choices, (1..=8).map(|count| (count, count)), |to, holes| {
                to.holes = holes
            }),
            row("Beans", choices, (1..=12).map(|count| (count, count)), |to, beans| {
                to.beans = beans
            }),
            row(
                "Captures",
                choices,
                [("opposite beans", false), ("even if empty", true)],
                |to, rule| to.empty_capture = rule,
            ),
        ]),
    }
    if choices.mode != Mode::Puzzle {
        let starts = [
            ("usual", Start::Usual),
            ("three-move ballot", Start::Ballot),
            ("set up a position", Start::SetUp),
        ];
        let has_ballots = choices.game == GameKind::Checkers(BoardSize::Eight);
        let starts = starts.into_iter().filter(|&(_, start)| start != Start::Ballot || has_ballots);
        rows.push(row("Start", choices, starts, |to, start| to.start = start));
    }
    rows
}
