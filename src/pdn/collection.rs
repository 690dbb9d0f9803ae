//! A collection of games, such as a PDN file.
//!
//! It is kept as text, and a game is read only when it is needed. A large file then takes little more
//! memory than its own size.

use std::ops::Range;

use anyhow::{Context, bail, ensure};
use plyboard::Variant;

use super::export::{Export, Obstacles};
use super::replay::ReadGame;
use super::split::{Games, RawGame};
use super::tags::Tag;
use super::write::TagPair;
use crate::game::annotation::Comment;
use crate::game::date::Date;
use crate::game::record::{NodeId, Record};
use crate::game::session::Session;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::checkers::house::type_number;
use crate::text::counted;

/// What a list shows of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub number: usize,
    pub title: String,
    pub date: Date,
    pub tags: Vec<(String, String)>,
    pub plies: usize,
    /// The last position that could be read.
    pub position: Option<String>,
    pub result: &'static str,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

impl From<ReadGame> for Summary {
    /// Sums up `game`, and drops its moves.
    fn from(game: ReadGame) -> Summary {
        let ReadGame { number, session, title, date, tags, result, error, warnings, .. } = game;
        let mut plies = 0;
        let mut position = None;
        if let Some(any) = session {
            each_game!(any, session => {
                let record = session.record();
                let end = record.line_end(NodeId::START);
                plies = record.path(end).len() - 1;
                position = Some(record.position(end).to_string());
            });
        }
        Summary { number, title, date, tags, plies, position, result, error, warnings }
    }
}

impl Summary {
    /// The heading of a list that is made of [`row`](Self::row)s.
    pub const HEADING: &str = "  No.  Date        Plies  Result   Game";

    /// The game as one line of a list.
    pub fn row(&self) -> String {
        let mark = if self.error.is_some() { "[error] " } else { "" };
        let Summary { number, plies, result, title, .. } = self;
        let date = self.date.shown().unwrap_or_default();
        format!("{number:>5}  {date:<10}  {plies:>5}  {result:<7}  {mark}{title}")
            .trim_end()
            .to_owned()
    }
}

/// The text of some games, such as a PDN file.
pub struct Collection {
    /// What to call it, such as its file's path.
    pub name: String,
    pub text: String,
    /// How many games it holds.
    pub count: usize,
    /// If it was gathered from several files, the error of each that had to be left out.
    pub unreadable: Vec<String>,
    /// The tags of the rules that a person has chosen for the games that do not name theirs.
    pub assumed_rules: Vec<TagPair<'static>>,
}

impl Collection {
    /// Makes a collection of `text`, unless it has no games or is nested too deeply. No move is played.
    pub fn of_text(name: String, text: String) -> anyhow::Result<Collection> {
        let count = Games::new(&text).checked_count().with_context(|| name.clone())?;
        ensure!(count > 0, "{name} holds no games: it has no PDN tags or moves");
        Ok(Collection::counted(name, text, count))
    }

    /// Makes a collection of a `text` that is known to hold `count` games.
    pub fn counted(name: String, text: String, count: usize) -> Collection {
        Collection { name, text, count, unreadable: Vec::new(), assumed_rules: Vec::new() }
    }

    /// This collection, with any game that does not name its rules taken to be of this `variant`.
    pub fn assuming(self, variant: Option<Variant>) -> Collection {
        let game_type = variant.map(|variant| ("GameType", type_number(variant).to_owned()));
        Collection { assumed_rules: Vec::from_iter(game_type), ..self }
    }

    /// Plays the moves of the `raw` game that has this `number`.
    fn read(&self, number: usize, raw: RawGame) -> ReadGame {
        ReadGame::read(number, &self.with_rules(raw))
    }

    /// The `raw` game with tags for its rules. If it names none, it gets those of the variant in its
    /// `Variant` tag, or else the collection's assumed ones.
    fn with_rules<'a>(&'a self, mut raw: RawGame<'a>) -> RawGame<'a> {
        let line = raw.line;
        let tagged = raw.tags.first("Variant").and_then(|tag| tag.raw.trim().parse().ok());
        if !raw.tags.names_game() {
            if let Some(variant) = tagged {
                raw.tags.0.push(Tag { name: "GameType", raw: type_number(variant), line });
            } else {
                let assumed = self.assumed_rules.iter();
                raw.tags.0.extend(assumed.map(|(name, value)| Tag { name, raw: value, line }));
            }
        }
        raw
    }

    /// The collection's name without any folder.
    pub fn short_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    /// Every game in turn, so that only one is in memory at a time.
    pub fn games(&self) -> impl Iterator<Item = ReadGame> {
        Games::new(&self.text).zip(1..).map(|(raw, number)| self.read(number, raw))
    }

    /// Reads game `number`, counting from 1.
    ///
    /// Games have no index, so this scans the text up to it: O(n) time, in the space of one game.
    pub fn game(&self, number: usize) -> anyhow::Result<ReadGame> {
        let Some(raw) = self.raw_game(number) else {
            bail!("there is no game {number}: {} has {}", self.name, counted(self.count, "game"));
        };
        Ok(self.read(number, raw))
    }

    /// The text of game `number`, counting from 1, if there is such a game.
    fn raw_game(&self, number: usize) -> Option<RawGame<'_>> {
        Games::new(&self.text).nth(number.checked_sub(1)?)
    }

    /// The text of every game in turn, with the lines of the file up to the next game.
    pub(super) fn games_with_lines(&self) -> impl Iterator<Item = (RawGame<'_>, Vec<&str>)> {
        let mut games = Games::new(&self.text).peekable();
        let mut unused_lines = self.text.lines();
        let mut first_line = 1;
        std::iter::from_fn(move || {
            let game = games.next()?;
            let next_game_line = games.peek().map_or(usize::MAX, |next| next.line);
            let lines = unused_lines.by_ref().take(next_game_line - first_line).collect();
            first_line = next_game_line;
            Some((self.with_rules(game), lines))
        })
    }

    /// The title, the last position and the result of each game that has one of these `numbers`.
    ///
    /// Games have no index, so this scans the text that far: O(n) time, in the space of those games.
    pub fn outlines(&self, numbers: Range<usize>) -> Vec<(String, Option<String>, &'static str)> {
        let mut outlines = Vec::new();
        for (number, raw) in (1..numbers.end).zip(Games::new(&self.text)) {
            if numbers.contains(&number) {
                let game = Summary::from(self.read(number, raw));
                outlines.push((game.title, game.position, game.result));
            }
        }
        outlines
    }

    /// The part of the text that has to change for game `number` to become `session`, and its new text.
    /// Any `tolerated` obstacles stay in that.
    ///
    /// Prose above a game, such as the title of the file, is read as the game's first comment. It stays
    /// where it is, unless that comment has been rewritten.
    pub fn revision<G: Playable>(
        &self,
        number: usize,
        session: &Session<G>,
        tolerated: Obstacles,
    ) -> anyhow::Result<(Range<usize>, Export)> {
        let span = self.span(number)?;
        let tags_start = self.raw_game(number).map_or(0, |raw| raw.start).max(span.start);
        let title = read_as_comment(&self.text[span.start..tags_start])?;
        match without_title(session.record(), &title) {
            Some(record) => {
                let session = Session::of(record, session.facts().clone());
                Ok((tags_start..span.end, Export::of_study(&session, tolerated)))
            }
            None => Ok((span, Export::of_study(session, tolerated))),
        }
    }

    /// Finds the part of the text that is game `number`, with the prose that is read as its comments.
    ///
    /// Games have no index, so this scans the text that far: O(n) time, in the space of three games.
    fn span(&self, number: usize) -> anyhow::Result<Range<usize>> {
        ensure!((1..=self.count).contains(&number), "there is no game {number}");
        let mut games = Games::new(&self.text);
        let previous = if number > 1 { games.nth(number - 2) } else { None };
        let game = games.next().with_context(|| format!("there is no game {number}"))?;
        let start = previous.map_or(0, |previous| self.boundary(&previous, &game));
        let end = games.next().map_or(self.text.len(), |next| self.boundary(&game, &next));

        let start = end - self.text[start..end].trim_start().len();
        let length = self.text[start..end].trim_end().len();
        Ok(start..start + length)
    }

    /// The offset at which the text of `game` gives way to that of the `next`. A game ends with the line
    /// of its result, or else where the next one starts.
    fn boundary(&self, game: &RawGame, next: &RawGame) -> usize {
        let next_start = next.start.max(self.start_of_line(next.line));
        match game.movetext.end {
            Some((_result, line)) => self.start_of_line(line + 1).min(next_start),
            None => next_start,
        }
    }

    /// The offset at which `line` of the text starts, counting lines from 1.
    fn start_of_line(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line - 1).map(str::len).sum()
    }
}

/// The comment that `prose` is read as, when it stands above a game.
fn read_as_comment(prose: &str) -> anyhow::Result<Comment> {
    let above_empty_game = format!("{prose}[Event \"\"] *");
    let game = Collection::counted(String::new(), above_empty_game, 1).game(1)?;
    let Some(any) = game.session else {
        return Ok(Comment::default());
    };
    Ok(each_game!(any, session => session.record().annotation(NodeId::START).comment.clone()))
}

/// A copy of `record` with `title` taken off its first comment, if that comment starts with it.
fn without_title<G: Playable>(record: &Record<G>, title: &Comment) -> Option<Record<G>> {
    if title.is_empty() {
        return None;
    }
    let comment = record.annotation(NodeId::START).comment.with_commands();
    let rest = comment.strip_prefix(title.with_commands())?;
    let mut record = record.clone();
    record.annotate(NodeId::START).comment = Comment::of(rest);
    Some(record)
}
