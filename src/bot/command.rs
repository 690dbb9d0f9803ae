//! The command that starts a bot, as a person types it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt, path};

use super::error::BotError;
use super::process::Process;
use crate::text::{clipped, printable};

/// Stands in for a `~` that starts a word and is not quoted. Unicode keeps this code point out of
/// ordinary text.
const BARE_TILDE: &str = "\u{ffff}";
/// The most characters of a program's name that an error quotes.
const LONGEST_NAME: usize = 64;

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    program: String,
    arguments: Vec<String>,
    /// The command as messages show it.
    text: String,
    /// The folder to run it in, if that is not the current one.
    folder: Option<PathBuf>,
}

impl FromStr for BotCommand {
    type Err = BotError;

    /// Splits a command into words as this system's shell would, with a bare `~` as the home folder.
    fn from_str(text: &str) -> Result<Self, BotError> {
        // `plyboard match` needs `cmd:` before a command, so people may write it elsewhere too.
        let text = text.strip_prefix("cmd:").unwrap_or(text);
        let marked = mark_bare_tildes(text);
        #[cfg(unix)]
        let words = shell_words::split(&marked)?;
        #[cfg(windows)]
        let words = winsplit::split(&marked);

        let (program, arguments) = words.split_first().ok_or(BotError::Empty)?;
        Ok(BotCommand {
            program: expand_home(program),
            arguments: arguments.iter().map(|word| expand_home(word)).collect(),
            text: printable(&words.join(" ").replace(BARE_TILDE, "~")),
            folder: None,
        })
    }
}

/// `command` with [`BARE_TILDE`] for each `~` at its start or after a space. Splitting it into words
/// drops the quotes, and without the mark `~/a` could then not be told from `"~/a"`.
fn mark_bare_tildes(command: &str) -> String {
    format!(" {command}")
        .replace(" ~", &format!(" {BARE_TILDE}"))
        .replace("\t~", &format!("\t{BARE_TILDE}"))
}

/// `word` with the home folder in place of a marked `~` that is alone or before a slash. Any other
/// mark becomes a `~` again.
fn expand_home(word: &str) -> String {
    let mut expanded = word.to_string();
    let first_folder = word.split(path::is_separator).next();
    if first_folder == Some(BARE_TILDE)
        && let Some(home) = env::home_dir()
    {
        expanded = word.replacen(BARE_TILDE, &home.to_string_lossy(), 1);
    }
    expanded.replace(BARE_TILDE, "~")
}

impl fmt::Display for BotCommand {
    /// Writes the command's words, with any `~` as it was typed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl BotCommand {
    /// This command, to be run in `folder`, which is an absolute path.
    pub fn in_folder(&self, folder: &Path) -> BotCommand {
        BotCommand { folder: Some(folder.into()), ..self.clone() }
    }

    /// Starts the command's program. No shell reads its arguments.
    pub(super) fn spawn(&self) -> Result<Process, BotError> {
        let mut command = Command::new(&self.program);
        if let Some(folder) = &self.folder {
            // Systems differ in where they look for a program such as `./search`.
            if self.program.contains(path::is_separator) {
                command = Command::new(folder.join(&self.program));
            }
            command.current_dir(folder);
        }
        command.args(&self.arguments);
        Process::spawn(command).map_err(|cause| {
            let program = clipped(&self.program, LONGEST_NAME);
            BotError::Start { program, cause }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        let command: BotCommand = text.parse().unwrap();
        [vec![command.program], command.arguments].concat()
    }

    #[test]
    fn only_a_bare_tilde_is_the_home_folder() {
        let home = env::home_dir().unwrap().display().to_string();
        assert_eq!(words(r#"~/a ~ ~/"b c""#), ["/a", "", "/b c"].map(|rest| home.clone() + rest));
        assert_eq!(words(r#""~/a" "b ~/c" d~ ~e"#), ["~/a", "b ~/c", "d~", "~e"]);
    }

    #[test]
    #[cfg(windows)]
    fn backslashes_and_apostrophes_are_parts_of_a_path() {
        assert_eq!(
            words(r#""C:\My Bots\a.exe" .\b \\c\d O'Hara "e \"f\"""#),
            [r"C:\My Bots\a.exe", r".\b", r"\\c\d", "O'Hara", r#"e "f""#]
        );
    }
}
