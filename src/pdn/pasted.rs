//! Reading pasted text as a position or as games.

use super::collection::Collection;
use super::encoding::decode;
use super::lexer::{Lexer, Token};
use super::query::SoughtPosition;
use super::write::{rule_tags, tag_lines};
use crate::rules::options::{GameKind, Rules};

/// The games of `text`, which is PDN or a FEN.
///
/// Text with no tags is read under the `rules` of the game in hand, and a FEN that does not fit
/// them as the first game that it does fit.
pub fn read(text: &str, rules: Rules) -> anyhow::Result<Collection> {
    let text = decode(text.trim().as_bytes());
    let of = |text| Collection::of_text("the pasted text".into(), text);
    // The tags share the text's first line, so that a fault's line is the pasted one.
    let under = |rules| tag_lines(rule_tags(rules)).replace('\n', " ");
    let mut lexer = Lexer::new(&text);
    if std::iter::from_fn(|| lexer.next()).any(|next| matches!(next.token, Token::Tag(..))) {
        return of(text);
    } else if text.chars().nth(1) != Some(':') || text.starts_with(char::is_numeric) {
        return of(under(rules) + &text);
    }
    let (fen, _) = (text.replace('\n', " "), text.parse::<SoughtPosition>()?);
    let [four, six, eight, kalah] = GameKind::ALL.map(Rules::usual);
    let readings = [rules, eight, six, four, kalah]
        .map(|rules| of(format!("{}[FEN \"{fen}\"]\n*\n", under(rules))));
    let is_sound = |it: &Collection| it.game(1).is_ok_and(|game| game.session.is_some());
    readings.into_iter().flatten().find(is_sound).ok_or(anyhow::anyhow!("that is not a position"))
}
