//! Recognising a paste on Windows, where it arrives as keystrokes.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

/// How long an event may take to come, and still count as already waiting.
pub const AT_ONCE: Duration = Duration::from_millis(2);

/// The events that `first` begins, with characters that came faster than fingers type as one paste.
/// `next` gives the event that comes within a time.
pub fn pasted(first: Event, mut next: impl FnMut(Duration) -> Option<Event>) -> Vec<Event> {
    /// A long paste comes in pieces.
    const BETWEEN_PIECES: Duration = Duration::from_millis(50);
    let (mut text, mut event) = (Vec::new(), Some(first.clone()));
    while let Some(Event::Key(key)) = event {
        let held = key.modifiers - KeyModifiers::SHIFT;
        match key.code {
            // A character that is not on the keyboard comes as a release alone.
            KeyCode::Char(c)
                if key.is_release()
                    && !c.is_ascii()
                    && text.last().is_some_and(|&last| last != c) =>
            {
                text.push(c)
            }
            _ if key.is_release() && !text.is_empty() => {}
            _ if key.is_release() => break,
            KeyCode::Enter => text.push('\n'),
            KeyCode::Tab => text.push('\t'),
            KeyCode::Char('j') if held == KeyModifiers::CONTROL => text.push('\n'),
            // Both together are AltGr, which types.
            KeyCode::Char(c) if held != KeyModifiers::CONTROL && held != KeyModifiers::ALT => {
                text.push(c)
            }
            _ => break,
        }
        event = next(if text.len() > 1 { BETWEEN_PIECES } else { AT_ONCE });
    }
    let typed = match text.len() {
        0 => None,
        1 => Some(first),
        _ => Some(Event::Paste(text.into_iter().collect())),
    };
    typed.into_iter().chain(event).collect()
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;
    use crossterm::event::KeyEventKind::{Press, Release};

    use super::*;

    /// The press and the release of each key of `text`, as Windows reports them.
    fn keys(text: &str, held: KeyModifiers) -> Vec<Event> {
        let code = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        let both = |c| [Press, Release].map(|kind| KeyEvent::new_with_kind(code(c), held, kind));
        text.chars().flat_map(both).map(Event::Key).collect()
    }

    fn read(burst: &[Event]) -> Vec<Event> {
        let mut rest = burst[1..].iter().cloned();
        pasted(burst[0].clone(), |_| rest.next())
    }

    #[test]
    fn a_burst_of_keys_is_one_paste() {
        let burst = [
            keys("[", KeyModifiers::CONTROL | KeyModifiers::ALT),
            keys("E", KeyModifiers::SHIFT),
            keys("é]\n11-15 ", KeyModifiers::NONE),
            keys("∞", KeyModifiers::NONE).split_off(1),
            keys("j", KeyModifiers::CONTROL),
            keys("q\n", KeyModifiers::NONE),
            keys("c", KeyModifiers::CONTROL),
        ];
        let paste = Event::Paste("[Eé]\n11-15 ∞\nq\n".into());
        assert_eq!(read(&burst.concat()), [paste, burst[6][0].clone()]);
    }

    #[test]
    fn a_key_alone_stays_a_key() {
        for key in ["a", "é", "\n"].map(|text| keys(text, KeyModifiers::NONE)) {
            assert_eq!((read(&key), read(&key[1..])), (key[..1].to_vec(), key[1..].to_vec()));
        }
        let arrows = [KeyCode::Char('a'), KeyCode::Up].map(|code| Event::Key(code.into()));
        assert_eq!(read(&arrows), arrows);
    }

    #[test]
    fn only_a_paste_that_has_begun_waits_for_its_next_piece() {
        let typed = |at_once| {
            let mut rest = keys("abc", KeyModifiers::NONE).into_iter().step_by(2).enumerate();
            let first = rest.next().unwrap().1;
            pasted(first, |wait| Some(rest.next().filter(|it| it.0 < at_once || wait > AT_ONCE)?.1))
        };
        assert_eq!(typed(1), [Event::Key(KeyCode::Char('a').into())]);
        assert_eq!(typed(2), [Event::Paste("abc".into())]);
    }
}
