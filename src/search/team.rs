//! The threads that help with a search. They sleep between searches, and end with their team.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most threads that one search can have.
const MOST_THREADS: usize = 256;

/// The caller's own thread, which leads, and any number of helpers. Clones share the helpers.
#[derive(Clone, Default)]
pub struct Team {
    // A panic in one search leaves nothing behind in the helpers.
    helpers: Option<Arc<AssertUnwindSafe<ThreadPool>>>,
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
        if threads <= 1 {
            return Team::default();
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS) - 1).build();
        Team { helpers: pool.ok().map(|pool| Arc::new(AssertUnwindSafe(pool))) }
    }

    /// How many threads the team has, with its leader.
    pub fn size(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, |pool| pool.current_num_threads())
    }

    /// Whether the leader has any helper.
    pub fn has_helpers(&self) -> bool {
        self.helpers.is_some()
    }

    /// Runs `lead` on this thread while each helper runs `help`. Returns all their answers, the leader's first.
    pub fn run<T: Send>(&self, lead: impl FnOnce() -> T, help: impl Fn() -> T + Sync) -> Vec<T> {
        let Some(pool) = &self.helpers else { return vec![lead()] };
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
        let who = || thread::current().id();
        let first = team.run(who, who);
        assert_eq!(first[0], who());
        let first: HashSet<_> = first.into_iter().collect();
        assert_eq!(first.len(), 3);
        assert_eq!(first, team.run(who, who).into_iter().collect());
    }
}
