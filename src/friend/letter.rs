//! A game against a friend as a few bytes.
//!
//! The fields are sent in order, with no names. So any change to them, to the order of the boards or of
//! a game's options, or to the order of the legal moves, needs a new [`VERSION`].

use std::time::Duration;

use anyhow::{Context, ensure};
use plyboard::{History, Side};
use serde::{Deserialize, Serialize};

use crate::game::clock::TimeControl;
use crate::game::facts::Conclusion;
use crate::game::identity::GameId;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::talk::{Carrier, Proposal, Talk};
use crate::rules::Playable;
use crate::rules::offer::RuleOption;
use crate::rules::options::{GameKind, Rules, text_of};

/// The version of letters, invitations and all else that friends' programs send each other.
pub const VERSION: u8 = 1;

/// The most plies that a letter may hold.
const MOST_PLIES: usize = 5_000;
/// The half byte that says: add this much to the next one.
const CARRY: u8 = 15;

/// How the players ended a game, as the sender of a letter sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Ending {
    SenderResigned,
    ReceiverResigned,
    DrawAgreed,
    SenderOutOfTime,
    ReceiverOutOfTime,
}

/// A whole game, as one of its players knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    id: u32,
    /// The place of the game's board among all boards.
    board: u8,
    /// The [`option_code`] of each rule option.
    options: Vec<u8>,
    /// The first position, unless it is the usual one.
    start: Option<String>,
    /// How many plies were on the board before play began.
    opening: u16,
    is_from_first_side: bool,
    /// The place of each move among the legal ones, [`packed`].
    moves: Vec<u8>,
    ending: Option<Ending>,
    /// How many proposals the sender has made.
    pub(super) made: u16,
    /// The last of those, if it still stands.
    pub(super) proposal: Option<Proposal>,
    /// How many of the receiver's proposals the sender has answered.
    pub(super) answered: u16,
    pub(super) take_backs: u16,
}

/// A letter with the clocks, as a live game sends it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub letter: Letter,
    /// The milliseconds that a clock starts with and that a turn adds, if there are clocks.
    time_control: Option<[u32; 2]>,
    /// The milliseconds that each side has left.
    time_left: [u32; 2],
}

impl Letter {
    /// The letter that tells the friend of `session`. After the finish, it has the game as it was played.
    pub fn of<G: Playable>(session: &Session<G>) -> Letter {
        let facts = session.facts();
        let end = facts.finishing_line().unwrap_or(facts.now);
        let game = session.played_line();
        let start = game.positions()[0];
        let rules = start.game_rules();
        let sender = session.acting_side();
        let board = GameKind::ALL.iter().position(|&kind| kind == rules.kind());
        let options = rules.kind().game().options.iter();
        Letter {
            id: facts.id.map_or(0, GameId::short),
            board: board.unwrap_or(0) as u8,
            options: options.map(|option| option_code(option, rules)).collect(),
            start: if start == start.fresh() { None } else { Some(start.to_string()) },
            opening: facts.opening as u16,
            is_from_first_side: sender == Side::First,
            moves: packed(&places_of_moves(&game)),
            ending: end.conclusion.map(|conclusion| ending_of(conclusion, sender)),
            made: facts.talk.made,
            proposal: facts.talk.mine,
            answered: facts.talk.answered(),
            take_backs: facts.talk.take_backs,
        }
    }

    /// The identity of the letter's game.
    pub fn id(&self) -> GameId {
        GameId::of_short(self.id)
    }

    /// The side that the letter is from.
    pub fn sender(&self) -> Side {
        if self.is_from_first_side { Side::First } else { Side::Second }
    }

    /// How far the letter's game has come. Of two letters of one game, the later has the greater value.
    pub(super) fn progress(&self) -> impl Ord + use<> {
        (unpacked(&self.moves).len(), self.ending.is_some(), self.made)
    }

    /// Whether `other` has just the moves and the ending that this letter has.
    pub fn has_same_game(&self, other: &Letter) -> bool {
        self.moves == other.moves && self.conclusion() == other.conclusion()
    }

    /// How the players have ended the letter's game, if they have.
    pub(super) fn conclusion(&self) -> Option<Conclusion> {
        let sender = self.sender();
        Some(match self.ending? {
            Ending::SenderResigned => Conclusion::Resigned(sender),
            Ending::ReceiverResigned => Conclusion::Resigned(sender.other()),
            Ending::DrawAgreed => Conclusion::DrawAgreed,
            Ending::SenderOutOfTime => Conclusion::OutOfTime(sender),
            Ending::ReceiverOutOfTime => Conclusion::OutOfTime(sender.other()),
        })
    }

    /// The rules of the letter's game.
    pub fn rules(&self) -> anyhow::Result<Rules> {
        const UNKNOWN: &str =
            "your friend's game has rules that this plyboard lacks: upgrade yours";
        let kind = *GameKind::ALL.get(usize::from(self.board)).context(UNKNOWN)?;
        let options = kind.game().options;
        ensure!(self.options.len() == options.len(), UNKNOWN);
        let mut rules = Rules::usual(kind);
        for (option, &code) in options.iter().zip(&self.options) {
            if code != option_code(option, rules) {
                let text = option_text(option, code).context(UNKNOWN)?;
                rules = rules.with(option.name, &text).ok().context(UNKNOWN)?;
            }
        }
        Ok(rules)
    }

    /// The letter's game, under the rules of `usual`. Each of its moves has to be legal.
    pub(super) fn history<G: Playable>(&self, usual: &G) -> anyhow::Result<History<G>> {
        let start = match &self.start {
            Some(text) => {
                usual.read(text).ok().context("your friend's game starts from no position")?
            }
            None => usual.fresh(),
        };
        let places = unpacked(&self.moves);
        ensure!(places.len() <= MOST_PLIES, "your friend's game has more than {MOST_PLIES} plies");
        let mut game = History::new(start);
        for place in places {
            let legal =
                if game.outcome().is_none() { game.position().legal_moves() } else { Vec::new() };
            game.push(
                *legal.get(place).context("your friend's game has a move that is not legal")?,
            )?;
        }
        Ok(game)
    }

    /// The receiver's session of the letter's game, for one who has never seen it. It stops before the
    /// sender's last turn, which is left to be heard as news.
    pub fn first_session<G: Playable>(
        &self,
        usual: &G,
        carrier: Carrier,
        clock: Option<TimeControl>,
    ) -> anyhow::Result<Session<G>> {
        let mut opening = self.history(usual)?;
        let mut later_moves = Vec::new();
        while opening.moves().len() > usize::from(self.opening) {
            later_moves.extend(opening.pop());
        }
        let seating = Seating::Versus(self.sender().other());
        let settings = Settings { seating, clock, ..Settings::default() };
        let mut session = Session::against_friend(&opening, settings, self.id(), carrier);
        let mut known = 0;
        let mut position = *opening.position();
        for (count, &mv) in (1..).zip(later_moves.iter().rev()) {
            if position.turn() != self.sender() || self.ending.is_some() {
                known = count;
            }
            position = position.play(mv);
        }
        for &mv in later_moves.iter().rev().take(known) {
            session.play(mv).map_err(|refusal| anyhow::anyhow!(refusal.0))?;
        }
        if let Some(conclusion) = self.conclusion() {
            session.conclude(conclusion);
        }
        *session.talk_mut() =
            Talk { made: self.answered, take_backs: self.take_backs, ..Talk::default() };
        Ok(session)
    }
}

impl Report {
    /// The report that tells the friend of `session`.
    pub fn of<G: Playable>(session: &Session<G>) -> Report {
        let milliseconds = |time: Duration| time.as_nanos().div_ceil(1_000_000) as u32;
        let clock = session.settings().clock;
        Report {
            letter: Letter::of(session),
            time_control: clock.map(|clock| [clock.base, clock.increment].map(milliseconds)),
            time_left: session.facts().time_left.map(milliseconds),
        }
    }

    /// The time control of the report's game, if it has one that a game may have.
    pub fn time_control(&self) -> Option<TimeControl> {
        let [base, increment] = self.time_control?;
        TimeControl::read(&format!("{base}+{}", f64::from(increment) / 1000.0), 0.001)
    }

    /// What each side has on its clock, as the sender knows it.
    pub fn time_left(&self) -> [Duration; 2] {
        self.time_left.map(|milliseconds| Duration::from_millis(milliseconds.into()))
    }
}

/// `conclusion` as `sender` sees it.
fn ending_of(conclusion: Conclusion, sender: Side) -> Ending {
    match conclusion {
        Conclusion::Resigned(side) if side == sender => Ending::SenderResigned,
        Conclusion::Resigned(_) => Ending::ReceiverResigned,
        Conclusion::DrawAgreed => Ending::DrawAgreed,
        Conclusion::OutOfTime(side) if side == sender => Ending::SenderOutOfTime,
        Conclusion::OutOfTime(_) => Ending::ReceiverOutOfTime,
    }
}

/// The value of `option` under `rules`, as a byte: its place among the values on offer. An option that
/// offers none is a number, with 0 for no value.
fn option_code(option: &RuleOption, rules: Rules) -> u8 {
    let Some(text) = rules.get(option.name).as_ref().and_then(text_of) else { return 0 };
    match option.values().position(|value| value == text) {
        Some(place) => place as u8,
        None => text.parse().unwrap_or(0),
    }
}

/// The value of `option` that has this [`option_code`], if any has.
fn option_text(option: &RuleOption, code: u8) -> Option<String> {
    if option.offers.is_empty() {
        return Some(code.to_string());
    }
    option.values().nth(code.into()).map(String::from)
}

/// The place of each move of `game` among the legal moves of its position.
fn places_of_moves<G: Playable>(game: &History<G>) -> Vec<usize> {
    let mut places = Vec::new();
    for (position, mv) in game.positions().iter().zip(game.moves()) {
        places.extend(position.legal_moves().iter().position(|legal| legal == mv));
    }
    places
}

/// Packs small `numbers` two to a byte. A number of 15 or more is some [`CARRY`]s and then the rest.
fn packed(numbers: &[usize]) -> Vec<u8> {
    let mut halves = Vec::new();
    for &number in numbers {
        halves.extend(std::iter::repeat_n(CARRY, number / usize::from(CARRY)));
        halves.push((number % usize::from(CARRY)) as u8);
    }
    // A carry with nothing after it adds no number, so it fills a last half byte.
    halves.chunks(2).map(|pair| 16 * pair[0] + pair.get(1).unwrap_or(&CARRY)).collect()
}

/// The numbers that were [`packed`] into `bytes`.
fn unpacked(bytes: &[u8]) -> Vec<usize> {
    let mut numbers = Vec::new();
    let mut number = 0;
    for half in bytes.iter().flat_map(|byte| [byte / 16, byte % 16]) {
        number += usize::from(half);
        if half != CARRY {
            numbers.push(std::mem::take(&mut number));
        }
    }
    numbers
}
