//! Telling a bot's crashes apart, so that its author is shown each of them only once.

use std::collections::HashSet;

/// The crashes that a bot has had so far.
#[derive(Default)]
pub struct Crashes {
    signatures: HashSet<String>,
}

impl Crashes {
    /// Records the crash that printed these `error_lines`, and says whether it is a new one.
    pub fn add(&mut self, error_lines: &[String]) -> bool {
        self.signatures.insert(signature(error_lines))
    }
}

/// The part of a crash's `error_lines` that stays the same from game to game, though its message may not.
///
/// That is its stack trace, which most languages print as indented lines, and its kind of error,
/// such as the `KeyError` of `KeyError: 7`. With no stack trace, it is the whole last line.
fn signature(error_lines: &[String]) -> String {
    let Some(last_line) = error_lines.last() else { return String::new() };
    let is_indented = |line: &&String| line.starts_with(' ');
    let backward = error_lines.iter().rev().skip_while(|line| !is_indented(line));
    let stack_trace: String = backward.take_while(is_indented).cloned().collect();
    if stack_trace.is_empty() {
        return last_line.clone();
    }
    let kind_of_error = last_line.split(':').next().unwrap_or(last_line);
    stack_trace + kind_of_error
}
