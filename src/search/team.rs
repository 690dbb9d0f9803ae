//! The threads that help with a search. They start with the first, sleep between searches, and end with their team.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most threads that one search can have.
const MOST_THREADS: usize = 256;

/// The caller's own thread, which leads, and any number of helpers. Clones share the helpers.
#[derive(Clone, Default)]
pub struct Team {
    helper_count: usize,
    /// The helpers, once a search has needed them. There are none if the system refused them.
    // A panic in one search leaves nothing behind in the helpers.
    helpers: Arc<AssertUnwindSafe<OnceLock<Option<ThreadPool>>>>,
}

impl fmt::Debug for Team {
    /// Writes only the team's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Team").finish_non_exhaustive()
    }
}

impl Team {
    /// A team of this many `threads`, from 1 to 256. If the system refuses the helpers, the leader works alone.
    pub fn of(threads: usize) -> Team {
        Team { helper_count: threads.clamp(1, MOST_THREADS) - 1, ..Team::default() }
    }

    /// How many threads the team has, with its leader.
    pub fn size(&self) -> usize {
        1 + self.helper_count
    }

    /// Whether the leader has any helper.
    pub fn has_helpers(&self) -> bool {
        self.helper_count > 0
    }

    /// The helpers' threads, if there are any. They are started the first time.
    fn pool(&self) -> Option<&ThreadPool> {
        if !self.has_helpers() {
            return None;
        }
        let start = || ThreadPoolBuilder::new().num_threads(self.helper_count).build().ok();
        self.helpers.get_or_init(start).as_ref()
    }

    /// Runs `lead` on this thread while each helper runs `help`. Returns all their answers, the leader's first.
    pub fn run<T: Send>(&self, lead: impl FnOnce() -> T, help: impl Fn() -> T + Sync) -> Vec<T> {
        let Some(pool) = self.pool() else { return vec![lead()] };
        let answers = Mutex::new(Vec::new());
        let leaders_answer = pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_scope, _helper| {
                let answer = help();
                answers.lock().unwrap_or_else(PoisonError::into_inner).push(answer);
            });
            lead()
        });
        let mut answers = answers.into_inner().unwrap_or_else(PoisonError::into_inner);
        answers.insert(0, leaders_answer);
        answers
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;

    use super::*;

    #[test]
    fn the_same_helpers_serve_one_search_after_another() {
        let team = Team::of(3);
        assert!(team.helpers.get().is_none(), "no thread starts before it is needed");
        let who = || thread::current().id();
        let first = team.run(who, who);
        assert_eq!(first[0], who());
        let first: HashSet<_> = first.into_iter().collect();
        assert_eq!(first.len(), 3);
        assert_eq!(first, team.run(who, who).into_iter().collect());
    }
}
