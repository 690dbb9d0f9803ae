//! Switching the terminal into the modes of a full-screen program, and back.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;

use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

/// What frames are drawn on. It is never dropped, since ratatui's clean-up panics on a terminal that
/// has hung up. [`restore`] does that work instead.
pub type Surface = ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>;

/// The size of the buffer for output, so that a frame reaches the terminal in few pieces.
const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// Asks for the mouse's buttons and wheel. Crossterm's own command asks for every movement too.
#[cfg(unix)]
const REPORT_CLICKS: crossterm::style::Print<&str> =
    crossterm::style::Print("\x1b[?1000h\x1b[?1006h");
#[cfg(not(unix))]
const REPORT_CLICKS: crossterm::event::EnableMouseCapture = crossterm::event::EnableMouseCapture;

/// Switches the terminal to raw mode, in which each key arrives as it is pressed, and to a blank
/// alternate screen, which leaves the shell's text untouched.
pub fn take_over() -> io::Result<Surface> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, REPORT_CLICKS)?;
    // Old Windows consoles lack this, and can do without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    blank()
}

/// Clears the screen, and returns a new surface, which takes the screen to be empty.
pub fn blank() -> io::Result<Surface> {
    execute!(io::stdout(), Clear(ClearType::All))?;
    let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
    let terminal = Terminal::new(CrosstermBackend::new(output))?;
    Ok(ManuallyDrop::new(terminal))
}

/// Puts the terminal back in its ordinary modes. Errors are ignored, as the terminal may be gone.
pub fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
