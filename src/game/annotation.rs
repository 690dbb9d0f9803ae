//! What people write about a move: comments and marks.

use std::fmt;
use std::ops::RangeInclusive;

use super::clock::Reading;
use crate::analysis::judgement::Judgement;
use crate::rules::Playable;
use crate::text::printable;

/// A judgement of a move or of the position after it, by its number among PDN's annotation glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u8);

/// The marks that have signs: the number, the signs with the one that is shown first, and what they
/// mean if that needs saying. As in PDN, White is the second side.
const SIGNS: [(u8, &[&str], &str); 20] = [
    (1, &["!"], ""),
    (2, &["?"], ""),
    (3, &["!!", "‼"], ""),
    (4, &["??", "⁇"], ""),
    (5, &["!?", "⁉"], ""),
    (6, &["?!", "⁈"], ""),
    (7, &["*", "□"], "the only move"),
    (8, &["*"], "the only good move"),
    (10, &["="], "the game is even"),
    (11, &["="], "the game is even and quiet"),
    (12, &["="], "the game is even and lively"),
    (13, &["unclear", "∞", "~"], ""),
    (14, &["+=", "+/=", "⩲"], "White is slightly better"),
    (15, &["=+", "=/+", "⩱"], "Black is slightly better"),
    (16, &["+/-", "±"], "White is better"),
    (17, &["-/+", "∓"], "Black is better"),
    (18, &["+-"], "White is winning"),
    (19, &["-+"], "Black is winning"),
    (20, &["+--"], "White is winning easily"),
    (21, &["--+"], "Black is winning easily"),
];

/// The marks that are shown as a word. The rest are about chess, or have no agreed meaning.
const WORDS: [(RangeInclusive<u8>, &str); 13] = [
    (9..=9, "worst"),
    (22..=23, "zugzwang"),
    (24..=29, "space"),
    (30..=35, "development"),
    (36..=39, "initiative"),
    (40..=41, "attack"),
    (42..=43, "no compensation"),
    (44..=47, "compensation"),
    (48..=53, "centre"),
    (130..=135, "counterplay"),
    (136..=139, "time trouble"),
    (140..=140, "with the idea"),
    (146..=146, "novelty"),
];

impl Mark {
    /// The only good move, which old books mark with a star.
    pub const ONLY_MOVE: Mark = Mark(7);

    /// The mark of a move that the review names: `?!` for a doubt, and `?` for a mistake.
    pub fn of<G: Playable>(note: &Judgement<G>) -> Mark {
        Mark(if note.is_doubt { 6 } else { 2 })
    }

    /// Reads a sign such as `?!` or `+-`, or a number such as `$14`.
    pub fn read(text: &str) -> Option<Mark> {
        let by_sign = SIGNS.iter().find(|(_, signs, _)| signs.contains(&text));
        by_sign.map(|row| row.0).or_else(|| text.strip_prefix('$')?.parse().ok()).map(Mark)
    }

    /// Whether it calls a move poor or very poor.
    pub fn is_reproach(self) -> bool {
        matches!(self.0, 2 | 4)
    }

    /// Whether it is one of `!` to `?!`, the signs that PDN lets a move carry.
    pub fn is_strength(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// Whether it says how the game stands.
    pub fn is_evaluation(self) -> bool {
        (10..=21).contains(&self.0)
    }

    /// The mark that says of each side what this one says of the other.
    pub fn with_sides_swapped(self) -> Mark {
        if (14..=139).contains(&self.0) { Mark(self.0 ^ 1) } else { self }
    }

    /// What its sign means, with the sides called Black and White, if that needs saying.
    pub fn meaning(self) -> Option<&'static str> {
        SIGNS.iter().find(|row| row.0 == self.0 && !row.2.is_empty()).map(|row| row.2)
    }
}

impl fmt::Display for Mark {
    /// Writes its sign or its word, or failing those its number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = SIGNS.iter().find(|row| row.0 == self.0).map(|row| row.1[0]);
        let word = WORDS.iter().find(|row| row.0.contains(&self.0)).map(|row| row.1);
        match sign.or(word) {
            Some(text) => f.write_str(text),
            None => write!(f, "${}", self.0),
        }
    }
}

/// Text that is safe to show and to put in braces: one line, with no braces of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// The comment that says `text`.
    pub fn of(text: &str) -> Comment {
        let mut comment = Comment::default();
        comment.add(text);
        comment
    }

    /// Adds `text` at the end.
    pub fn add(&mut self, text: &str) {
        for word in text.split_whitespace() {
            self.0 += if self.0.is_empty() { "" } else { " " };
            self.0 += &printable(word).replace('{', "(").replace('}', ")");
        }
    }

    /// The text, unless there is none.
    pub fn text(&self) -> Option<&str> {
        (!self.0.is_empty()).then_some(&self.0)
    }
}

/// Where a text stands in relation to its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPlace {
    /// Before the first move of a variation.
    Preface,
    /// Straight after the move.
    Comment,
    /// After the move's variations.
    Afterword,
}

/// Everything written about one move, or about the start of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// What stands before the move, as at the head of a variation.
    pub preface: Comment,
    pub marks: Vec<Mark>,
    pub comment: Comment,
    /// What stands after the move's variations.
    pub afterword: Comment,
    /// The mover's clock after the move, in a timed game.
    pub clock: Option<Reading>,
}

impl Annotation {
    /// Whether no person has written anything here.
    pub fn is_blank(&self) -> bool {
        self.marks.is_empty() && self.texts().next().is_none()
    }

    /// The text at `place`, if there is any.
    pub fn text(&self, place: TextPlace) -> Option<&str> {
        match place {
            TextPlace::Preface => self.preface.text(),
            TextPlace::Comment => self.comment.text(),
            TextPlace::Afterword => self.afterword.text(),
        }
    }

    /// Replaces the text at `place`.
    pub fn set_text(&mut self, place: TextPlace, text: Comment) {
        match place {
            TextPlace::Preface => self.preface = text,
            TextPlace::Comment => self.comment = text,
            TextPlace::Afterword => self.afterword = text,
        }
    }

    /// The place of the old text that a person means, when they ask to edit or remove the one at
    /// `place`. All three are shown as comments, so a missing comment stands for either other text.
    pub fn meant_place(&self, place: TextPlace) -> TextPlace {
        if place != TextPlace::Comment {
            return place;
        }
        let places = [TextPlace::Comment, TextPlace::Preface, TextPlace::Afterword];
        places.into_iter().find(|&other| self.text(other).is_some()).unwrap_or(place)
    }

    /// Adds `mark`. A move has one strength and one evaluation, so a new one replaces the old.
    pub fn add_mark(&mut self, mark: Mark) {
        let is_replaced = |old: Mark| {
            old == mark
                || (old.is_strength() && mark.is_strength())
                || (old.is_evaluation() && mark.is_evaluation())
        };
        self.marks.retain(|&old| !is_replaced(old));
        if mark.is_strength() {
            self.marks.insert(0, mark);
        } else {
            self.marks.push(mark);
        }
    }

    /// The preface, the comment and the afterword, as far as there are any.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.preface, &self.comment, &self.afterword].into_iter().filter_map(Comment::text)
    }
}

/// `marks` as they follow a move, such as `! +=`. Only a first strength is joined to the move, and
/// `spelt` gives the text of each other mark.
pub fn after_move(marks: &[Mark], spelt: impl Fn(&Mark) -> String) -> String {
    let text = |(index, mark): (usize, &Mark)| match index {
        0 if mark.is_strength() => mark.to_string(),
        _ => format!(" {}", spelt(mark)),
    };
    marks.iter().enumerate().map(text).collect()
}
