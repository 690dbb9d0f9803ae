//! Waiting a short while for something that sends no signal when it happens.

use std::thread;
use std::time::Duration;

/// How long the news that a program has ended, or its last output, may take to arrive.
pub const MOMENT: Duration = Duration::from_millis(200);
/// The pause between two looks.
const PAUSE: Duration = Duration::from_millis(2);

/// Waits until `has_happened` says yes, for about the time `most`, and gives its last answer.
///
/// It counts its pauses and reads no clock, so time that this program spends suspended does not count.
pub fn wait_until(most: Duration, mut has_happened: impl FnMut() -> bool) -> bool {
    let pauses = most.as_millis() / PAUSE.as_millis();
    for _ in 0..pauses {
        if has_happened() {
            return true;
        }
        thread::sleep(PAUSE);
    }
    has_happened()
}
