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
    /// The most positions that one search may visit.
    nodes: Option<u64>,
    shared: Arc<SharedState>,
}

/// What the clones of a limit have in common.
#[derive(Debug, Default)]
struct SharedState {
    /// Whether `stop` has been called.
    stopped: AtomicBool,
    /// The positions searched so far.
    nodes: AtomicU64,
    /// The state of the limit that this one is a [`part`](Limit::part) of, if any.
    parent: Option<Arc<SharedState>>,
}

impl SharedState {
    /// This state, then its parent, then that one's parent, and so on.
    fn and_ancestors(&self) -> impl Iterator<Item = &SharedState> {
        std::iter::successors(Some(self), |shared| shared.parent.as_deref())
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

    /// A limit for one part of the work. Stopping this limit stops the part too, but stopping the
    /// part leaves this limit running. The nodes of the part count toward both.
    pub(crate) fn part(&self) -> Limit {
        let shared =
            SharedState { parent: Some(Arc::clone(&self.shared)), ..SharedState::default() };
        Limit { shared: Arc::new(shared), ..*self }
    }

    /// This limit, ending after `nodes` unless it does so sooner already.
    pub(crate) fn at_most_nodes(self, nodes: u64) -> Limit {
        Limit { nodes: tighter(self.nodes, Some(nodes)), ..self }
    }

    /// This limit, ending `time` from now unless it does so sooner already.
    pub(crate) fn at_most_time(self, time: Duration) -> Limit {
        let deadline = tighter(self.deadline, Instant::now().checked_add(time));
        Limit { deadline, ..self }
    }

    /// Ends every search that uses this limit or a clone of it.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// A guard that stops this limit when it is dropped, even by a panic.
    #[doc(hidden)]
    pub fn stop_guard(&self) -> StopGuard {
        StopGuard(self.clone())
    }

    /// Whether the time is up or [`stop`](Self::stop) was called.
    pub fn is_over(&self) -> bool {
        let is_stopped = self.shared.and_ancestors().any(|shared| shared.stopped.load(Relaxed));
        is_stopped || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// About how many positions have been searched under this limit and its clones.
    pub fn nodes_searched(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The share of the time from `started` to the deadline that has passed, or 0 if there is no
    /// deadline.
    pub(crate) fn share_spent(&self, started: Instant) -> f32 {
        let Some(deadline) = self.deadline else {
            return 0.0;
        };
        let allowed = deadline.saturating_duration_since(started);
        started.elapsed().div_duration_f32(allowed)
    }

    /// The time from now to the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    /// A guess at the most nodes that a search can visit within this limit, or `None` if there is
    /// no end to them.
    pub(crate) fn expected_nodes(&self) -> Option<u64> {
        const NODES_PER_MICROSECOND: u64 = 8;
        let by_time = self
            .time_left()
            .map(|time_left| (time_left.as_micros() as u64).saturating_mul(NODES_PER_MICROSECOND));
        tighter(by_time, self.nodes)
    }
}

/// Stops a [`Limit`] when it is dropped.
#[must_use]
pub struct StopGuard(Limit);

impl Drop for StopGuard {
    /// Stops the limit.
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// The smaller of two bounds, where `None` is no bound at all.
fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    [one, other].into_iter().flatten().min()
}

/// The error of a search that met its [`Limit`] before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// What a search found, unless it was stopped.
pub type Searched<T> = Result<T, Stopped>;

/// Counts one search's nodes, and checks its limit now and then.
pub struct Meter<'a> {
    pub limit: &'a Limit,
    /// The nodes that this search has visited so far.
    pub nodes: u64,
}

impl<'a> Meter<'a> {
    /// The nodes between two looks at the clock: well under a millisecond's work.
    const BATCH: u64 = 1024;

    /// A meter for a search under `limit`, with no nodes counted yet.
    pub fn new(limit: &'a Limit) -> Self {
        Meter { limit, nodes: 0 }
    }

    /// Counts a node, and fails if the search must stop.
    #[inline]
    pub fn tick(&mut self) -> Searched<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::BATCH) { self.check() } else { Ok(()) }
    }

    /// Counts a node of a smaller search that runs inside the main one with a budget of its own. It
    /// fails if the main search must stop, or once the count has reached `until`.
    #[inline]
    pub fn tick_until(&mut self, until: u64) -> Searched<()> {
        self.tick()?;
        if self.nodes < until { Ok(()) } else { Err(Stopped) }
    }

    /// Takes the `answer` of a smaller search that had a budget of nodes up to `until`. If it
    /// failed by using up that budget, this gives `Ok(None)`, so that the main search goes on. Any
    /// other failure is passed on.
    pub fn unless_spent<T>(&self, until: u64, answer: Searched<T>) -> Searched<Option<T>> {
        match answer {
            Ok(found) => Ok(Some(found)),
            Err(Stopped) if self.nodes >= until => Ok(None),
            Err(Stopped) => Err(Stopped),
        }
    }

    /// Adds a batch of nodes to the limit's count, and fails if the search must stop.
    #[cold]
    fn check(&self) -> Searched<()> {
        for shared in self.limit.shared.and_ancestors() {
            shared.nodes.fetch_add(Self::BATCH, Relaxed);
        }
        let is_out_of_nodes = self.limit.nodes.is_some_and(|most| self.nodes >= most);
        if is_out_of_nodes || self.limit.is_over() { Err(Stopped) } else { Ok(()) }
    }
}
