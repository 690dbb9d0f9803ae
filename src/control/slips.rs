//! A friendly answer to a line that is neither a move nor a command.

use super::word::Word;
use crate::game::refusal::Refusal;
use crate::game::settings::Pairing;
use crate::rules::options::GameKind;
use crate::text::clipped;

/// The refusal of `line`, with a guess at what was meant among the words on `offer`.
pub(super) fn not_understood(line: &str, offered: &[Word]) -> Refusal {
    let lower = clipped(line, 80).to_lowercase();
    let typed: Vec<&str> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()).collect();
    let advice = advice(&lower, &typed, offered);
    if typed.len() > 1 {
        Refusal(format!("Sorry, I only know moves and commands. {advice}"))
    } else {
        Refusal(format!("\"{}\" is not a move or a command. {advice}", clipped(line, 16)))
    }
}

/// What to suggest to someone whose `line`, in lower case, had these `typed` words in it.
fn advice(line: &str, typed: &[&str], offered: &[Word]) -> String {
    let level = typed.iter().find_map(|word| word.parse::<Pairing>().ok());
    if let Some(level) = level
        && offered.contains(&Word::Level)
    {
        return format!("Did you mean level {level}?");
    }
    let is_named = |game: &GameKind| line.contains(&game.short_name().to_lowercase());
    if typed.contains(&"ladder") {
        "Did you mean strength?".into()
    } else if typed.contains(&"daily") {
        "Did you mean puzzle daily?".into()
    } else if typed.contains(&"clock") {
        "Type new, and find the clock under More.".into()
    } else if GameKind::ALL.iter().any(is_named) {
        "Type new for another game.".into()
    } else if let Some(word) = nearest(typed, offered).or(nearest(typed, &Word::COMMONEST)) {
        format!("Did you mean {}?", word.text())
    } else {
        "Type help to see the commands.".into()
    }
}

/// The word on offer that a sentence holds, or that one `typed` word is a slip for.
///
/// The distance between two words is the fewest edits that turn one into the other, where swapping
/// two letters is one edit, as it is one slip. The words are few and short, so all w of them are
/// tried: O(w n) time and O(n) space for n typed letters.
fn nearest(typed: &[&str], offered: &[Word]) -> Option<Word> {
    let [typed] = typed else {
        return offered.iter().copied().find(|word| typed.contains(&word.text()));
    };
    let distance = |word: &Word| {
        if word.text().starts_with(typed) { 1 } else { strsim::osa_distance(typed, word.text()) }
    };
    let most_slips = if typed.len() > 5 { 2 } else { 1 };
    offered.iter().copied().min_by_key(distance).filter(|word| distance(word) <= most_slips)
}
