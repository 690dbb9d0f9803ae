//! Slow work on another thread.

use std::cell::OnceCell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use plyboard::Limit;

use super::input::Event;

/// Work in progress that sends back values of type `T`.
///
/// Dropping a task stops it and discards its answers, so an outdated answer never arrives.
pub struct Task<T> {
    answers: Receiver<T>,
    limit: Limit,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work` on a new thread. It gets a limit to obey and a function that sends an answer.
    /// After each answer, `waker` wakes the main loop.
    pub fn spawn(
        waker: &Sender<Event>,
        work: impl FnOnce(&Limit, &dyn Fn(T)) + Send + 'static,
    ) -> Self {
        let (sender, answers) = mpsc::channel();
        let task = Task { answers, limit: Limit::default() };
        let limit = task.limit.clone();
        let waker = waker.clone();
        let send = move |answer| {
            // Sending fails once the task has been dropped, and then nobody needs waking.
            if sender.send(answer).is_ok() {
                let _ = waker.send(Event::Wake);
            }
        };
        // Boxed, so that the code of a thread is compiled once for all tasks.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || work(&limit, &send));
        thread::spawn(job);
        task
    }

    /// The task's next answer, if one has come. This never waits.
    pub fn poll(&self) -> Option<T> {
        self.answers.try_recv().ok()
    }

    /// Waits for the task's next answer. There is none once the work has ended.
    pub fn wait(&self) -> Option<T> {
        self.answers.recv().ok()
    }

    /// Tells the task to finish now, and to answer with what it has.
    pub fn hurry(&self) {
        self.limit.stop();
    }
}

impl<T> Drop for Task<T> {
    /// Tells the task's thread to stop.
    fn drop(&mut self) {
        self.limit.stop();
    }
}

/// One value that is being worked out, and is kept once it has come.
pub struct Awaited<T> {
    task: Task<T>,
    value: OnceCell<T>,
}

impl<T: Send + 'static> Awaited<T> {
    /// Starts working out the value on a new thread. `work` gets a limit to obey, and `waker` wakes
    /// the main loop when it is done.
    pub fn spawn(waker: &Sender<Event>, work: impl FnOnce(&Limit) -> T + Send + 'static) -> Self {
        Awaited {
            task: Task::spawn(waker, |limit, send| send(work(limit))),
            value: OnceCell::new(),
        }
    }

    /// The awaited value, if it has come. This never waits.
    pub fn get(&self) -> Option<&T> {
        if let Some(value) = self.value.get() {
            return Some(value);
        }
        let value = self.task.poll()?;
        Some(self.value.get_or_init(|| value))
    }
}
