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
    /// Starts `work`, which gets a limit to obey and a function that sends an answer.
    pub fn spawn(
        waker: &Sender<Event>,
        work: impl FnOnce(&Limit, &dyn Fn(T)) + Send + 'static,
    ) -> Self {
        let (sender, answers) = mpsc::channel();
        let task = Task { answers, limit: Limit::default() };
        let (limit, waker) = (task.limit.clone(), waker.clone());
        // Boxed, so that the code of a thread is compiled once for all tasks.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || {
            work(&limit, &|answer| {
                if sender.send(answer).is_ok() {
                    let _ = waker.send(Event::Wake);
                }
            });
        });
        thread::spawn(job);
        task
    }

    /// The next answer, if one has come.
    pub fn poll(&self) -> Option<T> {
        self.answers.try_recv().ok()
    }

    /// Waits for the next answer. There is none once the work has ended.
    pub fn wait(&self) -> Option<T> {
        self.answers.recv().ok()
    }

    /// Tells the work to finish now with what it has.
    pub fn hurry(&self) {
        self.limit.stop();
    }
}

impl<T> Drop for Task<T> {
    /// Stops the work.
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
    /// Starts `work`, which gets a limit to obey.
    pub fn spawn(waker: &Sender<Event>, work: impl FnOnce(&Limit) -> T + Send + 'static) -> Self {
        Awaited {
            task: Task::spawn(waker, |limit, send| send(work(limit))),
            value: OnceCell::new(),
        }
    }

    /// The value, if it has come.
    pub fn get(&self) -> Option<&T> {
        self.value.get().or_else(|| self.task.poll().map(|value| self.value.get_or_init(|| value)))
    }
}
