//! Writing a game as PDN 3.0.

use plyboard::{Checkers, Kalah};

use super::result::result_text;
use super::tags::{CAPTURES, FORMAT, GAME_TYPES, SEATINGS, SIDES, SWITCHES};
use super::write_moves::movetext;
use crate::game::opponent::Opponent;
use crate::game::record::{Conclusion, NodeId, Record};
use crate::game::session::Session;
use crate::rules::Playable;

/// A tag's name and its value, not yet escaped.
pub type Tag = (&'static str, String);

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

/// The record as PDN, with the `extra` tags after those that any program needs.
pub fn record_pdn<G: Recordable>(record: &Record<G>, extra: Vec<Tag>) -> String {
    // A result that is none of the usual ones, such as a double forfeit, is among the record's tags.
    let is_stated = record.result().is_none() && record.tags().any(|(name, _)| name == "Result");
    let result = (!is_stated).then(|| ("Result", result_text(record.result()).to_owned()));
    let derived =
        [Vec::from_iter(result), record.position(NodeId::START).set_up_tags(), extra].concat();
    let line = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    let tags = record.tags().chain(derived.iter().map(|(name, value)| (*name, &**value)));
    tags.map(line).collect::<String>() + "\n" + &movetext(record)
}

/// The game as PDN, with all that is needed to go on playing it.
pub fn pdn<G: Recordable>(session: &Session<G>) -> String {
    let (record, settings) = (&session.record, session.settings());
    let mut tags = vec![
        ("PlyboardFormat", FORMAT.to_string()),
        ("PlyboardLevel", settings.level.to_string()),
        ("PlyboardSide", word(&SEATINGS, settings.seating)),
        ("PlyboardSeed", settings.seed.to_string()),
    ];
    tags.extend(session.is_copy().then(|| ("PlyboardCopy", word(&SWITCHES, true))));
    tags.extend(session.is_helped.then(|| ("PlyboardHelped", word(&SWITCHES, true))));
    tags.extend(session.is_ballot.then(|| ("PlyboardBallot", word(&SWITCHES, true))));
    tags.extend(match &session.opponent {
        Opponent::Level => None,
        Opponent::Weighted(weights) => Some(("PlyboardWeights", weights.to_string())),
        Opponent::Bot(_) => Some(("PlyboardBot", word(&SWITCHES, true))),
    });
    let end = record.line_end(NodeId::START);
    tags.extend(conclusion(record.conclusion(end), ["PlyboardResigned", "PlyboardDraw"]));
    if record.cursor() != end {
        let moves = record.history().moves().iter().copied();
        tags.push((
            "PlyboardLine",
            listed(record.position(NodeId::START), moves).unwrap_or("-".into()),
        ));
        let ended = record.conclusion(record.cursor());
        tags.extend(conclusion(ended, ["PlyboardLineResigned", "PlyboardLineDraw"]));
    }
    tags.extend(listed(session.position(), record.undone()).map(|moves| ("PlyboardUndone", moves)));
    record_pdn(record, tags)
}

/// The tag that says how the players ended a line, under one of these names.
fn conclusion(ended: Option<Conclusion>, [resigned, draw]: [&'static str; 2]) -> Option<Tag> {
    ended.map(|ended| match ended {
        Conclusion::Resigned(side) => (resigned, word(&SIDES, side)),
        Conclusion::DrawAgreed => (draw, "agreed".into()),
    })
}

/// `moves` with spaces between them, unless there are none. Writing a move needs only the rules,
/// which every `position` of a game has.
fn listed<G: Playable>(position: &G, moves: impl Iterator<Item = G::Move>) -> Option<String> {
    moves.map(|mv| position.write_move(mv)).reduce(|line, mv| line + " " + &mv)
}
