//! When a search has to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// When a search must stop. The default never stops it.
///
/// Clones share one stop switch and one node count, so another thread can watch or end a search.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    shared: Arc<SharedState>,
}

/// What the clones of a limit have in common.
#[derive(Debug, Default)]
struct SharedState {
    stopped: AtomicBool,
    nodes: AtomicU64,
    /// The limit that this is a [`part`](Limit::part) of.
    whole: Option<Arc<SharedState>>,
}

impl SharedState {
    /// This, and everything that it is a part of.
    fn and_wholes(&self) -> impl Iterator<Item = &SharedState> {
        std::iter::successors(Some(self), |shared| shared.whole.as_deref())
    }
}

impl Limit {
    /// This limit, ending `time` from now.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Limit { deadline: Instant::now().checked_add(time), ..self }
    }

    /// This limit, ending each search after about `nodes` positions. Unlike a time, this gives
    /// the same answer on every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Limit { nodes: Some(nodes), ..self }
    }

    /// A limit that ends with this one, but can also be stopped alone.
    pub(crate) fn part(&self) -> Limit {
        let shared =
            SharedState { whole: Some(Arc::clone(&self.shared)), ..SharedState::default() };
        Limit { shared: Arc::new(shared), ..*self }
    }

    /// This limit, ending after `nodes` unless it does so sooner already.
    pub(crate) fn at_most_nodes(self, nodes: u64) -> Limit {
        Limit { nodes: self.nodes.into_iter().chain([nodes]).min(), ..self }
    }

    /// This limit, ending `time` from now unless it does so sooner already.
    pub(crate) fn at_most_time(self, time: Duration) -> Limit {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Limit { deadline, ..self }
    }

    /// Ends every search that uses this limit or a clone of it.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// Whether the time is up or [`stop`](Self::stop) was called.
    pub fn is_over(&self) -> bool {
        self.shared.and_wholes().any(|shared| shared.stopped.load(Relaxed))
            || self.deadline.is_some_and(|at| Instant::now() >= at)
    }

    /// About how many positions have been searched under this limit and its clones.
    pub fn nodes_searched(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The share of its time that a search which `started` then has used; 0 if there is no deadline.
    pub(crate) fn share_spent(&self, started: Instant) -> f32 {
        self.deadline.map_or(0.0, |at| {
            started.elapsed().div_duration_f32(at.saturating_duration_since(started))
        })
    }

    /// A guess at the most nodes that a search can visit, for sizing its table.
    pub(crate) fn expected_nodes(&self) -> Option<u64> {
        const NODES_PER_MICROSECOND: u64 = 8;
        let left = self.deadline.map(|at| at.saturating_duration_since(Instant::now()));
        let by_time =
            left.map(|left| (left.as_micros() as u64).saturating_mul(NODES_PER_MICROSECOND));
        by_time.into_iter().chain(self.nodes).min()
    }
}

/// A search met its [`Limit`] before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// What a search found, unless it was stopped.
pub type Searched<T> = Result<T, Stopped>;

/// Counts one search's nodes, and checks its limit now and then.
pub struct Meter<'a> {
    pub limit: &'a Limit,
    pub nodes: u64,
}

impl<'a> Meter<'a> {
    /// Nodes between looks at the clock: well under a millisecond's work.
    const BATCH: u64 = 1024;

    /// Starts counting from zero.
    pub fn new(limit: &'a Limit) -> Self {
        Meter { limit, nodes: 0 }
    }

    /// Counts a node, and fails if the search must stop.
    #[inline]
    pub fn tick(&mut self) -> Searched<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::BATCH) { self.check() } else { Ok(()) }
    }

    /// Counts a node of a side search, and also fails once the count has reached `until`.
    #[inline]
    pub fn tick_until(&mut self, until: u64) -> Searched<()> {
        self.tick()?;
        if self.nodes < until { Ok(()) } else { Err(Stopped) }
    }

    /// The `answer` of such a side search, or `None` if it only ran out of its own nodes.
    pub fn unless_spent<T>(&self, until: u64, answer: Searched<T>) -> Searched<Option<T>> {
        if self.nodes < until { answer.map(Some) } else { Ok(answer.ok()) }
    }

    /// Reports a batch of nodes, and fails if the search must stop.
    #[cold]
    fn check(&self) -> Searched<()> {
        for shared in self.limit.shared.and_wholes() {
            shared.nodes.fetch_add(Self::BATCH, Relaxed);
        }
        let spent = self.limit.nodes.is_some_and(|most| self.nodes >= most);
        if spent || self.limit.is_over() { Err(Stopped) } else { Ok(()) }
    }
}
