//! The command that starts a bot, as a person types it.

use std::str::FromStr;
use std::{env, fmt, path};

use super::error::BotError;
use super::process::Process;
use crate::text::{clipped, printable};

/// A program and its arguments, and how they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    program: String,
    arguments: Vec<String>,
    text: String,
}

impl FromStr for BotCommand {
    type Err = BotError;

    /// Splits `text` into words as this system's shell would, with a bare `~` as the home folder.
    fn from_str(text: &str) -> Result<Self, BotError> {
        // Splitting drops the quotes, so a `~` with none before it is first made a non-character.
        const TILDE: &str = "\u{ffff}";
        // A match needs `cmd:` before a command, so it is allowed wherever else one is given.
        let text = text.strip_prefix("cmd:").unwrap_or(text);
        let marked = [' ', '\t'].iter().fold(format!(" {text}"), |text, gap| {
            text.replace(&format!("{gap}~"), &format!("{gap}{TILDE}"))
        });
        #[cfg(unix)]
        let words = shell_words::split(&marked)?;
        #[cfg(windows)]
        let words = winsplit::split(&marked);
        let text = printable(&words.join(" ").replace(TILDE, "~"));
        let mut words = words.iter().map(|word| {
            match (word.split(path::is_separator).next(), env::home_dir()) {
                (Some(TILDE), Some(home)) => word.replacen(TILDE, &home.to_string_lossy(), 1),
                _ => word.clone(),
            }
            .replace(TILDE, "~")
        });
        let program = words.next().ok_or(BotError::Empty)?;
        Ok(BotCommand { program, arguments: words.collect(), text })
    }
}

impl fmt::Display for BotCommand {
    /// Writes its words, with any `~` as it was given.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl BotCommand {
    /// Starts the program.
    pub(super) fn spawn(&self) -> Result<Process, BotError> {
        Process::spawn(&self.program, &self.arguments)
            .map_err(|cause| BotError::Start(clipped(&self.program, 64), cause))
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
