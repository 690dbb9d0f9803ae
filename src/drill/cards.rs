//! When each move of a repertoire is next to be asked, by Sebastian Leitner's system of boxes.
//!
//! Each of the player's moves is a *card* in a numbered box. A card that is answered rightly when it is
//! due goes up a box, and then waits longer. A card that is missed goes back to the lowest box.
//!
//! A card is known by its position and its move, and not by its place in a file. So the file may be
//! edited or moved, and a move that many lines share is learnt only once.

use std::collections::BTreeMap;
use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// How many days a card waits once it has gone into each box.
const DAYS_IN_BOX: [i32; 8] = [0, 1, 3, 7, 16, 35, 75, 160];
/// The box of a card that has been missed.
const MISSED_BOX: usize = 0;
/// The box that a card starts in.
const NEW_BOX: usize = 1;

/// How well the player knows one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    #[serde(rename = "box")]
    pub box_number: usize,
    /// The day from which it is asked again.
    pub due: Date,
}

impl Card {
    /// A card that goes into the box of this number, or else the highest, on this `day`.
    fn put_in(box_number: usize, day: Date) -> Card {
        let box_number = box_number.min(DAYS_IN_BOX.len() - 1);
        Card { box_number, due: day.saturating_add(DAYS_IN_BOX[box_number].days()) }
    }
}

/// The cards that the player has been asked, each under its position and its move.
pub type Cards = BTreeMap<String, Card>;

/// A function that stores a card under its name.
pub type Persist = Box<dyn Fn(&str, Card) -> anyhow::Result<()>>;

/// How a line stands. The most pressing status comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineStatus {
    Missed,
    Due,
    /// It has a move that has never been asked.
    New,
    /// It is learnt, until this day.
    Waiting(Date),
}

impl fmt::Display for LineStatus {
    /// Writes this status as a list shows it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LineStatus::Missed => f.write_str("missed"),
            LineStatus::Due => f.write_str("due"),
            LineStatus::New => f.write_str("new"),
            LineStatus::Waiting(_) => f.write_str("learnt"),
        }
    }
}

/// The player's cards on one day, with the means to store them if this run does.
pub struct Schedule {
    pub cards: Cards,
    pub today: Date,
    pub persist: Option<Persist>,
}

impl Schedule {
    /// How the line with the cards of these `names` stands, which is as the most pressing of them does.
    pub fn status(&self, names: &[String]) -> LineStatus {
        names.iter().map(|name| self.status_of_card(name)).min().unwrap_or(LineStatus::New)
    }

    /// How the card of this `name` stands.
    fn status_of_card(&self, name: &str) -> LineStatus {
        match self.cards.get(name) {
            None => LineStatus::New,
            Some(card) if card.due > self.today => LineStatus::Waiting(card.due),
            Some(card) if card.box_number == MISSED_BOX => LineStatus::Missed,
            Some(_) => LineStatus::Due,
        }
    }

    /// Moves the card of this `name` up a box, unless it was not due. Fails if that cannot be stored.
    pub fn promote(&mut self, name: &str) -> anyhow::Result<()> {
        if matches!(self.status_of_card(name), LineStatus::Waiting(_)) {
            return Ok(());
        }
        let box_number = self.cards.get(name).map_or(NEW_BOX, |card| card.box_number);
        self.put(name, box_number.saturating_add(1))
    }

    /// Puts the card of this `name` back in the lowest box. Fails if that cannot be stored.
    pub fn demote(&mut self, name: &str) -> anyhow::Result<()> {
        self.put(name, MISSED_BOX)
    }

    /// Puts the card of this `name` in the box of this number, and stores that.
    fn put(&mut self, name: &str, box_number: usize) -> anyhow::Result<()> {
        let card = Card::put_in(box_number, self.today);
        self.cards.insert(name.into(), card);
        match &self.persist {
            Some(persist) => persist(name, card),
            None => Ok(()),
        }
    }
}
