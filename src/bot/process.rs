//! A child program that is talked to in lines, and that can neither block us nor outlive us.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::text::clipped;

/// The most bytes of a line that are read at once.
const LONGEST_LINE: usize = 4096;
/// How many lines of error output are kept.
const ERROR_LINES: usize = 40;
/// How long a program may go on after its input ends, as it may have something to save.
pub const SECONDS_TO_END: u64 = 3;
/// How long news of a program that has ended may take to reach us.
const MOMENT: Duration = Duration::from_millis(200);

/// Why there is no line to read.
pub enum Silence {
    Waiting,
    Flooded,
    Closed,
}

/// A running program. Each of its three pipes has a thread, so that none can hold up the game.
pub struct Process {
    child: Child,
    _keeper: Keeper,
    /// Dropping this closes the program's input.
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// The last lines of its error output, and the thread that reads them.
    errors: (Arc<Mutex<VecDeque<String>>>, JoinHandle<()>),
    is_fresh: bool,
}

/// The lines of `pipe` with their ends, a long one in pieces.
fn pieces(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut piece = Vec::new();
        let read = pipe.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut piece).ok()?;
        (read > 0).then_some(piece)
    })
}

/// What ends a program and all that it started, when it is dropped or we are killed. On Unix it is
/// a shell that leads their process group, and kills it when it reads a line or its input closes.
#[cfg(unix)]
struct Keeper(Child);

#[cfg(unix)]
impl Keeper {
    /// Starts `command` in a new process group, which the terminal's Ctrl-C does not reach.
    fn spawn(command: &mut Command) -> io::Result<(Keeper, Child)> {
        use std::os::unix::process::CommandExt;
        // If we are killed, the program's input closes with the shell's, and it has its usual time.
        let script = format!(
            "trap '' HUP INT TERM TTIN TTOU; read _ || sleep {SECONDS_TO_END}; kill -s KILL 0"
        );
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(script).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let keeper = Keeper(shell.spawn()?);
        let child = command.process_group(keeper.0.id() as i32).spawn()?;
        Ok((keeper, child))
    }
}

#[cfg(unix)]
impl Drop for Keeper {
    /// Kills the group now.
    fn drop(&mut self) {
        let _ = self.0.stdin.as_mut().map(|input| writeln!(input));
        let _ = self.0.wait();
    }
}

/// On Windows it is a job, whose processes are killed when its handle closes.
#[cfg(windows)]
struct Keeper(win32job::Job);

#[cfg(windows)]
impl Keeper {
    /// Starts `command` in a new job, which the console's Ctrl-C does not reach.
    fn spawn(command: &mut Command) -> io::Result<(Keeper, Child)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let keeper =
            Keeper(win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?);
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        keeper.0.assign_process(child.as_raw_handle() as isize)?;
        Ok((keeper, child))
    }
}

/// Asks `happened` until it gives something, for about `most`. Time spent suspended does not count.
fn within<T>(most: Duration, mut happened: impl FnMut() -> Option<T>) -> Option<T> {
    (0..most.as_millis() / 2).find_map(|tries| {
        thread::sleep(Duration::from_millis(2 * u64::from(tries > 0)));
        happened()
    })
}

impl Process {
    /// Starts `program`, with no shell.
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (_keeper, mut child) = Keeper::spawn(&mut command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");

        let (input, requests) = mpsc::channel::<String>();
        thread::spawn(move || {
            requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (lines, output) = mpsc::sync_channel(0);
        thread::spawn(move || pieces(stdout).for_each(|piece| drop(lines.send(piece))));
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let heard = Arc::clone(&kept);
        let listener = thread::spawn(move || {
            for piece in pieces(stderr).filter(|piece| !piece.trim_ascii().is_empty()) {
                let mut heard = heard.lock().unwrap_or_else(PoisonError::into_inner);
                heard.push_back(clipped(&String::from_utf8_lossy(piece.trim_ascii_end()), 300));
                if heard.len() > ERROR_LINES {
                    heard.pop_front();
                }
            }
        });
        let errors = (kept, listener);
        Ok(Process { child, _keeper, input: Some(input), output, errors, is_fresh: true })
    }

    /// Whether nothing has been sent to it yet.
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Sends one line. If the program has gone, reading will say so.
    pub fn send(&mut self, line: String) {
        self.is_fresh = false;
        let _ = self.input.as_ref().map(|input| input.send(line + "\n"));
    }

    /// Its next line, if that comes within `wait`. A program that floods its output is killed.
    pub fn line(&mut self, wait: Duration) -> Result<String, Silence> {
        match self.output.recv_timeout(wait) {
            Ok(piece) if piece.len() == LONGEST_LINE => {
                let _ = self.child.kill();
                Err(Silence::Flooded)
            }
            Ok(piece) => Ok(String::from_utf8_lossy(&piece).into()),
            Err(RecvTimeoutError::Timeout) if self.status().is_none() => Err(Silence::Waiting),
            // It has ended, but a child of its own may hold the pipe, or a line be on its way.
            Err(RecvTimeoutError::Timeout) => within(MOMENT, || self.output.try_recv().ok())
                .map(|piece| String::from_utf8_lossy(&piece).into())
                .ok_or(Silence::Closed),
            Err(RecvTimeoutError::Disconnected) => Err(Silence::Closed),
        }
    }

    /// A line that it has written after its last answer.
    pub fn unasked_line(&mut self) -> Option<String> {
        let piece = (!self.is_fresh).then(|| self.output.try_recv().ok())??;
        Some(String::from_utf8_lossy(&piece).into())
    }

    /// How it ended, if it has.
    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    /// Closes its input and, the first time, waits for it to end. It gives how it ended, if it has.
    pub fn finish(&mut self) -> Option<ExitStatus> {
        // With nobody to receive them, its lines are thrown away instead of holding it up.
        self.output = mpsc::channel().1;
        let wait = self.input.take().map_or(MOMENT, |_| Duration::from_secs(SECONDS_TO_END));
        within(wait, || self.status())
    }

    /// Why its output closed.
    pub fn ending(&mut self) -> String {
        within(MOMENT, || self.status()).map_or("it closed its output".into(), |status| {
            format!("it ended without an answer ({status})")
        })
    }

    /// The last lines of its error output, fit to show.
    pub fn errors(&self) -> Vec<String> {
        let (kept, listener) = &self.errors;
        within(MOMENT, || listener.is_finished().then_some(()));
        kept.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

impl Drop for Process {
    /// Lets it finish, and then kills it and all that it started.
    fn drop(&mut self) {
        self.finish();
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
