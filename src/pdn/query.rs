//! What to look for in a collection: words in a game's tags, and a position that it reaches.

use std::str::FromStr;

use plyboard::SetupError;
use unicode_normalization::UnicodeNormalization;

use super::tag_lexer::unescaped;
use super::tags::Tags;
use crate::game::record::{NodeId, Record};
use crate::game::session::AnySession;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};
use crate::text::is_dash;

/// The characters that people and word processors use for an apostrophe.
const APOSTROPHES: [char; 8] = ['\'', '’', '‘', '‛', 'ʼ', 'ʻ', '´', '`'];

/// Rewrites `text` so that spellings which a reader takes for the same are the same: in lower case,
/// without accents, and with one kind of apostrophe and of dash.
pub fn folded(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // Decomposing turns a letter such as é into e and a separate accent, however it was encoded.
    for c in text.replace(APOSTROPHES, "'").nfkd().flat_map(char::to_lowercase) {
        match c {
            // These are the separate accents.
            '\u{300}'..='\u{36f}' => {}
            // These Latin letters, such as ø, ł and ß, do not decompose.
            'À'..='ɏ' => plain += deunicode::deunicode_char(c).unwrap_or_default(),
            // Greek has a second small sigma, for the end of a word.
            'ς' => plain.push('σ'),
            _ if is_dash(c) => plain.push('-'),
            _ => plain.push(c),
        }
    }
    plain
}

/// Words that must all occur in a game's tags. Letter case and accents make no difference.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    /// Splits `text` into the words to look for.
    pub fn of(text: &str) -> Words {
        Words(folded(text).split_whitespace().map(String::from).collect())
    }

    /// The values of `tags` in the form that [`are_in`](Self::are_in) searches.
    pub(super) fn searchable(tags: &Tags) -> String {
        // A FEN would match almost any number, and the list of games does not show it.
        let described = tags.0.iter().filter(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
        described.map(|tag| folded(&unescaped(tag.raw)) + "\n").collect()
    }

    /// Whether every word is in `text`, which has been [`folded`].
    ///
    /// Tags are short, so a substring search for each word will do: O(w n) time and O(1) space for w
    /// words and n bytes.
    pub fn are_in(&self, text: &str) -> bool {
        self.0.iter().all(|word| text.contains(word))
    }
}

/// A position of one of the games, as text. Which board it is on depends on the game that is searched.
#[derive(Clone, Debug)]
pub struct SoughtPosition {
    fen: String,
    /// The move that has to be played in the position, unless any move will do.
    pub then: Option<String>,
}

impl FromStr for SoughtPosition {
    type Err = SetupError;

    /// Accepts the FEN of any game on offer. If no game can read it, the error is that of the game that
    /// it resembles, or else of the largest board of the default game.
    fn from_str(fen: &str) -> Result<SoughtPosition, SetupError> {
        let resembles = |kind: &GameKind| each_game!(Rules::usual(*kind).start(), start => start.resembles_position(fen));
        let is_readable = GameKind::ALL.into_iter().any(|kind| check_fen(kind, fen).is_ok());
        if !is_readable {
            let meant = GameKind::ALL.into_iter().find(resembles).unwrap_or(GameKind::DEFAULT);
            let boards = meant.game().boards;
            check_fen(boards[boards.len() - 1].kind, fen)?;
        }
        Ok(SoughtPosition { fen: fen.into(), then: None })
    }
}

/// Fails unless `fen` is a position of the game and the board `kind`.
fn check_fen(kind: GameKind, fen: &str) -> Result<(), SetupError> {
    each_game!(Rules::usual(kind).start(), start => {
        start.read_leniently(fen)?;
    });
    Ok(())
}

impl SoughtPosition {
    /// Seeks `position`, whatever move is played in it.
    pub fn of<G: Playable>(position: &G) -> SoughtPosition {
        SoughtPosition { fen: position.to_string(), then: None }
    }

    /// Seeks `position` where the move `text` is played in it. With an empty `text` any move will do.
    pub fn before<G: Playable>(position: &G, text: &str) -> anyhow::Result<SoughtPosition> {
        let mut sought = SoughtPosition::of(position);
        if !text.is_empty() {
            let mv = position.parse_move(text)?;
            sought.then = Some(position.write_move(mv));
        }
        Ok(sought)
    }

    /// The node at which the main line of a game first reaches this position, with the same side to
    /// move. There is none if the wrong move is played there.
    pub fn first_visit(&self, session: &AnySession) -> Option<NodeId> {
        each_game!(session, session => self.find(session.record()))
    }

    /// Finds the first node of the main line of `record` that has this position, whatever its move
    /// counts, unless the wrong move follows it.
    ///
    /// Each game is asked only once, so its line is scanned: O(n) time and O(1) space for n moves.
    fn find<G: Playable>(&self, record: &Record<G>) -> Option<NodeId> {
        let (sought, _warning) = record.start().read_leniently(&self.fen).ok()?;
        let sought = sought.restarted();
        let node =
            record.line(NodeId::START).find(|&node| record.position(node).restarted() == sought)?;
        let Some(wanted) = &self.then else {
            return Some(node);
        };
        let next = *record.children(node).first()?;
        let (_, played) = record.played(next)?;
        if sought.write_move(played) == *wanted { Some(node) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_that_read_the_same_find_each_other() {
        for (one, other) in [
            ("Pérez", "PEREZ"),
            ("Pe\u{301}rez", "pérez"),
            ("O’Brien", "o'brien"),
            ("O´Brien", "O`Brien"),
            ("Søren Łoś Weiß", "soren los weiss"),
            ("Пётр", "ПЕТР"),
            ("ΝΙΚΟΣ", "Νίκος"),
            ("Smith–Jones", "smith-jones"),
        ] {
            assert!(Words::of(one).are_in(&folded(other)), "{one}");
            assert!(Words::of(other).are_in(&folded(one)), "{other}");
        }
    }

    #[test]
    fn other_letters_stay_apart() {
        assert!(!Words::of("parez").are_in(&folded("Pérez")));
        assert!(!Words::of("李").are_in(&folded("Lisa 黎")));
    }
}
