//! A view's keys, as one table that feeds its handling, its key bar and its help.

use crossterm::event::KeyCode;

use super::input::Input;

/// A key's name, what it does, and the key that a click on it presses.
pub type KeyHint = (String, &'static str, KeyCode);

/// One row of the table: keys that are named together.
struct KeyRow<A> {
    name: String,
    bindings: Vec<(KeyCode, A)>,
    help: &'static str,
    /// Its label in the key bar, if it is there now.
    label: Option<&'static str>,
}

/// The keys of a view and the action of each, the most useful first and the way out last.
pub struct Keys<A>(Vec<KeyRow<A>>);

/// A page to read, such as the help of one view.
#[derive(Default)]
pub struct HelpPage {
    pub title: String,
    /// Paragraphs to read before the keys.
    pub about: Vec<String>,
    /// Keys or words under their headings, each with what it does.
    pub groups: Vec<(&'static str, Vec<(String, &'static str)>)>,
    /// What the marks in the view mean.
    pub legend: &'static str,
}

/// A key as it is shown.
fn name(code: KeyCode) -> String {
    match code {
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        KeyCode::Enter => "enter".into(),
        other => other.to_string().to_lowercase(),
    }
}

impl<A: Copy> Keys<A> {
    /// No keys yet.
    pub fn new() -> Self {
        Keys(Vec::new())
    }

    /// Adds a key.
    pub fn key(self, code: KeyCode, action: A, help: &'static str) -> Self {
        self.keys(&[(code, action)], help)
    }

    /// Adds keys that are named together, such as the arrows.
    pub fn keys(mut self, bindings: &[(KeyCode, A)], help: &'static str) -> Self {
        let names: Vec<_> = bindings.iter().map(|&(code, _)| name(code)).collect();
        let gap =
            if names.iter().any(|name| name.starts_with(char::is_alphanumeric)) { " " } else { "" };
        self.0.push(KeyRow {
            name: names.join(gap),
            bindings: bindings.to_vec(),
            help,
            label: None,
        });
        self
    }

    /// Adds a row that only explains, such as what the mouse does.
    pub fn note(mut self, name: &str, help: &'static str) -> Self {
        self.0.push(KeyRow { name: name.into(), bindings: Vec::new(), help, label: None });
        self
    }

    /// Lets `code` stand for the last key added, without being named.
    pub fn or(mut self, code: KeyCode) -> Self {
        if let Some(row) = self.0.last_mut() {
            row.bindings.extend(row.bindings.last().map(|&(_, action)| (code, action)));
        }
        self
    }

    /// Puts the last row in the key bar.
    pub fn bar(self, label: &'static str) -> Self {
        self.bar_if(true, label)
    }

    /// Puts the last row in the key bar, if it `matters` now.
    pub fn bar_if(mut self, matters: bool, label: &'static str) -> Self {
        if let Some(row) = self.0.last_mut()
            && matters
        {
            row.label = Some(label);
        }
        self
    }

    /// The action of `input`. The table is short, so a scan will do: O(k) time, O(1) space.
    pub fn action(&self, input: Input) -> Option<A> {
        let mut bindings = self.0.iter().flat_map(|row| &row.bindings);
        bindings.find(|(code, _)| Some(*code) == input.command()).map(|&(_, action)| action)
    }

    /// The key bar as the table gives it.
    pub fn own_hints(&self) -> Vec<KeyHint> {
        let click = |row: &KeyRow<A>| row.bindings.first().map_or(KeyCode::Null, |&(code, _)| code);
        self.0.iter().filter_map(|row| Some((row.name.clone(), row.label?, click(row)))).collect()
    }

    /// The key bar, with the help key that every view has just before the way out.
    pub fn hints(&self) -> Vec<KeyHint> {
        let mut hints = self.own_hints();
        hints.insert(hints.len().saturating_sub(1), ("?".into(), "help", KeyCode::F(1)));
        hints
    }

    /// The help of a view with this `title`.
    pub fn help(&self, title: &str) -> HelpPage {
        let keys = self.0.iter().map(|row| (row.name.clone(), row.help)).collect();
        HelpPage {
            title: format!("Help: {title}"),
            groups: vec![("Keys", keys)],
            ..HelpPage::default()
        }
    }
}
