//! A running plyboard that a test talks to, line by line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crate::common::{Home, PROGRAM, words};

/// The process is killed when this is dropped, as in a crash.
pub struct Player {
    child: Child,
    lines: Receiver<String>,
    /// All that has been read so far.
    pub heard: String,
}

impl Player {
    pub fn start(home: &Home, line: &str) -> Player {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(PROGRAM);
        command.args(words(line)).envs(home.variables()).current_dir(home.path());
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Player { child: command.spawn().unwrap(), lines, heard: String::new() }
    }

    pub fn say(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self
    }

    /// Reads up to a line with `text` in it, and returns what follows that on the line.
    #[track_caller]
    pub fn hear(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(30)) {
            self.heard += &format!("{line}\n");
            if let Some((_, rest)) = line.split_once(text) {
                return rest.into();
            }
        }
        panic!("never heard {text:?} in:\n{}", self.heard);
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
