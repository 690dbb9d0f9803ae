//! The moves, words and arguments that half-typed text could be the start of.

use plyboard::Level;

use super::suggestion::{OnEnter, Suggestion};
use crate::control::mode::Mode;
use crate::control::word::{Effect, Word};
use crate::preferences::theme::Theme;
use crate::puzzle::problem::Kind;
use crate::storage::typed_name;

/// The arguments that are suggested for `mark`. The last of them removes the marks.
const MARKS: [&str; 12] = ["!", "?", "!!", "??", "!?", "?!", "=", "+=", "=+", "+-", "-+", "-"];

/// The legal `moves` and then the `words` that start with the `typed` text. One that is the whole of
/// that text comes first.
///
/// There are only a few dozen of them, so all are scanned: O(n) time and space.
pub fn moves_and_words(
    typed: &str,
    moves: Vec<String>,
    words: &[Word],
    mode: Mode,
) -> Vec<Suggestion> {
    let typed = typed.trim().to_lowercase();
    let mut suggestions = Vec::new();
    for mv in moves {
        if is_start_of_move(&typed, &mv) {
            let name = mv.clone();
            let on_enter = OnEnter::Completes;
            suggestions.push(Suggestion { line: mv, name, help: String::new(), on_enter });
        }
    }
    for &word in words {
        if word.text().starts_with(&typed) {
            suggestions.push(word_suggestion(word, &typed, mode));
        }
    }
    let is_whole_text = |suggestion: &Suggestion| suggestion.line.eq_ignore_ascii_case(&typed);
    if let Some(index) = suggestions.iter().position(is_whole_text) {
        let whole = suggestions.remove(index);
        suggestions.insert(0, whole);
    }
    suggestions
}

/// Whether `typed` is the start of the move `mv`. Its squares may have any sign between them, or none.
fn is_start_of_move(typed: &str, mv: &str) -> bool {
    let with_dashes = |text: &str| text.to_lowercase().replace(['x', ':', ' '], "-");
    let typed = with_dashes(typed);
    let mv = with_dashes(mv);
    mv.starts_with(&typed) || mv.replace('-', "").starts_with(&typed)
}

/// The suggestion of `word`, which starts with `typed`. Enter runs it at once only if that is safe: the
/// word only shows something, or it is one of the commonest and just its initial has been typed.
fn word_suggestion(word: Word, typed: &str, mode: Mode) -> Suggestion {
    let is_initial = typed.len() == 1 && Word::COMMONEST.contains(&word);
    let is_safe = is_initial || word.effect() == Effect::Shows;
    let on_enter = if is_safe { OnEnter::Runs } else { OnEnter::Completes };
    Suggestion { on_enter, ..Suggestion::of(word, word.help(mode)) }
}

/// The arguments of `word` that start with the `typed` text. `last_file` is the file that the player
/// last saved to, if there is one.
pub fn arguments(word: Word, typed: &str, last_file: Option<&str>) -> Vec<Suggestion> {
    let on_enter = argument_on_enter(word, typed);
    let mut suggestions = Vec::new();
    for name in argument_names(word, typed, last_file) {
        if name.starts_with(typed) {
            let line = format!("{} {name}", word.text());
            let help = Theme::named(&name).map_or("", |theme| theme.about).into();
            suggestions.push(Suggestion { line, name, help, on_enter });
        }
    }
    suggestions
}

/// The arguments that `word` can take. Which files are among them depends on what has been `typed`.
fn argument_names(word: Word, typed: &str, last_file: Option<&str>) -> Vec<String> {
    let mut names = Vec::new();
    match word {
        Word::Level => {
            names.extend(Level::NAMED.map(|level| level.to_string()));
            names.push("auto".into());
        }
        Word::Strength => {
            names.push("auto".into());
            names.extend((1..=Level::STRENGTHS).map(|strength| strength.to_string()));
        }
        Word::Puzzle => {
            names.push("daily".into());
            names.extend(Kind::ALL.map(|kind| kind.to_string()));
        }
        Word::Theme => names.extend(Theme::ALL.map(|theme| theme.name.to_owned())),
        Word::Mark => names.extend(MARKS.map(String::from)),
        Word::Save if typed.is_empty() => names.push(last_file.unwrap_or("game.pdn").into()),
        Word::Diagram if typed.is_empty() => names.push("position.svg".into()),
        Word::Save | Word::Diagram => names.extend(typed_name::completions(typed)),
        _ => {}
    }
    names
}

/// What Enter does with the first suggested argument of `word`, once this much has been `typed`.
fn argument_on_enter(word: Word, typed: &str) -> OnEnter {
    let runs = match word {
        // The start of a name is enough to choose it from a fixed list.
        Word::Level | Word::Puzzle | Word::Strength | Word::Theme => !typed.is_empty(),
        // One mark may be the start of another.
        Word::Mark => false,
        // A file's name that has been typed may be a new one.
        _ => typed.is_empty(),
    };
    if runs { OnEnter::Runs } else { OnEnter::Ignores }
}
