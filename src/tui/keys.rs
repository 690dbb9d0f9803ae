//! A view's keys, as one table that feeds its handling, its key bar and its help.
//!
//! A table is built a row at a time. This row makes Esc close the view, lets `q` do the same, and
//! puts `esc close` in the key bar:
//!
//! ```text
//! Keys::new().key(Esc, Action::Close, "back to the game").or(Char('q')).bar("close")
//! ```

use crossterm::event::KeyCode;

use super::input::Input;
use crate::rules::figure::Figure;

/// The keys of a view, each with its action of type `A`. The most useful come first, and the way out
/// comes last.
pub struct Keys<A> {
    rows: Vec<KeyRow<A>>,
}

/// One row of the table: keys that are named together.
struct KeyRow<A> {
    name: String,
    /// Each key, with its action.
    bindings: Vec<(KeyCode, A)>,
    /// What the help says that the keys do.
    help: &'static str,
    /// The row's label in the key bar, if it is there now.
    label: Option<&'static str>,
}

/// One entry of a key bar, such as `esc close`.
#[derive(Clone)]
pub struct KeyHint {
    pub name: String,
    pub label: &'static str,
    /// The key that a click on the hint presses.
    pub key: KeyCode,
}

/// A page to read, such as the help of one view.
#[derive(Default)]
pub struct HelpPage {
    pub title: String,
    /// Paragraphs to read before the keys.
    pub about: Vec<String>,
    /// Pictures that follow the paragraphs.
    pub figures: Vec<Figure>,
    /// Each group is a heading, and then some keys or words, each with what it does.
    pub groups: Vec<(&'static str, Vec<(String, &'static str)>)>,
    /// What the marks in the view mean.
    pub legend: &'static str,
}

impl<A: Copy> Keys<A> {
    /// A table with no keys yet.
    pub fn new() -> Self {
        Keys { rows: Vec::new() }
    }

    /// Adds a row for the key `code`, with its `action` and what the `help` says of it.
    pub fn key(self, code: KeyCode, action: A, help: &'static str) -> Self {
        self.keys(&[(code, action)], help)
    }

    /// Adds one row for several keys that are named together, such as the arrows.
    pub fn keys(mut self, bindings: &[(KeyCode, A)], help: &'static str) -> Self {
        let names: Vec<String> = bindings.iter().map(|&(code, _)| key_name(code)).collect();
        // Signs are written close together, as in `←→`, but words and letters need a space.
        let has_words = names.iter().any(|name| name.starts_with(char::is_alphanumeric));
        let name = names.join(if has_words { " " } else { "" });
        self.rows.push(KeyRow { name, bindings: bindings.to_vec(), help, label: None });
        self
    }

    /// Adds a row with no key, which only explains something in the help, such as the mouse.
    pub fn note(mut self, name: &str, help: &'static str) -> Self {
        self.rows.push(KeyRow { name: name.into(), bindings: Vec::new(), help, label: None });
        self
    }

    /// Makes the key `code` do the same as the last key added. It is not named in the bar or the help.
    pub fn or(mut self, code: KeyCode) -> Self {
        if let Some(row) = self.rows.last_mut()
            && let Some(&(_, action)) = row.bindings.last()
        {
            row.bindings.push((code, action));
        }
        self
    }

    /// Puts the last row added in the key bar, with this `label`.
    pub fn bar(mut self, label: &'static str) -> Self {
        if let Some(row) = self.rows.last_mut() {
            row.label = Some(label);
        }
        self
    }

    /// Puts the last row added in the key bar, with this `label`, if it `is_useful` just now.
    pub fn bar_if(self, is_useful: bool, label: &'static str) -> Self {
        if is_useful { self.bar(label) } else { self }
    }

    /// The action of `input`, if that is one of the keys in the table.
    ///
    /// The table is short, so it is scanned: O(k) time for k keys, and O(1) space.
    pub fn action(&self, input: Input) -> Option<A> {
        let pressed = input.command()?;
        for row in &self.rows {
            for &(code, action) in &row.bindings {
                if code == pressed {
                    return Some(action);
                }
            }
        }
        None
    }

    /// The hints for the key bar of a view that has no help key: one for each row with a label.
    pub fn own_hints(&self) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        for row in &self.rows {
            let Some(label) = row.label else { continue };
            let key = row.bindings.first().map_or(KeyCode::Null, |&(code, _)| code);
            hints.push(KeyHint { name: row.name.clone(), label, key });
        }
        hints
    }

    /// The hints for a key bar: one for each row with a label, and `? help` before the last of them.
    pub fn hints(&self) -> Vec<KeyHint> {
        let mut hints = self.own_hints();
        let help = KeyHint { name: "?".into(), label: "help", key: KeyCode::F(1) };
        let before_last = hints.len().saturating_sub(1);
        hints.insert(before_last, help);
        hints
    }

    /// A page of help that lists every row of the table, for the view with this `title`.
    pub fn help(&self, title: &str) -> HelpPage {
        let keys = self.rows.iter().map(|row| (row.name.clone(), row.help)).collect();
        HelpPage {
            title: format!("Help: {title}"),
            groups: vec![("Keys", keys)],
            ..HelpPage::default()
        }
    }
}

/// The name by which the key `code` is shown.
fn key_name(code: KeyCode) -> String {
    match code {
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        KeyCode::Enter => "enter".into(),
        other => other.to_string().to_lowercase(),
    }
}
