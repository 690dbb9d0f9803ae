//! What people write about a move: comments and marks.

use std::fmt;
use std::ops::RangeInclusive;

use super::clock::Reading;
pub use super::comment::Comment;
use crate::analysis::judgement::Judgement;
use crate::rules::Playable;

/// A judgement of a move or of the position after it, such as `!` or `+-`. It holds the number that
/// PDN, the file format of games, gives to that judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u8);

/// How a mark is written with symbols.
struct Sign {
    number: u8,
    /// All the spellings that are read. The first is the one that is shown.
    spellings: &'static [&'static str],
    /// What the sign means, if a player may not know that.
    meaning: Option<&'static str>,
}

/// The marks that have signs. As in PDN, Black is the first side and White the second.
#[rustfmt::skip]
const SIGNS: [Sign; 21] = [
    Sign { number: 1, spellings: &["!"], meaning: None },
    Sign { number: 2, spellings: &["?"], meaning: None },
    Sign { number: 3, spellings: &["!!", "‼"], meaning: None },
    Sign { number: 4, spellings: &["??", "⁇"], meaning: None },
    Sign { number: 5, spellings: &["!?", "⁉"], meaning: None },
    Sign { number: 6, spellings: &["?!", "⁈"], meaning: None },
    Sign { number: 7, spellings: &["*", "□"], meaning: Some("the only move") },
    Sign { number: 8, spellings: &["*"], meaning: Some("the only good move") },
    Sign { number: 10, spellings: &["="], meaning: Some("the game is even") },
    Sign { number: 11, spellings: &["="], meaning: Some("the game is even and quiet") },
    Sign { number: 12, spellings: &["="], meaning: Some("the game is even and lively") },
    Sign { number: 13, spellings: &["unclear", "∞", "~"], meaning: None },
    Sign { number: 14, spellings: &["+=", "+/=", "⩲"], meaning: Some("White is slightly better") },
    Sign { number: 15, spellings: &["=+", "=/+", "⩱"], meaning: Some("Black is slightly better") },
    Sign { number: 16, spellings: &["+/-", "±"], meaning: Some("White is better") },
    Sign { number: 17, spellings: &["-/+", "∓"], meaning: Some("Black is better") },
    Sign { number: 18, spellings: &["+-"], meaning: Some("White is winning") },
    Sign { number: 19, spellings: &["-+"], meaning: Some("Black is winning") },
    Sign { number: 20, spellings: &["+--"], meaning: Some("White is winning easily") },
    Sign { number: 21, spellings: &["--+"], meaning: Some("Black is winning easily") },
    Sign { number: 220, spellings: &["diagram"], meaning: Some("a printed page shows this position") },
];

/// The numbers of the marks that are shown as a word. Marks with neither a sign nor a word are about
/// chess, or have no agreed meaning.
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

    /// The mark that asks for a diagram after its move on a printed page.
    pub const DIAGRAM: Mark = Mark(220);

    /// `?`, for a poor move.
    const POOR: Mark = Mark(2);
    /// `??`, for a very poor move.
    const VERY_POOR: Mark = Mark(4);
    /// `?!`, for a doubtful move.
    const DOUBTFUL: Mark = Mark(6);

    /// The mark for a move that the review points out: `?!` for a doubt, and `?` for a mistake.
    pub fn of<G: Playable>(judgement: &Judgement<G>) -> Mark {
        if judgement.is_doubt() { Mark::DOUBTFUL } else { Mark::POOR }
    }

    /// Reads a mark from a sign such as `?!` or `+-`, or from a number such as `$14`.
    pub fn read(text: &str) -> Option<Mark> {
        if let Some(sign) = SIGNS.iter().find(|sign| sign.spellings.contains(&text)) {
            return Some(Mark(sign.number));
        }
        let number = text.strip_prefix('$')?.parse().ok()?;
        Some(Mark(number))
    }

    /// Whether this mark calls a move poor or very poor.
    pub fn is_reproach(self) -> bool {
        self == Mark::POOR || self == Mark::VERY_POOR
    }

    /// Whether this mark warns against a move, as poor or as doubtful.
    pub fn is_warning(self) -> bool {
        self.is_reproach() || self == Mark::DOUBTFUL
    }

    /// Whether this mark says how strong a move is: `!`, `?`, `!!`, `??`, `!?` or `?!`.
    pub fn is_strength(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// Whether this mark says who is ahead, as `=` and `+-` do.
    pub fn is_evaluation(self) -> bool {
        (10..=21).contains(&self.0)
    }

    /// The mark that says of each side what this one says of the other.
    pub fn with_sides_swapped(self) -> Mark {
        // These marks come in pairs: an even number for White, and the next number for Black.
        let is_about_a_side = (14..=139).contains(&self.0);
        if !is_about_a_side {
            self
        } else if self.0.is_multiple_of(2) {
            Mark(self.0 + 1)
        } else {
            Mark(self.0 - 1)
        }
    }

    /// What this mark's sign means, if a player may not know that. The sides are called Black and White.
    pub fn meaning(self) -> Option<&'static str> {
        self.sign()?.meaning
    }

    /// This mark's sign, if it has one.
    fn sign(self) -> Option<&'static Sign> {
        SIGNS.iter().find(|sign| sign.number == self.0)
    }
}

impl fmt::Display for Mark {
    /// Writes the mark's sign or its word. A mark with neither is written as its number, such as `$200`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sign) = self.sign() {
            return f.write_str(sign.spellings[0]);
        }
        match WORDS.iter().find(|(numbers, _)| numbers.contains(&self.0)) {
            Some((_, word)) => f.write_str(word),
            None => write!(f, "${}", self.0),
        }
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
    /// Whether this annotation has no mark, no text and no command. It may still have a clock.
    pub fn is_blank(&self) -> bool {
        let comments = [&self.preface, &self.comment, &self.afterword];
        self.marks.is_empty() && comments.into_iter().all(Comment::is_empty)
    }

    /// The text at `place`, if there is any.
    pub fn text(&self, place: TextPlace) -> Option<&str> {
        match place {
            TextPlace::Preface => self.preface.text(),
            TextPlace::Comment => self.comment.text(),
            TextPlace::Afterword => self.afterword.text(),
        }
    }

    /// Replaces the text at `place`. The commands of other programs that are there stay.
    pub fn set_text(&mut self, place: TextPlace, text: Comment) {
        match place {
            TextPlace::Preface => self.preface.rewrite(text),
            TextPlace::Comment => self.comment.rewrite(text),
            TextPlace::Afterword => self.afterword.rewrite(text),
        }
    }

    /// Which text a person means when they ask to edit or remove the one at `place`.
    ///
    /// All three texts are shown as comments. So if there is no comment, "the comment" means the
    /// preface, or else the afterword.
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

    /// The preface, the comment and the afterword, in that order. Empty ones are left out.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.preface, &self.comment, &self.afterword].into_iter().filter_map(Comment::text)
    }
}

/// The text of `marks` as it follows a move, such as `! +=`.
///
/// If the first mark is a strength, its sign is joined to the move. Every other mark is written by
/// `spell`, after a space.
pub fn after_move(marks: &[Mark], spell: impl Fn(&Mark) -> String) -> String {
    let mut text = String::new();
    for (index, mark) in marks.iter().enumerate() {
        if index == 0 && mark.is_strength() {
            text += &mark.to_string();
        } else {
            text.push(' ');
            text += &spell(mark);
        }
    }
    text
}
