//! Mending a control sequence that arrives straight after the Esc key, which crossterm takes for typing.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// The character that `event` types, if it types one.
fn letter(event: &Event) -> Option<char> {
    match event.as_key_press_event()?.code {
        KeyCode::Enter => Some('\n'),
        code => code.as_char(),
    }
}

/// The events that `first` begins. `waiting` gives the events that are already waiting.
///
/// Crossterm reads two escape bytes as one key, and then the rest of the sequence as typing.
pub fn repaired(first: Event, mut waiting: impl FnMut() -> Option<Event>) -> Vec<Event> {
    let mut events = vec![first];
    while events.last() == Some(&Event::Key(KeyCode::Esc.into())) {
        let Some(next) = waiting() else { break };
        if !matches!(letter(&next), Some('[' | 'O')) {
            events.push(next);
            continue;
        }
        let mut letters = std::iter::from_fn(|| letter(&waiting()?));
        let mut numbers = String::new();
        let end = letters.find(|&c| {
            ('@'..='~').contains(&c) || {
                numbers.push(c);
                false
            }
        });
        // Some terminals send Alt with an arrow like this.
        let arrows =
            [('A', KeyCode::Up), ('B', KeyCode::Down), ('C', KeyCode::Right), ('D', KeyCode::Left)];
        match (numbers.as_str(), end, arrows.iter().find(|(letter, _)| Some(*letter) == end)) {
            (.., Some(&(_, arrow))) => {
                events.pop();
                events.push(Event::Key(KeyEvent::new(arrow, KeyModifiers::ALT)));
            }
            ("200", Some('~'), _) => events.push(Event::Paste(letters.collect())),
            (numbers, Some('M'), _) => events.extend(click(numbers)),
            _ => {}
        }
        break;
    }
    events
}

/// The press of the left button that `numbers` report, if they report one.
fn click(numbers: &str) -> Option<Event> {
    let (column, row) = numbers.strip_prefix("<0;")?.split_once(';')?;
    let [column, row] = [column, row].map(|count| count.parse::<u16>().ok()?.checked_sub(1));
    let kind = MouseEventKind::Down(MouseButton::Left);
    Some(Event::Mouse(MouseEvent {
        kind,
        column: column?,
        row: row?,
        modifiers: KeyModifiers::NONE,
    }))
}
