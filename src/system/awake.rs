//! The time that the program has been awake, which stands still while it is suspended.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How often a thread looks at the time.
const BEAT: Duration = Duration::from_millis(25);
/// The most that counts between two looks. A longer gap was a suspension.
const LONGEST_GAP: Duration = Duration::from_millis(150);

/// The time awake since the first call, which starts the thread that keeps it.
///
/// No signal tells of SIGSTOP or of a closed lid, but both stop that thread with all the others.
pub fn now() -> Duration {
    static LAST_LOOK: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    let mut last = LAST_LOOK.lock().unwrap_or_else(PoisonError::into_inner);
    let (at, awake) = last.unwrap_or_else(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(BEAT);
                now();
            }
        });
        (Instant::now(), Duration::ZERO)
    });
    let looked = Instant::now();
    last.insert((looked, awake + (looked - at).min(LONGEST_GAP))).1
}
