//! Splitting a run of tags into the headings of games.
//!
//! A heading is the tags of one game. Usually moves stand between one heading and the next. But a
//! problem may be only a set-up, which is a `FEN` tag, with no moves and no result. The headings of
//! such games follow each other directly, and only a repeated tag shows where the next one starts.

use std::collections::HashMap;

use super::tags::Tag;

/// Splits `tags` into the headings of one or more games.
///
/// A game may just repeat a tag by mistake. So a repeat starts a new game only if it is in a new
/// paragraph, or if there is a set-up on both sides of it. The same set-up again, with no tag changed,
/// starts none. Looking for repeats in a map takes O(t) time and space for t tags.
pub fn headings<'t, 'a>(tags: &'t [Tag<'a>]) -> Vec<&'t [Tag<'a>]> {
    let spacing = line_spacing(tags);
    let mut found = Vec::new();
    // The tags of the current heading are `tags[start..index]`, and `seen` has their values by name.
    let mut start = 0;
    let mut index = 0;
    let mut seen = HashMap::new();
    for paragraph in tags.chunk_by(|above, below| below.line - above.line <= spacing) {
        let starts_game = if has_second_set_up(&seen, paragraph) {
            changes_a_tag(&seen, paragraph)
        } else {
            paragraph.iter().any(|tag| seen.contains_key(tag.name))
        };
        if starts_game {
            found.push(&tags[start..index]);
            start = index;
            seen = HashMap::new();
        }
        // One paragraph may hold many games, so each run of tags up to a set-up is looked at too.
        for run in paragraph.split_inclusive(is_set_up) {
            let mut holds_new_game = has_second_set_up(&seen, run) && changes_a_tag(&seen, run);
            for tag in run {
                if holds_new_game && seen.contains_key(tag.name) {
                    found.push(&tags[start..index]);
                    start = index;
                    seen = HashMap::new();
                    holds_new_game = false;
                }
                seen.insert(tag.name, tag.raw);
                index += 1;
            }
        }
    }
    found.push(&tags[start..]);
    found
}

/// The usual number of lines from one of the `tags` to the next, which is 2 in a double-spaced file.
/// A wider gap starts a new paragraph.
fn line_spacing(tags: &[Tag]) -> usize {
    let gaps = tags.windows(2).map(|pair| pair[1].line - pair[0].line);
    gaps.min().unwrap_or(1).max(1)
}

/// Whether `tag` sets up a position.
fn is_set_up(tag: &Tag) -> bool {
    tag.name == "FEN"
}

/// Whether there is a set-up both among the tags `seen` so far and among the `next` ones.
fn has_second_set_up(seen: &HashMap<&str, &str>, next: &[Tag]) -> bool {
    seen.contains_key("FEN") && next.iter().any(is_set_up)
}

/// Whether any of the `next` tags gives another value to a tag that has been `seen`.
fn changes_a_tag(seen: &HashMap<&str, &str>, next: &[Tag]) -> bool {
    next.iter().any(|tag| seen.get(tag.name).is_some_and(|old| !tag.agrees_with(old)))
}
