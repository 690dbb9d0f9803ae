//! Writing a game as PDN 3.0.

use plyboard::{Checkers, Kalah, Side};

use super::replay::score_of;
use super::tags::{CAPTURES, FORMAT, GAME_TYPES, SEATINGS, SIDES, SWITCHES};
use crate::play::games::Playable;
use crate::play::session::Session;
use crate::play::turns::{rounds, written};

/// A tag's name and its value, not yet escaped.
type Tag = (&'static str, String);

/// A game whose rules and starting position can be written as tags.
pub trait Recordable: Playable {
    /// The tags from which this starting position is read back.
    fn set_up_tags(&self) -> Vec<Tag>;
}

impl Recordable for Checkers {
    /// The board, a FEN unless this is the usual start, and the rule options.
    fn set_up_tags(&self) -> Vec<Tag> {
        let rules = self.rules();
        let mut tags = vec![("GameType", word(&GAME_TYPES, rules.size()))];
        tags.extend((*self != self.fresh()).then(|| ("FEN", self.to_string())));
        tags.push(("PlyboardCaptures", word(&CAPTURES, rules.captures())));
        tags.extend(rules.move_limit().map(|moves| ("PlyboardMoveLimit", moves.to_string())));
        tags
    }
}

impl Recordable for Kalah {
    /// PDN has no type for Kalah, so a tag of our own names the game.
    fn set_up_tags(&self) -> Vec<Tag> {
        vec![
            ("PlyboardGame", "kalah".into()),
            ("FEN", self.to_string()),
            ("PlyboardEmptyCapture", word(&SWITCHES, self.empty_capture())),
        ]
    }
}

/// The word for `value` among `choices`.
fn word<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    choices.iter().find(|(choice, _)| *choice == value).map_or("", |(_, word)| word).into()
}

/// The whole game as PDN. `date` is in the form `2026.12.25`.
pub fn pdn<G: Recordable>(session: &Session<G>, date: &str) -> String {
    let (start, settings) = (session.history.positions()[0], session.settings);
    let player = |side| {
        if session.is_human(side) {
            "Player".into()
        } else {
            format!("plyboard {}", settings.level)
        }
    };
    let mut tags = vec![
        ("Event", session.event.clone().unwrap_or_else(|| start.title())),
        ("Date", date.into()),
        ("Black", player(Side::First)),
        ("White", player(Side::Second)),
        ("Result", score_of(session.outcome()).into()),
        ("PlyboardFormat", FORMAT.to_string()),
    ];
    tags.extend(start.set_up_tags());
    tags.push(("PlyboardLevel", settings.level.to_string()));
    tags.push(("PlyboardSide", word(&SEATINGS, settings.seating)));
    tags.push(("PlyboardSeed", settings.seed.to_string()));
    tags.extend(session.resigned.map(|side| ("PlyboardResigned", word(&SIDES, side))));
    tags.extend((!session.undone.is_empty()).then(|| ("PlyboardUndone", undone_moves(session))));

    let line = |(name, value): Tag| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    tags.into_iter().map(line).collect::<String>() + "\n" + &movetext(session)
}

/// The moves that redo would play, in order.
fn undone_moves<G: Playable>(session: &Session<G>) -> String {
    let mut position = *session.position();
    let write = |&mv: &G::Move| {
        let text = position.write_move(mv);
        position = position.play(mv);
        text
    };
    session.undone.iter().rev().map(write).collect::<Vec<_>>().join(" ")
}

/// The numbered moves and the closing `*`, in lines of under 80 characters.
fn movetext<G: Playable>(session: &Session<G>) -> String {
    const WIDTH: usize = 79;
    let round = |([first, second], number): (crate::play::turns::Round, usize)| {
        let dots = if first.is_empty() { "..." } else { "." };
        // PDN writes algebraic squares in lower case.
        format!(
            "{number}{dots} {}",
            written(&session.history, first.start..second.end).to_lowercase()
        )
    };
    let (mut text, mut column) = (String::new(), 0);
    for item in rounds(&session.history).into_iter().zip(1..).map(round).chain(["*".into()]) {
        if column > 0 {
            let fits = column + 1 + item.len() <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        column += item.len();
        text += &item;
    }
    text + "\n"
}
