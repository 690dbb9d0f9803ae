//! The tags that plyboard understands, and the rules and settings that they describe.

use std::str::FromStr;

use anyhow::{Context, bail};
use plyboard::{BoardSize, Captures, Checkers, CheckersRules, Kalah, Side};

use super::game_type::GameType;
use super::result::read_result;
use super::tag_lexer::unescaped;
use crate::game::any::{AnySession, Offered};
use crate::game::record::Record;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::text::{clipped, printable};

/// The version of our own tags that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// The `GameType` of each board.
pub const GAME_TYPES: [(BoardSize, &str); 3] = [
    (BoardSize::Eight, "21"),
    (BoardSize::Six, "21,B,6,6,A0,0"),
    (BoardSize::Four, "21,B,4,4,A0,1"),
];
pub const CAPTURES: [(Captures, &str); 2] =
    [(Captures::Optional, "optional"), (Captures::Forced, "forced")];
pub const SIDES: [(Side, &str); 2] = [(Side::First, "first"), (Side::Second, "second")];
pub const SEATINGS: [(Seating, &str); 4] = [
    (Seating::Versus(Side::First), "first"),
    (Seating::Versus(Side::Second), "second"),
    (Seating::TwoPlayer, "both"),
    (Seating::Watch, "none"),
];
pub const SWITCHES: [(bool, &str); 2] = [(true, "yes"), (false, "no")];

/// A tag as it stands in a file.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    pub raw: &'a str,
    pub line: usize,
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
        let value = match self.all(name).find(|other| other.raw != tag.raw) {
            Some(other) => Err(anyhow::anyhow!("line {} gives it another value", other.line)),
            None => parse(tag.raw.trim()),
        };
        value.map(Some).map_err(|why| Fault { line: tag.line, cause: format!("{name} tag: {why}") })
    }

    /// Reads a tag that holds a number.
    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        self.read(name, number)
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

    /// Whether plyboard wrote this game.
    pub fn is_ours(&self) -> bool {
        self.all("PlyboardFormat").next().is_some()
    }

    /// Whether the tags say which game this is.
    pub fn names_game(&self) -> bool {
        ["GameType", "PlyboardGame", "PlyboardFormat"]
            .iter()
            .any(|name| self.all(name).next().is_some())
    }

    /// The board and its notation.
    pub fn game_type(&self) -> Result<GameType, Fault> {
        Ok(self.read("GameType", str::parse)?.unwrap_or_default())
    }

    /// The game at its start, with its rules, its settings and the tags that describe it.
    pub fn session(&self, warnings: &mut Vec<Fault>) -> Result<AnySession, Fault> {
        self.read("PlyboardFormat", |text| match number(text)? {
            ..=FORMAT => Ok(()),
            newer => bail!("format {newer} needs a newer plyboard"),
        })?;
        let usual = Settings::default();
        let settings = Settings {
            level: self.read("PlyboardLevel", |text| Ok(text.parse()?))?.unwrap_or(usual.level),
            seating: self.choice("PlyboardSide", &SEATINGS)?.unwrap_or(usual.seating),
            seed: self.number("PlyboardSeed")?.unwrap_or(usual.seed),
        };
        if self.choice("PlyboardGame", &[(true, "kalah"), (false, "checkers")])? == Some(true) {
            return Ok(self.described(self.kalah()?, settings));
        }
        Ok(self.described(self.checkers(self.game_type()?, warnings)?, settings))
    }

    /// A session from `start`, with every tag that is not written afresh from the game itself.
    fn described<G: Offered>(&self, start: G, settings: Settings) -> AnySession {
        let is_derived = |tag: &&Tag| match tag.name.to_ascii_lowercase().as_str() {
            "result" => read_result(tag.raw).flatten().is_some() || tag.raw.len() < 2,
            name => ["fen", "gametype"].contains(&name) || name.starts_with("plyboard"),
        };
        let mut record = Record::new(start);
        let white_starts = self.game_type().is_ok_and(|game_type| game_type.white_starts);
        for tag in self.0.iter().filter(|tag| !is_derived(tag)) {
            let name = match tag.name {
                "White" if white_starts => "Black",
                "Black" if white_starts => "White",
                name => name,
            };
            record.add_tag(name, printable(&unescaped(tag.raw)));
        }
        G::wrap(Session::of_record(record, settings))
    }

    /// The starting position of a Kalah game.
    fn kalah(&self) -> Result<Kalah, Fault> {
        let start = self.read("FEN", |text| Ok(text.parse::<Kalah>()?))?;
        let empty_capture = self.choice("PlyboardEmptyCapture", &SWITCHES)?;
        Ok(start.unwrap_or_default().with_empty_capture(empty_capture == Some(true)))
    }

    /// The starting position of a checkers game, with a warning if men had to be crowned.
    fn checkers(&self, game_type: GameType, warnings: &mut Vec<Fault>) -> Result<Checkers, Fault> {
        let mut rules = CheckersRules::new(game_type.size);
        rules = rules
            .with_captures(self.choice("PlyboardCaptures", &CAPTURES)?.unwrap_or(rules.captures()));
        let limited = |text: &str| Ok(rules.with_move_limit(number(text)?)?);
        let rules = self.read("PlyboardMoveLimit", limited)?.unwrap_or(rules);
        let set_up =
            self.read("FEN", |fen| Ok(Checkers::from_fen_crowning(rules, &game_type.fen(fen))?))?;
        let (start, crowned) = set_up.unwrap_or((Checkers::new(rules), Vec::new()));
        let warning = self.all("FEN").next().filter(|_| !crowned.is_empty()).map(|tag| Fault {
            line: tag.line,
            cause: format!("a man on its crowning row is read as a king, giving {start}"),
        });
        warnings.extend(warning);
        let renamed =
            self.all("GameType").next().filter(|_| game_type.white_starts || !game_type.is_usual());
        let cause = "this game's sides or squares are renamed to the usual ones";
        warnings.extend(renamed.map(|tag| Fault { line: tag.line, cause: cause.into() }));
        Ok(start)
    }
}

/// Reads a number of any type.
fn number<T: FromStr>(text: &str) -> anyhow::Result<T> {
    text.parse().ok().with_context(|| format!("\"{}\" is not a number in range", clipped(text, 32)))
}
