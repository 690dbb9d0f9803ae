//! The one description of the rules. Flags, the dialog, tags, bots and the stored choices all read
//! and set them through [`Rules`], by the names of a game's options.

use std::fmt;

use anyhow::Context;
use serde_json::Value;

pub use super::any::GameKind;
use super::any::{AnyPosition, each_game, map_game};
use super::offer::{Offered, RuleOption, VARIANT};

/// A game with its board and all its options.
///
/// A position carries its rule options, so the rules are kept as the position that they start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    start: AnyPosition,
}

impl Rules {
    /// The usual rules of a game.
    pub fn usual(kind: GameKind) -> Rules {
        Rules { start: (kind.board().start)() }
    }

    /// The rules that `position` is under.
    pub fn of<G: Offered>(position: &G) -> Rules {
        Rules { start: position.fresh().any() }
    }

    /// The game and the board that these rules are for.
    pub fn kind(self) -> GameKind {
        each_game!(self.start, start => start.board().kind)
    }

    /// Whether every option has its usual value.
    pub fn are_usual(self) -> bool {
        self == Rules::usual(self.kind())
    }

    /// These rules with their house rules kept, and every other option at its usual value.
    pub fn family(self) -> Rules {
        Rules { start: each_game!(self.start, start => start.family()) }
    }

    /// Every game that house rules can make of the game of `kind`, each under its usual other options.
    pub fn families(kind: GameKind) -> Vec<Rules> {
        let mut families = vec![Rules::usual(kind)];
        for option in kind.game().options.iter().filter(|option| option.is_house) {
            for rules in families.clone() {
                for changed in
                    option.values().filter_map(|value| rules.with(option.name, value).ok())
                {
                    if !families.contains(&changed.family()) {
                        families.push(changed.family());
                    }
                }
            }
        }
        families
    }

    /// Whether any house rule is in force.
    pub fn has_house_rules(self) -> bool {
        !self.family().are_usual()
    }

    /// The usual rules of the variant that these rules start from, on their board.
    pub fn standard(self) -> Rules {
        let usual = Rules::usual(self.kind());
        let variant = self.get(VARIANT).as_ref().and_then(text_of);
        variant.and_then(|key| usual.with(VARIANT, &key).ok()).unwrap_or(usual)
    }

    /// The name of the game, with its board and any house rules, such as `4x4 checkers`.
    pub fn name(self) -> String {
        each_game!(self.start, start => start.game_name())
    }

    /// The value of the `GameType` tag, if the PDN standard has one for this game.
    pub fn game_type(self) -> Option<String> {
        each_game!(self.start, start => start.game_type())
    }

    /// The position that a game under these rules starts from.
    pub fn start(self) -> AnyPosition {
        self.start
    }

    /// The value of the option `name`, unless this game has no such option.
    pub fn get(self, name: &str) -> Option<Value> {
        each_game!(self.start, start => start.option(name))
    }

    /// Whether `option` has another value under these rules than under their board's usual ones.
    pub fn is_unusual(self, option: &RuleOption) -> bool {
        self.get(option.name) != Rules::usual(self.kind()).get(option.name)
    }

    /// These rules with the option `name` set to what `text` says.
    pub fn with(self, name: &str, text: &str) -> anyhow::Result<Rules> {
        let start = map_game!(self.start, start => start.start_with(name, text)?);
        Ok(Rules { start })
    }

    /// These rules with each option that the JSON `object` gives a value.
    pub fn with_all(self, object: &Value) -> anyhow::Result<Rules> {
        let mut rules = self;
        for option in self.kind().game().options {
            if let Some(text) = text_of(&object[option.name]) {
                rules = rules.with(option.name, &text).context(option.name)?;
            }
        }
        Ok(rules)
    }

    /// Each option of this game, with its value under these rules.
    pub fn options(self) -> impl Iterator<Item = (&'static RuleOption, Value)> {
        let options = self.kind().game().options.iter();
        options.filter_map(move |option| Some((option, self.get(option.name)?)))
    }

    /// Each option that does not have its usual value, in words such as `move limit 30`. House rules
    /// are left out, as the game's name has them.
    pub fn changes(self) -> Vec<String> {
        let usual = self.family();
        let mut changes = Vec::new();
        for (option, value) in self.options() {
            if usual.get(option.name).as_ref() != Some(&value) {
                let name = option.name.replace('_', " ");
                changes.push(format!("{name} {}", text_of(&value).unwrap_or_default()));
            }
        }
        changes
    }
}

impl fmt::Display for Rules {
    /// Writes the game's name, and any options that are not its usual ones.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name())?;
        for change in self.changes() {
            write!(f, ", {change}")?;
        }
        Ok(())
    }
}

/// The value of an option as text, with `yes` and `no` for a switch. A null has no text.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::Bool(true) => Some("yes".into()),
        Value::Bool(false) => Some("no".into()),
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_board_has_its_own_name_and_starts_on_itself() {
        let names: HashSet<String> = GameKind::ALL.iter().map(GameKind::to_string).collect();
        assert_eq!(names.len(), GameKind::ALL.len());
        for kind in GameKind::ALL {
            let rules = Rules::usual(kind);
            assert_eq!(rules.kind(), kind);
            assert_eq!(each_game!(rules.start(), start => Rules::of(&start)), rules);
        }
    }

    #[test]
    fn every_option_can_be_read_and_takes_each_value_that_the_dialog_offers() {
        for kind in GameKind::ALL {
            let usual = Rules::usual(kind);
            for option in kind.game().options {
                assert!(usual.get(option.name).is_some(), "{kind}: {}", option.name);
                for offer in option.offers {
                    let text = offer.split(':').next().unwrap();
                    let changed = usual.with(option.name, text).unwrap();
                    let value = changed.get(option.name).unwrap();
                    assert_eq!(text_of(&value).unwrap(), text, "{kind}: {}", option.name);
                }
            }
        }
    }
}
