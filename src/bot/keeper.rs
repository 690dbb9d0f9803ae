//! Making sure that a bot, and every program that it starts, ends when plyboard does.
//!
//! If plyboard is killed it cannot clean up, so something outside it has to: the *keeper*.

use std::io;
use std::process::{Child, Command};
#[cfg(unix)]
use std::{io::Write, process::Stdio};

/// How long a bot may go on after its input ends, since it may have something to save.
pub const SECONDS_TO_END: u64 = 3;

/// A shell that leads the bot's process group, and kills that group when the keeper is dropped or
/// plyboard is killed.
#[cfg(unix)]
pub struct Keeper {
    shell: Child,
}

#[cfg(unix)]
impl Keeper {
    /// Starts a keeper, and then `command` in its process group. The terminal's Ctrl-C does not
    /// reach that group.
    pub fn spawn(command: &mut Command) -> io::Result<(Keeper, Child)> {
        use std::os::unix::process::CommandExt;

        // The shell ignores the usual signals, and waits for a line. If its input ends without one,
        // plyboard was killed, and the bot first gets its time to end. `kill 0` means the whole group.
        let script = format!(
            "trap '' HUP INT TERM TTIN TTOU; read _ || sleep {SECONDS_TO_END}; kill -s KILL 0"
        );
        let shell = Command::new("/bin/sh")
            .args(["-c", &script])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let keeper = Keeper { shell };
        let child = command.process_group(keeper.shell.id() as i32).spawn()?;
        Ok((keeper, child))
    }
}

#[cfg(unix)]
impl Drop for Keeper {
    /// Sends the shell the line that makes it kill the process group, and waits until it has.
    fn drop(&mut self) {
        if let Some(input) = &mut self.shell.stdin {
            let _ = writeln!(input);
        }
        let _ = self.shell.wait();
    }
}

/// A Windows job that holds the bot's processes. The system kills them when the keeper is dropped
/// or plyboard is killed.
#[cfg(windows)]
pub struct Keeper {
    job: win32job::Job,
}

#[cfg(windows)]
impl Keeper {
    /// Makes a keeper, and starts `command` in its job. The console's Ctrl-C does not reach that job.
    pub fn spawn(command: &mut Command) -> io::Result<(Keeper, Child)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let keeper = Keeper { job };
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        keeper.job.assign_process(child.as_raw_handle() as isize)?;
        Ok((keeper, child))
    }
}
