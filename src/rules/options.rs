//! The one description of the rules. Flags, the dialog, tags, bots and the stored choices all read
//! and set them by the names in [`OPTIONS`].

use anyhow::{Context, bail};
use plyboard::{BoardSize, Captures, Checkers, CheckersRules, Kalah};
use serde_json::Value;

use super::any::Any;
use crate::text::{clipped, number};

/// One of the games on offer, whatever its rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    Checkers(BoardSize),
    Kalah,
}

impl GameKind {
    /// Every game, in the order of the dialog.
    pub const ALL: [GameKind; 4] = [
        GameKind::Checkers(BoardSize::Four),
        GameKind::Checkers(BoardSize::Six),
        GameKind::Checkers(BoardSize::Eight),
        GameKind::Kalah,
    ];

    /// Checkers on the board of this `width`, if there is one.
    pub fn of_width(width: &str) -> Option<GameKind> {
        GameKind::ALL.into_iter().find(|kind| kind.short_name() == format!("{width}x{width}"))
    }

    /// Its name in a word, such as `4x4`.
    pub fn short_name(self) -> String {
        self.to_string().replace(" checkers", "")
    }
}

impl std::fmt::Display for GameKind {
    /// Writes the game's name, such as `4x4 checkers`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            GameKind::Checkers(size) => write!(f, "{0}x{0} checkers", size.width()),
            GameKind::Kalah => f.write_str("Kalah"),
        }
    }
}

/// Something about the rules that can be chosen.
pub struct RuleOption {
    /// Its name in JSON.
    pub name: &'static str,
    /// Its tag in a file, unless the position shows it.
    pub tag: Option<&'static str>,
    /// Its row in the dialog.
    pub label: &'static str,
    /// What the dialog offers: each value, and after any colon what it is called there.
    pub offers: &'static [&'static str],
}

/// The options of all the games.
#[rustfmt::skip]
const OPTIONS: [RuleOption; 5] = [
    RuleOption { name: "captures", tag: Some("PlyboardCaptures"), label: "Captures", offers: &["optional", "forced"] },
    RuleOption { name: "move_limit", tag: Some("PlyboardMoveLimit"), label: "Limit", offers: &[] },
    RuleOption { name: "holes", tag: None, label: "Holes", offers: &["1", "2", "3", "4", "5", "6", "7", "8"] },
    RuleOption { name: "beans", tag: None, label: "Beans", offers: &["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"] },
    RuleOption { name: "empty_capture", tag: Some("PlyboardEmptyCapture"), label: "Captures", offers: &["no:opposite beans", "yes:even if empty"] },
];

/// A game with all its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Checkers(CheckersRules),
    Kalah { holes: u8, beans: u8, empty_capture: bool },
}

impl std::fmt::Display for Rules {
    /// Writes the game's name, and any options that are not its usual ones.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.kind())?;
        let usual = Rules::usual(self.kind());
        let mut changed =
            self.options().filter(|(option, value)| usual.get(option.name).as_ref() != Some(value));
        changed.try_for_each(|(option, value)| {
            write!(f, ", {} {}", option.name.replace('_', " "), text_of(&value).unwrap_or_default())
        })
    }
}

/// The value of an option as text, with `yes` and `no` for a switch; `None` for no value.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::Bool(is_on) => Some(if *is_on { "yes" } else { "no" }.into()),
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

impl Rules {
    /// The usual rules of a game.
    pub fn usual(kind: GameKind) -> Rules {
        match kind {
            GameKind::Checkers(size) => Rules::Checkers(CheckersRules::new(size)),
            GameKind::Kalah => Rules::Kalah { holes: 6, beans: 4, empty_capture: false },
        }
    }

    /// Which game they are for.
    pub fn kind(self) -> GameKind {
        match self {
            Rules::Checkers(rules) => GameKind::Checkers(rules.size()),
            Rules::Kalah { .. } => GameKind::Kalah,
        }
    }

    /// The value of the option `name`, unless it is another game's.
    pub fn get(self, name: &str) -> Option<Value> {
        Some(match (self, name) {
            (Rules::Checkers(rules), "captures") => {
                if rules.captures() == Captures::Forced { "forced" } else { "optional" }.into()
            }
            (Rules::Checkers(rules), "move_limit") => rules.move_limit().into(),
            (Rules::Kalah { holes, .. }, "holes") => holes.into(),
            (Rules::Kalah { beans, .. }, "beans") => beans.into(),
            (Rules::Kalah { empty_capture, .. }, "empty_capture") => empty_capture.into(),
            _ => return None,
        })
    }

    /// These rules with the option `name` set to what `text` says.
    pub fn with(mut self, name: &str, text: &str) -> anyhow::Result<Rules> {
        match (&mut self, name, &*text.to_lowercase()) {
            (Rules::Checkers(rules), "captures", "forced") => {
                *rules = rules.with_captures(Captures::Forced)
            }
            (Rules::Checkers(rules), "captures", "optional") => {
                *rules = rules.with_captures(Captures::Optional)
            }
            (Rules::Checkers(rules), "move_limit", _) => {
                *rules = rules.with_move_limit(number(text)?)?
            }
            (Rules::Kalah { holes, .. }, "holes", _) => *holes = number(text)?,
            (Rules::Kalah { beans, .. }, "beans", _) => *beans = number(text)?,
            (Rules::Kalah { empty_capture, .. }, "empty_capture", on @ ("yes" | "no")) => {
                *empty_capture = on == "yes"
            }
            _ => bail!("\"{}\" is not known", clipped(text, 32)),
        }
        if let Rules::Kalah { holes, beans, .. } = self {
            Kalah::new(holes, beans)?;
        }
        Ok(self)
    }

    /// These rules with each option that the JSON `object` has.
    pub fn with_all(self, object: &Value) -> anyhow::Result<Rules> {
        self.options().try_fold(self, |rules, (RuleOption { name, .. }, _)| {
            text_of(&object[name]).map_or(Ok(rules), |text| rules.with(name, &text).context(*name))
        })
    }

    /// Each option of this game, with its value.
    pub fn options(self) -> impl Iterator<Item = (&'static RuleOption, Value)> {
        OPTIONS.iter().filter_map(move |option| Some((option, self.get(option.name)?)))
    }

    /// The usual start.
    pub fn start(self) -> Any<Checkers, Kalah> {
        match self {
            Rules::Checkers(rules) => Any::Checkers(Checkers::new(rules)),
            Rules::Kalah { holes, beans, empty_capture } => Any::Kalah(
                Kalah::new(holes, beans).unwrap_or_default().with_empty_capture(empty_capture),
            ),
        }
    }
}

/// Whether `rules` are the usual ones of their board, but for any move limit. What was proved or
/// built beforehand holds under no others.
pub fn are_usual(rules: CheckersRules) -> bool {
    let usual = CheckersRules::new(rules.size());
    rules.move_limit().map_or(Ok(usual), |moves| usual.with_move_limit(moves)) == Ok(rules)
}
