//! Words to look for in a game's tags, such as `smith 1994` or `white:smith winner:smith`.

use plyboard::{Outcome, Side};
use unicode_normalization::UnicodeNormalization;

use crate::game::date::Date;
use crate::game::result_text::outcome;
use crate::pdn::replay::ReadGame;
use crate::text::is_dash;

/// The characters that people and word processors use for an apostrophe.
const APOSTROPHES: [char; 8] = ['\'', '’', '‘', '‛', 'ʼ', 'ʻ', '´', '`'];

/// Rewrites `text` so that spellings which a reader takes for the same are the same: in lower case,
/// without accents, and with one kind of apostrophe and of dash.
pub(super) fn folded(text: &str) -> String {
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

/// What words are looked for in: the names and values of one game's tags, which have been [`folded`].
#[derive(Default)]
pub struct Searchable(Vec<(String, String)>);

impl Searchable {
    /// The `tags` of a game with this `result`, whose first and second players have the tags `colours`.
    /// It gains the tags `player`, `winner` and `loser`, and the usual spellings of its date and result.
    pub fn of(tags: &[(String, String)], colours: [&str; 2], result: &str) -> Searchable {
        let mut searchable = Searchable::default();
        for (name, value) in tags {
            // A FEN would match almost any number, and the list of games does not show it.
            if !name.eq_ignore_ascii_case("FEN") {
                searchable.add(name, value);
            }
            if name.eq_ignore_ascii_case("Date") {
                let usual = Date::as_far_as_known(value).shown().unwrap_or_default();
                searchable.add(name, &usual.replace('.', "-"));
                searchable.add(name, &usual);
            }
            for (side, colour) in Side::BOTH.into_iter().zip(colours) {
                if name.eq_ignore_ascii_case(colour) {
                    searchable.add_player(value, side, outcome(result));
                }
            }
        }
        searchable.add("result", result);
        if outcome(result) == Some(Outcome::Draw) {
            searchable.add("result", "drawn");
        }
        searchable
    }

    /// The tags of a `game` that has been read.
    pub fn of_game(game: &ReadGame) -> Searchable {
        Searchable::of(&game.tags, game.colours, game.result)
    }

    /// Adds a tag with this `name` and `value`.
    pub fn add(&mut self, name: &str, value: &str) {
        self.0.push((name.to_lowercase(), folded(value)));
    }

    /// Whether there is a tag with this `name`, which is in lower case.
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(other, _)| other == name)
    }

    /// Adds the tags of the player with this `name`, who had `side` in a game with this `outcome`.
    fn add_player(&mut self, name: &str, side: Side, outcome: Option<Outcome>) {
        self.add("player", name);
        if let Some(Outcome::Win(winner)) = outcome {
            self.add(if winner == side { "winner" } else { "loser" }, name);
        }
    }
}

/// Words that must all occur in a game's tags. Letter case and accents make no difference.
///
/// A word such as `white:smith` is looked for in that tag alone. Double quotes make one word of several.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    /// Splits `text` into the words to look for.
    pub fn of(text: &str) -> Words {
        let mut words = Vec::new();
        let mut word = String::new();
        let mut is_quoted = false;
        for character in folded(text).chars() {
            if matches!(character, '"' | '“' | '”') {
                is_quoted = !is_quoted;
            } else if !character.is_whitespace() || is_quoted {
                word.push(character);
            } else if !word.ends_with(':') {
                // A space after a colon is passed over, so `white: smith` is one word.
                words.push(std::mem::take(&mut word));
            }
        }
        words.push(word);
        words.retain(|word| !word.is_empty());
        Words(words)
    }

    /// Whether there is no word to look for, so that every game fits.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of the tags that these words ask for.
    pub(super) fn tag_names(&self) -> Vec<&str> {
        self.0.iter().filter_map(|word| word.split_once(':')).map(|(name, _)| name).collect()
    }

    /// Whether every word is in `tags`.
    ///
    /// Tags are short, so a substring search for each word will do: O(w n) time and O(1) space for w
    /// words and n bytes.
    pub fn are_in(&self, tags: &Searchable) -> bool {
        self.0.iter().all(|word| tags.0.iter().any(|(name, value)| is_in_tag(word, name, value)))
    }
}

/// Whether `word` is found in the tag with this `name` and `value`.
fn is_in_tag(word: &str, name: &str, value: &str) -> bool {
    let Some((before_colon, after_colon)) = word.split_once(':') else {
        return value.contains(word);
    };
    if before_colon == name {
        return value.contains(after_colon);
    }
    // A value may have a colon of its own, as in `10:30` or `Round 2: final`.
    value.contains(word) || value.contains(&format!("{before_colon}: {after_colon}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{BLACK_FIRST, WHITE_FIRST};

    fn finds(words: &str, value: &str) -> bool {
        Words::of(words).are_in(&Searchable::of(
            &[("Event".into(), value.into())],
            BLACK_FIRST,
            "*",
        ))
    }

    fn game(colours: [&str; 2], result: &str) -> Searchable {
        let tags = [("Black", "Van der Berg"), ("White", "Tinsley, M."), ("Date", "1994.08.15")];
        Searchable::of(&tags.map(|(name, value)| (name.into(), value.into())), colours, result)
    }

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
            assert!(finds(one, other), "{one}");
            assert!(finds(other, one), "{other}");
        }
    }

    #[test]
    fn other_letters_stay_apart() {
        assert!(!finds("parez", "Pérez"));
        assert!(!finds("李", "Lisa 黎"));
    }

    #[test]
    fn a_word_with_a_tag_looks_in_that_tag_alone() {
        let won_by_white = game(BLACK_FIRST, "0-1");
        for words in [
            "White:tinsley result:0-1 date:1994",
            "white: tinsley",
            "winner:tinsley loser:berg player:berg",
            "black:\"van der\" date:1994-08",
        ] {
            assert!(Words::of(words).are_in(&won_by_white), "{words}");
        }
        for words in ["black:tinsley", "loser:tinsley", "black:\"der van\"", "site:1994", "white"] {
            assert!(!Words::of(words).are_in(&won_by_white), "{words}");
        }
    }

    #[test]
    fn the_winner_goes_by_who_moves_first() {
        assert!(Words::of("winner:berg").are_in(&game(WHITE_FIRST, "0-1")));
        let drawn = game(BLACK_FIRST, "1/2-1/2");
        assert!(Words::of("result:draw").are_in(&drawn));
        assert!(!Words::of("winner:").are_in(&drawn));
    }

    #[test]
    fn a_colon_in_a_value_is_still_found() {
        assert!(finds("10:30", "Round at 10:30"));
        assert!(finds("open: final", "Scottish Open: Final"));
    }
}
