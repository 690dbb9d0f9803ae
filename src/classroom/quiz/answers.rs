//! Reading a student's answers to a quiz, in the many ways that they may be typed.

use plyboard::Bound;

use crate::text::is_dash;

/// The characters besides spaces that may stand between α and β in an answer.
const PUNCTUATION: &str = ",;=<>≤≥()[]";
/// The words that may label α and β in an answer.
const LABELS: [&str; 7] = ["a", "b", "α", "β", "alpha", "beta", "and"];

/// Why an answer can be marked neither right nor wrong.
#[derive(Debug, thiserror::Error)]
pub enum NotAnAnswer {
    #[error("Answer yes or no.")]
    YesOrNo,
    #[error("Answer with a whole number.")]
    Number,
    #[error("Answer with α and then β, as in: -inf 7")]
    Window,
    #[error("There are no more questions.")]
    Over,
}

/// A student's answer for the value of a node.
pub struct GivenValue {
    pub points: i32,
    /// What the sign before the number claims, if there was one.
    pub bound: Option<Bound>,
}

/// An `answer` trimmed and in lower case, with a plain minus sign for any dash.
fn tidied(answer: &str) -> String {
    answer.trim().to_lowercase().replace(is_dash, "-")
}

/// The values in an answer such as `3 inf`, `(3, inf)` or `α = 3 and β = +∞`, without their labels.
pub fn values_in(answer: &str) -> Vec<&str> {
    let words = answer.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
    words.filter(|word| !word.is_empty() && !LABELS.contains(word)).collect()
}

/// Reads an `answer` of yes or no.
pub fn read_yes_or_no(answer: &str) -> Result<bool, NotAnAnswer> {
    match tidied(answer).as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(NotAnAnswer::YesOrNo),
    }
}

/// Reads an `answer` that gives α and then β. Each comes back as the quiz writes it: `3`, `-∞` or `+∞`.
pub fn read_window(answer: &str) -> Result<[String; 2], NotAnAnswer> {
    let answer = tidied(answer);
    let [alpha, beta] = values_in(&answer)[..] else { return Err(NotAnAnswer::Window) };
    Ok([read_alpha_or_beta(alpha)?, read_alpha_or_beta(beta)?])
}

/// Reads one `word` that is a number or an infinity, and writes it as the quiz does.
fn read_alpha_or_beta(word: &str) -> Result<String, NotAnAnswer> {
    match word.trim_start_matches('+') {
        "inf" | "infinity" | "∞" => Ok("+∞".into()),
        "-inf" | "-infinity" | "-∞" => Ok("-∞".into()),
        number => {
            let points: i32 = number.parse().map_err(|_| NotAnAnswer::Window)?;
            Ok(points.to_string())
        }
    }
}

/// Reads an `answer` that is a whole number. It may have `=`, `≤` or `≥` before it.
pub fn read_value(answer: &str) -> Result<GivenValue, NotAnAnswer> {
    let answer = tidied(answer).replace("<=", "≤").replace(">=", "≥");
    let bound = match answer.chars().next() {
        Some('=') => Some(Bound::Exact),
        Some('≤') => Some(Bound::Upper),
        Some('≥') => Some(Bound::Lower),
        _ => None,
    };
    let number = answer.trim_start_matches(['=', '≤', '≥']).trim();
    let points = number.parse().map_err(|_| NotAnAnswer::Number)?;
    Ok(GivenValue { points, bound })
}
