//! A comment: the words that a person wrote, and any commands that a program left among them.
//!
//! PDN lets a program keep data in a comment, as a *command* such as `[%clk 0:04:58]`. Commands are
//! not for reading, so they are kept apart from the words. They are not shown, and they stay when the
//! words are rewritten.

use crate::text::printable;

/// Text that is safe to show and to put in braces: one line, with no braces of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    /// The words and the commands, in the order in which they were written.
    whole: String,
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

    /// The comment that a person has typed as `text`. It is all words: if any would be read as a
    /// command, each `[%` gets a space after its bracket, so that they stay in sight.
    pub fn typed(text: &str) -> Comment {
        let comment = Comment::of(text);
        if comment.commands.is_empty() { comment } else { Comment::of(&text.replace("[%", "[ %")) }
    }

    /// Adds `text` at the end of the comment. Braces become round brackets, and line breaks spaces.
    pub fn add(&mut self, text: &str) {
        add_words(&mut self.whole, text);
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

    /// Gives the comment the words of `new`. It keeps its commands, which then come first.
    pub fn rewrite(&mut self, new: Comment) {
        *self = Comment::of(&self.commands.join(" "));
        self.add(&new.words);
    }

    /// The comment's words, unless it has none.
    pub fn text(&self) -> Option<&str> {
        if self.words.is_empty() { None } else { Some(&self.words) }
    }

    /// The whole comment as a file has it.
    pub fn with_commands(&self) -> &str {
        &self.whole
    }

    /// Whether the comment has neither words nor commands.
    pub fn is_empty(&self) -> bool {
        self.whole.is_empty()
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
    let mut start = 0;
    loop {
        start += text[start..].find("[%")?;
        let inside = start + "[%".len();
        if !text[inside..].starts_with(char::is_alphabetic) {
            start = inside;
            continue;
        }
        let end = inside + text[inside..].find(']')?;
        if !is_phrase(&text[inside..end]) {
            return Some((&text[..start], &text[start..=end], &text[end + 1..]));
        }
        start = end;
    }
}

/// Whether the `text` after a `[%` is a person's phrase, as in `[%age of games]`, and not a program's
/// data. It is if it has three or more words, and nothing but letters in them.
fn is_phrase(text: &str) -> bool {
    let has_only_letters = text.chars().all(|c| c.is_alphabetic() || c.is_whitespace());
    has_only_letters && text.split_whitespace().count() >= 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_kept_apart_from_the_words() {
        let comment = Comment::of("Wins [%clk\n0:04:58] 50[% of [all] games [%eval +1] [%open");
        assert_eq!(comment.commands, ["[%clk 0:04:58]", "[%eval +1]"]);
        assert_eq!(comment.text(), Some("Wins 50[% of [all] games [%open"));
    }

    #[test]
    fn what_a_person_types_stays_in_sight_and_can_be_removed() {
        let commands = "[%clk 0:04:58] [%book] [%side white]";
        for (typed, shown) in [
            ("Wins [%age of games] is high", "Wins [%age of games] is high"),
            ("Wins [%age 50] or [%age]", "Wins [ %age 50] or [ %age]"),
            ("[%clk 0:03:00]", "[ %clk 0:03:00]"),
            ("[%a [%b 1]", "[ %a [ %b 1]"),
        ] {
            let mut comment = Comment::of(&format!("Usual. {commands}"));
            comment.rewrite(Comment::typed(typed));
            let mut read_back = Comment::of(comment.with_commands());
            assert_eq!(read_back.text(), Some(shown));
            read_back.rewrite(Comment::default());
            assert_eq!(read_back.with_commands(), commands);
        }
    }
}
