//! A bot's running program. It is talked to in lines, and can neither block plyboard nor outlive it.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::keeper::{Keeper, SECONDS_TO_END};
use super::pipes::{self, ErrorLog, LONGEST_LINE};
use super::wait::{MOMENT, wait_until};

/// Why a program has no line to read.
pub enum NoLine {
    /// It is still running, and may yet write one.
    NotYet,
    /// It wrote a line of [`LONGEST_LINE`] bytes or more, and has been killed.
    TooLong,
    /// It has ended, or has closed its output.
    Closed,
}

/// A running program, and its three pipes.
pub struct Process {
    child: Child,
    /// Dropping this kills the program, and every program that it started.
    _keeper: Keeper,
    /// The program's input, until that is closed.
    input: Option<Sender<String>>,
    /// The program's output, until that is no longer wanted.
    output: Option<Receiver<Vec<u8>>>,
    error_log: ErrorLog,
    has_been_asked: bool,
}

impl Process {
    /// Starts the program of `command`.
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (keeper, mut child) = Keeper::spawn(&mut command)?;
        let stdin = child.stdin.take().expect("the input is piped");
        let stdout = child.stdout.take().expect("the output is piped");
        let stderr = child.stderr.take().expect("the error output is piped");
        Ok(Process {
            child,
            _keeper: keeper,
            input: Some(pipes::start_writer(stdin)),
            output: Some(pipes::start_reader(stdout)),
            error_log: ErrorLog::start(stderr),
            has_been_asked: false,
        })
    }

    /// Whether any line has been sent to the program.
    pub fn has_been_asked(&self) -> bool {
        self.has_been_asked
    }

    /// Sends one line to the program. If the program has ended, the next read will say so.
    pub fn send(&mut self, line: String) {
        self.has_been_asked = true;
        if let Some(input) = &self.input {
            let _ = input.send(line + "\n");
        }
    }

    /// The program's next line, if that comes within the time `wait`.
    pub fn read_line(&mut self, wait: Duration) -> Result<String, NoLine> {
        let mut received = self.receive(wait);
        if received == Err(RecvTimeoutError::Timeout) {
            if self.exit_status().is_none() {
                return Err(NoLine::NotYet);
            }
            // The program has ended, but its last line may still be on its way.
            received = self.receive(MOMENT);
        }
        let Ok(line) = received else { return Err(NoLine::Closed) };
        if line.len() == LONGEST_LINE {
            self.kill();
            return Err(NoLine::TooLong);
        }
        Ok(String::from_utf8_lossy(&line).into())
    }

    /// Ends the program at once, unless it has ended already.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
    }

    /// Takes the next line from the thread that reads the program's output, waiting at most `wait`.
    fn receive(&self, wait: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        match &self.output {
            Some(output) => output.recv_timeout(wait),
            None => Err(RecvTimeoutError::Disconnected),
        }
    }

    /// A line that the program has written since its last answer, if there is one.
    pub fn unasked_line(&self) -> Option<String> {
        if !self.has_been_asked {
            return None;
        }
        let line = self.receive(Duration::ZERO).ok()?;
        Some(String::from_utf8_lossy(&line).into())
    }

    /// The program's exit status, if it has ended.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// The program's exit status, if it ends within the time `most`.
    fn wait_for_exit(&mut self, most: Duration) -> Option<ExitStatus> {
        wait_until(most, || self.exit_status().is_some());
        self.exit_status()
    }

    /// Closes the program's input, and gives its exit status if it then ends in time. It is given
    /// its full time only once.
    pub fn finish(&mut self) -> Option<ExitStatus> {
        let time = if self.input.is_some() { Duration::from_secs(SECONDS_TO_END) } else { MOMENT };
        // Whatever it still writes is thrown away, so that a full pipe does not hold it up.
        self.output = None;
        self.input = None;
        self.wait_for_exit(time)
    }

    /// Why the program's output has closed, as the reason for a forfeit.
    pub fn why_closed(&mut self) -> String {
        match self.wait_for_exit(MOMENT) {
            Some(status) => format!("it ended without an answer ({status})"),
            None => "it closed its output".into(),
        }
    }

    /// The last lines of the program's error output, fit to show.
    pub fn error_lines(&self) -> Vec<String> {
        self.error_log.lines()
    }
}

impl Drop for Process {
    /// Gives the program its time to end, and then kills it.
    fn drop(&mut self) {
        self.finish();
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}
