//! Showing the progress of slow work, and letting Ctrl-C stop it.
//!
//! Progress goes to standard error. It is shown only on a terminal, and is wiped when the work ends.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use indicatif::{ProgressBar, ProgressStyle};
use plyboard::Limit;

use crate::text::with_commas;

/// How often a line of progress is redrawn.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Makes Ctrl-C stop `limit`, instead of ending the program.
pub fn stop_on_ctrl_c(limit: &Limit) -> Result<(), ctrlc::Error> {
    let limit = limit.clone();
    ctrlc::set_handler(move || limit.stop())
}

/// A progress bar for work that has `total` steps.
pub fn bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len}").expect("a valid template");
    ProgressBar::new(total as u64).with_style(style.progress_chars("#-"))
}

/// Runs `work` on another thread, and gives its result. Meanwhile this thread shows a line such as
/// `Solving: 1,200 positions in 3 s`.
///
/// The line starts with `doing`, counts the nodes of `limit`, and ends with whatever `status` gives.
pub fn during<T: Send>(
    doing: &str,
    limit: &Limit,
    work: impl FnOnce() -> T + Send,
    status: impl Fn() -> String,
) -> T {
    let style = ProgressStyle::with_template("{wide_msg}").expect("a valid template");
    let line = ProgressBar::no_length().with_style(style);
    // Nothing is sent on this channel. It closes when the worker ends, even by a panic.
    let (sender, receiver) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let result = work();
            drop(sender);
            result
        });
        while receiver.recv_timeout(REDRAW_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let nodes = with_commas(limit.nodes_searched());
            let seconds = line.elapsed().as_secs();
            line.set_message(format!("{doing}: {nodes} positions in {seconds} s{}", status()));
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// A `share` from 0 to 1 as the end of a line of progress, such as `, 35%`.
pub fn percent(share: f32) -> String {
    format!(", {:.0}%", (100.0 * share).floor())
}
