//! Mending a control sequence that arrives straight after the Esc key.
//!
//! A terminal sends an arrow, a click or a paste as a sequence that starts with the escape byte,
//! such as `ESC [ A`. Crossterm reads two escape bytes in a row as one Esc key, and so it takes the
//! rest of such a sequence for typing.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// The sequence that comes before pasted text.
const START_OF_PASTE: &str = "200~";

/// The event `first`, and if that is the Esc key, what follows it with any control sequence mended.
/// `waiting` gives the next event, if one is already waiting.
pub fn repaired(first: Event, mut waiting: impl FnMut() -> Option<Event>) -> Vec<Event> {
    let escape = Event::Key(KeyCode::Esc.into());
    let mut events = vec![first];
    while events.last() == Some(&escape) {
        let Some(next) = waiting() else { break };
        if !matches!(typed(&next), Some('[' | 'O')) {
            events.push(next);
            continue;
        }
        // `[` or `O` after Esc starts a control sequence, and the rest of it follows as typing.
        let mut characters = std::iter::from_fn(|| typed(&waiting()?));
        let sequence = read_sequence(&mut characters);
        if let Some(arrow) = arrow(&sequence) {
            // Some terminals send Alt with an arrow like this, so there was no Esc key.
            events.pop();
            events.push(Event::Key(KeyEvent::new(arrow, KeyModifiers::ALT)));
        } else if let Some(click) = click(&sequence) {
            events.push(click);
        } else if sequence == START_OF_PASTE {
            events.push(Event::Paste(characters.collect()));
        }
        break;
    }
    events
}

/// The character that `event` types, if it types one.
fn typed(event: &Event) -> Option<char> {
    match event.as_key_press_event()?.code {
        KeyCode::Enter => Some('\n'),
        code => code.as_char(),
    }
}

/// Takes the rest of a control sequence from `characters`: any numbers, and the letter or sign that
/// ends it.
fn read_sequence(characters: &mut impl Iterator<Item = char>) -> String {
    let mut sequence = String::new();
    for c in characters {
        sequence.push(c);
        if ('@'..='~').contains(&c) {
            break;
        }
    }
    sequence
}

/// The arrow key that `sequence` reports, if it reports one.
fn arrow(sequence: &str) -> Option<KeyCode> {
    match sequence.chars().last()? {
        'A' => Some(KeyCode::Up),
        'B' => Some(KeyCode::Down),
        'C' => Some(KeyCode::Right),
        'D' => Some(KeyCode::Left),
        _ => None,
    }
}

/// The press of the left button that `sequence` reports, as `<0;12;7M` does, if it reports one.
fn click(sequence: &str) -> Option<Event> {
    let place = sequence.strip_prefix("<0;")?.strip_suffix('M')?;
    let (column, row) = place.split_once(';')?;
    // The terminal counts from 1, and crossterm from 0.
    Some(Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: column.parse::<u16>().ok()?.checked_sub(1)?,
        row: row.parse::<u16>().ok()?.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    /// What is made of the Esc key, when crossterm has `text` waiting as typing.
    fn after_escape(text: &str) -> Vec<Event> {
        let mut waiting = text.chars().map(|c| key(KeyCode::Char(c)));
        repaired(key(KeyCode::Esc), || waiting.next())
    }

    #[test]
    fn a_sequence_after_escape_is_read_as_what_it_reports() {
        let alt_left = Event::Key(KeyEvent::new(KeyCode::Left, KeyModifiers::ALT));
        assert_eq!(after_escape("[D"), [alt_left]);
        assert_eq!(after_escape("[200~quit"), [key(KeyCode::Esc), Event::Paste("quit".into())]);
        assert_eq!(after_escape("[<35;12;7M"), [key(KeyCode::Esc)]);
        let click = after_escape("[<0;12;7M")[1].as_mouse_event().unwrap();
        assert_eq!((click.column, click.row), (11, 6));
    }

    #[test]
    fn typing_after_escape_stays_typing() {
        assert_eq!(after_escape("q"), [key(KeyCode::Esc), key(KeyCode::Char('q'))]);
    }
}
