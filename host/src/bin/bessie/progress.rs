//! The progress bar of the commands that can take minutes.

use indicatif::{ProgressBar, ProgressStyle};

/// It shows only if standard error is a terminal, and clears itself when dropped.
pub fn bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta} left");
    ProgressBar::new(total).with_style(style.expect("a valid template"))
}
