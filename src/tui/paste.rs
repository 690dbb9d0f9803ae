//! Recognising a paste on Windows, where it arrives as keystrokes.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// How long an event may take to come, and still count as already waiting.
pub const AT_ONCE: Duration = Duration::from_millis(2);
/// How long to wait for more of a paste that has begun. A long one comes in pieces.
const BETWEEN_PIECES: Duration = Duration::from_millis(50);

/// The event `first` and those that follow it at once. Characters that come faster than fingers can
/// type are joined into one paste. `next` gives the next event, if one comes within the given time.
pub fn pasted(first: Event, mut next: impl FnMut(Duration) -> Option<Event>) -> Vec<Event> {
    let mut text = Vec::new();
    let mut event = Some(first.clone());
    while let Some(Event::Key(key)) = event {
        if key.is_release() {
            let Some(&last) = text.last() else { break };
            // A character that is not on the keyboard comes as a release with no press.
            if let KeyCode::Char(c) = key.code
                && !c.is_ascii()
                && c != last
            {
                text.push(c);
            }
        } else {
            let Some(c) = typed(key) else { break };
            text.push(c);
        }
        let wait = if text.len() > 1 { BETWEEN_PIECES } else { AT_ONCE };
        event = next(wait);
    }

    let mut events = match text.len() {
        0 => Vec::new(),
        1 => vec![first],
        _ => vec![Event::Paste(String::from_iter(text))],
    };
    // The event that ended the text is no part of it, and must not be lost.
    events.extend(event);
    events
}

/// The character that a press of `key` types, if it types one.
fn typed(key: KeyEvent) -> Option<char> {
    let held = key.modifiers - KeyModifiers::SHIFT;
    // Ctrl or Alt alone makes a command. Both together are AltGr, which types.
    let is_command = held == KeyModifiers::CONTROL || held == KeyModifiers::ALT;
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Char('j') if held == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Char(c) if !is_command => Some(c),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind::{Press, Release};

    use super::*;

    /// The press and the release of each key of `text`, as Windows reports them.
    fn keys(text: &str, held: KeyModifiers) -> Vec<Event> {
        let mut events = Vec::new();
        for c in text.chars() {
            let code = if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
            for kind in [Press, Release] {
                events.push(Event::Key(KeyEvent::new_with_kind(code, held, kind)));
            }
        }
        events
    }

    fn press(c: char) -> Event {
        Event::Key(KeyCode::Char(c).into())
    }

    /// What is made of events that all come at once.
    fn read(burst: &[Event]) -> Vec<Event> {
        let mut rest = burst[1..].iter().cloned();
        pasted(burst[0].clone(), |_| rest.next())
    }

    /// What is made of `abc`, when its first `at_once` letters come together and the rest after a pause.
    fn read_with_pause(at_once: usize) -> Vec<Event> {
        let letters = ['a', 'b', 'c'];
        let mut index = 0;
        pasted(press('a'), |wait| {
            index += 1;
            let comes_in_time = index < at_once || wait > AT_ONCE;
            if comes_in_time { letters.get(index).copied().map(press) } else { None }
        })
    }

    #[test]
    fn a_burst_of_keys_is_one_paste() {
        let control_c = keys("c", KeyModifiers::CONTROL);
        let release_alone = keys("∞", KeyModifiers::NONE).split_off(1);
        let burst = [
            keys("[", KeyModifiers::CONTROL | KeyModifiers::ALT),
            keys("E", KeyModifiers::SHIFT),
            keys("é]\n11-15 ", KeyModifiers::NONE),
            release_alone,
            keys("j", KeyModifiers::CONTROL),
            keys("q\n", KeyModifiers::NONE),
            control_c.clone(),
        ];
        let paste = Event::Paste("[Eé]\n11-15 ∞\nq\n".into());
        assert_eq!(read(&burst.concat()), [paste, control_c[0].clone()]);
    }

    #[test]
    fn a_key_alone_stays_a_key() {
        for text in ["a", "é", "\n"] {
            let events = keys(text, KeyModifiers::NONE);
            let (press, release) = events.split_at(1);
            assert_eq!(read(&events), press);
            assert_eq!(read(release), release);
        }
        let letter_and_arrow = [press('a'), Event::Key(KeyCode::Up.into())];
        assert_eq!(read(&letter_and_arrow), letter_and_arrow);
    }

    #[test]
    fn only_a_paste_that_has_begun_waits_for_its_next_piece() {
        assert_eq!(read_with_pause(1), [press('a')]);
        assert_eq!(read_with_pause(2), [Event::Paste("abc".into())]);
    }
}
