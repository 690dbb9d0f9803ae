//! The text of one or more games.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, ensure};
use plyboard::Limit;

use super::openings::Openings;
use super::query::{SoughtPosition, Words};
use super::replay::ReadGame;
use super::split::Games;
use super::write::{pdn, record_pdn, studied_pdn};
use crate::game::annotation::Comment;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, printable};

/// What a list shows of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub number: usize,
    pub title: String,
    pub plies: usize,
    /// The last position that could be read.
    pub position: Option<String>,
    pub result: &'static str,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

impl From<ReadGame> for Summary {
    /// Keeps the facts and drops the moves.
    fn from(game: ReadGame) -> Summary {
        let ReadGame { number, session, title, result, error, warnings, .. } = game;
        let reached = session.map(|any| {
            each_game!(any, session => {
                let end = session.record().line_end(NodeId::START);
                (session.record().path(end).len() - 1, session.record().position(end).to_string())
            })
        });
        let (plies, position) = reached.unzip();
        Summary { number, title, plies: plies.unwrap_or(0), position, result, error, warnings }
    }
}

impl Summary {
    /// The heading above [`row`](Self::row)s.
    pub const HEADING: &str = "  No.  Plies  Result   Game";

    /// The game on one line.
    pub fn row(&self) -> String {
        let mark = if self.error.is_some() { "[error] " } else { "" };
        let Summary { number, plies, result, title, .. } = self;
        format!("{number:>5}  {plies:>5}  {result:<7}  {mark}{title}").trim_end().to_owned()
    }
}

/// A game that a search has found.
pub struct Hit<'a> {
    pub game: ReadGame,
    /// Its tags, for [`Words::are_in`].
    pub tags: String,
    /// Its lines in the file.
    lines: Vec<&'a str>,
}

impl Hit<'_> {
    /// The game as clean PDN, or as it stands in the file if it has an error, which must not
    /// turn it into a shorter game that looks sound.
    pub fn pdn(&self) -> String {
        match (&self.game.session, &self.game.error) {
            (Some(any), None) if self.game.is_ours => each_game!(any, session => pdn(session)),
            (Some(any), None) => {
                each_game!(any, session => record_pdn(session.record(), session.result(), Vec::new()))
            }
            _ => {
                let lines: Vec<_> = self.lines.iter().map(|line| printable(line)).collect();
                lines.join("\n").trim().to_owned() + "\n"
            }
        }
    }
}

/// The text of some games, such as a PDN file.
pub struct Collection {
    /// What to call it, such as its file's path.
    pub name: String,
    pub text: String,
    /// How many games it holds.
    pub count: usize,
    openings: OnceLock<Arc<Openings>>,
}

impl Collection {
    /// Checks `text` against the limits and counts its games, before any move is played.
    pub fn of_text(name: String, text: String) -> anyhow::Result<Collection> {
        let count = Games::new(&text).counted().with_context(|| name.clone())?;
        ensure!(count > 0, "{name} holds no games: it has no PDN tags or moves");
        Ok(Collection::counted(name, text, count))
    }

    /// A `text` that is known to hold `count` games.
    pub fn counted(name: String, text: String, count: usize) -> Collection {
        Collection { name, text, count, openings: OnceLock::new() }
    }

    /// Its name without any folder.
    pub fn short_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    /// Every game in turn, so that only one is in memory at a time.
    pub fn games(&self) -> impl Iterator<Item = ReadGame> {
        Games::new(&self.text).zip(1..).map(|(raw, number)| ReadGame::read(number, &raw))
    }

    /// The index of its positions, unless `limit` is stopped first. The first call makes it, and tells
    /// `progress` now and then how many games it has read.
    pub fn openings(&self, limit: &Limit, progress: impl Fn(usize)) -> Option<Arc<Openings>> {
        if self.openings.get().is_none() {
            let games = self.games().take_while(|_| !limit.is_over());
            let index = Openings::of(games.inspect(|game| {
                if game.number % 500 == 0 {
                    progress(game.number)
                }
            }));
            (!limit.is_over()).then(|| self.openings.set(Arc::new(index)));
        }
        self.openings.get().cloned()
    }

    /// The games whose tags have `words` and that reach any `sought` position.
    ///
    /// A file has no index, so every game is looked at, and replayed only if its tags fit: O(n)
    /// time, in the space of one game.
    pub fn search(
        &self,
        words: Words,
        sought: Option<SoughtPosition>,
    ) -> impl Iterator<Item = Hit<'_>> {
        let mut games = Games::new(&self.text).zip(1..).peekable();
        let (mut rest, mut line) = (self.text.lines(), 1);
        let with_lines = std::iter::from_fn(move || {
            let (raw, number) = games.next()?;
            let end = games.peek().map_or(usize::MAX, |(next, _)| next.line);
            let lines = rest.by_ref().take(end - std::mem::replace(&mut line, end)).collect();
            Some((raw, number, lines))
        });
        with_lines.filter_map(move |(raw, number, lines)| {
            let tags = Words::searchable(&raw.tags);
            let game = words.are_in(&tags).then(|| ReadGame::read(number, &raw))?;
            let reaches = |it: &SoughtPosition| {
                game.session.as_ref().and_then(|any| it.first_visit(any)).is_some()
            };
            sought.as_ref().is_none_or(reaches).then_some(Hit { game, tags, lines })
        })
    }

    /// What a list shows of the games with these `numbers`, as far as there are any. Games have no
    /// index, so this scans the text that far: O(n) time, in the space of those games.
    pub fn outlines(&self, numbers: Range<usize>) -> Vec<(String, Option<String>, &'static str)> {
        let games = Games::new(&self.text).zip(1..numbers.end);
        let wanted = games.filter(|(_, number)| numbers.contains(number));
        let read = wanted.map(|(raw, number)| Summary::from(ReadGame::read(number, &raw)));
        read.map(|game| (game.title, game.position, game.result)).collect()
    }

    /// The part of the text that has to change for game `number` to become `session`, and its new text.
    /// Prose above the game stays there, unless the comment that it is read as has been rewritten.
    pub fn revision<G: Playable>(
        &self,
        number: usize,
        session: &Session<G>,
    ) -> anyhow::Result<(Range<usize>, String)> {
        let span = self.span(number)?;
        let own = Games::new(&self.text).nth(number - 1).map_or(0, |raw| raw.start).max(span.start);
        let above = format!("{}[Event \"\"] *", &self.text[span.start..own]);
        let title = Collection::counted(String::new(), above, 1).game(1)?.session.map(
            |any| each_game!(any, it => it.record().annotation(NodeId::START).comment.clone()),
        );
        let (title, mut record) = (title.unwrap_or_default(), session.record().clone());
        let comment = &mut record.annotate(NodeId::START).comment;
        let Some(rest) =
            comment.text().zip(title.text()).and_then(|(all, it)| all.strip_prefix(it))
        else {
            return Ok((span, studied_pdn(session)));
        };
        *comment = Comment::of(rest.trim_start());
        Ok((own..span.end, studied_pdn(&Session::of(record, session.facts().clone()))))
    }

    /// The part of the text that is game `number`, with the prose that is read as its comments.
    ///
    /// A game ends with the line of its result, or else where the next one starts. It scans the text
    /// that far: O(n) time, in the space of three games.
    fn span(&self, number: usize) -> anyhow::Result<Range<usize>> {
        ensure!((1..=self.count).contains(&number), "there is no game {number}");
        let line_start = |line: usize| {
            self.text.split_inclusive('\n').take(line - 1).map(str::len).sum::<usize>()
        };
        let near: Vec<_> = Games::new(&self.text).skip(number.saturating_sub(2)).take(3).collect();
        let end_of = |index: usize| match near.get(index + 1) {
            None => self.text.len(),
            Some(next) => {
                let result =
                    near[index].movetext.end.map_or(usize::MAX, |(_, line)| line_start(line + 1));
                result.min(next.start.max(line_start(next.line)))
            }
        };
        let (start, end) = if number == 1 { (0, end_of(0)) } else { (end_of(0), end_of(1)) };
        let start = end - self.text[start..end].trim_start().len();
        Ok(start..start + self.text[start..end].trim_end().len())
    }

    /// Game `number`, from 1. Games have no index, so this scans the text up to it: O(n) time,
    /// in the space of one game.
    pub fn game(&self, number: usize) -> anyhow::Result<ReadGame> {
        let raw = number.checked_sub(1).and_then(|index| Games::new(&self.text).nth(index));
        raw.map(|raw| ReadGame::read(number, &raw)).with_context(|| {
            format!("there is no game {number}: {} has {}", self.name, counted(self.count, "game"))
        })
    }
}
