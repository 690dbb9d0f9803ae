//! The tags that plyboard understands, and the rules and settings that they describe.

use anyhow::{Context, bail};
use plyboard::{BoardSize, Checkers, Kalah, Side};

use super::game_type::GameType;
use super::query::SoughtPosition;
use super::tag_lexer::{standard_name, unescaped};
use crate::game::clock::TimeControl;
use crate::game::record::Record;
use crate::game::settings::{Seating, Settings};
use crate::game::tags::is_derived_tag;
use crate::rules::Playable;
use crate::rules::any::{Any, map_game};
use crate::rules::options::{GameKind, Rules};
use crate::text::{clipped, number, printable};

/// The version of our own tags that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// The plies of a ballot whose game does not give them.
pub const BALLOT_PLIES: usize = 3;

/// The `GameType` of each board.
pub const GAME_TYPES: [(BoardSize, &str); 3] = [
    (BoardSize::Eight, "21"),
    (BoardSize::Six, "21,B,6,6,A0,0"),
    (BoardSize::Four, "21,B,4,4,A0,1"),
];
pub const SIDES: [(Side, &str); 2] = [(Side::First, "first"), (Side::Second, "second")];
pub const SEATINGS: [(Seating, &str); 4] = [
    (Seating::Versus(Side::First), "first"),
    (Seating::Versus(Side::Second), "second"),
    (Seating::TwoPlayer, "both"),
    (Seating::Watch, "none"),
];

/// A tag as it stands in a file.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    pub raw: &'a str,
    pub line: usize,
}

impl Tag<'_> {
    /// Whether it says the same as a tag of its name with this `raw` value.
    pub fn agrees_with(&self, raw: &str) -> bool {
        self.raw == raw
            || (self.name.eq_ignore_ascii_case("FEN") && SoughtPosition::are_alike([self.raw, raw]))
    }
}

/// Something wrong in a game, and where.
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
    /// Every tag called `name`. A game has few tags, so a scan will do: O(t) time, O(1) space.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Tag<'a>> {
        self.0.iter().filter(move |tag| {
            tag.name.eq_ignore_ascii_case(name) && !matches!(tag.raw.trim(), "" | "?")
        })
    }

    /// Whether there is a tag called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// The first value of a descriptive tag, made safe to show.
    pub fn label(&self, name: &str) -> Option<String> {
        self.all(name).next().map(|tag| clipped(unescaped(tag.raw).trim(), 255))
    }

    /// Reads a tag that affects the game, so that repeats of it have to agree.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> Result<Option<T>, Fault> {
        let Some(tag) = self.all(name).next() else {
            return Ok(None);
        };
        let value = match self.all(name).find(|other| !other.agrees_with(tag.raw)) {
            Some(other) => Err(anyhow::anyhow!("line {} gives it another value", other.line)),
            None => parse(tag.raw.trim()),
        };
        value.map(Some).map_err(|why| Fault { line: tag.line, cause: format!("{name} tag: {why}") })
    }

    /// Reads a tag that holds one of the words of `choices`.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(T, &str)]) -> Result<Option<T>, Fault> {
        self.read(name, |text| {
            let chosen = choices.iter().find(|(_, word)| word.eq_ignore_ascii_case(text));
            chosen
                .map(|&(value, _)| value)
                .with_context(|| format!("\"{}\" is not known", clipped(text, 32)))
        })
    }

    /// Whether the tag `name` says yes.
    pub fn is_on(&self, name: &str) -> Result<bool, Fault> {
        Ok(self.choice(name, &[(true, "yes"), (false, "no")])? == Some(true))
    }

    /// Whether plyboard wrote this game.
    pub fn is_ours(&self) -> bool {
        self.has("PlyboardFormat")
    }

    /// Whether the tags say which game this is.
    pub fn names_game(&self) -> bool {
        ["GameType", "PlyboardGame", "PlyboardFormat"].iter().any(|name| self.has(name))
    }

    /// The board and its notation.
    pub fn game_type(&self) -> Result<GameType, Fault> {
        Ok(self.read("GameType", str::parse)?.unwrap_or_default())
    }

    /// Who plays the game, and how well. A game from a later release is refused.
    pub fn settings(&self) -> Result<Settings, Fault> {
        self.read("PlyboardFormat", |text| match number(text)? {
            ..=FORMAT => Ok(()),
            newer => bail!("format {newer} needs a newer plyboard"),
        })?;
        let usual = Settings::default();
        Ok(Settings {
            level: self.read("PlyboardLevel", |text| Ok(text.parse()?))?.unwrap_or(usual.level),
            is_auto: self.is_on("PlyboardAuto")?,
            clock: match self.has("PlyboardClocks") {
                true => self.read("TimeControl", |text| {
                    TimeControl::read(text, 1.0).context("it is not seconds, + and seconds")
                })?,
                false => None,
            },
            seating: self.choice("PlyboardSide", &SEATINGS)?.unwrap_or(usual.seating),
            seed: self.read("PlyboardSeed", number)?.unwrap_or(usual.seed),
        })
    }

    /// The game at its start, under its rules and with the tags that describe it.
    pub fn record(
        &self,
        warnings: &mut Vec<Fault>,
    ) -> Result<Any<Record<Checkers>, Record<Kalah>>, Fault> {
        let is_kalah =
            self.choice("PlyboardGame", &[(true, "kalah"), (false, "checkers")])? == Some(true);
        let kind =
            if is_kalah { GameKind::Kalah } else { GameKind::Checkers(self.game_type()?.size) };
        let mut rules = Rules::usual(kind);
        for (name, tag) in
            rules.options().filter_map(|(option, _)| Some((option.name, option.tag?)))
        {
            rules = self.read(tag, |text| rules.with(name, text))?.unwrap_or(rules);
        }
        let start = match rules.start() {
            Any::Checkers(usual) => Any::Checkers(self.checkers(usual, warnings)?),
            Any::Kalah(usual) => {
                Any::Kalah(self.read("FEN", |fen| Ok(usual.read(fen)?))?.unwrap_or(usual))
            }
        };
        Ok(map_game!(start, start => self.described(start)))
    }

    /// A record from `start`, with every tag that is not written afresh from the game itself.
    fn described<G: Playable>(&self, start: G) -> Record<G> {
        let mut record = Record::new(start);
        let white_starts = self.game_type().is_ok_and(|game_type| game_type.white_starts);
        for tag in self.0.iter().filter(|tag| !is_derived_tag(tag.name)) {
            let name = match tag.name {
                "White" if white_starts => "Black",
                "Black" if white_starts => "White",
                name => name,
            };
            record.tags.push((standard_name(name), printable(&unescaped(tag.raw))));
        }
        record
    }

    /// Any set-up under the rules of the `usual` start, with a warning if men had to be crowned.
    fn checkers(&self, usual: Checkers, warnings: &mut Vec<Fault>) -> Result<Checkers, Fault> {
        let game_type = self.game_type()?;
        let set_up = self.read("FEN", |fen| {
            Ok(Checkers::from_fen_crowning(usual.rules(), &game_type.fen(fen))?)
        })?;
        let (start, crowned) = set_up.unwrap_or((usual, Vec::new()));
        let mut warn = |name, cause| {
            warnings.extend(self.all(name).next().map(|tag| Fault { line: tag.line, cause }))
        };
        if !crowned.is_empty() {
            warn("FEN", format!("a man on its crowning row is read as a king, giving {start}"));
        }
        if game_type.white_starts || !game_type.is_usual() {
            warn("GameType", "this game's sides or squares are renamed to the usual ones".into());
        }
        Ok(start)
    }
}
