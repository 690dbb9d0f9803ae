//! Reading pasted text as a position or as games.

use anyhow::bail;
use plyboard::BoardSize;

use super::collection::Collection;
use super::encoding::decode;
use super::find::SoughtPosition;
use super::lexer::Lexer;
use super::token::Token;
use super::write::{rule_tags, tag_lines};
use crate::rules::options::{GameKind, Rules};

/// The games of `text`, which is PDN or a FEN. Text with no tags is read under `rules`, which are
/// those of the game in hand. A game whose tags name no rules is on 8x8, and has that board's house rules
/// if the game in hand does.
pub fn read(text: &str, rules: Rules) -> anyhow::Result<Collection> {
    let text = decode(text.trim().as_bytes());
    if has_tags(&text) {
        let mut games = collection(text)?;
        if rules.kind() == GameKind::Checkers(BoardSize::Eight) && rules.has_house_rules() {
            games.assumed_rules = rule_tags(rules);
        }
        Ok(games)
    } else if is_fen(&text) {
        read_fen(&text, rules)
    } else {
        collection(tags_in_one_line(rules) + &text)
    }
}

/// Whether there is a tag anywhere in `text`.
fn has_tags(text: &str) -> bool {
    Lexer::new(text).any(|lexeme| matches!(lexeme.token, Token::Tag(..)))
}

/// Whether `text` starts as a FEN does, with the letter of a side and a colon.
fn is_fen(text: &str) -> bool {
    text.chars().nth(1) == Some(':') && !text.starts_with(char::is_numeric)
}

/// A game with no moves that starts from the FEN `text`. It is under `rules` if the FEN fits them, and
/// else under the usual rules of the largest board that the FEN fits.
fn read_fen(text: &str, rules: Rules) -> anyhow::Result<Collection> {
    // If the text is a position of no game, this says what is wrong with it.
    text.parse::<SoughtPosition>()?;
    let fen = text.replace('\n', " ");
    let largest_first = GameKind::ALL.into_iter().rev().map(Rules::usual);
    for rules in std::iter::once(rules).chain(largest_first) {
        let pdn = format!("{}[FEN \"{fen}\"]\n*\n", tags_in_one_line(rules));
        if let Ok(games) = collection(pdn)
            && games.game(1).is_ok_and(|game| game.session.is_some())
        {
            return Ok(games);
        }
    }
    bail!("that is not a position")
}

/// The tags of `rules` with no line break. Put before a pasted text, they leave its lines numbered as
/// they were, so that an error names the right line.
fn tags_in_one_line(rules: Rules) -> String {
    tag_lines(rule_tags(rules)).replace('\n', " ")
}

/// The games of `pdn`, named as pasted text.
fn collection(pdn: String) -> anyhow::Result<Collection> {
    Collection::of_text("the pasted text".into(), pdn)
}
