//! Reading pasted text as a position or as games.

use std::path::Path;

use super::collection::Collection;
use super::query::Position;
use super::tags::GAME_TYPES;
use super::write::Tag;
use crate::storage::file::decode;

/// The games of `text`, which is PDN or a FEN; `None` if it is a single word, such as a move.
///
/// Text with no tags is read under the `rules` of the game in hand, and a FEN that does not fit
/// them as the first game that it does fit.
pub fn read(text: &str, rules: &[Tag]) -> Option<anyhow::Result<Collection>> {
    let text = decode(text.trim().as_bytes());
    let of = |text| Collection::of_text(Path::new("the pasted text"), text);
    let rules = rules.iter().filter(|(name, _)| *name != "FEN");
    let own: String = rules.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    if text.contains('[') {
        return Some(of(text));
    } else if text.chars().nth(1) != Some(':') || text.starts_with(char::is_numeric) {
        return text.contains(char::is_whitespace).then(|| of(own + &text));
    } else if let Err(why) = text.parse::<Position>() {
        return Some(Err(why.into()));
    }
    let boards = GAME_TYPES.iter().map(|(_, name)| format!("[GameType \"{name}\"]\n"));
    let all = [own].into_iter().chain(boards).chain(["[PlyboardGame \"kalah\"]\n".into()]);
    let fen = text.replace('\n', " ");
    let mut readings = all.filter_map(|tags| of(format!("{tags}[FEN \"{fen}\"]\n*\n")).ok());
    readings.find(|it| it.game(1).is_ok_and(|game| game.session.is_some())).map(Ok)
}
