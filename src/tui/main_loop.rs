//! The main loop of the full screen: it waits for an event, gives it to the shell, and draws a frame.

use std::env;
use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::input::{Event, Translator};
use super::shell::Shell;
use super::style::Features;
use super::terminal::Guard;

/// How long one input may take before the screen says that the program is working.
const PATIENCE: Duration = Duration::from_millis(30);

/// Takes over the terminal, and runs the shell that `open` makes until that ends. `open` is given
/// what the terminal can show, and a sender that wakes the loop.
pub fn run(ascii: bool, open: impl FnOnce(Features, Sender<Event>) -> Shell) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let mut shell = open(features(ascii), sender.clone());
    let mut guard = Guard::enter(&sender)?;
    let mut translator = Translator::default();
    let mut last_frame = Buffer::default();
    let mut needs_frame = true;
    loop {
        // Everything that is waiting is handled before a frame is drawn. With nothing waiting and
        // nothing changed, nothing is written.
        let event = if let Ok(event) = events.try_recv() {
            event
        } else if needs_frame {
            last_frame = draw_frame(&mut shell, &mut guard, &mut translator)?;
            needs_frame = false;
            continue;
        } else {
            wait_for_event(&events, shell.next_wake())
        };
        match event {
            Event::Closed => return Ok(()),
            Event::Wake => {}
            Event::Signal(signal) => {
                // Any bot ends with the screens.
                drop(shell);
                return guard.obey(signal);
            }
            Event::Suspend => guard.suspend()?,
            Event::Repaint => guard.wipe()?,
            Event::Paste(text) => {
                with_notice_if_slow(&mut guard, &last_frame, || shell.paste(&text))
            }
            Event::Terminal(event) => {
                let Some(input) = translator.input(event) else { continue };
                let flow = with_notice_if_slow(&mut guard, &last_frame, || shell.handle(input));
                if flow.is_break() {
                    return Ok(());
                }
            }
        }
        needs_frame = true;
    }
}

/// What the terminal can show, going by the environment variables. With `ascii`, only ASCII is used.
fn features(ascii: bool) -> Features {
    let has_no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let has_clicolor_off = env::var_os("CLICOLOR").is_some_and(|value| value == "0");
    let is_linux_console = env::var_os("TERM").is_some_and(|term| term == "linux");
    Features { colour: !has_no_color && !has_clicolor_off, ascii, eighths: !is_linux_console }
}

/// Moves `shell` on to the present, draws it, and tells `translator` what can now be clicked. Returns
/// a copy of the frame.
fn draw_frame(
    shell: &mut Shell,
    guard: &mut Guard,
    translator: &mut Translator,
) -> io::Result<Buffer> {
    shell.advance(Instant::now());
    let mut frame = Buffer::default();
    guard.draw(|buffer| {
        let (targets, caret) = shell.draw(buffer);
        translator.targets = targets;
        frame = buffer.clone();
        caret
    })?;
    Ok(frame)
}

/// Waits for the next of the `events`. If a `deadline` comes first, the event is [`Event::Wake`].
fn wait_for_event(events: &Receiver<Event>, deadline: Option<Instant>) -> Event {
    let Some(deadline) = deadline else { return events.recv().unwrap_or(Event::Closed) };
    match events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        Ok(event) => event,
        Err(RecvTimeoutError::Timeout) => Event::Wake,
        Err(RecvTimeoutError::Disconnected) => Event::Closed,
    }
}

/// Does the `work` of one input, and returns its result. If it is slow, as reading a long file can be,
/// another thread meanwhile shows `last_frame` with a notice. Later keys wait their turn.
fn with_notice_if_slow<T>(guard: &mut Guard, last_frame: &Buffer, work: impl FnOnce() -> T) -> T {
    // Nothing is sent on this channel. Closing it tells the other thread that the work is done.
    let (working, done) = mpsc::channel::<()>();
    let show_notice_in_time = move || {
        if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            let _ = guard.draw(|buffer| {
                draw_notice(last_frame, buffer);
                None
            });
        }
    };
    thread::scope(|scope| {
        // The work is done even if there is no thread to be had for the notice.
        let _ = thread::Builder::new().spawn_scoped(scope, show_notice_in_time);
        // The sender is moved in here so that it is dropped even if the work panics.
        let _working = working;
        work()
    })
}

/// Draws `last_frame` in `buffer` with `Working...` as its bottom row, unless the window has changed size.
fn draw_notice(last_frame: &Buffer, buffer: &mut Buffer) {
    let area = buffer.area;
    if area != last_frame.area || area.is_empty() {
        return;
    }
    *buffer = last_frame.clone();
    let notice = format!("{:<width$}", " Working...", width = usize::from(area.width));
    buffer.set_string(0, area.bottom() - 1, notice, Style::reset());
}
