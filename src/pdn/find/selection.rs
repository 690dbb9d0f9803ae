//! The games of some collections that fit a filter.

use std::sync::{Arc, OnceLock};

use anyhow::bail;
use plyboard::Limit;

use super::numbers::Numbers;
use super::position::SoughtPosition;
use super::words::{Searchable, Words};
use crate::pdn::collection::Collection;
use crate::pdn::export::{Export, Obstacles};
use crate::pdn::openings::Openings;
use crate::pdn::replay::{ReadGame, stated_result};
use crate::pdn::split::RawGame;
use crate::rules::any::each_game;
use crate::text::{counted, listed, printable};

/// How many games are indexed between two reports of progress.
const GAMES_PER_REPORT: usize = 500;
/// The most files that the name of a selection lists.
const MOST_NAMED: usize = 3;

/// What a game has to be like to be selected. The default selects every game.
#[derive(Clone, Default)]
pub struct Filter {
    pub words: Words,
    /// The position that the game has to reach.
    pub position: Option<SoughtPosition>,
    /// The places that the game may have. A game's *place* is its number, counted on through all the files.
    pub places: Option<Numbers>,
}

impl Filter {
    /// Whether the `raw` game at this `place` can be left out without playing its moves.
    fn rules_out(&self, place: usize, raw: &RawGame) -> bool {
        if self.places.as_ref().is_some_and(|places| !places.contains(place)) {
            return true;
        }
        if self.words.is_empty() {
            return false;
        }
        // A game that states no result may still get one from its last position.
        let result = stated_result(raw, &mut Vec::new());
        let tags = Searchable::of(&raw.tags.pairs(), raw.tags.colours(), result);
        result != "*" && !self.words.are_in(&tags)
    }

    /// Whether `game` has the words and reaches the position.
    fn fits(&self, game: &ReadGame) -> bool {
        let has_words = self.words.is_empty() || self.words.are_in(&Searchable::of_game(game));
        let Some(sought) = &self.position else { return has_words };
        has_words && game.session.as_ref().is_some_and(|any| sought.first_visit(any).is_some())
    }
}

/// A game that has been selected.
pub struct Hit<'a> {
    pub game: ReadGame,
    /// The game's number, counted on through all the collections.
    pub place: usize,
    /// The collection that the game is in.
    pub collection: &'a Collection,
    /// Its lines as they stand in the file.
    lines: Vec<&'a str>,
}

impl Hit<'_> {
    /// Writes the game as clean PDN. A game with an error is left as it stands in the file, since
    /// writing only what could be read would make a shorter game that looks sound.
    pub fn export(&self) -> Export {
        if let Some(any) = &self.game.session
            && self.game.error.is_none()
        {
            return each_game!(any, session => {
                if self.game.is_ours {
                    Export::of_session(session, Obstacles::default())
                } else {
                    Export::of_record(session.record(), session.result())
                }
            });
        }
        let lines: Vec<String> = self.lines.iter().map(|line| printable(line)).collect();
        Export { text: lines.join("\n").trim().to_owned() + "\n", notice: None }
    }
}

/// The games of some collections that fit a filter. They are found afresh whenever they are asked for.
pub struct Selection {
    /// What to call these games, such as the name of their file.
    pub name: String,
    pub collections: Vec<Arc<Collection>>,
    pub filter: Filter,
    /// The index of the games' positions, once that has been asked for.
    openings: OnceLock<Arc<Openings>>,
}

impl Selection {
    /// The games of `collections` that fit `filter`.
    pub fn new(collections: Vec<Arc<Collection>>, filter: Filter) -> Selection {
        let names: Vec<String> =
            collections.iter().map(|games| games.short_name().into()).collect();
        let name = if names.len() <= MOST_NAMED {
            listed(&names, "and")
        } else {
            counted(names.len(), "file")
        };
        Selection { name, collections, filter, openings: OnceLock::new() }
    }

    /// The games of this selection that also reach any `sought` position.
    pub fn reaching(&self, sought: Option<SoughtPosition>) -> Selection {
        let filter = Filter { position: sought, ..self.filter.clone() };
        Selection { name: self.name.clone(), ..Selection::new(self.collections.clone(), filter) }
    }

    /// This selection, made again among other `collections`.
    pub fn among(&self, collections: Vec<Arc<Collection>>) -> Selection {
        Selection { name: self.name.clone(), ..Selection::new(collections, self.filter.clone()) }
    }

    /// How many games the collections hold, whether or not they fit the filter.
    pub fn total(&self) -> usize {
        self.collections.iter().map(|games| games.count).sum()
    }

    /// Whether the games come from more than one file.
    pub fn has_several_files(&self) -> bool {
        self.collections.len() > 1
    }

    /// The error of each file that had to be left out.
    pub fn unreadable(&self) -> impl Iterator<Item = &String> {
        self.collections.iter().flat_map(|games| &games.unreadable)
    }

    /// The index of the collection that has the game at `place`, and the game's number there.
    pub fn locate(&self, place: usize) -> anyhow::Result<(usize, usize)> {
        let mut number = place;
        for (index, games) in self.collections.iter().enumerate() {
            if number <= games.count {
                return Ok((index, number));
            }
            number -= games.count;
        }
        let verb = if self.has_several_files() { "have" } else { "has" };
        bail!("there is no game {place}: {} {verb} {}", self.name, counted(self.total(), "game"))
    }

    /// Finds the selected games, in the order of their files.
    ///
    /// A file has no index, so every game is looked at, and replayed only if its tags may fit: O(n)
    /// time, in the space of one game.
    pub fn hits(&self) -> impl Iterator<Item = Hit<'_>> {
        let all = self.collections.iter().flat_map(|collection| {
            let numbered = collection.games_with_lines().zip(1..);
            numbered.map(move |((raw, lines), number)| (collection, number, raw, lines))
        });
        all.zip(1..).filter_map(|((collection, number, raw, lines), place)| {
            if self.filter.rules_out(place, &raw) {
                return None;
            }
            let game = ReadGame::read(number, &raw);
            if self.filter.fits(&game) {
                Some(Hit { game, place, collection, lines })
            } else {
                None
            }
        })
    }

    /// Says that no game fits the filter, and names any tag that it asks for and no game has.
    pub fn why_empty(&self) -> String {
        let mut unknown = self.filter.words.tag_names();
        for hit in Selection::new(self.collections.clone(), Filter::default()).hits() {
            let tags = Searchable::of_game(&hit.game);
            unknown.retain(|name| !tags.has(name));
            if unknown.is_empty() {
                break;
            }
        }
        let message = format!("no game of {} matches the search", self.name);
        match unknown.first() {
            Some(name) => format!("{message}, and none has the tag {}", printable(name)),
            None => message,
        }
    }

    /// The index of the selected games' positions, unless `limit` is stopped before that is ready. The first
    /// call makes it, and tells `progress` now and then how many games have been read.
    pub fn openings(&self, limit: &Limit, progress: impl Fn(usize)) -> Option<Arc<Openings>> {
        if let Some(index) = self.openings.get() {
            return Some(Arc::clone(index));
        }
        let hits = self.hits().take_while(|_hit| !limit.is_over()).inspect(|hit| {
            if hit.place.is_multiple_of(GAMES_PER_REPORT) {
                progress(hit.place);
            }
        });
        let index = Openings::of(hits.map(|hit| hit.game));
        if limit.is_over() {
            return None;
        }
        Some(Arc::clone(self.openings.get_or_init(|| Arc::new(index))))
    }
}
