//! The tags that plyboard understands, and the rules and settings that they describe.

use anyhow::{Context, anyhow, ensure};
use plyboard::{Side, Verdict};

use super::game_type::GameType;
use super::tag_lexer::{standard_name, unescaped};
use crate::game::clock::TimeControl;
use crate::game::record::Record;
use crate::game::settings::{Seating, Settings};
use crate::game::tags::is_derived_tag;
use crate::game::talk::Carrier;
use crate::rules::any::{any_game, each_game, map_game};
use crate::rules::catalog::game_with_key;
use crate::rules::offer::{VARIANT, unknown_value};
use crate::rules::options::{GameKind, Rules};
use crate::rules::{BLACK_FIRST, Playable, WHITE_FIRST};
use crate::text::{clipped, number, printable};

/// The version of our own tags in a game with no tag for a house rule or a friend.
pub const FIRST_FORMAT: u32 = 1;
/// The version of our own tags in a game that has such a tag, and the newest that is read. A
/// reader of the first version would pass over it, and misread the game.
pub const FORMAT: u32 = 2;

/// The word for each side, in the tags that say who resigned or ran out of time.
pub const SIDES: [(Side, &str); 2] = [(Side::First, "first"), (Side::Second, "second")];

/// The values of the `PlyboardSide` tag, which says which sides a person plays.
pub const SEATINGS: [(Seating, &str); 4] = [
    (Seating::Versus(Side::First), "first"),
    (Seating::Versus(Side::Second), "second"),
    (Seating::TwoPlayer, "both"),
    (Seating::Watch, "none"),
];

/// The values of the `PlyboardFriend` tag, which says how the friend is reached.
pub const CARRIERS: [(Carrier, &str); 2] =
    [(Carrier::Messages, "message"), (Carrier::Connection, "live")];

/// The values of the `PlyboardPair` tag, which says how the first game of a pair ended for the player.
pub const VERDICTS: [(Verdict, &str); 3] =
    [(Verdict::Win, "won"), (Verdict::Draw, "drawn"), (Verdict::Loss, "lost")];

/// The plies that were there before play began, in a game that has no `PlyboardOpening` tag.
pub fn usual_opening(is_ballot: bool) -> usize {
    if is_ballot { 3 } else { 0 }
}

/// A tag as it stands in a file.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    /// The value, with any escapes still in it.
    pub raw: &'a str,
    pub line: usize,
}

impl Tag<'_> {
    /// Whether this tag says the same as another of its name that has this `raw` value.
    pub fn agrees_with(&self, raw: &str) -> bool {
        let is_fen = self.name.eq_ignore_ascii_case("FEN");
        self.raw == raw || (is_fen && are_same_position(self.raw, raw))
    }
}

/// Whether two FENs spell the same position on a board that has a game type. Programs differ in how
/// they spell those.
fn are_same_position(one: &str, other: &str) -> bool {
    let mut standard =
        GameKind::ALL.into_iter().filter(|&kind| Rules::usual(kind).game_type().is_some());
    standard.any(|kind| {
        each_game!(Rules::usual(kind).start(), start => {
            start.read(one).is_ok_and(|position| start.read(other) == Ok(position))
        })
    })
}

/// Something that is wrong in the text of a game, and its line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

/// The tags of one game. Names match in any letter case, and one that is empty or `?` counts as missing.
#[derive(Clone, Debug, Default)]
pub struct Tags<'a>(pub Vec<Tag<'a>>);

impl<'a> Tags<'a> {
    /// Every tag called `name` that has a value.
    ///
    /// A game has few tags, so a scan will do: O(t) time and O(1) space for t tags.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Tag<'a>> {
        self.0.iter().filter(move |tag| {
            let has_value = !matches!(tag.raw.trim(), "" | "?");
            tag.name.eq_ignore_ascii_case(name) && has_value
        })
    }

    /// The first tag called `name` that has a value.
    pub fn first(&self, name: &str) -> Option<&Tag<'a>> {
        self.all(name).next()
    }

    /// Whether there is a tag called `name` that has a value.
    pub fn has(&self, name: &str) -> bool {
        self.first(name).is_some()
    }

    /// The value of the first tag called `name`, made safe to show.
    pub fn label(&self, name: &str) -> Option<String> {
        self.first(name).map(|tag| clipped(unescaped(tag.raw).trim(), 255))
    }

    /// The name and the value of every tag, made safe to show.
    pub fn pairs(&self) -> Vec<(String, String)> {
        self.0.iter().map(|tag| (printable(tag.name), printable(&unescaped(tag.raw)))).collect()
    }

    /// The names of the tags of the first and the second player.
    pub fn colours(&self) -> [&'static str; 2] {
        let game_type = self.game_type().unwrap_or_default();
        let white_starts = game_type.variant.white_starts() != game_type.swaps_sides;
        if white_starts { WHITE_FIRST } else { BLACK_FIRST }
    }

    /// Reads the tag `name` with `parse`, if there is one. This is for a tag that affects the game, so
    /// any repeats of it have to agree.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> Result<Option<T>, Fault> {
        let Some(tag) = self.first(name) else {
            return Ok(None);
        };
        let value = match self.all(name).find(|other| !other.agrees_with(tag.raw)) {
            Some(other) => Err(anyhow!("line {} gives it another value", other.line)),
            None => parse(tag.raw.trim()),
        };
        match value {
            Ok(value) => Ok(Some(value)),
            Err(why) => Err(Fault { line: tag.line, cause: format!("{name} tag: {why}") }),
        }
    }

    /// Reads the tag `name`, which holds one of the words of `choices`, as the value of that word.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(T, &str)]) -> Result<Option<T>, Fault> {
        self.read(name, |text| {
            let chosen = choices.iter().find(|(_, word)| word.eq_ignore_ascii_case(text));
            chosen.map(|&(value, _)| value).ok_or_else(|| unknown_value(text))
        })
    }

    /// Whether the tag `name` is there and says yes.
    pub fn is_on(&self, name: &str) -> Result<bool, Fault> {
        let is_on = self.choice(name, &[(true, "yes"), (false, "no")])?;
        Ok(is_on.unwrap_or(false))
    }

    /// Whether plyboard wrote this game with its settings. A game under house rules names its format
    /// even without them.
    pub fn is_ours(&self) -> bool {
        let Some(format) = self.first("PlyboardFormat") else { return false };
        format.raw.trim() == FIRST_FORMAT.to_string() || self.has("PlyboardLevel")
    }

    /// Whether the tags say which game this is.
    pub fn names_game(&self) -> bool {
        self.has("GameType") || self.has("PlyboardGame") || self.is_ours()
    }

    /// The board and the notation that the `GameType` tag gives, or else the usual ones.
    pub fn game_type(&self) -> Result<GameType, Fault> {
        Ok(self.read("GameType", str::parse)?.unwrap_or_default())
    }

    /// The settings that the tags give: who plays, how well and on what clock. A game from a later
    /// release is refused.
    pub fn settings(&self) -> Result<Settings, Fault> {
        self.read("PlyboardFormat", |text| {
            let format: u32 = number(text)?;
            ensure!(format <= FORMAT, "format {format} needs a newer plyboard");
            Ok(())
        })?;
        let usual = Settings::default();
        Ok(Settings {
            level: self.read("PlyboardLevel", |text| Ok(text.parse()?))?.unwrap_or(usual.level),
            is_auto: self.is_on("PlyboardAuto")?,
            clock: self.time_control()?,
            seating: self.choice("PlyboardSide", &SEATINGS)?.unwrap_or(usual.seating),
            seed: self.read("PlyboardSeed", number)?.unwrap_or(usual.seed),
        })
    }

    /// The time control of a timed game of ours. In any other game that tag only describes the game.
    fn time_control(&self) -> Result<Option<TimeControl>, Fault> {
        if !self.has("PlyboardClocks") {
            return Ok(None);
        }
        // The standard's tag cannot hold a fraction of a second, so ours is there if one is needed.
        let is_exact = self.has("PlyboardTimeControl");
        self.read(if is_exact { "PlyboardTimeControl" } else { "TimeControl" }, |text| {
            TimeControl::read(text, 1.0).context("it is not seconds, + and seconds")
        })
    }

    /// The game and the board that the tags name. PDN is a format for checkers, so that is the game
    /// unless `PlyboardGame` names one that the standard has no type for.
    fn kind(&self) -> Result<GameKind, Fault> {
        let named =
            self.read("PlyboardGame", |key| game_with_key(key).ok_or_else(|| unknown_value(key)))?;
        if let Some(game) = named
            && Rules::usual(game.usual_kind()).game_type().is_none()
        {
            return Ok(game.usual_kind());
        }
        Ok(GameKind::Checkers(self.game_type()?.size))
    }

    /// The rules that the tags give. An option with no tag has its usual value.
    fn rules(&self) -> Result<Rules, Fault> {
        let kind = self.kind()?;
        let mut rules = Rules::usual(kind);
        if rules.game_type().is_some() {
            rules = rules.with(VARIANT, self.game_type()?.variant.key()).unwrap_or(rules);
        }
        for option in kind.game().options {
            if let Some(tag) = option.tag
                && let Some(changed) = self.read(tag, |text| rules.with(option.name, text))?
            {
                rules = changed;
            }
        }
        Ok(rules)
    }

    /// A record with no moves yet, which has the rules, the start and the description that the tags give.
    pub fn record(&self, warnings: &mut Vec<Fault>) -> Result<any_game!(Record), Fault> {
        Ok(map_game!(self.rules()?.start(), usual => {
            let start = self.start(usual, warnings)?;
            self.described_record(start)
        }))
    }

    /// The position that the `FEN` tag gives under the rules of `usual`, or else `usual` itself. There is
    /// a warning if the position had to be mended, and if squares or sides are renamed.
    fn start<G: Playable>(&self, usual: G, warnings: &mut Vec<Fault>) -> Result<G, Fault> {
        let has_game_type = usual.game_type().is_some();
        let game_type = if has_game_type { self.game_type()? } else { GameType::default() };
        let set_up = self.read("FEN", |fen| Ok(usual.read_leniently(&game_type.fen(fen))?))?;
        let (start, mending) = set_up.unwrap_or((usual, None));
        if let Some(cause) = mending {
            self.warn_at("FEN", cause, warnings);
        }
        if game_type.needs_renaming() {
            let cause = "this game's sides or squares are renamed to the usual ones";
            self.warn_at("GameType", cause.into(), warnings);
        }
        Ok(start)
    }

    /// Adds a warning with this `cause`, at the line of the tag `name`.
    fn warn_at(&self, name: &str, cause: String, warnings: &mut Vec<Fault>) {
        if let Some(tag) = self.first(name) {
            warnings.push(Fault { line: tag.line, cause });
        }
    }

    /// A record from `start`, with every tag that is not written afresh from the game itself.
    fn described_record<G: Playable>(&self, start: G) -> Record<G> {
        let mut record = Record::new(start);
        let swaps_sides = self.game_type().is_ok_and(|game_type| game_type.swaps_sides);
        for tag in self.0.iter().filter(|tag| !is_derived_tag(tag.name)) {
            let name = match tag.name {
                "White" if swaps_sides => "Black",
                "Black" if swaps_sides => "White",
                name => name,
            };
            record.tags.push((standard_name(name), printable(&unescaped(tag.raw))));
        }
        record
    }
}
