//! The name of a file as a person types it at the prompt, or as their terminal types it for them.
//!
//! A file that is dragged into a terminal arrives as a shell would want it: `'spring open.pdn'`,
//! `"spring open.pdn"` or `spring\ open.pdn`. But a person also types `O'Neil's games.pdn` just as it
//! is. So only quotes around the whole name are taken off, and not those inside it.

use std::path::{Path, PathBuf, is_separator};

use crate::text::printable;

/// The marks that may stand around a name.
const QUOTES: [char; 2] = ['\'', '"'];

/// The name that the `typed` text stands for, without a shell's quotes and backslashes.
pub fn unquoted(typed: &str) -> String {
    if let Some(inside) = between(typed, '\'') {
        // A shell writes an apostrophe by closing the quotes, escaping it, and opening them again.
        return inside.replace(r"'\''", "'").replace(r#"'"'"'"#, "'");
    }
    unescaped(between(typed, '"').unwrap_or(typed))
}

/// What is inside `text`, if that starts and ends with `quote`.
fn between(text: &str, quote: char) -> Option<&str> {
    text.strip_prefix(quote)?.strip_suffix(quote)
}

/// `text` without each backslash that escapes a space or a sign. Where a backslash separates folders,
/// as on Windows, it escapes nothing.
fn unescaped(text: &str) -> String {
    if is_separator('\\') {
        return text.into();
    }
    let mut name = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '\\'
            && let Some(escaped) = characters.next_if(|next| !next.is_alphanumeric())
        {
            name.push(escaped);
        } else {
            name.push(character);
        }
    }
    name
}

/// The path that a person means by `name`, in which `~/` is the home folder.
pub fn expanded(name: &str) -> PathBuf {
    if let Ok(rest) = Path::new(name).strip_prefix("~")
        && let Ok(home) = etcetera::home_dir()
    {
        return home.join(rest);
    }
    PathBuf::from(name)
}

/// The ways to go on from the `typed` start of a name to a whole file or folder, in order. Each
/// starts with `typed`, and closes any quote that it opens once it names a file.
///
/// A folder lists its files in no order, so the standard sort orders them: O(n log n) time and O(n)
/// space for n files.
pub fn completions(typed: &str) -> Vec<String> {
    let mut all = Vec::new();
    for rest in rests_of_names(&unescaped(typed)) {
        all.push(format!("{typed}{}", rest.replace('\\', r"\\")));
    }
    for quote in QUOTES {
        if !typed.starts_with(quote) {
            continue;
        }
        for mut rest in rests_of_names(&unquoted(&format!("{typed}{quote}"))) {
            if quote == '"' {
                rest = rest.replace('\\', r"\\");
            }
            if !rest.ends_with('/') {
                rest.push(quote);
            }
            all.push(format!("{typed}{rest}"));
        }
    }
    all.sort();
    all
}

/// What follows `start` in the path of each file or folder that starts so. A folder's ends with `/`.
/// A hidden file is left out until its dot has been typed.
fn rests_of_names(start: &str) -> Vec<String> {
    let name_index = start.rfind(is_separator).map_or(0, |index| index + 1);
    let (folder, start_of_name) = start.split_at(name_index);
    let Ok(entries) = expanded(&format!("{folder}.")).read_dir() else { return Vec::new() };
    let mut rests = Vec::new();
    for entry in entries.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = start_of_name.is_empty() && name.starts_with('.');
        if is_hidden || printable(&name) != name {
            continue;
        }
        if let Some(rest) = name.strip_prefix(start_of_name) {
            rests.push(if entry.path().is_dir() { format!("{rest}/") } else { rest.into() });
        }
    }
    rests
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn quotes_around_a_name_are_taken_off_and_apostrophes_in_it_stay() {
        for (typed, name) in [
            ("'spring open.pdn'", "spring open.pdn"),
            ("\"spring open.pdn\"", "spring open.pdn"),
            (r"'O'\''Neil cup.pdn'", "O'Neil cup.pdn"),
            ("\"O'Neil cup.pdn\"", "O'Neil cup.pdn"),
            ("O'Neil's games.pdn", "O'Neil's games.pdn"),
            ("'Twas O'Neil.pdn", "'Twas O'Neil.pdn"),
            (r#""C:\Club games\a.pdn""#, r"C:\Club games\a.pdn"),
            ("'", "'"),
        ] {
            assert_eq!(unquoted(typed), name);
        }
    }

    #[test]
    fn a_backslash_escapes_a_sign_except_where_it_separates_folders() {
        for (typed, on_unix) in [
            (r"spring\ cup\ \(1\).pdn", "spring cup (1).pdn"),
            (r"O\'Neil.pdn", "O'Neil.pdn"),
            (r"\\server\club\_old.pdn", r"\server\club_old.pdn"),
        ] {
            assert_eq!(unquoted(typed), if cfg!(windows) { typed } else { on_unix });
        }
    }

    #[test]
    fn a_completion_goes_on_as_the_name_was_begun_and_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().display();
        let name = format!("{home}/O'Neil cup.pdn");
        fs::write(&name, "").unwrap();
        let mut starts =
            vec![format!("{home}/O'N"), format!("'{home}/O"), format!("\"{home}/O'Neil c")];
        if cfg!(unix) {
            starts.push(format!(r"{home}/O\'Neil\ c"));
        }
        for start in starts {
            let found = completions(&start);
            assert_eq!(found.len(), 1, "{start}");
            assert!(found[0].starts_with(&start), "{found:?}");
            assert_eq!(unquoted(&found[0]), name);
        }
    }
}
