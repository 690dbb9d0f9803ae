//! Another program as a player. docs/bots.md describes the protocol.

pub mod command;
mod error;
mod process;
pub mod request;

use std::collections::HashSet;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plyboard::{Forfeit, History, Limit, Player};

use crate::game::thinker::{Reply, Thinker};
use crate::rules::Playable;
use crate::system::awake;
use crate::text::{clipped, printable};
use command::BotCommand;
pub use error::BotError;
use process::{Process, SECONDS_TO_END, Silence};

/// A running program that plays any game. Dropping it ends the program and all that it started.
pub struct Bot {
    command: BotCommand,
    time: Duration,
    /// `None` after a forfeit, until the next request starts it afresh.
    process: Option<Process>,
    /// How much longer the answer to the last request is waited for, until it has been read.
    patience: Option<Duration>,
    /// Takes what its author should be told, for whenever standard error is free to show it.
    notices: Sender<String>,
    /// What tells apart the crashes that have been reported.
    crashes: HashSet<String>,
}

impl Bot {
    /// The time for a move, unless another is chosen.
    pub const TIME: Duration = Duration::from_secs(1);
    /// How late an answer may be.
    const GRACE: Duration = Duration::from_secs(1);
    /// How late the first one may be, as the program has to start too.
    const FIRST_GRACE: Duration = Duration::from_secs(3);

    /// Starts `command`, which will have `time` for each move. Its crashes are sent to `notices`.
    pub fn start(
        command: BotCommand,
        time: Duration,
        notices: Sender<String>,
    ) -> Result<Bot, BotError> {
        let process = Some(command.spawn()?);
        Ok(Bot { process, command, time, patience: None, notices, crashes: HashSet::new() })
    }

    /// Reports the error output of `process`, and gives its last line, unless it has crashed so before.
    ///
    /// A message may differ from game to game, so a crash is known by its last run of indented
    /// lines, which in most languages is the stack, and by its last line up to any colon.
    fn report_crash(&mut self, process: &Process) -> Option<String> {
        let lines = process.errors();
        let (last, is_indented) = (lines.last()?, |line: &&String| line.starts_with(' '));
        let stack = lines.iter().rev().skip_while(|line| !is_indented(line));
        let stack: String = stack.take_while(is_indented).cloned().collect();
        let kind = last.split(':').next().unwrap_or(last);
        self.crashes.insert(if stack.is_empty() { last.clone() } else { stack + kind }).then(|| {
            let text = lines.join("\n  ");
            let _ = self.notices.send(format!("The error output of {}:\n  {text}", self.command));
            clipped(last.trim(), 160)
        })
    }

    /// Sends `request`, and gives what `read` makes of the answer. A program that forfeits is ended,
    /// and started again for the next request.
    ///
    /// Stopping `limit` gives an error at once, which is no fault of the bot: it keeps running.
    pub fn ask<T>(
        &mut self,
        request: String,
        limit: &Limit,
        read: impl Fn(&str) -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        let process = self.process.take().map_or_else(|| self.command.spawn(), Ok);
        let mut process = process.map_err(|error| Forfeit::new(error.to_string()))?;
        let line =
            self.exchange(&mut process, request, limit).inspect_err(|_| self.patience = None)?;
        let answer = line.map(|line| read(line.trim())).transpose()?;
        self.process = Some(process);
        answer.ok_or_else(|| Forfeit::new("it was stopped"))
    }

    /// Sends `request` to `process`, and reads its line. It is `None` if `limit` was stopped first.
    fn exchange(
        &mut self,
        process: &mut Process,
        request: String,
        limit: &Limit,
    ) -> Result<Option<String>, Forfeit> {
        // The answer to a request that was given up must not pass for the answer to this one.
        if self.patience.is_some() && self.answer(process, limit)?.is_none() {
            return Ok(None);
        }
        if let Some(line) = process.unasked_line() {
            let line = clipped(line.trim(), 32);
            return Err(Forfeit::new(format!("it wrote a line that was not asked for: {line:?}")));
        }
        let grace = if process.is_fresh() { Bot::FIRST_GRACE } else { Bot::GRACE };
        self.patience = Some(self.time + grace);
        process.send(request);
        self.answer(process, limit)
    }

    /// Waits for the line that is due, unless `limit` is stopped first.
    ///
    /// While we are suspended, the bot's time stands still.
    fn answer(&mut self, process: &mut Process, limit: &Limit) -> Result<Option<String>, Forfeit> {
        const POLL: Duration = Duration::from_millis(10);
        let reason = loop {
            let started = awake::now();
            let line = process.line(POLL);
            let waited = awake::now() - started;
            self.patience = self.patience.and_then(|left| left.checked_sub(waited));
            match line {
                Ok(line) => {
                    self.patience = None;
                    return Ok(Some(line));
                }
                Err(Silence::Waiting) if self.patience.is_none() => {
                    let millis = self.time.as_millis();
                    break format!("it gave no answer in its {millis} ms (is its output flushed?)");
                }
                Err(Silence::Waiting) if limit.is_over() => return Ok(None),
                Err(Silence::Waiting) => {}
                Err(Silence::Flooded) => {
                    break "it flooded its output with one endless line".into();
                }
                Err(Silence::Closed) => {
                    let how = process.ending();
                    let saying = self.report_crash(process).map(|last| format!(", saying: {last}"));
                    break how + &saying.unwrap_or_default();
                }
            }
        };
        Err(Forfeit::new(reason))
    }
}

impl Drop for Bot {
    /// Lets the program finish, and reports if it did not, as what it was saving may be lost.
    fn drop(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        match process.finish() {
            Some(status) if status.success() => {}
            Some(_) => drop(self.report_crash(&process)),
            None => drop(self.notices.send(format!(
                "warning: {} was killed, as it was still running {SECONDS_TO_END} s after its input ended",
                self.command
            ))),
        }
    }
}

impl<G: Playable> Player<G> for Bot {
    /// Asks the program.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit> {
        self.ask(request::write(game, self.time), limit, |line| {
            game.position().parse_move(line).map_err(|why| {
                let line = clipped(line, 32);
                Forfeit::new(printable(&format!("its answer {line:?} is not a legal move: {why}")))
            })
        })
    }
}

/// A bot that plays every game of a run. Dropping this ends its program, once it has stopped thinking.
pub struct RunningBot(Arc<Mutex<Option<Bot>>>);

impl RunningBot {
    /// Takes charge of `bot`.
    pub fn new(bot: Bot) -> Self {
        RunningBot(Arc::new(Mutex::new(Some(bot))))
    }

    /// The work of asking it for a move.
    pub fn thinker<G: Playable>(&self) -> Thinker<G> {
        let bot = Arc::clone(&self.0);
        Arc::new(move |game, limit| {
            let answer =
                bot.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.choose(game, limit);
            (!limit.is_over()).then_some(Reply::Bot(answer))
        })
    }
}

impl Drop for RunningBot {
    /// Ends the program now, as a thread that still holds it may not outlive ours to do so.
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_answer_to_a_stopped_request_is_not_played() {
        use plyboard::{Checkers, Notation};
        let script = "sh -c 'read r; sleep 0.2; echo B1-A2; read r; echo D1-C2'";
        let mut bot =
            Bot::start(script.parse().unwrap(), Bot::TIME, std::sync::mpsc::channel().0).unwrap();
        let (game, stopped) = (History::new(Checkers::default()), Limit::default());
        stopped.stop();
        assert_eq!(bot.choose(&game, &stopped), Err(Forfeit::new("it was stopped")));
        let mv = bot.choose(&game, &Limit::default()).unwrap();
        assert_eq!(game.position().write_move(mv), "D1-C2");
    }
}
