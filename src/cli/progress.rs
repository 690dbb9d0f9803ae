//! Progress on standard error, shown only on a terminal and wiped when the work ends.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use indicatif::{ProgressBar, ProgressStyle};
use plyboard::Limit;

use crate::text::grouped;

/// Makes Ctrl-C stop `limit`, in place of the program.
pub fn stop_on_ctrl_c(limit: &Limit) -> Result<(), ctrlc::Error> {
    let limit = limit.clone();
    ctrlc::set_handler(move || limit.stop())
}

/// A bar for `total` steps.
pub fn bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len}").expect("a valid template");
    ProgressBar::new(total as u64).with_style(style.progress_chars("#-"))
}

/// Runs `search` on another thread, while this one shows how far it has got under `limit`.
/// `poll` is called many times a second, and gives the end of that line.
pub fn during<T: Send>(
    doing: &str,
    limit: &Limit,
    search: impl FnOnce() -> T + Send,
    poll: impl Fn() -> String,
) -> T {
    let style = ProgressStyle::with_template("{wide_msg}").expect("a valid template");
    let line = ProgressBar::no_length().with_style(style);
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _hangs_up_at_the_end = running;
            search()
        });
        while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            let (nodes, seconds) = (grouped(limit.nodes_searched()), line.elapsed().as_secs());
            line.set_message(format!("{doing}: {nodes} positions in {seconds} s{}", poll()));
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// A `share` from 0 to 1, for the end of a line of progress.
pub fn percent(share: f32) -> String {
    format!(", {:.0}%", (100.0 * share).floor())
}
