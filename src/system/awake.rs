//! The time that the program has been awake, which stands still while it is suspended.
//!
//! No signal tells a program of SIGSTOP or of a closed lid, but both stop all of its threads. So one
//! thread reads the clock many times a second, and a long gap between two readings is not counted.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long the thread sleeps between two readings of the clock.
const INTERVAL: Duration = Duration::from_millis(25);
/// The most time that counts between two readings. A longer gap was a suspension.
const LONGEST_GAP: Duration = Duration::from_millis(150);

/// One reading of the clock.
struct Reading {
    taken_at: Instant,
    /// The time awake up to this reading.
    awake: Duration,
}

/// The latest reading. Its first use starts the thread that keeps it fresh.
static LATEST: LazyLock<Mutex<Reading>> = LazyLock::new(|| {
    thread::spawn(keep_reading);
    Mutex::new(Reading { taken_at: Instant::now(), awake: Duration::ZERO })
});

/// The time that the program has been awake since this function was first called.
pub fn now() -> Duration {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let taken_at = Instant::now();
    let gap = taken_at - latest.taken_at;
    let awake = latest.awake + gap.min(LONGEST_GAP);
    *latest = Reading { taken_at, awake };
    awake
}

/// Reads the clock at every [`INTERVAL`], for as long as the program runs.
fn keep_reading() {
    loop {
        thread::sleep(INTERVAL);
        now();
    }
}
