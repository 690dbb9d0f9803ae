//! A comment: the words that a person wrote, and any commands that a program left among them.
//!
//! PDN lets a program keep data in a comment, as a *command* such as `[%clk 0:04:58]`. Commands are
//! not for reading, so they are kept apart from the words. They are not shown, and they stay when the
//! words are rewritten.

use crate::text::printable;

/// Text that is safe to show and to put in braces: one line, with no braces of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    /// The words, with one space between each and the next.
    words: String,
    /// Each command, with its square brackets.
    commands: Vec<String>,
}

impl Comment {
    /// The comment that says `text`.
    pub fn of(text: &str) -> Comment {
        let mut comment = Comment::default();
        comment.add(text);
        comment
    }

    /// Adds `text` at the end of the comment. Braces become round brackets, and line breaks spaces.
    pub fn add(&mut self, text: &str) {
        let mut rest = text;
        while let Some((before, command, after)) = split_at_command(rest) {
            add_words(&mut self.words, before);
            let mut safe_command = String::new();
            add_words(&mut safe_command, command);
            self.commands.push(safe_command);
            rest = after;
        }
        add_words(&mut self.words, rest);
    }

    /// Gives the comment the words of `new`. It keeps its commands, except those of which `new` has one
    /// with the same name.
    pub fn rewrite(&mut self, new: Comment) {
        self.words = new.words;
        let new_names: Vec<&str> = new.commands.iter().map(|command| name_of(command)).collect();
        self.commands.retain(|old| !new_names.contains(&name_of(old)));
        self.commands.extend(new.commands);
    }

    /// The comment's words, unless it has none.
    pub fn text(&self) -> Option<&str> {
        if self.words.is_empty() { None } else { Some(&self.words) }
    }

    /// The comment's commands, such as `[%clk 0:04:58]`.
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// The whole comment as a file has it: the commands, and then the words.
    pub fn with_commands(&self) -> String {
        let mut parts: Vec<&str> = self.commands.iter().map(String::as_str).collect();
        parts.extend(self.text());
        parts.join(" ")
    }

    /// Whether the comment has neither words nor commands.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.commands.is_empty()
    }
}

/// Adds the words of `text` to `line`, each after one space and made safe to put in braces.
fn add_words(line: &mut String, text: &str) {
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        *line += &printable(word).replace('{', "(").replace('}', ")");
    }
}

/// Splits `text` into what comes before its first command, that command, and what follows it. A command
/// runs from `[%` and a letter to the next `]`.
fn split_at_command(text: &str) -> Option<(&str, &str, &str)> {
    let mut starts = text.match_indices("[%").map(|(index, _)| index);
    let start = starts.find(|&index| text[index + 2..].starts_with(char::is_alphabetic))?;
    let (before, from_command) = text.split_at(start);
    let (command, after) = from_command.split_at(from_command.find(']')? + 1);
    Some((before, command, after))
}

/// The start of a `command` that names it, such as `[%clk`.
fn name_of(command: &str) -> &str {
    command.split([' ', ']']).next().unwrap_or(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_kept_apart_from_the_words() {
        let comment = Comment::of("Wins [%clk\n0:04:58] 50[% of [all] games [%eval +1] [%open");
        assert_eq!(comment.commands(), ["[%clk 0:04:58]", "[%eval +1]"]);
        assert_eq!(comment.text(), Some("Wins 50[% of [all] games [%open"));
    }

    #[test]
    fn a_command_is_replaced_only_by_one_of_its_name() {
        let mut comment = Comment::of("[%clk 0:04:58] Usual. [%clock w0:01:00]");
        comment.rewrite(Comment::of("Better. [%clk 0:03:00]"));
        assert_eq!(comment.with_commands(), "[%clock w0:01:00] [%clk 0:03:00] Better.");
    }
}
