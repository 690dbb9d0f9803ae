//! Asking a bot for a move, and deciding when it has forfeited the game.

use std::sync::mpsc::Sender;
use std::time::Duration;

use plyboard::{Forfeit, History, Limit, Player};

use super::command::BotCommand;
use super::crashes::Crashes;
use super::error::BotError;
use super::keeper::SECONDS_TO_END;
use super::process::{NoLine, Process};
use super::request;
use crate::rules::Playable;
use crate::system::awake;
use crate::text::{clipped, printable};

/// How late an answer may be.
const GRACE: Duration = Duration::from_secs(1);
/// How late the first answer may be, since the program has to start too.
const FIRST_GRACE: Duration = Duration::from_secs(3);
/// How often a wait for an answer checks whether it should stop.
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// The most characters of a wrong answer that a forfeit quotes.
const LONGEST_ANSWER: usize = 32;
/// The most characters of a crash's message that a forfeit quotes.
const LONGEST_MESSAGE: usize = 160;

/// Another program as a player of any game. Dropping it ends the program and all that it started.
pub struct Bot {
    command: BotCommand,
    /// The time that it has for each move.
    time: Duration,
    /// The running program. It is `None` after a forfeit, until the next request starts it afresh.
    process: Option<Process>,
    /// The time left for the answer to the last request. It is `None` if no answer is due.
    time_left: Option<Duration>,
    /// Takes messages for the bot's author, which are shown when standard error is free.
    notices: Sender<String>,
    crashes: Crashes,
    /// Whether a program that is too late is killed at once, with no time to save anything.
    pub is_killed_when_late: bool,
}

impl Bot {
    /// The time that a bot has for a move, unless another is chosen.
    pub const TIME: Duration = Duration::from_secs(1);

    /// Starts `command` as a bot with this `time` for each move. Its crashes are reported to `notices`.
    pub fn start(
        command: BotCommand,
        time: Duration,
        notices: Sender<String>,
    ) -> Result<Bot, BotError> {
        let process = Some(command.spawn()?);
        Ok(Bot {
            command,
            time,
            process,
            time_left: None,
            notices,
            crashes: Crashes::default(),
            is_killed_when_late: false,
        })
    }

    /// Sends `request` to the bot, and gives what `read` makes of its answer. After a forfeit the
    /// program is ended, and the next request starts it again.
    ///
    /// Stopping `limit` gives an error at once. That is no fault of the bot's, so it keeps running.
    pub fn ask<T>(
        &mut self,
        request: String,
        limit: &Limit,
        read: impl Fn(&str) -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        // The process is put back only if all goes well. Each `?` below drops it, which ends it.
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.restart()?,
        };
        let answer = match self.exchange(&mut process, request, limit)? {
            Some(line) => Ok(read(line.trim())?),
            None => Err(Forfeit::new("it was stopped")),
        };
        self.process = Some(process);
        answer
    }

    /// Starts the bot's program afresh, with no answer due.
    fn restart(&mut self) -> Result<Process, Forfeit> {
        self.time_left = None;
        self.command.spawn().map_err(|error| Forfeit::new(error.to_string()))
    }

    /// Sends `request` to `process`, and reads the answer. There is none if `limit` is stopped first.
    fn exchange(
        &mut self,
        process: &mut Process,
        request: String,
        limit: &Limit,
    ) -> Result<Option<String>, Forfeit> {
        // An earlier request may have been stopped. Its answer must not pass for the answer to this one.
        if self.time_left.is_some() {
            let old_answer = self.wait_for_answer(process, limit)?;
            if old_answer.is_none() {
                return Ok(None);
            }
        }
        if let Some(line) = process.unasked_line() {
            let line = clipped(line.trim(), LONGEST_ANSWER);
            return Err(Forfeit::new(format!("it wrote a line that was not asked for: {line:?}")));
        }
        let grace = if process.has_been_asked() { GRACE } else { FIRST_GRACE };
        self.time_left = Some(self.time + grace);
        process.send(request);
        self.wait_for_answer(process, limit)
    }

    /// Waits for the answer that is due from `process`. There is none if `limit` is stopped first.
    /// While plyboard is suspended, the bot's time stands still.
    fn wait_for_answer(
        &mut self,
        process: &mut Process,
        limit: &Limit,
    ) -> Result<Option<String>, Forfeit> {
        loop {
            let started = awake::now();
            match process.read_line(CHECK_INTERVAL) {
                Ok(line) => {
                    self.time_left = None;
                    return Ok(Some(line));
                }
                Err(NoLine::NotYet) => {
                    let in_time = self.spend(awake::now() - started);
                    if in_time.is_err() && self.is_killed_when_late {
                        process.kill();
                    }
                    in_time?;
                }
                Err(NoLine::TooLong) => {
                    return Err(Forfeit::new("it flooded its output with one endless line"));
                }
                Err(NoLine::Closed) => return Err(self.forfeit_by_ending(process)),
            }
            if limit.is_over() {
                return Ok(None);
            }
        }
    }

    /// Takes the time `waited` from what the bot has left for its answer. It forfeits if it had less.
    fn spend(&mut self, waited: Duration) -> Result<(), Forfeit> {
        self.time_left = self.time_left.and_then(|left| left.checked_sub(waited));
        if self.time_left.is_some() {
            return Ok(());
        }
        let millis = self.time.as_millis();
        Err(Forfeit::new(format!(
            "it gave no answer in its {millis} ms (does it flush its output after each line?)"
        )))
    }

    /// The forfeit of a `process` that ended without an answer. It quotes the message of a new crash.
    fn forfeit_by_ending(&mut self, process: &mut Process) -> Forfeit {
        let reason = process.why_closed();
        match self.report_crash(process) {
            Some(message) => Forfeit::new(format!("{reason}, saying: {message}")),
            None => Forfeit::new(reason),
        }
    }

    /// Reports the error output of a `process` that has crashed, and gives its last line. It does
    /// neither if there is no such output, or if the bot has crashed in that way before.
    fn report_crash(&mut self, process: &Process) -> Option<String> {
        let lines = process.error_lines();
        let last_line = lines.last()?;
        let is_new = self.crashes.add(&lines);
        if !is_new {
            return None;
        }
        self.notify(format!("The error output of {}:\n  {}", self.command, lines.join("\n  ")));
        Some(clipped(last_line.trim(), LONGEST_MESSAGE))
    }

    /// Sends a `message` for the bot's author. It is dropped if nobody is listening.
    fn notify(&self, message: String) {
        let _ = self.notices.send(message);
    }
}

impl Drop for Bot {
    /// Lets the bot's program finish. If it crashes or has to be killed, that is reported, since
    /// whatever it was saving may be lost.
    fn drop(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        let Some(status) = process.finish() else {
            let command = &self.command;
            self.notify(format!(
                "warning: {command} was killed, as it was still running {SECONDS_TO_END} s after its input ended"
            ));
            return;
        };
        if !status.success() {
            self.report_crash(&process);
        }
    }
}

impl<G: Playable> Player<G> for Bot {
    /// Asks the bot for its move in `game`. It forfeits if its answer is not a legal move.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit> {
        let request = request::write(game, self.time);
        self.ask(request, limit, |answer| read_move(game.position(), answer))
    }
}

/// Reads a bot's `answer` as a legal move in `position`.
fn read_move<G: Playable>(position: &G, answer: &str) -> Result<G::Move, Forfeit> {
    position.parse_move(answer).map_err(|why| {
        let answer = clipped(answer, LONGEST_ANSWER);
        Forfeit::new(printable(&format!("its answer {answer:?} is not a legal move: {why}")))
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::mpsc;

    use plyboard::{Checkers, Notation};

    use super::*;

    #[test]
    fn the_answer_to_a_stopped_request_is_not_played() {
        let script = "sh -c 'read r; sleep 0.2; echo B1-A2; read r; echo D1-C2'";
        let (notices, _) = mpsc::channel();
        let mut bot = Bot::start(script.parse().unwrap(), Bot::TIME, notices).unwrap();
        let game = History::new(Checkers::default());

        let stopped = Limit::default();
        stopped.stop();
        assert_eq!(bot.choose(&game, &stopped), Err(Forfeit::new("it was stopped")));

        let mv = bot.choose(&game, &Limit::default()).unwrap();
        assert_eq!(game.position().write_move(mv), "D1-C2");
    }
}
