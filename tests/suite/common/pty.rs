//! The real program on a pseudo-terminal, with an emulator reading its screen.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

/// Passes on all that a program writes to its terminal.
///
/// A read that is under way when the program exits can report the end while the last bytes are
/// still queued in the kernel. A read that starts after the exit finds them, so only the second
/// end is believed.
fn forward(mut reader: impl Read, sender: &Sender<Vec<u8>>) {
    let mut buffer = [0; 8192];
    for _ in 0..2 {
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            let _ = sender.send(buffer[..count].to_vec());
        }
    }
}

pub struct Pty {
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub raw: Vec<u8>,
    output: Receiver<Vec<u8>>,
    input: Box<dyn Write + Send>,
    master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
}

impl Pty {
    /// Runs `command` in an 80x24 window.
    pub fn spawn(mut command: CommandBuilder) -> Pty {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || forward(reader, &sender));
        let input = pair.master.take_writer().unwrap();
        Pty {
            parser: vt100::Parser::new(cells(24), cells(80), 0),
            raw: Vec::new(),
            output,
            input,
            master: pair.master,
            child,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks a cell, counted from 0.
    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in one piece of output, and says whether any came within `time`.
    pub fn pump(&mut self, time: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(time) else { return false };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, test: impl Fn(&Pty) -> bool) -> &mut Self {
        let started = Instant::now();
        while !test(self) {
            assert!(started.elapsed() < PATIENCE, "never saw {what:?} in:\n{}", self.text());
            self.pump(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.text().contains(text))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(cells(rows), cells(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> String {
        self.child.process_id().unwrap().to_string()
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -s {name} {}", self.pid());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    /// Whether the terminal is as a shell needs it.
    pub fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes.contains("ICANON")
    }

    /// Waits for the program to end, and returns its exit code.
    pub fn end(&mut self) -> u32 {
        while self.pump(PATIENCE) {}
        let closed = self.output.try_recv() == Err(TryRecvError::Disconnected);
        assert!(closed, "the program never ended:\n{}", self.text());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
